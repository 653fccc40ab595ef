package rules

import (
	"cmp"

	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// resourceNames finds a resource whose name in the program is missing, given twice, or no plain string.
func resourceNames(p *Pass) {
	for _, r := range p.Program.Resources {
		if r.Name == nil {
			if r.Type != nil && r.Inputs != nil && !r.Inputs.Open && !hasMisspelledName(r) {
				p.Report(r.At, "%s needs a name in the stack as its first argument, so this call raises.", className(r))
			}
			continue
		}
		if r.Read && r.Type != nil && r.ID == nil && r.Inputs != nil && !r.Inputs.Open {
			p.Report(r.At, "get takes a name in the stack and then the ID of the %s, so this call raises.", className(r))
		}
		if again := r.Inputs.Field(nameKeyword); again != nil && again.Certain && r.Type != nil && r.Type.Inputs != nil && r.Type.Inputs.ByKeyword(nameKeyword) == nil {
			reportSecondName(p, r, again)
		}
		if cases := r.Name.Cases(); lists.All(cases, isNoName) && (isExact(&r.Site) || r.Inputs != nil && covers(r.Inputs.At, cases[0].At)) {
			reportNoName(p, r, cases[0])
		}
	}
}

const nameKeyword = "resource_name"

func hasMisspelledName(r *model.Resource) bool {
	for _, f := range r.Inputs.Fields {
		if suggest.FoldedDistance(f.Key, nameKeyword) <= 2 {
			return true
		}
	}
	return false
}

func reportSecondName(p *Pass, r *model.Resource, again *model.Field) {
	f := p.Report(cmp.Or(again.KeyAt, r.At), "%s gets its name twice, as the first argument and as %q, so this call raises.", className(r), nameKeyword)
	if input := r.Type.Inputs.ByName(nameKeyword); input != nil {
		f.Message += " The name in the cloud is " + quoted(input.KeywordName()) + "."
		f.Offer("Change to "+quoted(input.KeywordName()), RenameKey{again, input.KeywordName()})
	}
}

func isNoName(v *model.Value) bool {
	if v.At.Path == "" && v.Resource == nil {
		return false
	}
	return v.Output || v.Kind != model.Unknown && (v.Kind != model.String || v.Known && v.Text == "")
}

func reportNoName(p *Pass, r *model.Resource, name *model.Value) {
	got := describe(name)
	if name.Kind == model.String && !name.Output {
		got = "an empty one"
	}
	f := p.Report(r.At, "The name of %s must be a plain string, and is %s, so this call raises.", className(r), got)
	if name.Output {
		f.Message += " A name must be known before anything is deployed."
	}
	if r.Inputs != nil && covers(r.Inputs.At, name.At) {
		f.At = name.At
	} else {
		f.Relate(name.At, "The value is made here.")
	}
}
