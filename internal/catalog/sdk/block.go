package sdk

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// lineReader cuts source into logical lines.
type lineReader struct {
	src    string
	offset int // of src in its file
	tokens syntax.Tokenizer
	store  words // backs the lines
	broken bool  // a string or bracket was left open, or a token is not Python
}

func newLineReader(src string, offset int, store words) *lineReader {
	return &lineReader{src: src, offset: offset, tokens: syntax.NewTokenizer(src, 0), store: store[:0]}
}

// next returns the next line that is not blank and its indentation. At the end the line is empty.
func (r *lineReader) next() (line words, indent int) {
	first, depth, lineStart := len(r.store), 0, r.tokens.Offset()
	for {
		tok := r.tokens.Next()
		switch tok.Kind {
		case syntax.TokenEOF:
			r.broken = r.broken || depth != 0
			return r.store[first:], indent
		case syntax.TokenNewline:
			if depth <= 0 && len(r.store) > first {
				r.broken = r.broken || depth < 0
				return r.store[first:], indent
			}
			lineStart = tok.End
			continue
		case syntax.TokenComment:
			continue
		case syntax.TokenOpen:
			depth++
		case syntax.TokenClose:
			depth--
		}
		if tok.Open || tok.Kind == syntax.TokenInvalid {
			r.broken, tok.Kind = true, syntax.TokenInvalid
		}
		if len(r.store) == first {
			indent = tok.Start - lineStart
		}
		r.store = append(r.store, word{r.src[tok.Start:tok.End], int32(r.offset + tok.Start), tok.Kind})
	}
}

// block is a statement with the statements that are indented under it.
type block struct {
	words
	decorators []words // without their "@"
	body       []block
}

// maxIndents is CPython's limit on nested blocks.
const maxIndents = 100

// read returns the first statement of r's source, in the memory of the one that p read before. It
// fails on source that is cut short.
func (p *blockParser) read(r *lineReader) (block, bool) {
	p.lines, p.stack, p.bodies, p.decorators = r, p.stack[:0], p.bodies[:0], p.decorators[:0]
	p.line, p.indent = r.next()
	b := p.block(0)
	return b, !r.broken && len(b.words) > 0
}

type blockParser struct {
	lines  *lineReader
	line   words
	indent int
	stack  []block // the bodies under construction

	bodies     []block // backs the finished bodies
	decorators []words // backs the decorators
}

func (p *blockParser) block(depth int) block {
	var b block
	indent, mark := p.indent, len(p.decorators)
	for len(p.line) > 0 && p.line[0].text == "@" {
		p.decorators = append(p.decorators, p.line[1:])
		p.line, p.indent = p.lines.next()
	}
	b.words, b.decorators = p.line, p.decorators[mark:]
	p.line, p.indent = p.lines.next()
	first := len(p.stack)
	for len(p.line) > 0 && p.indent > indent && depth < maxIndents {
		child := p.block(depth + 1)
		p.stack = append(p.stack, child)
	}
	mark = len(p.bodies)
	p.bodies, p.stack = append(p.bodies, p.stack[first:]...), p.stack[:first]
	b.body = p.bodies[mark:]
	if len(b.words) == 0 || (b.words[len(b.words)-1].text == ":") != (len(b.body) > 0) {
		p.lines.broken = true
	}
	return b
}

// extent is a range of a file.
type extent struct{ start, end int32 }

// extent returns where b is, without its decorators.
func (b *block) extent() extent {
	last := b
	for len(last.body) > 0 {
		last = &last.body[len(last.body)-1]
	}
	end := last.words[len(last.words)-1]
	return extent{b.words[0].at, end.at + int32(len(end.text))}
}

// decorator finds a decorator by pattern.
func (b *block) decorator(pattern string, c *captures) bool {
	for _, d := range b.decorators {
		if d.match(pattern, c) {
			return true
		}
	}
	return false
}

// code returns the body without its docstring.
func (b *block) code() []block {
	if len(b.body) > 0 && b.body[0].is("STR") {
		return b.body[1:]
	}
	return b.body
}

// signature is the first line of a function.
type signature struct {
	name    word
	list    words // of the parameters
	returns words
}

type parameter struct {
	name       word   // "*" or "/" for a marker
	stars      string // "*" or "**" before the name
	annotation words
	fallback   words // the default value
}

// signature reads b as a function definition.
func (b *block) signature() (s signature, ok bool) {
	var c captures
	if !b.match("def NAME ( ETC", &c) {
		return s, false
	}
	s.name = c[0][0]
	var rest words
	s.list, rest, _ = c[1].cut(")")
	if rest, _, _ = rest.cut(":"); rest.match("-> ETC", &c) {
		s.returns = c[0]
	}
	return s, true
}

func (s signature) params() []parameter {
	// An annotated parameter has a dozen words or more.
	params := make([]parameter, 0, len(s.list)/12+2)
	for item := range s.list.items(",") {
		var p parameter
		if len(item) > 1 && strings.HasPrefix(item[0].text, "*") {
			p.stars, item = item[0].text, item[1:]
		}
		p.name = item[0]
		item, p.fallback, _ = item.cut("=")
		_, p.annotation, _ = item.cut(":")
		params = append(params, p)
	}
	return params
}

// isPlain reports whether p takes one argument, and is not a marker.
func (p parameter) isPlain() bool { return p.stars == "" && p.name.kind == syntax.TokenName }

// methods returns the functions in b's body with this name.
func (b *block) methods(name string) []*block {
	var found []*block
	for i := range b.body {
		if ws := b.body[i].words; len(ws) > 2 && ws[0].text == "def" && ws[1].text == name {
			found = append(found, &b.body[i])
		}
	}
	return found
}

// method returns the last function in b's body with this name, which is the one that counts, or nil.
func (b *block) method(name string) *block {
	if found := b.methods(name); len(found) > 0 {
		return found[len(found)-1]
	}
	return nil
}
