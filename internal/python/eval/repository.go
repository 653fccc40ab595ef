package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// repository is the scope in which every file counts. It reads the import graph.
type repository struct{ p *Program }

func (r repository) graph() *imports.Graph { return r.p.imports.Graph() }

func (r repository) dependents(s *index.Source, strict bool) []*index.Source {
	if imports.IsMain(s.Path) && !strict {
		return []*index.Source{s}
	}
	type query struct {
		*index.Source
		strict bool
	}
	return Cached(r.p, query{s, strict}, func() (sources []*index.Source) {
		for _, path := range r.graph().Dependents(s.Path) {
			if path == s.Path {
				sources = append(sources, s)
			} else if r.p.imports.ReachesPulumi(path) && (strict || !r.isPlainTest(path)) {
				sources = append(sources, r.p.source(path))
			}
		}
		return sources
	})
}

func (r repository) dependencies(s *index.Source) map[string]bool {
	return r.graph().Dependencies(s.Path)
}

// isPlainTest recognises a test that does not import Pulumi itself.
func (r repository) isPlainTest(path string) bool {
	return isTest(path) && !r.p.imports.UsesPulumi(path) && len(r.graph().Importers(path)) == 0
}

func (r repository) standsAlone(s *index.Source) bool {
	return imports.IsMain(s.Path) || len(r.graph().Importers(s.Path)) == 0
}

func (r repository) programsOf(s *index.Source, strict bool) []job {
	type query struct {
		*index.Source
		strict bool
	}
	return Cached(r.p, query{s, strict}, func() (jobs []job) {
		sources := r.dependents(s, strict)
		for _, source := range sources {
			switch {
			case source == s && !strict && len(sources) > 1 && !r.p.reachesPulumi(s):
			case r.standsAlone(source):
				jobs = append(jobs, job{kind: runWhole, source: source})
			case r.graph().IsEntry(source.Path):
				jobs = append(jobs, job{kind: runProgram, source: source})
			}
		}
		return jobs
	})
}

// A file that knows nothing of Pulumi cannot call an SDK, so its unused functions matter only for what they do
// with the lists and dicts that a program sends.
func (r repository) skipsUnused(s *index.Source) bool {
	if r.p.reachesPulumi(s) {
		return false
	}
	programs := r.p.results(r.programsOf(s, false))
	return len(programs) > 0 && !slices.ContainsFunc(programs, func(e *evaluation) bool {
		l := e.logs[s.Tree]
		return l != nil && len(l.arrivals)+len(l.holds) > 0
	})
}

func (r repository) meetsPulumi(s *index.Source) bool {
	return !r.isPlainTest(s.Path) && r.graph().NearPulumi(s.Path) && slices.ContainsFunc(r.dependents(s, false), r.p.reachesPulumi)
}

func (r repository) exportsOf(s *index.Source) []job {
	type query *index.Source
	return Cached(r.p, query(s), func() []job {
		if isTest(s.Path) && r.standsAlone(s) { // its job has run all that pytest would
			return nil
		} else if at := r.unknownImporter(s); at != nil { // it can do all that a package's users can
			return []job{{kind: runExported, source: s, use: Use{UseUnknown, at}}}
		} else if r.p.isPublic(s) {
			return []job{{kind: runExported, source: s, use: Use{UseExported, s.Tree}}}
		}
		return nil
	})
}

// unknownImporter returns the place that shows that code of the repository may import s without being evaluated, or nil.
func (r repository) unknownImporter(s *index.Source) syntax.Node {
	p, graph := r.p, r.graph()
	if !imports.IsMain(s.Path) && graph.HasUnreadableNeighbour(s.Path) {
		return s.Tree
	}
	if loader := p.source(graph.Loader(s.Path)); loader != nil {
		for _, c := range loader.Calls() {
			if lookup, ok := loader.LookupAt(c); ok && !lookup.Whole {
				return c.Func
			}
		}
	}
	for _, path := range graph.Importers(s.Path) {
		if p.host.Outline(path).Broken || !p.imports.ReachesPulumi(path) && !p.reachesPulumi(s) {
			return p.importOf(s, p.source(path))
		}
	}
	return nil
}

// isPublic reports whether code outside the repository may import s.
func (p *Program) isPublic(s *index.Source) bool {
	return !imports.IsMain(s.Path) && !isTest(s.Path) && p.host.Installable(s.Path)
}

// importOf returns the statement by which importer runs s, or else its whole tree.
func (p *Program) importOf(s, importer *index.Source) syntax.Node {
	for _, stmt := range importer.ImportStatements() {
		for _, alias := range stmt.Names {
			if i, ok := index.ImportOf(alias); ok && slices.Contains(p.imports.Runs(importer.Path, i), s.Path) {
				return stmt
			}
		}
	}
	return importer.Tree
}

func (r repository) hasReader(s *index.Source, name string) bool {
	p := r.p
	return r.graph().Loader(s.Path) != "" || slices.ContainsFunc(r.graph().Dependents(s.Path), func(path string) bool {
		other := p.source(path)
		if other == s || other == nil {
			return false
		}
		for _, i := range other.Outline().Imports {
			if (i.Name == name || i.Name == "*") && len(p.imports.Runs(other.Path, i)) > 0 {
				sym := other.Globals().Symbols[name]
				if i.Name == name || imports.IsInit(other.Path) || sym != nil && len(sym.Reads) > 0 {
					return true
				}
			}
		}
		return len(other.Outline().Lookups) > 0 || p.spells(other, name, true)
	})
}
