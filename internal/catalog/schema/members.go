package schema

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func (b *builder) doc(r textRange) catalog.Doc {
	if r.end-r.start <= int32(len(`""`)) {
		return catalog.Doc{}
	}
	return catalog.Doc{Source: b.schema.docs, Start: r.start, End: r.end}
}

func (b *builder) describe(decl catalog.Decl, d described) catalog.Decl {
	decl.Doc, decl.Deprecated = b.doc(d.Description), strings.TrimSpace(d.Deprecation)
	return decl
}

func (b *builder) resource(decl catalog.Decl, spec *resourceSpec) *catalog.Resource {
	r := &catalog.Resource{
		Decl: b.describe(decl, spec.described), Token: spec.token,
		Provider: spec == b.schema.spec.Provider, Component: spec.IsComponent,
	}
	for _, token := range spec.Aliases {
		if token != "" {
			r.Aliases = append(r.Aliases, string(token))
		}
	}
	owned := func(name string, role catalog.Role, all []*catalog.Property) *catalog.Object {
		return &catalog.Object{Decl: catalog.Decl{Name: name, Module: decl.Module}, Role: role, Owner: r, Properties: all}
	}
	r.Inputs = owned(spec.argsName, catalog.ResourceInputs, keywords(b.inputs(spec.Inputs, spec.RequiredInputs, asInput)))
	var g catalog.Getter
	if spec.State != nil && len(spec.State.Properties) > 0 && !r.Provider && !r.Component {
		g.State = owned("_"+r.Name+"State", catalog.ResourceState, keywords(b.inputs(spec.State.Properties, nil, asInput)))
	}
	r.Getter = func() catalog.Getter { return g }
	r.Outputs = owned(r.Name, catalog.Output, b.properties(spec.Outputs, spec.Required, asOutput))
	r.Outputs.Decl = r.Decl
	spec.addFacts(r)
	return r
}

// keywords renames the input that the constructor's own first parameter is in the way of.
func keywords(inputs []*catalog.Property) []*catalog.Property {
	for _, p := range inputs {
		if p.Name == "resource_name" {
			p.Keyword = p.Name + "_"
		}
	}
	return inputs
}

func (b *builder) function(decl catalog.Decl, spec *functionSpec, outputForm bool) *catalog.Function {
	decl = b.describe(decl, spec.described)
	f := &catalog.Function{
		Decl: decl, Token: spec.token, OutputForm: outputForm, Result: catalog.Any,
		Inputs: &catalog.Object{Decl: decl, Role: catalog.FunctionInputs},
	}
	if spec.Inputs != nil {
		f.Inputs.Properties = b.properties(spec.Inputs.Properties, spec.Inputs.Required, asArgument)
		required := spec.Inputs.requiredArguments()
		for _, p := range f.Inputs.Properties {
			p.Required = required[p.Wire]
		}
		slices.SortStableFunc(f.Inputs.Properties, func(p, q *catalog.Property) int {
			return cmp.Compare(uint(slices.Index(spec.Order, p.Wire)), uint(slices.Index(spec.Order, q.Wire)))
		})
	}
	for _, p := range f.Inputs.Properties {
		f.Params = append(f.Params, catalog.Param{Name: p.Name, Property: p})
	}
	f.Params = append(f.Params, catalog.Param{Name: "opts"})
	if spec.resultObject() != nil {
		f.Result = b.named(address{spec.folder, spec.name + "Result"})
	} else if result := spec.result(); result != nil {
		f.Result = b.typeOf(&result.typeSpec, asOutput)
	}
	return f
}

// requiredArguments returns the wire names that a call of the function with these inputs must pass.
func (d *definition) requiredArguments() map[string]bool {
	required := d.Required.set()
	for wire, p := range d.Properties {
		if p.Default != nil || p.DefaultInfo != nil || p.Const != nil {
			delete(required, wire)
		}
	}
	return required
}

// class returns an Args class, a nested output type or a function's result.
func (b *builder) class(decl catalog.Decl, s slot) catalog.Member {
	if s.resource != nil {
		if r, ok := b.member(address{s.resource.folder, s.resource.name}).(*catalog.Resource); ok {
			return r.Inputs
		}
		return &catalog.Opaque{Decl: decl}
	}
	d := s.definition
	if s.function != nil {
		d = s.function.resultObject()
	}
	o := &catalog.Object{Decl: b.describe(decl, d.described), Role: catalog.Output}
	if s.kind == catalog.InputEntry {
		o.Role, o.TypedDict, o.Properties = catalog.Input, o.Name+typedDictSuffix, b.inputs(d.Properties, d.Required, s.use)
	} else if o.Properties = b.properties(d.Properties, d.Required, asOutput); s.function == nil {
		requiredFirst(o.Properties)
	}
	return o
}

func (b *builder) enum(decl catalog.Decl, d *definition) *catalog.Enum {
	e := &catalog.Enum{Decl: b.describe(decl, d.described)}
	for _, value := range d.Enum {
		written := literal(value.Value)
		if text, isText := value.Value.(string); isText {
			written = syntax.Quote(text, '"')
		}
		if written != "" {
			e.Values = append(e.Values, catalog.EnumValue{Name: enumMemberName(d.name, value), Literal: written, Doc: b.doc(value.Description)})
		}
	}
	return e
}

// settings returns the configuration variables, or the provider's inputs in a schema that has none.
func (b *builder) settings() *catalog.Object {
	spec := b.schema.spec
	config := &catalog.Object{Decl: catalog.Decl{Name: "config", Module: b.Root}, Role: catalog.Settings}
	if len(spec.Config.Variables) == 0 {
		config.Properties = b.inputs(spec.Provider.Inputs, spec.Provider.RequiredInputs, asInput)
		return config
	}
	config.Properties = b.properties(spec.Config.Variables, nil, asOutput)
	for _, p := range config.Properties {
		setDefaults(p, spec.Config.Variables[p.Wire])
		if input := spec.Provider.Inputs[p.Wire]; input != nil {
			p.Type, p.Secret = b.typeOf(&input.typeSpec, asInput), p.Secret || input.Secret
		}
	}
	return config
}

// properties returns the properties by wire name, with nothing that a constructor does.
func (b *builder) properties(specs properties, required names, u use) []*catalog.Property {
	isRequired := required.set()
	all := make([]*catalog.Property, 0, len(specs))
	for _, wire := range slices.Sorted(maps.Keys(specs)) {
		spec := specs[wire]
		all = append(all, &catalog.Property{
			Name: snakeCase(wire), Wire: wire, Type: b.typeOf(&spec.typeSpec, u), Required: isRequired[wire],
			Secret: spec.Secret, Replaces: spec.replaces(), Selectors: spec.selectors,
			Deprecated: strings.TrimSpace(spec.Deprecation), Doc: b.doc(spec.Description),
		})
	}
	return all
}

// inputs returns the properties of an Args class.
func (b *builder) inputs(specs properties, required names, u use) []*catalog.Property {
	all := requiredFirst(b.properties(specs, required, u))
	for _, p := range all {
		setDefaults(p, specs[p.Wire])
		p.Required = p.Required && p.Default == "" && !p.EnvDefault
	}
	return all
}

func setDefaults(p *catalog.Property, spec *propertySpec) {
	p.Const = literal(spec.Const)
	p.EnvDefault = spec.DefaultInfo != nil && len(spec.DefaultInfo.Environment) > 0
	if fallback := literal(spec.Default); fallback != "" && !p.EnvDefault {
		p.Default = cmp.Or(p.Const, fallback)
	}
}

func requiredFirst(all []*catalog.Property) []*catalog.Property {
	slices.SortStableFunc(all, func(p, q *catalog.Property) int {
		switch {
		case p.Required == q.Required:
			return 0
		case p.Required:
			return -1
		}
		return 1
	})
	return all
}
