package syntax

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// StringValue returns the text that s stands for. It reports false for bytes, for f- and t-strings
// with fields, and where the text is not certain: a bad escape, a lone surrogate, or a character
// given by name. An open string gives what is typed so far.
func (m *Module) StringValue(s *Str) (string, bool) {
	if len(s.Fields) > 0 {
		return "", false
	}
	if len(s.Parts) == 1 {
		return partValue(m.Source, s.Parts[0])
	}
	var b strings.Builder
	for _, part := range s.Parts {
		text, ok := partValue(m.Source, part)
		if !ok {
			return "", false
		}
		b.WriteString(text)
	}
	return b.String(), true
}

// Pieces visits s from left to right: each run of literal text, which is not ok where StringValue would
// report false, and each replacement field that is not inside another.
func (m *Module) Pieces(s *Str, literal func(value string, ok bool), field func(*Field)) {
	fields := s.Fields
	for _, part := range s.Parts {
		run := part
		for ; len(fields) > 0 && fields[0].Start < part.End; fields = fields[1:] {
			if f := fields[0]; f.Start >= run.Body.Start {
				run.Body.End = f.Start
				literal(partValue(m.Source, run))
				field(f)
				run.Body.Start = f.End
			}
		}
		run.Body.End = max(part.Body.End, run.Body.Start)
		literal(partValue(m.Source, run))
	}
}

// TokenValue returns the text that a TokenString of src stands for. It reports false where
// StringValue does, and for every f- and t-string.
func TokenValue(src string, tok Token) (string, bool) {
	part := newStrPart(src, tok)
	if part.Format || part.Tpl {
		return "", false
	}
	return partValue(src, part)
}

// TokenBody returns the range between the quotes of a TokenString of src.
func TokenBody(src string, tok Token) Span { return newStrPart(src, tok).Body }

func newStrPart(src string, tok Token) StrPart {
	at := nameEnd(src, tok.Start)
	prefix, _ := readPrefix(src[tok.Start:at])
	quote := quoteAt(src, at)
	body := Span{Start: at + len(quote), End: tok.End}
	if !tok.Open {
		body.End -= len(quote)
	}
	return StrPart{
		Span: tok.Span, Body: body, Quote: quote, Open: tok.Open,
		Raw: prefix.raw, Bytes: prefix.bytes, Format: prefix.format, Tpl: prefix.template,
	}
}

func partValue(src string, part StrPart) (string, bool) {
	if part.Bytes {
		return "", false
	}
	body := src[part.Body.Start:part.Body.End]
	if strings.Contains(body, "\r") {
		body = strings.ReplaceAll(strings.ReplaceAll(body, "\r\n", "\n"), "\r", "\n")
	}
	if part.Format || part.Tpl {
		body = strings.ReplaceAll(strings.ReplaceAll(body, "{{", "{"), "}}", "}")
	}
	if part.Raw || !strings.Contains(body, `\`) {
		return body, true
	}
	return unescape(body)
}

func unescape(body string) (string, bool) {
	var b strings.Builder
	b.Grow(len(body))
	for {
		i := strings.IndexByte(body, '\\')
		if i < 0 {
			b.WriteString(body)
			return b.String(), true
		}
		b.WriteString(body[:i])
		r, size, err := readEscape(body[i:], false)
		if err != nil || r != noRune && !utf8.ValidRune(r) {
			return "", false
		}
		if r != noRune {
			b.WriteRune(r)
		}
		body = body[i+size:]
	}
}

// What readEscape returns in place of a character.
const (
	noRune    rune = -1 // a line continuation
	namedRune rune = -2 // \N{NAME}: the table of names would add a megabyte to the program
)

// readEscape reads the escape at the start of s. An unknown one is a backslash that stands for itself.
func readEscape(s string, inBytes bool) (r rune, size int, err error) {
	if n := text.NewlineLen(s, 1); n > 0 {
		return noRune, 1 + n, nil
	}
	c := byteAt(s, 1)
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 2, nil
	}
	switch {
	case digitValue(c) < 8:
		for size = 1; size < 4 && digitValue(byteAt(s, size)) < 8; size++ {
			r = r*8 + rune(s[size]-'0')
		}
		return r, size, nil
	case c == 'x':
		return readHexEscape(s, 2)
	case inBytes:
	case c == 'u':
		return readHexEscape(s, 4)
	case c == 'U':
		return readHexEscape(s, 8)
	case c == 'N':
		if _, end := characterName(s, 2); end > 0 {
			return namedRune, end, nil
		}
		return 0, 2, errors.New(`the escape \N needs a character name in braces`)
	}
	return '\\', 1, nil
}

func readHexEscape(s string, digits int) (r rune, size int, err error) {
	size = 2 + digits
	value, err := strconv.ParseUint(s[2:min(size, len(s))], 16, 32)
	if err != nil || size > len(s) {
		return 0, 2, fmt.Errorf("the escape %s needs %d hexadecimal digits", s[:2], digits)
	}
	if value > unicode.MaxRune {
		return 0, size, fmt.Errorf("the escape %s is beyond Unicode", s[:size])
	}
	return rune(value), size, nil
}

// Quote returns value as a one-line Python string literal between two of quote, which is ' or ".
func Quote(value string, quote byte) string {
	b := append(make([]byte, 0, len(value)+2), quote)
	for _, r := range value {
		switch {
		case r == rune(quote) || r == '\\':
			b = append(b, '\\', byte(r))
		case unicode.IsPrint(r):
			b = utf8.AppendRune(b, r)
		default:
			// Go writes unprintable characters with escapes that Python reads alike.
			b = append(b, strings.Trim(strconv.QuoteRune(r), "'")...)
		}
	}
	return string(append(b, quote))
}
