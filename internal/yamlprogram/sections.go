package yamlprogram

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// ReservedName is the root of "${pulumi.stack}".
const ReservedName = "pulumi"

var sectionKinds = map[string]Kind{"config": Config, "configuration": Config, "variables": Variable, "resources": Resource}

// hasDefinitions reports whether n is a section whose keys are names.
func (r *reader) hasDefinitions(n *yaml.Node) bool {
	parent := r.parents[n]
	if parent.Node != r.Document.Root || parent.Key == nil || KeyOf(Sections, parent.Key.Value) == nil {
		return false
	}
	_, has := sectionKinds[KeyOf(Sections, parent.Key.Value).Wire]
	return has
}

func (r *reader) readSections() {
	if r.Document.Root.Kind == yaml.Null {
		return
	}
	root := r.record(r.Document.Root, Sections, "The program")
	for _, pair := range root.unknown {
		r.checkOtherSection(root, pair)
	}
	var all []*Definition
	for _, pair := range r.Document.Root.Pairs {
		if !r.hasDefinitions(pair.Value) {
			continue
		}
		kind := sectionKinds[KeyOf(Sections, pair.Key.Value).Wire]
		// In Pulumi.yaml, config as text is the folder of the stacks.
		if kind == Config && pair.Value.Kind == yaml.Scalar || !r.isMapping(pair.Value, quoted(pair.Key.Value)) {
			continue
		}
		for _, entry := range pair.Value.Pairs {
			all = append(all, r.define(kind, entry))
		}
	}
	r.findDefaultProviders()
	for _, d := range all {
		r.read(d)
	}
	r.value(Lookup(root.get("pulumi"), "requiredVersion").Value)
	if outputs := root.get("outputs"); r.isMapping(outputs, `"outputs"`) {
		for _, pair := range outputs.Pairs {
			at, v := r.At(pair.Key), r.value(pair.Value)
			r.Model.Exports = append(r.Model.Exports, &model.Export{Site: model.Site{At: at}, Name: constant(pair.Key.Value, at), NameAt: at, Value: v})
		}
	}
}

// checkOtherSection looks at a key that the language passes over, as it must those of the project file.
func (r *reader) checkOtherSection(root record, pair yaml.Pair) {
	if pair.Key.Value == "components" {
		r.refuse(rules.InvalidProgram, pair.Key, "Only a plugin can have components, in the folder of its PulumiPlugin.yaml.")
	}
	for _, name := range []string{"config", "variables", "resources", "outputs"} {
		if pair.Value != nil && pair.Value.Kind == yaml.Mapping && isTypo(pair.Key.Value, name) {
			f := r.refuse(rules.UnknownKey, pair.Key, "Pulumi passes over %q, and all that is in it.", pair.Key.Value)
			f.Severity = finding.Warning
			if root.get(name) == nil {
				suggest(f, 0, pair.Key.Value, []string{name})
			}
		}
	}
}

func (r *reader) define(kind Kind, pair yaml.Pair) *Definition {
	d := &Definition{Kind: kind, Name: pair.Key.Value, Pair: pair}
	if kind == Config {
		d.Name = r.ownName(d.Name)
	}
	switch first := r.byName[d.Name]; {
	case d.Name == ReservedName:
		r.refuse(rules.DuplicateName, pair.Key, "The name %q is reserved.", d.Name)
	case first == nil:
		r.byName[d.Name], r.Definitions = d, append(r.Definitions, d)
	// A key may be both in config and in configuration.
	case kind != Config || first.Kind != Config || r.parents[first.Key].Node == r.parents[pair.Key].Node:
		r.refuse(rules.DuplicateName, pair.Key, "A %s is named %q already.", first.Kind, d.Name).Relate(r.At(first.Key), "It is defined here.")
	}
	return d
}

// read gives d its Result, unless it has one or is about to.
func (r *reader) read(d *Definition) {
	if d.state != unread {
		return
	}
	outer := r.weight
	d.state = reading
	switch d.Kind {
	case Config:
		d.Result = r.readConfig(d)
	case Variable:
		d.Result = r.held(d.Value)
	case Resource:
		r.readResource(d)
		d.Result = &model.Value{Kind: model.Reference, Resource: d.Resource, At: r.At(d.Key)}
	}
	if d.state = read; d.Kind == Variable {
		d.weight = r.weight - outer
	}
}

// resultOf returns the value of a definition that the node at depends on.
func (r *reader) resultOf(d *Definition, at model.Location) *model.Value {
	n := at.Node.(*yaml.Node)
	switch {
	case d.state == reading:
		f := r.report(rules.ReferenceCycle, at, "The %s %q depends on itself, through this reference.", d.Kind, d.Name)
		f.Relate(r.At(d.Key), "It is defined here.")
		r.isBroken = true
		return &model.Value{}
	case d.state == unread && r.depth > maxDepth/2:
		return r.exceeds(n)
	}
	if r.read(d); r.weight+d.weight > maxWeight {
		return r.exceeds(n)
	}
	r.weight += d.weight
	return d.Result
}

// Names returns those that "${…}" can start with: the definitions, and then the other keys of the configuration.
func (p *Program) Names() []string {
	var names, keys []string
	for _, d := range p.Definitions {
		names = append(names, d.Name)
	}
	for _, key := range p.Keys {
		if p.byName[p.ownName(key)] == nil {
			keys = append(keys, p.ownName(key))
		}
	}
	slices.Sort(keys)
	return slices.Concat(names, slices.Compact(keys), []string{ReservedName})
}
