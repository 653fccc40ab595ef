package workspace

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

// RepositorySourcesWith returns the Python files of the file's repository that have one of words. It parses no others.
func (f *File) RepositorySourcesWith(words ...string) []*index.Source {
	return f.RepositorySourcesWhere(func(text string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	})
}

// RepositorySourcesWhere is RepositorySourcesWith for any test of a file's text.
func (f *File) RepositorySourcesWhere(takes func(text string) bool) []*index.Source {
	paths := f.host.Files()
	sources := make([]*index.Source, len(paths))
	parallel.For(len(paths), func(i int) {
		c := f.Snapshot().content(paths[i])
		text := c.text
		if text == "" {
			text = c.parsed().text
		}
		if takes(text) {
			sources[i] = c.parsed().source
		}
	})
	return slices.DeleteFunc(sources, func(s *index.Source) bool { return s == nil })
}

// IsPreview reports whether the file's Program is narrowed to one program.
func (f *File) IsPreview() bool { return f.preview != nil }
