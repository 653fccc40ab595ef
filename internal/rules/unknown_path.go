package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

const (
	secretOutputs = "additional_secret_outputs"
	hideDiffs     = "hide_diffs"
)

// PathOptions are the options that take a list of property paths.
var PathOptions = []string{"ignore_changes", "replace_on_changes", secretOutputs, hideDiffs}

// unknownPaths finds ignore_changes=["node_config.disk_size_gb"], which the engine cannot match. Options
// are often shared, so a path need suit only one of its resources.
func unknownPaths(p *Pass) {
	for _, resource := range p.Program.Resources {
		for _, option := range PathOptions {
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
		repaired = repairPath(path, resource.Type, option, !p.Program.WireNames)
	}
	if repaired == path {
		p.Allow(v.At)
		return
	}
	f := p.Report(v.At, "%q matches nothing in %s, so %s does nothing for it.", path, resource.Type.Name, p.optionName(option))
	if _, valid := splitPath(path); !valid {
		f.Message = "The engine cannot parse the path " + quoted(path) + ", so " + p.optionName(option) + " does not work for it."
	}
	if resource.Inputs == nil || !covers(resource.Inputs.At, v.At) {
		f.Relate(resource.At, "It is passed to "+resource.Type.Name+" here.")
	}
	if repaired != "" {
		f.Message += " Did you mean " + quoted(repaired) + "?"
		f.Offer("Change to "+quoted(repaired), ReplaceString{v.At, repaired})
	}
}

// repairPath returns path if it names a property of resource, else the path that was probably
// meant, else "". Secret outputs are top-level names only. hasSDK says that an SDK may translate the path.
func repairPath(path string, resource *catalog.Resource, option string, hasSDK bool) string {
	steps, valid := splitPath(path)
	flat := option == secretOutputs
	top := &catalog.Object{Decl: resource.Decl, Properties: []*catalog.Property{{Name: "id", Wire: "id", Type: catalog.String}}}
	for _, o := range []*catalog.Object{resource.Inputs, resource.Outputs} {
		if o == nil || o.Irregular || resource.Token == "" || resource.Component {
			return path
		}
		top.Properties = append(top.Properties, o.Properties...)
	}
	if path == "" || top.ByWire(path) != nil || hasSDK && isTranslated(path, resource, option) {
		return path
	}
	if len(steps) == 0 {
		return ""
	}
	if flat {
		steps = steps[:1]
	}
	repaired, ok := walkPath(steps, catalog.TypeOf(top))
	switch {
	case !ok:
		return ""
	case slices.Equal(repaired, steps) && !flat && valid:
		return path
	}
	return joinPath(repaired)
}

// isTranslated reports whether the SDK puts a wire name in place of path. It does so for the bare name of
// an input, or for secret outputs of an output, and never for hide_diffs.
func isTranslated(path string, resource *catalog.Resource, option string) bool {
	names := resource.Inputs
	if option == secretOutputs {
		names = resource.Outputs
	}
	return option != hideDiffs && (names.ByName(path) != nil || ByComputedName(names, path) != nil)
}
