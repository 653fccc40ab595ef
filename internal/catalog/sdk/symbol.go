package sdk

import (
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// symbol is where a search for a name ends: at a name in the file that defines it, or, with no name,
// at a module. Finding one loads no member, so members can name each other in cycles.
type symbol struct {
	in   *module
	name string
}

// unsureMark ends the name of a symbol whose value is unknown, whatever its file binds to the name.
const unsureMark = "?"

func (s symbol) unsure() symbol { return symbol{s.in, s.name + unsureMark} }

// attribute follows a dotted path, which may be empty, from a module.
func (s symbol) attribute(path string, q *query) (symbol, bool) {
	ok := s.in != nil
	for ok && path != "" {
		if s.name != "" {
			return s, false
		}
		var name string
		name, path, _ = strings.Cut(path, ".")
		s, ok = s.in.find(name, q)
	}
	return s, ok
}

// kind tells what member would return, unless that turns out to be damaged.
func (s symbol) kind() catalog.EntryKind {
	if s.name == "" {
		return catalog.ModuleEntry
	}
	if kind, ok := s.in.head()[s.name]; ok {
		return kind
	}
	if b := s.in.outline().names[s.name]; b != nil {
		return b.kind
	}
	return catalog.OpaqueEntry
}

func (s symbol) member() catalog.Member {
	m := s.in
	if s.name == "" {
		return &m.Module
	}
	o := m.outline()
	b := o.names[s.name]
	if b == nil {
		return m.opaques.Get(s.name, func() catalog.Member {
			m.file.suspect()
			name := strings.TrimSuffix(s.name, unsureMark)
			return &catalog.Opaque{Decl: catalog.Decl{Name: name, Module: &m.Module, Location: m.Location}}
		})
	}
	// A resource completes its Args class and its private State class, so it goes before anyone sees them.
	for _, resource := range o.resources {
		if r, ok := m.load(resource).(*catalog.Resource); ok && !isPublic(s.name) {
			r.Getter()
		}
	}
	return m.load(b)
}

// load builds the member that a binding of m defines.
func (m *module) load(b *binding) catalog.Member {
	return b.member.Get(func() (member catalog.Member) {
		decl := catalog.Decl{Name: b.name, Module: m.home(b.name), Location: catalog.Location{Path: m.file.path, Offset: int(b.at)}}
		if b.kind == catalog.TypedDictEntry {
			member = m.readTypedDict(decl)
		} else if b.end > 0 {
			m.scan(b.extent, func(s *scanner, def *block) {
				decl.Doc = s.docs(def).summary
				member = s.describe(b.kind, decl, def)
			})
		}
		if member == nil {
			return &catalog.Opaque{Decl: decl}
		}
		return member
	})
}

// home returns the module that programs take a name of m from: m's package if that exports it.
func (m *module) home(name string) *catalog.Module {
	if !m.isPackage && m.Name != "outputs" && isPublic(name) {
		if s, _ := m.parent.global(name, &query{guessOnly: true}); s == (symbol{m, name}) {
			return &m.parent.Module
		}
	}
	return &m.Module
}

// scanner describes one definition of a module.
type scanner struct {
	*module
	text   string
	offset int
	known  map[string]*catalog.Type // by the source of the annotation
}

// scratch is the memory that a scan works in.
type scratch struct {
	text   buffer
	words  words
	blocks blockParser
	known  map[string]*catalog.Type
}

var scratches = sync.Pool{New: func() any { return &scratch{known: map[string]*catalog.Type{}} }}

// scan calls use with the definition's statement, unless that cannot be read whole. The statement
// and its text are only valid during the call.
func (m *module) scan(b extent, use func(*scanner, *block)) {
	memory := scratches.Get().(*scratch)
	defer scratches.Put(memory)
	text, ok := m.file.read(&memory.text, int(b.start), int(b.end))
	if !ok {
		return
	}
	lines := newLineReader(text, int(b.start), memory.words)
	clear(memory.known)
	if def, ok := memory.blocks.read(lines); ok {
		use(&scanner{m, text, int(b.start), memory.known}, &def)
	} else {
		m.file.suspect()
	}
	memory.words = lines.store
}

// describe returns nil for a definition that is not what its kind promised.
func (s *scanner) describe(kind catalog.EntryKind, decl catalog.Decl, def *block) catalog.Member {
	switch kind {
	case catalog.InputEntry:
		return s.readInput(decl, def)
	case catalog.OutputEntry:
		return s.readOutput(decl, def)
	case catalog.ResourceEntry:
		return s.readResource(decl, def)
	case catalog.FunctionEntry:
		return s.readFunction(decl, def)
	case catalog.EnumEntry:
		return s.readEnum(decl, def)
	}
	return nil
}

func (s *scanner) location(name word) catalog.Location {
	return catalog.Location{Path: s.file.path, Offset: int(name.at)}
}

// defined returns the binding of a name that m itself defines as this kind, or nil.
func (m *module) defined(name string, kind catalog.EntryKind) *binding {
	if b := m.outline().names[name]; b != nil && b.kind == kind {
		return b
	}
	return nil
}

func (m *module) readTypedDict(decl catalog.Decl) catalog.Member {
	if b := m.defined(strings.TrimSuffix(decl.Name, typedDictSuffix), catalog.InputEntry); b != nil {
		if of, ok := m.load(b).(*catalog.Object); ok {
			decl.Doc = of.Doc
			return &catalog.TypedDict{Decl: decl, Of: of}
		}
	}
	return nil
}
