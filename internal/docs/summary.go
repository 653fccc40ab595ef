package docs

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

const sentenceLength = 200

// Summary returns whether s is a resource, a function or a property, and the first sentence of its documentation.
func Summary(s Subject) (kind, summary string) {
	if s.Property != nil {
		return "property", doctext.Clean(s.Property.Doc.Text()).Sentence(sentenceLength)
	}
	kind = "resource" // also one that is written by hand, and so is opaque
	if _, ok := s.Member.(*catalog.Function); ok {
		kind = "function"
	}
	return kind, doctext.ParsePage(s.Member.Declared().Doc.Text()).Summary.Sentence(sentenceLength)
}
