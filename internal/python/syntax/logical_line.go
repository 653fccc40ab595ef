package syntax

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// indent is a line's indentation with tabs to multiples of 8, and with tabs as one column. Python
// wants both measures to order the lines alike.
type indent struct{ width, narrow int }

// readIndent measures the blanks at the start of a line. As in CPython, a form feed starts the count
// again, and the first indented line continuation settles it.
func readIndent(src string, i int) indent {
	var in indent
	for end := skipBlanks(src, i); i < end; i++ {
		switch src[i] {
		case ' ':
			in = indent{in.width + 1, in.narrow + 1}
		case '\t':
			in = indent{(in.width/8 + 1) * 8, in.narrow + 1}
		case '\f':
			in = indent{}
		case '\\':
			if in.width > 0 {
				return indent{in.width, in.width}
			}
		}
	}
	return in
}

// readLine moves on to the next logical line. The end of the source has an indentation of -1.
func (p *parser) readLine() {
	p.tokens, p.failed = p.tokens[:0], false
	for {
		first := skipBlanks(p.src, p.nextLine)
		if byteAt(p.src, first) == '#' {
			comment := Span{Start: first, End: text.LineEnd(p.src, first)}
			p.module.Comments = append(p.module.Comments, comment)
			first = comment.End
		}
		if n := text.NewlineLen(p.src, first); n > 0 {
			p.nextLine = first + n
			continue
		}
		if first == len(p.src) {
			p.indent = indent{-1, -1}
			p.pushEnd(TokenEOF, first)
		} else {
			p.indent = readIndent(p.src, p.nextLine)
			p.nextLine = p.readTokens(first)
		}
		p.seek(0)
		return
	}
}

// within runs a rule on the tokens of span, which it must use up, and then returns to the line.
func (p *parser) within(span Span, rule func()) {
	src, index, count, prevEnd, enclosed := p.src, p.index, len(p.tokens), p.prevEnd, p.enclosed
	p.src, p.prevEnd, p.enclosed = src[:span.End], span.Start, true
	p.readTokens(span.Start)
	p.seek(count)
	rule()
	if !p.atLineEnd() {
		p.expected("the end of the expression")
	}
	p.seek(index)
	p.src, p.tokens, p.prevEnd, p.enclosed = src, p.tokens[:count], prevEnd, enclosed
}

// readTokens appends the logical line that starts at offset, and returns where the next one starts.
func (p *parser) readTokens(offset int) int {
	tokens, comments, errors, failed := len(p.tokens), len(p.module.Comments), len(p.module.Errors), p.failed
	if end, ok := p.readBalanced(offset); ok {
		return end
	}
	p.tokens, p.failed = p.tokens[:tokens], failed
	p.module.Comments, p.module.Errors = p.module.Comments[:comments], p.module.Errors[:errors]
	return p.readRepaired(offset)
}

// readBalanced reads a line by Python's rules. It gives up, on invalid code only, as soon as there
// is a sign that a bracket was left open.
func (p *parser) readBalanced(offset int) (end int, ok bool) {
	p.brackets = p.brackets[:0]
	for t := NewTokenizer(p.src, offset); ; {
		tok := t.Next()
		depth := len(p.brackets)
		switch tok.Kind {
		case TokenEOF, TokenNewline:
			if tok.Kind == TokenEOF || depth == 0 && !p.enclosed {
				p.pushEnd(TokenNewline, tok.Start)
				return tok.End, depth == 0
			}
			if !p.enclosed && p.startsStatement(tok.End) {
				return 0, false
			}
			continue
		case TokenOpen:
			if depth == maxBrackets {
				return 0, false
			}
			p.brackets = append(p.brackets, bracket{offset: tok.Start, closer: closerOf(p.src[tok.Start])})
		case TokenClose:
			if depth == 0 || p.brackets[depth-1].closer[0] != p.src[tok.Start] {
				return 0, false
			}
			p.brackets = p.brackets[:depth-1]
		case TokenString:
			if tok.Open {
				return 0, false
			}
		}
		p.push(tok)
	}
}

// startsStatement reports whether the physical line at offset cannot go on inside brackets: it is
// no deeper than the statement, and puts a name right after an operand.
func (p *parser) startsStatement(offset int) bool {
	switch p.tokens[len(p.tokens)-1].Kind {
	case TokenName, TokenNumber, TokenString, TokenClose:
		if readIndent(p.src, offset).width <= p.indent.width {
			tok := scan(p.src, offset)
			return tok.Kind == TokenName && !isKeyword(p.src[tok.Start:tok.End])
		}
	}
	return false
}

// push adds a token to the line, or a comment to the module.
func (p *parser) push(tok Token) {
	text := p.src[tok.Start:tok.End]
	switch tok.Kind {
	case TokenComment:
		p.module.Comments = append(p.module.Comments, tok.Span)
		return
	case TokenName:
		if isKeyword(text) {
			tok.Kind = tokenKeyword
		}
	case TokenInvalid:
		p.fail(tok.Span, invalidTokenMessage(text))
	}
	p.tokens = append(p.tokens, token{tok, text})
}

func (p *parser) pushEnd(kind TokenKind, offset int) {
	p.tokens = append(p.tokens, token{Token: Token{Span: Span{Start: offset, End: offset}, Kind: kind}})
}

func invalidTokenMessage(text string) string {
	switch {
	case text == `\`:
		return "a backslash must end its line, and another line must follow"
	case text[0] == '0' && strings.Trim(text, "0123456789") == "":
		return "an integer cannot start with 0; an octal one starts with 0o"
	case len(text) > 1:
		return fmt.Sprintf("invalid number %.40q", text)
	}
	return invalidCharacter(rune(text[0]))
}

func invalidCharacter(r rune) string { return fmt.Sprintf("invalid character %q (%U)", r, r) }
