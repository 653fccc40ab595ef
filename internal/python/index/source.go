// Package index has what one Python file says by its text alone: its scopes, the definitions and uses
// of its names, and its imports. It depends on no other file, so snapshots share it.
package index

import (
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Source is a parsed file. It is immutable, and safe for concurrent use.
type Source struct {
	Path string
	Tree *syntax.Module

	names      func() *names
	outline    func() *Outline
	ignores    func() finding.Ignores
	attributes memo.Map[*syntax.ClassDef, map[string][]syntax.Expr]
}

// NewSource returns the Source for the tree parsed from path.
func NewSource(path string, tree *syntax.Module) *Source {
	s := &Source{Path: path, Tree: tree}
	s.names = sync.OnceValue(func() *names { return bindNames(tree) })
	s.outline = sync.OnceValue(s.readOutline)
	s.ignores = sync.OnceValue(func() finding.Ignores { return finding.ReadIgnores(tree.Source, tree.Comments) })
	return s
}

// Ignored reports whether a comment on the line at offset silences rule.
func (s *Source) Ignored(offset int, rule string) bool { return s.ignores().Silences(offset, rule) }

// Ignores returns the file's ignore comments.
func (s *Source) Ignores() finding.Ignores { return s.ignores() }

// HasDirective reports whether the line at offset has an ignore comment, whatever rules it names.
func (s *Source) HasDirective(offset int) bool { return s.ignores().OnLine(offset) }

// Attributes returns the annotations that a class gives its attributes, in its body or as "self.name: T".
func (s *Source) Attributes(def *syntax.ClassDef) map[string][]syntax.Expr {
	return s.attributes.Get(def, func() map[string][]syntax.Expr {
		found := map[string][]syntax.Expr{}
		syntax.Inspect(def, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.AnnAssign:
				if _, onSelf := n.Target.(*syntax.Attribute); onSelf || s.ScopeOf(n).Node == syntax.Node(def) {
					found[syntax.LastName(n.Target)] = append(found[syntax.LastName(n.Target)], n.Annotation)
				}
			case *syntax.ClassDef:
				return n == def
			case syntax.Expr:
				return false
			}
			return true
		})
		return found
	})
}

// Calls returns every call in s, outer ones before those inside them.
func (s *Source) Calls() []*syntax.Call { return s.names().calls }

// Functions returns every def in s, in order.
func (s *Source) Functions() []*syntax.FuncDef { return s.names().functions }

// Stores returns the places where s sets an attribute of this name on anything.
func (s *Source) Stores(attribute string) []*syntax.Attribute { return s.names().stores[attribute] }

// Assigns reports whether s sets an attribute of this name on anything.
func (s *Source) Assigns(attribute string) bool { return len(s.Stores(attribute)) > 0 }

// ImportStatements returns the imports of s, wherever they stand.
func (s *Source) ImportStatements() []*syntax.Import { return s.names().imports }

// StarImports returns each "from m import *".
func (s *Source) StarImports() []*syntax.Import { return s.names().stars }

// ImportRef is the top-level package that an absolute import names.
type ImportRef struct {
	Name string
	Span syntax.Span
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
