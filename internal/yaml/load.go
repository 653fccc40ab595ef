package yaml

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// load parses source, and returns nil if it is not valid. After the indent spaces that it starts with,
// source is the text of a file at span, with perhaps more at its end.
func load(source string, span text.Span, indent int) *Node {
	var document yaml.Node
	// The library would take some invalid UTF-8 for UTF-16, and count its columns in that.
	if !utf8.ValidString(source) || yaml.Unmarshal([]byte(source), &document) != nil {
		return nil
	}
	if len(document.Content) == 0 {
		return &Node{Span: text.Span{Start: span.Start, End: span.Start}}
	}
	l := locator{source: source, file: span, indent: indent, line: 1, column: 1, anchored: map[*yaml.Node]*Node{}}
	return l.convert(document.Content[0])
}

// maxNesting is the library's own bound.
const maxNesting = 10_000

func isTooDeep(source string) bool {
	return len(source) > maxNesting && strings.Contains(fmt.Sprint(yaml.Unmarshal([]byte(source), new(yaml.Node))), "exceeded max depth")
}

// Decoded returns the Go value of a scalar, such as a string, a bool or an int, or nil if it has none.
func (n *Node) Decoded() (value any) {
	if (&yaml.Node{Kind: yaml.ScalarNode, Tag: n.Tag, Value: n.Value}).Decode(&value) != nil {
		return nil
	}
	return value
}

// locator gives spans to the library's nodes, which know only the line and column where they start.
type locator struct {
	source           string
	file             text.Span
	indent           int
	at, line, column int // of the last node
	end              int // of the last scalar
	anchored         map[*yaml.Node]*Node
}

func (l *locator) convert(from *yaml.Node) *Node {
	n := &Node{Tag: from.Tag}
	if from.Anchor != "" {
		l.anchored[from] = n
	}
	start := l.seek(from.Line, from.Column)
	if from.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
	}
	switch from.Kind {
	case yaml.AliasNode:
		n.Kind, n.Target, l.end = Alias, l.anchored[from.Alias], start+len("*")+len(from.Value)
	case yaml.SequenceNode:
		n.Kind = Sequence
		for _, item := range from.Content {
			n.Items = append(n.Items, l.convert(item))
		}
	case yaml.MappingNode:
		n.Kind = Mapping
		for i := 0; i+1 < len(from.Content); i += 2 {
			pair := Pair{Key: l.convert(from.Content[i])}
			hasColon := strings.HasPrefix(strings.TrimLeft(l.source[min(l.end, len(l.source)):], "\"' \t"), ":")
			if value := l.convert(from.Content[i+1]); hasColon || value.Kind != Null {
				pair.Value = value
			}
			n.Pairs = append(n.Pairs, pair)
		}
	default:
		start = l.scalar(n, from, start)
	}
	n.Span = text.Span{Start: l.inFile(start), End: l.inFile(max(start, l.end))}
	return n
}

func (l *locator) inFile(offset int) int {
	return min(l.file.Start+max(offset-l.indent, 0), l.file.End)
}

// breaks are the characters at which the library starts a line.
const breaks, spaces = "\n\r\u0085\u2028\u2029", " \t" + breaks

// seek moves forward to a position, and returns its offset.
func (l *locator) seek(line, column int) int {
	for l.at < len(l.source) && (l.line < line || l.line == line && l.column < column) {
		r, size := utf8.DecodeRuneInString(l.source[l.at:])
		l.column++
		if strings.ContainsRune(breaks, r) && !strings.HasPrefix(l.source[l.at:], "\r\n") {
			l.line, l.column = l.line+1, 1
		}
		l.at += size
	}
	return l.at
}

// scalar fills in n, and finds its content, whose start it returns.
func (l *locator) scalar(n *Node, from *yaml.Node, at int) (start int) {
	if n.Value = from.Value; from.Tag != "!!null" {
		n.Kind = Scalar
	}
	if from.Value == "" && from.Style&^yaml.TaggedStyle == 0 {
		l.end = at
		return at
	}
	at = l.skipProperties(at)
	switch {
	case at == len(l.source):
		start, l.end = at, at
	case from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.Style, start, l.end = Quoted, at+1, l.closingQuote(at)
	case from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.Style, start = Block, l.skipTo(at, breaks)
		l.end = l.match(start, from.Value)
	default:
		start, l.end = at, l.match(at, from.Value)
	}
	return start
}

// skipProperties passes an anchor and a tag, and the comments after them.
func (l *locator) skipProperties(at int) int {
	for ; at < len(l.source) && strings.IndexByte("&!#", l.source[at]) >= 0; at = l.skipSpace(at) {
		if l.source[at] == '#' {
			at = l.skipTo(at, breaks)
		} else {
			at = l.skipTo(at, spaces)
		}
	}
	return at
}

func (l *locator) skipSpace(at int) int {
	return len(l.source) - len(strings.TrimLeft(l.source[at:], spaces))
}

func (l *locator) skipTo(at int, characters string) int {
	if i := strings.IndexAny(l.source[at:], characters); i >= 0 {
		return at + i
	}
	return len(l.source)
}

// match returns the end of a scalar without escapes, whose text differs from its value only in spaces.
func (l *locator) match(at int, value string) int {
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(spaces, r) }) {
		at = min(l.skipSpace(at)+len(word), len(l.source))
	}
	return at
}

func (l *locator) closingQuote(open int) int {
	quote, escape := l.source[open], `\`
	if quote == '\'' {
		escape = "''"
	}
	for at := open + 1; at < len(l.source); at++ {
		if strings.HasPrefix(l.source[at:], escape) {
			at++
		} else if l.source[at] == quote {
			return at
		}
	}
	return len(l.source)
}
