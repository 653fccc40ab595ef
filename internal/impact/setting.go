package impact

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// changedSettings returns the replacing inputs, such as a region, that change by way of the resource's provider.
func (c *comparison) changedSettings(old, r *resource) (found []difference) {
	facts := knowledge.About(r.Type)
	if facts == nil || r.Type.Inputs == nil {
		return nil
	}
	pkg := catalog.PackageOf(r.Type).Name
	for _, at := range facts.Replacing {
		if at.Entry.Setting == "" {
			continue
		}
		property := r.Type.Inputs.ByName(at.Paths[0][0])
		if property == nil {
			continue
		}
		was, _, ownBefore := effective(c.before, old.Resource, pkg, property.Name, at.Entry.Setting)
		is, place, ownNow := effective(c.after, r.Resource, pkg, property.Name, at.Entry.Setting)
		if was != nil && is != nil && (!ownBefore || !ownNow) && place.Path != "" && areOtherScalars(was, is) {
			found = append(found, difference{path: []step{{key: property.Name, property: property}}, old: was, new: is, at: place, setting: !ownNow})
		}
	}
	return found
}

// effective returns the value that r has for an input, be it its own or its provider's, or nil if that is not known.
func effective(v Version, r *model.Resource, pkg, input, setting string) (value *model.Value, at model.Location, isOwn bool) {
	given := func(r *model.Resource, key string) (f *model.Field, isKnown bool) {
		inputs := inputsOf(r)
		if f = inputs.Field(key); f != nil && f.Value.Kind != model.Null {
			return f, f.Certain
		}
		return nil, inputs != nil && inputs.Kind == model.Object && !inputs.Open
	}
	f, isKnown := given(r, input)
	isOwn = f != nil
	if f == nil && isKnown {
		provider, certain := rules.ProviderOf(r, pkg)
		switch key := pkg + ":" + setting; {
		case !certain || slices.Contains(v.TransformedOptions, "provider"):
		case provider == nil:
			return v.Config[key], v.Settings[key], false
		default:
			f, isKnown = given(provider, setting)
		}
	}
	if f == nil || !isKnown {
		return nil, at, false
	}
	return f.Value, f.ValueAt, isOwn
}
