package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

type jobKind uint8

const (
	runProgram  jobKind = iota
	runWhole            // a program, and then the functions of its entry file that it does not call
	runUnused           // the functions of one file that no program calls
	runExported         // all that unknown code can do with the names of one file
)

// job says what to evaluate. Jobs share no state, so they run side by side.
type job struct {
	kind       jobKind
	source     *index.Source
	use        Use         // of runExported: who the unknown code is
	traced     syntax.Expr // may be nil
	deployment *deployment // nil unless the job is for one stack
}

// evaluation is the result of a job. It does not change.
type evaluation struct {
	model, partial *model.Program
	logs           map[*syntax.Module]*log
	steps          int
	gaveUp         syntax.Node // where it ran out of its bounds, so that it has no logs; or nil
}

// preview narrows a Program to what the editor can wait for.
type preview struct{ path, entry string }

// Preview returns a Program that answers for s from s itself and the one program whose entry file is
// entry, or "" for none. It needs no walk of the repository.
func (p *Program) Preview(s *index.Source, entry string) *Program {
	if imports.IsMain(s.Path) {
		entry = ""
	}
	return newProgram(p.ctx, patchedHost{p.host, s}, &preview{s.Path, entry})
}

// EntryOf returns the entry to pass to Preview for later versions of s. It needs the whole import graph.
func (p *Program) EntryOf(s *index.Source) string {
	// Of the programs that are quick enough, the one that runs most of s shows most of it.
	best, most := "", 0
	for _, j := range p.programsOf(s, false) {
		e := p.result(j)
		if l := e.logs[s.Tree]; l != nil && j.source != s && e.steps <= previewSteps && len(l.called) > most {
			best, most = j.source.Path, len(l.called)
		}
	}
	return best
}

// Models returns what the programs that contain s would register, and what the functions that none calls would.
func (p *Program) Models(s *index.Source) (models []*model.Program) {
	p = p.With(s)
	for _, e := range p.results(p.jobsOf(s, false)) {
		for _, m := range []*model.Program{e.model, e.partial} {
			if m.Limit != nil || len(m.Resources)+len(m.Invokes)+len(m.Config)+len(m.Exports)+len(m.References)+len(m.Fragments) > 0 {
				models = append(models, m)
			}
		}
	}
	return models
}

func (p *Program) results(jobs []job) []*evaluation {
	results := make([]*evaluation, len(jobs))
	parallel.For(len(jobs), func(i int) { results[i] = p.result(jobs[i]) })
	return results
}

func (p *Program) result(j job) *evaluation {
	if j.traced != nil {
		return p.evaluate(j)
	}
	return p.evaluations.Get(j, func() *evaluation { return p.evaluate(j) })
}

// dependents returns s and the files that import both it and Pulumi, at any remove. Unless strict, nothing imports a __main__.py.
func (p *Program) dependents(s *index.Source, strict bool) (sources []*index.Source) {
	var paths []string
	switch {
	case p.preview != nil:
		paths = []string{s.Path}
		if p.preview.path != s.Path {
			paths = append(paths, p.preview.path)
		}
	case imports.IsMain(s.Path) && !strict:
		paths = []string{s.Path}
	default:
		paths = p.imports.Graph().Dependents(s.Path)
	}
	for _, path := range paths {
		if source := p.source(path); source != nil && (source == s || p.reachesPulumi(source) && (strict || !p.isPlainTest(source))) {
			sources = append(sources, source)
		}
	}
	return sources
}

// isPlainTest recognises a test that does not import Pulumi itself.
func (p *Program) isPlainTest(s *index.Source) bool {
	return isTest(s) && !p.imports.UsesPulumi(s.Path) && p.preview == nil && len(p.imports.Graph().Importers(s.Path)) == 0
}

// standsAlone reports whether s is evaluated by one job, which calls what s itself leaves uncalled.
func (p *Program) standsAlone(s *index.Source) bool {
	if p.preview != nil {
		return s.Path == p.preview.path && p.source(p.preview.entry) == nil
	}
	return imports.IsMain(s.Path) || len(p.imports.Graph().Importers(s.Path)) == 0
}

func (p *Program) programsOf(s *index.Source, strict bool) (jobs []job) {
	if p.preview != nil {
		if entry := p.source(p.preview.entry); entry != nil {
			return []job{{kind: runProgram, source: entry}}
		}
	}
	sources := p.dependents(s, strict)
	for _, source := range sources {
		if p.preview == nil && !strict && len(sources) > 1 && !p.reachesPulumi(source) {
			continue
		}
		if p.standsAlone(source) {
			jobs = append(jobs, job{kind: runWhole, source: source})
		} else if p.preview == nil && p.imports.Graph().IsEntry(source.Path) {
			jobs = append(jobs, job{kind: runProgram, source: source})
		}
	}
	return jobs
}

// jobsOf returns the jobs that can evaluate the code of s, or handle the objects that it makes.
func (p *Program) jobsOf(s *index.Source, strict bool) []job {
	type query struct {
		*index.Source
		strict bool
	}
	return Cached(p, query{s, strict}, func() []job {
		jobs := p.programsOf(s, strict)
		p.results(jobs)
		for _, source := range p.dependents(s, strict) {
			jobs = append(jobs, p.remainderOf(source)...)
			if strict {
				jobs = append(jobs, p.exportsOf(source)...)
			}
		}
		return jobs
	})
}

// remainderOf returns the job that evaluates what no program and no importer of s does, if there is any of that.
func (p *Program) remainderOf(s *index.Source) []job {
	type query *index.Source
	return Cached(p, query(s), func() []job {
		if p.standsAlone(s) || p.preview == nil && !p.reachesPulumi(s) && len(p.programsOf(s, false)) > 0 && len(s.Functions()) > maxPlainFunctions {
			return nil
		}
		if !slices.ContainsFunc(p.results(p.programsOf(s, false)), func(e *evaluation) bool { return e.hasRun(s) }) {
			return []job{{kind: runWhole, source: s}} // only dead code imports it
		}
		if called := p.calledIn(s); slices.ContainsFunc(s.Functions(), func(def *syntax.FuncDef) bool { return isTopLevel(def) && !called[def] }) {
			return []job{{kind: runUnused, source: s}}
		}
		return nil
	})
}

// maxPlainFunctions is the size up to which the unused functions of a file that knows nothing of Pulumi are evaluated.
const maxPlainFunctions = 16

func (e *evaluation) hasRun(s *index.Source) bool {
	return e.gaveUp != nil || e.logs[s.Tree] != nil && (len(e.logs[s.Tree].values) > 0 || len(s.Calls()) == 0)
}

// isTopLevel reports whether def is made when its module is imported.
func isTopLevel(def syntax.Node) bool {
	for n := def.Parent(); n != nil; n = n.Parent() {
		if _, ok := n.(*syntax.FuncDef); ok {
			return false
		}
	}
	return !isLambda(def)
}

// calledIn returns the functions of s that programs call, or the unused functions of the files that import s.
func (p *Program) calledIn(s *index.Source) map[syntax.Node]bool {
	type query *index.Source
	return Cached(p, query(s), func() map[syntax.Node]bool {
		called := map[syntax.Node]bool{}
		add := func(jobs []job) {
			for _, e := range p.results(jobs) {
				if l := e.logs[s.Tree]; l != nil {
					for _, def := range l.called {
						called[def] = true
					}
				}
			}
		}
		add(p.programsOf(s, false))
		if !slices.ContainsFunc(s.Functions(), func(def *syntax.FuncDef) bool { return isTopLevel(def) && !called[def] }) {
			return called
		}
		// Files that import each other do not wait for each other.
		below := map[string]bool{s.Path: true}
		if p.preview == nil {
			below = p.imports.Graph().Dependencies(s.Path)
		}
		for _, importer := range p.dependents(s, false) {
			if !below[importer.Path] {
				add(p.remainderOf(importer))
			}
		}
		return called
	})
}

// exportsOf returns the jobs for code that may import s and cannot be evaluated.
func (p *Program) exportsOf(s *index.Source) (jobs []job) {
	if p.preview != nil {
		return nil
	}
	if p.isPublic(s) {
		jobs = append(jobs, job{kind: runExported, source: s, use: Use{UseExported, s.Tree}})
	}
	graph := p.imports.Graph()
	if !imports.IsMain(s.Path) && graph.HasUnreadableNeighbour(s.Path) {
		return append(jobs, job{kind: runExported, source: s, use: Use{UseUnknown, s.Tree}})
	}
	if loader := p.source(graph.Loader(s.Path)); loader != nil {
		for _, c := range loader.Calls() {
			if lookup, ok := loader.LookupAt(c); ok && !lookup.Whole {
				return append(jobs, job{kind: runExported, source: s, use: Use{UseUnknown, c.Func}})
			}
		}
	}
	for _, path := range graph.Importers(s.Path) {
		if importer := p.source(path); len(importer.Tree.Errors) > 0 || !p.reachesPulumi(importer) && !p.reachesPulumi(s) {
			return append(jobs, job{kind: runExported, source: s, use: Use{UseUnknown, p.importOf(s, importer)}})
		}
	}
	return jobs
}

// isPublic reports whether code outside the repository may import s.
func (p *Program) isPublic(s *index.Source) bool {
	return !imports.IsMain(s.Path) && !isTest(s) && p.host.Installable(s.Path)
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

// MeetsPulumi reports whether s can run in one program with a file that imports Pulumi or an SDK. An
// application's other code, which can be most of a repository, has nothing to be judged.
func (p *Program) MeetsPulumi(s *index.Source) bool {
	switch {
	case p.imports.UsesPulumi(s.Path):
		return true
	case p.isPlainTest(s):
		return false
	case p.preview != nil:
		return p.preview.entry != "" || slices.ContainsFunc(s.Outline().Imports, func(i index.Import) bool { return len(p.imports.Runs(s.Path, i)) > 0 })
	}
	return p.imports.Graph().NearPulumi(s.Path) && slices.ContainsFunc(p.dependents(s, false), p.reachesPulumi)
}

// IsExported reports whether another file may read a name at the top level of s.
func (p *Program) IsExported(s *index.Source, name string) bool {
	if s.Globals().Symbols["__all__"] != nil && p.spells(s, name, false) || imports.IsInit(s.Path) {
		return true
	}
	if p.preview != nil {
		return !imports.IsMain(s.Path)
	}
	return p.imports.Graph().Loader(s.Path) != "" || slices.ContainsFunc(p.imports.Graph().Dependents(s.Path), func(path string) bool {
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

// spells reports whether s has name in a string, or as an attribute of anything but a library.
func (p *Program) spells(s *index.Source, name string, orAttribute bool) (found bool) {
	if !strings.Contains(s.Tree.Source, name) {
		return false
	}
	syntax.Inspect(s.Tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Str:
			value, _ := s.Tree.StringValue(n)
			found = found || value == name || strings.HasSuffix(value, "."+name)
		case *syntax.Attribute:
			found = found || orAttribute && n.Attr.Text == name && !isLibrary(p.Denotes(n.Value, n))
		}
		return !found
	})
	return found
}
