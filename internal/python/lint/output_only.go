package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
)

// outputOnly finds Bucket("b", self_link="..."), and nested fields that the provider computes.
func outputOnly(p *pass) {
	for _, rec := range p.records {
		for _, f := range rec.Fields {
			if p.isOutputOnly(rec, f) {
				p.report(f.Span, "%s is an output of %s: it can be read, but not set.", quoted(f.Name), rec.subject())
			}
		}
	}
}

func (p *pass) isOutputOnly(rec *Record, f Field) bool {
	if rec.isUnknown(f) {
		return slices.ContainsFunc(rec.Objects, func(o *catalog.Object) bool {
			outputs := outputsOf(o)
			return outputs != nil && outputs.ByKey(f.Name) != nil && o.ByKey(f.Name) == nil || o.Role == catalog.ResourceInputs && f.Name == "urn"
		})
	}
	// A bridged provider's nested types take their outputs too, and only their prose tells them apart.
	return rec.Objects[0].Role == catalog.Input && f.Value != nil && !eval.IsNone(f.Value) &&
		all(f.Properties, func(property *catalog.Property) bool { return p.prose(property).outputOnly }) &&
		!p.isOnlyRead(rec) && p.trustsProse(rec, f.Properties[0])
}

// trustsProse reports whether the documentation of property is surely its own. The generator finds
// prose by a field's name, so a field can get that of any namesake in the resource.
func (p *pass) trustsProse(rec *Record, property *catalog.Property) bool {
	return all(p.r.Expected(rec.Node), func(place eval.Place) bool {
		if place.Callee == nil || place.Callee.Kind != eval.ResourceCall {
			return false
		}
		outputs := place.Callee.Member.(*catalog.Resource).Outputs
		return outputs != nil && countNamed(outputs, property.Name, map[*catalog.Object]bool{}) == 1
	})
}

// countNamed returns how many properties at or below o have this name.
func countNamed(o *catalog.Object, name string, seen map[*catalog.Object]bool) (n int) {
	if seen[o] {
		return 0
	}
	seen[o] = true
	for _, property := range o.Properties {
		if property.Name == name {
			n++
		}
		for _, inner := range catalog.ObjectsIn(property.Type) {
			n += countNamed(inner, name, seen)
		}
	}
	return n
}

// outputsOf returns the output type that mirrors an input type, or nil.
func outputsOf(o *catalog.Object) *catalog.Object {
	if o.Role == catalog.ResourceInputs && o.Owner != nil {
		return o.Owner.Outputs
	}
	if o.Role != catalog.Input || o.Module == nil {
		return nil
	}
	if module, ok := o.Module.Lookup("outputs").(*catalog.Module); ok {
		name := strings.TrimSuffix(o.Name, "Args")
		for _, candidate := range []string{name, name + "Response"} {
			if mirror, ok := module.Lookup(candidate).(*catalog.Object); ok {
				return mirror
			}
		}
	}
	return nil
}

// prose is what only a property's documentation says.
type prose struct {
	outputOnly bool
	takesText  bool     // its string is a document, such as JSON
	values     []string // a closed list
}

func (p *pass) prose(property *catalog.Property) *prose {
	type question *catalog.Property
	return eval.Cached(p.r.Program, question(property), func() *prose {
		text := property.Doc.Text()
		found := &prose{outputOnly: strings.HasPrefix(strings.TrimSpace(text), "(Output)") && !property.Required, takesText: text == ""}
		lower := strings.ToLower(property.Name + " " + text)
		for _, word := range []string{"json", "yaml", "policy", "document", "contents of"} {
			found.takesText = found.takesText || strings.Contains(lower, word)
		}
		if strings.Contains(lower, "possible values") || strings.Contains(lower, "each value") {
			if values := doctext.Values(text); values.Closed {
				found.values = values.Values
			}
		}
		return found
	})
}
