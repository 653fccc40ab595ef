package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

const secretOutputs = "additional_secret_outputs"

// unknownPaths finds ignore_changes=["node_config.disk_size_gb"], which the engine cannot match. Options
// are often shared, so a path need suit only one of its resources.
func unknownPaths(p *Pass) {
	for _, resource := range p.Program.Resources {
		for _, option := range []string{"ignore_changes", "replace_on_changes", secretOutputs} {
			for _, path := range OptionItems(resource, option) {
				checkPath(p, resource, option, path)
			}
		}
	}
}

// OptionItems returns all that can be in the list which a resource has for an option.
func OptionItems(resource *model.Resource, option string) (items []*model.Value) {
	for _, options := range resource.Options.Cases() {
		if f := options.Field(option); f != nil {
			for _, list := range f.Value.Cases() {
				for _, item := range list.Items {
					items = append(items, item.Cases()...)
				}
			}
		}
	}
	return items
}

func checkPath(p *Pass, resource *model.Resource, option string, v *model.Value) {
	path, known := v.Constant()
	if !known {
		return
	}
	repaired := path // a component may hand its options on to its children
	if resource.Type != nil {
		repaired = repairPath(path, resource.Type, option == secretOutputs)
	}
	if repaired == path {
		p.Allow(v.At)
		return
	}
	f := p.Report(v.At, "%q matches nothing in %s, so %s does nothing for it.", path, resource.Type.Name, option)
	if resource.Inputs == nil || !covers(resource.Inputs.At, v.At) {
		f.Relate(resource.At, "It is passed to "+resource.Type.Name+" here.")
	}
	if repaired != "" {
		f.Message += " Did you mean " + quoted(repaired) + "?"
		f.Offer("Change to "+quoted(repaired), ReplaceString{v.At, repaired})
	}
}

// repairPath returns path if it names a property of resource, else the path that was probably
// meant, else "". Secret outputs are top-level names only.
func repairPath(path string, resource *catalog.Resource, flat bool) string {
	steps, ok := splitPath(path)
	top := &catalog.Object{Decl: resource.Decl, Properties: []*catalog.Property{{Name: "id", Wire: "id", Type: catalog.String}}}
	for _, o := range []*catalog.Object{resource.Inputs, resource.Outputs} {
		if o == nil || o.Irregular || resource.Token == "" || resource.Component {
			return path
		}
		top.Properties = append(top.Properties, o.Properties...)
	}
	// The SDK translates a bare top-level name, and nothing else.
	if !ok || top.ByKey(path) != nil || ByComputedName(top, path) != nil {
		return path
	}
	if flat {
		steps = steps[:1]
	}
	repaired, ok := walkPath(steps, catalog.TypeOf(top))
	switch {
	case !ok:
		return ""
	case slices.Equal(repaired, steps) && !flat:
		return path
	}
	return joinPath(repaired)
}
