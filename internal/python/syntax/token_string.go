package syntax

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// CPython's limits on f-strings within f-strings, and on fields within format specs.
const (
	maxFormatNesting = 149
	maxSpecNesting   = 2
)

type stringPrefix struct{ raw, bytes, format, template bool }

// readPrefix reports whether letters may stand before a quote, and what they mean.
func readPrefix(letters string) (p stringPrefix, ok bool) {
	if len(letters) > 2 {
		return p, false
	}
	for i := range len(letters) {
		switch letters[i] | 0x20 {
		case 'r':
			p.raw = true
		case 'b':
			p.bytes = true
		case 'f':
			p.format = true
		case 't':
			p.template = true
		case 'u':
		default:
			return p, false
		}
	}
	return p, len(letters) < 2 || p.raw && (p.bytes || p.format || p.template)
}

// quoteAt returns the one or three quote characters that open a string at i.
func quoteAt(src string, i int) string {
	if byteAt(src, i+1) == src[i] && byteAt(src, i+2) == src[i] {
		return src[i : i+3]
	}
	return src[i : i+1]
}

// scanString reads a literal whose prefix is src[start:quote], taking braces for text.
func scanString(src string, start, quote int) Token {
	var end int
	var closed bool
	if q := quoteAt(src, quote); len(q) == 3 {
		end, closed = longStringEnd(src, quote+3, q)
	} else {
		end, closed = shortStringEnd(src, quote+1, q[0])
	}
	return Token{Span: Span{Start: start, End: end}, Kind: TokenString, Open: !closed}
}

func shortStringEnd(src string, i int, quote byte) (end int, closed bool) {
	for ; i < len(src); i++ {
		switch src[i] {
		case quote:
			return i + 1, true
		case '\n', '\r':
			return i, false
		case '\\':
			i += max(1, text.NewlineLen(src, i+1))
		}
	}
	return len(src), false
}

// longStringEnd searches for the closing quotes, because docstrings are most of an SDK.
func longStringEnd(src string, i int, quotes string) (end int, closed bool) {
	for {
		n := strings.Index(src[i:], quotes)
		if n < 0 {
			return len(src), false
		}
		if i += n + 1; !isEscaped(src, i-1) {
			return i + 2, true
		}
	}
}

// isEscaped reports whether an odd number of backslashes stands before i.
func isEscaped(src string, i int) bool {
	n := 0
	for n < i && src[i-n-1] == '\\' {
		n++
	}
	return n%2 == 1
}

// scanFormat reads the f- or t-string that starts with prefix. One whose fields do not close is
// read like a plain string, so that it cannot take the rest of the file with it.
func scanFormat(src string, prefix Token) Token {
	if end, ok := formatEnd(src, prefix, 1); ok {
		return Token{Span: Span{Start: prefix.Start, End: end}, Kind: TokenString}
	}
	return scanString(src, prefix.Start, prefix.End)
}

// formatScanner finds the fields of one f- or t-string.
type formatScanner struct {
	src     string
	quote   string
	raw     bool
	nesting int // 1 for a string that is in no other
}

func formatEnd(src string, prefix Token, nesting int) (end int, ok bool) {
	if nesting > maxFormatNesting {
		return prefix.End, false
	}
	letters, _ := readPrefix(src[prefix.Start:prefix.End])
	f := formatScanner{src, quoteAt(src, prefix.End), letters.raw, nesting}
	for i := prefix.End + len(f.quote); ; {
		i = f.textEnd(i, false)
		switch byteAt(src, i) {
		case '{':
			if i, ok = f.fieldEnd(i+1, 0); !ok {
				return i, false
			}
		case '}':
			i++
		default:
			return i + len(f.quote), strings.HasPrefix(src[i:], f.quote)
		}
	}
}

// textEnd passes literal text, up to a brace, the closing quote, or the end of an open string.
func (f *formatScanner) textEnd(i int, inSpec bool) int {
	for ; i < len(f.src); i++ {
		switch c := f.src[i]; c {
		case '{', '}':
			if inSpec || byteAt(f.src, i+1) != c {
				return i
			}
			i++
		case '\\':
			i = f.escapeEnd(i) - 1
		case '\n', '\r':
			if len(f.quote) == 1 {
				return i
			}
		case f.quote[0]:
			if strings.HasPrefix(f.src[i:], f.quote) {
				return i
			}
		}
	}
	return len(f.src)
}

// escapeEnd passes the backslash at i and what it hides: not a brace, but those of \N{NAME}.
func (f *formatScanner) escapeEnd(i int) int {
	next := byteAt(f.src, i+1)
	if next == '{' || next == '}' {
		return i + 1
	}
	if next == 'N' && !f.raw {
		if _, end := characterName(f.src, i+2); end > 0 {
			return end
		}
	}
	return i + 1 + max(1, text.NewlineLen(f.src, i+1))
}

// characterName reads the {NAME} of a \N escape at i. End is 0 if there is none.
func characterName(src string, i int) (name string, end int) {
	if byteAt(src, i) != '{' {
		return "", 0
	}
	for end = i + 1; end < len(src); end++ {
		if c := src[end]; c >= 0x80 || !isNameByte(c) && c != ' ' && c != '-' {
			break
		}
	}
	if end == i+1 || byteAt(src, end) != '}' {
		return "", 0
	}
	return src[i+1 : end], end + 1
}

// fieldEnd passes the field whose code starts at i, and its closing brace.
func (f *formatScanner) fieldEnd(i, specs int) (end int, ok bool) {
	if i, ok = f.codeEnd(i); !ok || specs > maxSpecNesting {
		return i, false
	}
	if f.src[i] == '}' {
		return i + 1, true
	}
	for i++; ; {
		i = f.textEnd(i, true)
		if c := byteAt(f.src, i); c != '{' {
			return i + 1, c == '}'
		}
		if i, ok = f.fieldEnd(i+1, specs+1); !ok {
			return i, false
		}
	}
}

// codeEnd returns the offset of the colon or brace that ends a field's expression and conversion.
func (f *formatScanner) codeEnd(i int) (end int, ok bool) {
	for depth := 0; ; {
		tok := scan(f.src, i)
		i = tok.End
		switch tok.Kind {
		case TokenOpen:
			depth++
		case TokenClose:
			if depth == 0 {
				return tok.Start, f.src[tok.Start] == '}'
			}
			depth--
		case TokenOperator:
			if depth == 0 && f.src[tok.Start] == ':' {
				return tok.Start, true
			}
		case tokenFormatStart:
			if i, ok = formatEnd(f.src, tok, f.nesting+1); !ok {
				return tok.Start, false
			}
		default:
			if tok.Kind == TokenEOF || tok.Open {
				return tok.Start, false
			}
		}
	}
}
