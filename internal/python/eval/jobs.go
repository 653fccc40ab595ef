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
	giveUp              // stands for jobs that are not run
)

// job says what to evaluate. Jobs share no state, so they run side by side.
type job struct {
	kind       jobKind
	source     *index.Source
	use        Use         // of runExported: who the unknown code is
	traced     syntax.Expr // may be nil
	deployment *deployment // nil unless the job is for one stack
	marks      *marks      // of Program.Mark, or nil
}

// evaluation is the result of a job. It does not change.
type evaluation struct {
	model, partial *model.Program
	logs           map[*syntax.Module]*log
	steps          int         // of all its attempts
	gaveUp         syntax.Node // where it ran out of its bounds, so that it has no logs; or nil
}

// scope says which files of a repository count for a question: all of them, or those of a preview.
type scope interface {
	// dependents returns s and the files that import both it and Pulumi, at any remove. Unless strict,
	// nothing imports a __main__.py.
	dependents(s *index.Source, strict bool) []*index.Source
	// dependencies returns the paths of s and of all that it imports.
	dependencies(s *index.Source) map[string]bool
	// programsOf returns the jobs that run the programs which contain s.
	programsOf(s *index.Source, strict bool) []job
	// exportsOf returns the jobs for code that may import s and cannot be evaluated.
	exportsOf(s *index.Source) []job
	// standsAlone reports whether s is evaluated by one job, which calls what s itself leaves uncalled.
	standsAlone(s *index.Source) bool
	// skipsUnused reports whether the functions of s that nothing calls are not worth evaluating.
	skipsUnused(s *index.Source) bool
	// meetsPulumi is MeetsPulumi for a file that does not import it.
	meetsPulumi(s *index.Source) bool
	// hasReader reports whether another file may read a name at the top level of s.
	hasReader(s *index.Source, name string) bool
}

// Models returns what the programs that contain s would register, and what the functions that none calls would.
func (p *Program) Models(s *index.Source) (models []*model.Program) {
	p = p.With(s)
	for _, e := range p.results(p.jobsOf(s, false)) {
		for _, m := range []*model.Program{e.model, e.partial} {
			if m.Limit != nil || !isEmpty(m) {
				models = append(models, m)
			}
		}
	}
	return models
}

func isEmpty(m *model.Program) bool {
	return len(m.Resources)+len(m.Invokes)+len(m.Config)+len(m.Exports)+len(m.References)+len(m.Fragments) == 0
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

// jobsOf returns the jobs that can evaluate the code of s, or handle the objects that it makes.
func (p *Program) jobsOf(s *index.Source, strict bool) []job {
	type query struct {
		*index.Source
		strict bool
	}
	return Cached(p, query{s, strict}, func() []job {
		jobs := slices.Clone(p.programsOf(s, strict))
		p.results(jobs)
		dependents := p.dependents(s, strict)
		more := make([][]job, len(dependents))
		parallel.For(len(dependents), func(i int) {
			if more[i] = p.remainderOf(dependents[i]); strict {
				more[i] = slices.Concat(more[i], p.exportsOf(dependents[i]))
			}
		})
		return p.affordable(append(jobs, slices.Concat(more...)...))
	})
}

// exportedTotal is the steps of the runExported jobs that a question about one file may take. In a large library,
// each public file has a job that runs most of it.
var exportedTotal = 8_000_000

// exportedBatch is how many of those run side by side.
const exportedBatch = 4

// affordable returns jobs, or if their runExported take too long, the others and one that gives up.
func (p *Program) affordable(jobs []job) []job {
	isExported := func(j job) bool { return j.kind == runExported }
	steps := 0
	for batch := range slices.Chunk(slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return !isExported(j) }), exportedBatch) {
		for i, e := range p.results(batch) {
			if steps += e.steps; e.gaveUp != nil {
				return append(slices.DeleteFunc(jobs, isExported), batch[i])
			} else if steps > exportedTotal {
				return append(slices.DeleteFunc(jobs, isExported), job{kind: giveUp, source: batch[i].source})
			}
		}
	}
	return jobs
}

// remainderOf returns the job that evaluates what no program and no importer of s does, if there is any of that.
func (p *Program) remainderOf(s *index.Source) []job {
	type query *index.Source
	return Cached(p, query(s), func() []job {
		switch {
		case p.standsAlone(s) || p.skipsUnused(s):
			return nil
		case !p.runs(p.programsOf(s, false), s) && !p.runs(p.remaindersAbove(s), s):
			return []job{{kind: runWhole, source: s}} // only tests and dead code import it
		case hasUncalled(s, p.calledIn(s)):
			return []job{{kind: runUnused, source: s}}
		}
		return nil
	})
}

// remaindersAbove returns the remainders of the files that import s. Files that import each other do not wait for each other.
func (p *Program) remaindersAbove(s *index.Source) (jobs []job) {
	below := p.dependencies(s)
	for _, importer := range p.dependents(s, false) {
		if !below[importer.Path] {
			jobs = append(jobs, p.remainderOf(importer)...)
		}
	}
	return jobs
}

// runs reports whether one of jobs evaluates the top level of s, and logs it.
func (p *Program) runs(jobs []job, s *index.Source) bool {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(j job) bool { return j.kind == runUnused })
	return slices.ContainsFunc(p.results(jobs), func(e *evaluation) bool { return e.hasRun(s) })
}

func hasUncalled(s *index.Source, called map[syntax.Node]bool) bool {
	return slices.ContainsFunc(s.Functions(), func(def *syntax.FuncDef) bool { return isTopLevel(def) && !called[def] })
}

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
		if len(s.Functions()) == 0 {
			return called
		}
		if add(p.programsOf(s, false)); hasUncalled(s, called) {
			add(p.remaindersAbove(s))
		}
		return called
	})
}

// MeetsPulumi reports whether s can run in one program with a file that imports Pulumi or an SDK. An
// application's other code, which can be most of a repository, has nothing to be judged.
func (p *Program) MeetsPulumi(s *index.Source) bool {
	return p.imports.UsesPulumi(s.Path) || p.meetsPulumi(s)
}

// IsExported reports whether another file may read a name at the top level of s.
func (p *Program) IsExported(s *index.Source, name string) bool {
	return s.Globals().Symbols["__all__"] != nil && p.spells(s, name, false) || imports.IsInit(s.Path) || p.hasReader(s, name)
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
