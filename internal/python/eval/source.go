package eval

import (
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Source is a parsed file. It is immutable and depends on no other file, so Programs may share it.
type Source struct {
	Path string
	Tree *syntax.Module

	names   func() *names
	ignores func() finding.Ignores
}

// NewSource returns the Source for the tree parsed from path.
func NewSource(path string, tree *syntax.Module) *Source {
	s := &Source{Path: path, Tree: tree}
	s.names = sync.OnceValue(func() *names { return bindNames(s) })
	s.ignores = sync.OnceValue(func() finding.Ignores { return finding.ReadIgnores(tree.Source, tree.Comments) })
	return s
}

// Calls returns every call in s, outer ones before those inside them.
func (s *Source) Calls() []*syntax.Call { return s.names().calls }

// Assigns reports whether s sets an attribute of this name on anything.
func (s *Source) Assigns(attribute string) bool { return len(s.names().stores[attribute]) > 0 }

// ImportRef is the top-level package that an absolute import names.
type ImportRef struct {
	Name string
	Span text.Span
	Stmt *syntax.Import
}

// Imports returns the absolute imports of s, wherever they stand.
func (s *Source) Imports() []ImportRef {
	var refs []ImportRef
	add := func(stmt *syntax.Import, path []syntax.Ident) {
		if len(path) > 0 && path[0].Text != "" {
			refs = append(refs, ImportRef{path[0].Text, path[0].Span, stmt})
		}
	}
	for _, stmt := range s.names().imports {
		switch {
		case !stmt.From:
			for _, alias := range stmt.Names {
				add(stmt, alias.Path)
			}
		case stmt.Level == 0:
			add(stmt, stmt.Module)
		}
	}
	return refs
}

// Ignored reports whether a comment on the line at offset silences rule.
func (s *Source) Ignored(offset int, rule string) bool { return s.ignores().Silences(offset, rule) }

// HasDirective reports whether the line at offset has an ignore comment, whatever rules it names.
func (s *Source) HasDirective(offset int) bool { return s.ignores().OnLine(offset) }
