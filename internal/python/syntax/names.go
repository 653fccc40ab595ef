package syntax

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// IsIdentifier reports whether text can be the name of a variable or of a keyword argument.
func IsIdentifier(text string) bool {
	return text != "" && !isKeyword(text) && invalidNameRune(text) < 0
}

func isKeyword(text string) bool {
	switch text {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class",
		"continue", "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if",
		"import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try",
		"while", "with", "yield":
		return true
	}
	return false
}

// isStatementKeyword lists the keywords that no expression contains.
func isStatementKeyword(text string) bool {
	switch text {
	case "assert", "break", "class", "continue", "def", "del", "elif", "except", "finally", "global",
		"import", "nonlocal", "pass", "raise", "return", "try", "while", "with":
		return true
	}
	return false
}

// ident takes a name, or returns an empty one where it is missing.
func (p *parser) ident() Ident {
	if p.tok.Kind != TokenName {
		p.expected("a name")
		return Ident{Span: p.gap()}
	}
	id := Ident{p.tok.Span, p.tok.text}
	if !isASCII(id.Text) {
		if i := invalidNameRune(id.Text); i >= 0 {
			r, size := utf8.DecodeRuneInString(id.Text[i:])
			p.fail(Span{Start: id.Start + i, End: id.Start + i + size}, invalidCharacter(r))
		}
		id.Text = norm.NFKC.String(id.Text)
	}
	p.next()
	return id
}

// identAfterDot is ident for a name that is being typed: "x.in" may be on its way to "x.instance",
// and a keyword argument on the next line is not this name.
func (p *parser) identAfterDot() Ident {
	if p.tok.Kind == TokenName && !p.atNextKeywordArgument() {
		return p.ident()
	}
	p.expected("a name after '.'")
	if p.tok.Kind == tokenKeyword && p.tok.Start == p.prevEnd {
		id := Ident{p.tok.Span, p.tok.text}
		p.next()
		return id
	}
	return Ident{Span: Span{Start: p.prevEnd, End: p.prevEnd}}
}

// atNextKeywordArgument reports whether "name=" starts a physical line inside brackets.
func (p *parser) atNextKeywordArgument() bool {
	return p.peek(1).text == "=" && p.tok.Kind == TokenName && p.onNewLine() && p.inCall && !p.enclosed
}

func (p *parser) name() *Name {
	id := p.ident()
	n := p.names.new()
	n.Span, n.Text = id.Span, id.Text
	return n
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// invalidNameRune returns the offset of the first character that a name cannot have there, or -1.
func invalidNameRune(name string) int {
	for i, r := range name {
		if !isNameRune(r, i == 0) {
			return i
		}
		if r < utf8.RuneSelf {
			continue
		}
		for j, part := range norm.NFKC.String(string(r)) {
			if !isNameRune(part, i+j == 0) {
				return i
			}
		}
	}
	return -1
}

// isNameRune follows Unicode's ID_Start and ID_Continue. It allows the characters that Go's tables
// do not know, since Python's may be newer.
func isNameRune(r rune, first bool) bool {
	switch {
	case unicode.Is(unicode.Pattern_Syntax, r):
		return false
	case r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start, unicode.Cn):
		return true
	case r == '\u200c' || r == '\u200d' || r == '\u30fb' || r == '\uff65': // since Unicode 15.1
		return !first
	}
	return !first && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}
