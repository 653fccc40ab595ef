package sdk

import (
	"iter"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// word is a token with its text and its offset in the file. The text is a slice of what was read:
// clone what must outlive the scan.
type word struct {
	text string
	at   int32
	kind syntax.TokenKind
}

// words is a logical line, or a part of one.
type words []word

// token returns w as a token of its own text.
func (w word) token() syntax.Token {
	return syntax.Token{Span: text.Span{End: len(w.text)}, Kind: w.kind}
}

// value returns the text that a string literal stands for, or "".
func (w word) value() string {
	if w.kind != syntax.TokenString {
		return ""
	}
	text, _ := syntax.TokenValue(w.text, w.token())
	return text
}

// captures are the parts of a line that a pattern's placeholders stood for.
type captures [4]words

// text returns a capture of one word.
func (c *captures) text(i int) string { return c[i][0].text }

// match compares ws with a pattern of words separated by spaces. In it NAME captures any name, STR
// any string, and ETC, at most once, a run of one or more words.
func (ws words) match(pattern string, c *captures) bool {
	for n := 0; pattern != ""; {
		end := 1
		for end < len(pattern) && pattern[end] != ' ' { // For words this short, a loop beats strings.Cut.
			end++
		}
		want := pattern[:end]
		pattern = pattern[min(end+1, len(pattern)):]
		size := 1
		if want == "ETC" {
			size = len(ws)
			if pattern != "" {
				size -= strings.Count(pattern, " ") + 1
			}
		}
		if size < 1 || len(ws) == 0 {
			return false
		}
		if want == "ETC" || want == "NAME" && ws[0].kind == syntax.TokenName || want == "STR" && ws[0].kind == syntax.TokenString {
			if c != nil {
				c[n] = ws[:size]
			}
			n++
		} else if ws[0].text != want {
			return false
		}
		ws = ws[size:]
	}
	return len(ws) == 0
}

// is matches without capturing.
func (ws words) is(pattern string) bool { return ws.match(pattern, nil) }

// after returns what follows the first run of words with these texts, or nil.
func (ws words) after(texts ...string) words {
next:
	for i := 0; i+len(texts) <= len(ws); i++ {
		for j, text := range texts {
			if ws[i+j].text != text {
				continue next
			}
		}
		return ws[i+len(texts):]
	}
	return nil
}

// cut splits ws at the first separator outside brackets. That may be the bracket that closes ws.
func (ws words) cut(separator string) (before, after words, found bool) {
	depth := 0
	for i, w := range ws {
		switch {
		case depth == 0 && w.text == separator:
			return ws[:i], ws[i+1:], true
		case w.kind == syntax.TokenOpen:
			depth++
		case w.kind == syntax.TokenClose:
			depth--
		}
	}
	return ws, nil, false
}

// items yields the non-empty parts between the separators outside brackets.
func (ws words) items(separator string) iter.Seq[words] {
	return func(yield func(words) bool) {
		for rest := ws; len(rest) > 0; {
			var item words
			if item, rest, _ = rest.cut(separator); len(item) > 0 && !yield(item) {
				return
			}
		}
	}
}

// join returns the texts without spaces, in a string of their own.
func (ws words) join() string {
	if len(ws) == 1 {
		return strings.Clone(ws[0].text)
	}
	var b strings.Builder
	for _, w := range ws {
		b.WriteString(w.text)
	}
	return b.String()
}

// isDotted reports whether ws is a name or a chain of attributes.
func (ws words) isDotted() bool {
	for i, w := range ws {
		if i%2 == 0 && w.kind != syntax.TokenName || i%2 == 1 && w.text != "." {
			return false
		}
	}
	return len(ws)%2 == 1
}

// literal returns the source of a plain string, number or boolean, or "".
func (ws words) literal() string {
	if len(ws) == 0 {
		return ""
	}
	last := ws[len(ws)-1]
	number := last.kind == syntax.TokenNumber && (len(ws) == 1 || len(ws) == 2 && ws[0].text == "-")
	text := ws.is("STR") && (last.text[0] == '"' || last.text[0] == '\'')
	if number || text || ws.is("True") || ws.is("False") {
		return ws.join()
	}
	return ""
}
