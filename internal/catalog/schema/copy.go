package schema

import (
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// pkg returns the joined catalog's copy of an SDK.
func (j *joined) pkg(sdk *catalog.Package) *catalog.Package {
	return j.packages.Get(sdk, func() *catalog.Package {
		p := new(*sdk)
		p.Root = j.module(sdk.Root, p)
		p.Config = sync.OnceValue(func() *catalog.Object {
			config := j.object(sdk.Config())
			j.factsFor(sdk.Root).settings(config)
			return config
		})
		if s := j.schemas[sdk.Import]; s != nil {
			p.Schema = s.Path
		}
		return p
	})
}

func (j *joined) module(m *catalog.Module, p *catalog.Package) *catalog.Module {
	return &catalog.Module{Decl: j.decl(m.Decl), Package: p, Path: m.Path, Members: copiedMembers{j, m}}
}

// copiedMembers implements catalog.Members.
type copiedMembers struct {
	joined *joined
	sdk    *catalog.Module
}

func (c copiedMembers) Lookup(name string) catalog.Member { return c.joined.member(c.sdk.Lookup(name)) }
func (c copiedMembers) Entries() []catalog.Entry          { return c.sdk.Entries() }

// FindSubmodule serves catalog.Module.Submodule.
func (c copiedMembers) FindSubmodule(name string) *catalog.Module {
	return copyOf(c.joined, c.sdk.Submodule(name))
}

// copyOf is joined.member for a member of a known type, which may be nil.
func copyOf[T any, M interface {
	*T
	catalog.Member
}](j *joined, m M) M {
	if m == nil {
		return nil
	}
	return j.member(m).(M)
}

// member returns the one copy of an SDK's member.
func (j *joined) member(m catalog.Member) catalog.Member {
	if m == nil {
		return nil
	}
	return j.members.Get(m, func() catalog.Member {
		switch m := m.(type) {
		case *catalog.Module:
			if m == m.Package.Root {
				return j.pkg(m.Package).Root
			}
			return j.module(m, j.pkg(m.Package))
		case *catalog.Resource:
			return j.resource(m)
		case *catalog.Function:
			return j.function(m)
		case *catalog.Object:
			return j.class(m)
		case *catalog.TypedDict:
			return &catalog.TypedDict{Decl: j.decl(m.Decl), Of: copyOf(j, m.Of)}
		case *catalog.Enum:
			e := new(*m)
			e.Decl = j.decl(m.Decl)
			return e
		}
		return &catalog.Opaque{Decl: j.decl(*m.Declared())}
	})
}

func (j *joined) decl(d catalog.Decl) catalog.Decl {
	d.Module = copyOf(j, d.Module)
	return d
}

func (j *joined) resource(sdk *catalog.Resource) *catalog.Resource {
	r := new(*sdk)
	r.Decl = j.decl(sdk.Decl)
	original := sdk.Getter()
	g := original
	for _, o := range []**catalog.Object{&r.Inputs, &g.State, &r.Outputs} {
		if *o != nil {
			*o = j.object(*o)
			(*o).Owner = r
		}
	}
	r.Params, g.Params = params(sdk.Params, sdk.Inputs, r.Inputs), params(original.Params, original.State, g.State)
	r.Getter = func() catalog.Getter { return g }
	j.factsFor(sdk).resource(r)
	return r
}

func (j *joined) function(sdk *catalog.Function) *catalog.Function {
	f := new(*sdk)
	f.Decl, f.Inputs, f.Result = j.decl(sdk.Decl), j.object(sdk.Inputs), j.typeOf(sdk.Result)
	f.Params = params(sdk.Params, sdk.Inputs, f.Inputs)
	j.factsFor(sdk).function(f)
	return f
}

func (j *joined) class(sdk *catalog.Object) *catalog.Object {
	if owner := sdk.Owner; owner != nil {
		switch r := copyOf(j, owner); sdk {
		case owner.Inputs:
			return r.Inputs
		case owner.Getter().State:
			return r.Getter().State
		case owner.Outputs:
			return r.Outputs
		}
	}
	o := j.object(sdk)
	j.factsFor(sdk).class(o)
	return o
}

func (j *joined) object(sdk *catalog.Object) *catalog.Object {
	o := new(*sdk)
	o.Decl, o.Properties = j.decl(sdk.Decl), slices.Clone(sdk.Properties)
	for i, p := range sdk.Properties {
		o.Properties[i] = new(*p)
		o.Properties[i].Type = j.typeOf(p.Type)
	}
	return o
}

// params points a list of parameters at the copies of its properties.
func params(sdk []catalog.Param, from, to *catalog.Object) []catalog.Param {
	copied := slices.Clone(sdk)
	if from == nil {
		return copied
	}
	for i, param := range sdk {
		if at := slices.Index(from.Properties, param.Property); at >= 0 {
			copied[i].Property = to.Properties[at]
		}
	}
	return copied
}

func (j *joined) typeOf(t *catalog.Type) *catalog.Type {
	if t == nil || t.Name == "" && t.Elem == nil && t.Members == nil {
		return t
	}
	return j.types.Get(t, func() *catalog.Type {
		if t.Name != "" {
			return catalog.Named(t.Kind, t.Name, func() catalog.Member { return j.member(t.Member()) })
		}
		copied := &catalog.Type{Kind: t.Kind, Elem: j.typeOf(t.Elem)}
		for _, member := range t.Members {
			copied.Members = append(copied.Members, j.typeOf(member))
		}
		return copied
	})
}
