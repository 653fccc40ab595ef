package stack

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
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
	value  text.Span // of a scalar, without its quotes
}

// entries returns the keys and items of a file at any depth, in order. In Pulumi.yaml, the value of a setting
// stands in for its declaration.
func entries(source string, isManifest bool) []*node {
	l := lister{source: source, isManifest: isManifest}
	l.addValue(&node{}, yaml.Parse(source).Root)
	return l.nodes
}

type lister struct {
	source     string
	isManifest bool
	nodes      []*node
}

func (l *lister) add(parent, n *node) *node {
	if !n.isItem {
		n.name = l.source[n.key.Start:n.key.End]
	}
	n.parent, parent.children, l.nodes = parent, append(parent.children, n), append(l.nodes, n)
	return n
}

func (l *lister) addValue(owner *node, value *yaml.Node) {
	for _, item := range value.Items {
		l.addValue(l.add(owner, &node{isItem: true}), item)
	}
	for _, pair := range value.Pairs {
		n := l.add(owner, &node{key: pair.Key.Span, quoted: pair.Key.Style == yaml.Quoted, bare: pair.Value == nil})
		inner := pair.Value
		if l.isManifest && isSetting(n) && inner != nil && inner.Kind == yaml.Mapping {
			inner = inner.Get("value")
		}
		if inner != nil {
			l.addValue(n, inner)
		}
	}
	switch {
	case value.Kind != yaml.Scalar || value.Style == yaml.Block:
	case l.startsLine(value.Span.Start):
		l.addBareKeys(owner, value)
	default:
		owner.value = value.Span
	}
}

// startsLine reports whether only indentation, dashes and a quote come before an offset on its line.
func (l *lister) startsLine(offset int) bool {
	before := strings.TrimRight(l.source[:offset], " -\"'")
	return before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}

// addBareKeys takes each line of a scalar for a key. Until the first key of a mapping has its colon,
// YAML reads the mapping as text.
func (l *lister) addBareKeys(owner *node, scalar *yaml.Node) {
	for at := scalar.Span.Start; at < scalar.Span.End; {
		end := min(text.LineEnd(l.source, at), scalar.Span.End)
		if word := strings.TrimLeft(l.source[at:end], " \t"); word != "" {
			l.add(owner, &node{key: text.Span{Start: end - len(word), End: end}, quoted: scalar.Style == yaml.Quoted, bare: true})
		}
		at = end + 1
	}
}
