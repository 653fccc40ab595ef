package schema

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// Registry serves catalog.Package.Registry.
func (m *module) Registry() catalog.Registry { return m.builder }

// Tokens implements catalog.Registry.
func (b *builder) Tokens(kind catalog.EntryKind, _ string) []string {
	return b.tokens.Get(kind, func() []string {
		if kind == catalog.FunctionEntry {
			return slices.Sorted(maps.Keys(b.schema.spec.freeFunctions()))
		}
		return slices.Sorted(maps.Keys(b.schema.spec.Resources))
	})
}

// Find implements catalog.Registry.
func (b *builder) Find(kind catalog.EntryKind, token string) (catalog.Member, error) {
	spec := b.schema.spec
	switch own := inAnyCase(b.Tokens(kind, ""), token); {
	case kind == catalog.ResourceEntry && token == providerPrefix+b.Name:
		return b.Root.Lookup(spec.Provider.name), nil
	case own == "":
		return nil, nil
	case kind == catalog.FunctionEntry:
		return b.member(address{spec.Functions[own].folder, snakeCase(spec.Functions[own].name)}), nil
	default:
		return b.member(address{spec.Resources[own].folder, spec.Resources[own].name}), nil
	}
}

// inParts is the root module of a package whose schema is decoded in parts. A member that is found by its token
// belongs to the package of its part. Asking for a Python name decodes all of the schema.
type inParts struct {
	*index
	others   catalog.Catalog
	builders memo.Map[*Schema, *builder]
	whole    func() *catalog.Module // nil if the file has a fault
}

func (s *Schema) packageInParts(others catalog.Catalog) *catalog.Package {
	root := &inParts{index: s.index(), others: others}
	p := &catalog.Package{Name: s.Name, Import: s.Import, Version: s.Version, Path: s.Path, FromSchema: true}
	p.Root = &catalog.Module{Decl: catalog.Decl{Name: s.Import}, Package: p, Members: root}
	root.whole = sync.OnceValue(func() *catalog.Module {
		if whole, err := Load(s.Path, others); err == nil {
			return whole.Root
		}
		return nil
	})
	p.Config = sync.OnceValue(func() *catalog.Object {
		if b, err := root.builderOf(key{section: providerSection}); err == nil {
			return b.Config()
		}
		return &catalog.Object{Decl: catalog.Decl{Name: "config", Module: p.Root}, Role: catalog.Settings, Irregular: true}
	})
	return p
}

func (p *inParts) builderOf(k key) (*builder, error) {
	part := p.part(k)
	if part.err != nil {
		return nil, part.err
	}
	return p.builders.Get(part.Schema, func() *builder { return part.builder(p.others) }), nil
}

// Lookup implements catalog.Members.
func (p *inParts) Lookup(name string) catalog.Member {
	if root := p.whole(); root != nil {
		return root.Lookup(name)
	}
	return nil
}

// Entries implements catalog.Members.
func (p *inParts) Entries() []catalog.Entry {
	if root := p.whole(); root != nil {
		return root.Entries()
	}
	return nil
}

// Registry serves catalog.Package.Registry.
func (p *inParts) Registry() catalog.Registry { return p }

// Tokens implements catalog.Registry. The token of a resource's method has a slash in its name.
func (p *inParts) Tokens(kind catalog.EntryKind, _ string) []string {
	return slices.DeleteFunc(slices.Clone(p.tokens[sectionOf(kind)]), func(token string) bool {
		return strings.LastIndexByte(token, '/') > strings.LastIndexByte(token, ':')
	})
}

// Find implements catalog.Registry.
func (p *inParts) Find(kind catalog.EntryKind, token string) (catalog.Member, error) {
	k := key{section: providerSection}
	if kind != catalog.ResourceEntry || token != providerPrefix+p.name {
		if k = (key{sectionOf(kind), inAnyCase(p.tokens[sectionOf(kind)], token)}); k.token == "" {
			return nil, nil
		}
	}
	b, err := p.builderOf(k)
	if err != nil {
		return nil, err
	}
	return b.Find(kind, token)
}

func (p *inParts) foreignType(ref *foreignRef, u use) *catalog.Type {
	k := ref.key()
	if ref.token == providerPrefix+p.name {
		k = key{section: providerSection}
	} else if _, exists := p.entries[k]; !exists {
		return catalog.Any
	}
	b, err := p.builderOf(k)
	if err != nil {
		return catalog.Any
	}
	return b.ownType(ref, u)
}

// Registry serves catalog.Package.Registry.
func (c copiedMembers) Registry() catalog.Registry {
	if sdk := c.sdk.Package.Registry(); sdk != nil {
		return copiedRegistry{sdk, c.joined}
	}
	return nil
}

type copiedRegistry struct {
	catalog.Registry
	joined *joined
}

func (c copiedRegistry) Find(kind catalog.EntryKind, token string) (catalog.Member, error) {
	m, err := c.Registry.Find(kind, token)
	return c.joined.member(m), err
}
