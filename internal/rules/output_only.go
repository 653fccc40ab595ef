package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
)

// outputOnly finds Bucket("b", self_link="..."), and nested fields that the provider computes.
func outputOnly(p *Pass) {
	for _, e := range p.Entries {
		if e.IsUnknown() && isOutput(e) || isDocumentedOutput(e) {
			p.ReportKey(e, "%q is an output of %s: it can be read, but not set.", e.Key, e.Owner.Subject())
		}
	}
}

// isOutput reports whether the unknown e names a property of the output type.
func isOutput(e *Entry) bool {
	return slices.ContainsFunc(e.Owner.Candidates, func(t *catalog.Object) bool {
		outputs := outputsOf(t)
		return outputs != nil && outputs.ByKey(e.Key) != nil && t.ByKey(e.Key) == nil || t.Role == catalog.ResourceInputs && e.Key == "urn"
	})
}

// isDocumentedOutput serves bridged providers, whose nested types take their outputs too, so that only
// prose tells them apart. The generator finds prose by a field's name, so it counts only for a field
// that has no namesake in the resource.
func isDocumentedOutput(e *Entry) bool {
	o := e.Owner
	resource, _ := o.Call.Member.(*catalog.Resource)
	return resource != nil && resource.Outputs != nil && !o.Call.MayOnlyRead && o.Candidates[0].Role == catalog.Input && !e.IsNull() &&
		lists.All(e.Properties, func(property *catalog.Property) bool { return proseOf(property).outputOnly }) &&
		countNamed(catalog.TypeOf(resource.Outputs), e.Property().Name, map[*catalog.Object]bool{}) == 1
}

// countNamed returns how many properties within t have this name.
func countNamed(t *catalog.Type, name string, seen map[*catalog.Object]bool) (n int) {
	for _, t := range t.Alternatives() {
		if t.Elem != nil {
			n += countNamed(t.Elem, name, seen)
		} else if o := t.Object(); o != nil && !seen[o] {
			seen[o] = true
			for _, property := range o.Properties {
				if n += countNamed(property.Type, name, seen); property.Name == name {
					n++
				}
			}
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
