package yaml

import (
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// recovery reads a file with a syntax error. It cuts the file into entries by indentation, and has the
// library parse each alone. One that fails is cut into its first line and the entries below that.
type recovery struct {
	source string
	first  *Error
	// attempts is how many more repairs may be tried. A file of another language would need one for each line.
	attempts int
}

// maxDepth bounds how often a line is parsed.
const maxDepth = 50

// line is the text of a line that is no comment, without its indentation.
type line struct {
	text.Span
	indent int
}

func recoverFrom(source string, whole text.Span) (*Node, *Error) {
	r := &recovery{source: maskAliases(source), attempts: 10_000}
	var lines []line
	for at := whole.Start; at < whole.End; {
		end := text.LineEnd(source, at)
		content := strings.TrimLeft(source[at:end], " \t")
		if content != "" && content[0] != '#' && strings.TrimSpace(source[at:end]) != "---" {
			lines = append(lines, line{text.Span{Start: end - len(content), End: end}, end - len(content) - at})
		}
		at = end + 1
	}
	root := r.block(lines, 0)
	r.fail(whole.Start, invalid)
	return root, r.first
}

var anchorOrAlias = regexp.MustCompile(`[\s\[{,][&*][\w-]+`)

// maskAliases turns each alias into a word, since its anchor may be in another entry.
func maskAliases(source string) string {
	masked, anchors := []byte(source), map[string]bool{}
	for _, m := range anchorOrAlias.FindAllStringIndex(source, -1) {
		if sign, name := m[0]+1, source[m[0]+2:m[1]]; source[sign] == '&' {
			anchors[name] = true
		} else if anchors[name] {
			masked[sign] = '_'
		}
	}
	return string(masked)
}

const invalid = "this line is not valid YAML"

// fail notes an error, unless there is an earlier one.
func (r *recovery) fail(offset int, message string) {
	if r.first == nil {
		r.first = &Error{offset, message}
	}
}

func (r *recovery) isItem(l line) bool {
	return r.source[l.Start] == '-' && (l.End == l.Start+1 || r.source[l.Start+1] == ' ')
}

// block reads the entries of one collection.
func (r *recovery) block(lines []line, depth int) *Node {
	if len(lines) == 0 {
		return &Node{}
	}
	first := lines[0]
	n := &Node{Kind: Mapping, Span: text.Span{Start: first.Start, End: lines[len(lines)-1].End}}
	if r.isItem(first) {
		n.Kind = Sequence
	}
	for len(lines) > 0 && depth < maxDepth {
		head, length := lines[0], r.entryLength(lines)
		if strings.Contains(r.source[max(head.Start-head.indent, 0):head.Start], "\t") {
			r.fail(head.Start, "a tab cannot indent a line")
		} else if head.indent != first.indent {
			r.fail(head.Start, "this line is not indented like those before it")
		}
		switch entry := r.entry(lines[:length], depth); {
		case entry.Kind == n.Kind:
			n.Pairs, n.Items = append(n.Pairs, entry.Pairs...), append(n.Items, entry.Items...)
		case entry.Kind == Scalar && n.Kind == Mapping:
			r.fail(head.Start, "a key needs a colon and a space after it")
			n.Pairs = append(n.Pairs, Pair{Key: entry})
		default:
			r.fail(head.Start, invalid)
		}
		lines = lines[length:]
	}
	return n
}

// entryLength counts the first line and those that belong to it: what is indented further, a list that
// stands in the column of its key, and a closing bracket.
func (r *recovery) entryLength(lines []line) int {
	head := lines[0]
	takesList := !r.isItem(head)
	for i, l := range lines[1:] {
		belongs := takesList && r.isItem(l) || r.source[l.Start] == '}' || r.source[l.Start] == ']'
		if l.indent < head.indent || l.indent == head.indent && !belongs {
			return i + 1
		}
	}
	return len(lines)
}

func (r *recovery) load(lines []line, suffix string) *Node {
	span := text.Span{Start: lines[0].Start, End: lines[len(lines)-1].End}
	return load(strings.Repeat(" ", lines[0].indent)+r.source[span.Start:span.End]+suffix, span, lines[0].indent)
}

// entry reads one key with its value, or one item.
func (r *recovery) entry(lines []line, depth int) *Node {
	if n := r.load(lines, ""); n != nil {
		return n
	}
	head, below := lines[0], lines[1:]
	if r.isItem(head) {
		rest := strings.TrimLeft(r.source[head.Start+1:head.End], " ")
		if start := head.End - len(rest); rest != "" {
			below = slices.Concat([]line{{text.Span{Start: start, End: head.End}, head.indent + start - head.Start}}, below)
		}
		return &Node{Kind: Sequence, Items: []*Node{r.block(below, depth+1)}}
	}
	n := r.load(lines[:1], "")
	switch {
	case n == nil:
		return r.repair(lines)
	case len(below) == 0:
	case len(n.Pairs) == 1 && n.Pairs[0].Value != nil && n.Pairs[0].Value.Kind == Null:
		n.Pairs[0].Value = r.block(below, depth+1)
	case n.Kind == Mapping:
		r.fail(below[0].Start, "this line is indented under a key that has a value")
	}
	return n
}

// closers are what a half-typed value most often lacks.
var closers = []string{"", "}", "]", "}]", "]}", "}}", "]]", "}]}", "}}}"}

// repair reads an entry whose first line is not valid alone: with its quote and brackets closed, or
// else as a key without its value.
func (r *recovery) repair(lines []line) *Node {
	head := lines[0]
	for _, part := range [][]line{lines, lines[:1]}[:min(len(lines), 2)] {
		for _, quote := range []string{"", `"`, "'"} {
			for _, brackets := range closers {
				if r.attempts -= len(part); r.attempts < 0 {
					break
				}
				// On the same line, a comment would hide the brackets.
				n := r.load(part, quote+"\n"+brackets)
				switch {
				case n == nil:
					continue
				case quote != "":
					r.fail(head.Start, "a quote is not closed")
				case len(part) < len(lines):
					r.fail(head.Start, "what starts in this bracket is not valid YAML")
				default:
					r.fail(head.Start, "a bracket is not closed")
				}
				return n
			}
		}
	}
	key, value, found := strings.Cut(r.source[head.Start:head.End], ": ")
	if strings.HasPrefix(strings.TrimSpace(value), "*") {
		r.fail(head.Start, "a value that starts with * names no anchor")
	}
	r.fail(head.Start, invalid)
	if head.End = head.Start + len(key) + len(":"); found {
		if n := r.load([]line{head}, ""); n != nil {
			return n
		}
	}
	return &Node{}
}
