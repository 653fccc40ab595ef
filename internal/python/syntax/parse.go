package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// The parser works on one logical line at a time. The line's brackets are balanced before the
// grammar sees it (brackets.go), so each rule can count on finding its closer, and no fault reaches
// into the next statement.

// Limits on nesting. The first two are CPython's. The third bounds all other recursion, the
// parser's and that of any walk over a tree.
const (
	maxBrackets = 200
	maxBlocks   = 99
	maxDepth    = 10_000
)

const tooDeep = "the code is nested too deeply"

// Parse returns the tree of src, whatever its faults.
func Parse(src string) *Module {
	m := &Module{Source: src}
	m.Span = Span{Start: 0, End: len(src)}
	buffer := tokenBuffers.Get().(*[]token)
	p := &parser{module: m, src: src, tokens: *buffer}
	if strings.HasPrefix(src, byteOrderMark) {
		p.nextLine = len(byteOrderMark)
	}
	p.readLine()
	m.Body = p.statements(-1, indent{})
	releaseTokens(buffer, p.tokens)
	p.checkBytes()
	p.checkFutures()
	p.link(m)

	// Fields of f-strings are read after the rest of their line, and sometimes twice.
	slices.SortFunc(m.Comments, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	m.Comments = slices.Compact(m.Comments)
	slices.SortStableFunc(m.Errors, func(a, b Error) int { return cmp.Compare(a.Start, b.Start) })
	return m
}

// ParseExpr reads src[span] as one expression, which may run over lines as if in parentheses.
// Offsets are into src, and the result has no parent. It reports whether there was no fault.
func ParseExpr(src string, span Span) (Expr, bool) {
	if span.Start < 0 || span.End < span.Start || span.End > len(src) {
		return &Bad{}, false
	}
	p := &parser{module: &Module{Source: src}, src: src}
	var e Expr
	p.within(span, func() { e = p.starExpressions() })
	p.link(e)
	return e, len(p.module.Errors) == 0
}

type parser struct {
	module *Module
	src    string // the source, cut off at the end of the field being read

	tokens   []token // the logical line, ended by a TokenNewline or TokenEOF
	index    int
	tok      *token // &tokens[index]
	prevEnd  int    // where the last token that was taken ends
	indent   indent // of the logical line
	nextLine int
	brackets []bracket

	failed   bool // this line has its error; more would only echo it
	enclosed bool // in a field or under ParseExpr, where line ends mean nothing
	inCall   bool // among the arguments of a call, and not among the parameters of a lambda there
	depth    int
	blocks   int

	arena
}

// token is a Token with its text. A closer that the source lacks has an empty range.
type token struct {
	Token
	text string
}

func (p *parser) seek(index int) {
	p.index, p.tok = index, &p.tokens[index]
}

// next takes the current token. It stays at the end of the line.
func (p *parser) next() {
	if !p.atLineEnd() {
		p.prevEnd = p.tok.End
		p.seek(p.index + 1)
	}
}

func (p *parser) peek(n int) *token { return &p.tokens[min(p.index+n, len(p.tokens)-1)] }

func (p *parser) at(text string) bool { return p.tok.text == text }

func (p *parser) atLineEnd() bool { return p.tok.Kind <= TokenNewline }

// atEnd reports whether the innermost bracket, or else the line, ends here.
func (p *parser) atEnd() bool { return p.atLineEnd() || p.tok.Kind == TokenClose }

func (p *parser) eat(text string) bool {
	if !p.at(text) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) bool {
	if p.eat(text) {
		return true
	}
	p.expected("'" + text + "'")
	return false
}

// skip passes one token, or a whole bracket.
func (p *parser) skip() {
	for depth := 0; !p.atLineEnd(); {
		switch p.tok.Kind {
		case TokenOpen:
			depth++
		case TokenClose:
			depth--
		}
		p.next()
		if depth <= 0 {
			return
		}
	}
}

func (p *parser) skipToEnd() {
	for !p.atEnd() {
		p.skip()
	}
}

// closeBracket takes the closer of the innermost bracket, and returns its offset or Unclosed.
func (p *parser) closeBracket() int {
	if !p.atEnd() {
		p.expected("a closing bracket")
		p.skipToEnd()
	}
	closer := p.tok.Span
	p.next()
	if closer.Start == closer.End {
		return Unclosed
	}
	return closer.Start
}

// commaList calls item for each entry up to the closer of the innermost bracket.
func (p *parser) commaList(item func()) {
	for !p.atEnd() {
		before := p.index
		item()
		if p.index == before && !p.at(",") {
			p.skip()
		}
		p.separator()
	}
}

// separator takes the comma after an entry. Without one, it goes on to where the next entry may start.
func (p *parser) separator() {
	for !p.eat(",") && !p.atEnd() {
		p.expected("',' or a closing bracket")
		if p.atExpression() || p.at("**") {
			return
		}
		p.skip()
	}
}

// from returns the range from start to the end of what has been taken.
func (p *parser) from(start int) Span { return Span{Start: min(start, p.prevEnd), End: p.prevEnd} }

// gap returns the empty range where something is missing: after the spaces that follow the last
// token, which is where the cursor of someone typing is.
func (p *parser) gap() Span {
	for p.prevEnd < p.tok.Start && (p.src[p.prevEnd] == ' ' || p.src[p.prevEnd] == '\t') {
		p.prevEnd++
	}
	return Span{Start: p.prevEnd, End: p.prevEnd}
}

// onNewLine reports whether a line end lies between the last token and this one.
func (p *parser) onNewLine() bool {
	return p.prevEnd < p.tok.Start && strings.ContainsAny(p.src[p.prevEnd:p.tok.Start], "\r\n")
}

// descend enters one more level of recursion, for the caller to leave with p.depth--. At the limit
// it reports false instead, and passes the rest of the bracket or line.
func (p *parser) descend() bool {
	if p.depth >= maxDepth {
		p.fail(p.tok.Span, tooDeep)
		p.skipToEnd()
		return false
	}
	p.depth++
	return true
}

// attempt runs a rule within the line, and undoes it unless it returns true without a fault.
func (p *parser) attempt(rule func() bool) bool {
	index, prevEnd, failed, errors := p.index, p.prevEnd, p.failed, len(p.module.Errors)
	p.failed = false
	ok := rule() && !p.failed
	p.failed, p.module.Errors = failed, p.module.Errors[:errors]
	if !ok {
		p.seek(index)
		p.prevEnd = prevEnd
	}
	return ok
}

// fail reports the first fault of the current line.
func (p *parser) fail(at Span, message string) {
	if !p.failed {
		p.failed = true
		p.report(at, message)
	}
}

// report adds an error that is not the current line's.
func (p *parser) report(at Span, message string) {
	p.module.Errors = append(p.module.Errors, Error{at, message})
}

func (p *parser) expected(what string) {
	if p.failed {
		return
	}
	found := "'" + p.tok.text + "'"
	switch p.tok.Kind {
	case TokenEOF, TokenNewline:
		p.fail(Span{Start: p.tok.Start, End: p.tok.Start}, "expected "+what)
		return
	case TokenString:
		found = "a string"
	case TokenNumber:
		found = "a number"
	case TokenName:
		found = fmt.Sprintf("%.40q", p.tok.text)
	}
	p.fail(p.tok.Span, "expected "+what+", found "+found)
}

// checkBytes reports what no part of a source may hold, not even a comment.
func (p *parser) checkBytes() {
	if i := strings.IndexByte(p.src, 0); i >= 0 {
		p.report(Span{Start: i, End: i + 1}, "the source contains a NUL byte")
	}
	if i := invalidUTF8(p.src); i >= 0 {
		p.report(Span{Start: i, End: i + 1}, "the source is not valid UTF-8")
	}
}

// invalidUTF8 returns the offset of the first byte that is not UTF-8, or -1.
func invalidUTF8(s string) int {
	if utf8.ValidString(s) {
		return -1
	}
	for i := 0; ; {
		r, size := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
}
