package lookup

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// userParams describes each parameter of def as the input that it is handed to. **kwargs stands for
// the inputs that the call which unpacks it leaves open. It returns nil if nothing reaches an SDK.
func userParams(r *eval.Resolver, name string, def *syntax.FuncDef, bound bool) *Params {
	if def == nil || bound && len(def.Params) == 0 {
		return nil
	}
	owner := &catalog.Object{Decl: catalog.Decl{Name: name, Module: docs.UserModule}}
	params := &Params{Name: name, Own: map[string]bool{}}
	declared := def.Params
	if bound {
		declared = declared[1:]
	}
	for _, param := range declared {
		reads := readsOf(def, param.Name.Text)
		switch param.Kind {
		case syntax.VarArgs:
			continue
		case syntax.VarKeywords:
			params.addForwarded(r, reads)
			continue
		case syntax.Ordinary, syntax.PositionalOnly:
			params.Positional++
		}
		p, handed := handedTo(r, reads)
		p.Name, p.Wire, p.Required = param.Name.Text, param.Name.Text, param.Default == nil
		if !handed || param.Kind == syntax.PositionalOnly {
			params.Own[p.Name] = true
		}
		if !handed && param.Annotation != nil {
			p.Type = core.Class(r.SourceOf(def).Tree.Text(param.Annotation))
		}
		params.Fields = append(params.Fields, catalog.Field{Property: &p, Owner: owner})
	}
	if len(params.Own) == len(params.Fields) {
		return nil
	}
	return params
}

func readsOf(def *syntax.FuncDef, name string) []*syntax.Name {
	var reads []*syntax.Name
	for _, stmt := range def.Body {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			if read, ok := n.(*syntax.Name); ok && read.Text == name {
				reads = append(reads, read)
			}
			return true
		})
	}
	return reads
}

// handedTo returns a copy of the first input that one of reads ends up in.
func handedTo(r *eval.Resolver, reads []*syntax.Name) (catalog.Property, bool) {
	for _, read := range reads {
		for _, place := range r.Expected(read) {
			if p := place.Property; p != nil {
				return catalog.Property{
					Type: place.Type, Secret: p.Secret, Replaces: p.Replaces, Deprecated: p.Deprecated, Doc: p.Doc, Location: p.Location,
				}, true
			}
		}
	}
	return catalog.Property{Type: catalog.Any}, false
}

func (p *Params) addForwarded(r *eval.Resolver, reads []*syntax.Name) {
	for _, read := range reads {
		arg, _ := read.Parent().(*syntax.Arg)
		if arg == nil || arg.Stars != 2 {
			continue
		}
		call, _ := arg.Parent().(*syntax.Call)
		if call == nil || r.Callee(call) == nil {
			continue
		}
		inner := sdkParams(r, call, r.Callee(call))
		passed := inner.Passed(r, call, arg)
		for _, f := range inner.Fields {
			if _, declared := p.Fields.ByName(f.Name); !declared && !passed[f.Name] {
				p.Fields = append(p.Fields, f)
			}
		}
	}
}

// withExposed adds the public attributes that a component's methods set on self.
func withExposed(fs catalog.Fields, r *eval.Resolver, def *syntax.ClassDef) catalog.Fields {
	if !r.IsComponent(def) {
		return fs
	}
	owner := &catalog.Object{Decl: catalog.Decl{Name: def.Name.Text, Module: docs.UserModule}, Role: catalog.Output}
	for _, c := range r.MRO(def) {
		for _, stmt := range c.Body {
			method, ok := stmt.(*syntax.FuncDef)
			if !ok || len(method.Params) == 0 {
				continue
			}
			for _, self := range readsOf(method, method.Params[0].Name.Text) {
				name, value := assignedAttribute(self)
				if value != nil && !strings.HasPrefix(name, "_") && owner.ByName(name) == nil {
					p := exposed(r, value)
					p.Name, p.Wire = name, name
					owner.Properties = append(owner.Properties, &p)
				}
			}
		}
	}
	return fs.With(owner).With(core.ComponentOutputs())
}

// assignedAttribute matches "self.name = value" and "self.name: T = value".
func assignedAttribute(self *syntax.Name) (name string, value syntax.Expr) {
	target, ok := self.Parent().(*syntax.Attribute)
	if !ok {
		return "", nil
	}
	if value = syntax.AssignedValue(target.Parent()); value == syntax.Expr(target) {
		return "", nil
	}
	return target.Attr.Text, value
}

// exposed describes what a component stores: a resource, or an output of one.
func exposed(r *eval.Resolver, value syntax.Expr) catalog.Property {
	p := catalog.Property{Type: catalog.Any}
	switch v := r.Value(value).(type) {
	case eval.Instance:
		p.Type = catalog.Named(catalog.KindResource, v.Resource.Name, func() catalog.Member { return v.Resource })
	case eval.Data:
		p.Type = v.Type
		// Only an SDK's own outputs are looked up: those of a component could lead back here.
		if read, ok := value.(*syntax.Attribute); ok && !slices.ContainsFunc(r.Values(read.Value), isUserInstance) {
			if f, ok := Attributes(r, read.Value).ByName(read.Attr.Text); ok {
				p.Doc, p.Secret, p.Deprecated = f.Doc, f.Secret, f.Deprecated
			}
		}
	}
	return p
}

func isUserInstance(v eval.Value) bool {
	_, ok := v.(eval.UserInstance)
	return ok
}
