package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/constraints"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// inputCombinations finds inputs that their documentation says exclude or need each other.
func inputCombinations(p *Pass) {
	for _, o := range p.Objects {
		set := o.constraints()
		if set == nil || o.Call.MayOnlyRead || o.Call.Transformed {
			continue
		}
		for _, group := range set.Groups {
			if group.AtMostOne {
				checkAtMostOne(p, o, group.Names)
			}
			// A component fills in much by itself.
			if group.AtLeastOne && (o.Call.Resource == nil || !o.Call.Resource.Component) && o.lacks(group.Names...) && !p.isReported(o.Location()) {
				p.ReportObject(o, "The documentation of %s asks for one of %s.", o.Subject(), quotedList(o.spellAll(group.Names), "or"))
			}
		}
		for _, need := range set.Needs {
			if e := o.Get(need.Name); isSwitchedOn(e) && o.lacks(need.Needed) && !p.isReported(e.KeyAt) {
				p.ReportKey(e, "The documentation says that %q needs %q.", e.Key, o.spellAll([]string{need.Needed})[0])
			}
		}
	}
}

// constraints returns what the documentation says about o, or nil if its type is not certain or it is not sent.
func (o *Object) constraints() *constraints.Set {
	if len(o.Candidates) != 1 || o.IsCall() && len(o.Call.Args) > 0 {
		return nil
	}
	return constraints.Of(o.Candidates[0])
}

func checkAtMostOne(p *Pass, o *Object, names []string) {
	var first *Entry
	for _, e := range o.Entries {
		switch {
		case e.Property() == nil || !slices.Contains(names, e.Property().Name) || !isSwitchedOn(e):
		case first == nil:
			first = e
		case e.Property() != first.Property() && !p.isReported(e.KeyAt) && !p.isReported(first.KeyAt):
			f := p.ReportKey(e, "%q conflicts with %q, so the provider is likely to refuse them. Set only one.", e.Key, first.Key)
			f.Relate(first.KeyAt, quoted(first.Key)+" is set here.")
			return
		}
	}
}

// isSwitchedOn reports whether e, which may be nil, has a value on every path that no provider takes for none.
func isSwitchedOn(e *Entry) bool {
	return e.IsGiven() && !e.muted && lists.All(e.Value.Cases(), func(v *model.Value) bool {
		switch v.Kind {
		case model.Unknown: // What an apply returns may be null.
			return v.Resource != nil
		case model.Bool, model.Number:
			return v.Known && v.Text != "false" && strings.Trim(v.Text, "0.") != ""
		case model.String:
			return v.Text != "" || v.Document != nil || slices.ContainsFunc(v.Parts, func(part model.Part) bool { return part.Text != "" })
		case model.List:
			return !v.Open && slices.ContainsFunc(v.Items, func(item *model.Value) bool { return !item.Optional })
		case model.Object:
			return v.Args != nil || slices.ContainsFunc(v.Fields, func(f *model.Field) bool { return f.Certain })
		}
		return true
	})
}

// lacks reports whether o is sent without any of these properties. A misspelled key may be meant for one,
// and a patch need have nothing.
func (o *Object) lacks(names ...string) bool {
	if o.Call.Site == nil || !o.IsComplete() || strings.HasSuffix(o.Call.Name(), "Patch") || slices.ContainsFunc(o.Entries, (*Entry).IsUnknown) {
		return false
	}
	return lists.All(names, func(name string) bool { return o.Get(name) == nil })
}

func (o *Object) spellAll(names []string) (keys []string) {
	for _, name := range names {
		keys = append(keys, o.Speller("")(o.Candidates[0].ByName(name)))
	}
	return keys
}
