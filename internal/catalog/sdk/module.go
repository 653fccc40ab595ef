package sdk

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// module is a folder with its __init__.py, or another file.
type module struct {
	catalog.Module
	reader    *reader
	parent    *module
	dotted    string // the absolute name
	isPackage bool
	file      *file

	listed     memo.Value[dirNames]
	headed     memo.Value[map[string]catalog.EntryKind]
	outlined   memo.Value[*outline]
	entries    memo.Value[[]catalog.Entry]
	submodules memo.Map[string, *module]
	found      sync.Map // name → symbol
	opaques    memo.Map[string, catalog.Member]
	types      memo.Map[string, *catalog.Type]
}

func newModule(r *reader, parent *module, name string, isPackage bool) *module {
	m := &module{reader: r, parent: parent, dotted: name, isPackage: isPackage}
	m.Name, m.Package, m.Members = name, &r.Package, m
	if parent != nil {
		m.dotted = parent.dotted + "." + name
		m.Path = m.dotted[len(r.Import)+1:]
		m.Decl.Module = &parent.Module
	}
	if stem := strings.ReplaceAll(m.Path, ".", "/"); isPackage {
		m.file = newFile(r, path.Join(stem, initName))
	} else {
		m.file = newFile(r, stem+".py")
	}
	m.Location.Path = m.file.path
	return m
}

// folder returns the package that m's relative imports start from.
func (m *module) folder() *module {
	if m.isPackage {
		return m
	}
	return m.parent
}

// absolute returns the full name of a module that m imports, or "" if that lies above the SDK.
func (m *module) absolute(name string) string {
	below := strings.TrimLeft(name, ".")
	if below == name {
		return name
	}
	base := m.folder()
	for range len(name) - len(below) - 1 {
		if base = base.parent; base == nil {
			return ""
		}
	}
	return strings.TrimSuffix(base.dotted+"."+below, ".")
}

// FindSubmodule serves catalog.Module.Submodule.
func (m *module) FindSubmodule(name string) *catalog.Module {
	if sub := m.submodule(name); sub != nil {
		return &sub.Module
	}
	return nil
}

func (m *module) submodule(name string) *module {
	if !m.isPackage {
		return nil
	}
	dir := path.Dir(m.file.name)
	names := m.list()
	isDir, isFile := names.dirs[name], names.modules[name]
	if !isDir && !isFile || !isIdentifier(name) || name == "__init__" {
		return nil
	}
	return m.submodules.Get(name, func() *module {
		// A folder without __init__.py, as an upgrade may leave behind, gives way to a file.
		isPackage := isDir && (!isFile || isRegular(m.reader.fsys, path.Join(dir, name, initName)))
		return newModule(m.reader, m, strings.Clone(name), isPackage)
	})
}

// expect asks for the catalog to go stale when a submodule that the SDK imports turns up.
func (m *module) expect(name string) {
	if m.isPackage && isIdentifier(name) {
		stem := filepath.Join(filepath.Dir(m.file.path), name)
		m.reader.watcher.expect(stem, nil)
		m.reader.watcher.expect(stem+".py", nil)
	}
}

// Lookup implements catalog.Members.
func (m *module) Lookup(name string) catalog.Member {
	if s := m.exported(name); s.in != nil {
		return s.member()
	}
	return nil
}

// FindKind serves catalog.Module.Kind.
func (m *module) FindKind(name string) catalog.EntryKind {
	if s := m.exported(name); s.in != nil {
		return s.kind()
	}
	return catalog.OpaqueEntry
}

// exported is find, remembered. The symbol is zero if there is no such name.
func (m *module) exported(name string) symbol {
	if known, ok := m.found.Load(name); ok {
		return known.(symbol)
	}
	name = strings.Clone(name) // It is a slice of the user's file.
	var found symbol
	if isIdentifier(name) {
		if s, ok := m.find(name, new(query)); ok {
			found = s
		}
	}
	m.found.Store(name, found)
	return found
}

// query is the state of one search through imports and aliases.
type query struct {
	active []symbol // the searches under way, to stop cycles
	steps  int
	// guessOnly limits star imports to the files that are named like the name.
	guessOnly bool
}

// maxSteps ends a search in a tangle of imports. Generated code needs a handful.
const maxSteps = 1000

// moduleAttributes are the names that Python gives a module.
var moduleAttributes = []string{
	"__all__", "__cached__", "__dict__", "__doc__", "__file__", "__loader__", "__name__", "__package__", "__path__", "__spec__",
}

// find returns what "from m import name" gives.
func (m *module) find(name string, q *query) (symbol, bool) {
	if s, ok := m.global(name, q); ok {
		return s, true
	}
	if sub := m.submodule(name); sub != nil {
		return symbol{in: sub}, true
	}
	return symbol{m, name}, m.outline().open || slices.Contains(moduleAttributes, name)
}

// global returns the value that a name has in m once the file has run.
func (m *module) global(name string, q *query) (symbol, bool) {
	own := symbol{m, name}
	if _, ok := m.head()[name]; ok {
		return own, true
	}
	if slices.Contains(q.active, own) {
		return own, false
	}
	if q.steps++; q.steps > maxSteps {
		return own.unsure(), true
	}
	q.active = append(q.active, own)
	defer func() { q.active = q.active[:len(q.active)-1] }()

	o := m.outline()
	b, stars := o.names[name], o.stars
	for b != nil && len(stars) > 0 && stars[0].at < b.at {
		stars = stars[1:]
	}
	if s, ok := m.starred(name, stars, len(stars) > fewStars, q); ok {
		return s, true
	}
	if b != nil {
		return m.follow(b, q), true
	}
	if len(stars) <= fewStars || q.guessOnly || m.submodule(name) != nil {
		return own, false
	}
	return m.starred(name, stars, false, q)
}

// fewStars is the number of files that are not worth guessing among.
const fewStars = 8

// starred returns the last of the star imports' exports with this name. The generator names a file
// for what it holds, so a guess passes over the files whose name is no part of this one.
func (m *module) starred(name string, stars []star, guess bool, q *query) (symbol, bool) {
	folded := ""
	if guess {
		folded = fold(name)
	}
	for _, s := range slices.Backward(stars) {
		if guess && !strings.Contains(folded, s.stem) {
			continue
		}
		from := m.reader.importModule(s.module)
		if from == nil && isPublic(name) {
			return symbol{m, name}.unsure(), true
		}
		if from != nil {
			if found, ok := from.export(name, q); ok {
				return found, true
			}
		}
	}
	return symbol{}, false
}

// follow returns what a binding of m stands for.
func (m *module) follow(b *binding, q *query) symbol {
	own := symbol{m, b.name}
	if b.ref == nil {
		return own
	}
	from := m
	if b.ref.module != "" {
		from = m.reader.importModule(b.ref.module)
	} else if first, _, _ := strings.Cut(b.ref.path, "."); m.boundAfter(first, b.at) {
		return own
	}
	if s, ok := (symbol{in: from}).attribute(b.ref.path, q); ok && from != nil {
		return s
	}
	return own
}

// boundAfter reports whether name gets its last value after the offset, too late for an alias there.
func (m *module) boundAfter(name string, offset int32) bool {
	b := m.outline().names[name]
	return b != nil && b.at >= offset
}
