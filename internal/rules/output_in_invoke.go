package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// outputsInInvokes finds get_x(name=topic.name). The plain form waits for the value, and has no result in a
// preview in which that is not known.
func outputsInInvokes(p *Pass) {
	for _, c := range p.Calls {
		if c.Invoke == nil || c.Invoke.Function.OutputForm || c.strict {
			continue
		}
		entry, output := firstOutput(c.Keywords)
		if entry == nil {
			continue
		}
		function := c.Invoke.Function
		f := p.Report(c.Site.At, "%s takes plain values, and %q gets %s.", function.Name, entry.Key, describe(output))
		// A test may ask whether the value is known.
		if mayBeUnknown(output) && c.Site.When.Certain() {
			f.Message += " A preview has no result for it until that resource exists, and fails."
		} else {
			f.Severity = finding.Information
			f.Message += " That works only while the value is known in the preview."
		}
		f.Relate(cmp.Or(entry.ValueAt, output.At), "The Output is passed here.")
		if function.Module == nil {
			continue
		}
		if other, ok := function.Module.Lookup(function.Name + "_output").(*catalog.Function); ok {
			f.Message += " Use " + other.Name + "."
			f.Offer("Change to "+quoted(other.Name), RenameCallee{c.Site.At, function.Name, other.Name})
		}
	}
}

// firstOutput returns an Output within the keywords of o, one that a preview may not know if there is such.
func firstOutput(o *Object) (entry *Entry, output *model.Value) {
	seen := map[*model.Value]bool{}
	for _, e := range o.Entries {
		if e.Property() == nil || !e.Certain {
			continue
		}
		walk(e.Value, seen, func(v *model.Value) bool {
			if v.Output && (v.At.Path != "" || v.Resource != nil) && (output == nil || mayBeUnknown(v) && !mayBeUnknown(output)) {
				entry, output = e, v
			}
			// Of a plain value and an Output, a test that is not understood may let only the former through.
			return !v.Output && (v.Kind != model.Choice || lists.All(v.Items, func(v *model.Value) bool { return v.Kind != model.String || v.Output }))
		})
	}
	return entry, output
}

// mayBeUnknown reports whether v is an output of a managed resource that the program does not set itself.
func mayBeUnknown(v *model.Value) bool {
	r := v.Resource
	if r == nil || r.Read || r.Type == nil || r.Type.Provider || r.Inputs == nil || r.Inputs.Open || r.Args != nil || slices.ContainsFunc(r.Options.Cases(), mayIdentify) {
		return false
	}
	input, _, _ := strings.Cut(v.Property, ".")
	return r.Inputs.Field(input) == nil && r.Options.Option("import_").IsAbsent()
}
