package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

// Extent says how much a preview of a file evaluates. The zero value is all of the file alone.
type Extent struct {
	// Entry is the entry file of the one program that runs the file, or "" for none.
	Entry string
	// Brief says that calls into other files are followed only during the first previewSteps.
	Brief bool
}

// preview is the scope that the editor can wait for: one file, and at most one program that contains it.
type preview struct {
	p    *Program
	path string
	Extent
}

// Preview returns a Program that answers for s from s itself and at most one program. It needs no walk of the repository.
func (p *Program) Preview(s *index.Source, e Extent) *Program {
	if imports.IsMain(s.Path) {
		e.Entry = ""
	}
	return newProgram(p.ctx, patchedHost{p.host, s}, &preview{path: s.Path, Extent: e})
}

// ExtentOf returns what to pass to Preview for later versions of s. It needs the whole import graph.
func (p *Program) ExtentOf(s *index.Source) (best Extent) {
	// Of the programs that are quick enough, the one that runs most of s shows most of it. The quicker wins a tie.
	most, steps := 0, 0
	for _, j := range p.programsOf(s, false) {
		e := p.result(j)
		switch l := e.logs[s.Tree]; {
		case j.source == s:
			best.Brief = e.steps > 2*previewSteps
		case l == nil || e.steps > previewSteps || !l.meetsSDK():
		case len(l.called) > most || len(l.called) == most && e.steps < steps:
			best.Entry, most, steps = j.source.Path, len(l.called), e.steps
		}
	}
	best.Brief = best.Brief && best.Entry == ""
	return best
}

// meetsSDK reports whether the file has sent an SDK a container, or has had anything of an SDK or any Output in hand.
func (l *log) meetsSDK() bool {
	return len(l.arrivals) > 0 || slices.ContainsFunc(l.values, func(n valueNote) bool {
		return slices.ContainsFunc(n.vals, func(v Value) bool {
			switch v.(type) {
			case Member, Instance, Data, EnumMember, AnyOutput:
				return true
			}
			return false
		})
	})
}

// isPastPreview reports whether a brief preview leaves a call of f to the full analysis.
func (ev *evaluator) isPastPreview(f *function) bool {
	v := ev.program.preview
	return v != nil && v.Brief && ev.steps > previewSteps && ev.region == nil && f.frame.file.source.Path != v.path
}

func (v *preview) dependents(s *index.Source, _ bool) []*index.Source {
	if s.Path != v.path && v.p.imports.ReachesPulumi(v.path) {
		return []*index.Source{s, v.p.source(v.path)}
	}
	return []*index.Source{s}
}

func (*preview) dependencies(s *index.Source) map[string]bool { return map[string]bool{s.Path: true} }

func (v *preview) standsAlone(s *index.Source) bool {
	return s.Path == v.path && v.p.source(v.Entry) == nil
}

func (v *preview) programsOf(s *index.Source, _ bool) []job {
	if entry := v.p.source(v.Entry); entry != nil {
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
	return v.Entry != "" || slices.ContainsFunc(s.Outline().Imports, func(i index.Import) bool { return len(v.p.imports.Runs(s.Path, i)) > 0 })
}
