package yamlprogram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Token returns the type of a Resource as it is written, or "".
func (d *Definition) Token() string {
	if n := Lookup(d.Value, "type").Value; n != nil && d.Kind == Resource {
		return n.Value
	}
	return ""
}

func (r *reader) findDefaultProviders() {
	r.defaultProviders = map[string]*Definition{}
	for _, d := range r.Definitions {
		flag := Lookup(d.Value, "defaultProvider").Value
		if name, ok := strings.CutPrefix(d.Token(), catalog.ProviderPrefix); ok && flag != nil && scalarOf(flag).Text == "true" {
			r.defaultProviders[name] = d
		}
	}
}

// definitionOf returns the definition that makes a resource.
func (p *Program) definitionOf(resource *model.Resource) *Definition {
	return p.byName[resource.Made.Node.(*yaml.Node).Value]
}

func (r *reader) readResource(d *Definition) {
	r.depth++
	defer func() { r.depth-- }()
	rec := r.record(d.Value, ResourceEntry, "The resource "+quoted(d.Name))
	m := &model.Resource{Site: model.Site{At: r.At(cmp.Or(rec.get("type"), d.Key))}, Made: r.At(d.Key), Name: constant(d.Name, r.At(d.Key)), Token: &model.Value{}}
	token, hasToken := r.literal(rules.InvalidProgram, rec.get("type"))
	if d.Value != nil && d.Value.Kind == yaml.Mapping && !rec.mayHave("type") {
		r.refuse(rules.InvalidProgram, d.Key, `The resource %q needs a "type".`, d.Name)
	}
	if name, ok := r.literal(rules.InvalidProgram, rec.get("name")); ok && name != "" {
		m.Name = r.value(rec.get("name"))
	}
	r.readInputs(d, m, rec)
	m.Options = r.options(rec.get("options"), Options, "ResourceOptions")
	if provider := r.defaultProviders[PackageName(token)]; provider != nil && !strings.HasPrefix(token, catalog.ProviderPrefix) {
		m.Options = r.withProvider(m.Options, "ResourceOptions", provider, m.At)
	}
	if flag := rec.get("defaultProvider"); flag != nil && (scalarOf(flag).Kind != model.Bool || hasToken && !strings.HasPrefix(token, catalog.ProviderPrefix)) {
		r.report(rules.InvalidProgram, r.At(rec.known["defaultProvider"].Key), `Only a provider can have "defaultProvider", which is true or false.`)
	} else if flag != nil {
		m.Escaped = true // It may be there for the children of a component, or for nothing yet.
	}
	m.Parent, d.Resource = m.Options.Option("parent").Resource(), m
	switch {
	case token == StackReference.Token:
		r.readStackReference(d, rec)
	case hasToken:
		if m.Type, _ = r.find(catalog.ResourceEntry, rec.get("type"), token, versionIn(m.Options)).(*catalog.Resource); m.Type == nil {
			m.Token = constant(token, m.At)
		} else {
			m.Token, m.Component = nil, m.Type.Component
		}
	}
	r.checkResourceKeys(m, rec)
	r.Model.Resources = append(r.Model.Resources, m)
}

func (r *reader) readInputs(d *Definition, m *model.Resource, rec record) {
	in := inputsAt{rec.get("properties"), d.Value, "properties"}
	if n := in.mapping; n != nil && n.Kind != yaml.Mapping {
		if v := r.value(n); v.Kind == model.Null || rules.ShapeOfValue(v) == rules.Scalar || rules.ShapeOfValue(v) == rules.Sequence {
			r.isMapping(n, `"properties"`)
		}
	}
	get := r.closedRecord(rec.get("get"), Get, `"get"`)
	if m.Read = get.mayHave("id") || rec.get("get") != nil && rec.get("get").Kind != yaml.Mapping; m.Read {
		if m.ID = r.value(get.get("id")); in.mapping != nil && (in.mapping.Kind != yaml.Mapping || len(in.mapping.Pairs) > 0) {
			r.value(in.mapping)
			r.report(rules.InvalidProgram, r.At(rec.known["get"].Key), `A resource is either read with "get" or managed with "properties", and not both.`)
		}
		in = inputsAt{get.get("state"), rec.get("get"), "state"}
		r.isMapping(in.mapping, `"state"`)
	} else {
		r.value(get.get("state"))
	}
	m.Inputs = r.inputs(in, model.Location{Path: r.Path, Span: r.Extent(d.Pair), Node: in})
}

// checkResourceKeys reports the keys that a resource cannot have. What it seems to lack may be under one of them.
func (r *reader) checkResourceKeys(m *model.Resource, rec record) {
	for _, pair := range rec.unknown {
		key := pair.Key.Value
		f := r.reportUnknown(rec, pair, ResourceEntry, "A resource")
		belongs := ""
		switch t := typeOfResource(m); {
		case slices.Contains([]string{"condition", "metadata"}, strings.ToLower(key)): // which Pulumi only warns about
			if f.Severity = finding.Warning; t != nil && t.Inputs.ByWire(key) != nil {
				belongs = "properties"
			}
		case KeyOf(Options, key) != nil:
			belongs = "options"
		case t != nil && t.Inputs.ByWire(key) != nil:
			belongs = "properties"
		}
		if belongs != "" {
			f.Message, f.Fixes = "A resource has no key "+quoted(key)+". It belongs in "+quoted(belongs)+".", nil
		}
		m.Inputs.Open = m.Inputs.Open || belongs != "options"
	}
}

func (r *reader) readStackReference(d *Definition, rec record) {
	m := d.Resource
	m.Token, m.Read, r.members[rec.get("type")] = constant(StackReference.Token, m.At), true, StackReference
	d.outputs = &model.StackRead{Site: m.Site, Stack: constant(d.Name, r.At(d.Key)), NameAt: r.At(d.Key)}
	for _, f := range m.Inputs.Fields {
		if f.Key == "name" {
			d.outputs.Stack, d.outputs.NameAt = f.Value, f.ValueAt
			continue
		}
		found := r.report(rules.UnknownArgument, f.KeyAt, "StackReference has no input %q.", f.Key)
		if m.Inputs.Open = true; m.Inputs.Field("name") == nil {
			suggest(found, 0, f.Key, []string{"name"})
		}
	}
	if m.Inputs.Open && m.Inputs.Field("name") == nil {
		d.outputs.Stack = &model.Value{}
	}
	r.Model.References = append(r.Model.References, d.outputs)
}
