package stackconfig

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// node is a key of a mapping, or an item of a list.
type node struct {
	parent   *node
	children []*node
	isItem   bool
	// bare marks a word that stands where a key would, without its colon.
	bare   bool
	name   string
	key    text.Span // without its quotes
	quoted bool
	value  text.Span // a plain or quoted value on the key's line
	column int
}

// outline is the keys and comments of a YAML file. A YAML parser gives nothing for a file that is
// being typed, so this goes by indentation, and a broken line costs only itself.
type outline struct {
	root     *node
	nodes    []*node
	comments []text.Span
	err      error // the YAML library's
}

type scanner struct {
	outline
	text string
	at   int
	line int // where the present line starts
}

func scan(text string) outline {
	s := &scanner{text: text, outline: outline{root: &node{column: -1}}}
	s.at = len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	s.line, s.err = s.at, yaml.Unmarshal([]byte(text), new(yaml.Node))
	for last := s.root; s.skipSpace(true) < len(text); {
		last = s.block(last)
	}
	return s.outline
}

func (s *scanner) peek() byte { return s.byteAt(s.at) }

func (s *scanner) byteAt(offset int) byte {
	if offset >= len(s.text) {
		return '\n'
	}
	return s.text[offset]
}

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isSpace(c byte) bool { return c == ' ' || c == '\t' || isBreak(c) }

// sees reports whether an indicator is next, with the space that makes it one.
func (s *scanner) sees(indicator string) bool {
	return strings.HasPrefix(s.text[s.at:], indicator) && isSpace(s.byteAt(s.at+len(indicator)))
}

func (s *scanner) skipLine() {
	for !isBreak(s.peek()) {
		s.at++
	}
}

// skipSpace passes blanks and comments, and returns the offset after them.
func (s *scanner) skipSpace(acrossLines bool) int {
	for s.at < len(s.text) {
		switch c := s.peek(); {
		case c == '#':
			start := s.at
			s.skipLine()
			s.comments = append(s.comments, text.Span{Start: start, End: s.at})
		case !isSpace(c), isBreak(c) && !acrossLines:
			return s.at
		default:
			if s.at++; isBreak(c) {
				s.line = s.at
			}
		}
	}
	return s.at
}

func (s *scanner) add(parent, n *node) *node {
	n.parent, parent.children, s.nodes = parent, append(parent.children, n), append(s.nodes, n)
	return n
}

// block reads one dash, or one key with its value, and returns the node that later lines may go under.
func (s *scanner) block(last *node) *node {
	column, isItem := s.at-s.line, s.sees("-")
	if column == 0 && s.sees("---") {
		s.at += len("---")
		return s.root
	}
	// A list may stand in the column of its key.
	parent := last
	for parent.column > column || parent.column == column && (!isItem || parent.isItem) {
		parent = parent.parent
	}
	if isItem {
		s.at++
		return s.add(parent, &node{isItem: true, column: column})
	}
	if s.skipProperties(); strings.IndexByte("{[|>\r\n", s.peek()) >= 0 {
		s.value(parent)
		return parent
	}
	n := s.add(parent, s.key(false))
	if n.column = column; n.bare {
		s.skipRest()
		if n.quoted && len(parent.children) == 1 { // It is the parent's value, and may go on.
			s.skipBelow(parent)
		}
		return parent
	}
	if s.value(n) {
		return parent
	}
	return n
}

// skipProperties passes an anchor and a tag.
func (s *scanner) skipProperties() {
	for s.skipSpace(false); s.peek() == '&' || s.peek() == '!'; s.skipSpace(false) {
		for !isSpace(s.peek()) {
			s.at++
		}
	}
}

// skipRest passes what is left of a line, but for its comment.
func (s *scanner) skipRest() {
	for s.skipSpace(false); !isBreak(s.peek()); s.skipSpace(false) {
		for !isSpace(s.peek()) {
			s.at++
		}
	}
}

// key reads a scalar and the colon after it.
func (s *scanner) key(inFlow bool) *node {
	n := &node{quoted: s.peek() == '"' || s.peek() == '\''}
	n.key = s.scalar(inFlow)
	n.name = s.text[n.key.Start:n.key.End]
	s.skipSpace(false)
	if n.bare = s.peek() != ':'; !n.bare {
		s.at++
	}
	return n
}

// scalar reads text to its closing quote, or plain text on one line. In a file with a syntax error,
// a quote too ends with its line.
func (s *scanner) scalar(inFlow bool) text.Span {
	if quote := s.peek(); quote == '"' || quote == '\'' {
		return s.quotedScalar(quote)
	}
	span := text.Span{Start: s.at, End: s.at}
	for c := s.peek(); !isBreak(c) && !s.sees(":"); c = s.peek() {
		if inFlow && strings.IndexByte(",[]{}", c) >= 0 || c == '#' && s.at > span.End {
			break
		}
		if s.at++; !isSpace(c) {
			span.End = s.at
		}
	}
	return span
}

func (s *scanner) quotedScalar(quote byte) text.Span {
	s.at++
	for start := s.at; ; s.at++ {
		switch c, next := s.peek(), s.byteAt(s.at+1); {
		case isBreak(c) && (s.err != nil || s.at == len(s.text)):
			return text.Span{Start: start, End: s.at}
		case isBreak(c):
			s.line = s.at + 1
		case c == '\\' && quote == '"' && !isBreak(next), c == '\'' && quote == c && next == c:
			s.at++
		case c == quote:
			s.at++
			return text.Span{Start: start, End: s.at - 1}
		}
	}
}

// value reads the value of n that starts on this line, and reports whether there is one.
func (s *scanner) value(n *node) bool {
	s.skipProperties()
	switch c := s.peek(); {
	case isBreak(c):
		return false
	case c == '{' || c == '[':
		s.flow(n, n.column, 0)
		if s.at == s.line+s.indentation() { // It was left open, and this is the next key.
			return true
		}
	default:
		n.value = s.scalar(false)
	}
	s.skipRest()
	s.skipBelow(n)
	return true
}

// skipBelow passes the lines that are indented further than n. They go on with its value, whatever
// they look like.
func (s *scanner) skipBelow(n *node) {
	for s.skipSpace(true) < len(s.text) && s.at-s.line > n.column {
		s.skipLine()
	}
}

func (s *scanner) indentation() int {
	return len(s.text[s.line:]) - len(strings.TrimLeft(s.text[s.line:], " \t"))
}

// maxDepth bounds the recursion into brackets.
const maxDepth = 100

// flow reads a mapping or a list in brackets. One that is not closed ends at a line that is indented
// no further than column.
func (s *scanner) flow(owner *node, column, depth int) {
	isList := s.peek() == '['
	s.at++
	for s.skipSpace(true) < len(s.text) && depth < maxDepth {
		switch c := s.peek(); {
		case c == '}' || c == ']':
			s.at++
			return
		case s.leaves(column):
			return
		case c == ',' || c == ':':
			s.at++
		case isList:
			s.flowValue(s.add(owner, &node{isItem: true}), column, depth)
		case c == '{' || c == '[':
			s.flow(&node{}, column, depth+1)
		default:
			if n := s.add(owner, s.key(true)); !n.bare {
				s.flowValue(n, column, depth)
			}
		}
	}
}

// leaves reports whether a bracket that may have been left open ends here.
func (s *scanner) leaves(column int) bool { return s.err != nil && s.at-s.line <= column }

func (s *scanner) flowValue(n *node, column, depth int) {
	s.skipProperties()
	if s.skipSpace(true); s.leaves(column) {
		return
	}
	if c := s.peek(); c == '{' || c == '[' {
		s.flow(n, column, depth+1)
	} else {
		n.value = s.scalar(true)
	}
}
