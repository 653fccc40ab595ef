package stack

import (
	"github.com/infra-lsp/infra-lsp/internal/docs"
)

// Hover documents the key at offset.
func Hover(f File, offset int, plain bool) (docs.Hover, bool) {
	for _, n := range entries(f.Text, f.IsManifest) {
		if n.isItem || !n.key.Contains(offset) {
			continue
		}
		if s, name := newReader(f).locate(n); s != nil && s.find(name) != nil {
			return docs.Hover{Span: n.key, Text: docs.Describe(s.subject(s.find(name)), docs.Options{Plain: plain})}, true
		}
	}
	return docs.Hover{}, false
}
