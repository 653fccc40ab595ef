package stack

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// KnownKey is a key that its provider has.
type KnownKey struct {
	Span     text.Span
	Property *catalog.Property
	// Shape is that of a list or a mapping below the key. Text and secrets can hold any, as JSON.
	Shape rules.Shape
}

// Keys returns the known keys of a file, at any depth, in order.
func Keys(f File) (keys []KnownKey) {
	r := newReader(f)
	for _, n := range entries(f.Text, f.IsManifest) {
		if s, name := r.judged(n); s != nil && s.find(name) != nil {
			keys = append(keys, KnownKey{n.key, s.find(name), n.shape()})
		}
	}
	return keys
}

func (n *node) shape() rules.Shape {
	switch {
	case len(n.children) == 0 || n.children[0].bare || n.children[0].name == secureKey:
		return rules.AnyShape
	case n.children[0].isItem:
		return rules.Sequence
	}
	return rules.Mapping
}
