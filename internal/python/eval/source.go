package eval

import (
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Source is a parsed file. It is immutable and depends on no other file, so Programs may share it.
type Source struct {
	Path string
	Tree *syntax.Module

	names      func() *names
	directives func() []directive
}

// NewSource returns the Source for the tree parsed from path.
func NewSource(path string, tree *syntax.Module) *Source {
	s := &Source{Path: path, Tree: tree}
	s.names = sync.OnceValue(func() *names { return bindNames(s) })
	s.directives = sync.OnceValue(func() []directive { return readDirectives(tree) })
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

// directive is an "infra-lsp: ignore" comment. No rules means all of them.
type directive struct {
	line  text.Span
	rules []string
}

// Ignored reports whether a comment on the line at offset silences rule.
func (s *Source) Ignored(offset int, rule string) bool {
	all := s.directives()
	i, found := slices.BinarySearchFunc(all, offset, func(d directive, offset int) int {
		if d.line.Contains(offset) {
			return 0
		}
		return d.line.Start - offset
	})
	return found && (all[i].rules == nil || slices.Contains(all[i].rules, rule))
}

// HasDirective reports whether the line at offset has an ignore comment, whatever rules it names.
func (s *Source) HasDirective(offset int) bool {
	return slices.ContainsFunc(s.directives(), func(d directive) bool { return d.line.Contains(offset) })
}

func readDirectives(tree *syntax.Module) []directive {
	var found []directive
	for _, comment := range tree.Comments {
		// The directive may follow another tool's: "# noqa  # infra-lsp: ignore".
		for part := range strings.SplitSeq(tree.Source[comment.Start:comment.End], "#") {
			if rules, ok := parseDirective(part); ok {
				start := strings.LastIndexAny(tree.Source[:comment.Start], "\r\n") + 1
				found = append(found, directive{text.Span{Start: start, End: comment.End}, rules})
				break
			}
		}
	}
	return found
}

func parseDirective(text string) (rules []string, ok bool) {
	for _, word := range []string{"infra-lsp:", "ignore"} {
		if text, ok = strings.CutPrefix(strings.TrimSpace(text), word); !ok {
			return nil, false
		}
	}
	list, bracketed := strings.CutPrefix(strings.TrimLeft(text, " \t"), "[")
	if !bracketed {
		return nil, text == "" || strings.ContainsAny(text[:1], " \t:,;.")
	}
	list, _, _ = strings.Cut(list, "]")
	for rule := range strings.SplitSeq(list, ",") {
		rules = append(rules, strings.TrimSpace(rule))
	}
	return rules, true
}
