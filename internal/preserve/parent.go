package preserve

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// inheritedOptions are those that a child takes from its parent unless it sets them itself, in the SDK or in the engine.
var inheritedOptions = []string{"protect", "retain_on_delete", "deleted_with"}

// HandedDown names something that r, which has no parent, would get from parent and does not have now. It
// returns "" if there is nothing. The options that code outside a Partial program would pass do not count.
func HandedDown(p *model.Program, parent, r *model.Resource) string {
	for _, ancestor := range lineOf(parent) {
		for _, key := range []string{"provider", "providers"} {
			if slices.ContainsFunc(ancestor.Options.Option(key).Values, func(v *model.Value) bool { return mayServe(p, v, r) }) {
				return "provider"
			}
		}
		for _, key := range []string{"transformations", "transforms"} {
			if slices.ContainsFunc(ancestor.Options.Option(key).Values, isSet) {
				return key
			}
		}
		for _, key := range inheritedOptions {
			if r.Options.Option(key).Unset && slices.ContainsFunc(ancestor.Options.Option(key).Values, isSet) {
				return "option \"" + key + "\""
			}
		}
		if o := ancestor.Options.Option("parent"); !p.Partial && urn.Parent(ancestor) == nil && !o.IsAbsent() {
			return "options, which are not known"
		}
	}
	return ""
}

// lineOf returns r and the ancestors that it certainly has.
func lineOf(r *model.Resource) (line []*model.Resource) {
	for ; r != nil && !slices.Contains(line, r); r = urn.Parent(r) {
		line = append(line, r)
	}
	return line
}

// isSet is false for what has the effect of leaving an option out.
func isSet(v *model.Value) bool {
	isFalse, isEmpty := v.Kind == model.Bool && v.Text == "false", v.Kind == model.List && len(v.Items) == 0 && !v.Open
	return !isFalse && !isEmpty
}

// mayServe reports whether one of providers may become that of r, or of a resource below it.
func mayServe(p *model.Program, providers *model.Value, r *model.Resource) bool {
	switch providers.Kind {
	case model.List, model.Choice:
		return providers.Open || slices.ContainsFunc(providers.Items, func(v *model.Value) bool { return mayServe(p, v, r) })
	case model.Object:
		return providers.Open || slices.ContainsFunc(providers.Fields, func(f *model.Field) bool { return mayServe(p, f.Value, r) })
	}
	return slices.ContainsFunc(p.Resources, func(below *model.Resource) bool {
		line := lineOf(below)
		if !slices.Contains(line, r) || below.Type == nil && below.Component || below.Type != nil && below.Type.Provider {
			return false
		}
		if below.Type == nil || below.Component {
			return true
		}
		own := packageOf(below)
		if o := below.Options.Option("provider"); !o.Unset && packageOf(o.Resource()) == own {
			return false
		}
		given := packageOf(providers.Resource)
		return providers.Kind != model.Reference || given == "" || own == "" || given == own
	})
}

// packageOf returns the name of the package that r belongs to or is a provider of, or "". r may be nil.
func packageOf(r *model.Resource) string {
	if r == nil || r.Type == nil {
		return ""
	}
	if pkg := catalog.PackageOf(r.Type); pkg != nil {
		return pkg.Name
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(r.Type.Token, "pulumi:providers:"), ":")
	return name
}
