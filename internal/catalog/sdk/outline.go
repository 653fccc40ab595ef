package sdk

import (
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// outline is the names that a file binds at its top level.
type outline struct {
	names     map[string]*binding // the last binding of each
	stars     []star
	resources []*binding
	all       []string // __all__
	hasAll    bool
	unsureAll bool // __all__ is computed
	open      bool // it may have names that are not in sight
}

// binding is a statement that gives a name its value. One that is neither a definition nor a
// reference is opaque.
type binding struct {
	name   string
	at     int32 // of the name
	extent       // of a definition
	kind   catalog.EntryKind
	ref    *reference
	member memo.Value[catalog.Member]
}

// reference is the value of an import or an alias: a module's attribute, to any depth.
type reference struct {
	module string // absolute; empty for the file's own names
	path   string // dotted; empty for the module itself
}

// star is "from module import *".
type star struct {
	at     int32
	module string // absolute; empty if the import cannot be followed
	stem   string // the folded name of a sibling file that is named for what it holds, or empty
}

// outliner builds an outline, statement by statement.
type outliner struct {
	*outline
	module *module
	store  words
	// taken is whether an earlier branch of the current "if" runs.
	taken certainty
	depth int
}

// certainty is whether a statement runs when its file is imported.
type certainty uint8

const (
	never certainty = iota
	maybe
	always
)

// outliners are reused for the sake of their stores.
var outliners = sync.Pool{New: func() any { return new(outliner) }}

func newOutliner(m *module) *outliner {
	o := outliners.Get().(*outliner)
	*o = outliner{outline: &outline{names: make(map[string]*binding, usualNames)}, module: m, store: o.store}
	return o
}

// usualNames is about the number of names that a generated file imports and defines.
const usualNames = 24

func (o *outliner) release() {
	*o = outliner{store: o.store}
	outliners.Put(o)
}

// outlineWindow holds most files whole, and bounds the memory that the largest take.
const outlineWindow = 512 << 10

func (m *module) outline() *outline {
	return m.outlined.Get(func() *outline {
		o := newOutliner(m)
		defer o.release()
		read := m.file.statements(outlineWindow, func(text string, offset int) bool {
			o.statement(text, offset, always)
			return true
		})
		if !read || len(o.names)+len(o.stars) == 0 && !m.isPackage {
			o.open = true
		}
		if o.open || len(o.names) == 0 {
			m.file.suspect()
		}
		return o.outline
	})
}

func (o *outliner) statement(text string, offset int, runs certainty) {
	if strings.HasPrefix(text, "__all__") {
		o.store = slices.Grow(o.store[:0], 2*strings.Count(text, ",")+8)
	}
	r := newLineReader(text, offset, o.store)
	line, _ := r.next()
	class := catalog.OpaqueEntry
	for len(line) > 0 && line[0].text == "@" {
		if line.is("@ pulumi . input_type") {
			class = catalog.InputEntry
		} else if line.is("@ pulumi . output_type") {
			class = catalog.OutputEntry
		}
		line, _ = r.next()
	}
	o.store = r.store
	if r.broken || len(line) == 0 {
		o.open = true
		return
	}
	switch line[0].text {
	case "class", "def", "async":
		o.definition(line, class, text, offset, runs)
	case "if", "elif", "else", "try", "except", "finally", "with", "for", "while":
		o.clause(line, text[r.tokens.Offset():], offset+r.tokens.Offset(), runs)
	default:
		o.simple(line, runs)
	}
}

func (o *outliner) bind(name word, runs certainty) *binding {
	b := &binding{name: strings.Clone(name.text), at: name.at, kind: catalog.OpaqueEntry}
	o.names[b.name] = b
	if runs != always {
		return &binding{} // The name exists, but what the caller learns of it may not hold.
	}
	return b
}

func (o *outliner) definition(line words, class catalog.EntryKind, text string, offset int, runs certainty) {
	var c captures
	if line.match("async def NAME ETC", &c) {
		o.bind(c[0][0], runs)
	}
	if line[0].text == "async" || !line.match("NAME NAME ETC", &c) {
		return
	}
	b := o.bind(c[1][0], runs)
	b.start, b.end = int32(offset), int32(offset+len(text))
	switch {
	case line[0].text == "def":
		if strings.Contains(text, "pulumi.runtime.invoke") || strings.Contains(text, "lift_output_func") {
			b.kind = catalog.FunctionEntry
		}
		o.open = o.open || c.text(1) == "__getattr__"
	case class != catalog.OpaqueEntry:
		b.kind = class
	case c[2].is("( TypedDict ) :") && strings.HasSuffix(b.name, typedDictSuffix):
		b.kind = catalog.TypedDictEntry
	case c[2].is("( ETC , Enum ) :"):
		b.kind = catalog.EnumEntry
	case c[2].is("( pulumi . NAME ) :") && runs == always && strings.Contains(text, "_internal_init"):
		b.kind = catalog.ResourceEntry
		o.resources = append(o.resources, b)
	}
}

// clause reads the body of "if x:", "else:", "try:" and the like.
func (o *outliner) clause(line words, body string, offset int, runs certainty) {
	head, inline, _ := line.cut(":")
	runs, taken := min(runs, o.branch(head)), o.taken
	if runs == never {
		return
	}
	if targets, _, ok := head[min(1, len(head)):].cut("in"); ok && line[0].text == "for" {
		o.targets(targets)
	} else if line[0].text == "with" {
		o.targets(head.after("as"))
	}
	o.simple(inline, runs)
	if o.depth++; o.depth < maxIndents {
		for s := range split(body, firstIndent(body)) {
			o.statement(body[s.Start:s.End], offset+s.Start, runs)
		}
	}
	o.depth--
	o.taken = taken
}

// branch tells whether a clause runs. The generator uses conditions only to mislead type checkers.
func (o *outliner) branch(head words) certainty {
	var c captures
	holds := maybe
	switch {
	case head.is("else"):
		holds = always
	case head.match("NAME ETC", &c) && (c.text(0) == "if" || c.text(0) == "elif"):
		if c.text(0) == "if" {
			o.taken = never
		}
		if test := c[1]; test.is("not MYPY") {
			holds = always
		} else if test.is("False") || test.is("TYPE_CHECKING") || test.is("typing . TYPE_CHECKING") {
			holds = never
		}
	default:
		o.taken = maybe
	}
	runs := min(holds, always-o.taken)
	o.taken = max(o.taken, holds)
	return runs
}

func firstIndent(src string) int {
	t := syntax.NewTokenizer(src, 0)
	for start := 0; ; {
		switch tok := t.Next(); tok.Kind {
		case syntax.TokenNewline:
			start = tok.End
		case syntax.TokenComment:
		default:
			return tok.Start - start
		}
	}
}
