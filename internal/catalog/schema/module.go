package schema

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// builder makes the members of one package from a Schema.
type builder struct {
	catalog.Package
	schema  *Schema
	others  catalog.Catalog // may be nil
	modules memo.Map[*folder, *module]
	members memo.Map[address, catalog.Member]
	types   memo.Map[address, *catalog.Type]
	tokens  memo.Map[catalog.EntryKind, []string]
}

// address is a name in a folder.
type address struct {
	folder *folder
	name   string
}

// Package returns the package that s describes, with members of its own. Types of other providers
// are looked up in others, which may be nil.
func (s *Schema) Package(others catalog.Catalog) *catalog.Package {
	if s.index != nil {
		return s.packageInParts(others)
	}
	return &s.builder(others).Package
}

func (s *Schema) builder(others catalog.Catalog) *builder {
	b := &builder{schema: s, others: others}
	b.Package = catalog.Package{Name: s.Name, Import: s.Import, Version: s.Version, Path: s.Path, FromSchema: true}
	b.Root = b.module(s.root)
	b.Config = sync.OnceValue(b.settings)
	return b
}

// module implements catalog.Members.
type module struct {
	catalog.Module
	builder *builder
	folder  *folder
	entries func() []catalog.Entry
}

func (b *builder) module(f *folder) *catalog.Module {
	return &b.modules.Get(f, func() *module {
		m := &module{builder: b, folder: f, entries: sync.OnceValue(f.entries)}
		m.Name, m.Package, m.Members = b.Import, &b.Package, m
		if f.parent != nil {
			parent := b.module(f.parent)
			m.Name, m.Decl.Module = f.name, parent
			m.Path = strings.TrimPrefix(parent.Path+"."+f.name, ".")
		}
		return m
	}).Module
}

// Lookup implements catalog.Members.
func (m *module) Lookup(name string) catalog.Member {
	if _, ok := m.folder.slots[name]; !ok {
		return nil
	}
	return m.builder.member(address{m.folder, strings.Clone(name)}) // The name is a slice of the user's file.
}

// Entries implements catalog.Members.
func (m *module) Entries() []catalog.Entry { return m.entries() }

// FindSubmodule serves catalog.Module.Submodule. A function hides the file that it is named for.
func (m *module) FindSubmodule(name string) *catalog.Module {
	switch s, ok := m.folder.slots[name]; {
	case ok && s.kind == catalog.ModuleEntry:
		return m.builder.module(s.folder)
	case s.kind == catalog.FunctionEntry, s.kind == catalog.ResourceEntry:
		return &m.Module
	}
	return nil
}

func (f *folder) entries() []catalog.Entry {
	var entries []catalog.Entry
	for _, name := range slices.Sorted(maps.Keys(f.slots)) {
		if s := f.slots[name]; !s.hidden {
			entries = append(entries, catalog.Entry{Name: name, Kind: s.kind})
		}
	}
	return entries
}

// member returns what is at an address, or nil.
func (b *builder) member(at address) catalog.Member {
	s, ok := at.folder.slots[at.name]
	if !ok {
		return nil
	}
	return b.members.Get(at, func() catalog.Member {
		decl := catalog.Decl{Name: at.name, Module: b.module(at.folder)}
		switch s.kind {
		case catalog.ModuleEntry:
			return b.module(s.folder)
		case catalog.ResourceEntry:
			return b.resource(decl, s.resource)
		case catalog.FunctionEntry:
			return b.function(decl, s.function, s.outputForm)
		case catalog.EnumEntry:
			return b.enum(decl, s.definition)
		case catalog.InputEntry, catalog.OutputEntry:
			return b.class(decl, s)
		case catalog.TypedDictEntry:
			if of, ok := b.member(address{at.folder, strings.TrimSuffix(at.name, typedDictSuffix)}).(*catalog.Object); ok {
				decl.Doc = of.Doc
				return &catalog.TypedDict{Decl: decl, Of: of}
			}
		}
		return &catalog.Opaque{Decl: decl}
	})
}
