// Package eval runs Python programs on abstract values, and answers questions from what it has seen: what an
// expression is (Values), where its value ends up (Flow, Expected), and what a program would register (Models).
//
// Nothing of the program is executed. Where code is not evaluated its values are Unknown, and an object that is
// handed to it escapes. docs/architecture.md follows a small program through the steps.
package eval

import (
	"context"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Host supplies a Program's files. Paths are absolute and clean. It must be safe for concurrent use.
type Host interface {
	// Source returns the file at path, the same pointer each time, or nil when it is absent or unreadable.
	Source(path string) *index.Source
	// Outline returns the outline of that Source, or nil. It need not keep the file's tree in memory.
	Outline(path string) *index.Outline
	// MayBeFolder reports false if there is certainly no file below path.
	MayBeFolder(path string) bool
	// Catalog returns the providers of the project that path belongs to. It is never nil.
	Catalog(path string) catalog.Catalog
	// Files lists every Python file of the repository, sorted. It may have to walk all of it.
	Files() []string
	// ImportRoots returns the folders, besides its own ancestors, in which path's imports are looked up.
	ImportRoots(path string) []string
	// Installable reports whether path belongs to a package that may have users outside the repository.
	Installable(path string) bool
}

// Program is an immutable view of a repository's files. It is safe for concurrent use.
type Program struct {
	ctx     context.Context
	host    Host
	imports *imports.Resolver
	scope
	preview *preview // the scope, if it is one

	sources     sync.Map // the ID of a tree → *index.Source
	cache       memo.Map[any, any]
	mentions    sync.Map // annotation → []TypeReference
	evaluations memo.Map[job, *evaluation]
	logs        memo.Map[*index.Source, *sharedLogs]
}

// NewProgram returns a Program that reads files from h as they are needed.
// Once ctx has ended, its answers mean nothing.
func NewProgram(ctx context.Context, h Host) *Program { return newProgram(ctx, h, nil) }

func newProgram(ctx context.Context, h Host, narrowed *preview) *Program {
	p := &Program{ctx: ctx, host: h, imports: imports.NewResolver(h, narrowed != nil)}
	if p.scope = (repository{p}); narrowed != nil {
		p.preview = &preview{p, narrowed.path, narrowed.Extent}
		p.scope = p.preview
	}
	return p
}

// With returns a Program in which s stands for the file at its path, or p itself if it does already.
func (p *Program) With(s *index.Source) *Program {
	if p.source(s.Path) == s {
		return p
	}
	patched := newProgram(p.ctx, patchedHost{p.host, s}, p.preview)
	patched.source(s.Path)
	return patched
}

type patchedHost struct {
	Host
	patch *index.Source
}

func (h patchedHost) SDKAt(dir string) *catalog.Package {
	if sdks, ok := h.Host.(imports.SDKHost); ok {
		return sdks.SDKAt(dir)
	}
	return nil
}

func (h patchedHost) Source(path string) *index.Source {
	if path == h.patch.Path {
		return h.patch
	}
	return h.Host.Source(path)
}

func (h patchedHost) Outline(path string) *index.Outline {
	if path == h.patch.Path {
		return h.patch.Outline()
	}
	return h.Host.Outline(path)
}

// source returns the file at path, which may be empty, or nil.
func (p *Program) source(path string) *index.Source {
	if path == "" {
		return nil
	}
	s := p.host.Source(path)
	if s != nil {
		if _, known := p.sources.Load(s.Tree.TreeID()); !known {
			p.sources.Store(s.Tree.TreeID(), s)
		}
	}
	return s
}

// SourceOf returns the file that n is in. n must come from a tree that p has read.
func (p *Program) SourceOf(n syntax.Node) *index.Source {
	s, _ := p.sources.Load(n.TreeID())
	source, _ := s.(*index.Source)
	return source
}

// Cached computes the answer to a query once for p. The type of key names the query, which must never
// lead back to itself.
func Cached[V any](p *Program, key any, compute func() V) V {
	return p.cache.Get(key, func() any { return compute() }).(V)
}

// Resolver answers questions about a Program. It is for one goroutine, and cheap to make.
type Resolver struct {
	*Program
	home   *index.Source
	strict bool

	facts   map[*index.Source]*facts
	flows   map[syntax.Expr]*Flow
	library map[*index.Symbol]set
}

// Resolver returns a Resolver for questions about s, which may be a patched copy of the host's file.
// Its answers are about the code that runs, or failing that about what would run.
func (p *Program) Resolver(s *index.Source) *Resolver {
	return &Resolver{
		Program: p.With(s), home: s,
		facts: map[*index.Source]*facts{}, flows: map[syntax.Expr]*Flow{}, library: map[*index.Symbol]set{},
	}
}

// StrictResolver is Resolver for a rewrite. Its answers cover all that can happen, and that includes what
// the users of an installable package may do.
func (p *Program) StrictResolver(s *index.Source) *Resolver {
	r := p.Resolver(s)
	r.strict = true
	return r
}

// SourceOf is Program.SourceOf, with a short cut for r's own file.
func (r *Resolver) SourceOf(n syntax.Node) *index.Source {
	if n.TreeID() == r.home.Tree.TreeID() {
		return r.home
	}
	return r.Program.SourceOf(n)
}

// Source returns the file that r was made for.
func (r *Resolver) Source() *index.Source { return r.home }

// InTest reports whether r's own file is one that pytest would collect.
func (r *Resolver) InTest() bool { return isTest(r.home.Path) }

// Catalog returns the providers of the project that r's own file belongs to.
func (r *Resolver) Catalog() catalog.Catalog { return r.host.Catalog(r.home.Path) }
