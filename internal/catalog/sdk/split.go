package sdk

import (
	"iter"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

const byteOrderMark = "\xef\xbb\xbf"

// split yields the statements of src that are indented by exactly indent, each with its decorators
// and all that follows it up to the next. A clause such as "else:" is a statement of its own.
//
// It looks only at line starts, strings and comments, which is several times faster than tokenizing.
// A name that continues a bracket without being indented passes for a statement; the two halves are
// then unreadable, not misread.
func split(src string, indent int) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		start, decorated := -1, false
		for line := len(src) - len(strings.TrimPrefix(src, byteOrderMark)); line < len(src); line = nextLine(src, line) {
			if !startsStatement(src[line:], indent) {
				continue
			}
			if !decorated {
				if start >= 0 && !yield(text.Span{Start: start, End: line}) {
					return
				}
				start = line
			}
			decorated = src[line+indent] == '@'
		}
		if start >= 0 {
			yield(text.Span{Start: start, End: len(src)})
		}
	}
}

func startsStatement(line string, indent int) bool {
	if len(line) <= indent || line[indent] != '@' && !isLetter(line[indent]) {
		return false
	}
	return strings.Trim(line[:indent], " \t") == ""
}

var endsRun = [256]bool{'\n': true, '\r': true, '"': true, '\'': true, '#': true, '\\': true}

// nextLine returns the start of the next line that is not inside a string or after a backslash.
func nextLine(src string, i int) int {
	for {
		for i < len(src) && !endsRun[src[i]] {
			i++
		}
		if i >= len(src) {
			return len(src)
		}
		switch src[i] {
		case '\n', '\r':
			return i + 1
		case '\\':
			if i += 2; strings.HasPrefix(src[min(i-1, len(src)):], "\r\n") {
				i++
			}
		default:
			t := syntax.NewTokenizer(src, i)
			i = t.Next().End
		}
	}
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' || c >= 0x80 }

func isIdentifier(name string) bool {
	t := syntax.NewTokenizer(name, 0)
	tok := t.Next()
	return tok.Kind == syntax.TokenName && tok.Start == 0 && tok.End == len(name)
}
