package syntax

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// TokenKind tells the tokens apart.
type TokenKind uint8

// The kinds of Token.
const (
	TokenEOF      TokenKind = iota
	TokenNewline            // LF, CRLF or CR: also inside brackets and on blank lines, but not after a backslash
	TokenComment            // from "#" to before the line end
	TokenName               // an identifier or a keyword
	TokenNumber             // a well-formed number
	TokenString             // one whole literal of any prefix; an f-string includes its fields
	TokenOpen               // ( [ {
	TokenClose              // ) ] }
	TokenOperator           // any other punctuation, longest match
	TokenInvalid            // a stray character or a malformed number

	tokenKeyword // a TokenName that the parser found to be reserved
)

// Token is one word of the source. Its text is src[Start:End].
type Token struct {
	Span
	Kind TokenKind
	// Open marks a string without its closing quote. It ends before the line end, or at the end of
	// the source if it is triple-quoted.
	Open bool
}

// Tokenizer splits source into tokens without allocating. Its only state is an offset, so it can
// start between any two tokens and a copy of it looks ahead. Bracket depth and indentation are the
// caller's to track.
type Tokenizer struct {
	src string
	pos int
}

// NewTokenizer returns a tokenizer that reads src from offset on.
func NewTokenizer(src string, offset int) Tokenizer { return Tokenizer{src, offset} }

// Offset returns where the search for the next token starts.
func (t *Tokenizer) Offset() int { return t.pos }

// Next returns the next token, and TokenEOF for ever once the source is used up.
func (t *Tokenizer) Next() Token {
	tok := scan(t.src, t.pos)
	if tok.Kind == tokenFormatStart {
		tok = scanFormat(t.src, tok)
	}
	t.pos = tok.End
	return tok
}

// tokenFormatStart is the prefix of an f- or t-string, which scan leaves to its caller.
const tokenFormatStart = tokenKeyword + 1

func scan(src string, i int) Token {
	i = skipBlanks(src, i)
	if i >= len(src) {
		return Token{Span: Span{Start: len(src), End: len(src)}}
	}
	kind, end := TokenOperator, i+1
	switch c := src[i]; c {
	case '\n', '\r':
		kind, end = TokenNewline, i+text.NewlineLen(src, i)
	case '#':
		kind, end = TokenComment, text.LineEnd(src, i)
	case '(', '[', '{':
		kind = TokenOpen
	case ')', ']', '}':
		kind = TokenClose
	case '"', '\'':
		return scanString(src, i, i)
	case ',', ';', '~':
	case '.':
		if isDigit(byteAt(src, end)) {
			return scanNumber(src, i)
		}
		if strings.HasPrefix(src[i:], "...") {
			end = i + 3
		}
	case '*', '/', '<', '>', '-', '+', '%', '&', '|', '^', '@', '=', '!', ':':
		end = operatorEnd(src, i)
	default:
		if isDigit(c) {
			return scanNumber(src, i)
		}
		if isNameByte(c) {
			return scanName(src, i)
		}
		kind = TokenInvalid
	}
	return Token{Span: Span{Start: i, End: end}, Kind: kind}
}

// skipBlanks passes spaces, tabs, form feeds and line continuations. A continuation that leads to
// the end of the source is an error, so it stays.
func skipBlanks(src string, i int) int {
	for i < len(src) {
		switch src[i] {
		case ' ', '\t', '\f':
			i++
		case '\\':
			n := text.NewlineLen(src, i+1)
			if n == 0 || i+1+n == len(src) {
				return i
			}
			i += 1 + n
		default:
			return i
		}
	}
	return i
}

func operatorEnd(src string, i int) int {
	c, end := src[i], i+1
	next := byteAt(src, end)
	if c == '-' && next == '>' {
		return end + 1
	}
	if next == c && (c == '*' || c == '/' || c == '<' || c == '>') {
		end++
	}
	if byteAt(src, end) == '=' {
		end++
	}
	return end
}

func scanName(src string, start int) Token {
	end := nameEnd(src, start)
	if c := byteAt(src, end); c == '"' || c == '\'' {
		if prefix, ok := readPrefix(src[start:end]); ok {
			if prefix.format || prefix.template {
				return Token{Span: Span{Start: start, End: end}, Kind: tokenFormatStart}
			}
			return scanString(src, start, end)
		}
	}
	return Token{Span: Span{Start: start, End: end}, Kind: TokenName}
}

func nameEnd(src string, i int) int {
	for i < len(src) && isNameByte(src[i]) {
		i++
	}
	return i
}

// isNameByte takes every non-ASCII byte for a letter; the parser checks such names.
func isNameByte(c byte) bool { return c|0x20-'a' < 26 || c == '_' || isDigit(c) || c >= 0x80 }

func isDigit(c byte) bool { return c-'0' < 10 }

// byteAt returns 0 past the end of src.
func byteAt(src string, i int) byte {
	if i < len(src) {
		return src[i]
	}
	return 0
}
