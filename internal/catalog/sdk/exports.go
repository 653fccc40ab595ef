package sdk

import (
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

const typedDictSuffix = "Dict"

// headWindow covers the imports and __all__ of a file that holds one resource or function.
const headWindow = 2 << 10

// head returns the names that a generated file exports, with their kinds, and nil for any other
// file. It stops reading at __all__: the generator's habits tell the rest.
func (m *module) head() map[string]catalog.EntryKind {
	return m.headed.Get(func() map[string]catalog.EntryKind {
		if m.isPackage {
			return nil
		}
		o := newOutliner(m)
		defer o.release()
		m.file.statements(headWindow, func(text string, offset int) bool {
			o.statement(text, offset, always)
			return !o.hasAll && !strings.HasPrefix(text, "class ")
		})
		// Overlays are written to look generated, but import only what they use.
		generated := o.names["overload"] != nil && o.names["_utilities"] != nil || m.Name == "_enums" && o.names["Enum"] != nil
		if !generated || o.open || o.unsureAll || len(o.all) == 0 {
			return nil
		}
		return conventionalKinds(m.Name, o.all)
	})
}

func conventionalKinds(file string, all []string) map[string]catalog.EntryKind {
	kinds := make(map[string]catalog.EntryKind, len(all))
	last := all[len(all)-1]
	for _, name := range all {
		switch {
		case file == "_enums":
			kinds[name] = catalog.EnumEntry
		case file == "outputs":
			kinds[name] = catalog.OutputEntry
		case file == "_inputs":
			kinds[name] = catalog.InputEntry
			if class, ok := strings.CutSuffix(name, typedDictSuffix); ok && kinds[class] == catalog.InputEntry {
				kinds[name] = catalog.TypedDictEntry
			}
		case len(all) == 2 && (all[0] == last+"Args" || all[0] == last+"InitArgs"):
			kinds[all[0]], kinds[last] = catalog.InputEntry, catalog.ResourceEntry
		case !isLower(last):
			return nil
		case isLower(name):
			kinds[name] = catalog.FunctionEntry
		case name == all[0]:
			kinds[name] = catalog.OutputEntry
		default:
			kinds[name] = catalog.OpaqueEntry
		}
	}
	return kinds
}

func isLower(name string) bool { return name != "" && 'a' <= name[0] && name[0] <= 'z' }

func isPublic(name string) bool { return !strings.HasPrefix(name, "_") }

// export returns what "from m import *" binds to name.
func (m *module) export(name string, q *query) (symbol, bool) {
	own := symbol{m, name}
	if head := m.head(); head != nil {
		_, ok := head[name]
		return own, ok
	}
	o := m.outline()
	switch {
	case o.unsureAll:
		_, ok := m.find(name, q)
		return own.unsure(), ok
	case o.hasAll && slices.Contains(o.all, name):
		if s, ok := m.find(name, q); ok {
			return s, true
		}
		return own, true
	case o.hasAll || !isPublic(name):
		return own, false
	}
	if s, ok := m.global(name, q); ok {
		return s, true
	}
	return own, o.open
}

// Entries implements catalog.Members. It leaves out what a file merely imports for its own use.
func (m *module) Entries() []catalog.Entry {
	return m.entries.Get(func() []catalog.Entry {
		symbols := map[string]symbol{}
		m.collect(symbols, map[*module]bool{})
		entries := make([]catalog.Entry, 0, len(symbols))
		for _, name := range slices.Sorted(maps.Keys(symbols)) {
			entries = append(entries, catalog.Entry{Name: name, Kind: symbols[name].kind()})
		}
		return entries
	})
}

// collect adds the public names of m to symbols, over those that are there.
func (m *module) collect(symbols map[string]symbol, seen map[*module]bool) {
	if seen[m] {
		return
	}
	seen[m] = true
	if head := m.head(); head != nil {
		for name := range head {
			symbols[name] = symbol{m, name}
		}
		return
	}
	o := m.outline()
	names := o.all
	if !o.hasAll || o.unsureAll {
		for _, s := range o.stars {
			if from := m.reader.importModule(s.module); from != nil {
				from.collect(symbols, seen)
			}
		}
		names = slices.Collect(maps.Keys(o.names))
	}
	for _, name := range names {
		s, ok := m.find(name, new(query))
		b := o.names[name]
		borrowed := !o.hasAll && b.isImport() && (!m.isPackage || s.in == m && s.name != "")
		if ok && isPublic(name) && !borrowed {
			symbols[name] = s
		}
	}
}

func (b *binding) isImport() bool { return b.ref != nil && b.ref.module != "" }
