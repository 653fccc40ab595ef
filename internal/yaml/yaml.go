// Package yaml reads YAML into a tree with spans, also while it is being typed.
//
// The parsing is that of the library which Pulumi uses, so a file has an Error exactly if Pulumi
// cannot parse it. Such a file is read again in pieces, and a broken line costs only itself.
package yaml

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Document is the first document of a file.
type Document struct {
	Text     string
	Root     *Node // never nil
	Comments []text.Span
	Error    *Error // the first one, or nil
}

// Error is a syntax error. Its message never quotes the file, which may hold secrets.
type Error struct {
	Offset  int
	Message string
}

// Kind is what a Node is.
type Kind uint8

// The kinds of Node.
const (
	Null Kind = iota // also a value that is left out
	Scalar
	Sequence
	Mapping
	Alias
)

// Node is a value or a key.
type Node struct {
	Kind Kind
	// Span is the node's text, without its anchor and tag. That of a scalar is its content, without
	// quotes or the header of a block, and that of a collection ends with its last element.
	Span text.Span
	// Value is the text that a scalar stands for, and Tag its type, such as "!!str" or "!!int".
	Value, Tag string
	Style      Style
	Items      []*Node
	Pairs      []Pair
	Target     *Node // of an Alias
}

// Style is how a node is written.
type Style uint8

// The styles. A collection that is indented is Plain.
const (
	Plain Style = iota
	Quoted
	Block
	Flow // a collection in brackets
)

// Pair is an entry of a mapping. Value is nil for a key that has no colon.
type Pair struct{ Key, Value *Node }

// The bounds of a file. A node takes several hundred bytes, however short its text.
const (
	MaxSize       = 8 << 20
	maxSeparators = 400_000
)

// whyTooLarge returns the bound that a file exceeds, or "".
func whyTooLarge(source string) string {
	if len(source) > MaxSize {
		return fmt.Sprintf("the file is larger than the limit of %d MiB for YAML", MaxSize>>20)
	}
	separators := 0
	for _, s := range []string{",", "[", "{", "- ", "? ", ": ", ":\n", "-\n", ":\r", "-\r"} {
		separators += strings.Count(source, s)
	}
	if separators > maxSeparators {
		return fmt.Sprintf("the file has more than the limit of about %d values for YAML", maxSeparators)
	}
	return ""
}

// Parse reads a file. It accepts any text.
func Parse(source string) *Document {
	if why := whyTooLarge(source); why != "" {
		return &Document{Text: source, Root: &Node{}, Error: &Error{0, why}}
	}
	whole := text.Span{Start: len(source) - len(strings.TrimPrefix(source, "\uFEFF")), End: len(source)}
	d := &Document{Text: source}
	if d.Root = load(maskJSON(source[whole.Start:]), whole, 0); d.Root == nil {
		if isTooDeep(source) {
			return &Document{Text: source, Root: &Node{}, Error: &Error{0, fmt.Sprintf("values nest deeper than the limit of %d levels for YAML", maxNesting)}}
		}
		d.Root, d.Error = recoverFrom(source, whole)
	}
	d.Comments = comments(source, whole.Start, d.Root)
	return d
}

// Resolve returns the node that n is an alias of, or else n, which may be nil.
func (n *Node) Resolve() *Node {
	if n != nil && n.Target != nil {
		return n.Target
	}
	return n
}

// MergeKey adds the entries of other mappings to its own.
const MergeKey = "<<"

// Get returns the value under a key of a mapping, or nil. It follows aliases and merges. n may be nil.
func (n *Node) Get(key string) *Node { return n.get(key, map[*Node]bool{}) }

func (n *Node) get(key string, seen map[*Node]bool) (merged *Node) {
	if n = n.Resolve(); n == nil || seen[n] {
		return nil
	}
	seen[n] = true
	for _, pair := range n.Pairs {
		switch value := pair.Value.Resolve(); {
		case pair.Key.Value == key:
			return value
		case pair.Key.Value == MergeKey && value != nil:
			for _, source := range append([]*Node{value}, value.Items...) {
				if merged == nil {
					merged = source.get(key, seen)
				}
			}
		}
	}
	return merged
}

// Entries returns the pairs of a mapping, and then those that it merges in and does not replace. n may be nil.
func (n *Node) Entries() (pairs []Pair) {
	seen, keys := map[*Node]bool{}, map[string]bool{}
	var add func(*Node, bool)
	add = func(n *Node, merged bool) {
		if n = n.Resolve(); n == nil || seen[n] {
			return
		}
		seen[n] = true
		var sources []*Node
		for _, pair := range n.Pairs {
			if value := pair.Value.Resolve(); pair.Key.Value == MergeKey && value != nil {
				sources = append(append(sources, value), value.Items...)
			} else if !merged || !keys[pair.Key.Value] {
				keys[pair.Key.Value], pairs = true, append(pairs, pair)
			}
		}
		for _, source := range sources {
			add(source, true)
		}
	}
	add(n, false)
	return pairs
}

// comments finds the comments from an offset on. Outside scalars, "#" starts nothing else.
func comments(source string, at int, root *Node) (found []text.Span) {
	scanTo := func(end int) {
		for ; at < end; at++ {
			if source[at] == '#' {
				found = append(found, text.Span{Start: at, End: min(text.LineEnd(source, at), end)})
				at = found[len(found)-1].End - 1
			}
		}
	}
	var visit func(*Node)
	visit = func(n *Node) {
		if n == nil {
			return
		}
		if n.Kind == Scalar {
			scanTo(n.Span.Start)
			at = max(at, n.Span.End)
		}
		for _, item := range n.Items {
			visit(item)
		}
		for _, pair := range n.Pairs {
			visit(pair.Key)
			visit(pair.Value)
		}
	}
	visit(root)
	scanTo(len(source))
	return found
}
