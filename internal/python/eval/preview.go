package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

// preview is the scope that the editor can wait for: one file, and at most one program that contains it.
type preview struct {
	p           *Program
	path, entry string
}

// Preview returns a Program that answers for s from s itself and the one program whose entry file is
// entry, or "" for none. It needs no walk of the repository.
func (p *Program) Preview(s *index.Source, entry string) *Program {
	if imports.IsMain(s.Path) {
		entry = ""
	}
	return newProgram(p.ctx, patchedHost{p.host, s}, &preview{path: s.Path, entry: entry})
}

// EntryOf returns the entry to pass to Preview for later versions of s. It needs the whole import graph.
func (p *Program) EntryOf(s *index.Source) string {
	// Of the programs that are quick enough, the one that runs most of s shows most of it. The quicker wins a tie.
	best, most, steps := "", 0, 0
	for _, j := range p.programsOf(s, false) {
		e := p.result(j)
		if l := e.logs[s.Tree]; l != nil && j.source != s && e.steps <= previewSteps && (len(l.called) > most || len(l.called) == most && e.steps < steps) {
			best, most, steps = j.source.Path, len(l.called), e.steps
		}
	}
	return best
}

func (v *preview) dependents(s *index.Source, _ bool) []*index.Source {
	if s.Path != v.path && v.p.imports.ReachesPulumi(v.path) {
		return []*index.Source{s, v.p.source(v.path)}
	}
	return []*index.Source{s}
}

func (*preview) dependencies(s *index.Source) map[string]bool { return map[string]bool{s.Path: true} }

func (v *preview) standsAlone(s *index.Source) bool {
	return s.Path == v.path && v.p.source(v.entry) == nil
}

func (v *preview) programsOf(s *index.Source, _ bool) []job {
	if entry := v.p.source(v.entry); entry != nil {
		return []job{{kind: runProgram, source: entry}}
	}
	if sources := v.dependents(s, false); v.standsAlone(sources[len(sources)-1]) {
		return []job{{kind: runWhole, source: sources[len(sources)-1]}}
	}
	return nil
}

func (*preview) exportsOf(*index.Source) []job            { return nil }
func (*preview) skipsUnused(*index.Source) bool           { return false }
func (*preview) hasReader(s *index.Source, _ string) bool { return !imports.IsMain(s.Path) }

func (v *preview) meetsPulumi(s *index.Source) bool {
	return v.entry != "" || slices.ContainsFunc(s.Outline().Imports, func(i index.Import) bool { return len(v.p.imports.Runs(s.Path, i)) > 0 })
}
