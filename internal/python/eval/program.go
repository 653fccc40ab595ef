// Package eval answers two questions about an expression in a user's program: what it is
// (Values), and where its value ends up (Flow, Expected). It does not know what is done with the answers.
//
// Both answers err on the side of doubt. Values includes Unknown wherever some value is out of
// sight, and Flow lists every use that it cannot follow.
package eval

import (
	"context"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Host supplies a Program's files. Paths are absolute and clean. It must be safe for concurrent use.
type Host interface {
	// Source returns the file at path, the same pointer each time, or nil when it is absent or unreadable.
	Source(path string) *Source
	// Catalog returns the providers of the project that path belongs to. It is never nil.
	Catalog(path string) catalog.Catalog
	// Files lists every Python file of the repository. It is called only when a value leaves its file.
	Files() []string
	// ImportRoots returns the folders, besides its own ancestors, in which path's imports are looked up.
	ImportRoots(path string) []string
	// Installable reports whether path belongs to a package that can be installed elsewhere.
	Installable(path string) bool
}

// Program is an immutable view of a repository's files. It is safe for concurrent use.
type Program struct {
	ctx     context.Context
	host    Host
	sources sync.Map // *syntax.Module → *Source
	shared  sync.Map // answers that hold for every Resolver; see remember
	files   func() []*Source
	links   func() *links
}

// NewProgram returns a Program that reads files from h as they are needed.
// Once ctx has ended, its answers mean nothing.
func NewProgram(ctx context.Context, h Host) *Program {
	p := &Program{ctx: ctx, host: h}
	p.files = sync.OnceValue(p.readAll)
	p.links = sync.OnceValue(p.link)
	return p
}

// With returns a Program in which s stands for the file at its path, or p itself if it does already.
func (p *Program) With(s *Source) *Program {
	if p.source(s.Path) == s {
		return p
	}
	patched := NewProgram(p.ctx, patchedHost{p.host, s})
	patched.source(s.Path)
	return patched
}

type patchedHost struct {
	Host
	patch *Source
}

func (h patchedHost) Source(path string) *Source {
	if path == h.patch.Path {
		return h.patch
	}
	return h.Host.Source(path)
}

func (p *Program) source(path string) *Source {
	s := p.host.Source(path)
	if s != nil {
		if _, known := p.sources.Load(s.Tree); !known {
			p.sources.Store(s.Tree, s)
		}
	}
	return s
}

// SourceOf returns the file that n is in. n must come from a tree that p has read.
func (p *Program) SourceOf(n syntax.Node) *Source {
	s, _ := p.sources.Load(rootOf(n))
	source, _ := s.(*Source)
	return source
}

func rootOf(n syntax.Node) syntax.Node {
	for parent := n.Parent(); parent != nil; parent = n.Parent() {
		n = parent
	}
	return n
}

func (p *Program) readAll() []*Source {
	paths := p.host.Files()
	all := make([]*Source, len(paths))
	parallel.For(len(paths), func(i int) { all[i] = p.source(paths[i]) })
	read := all[:0]
	for _, s := range all {
		if s != nil {
			read = append(read, s)
		}
	}
	return read
}

// Resolver answers questions about a Program. It is for one goroutine, and cheap to make.
type Resolver struct {
	*Program
	home   *Source
	values map[syntax.ID]answer[[]Value]
	memo   map[any]answer[any]
	cycles int // how often an answer has rested on a question that was still open
	depth  int // how many calls of Values are under way
	spent  int // the steps that walks have taken beyond their free ones

	taken    int // those that walks have taken for the open questions
	circling int // those that went into circular answers
	searches int // how many calls of search are under way
}

// Resolver returns a Resolver for questions about s, which may be a patched copy of the host's file.
func (p *Program) Resolver(s *Source) *Resolver {
	return &Resolver{
		Program: p.With(s),
		home:    s,
		values:  map[syntax.ID]answer[[]Value]{},
		memo:    map[any]answer[any]{},
	}
}

// SourceOf is Program.SourceOf, with a short cut for r's own file.
func (r *Resolver) SourceOf(n syntax.Node) *Source {
	if n = rootOf(n); n == syntax.Node(r.home.Tree) {
		return r.home
	}
	return r.Program.SourceOf(n)
}

// Source returns the file that r was made for.
func (r *Resolver) Source() *Source { return r.home }
