// Package upgradeimpact finds the lines of a Python program that a provider's upgrade affects. Package upgrade
// judges the inputs, on the model; this one adds names, imports and reads of outputs, and spells the fixes.
package upgradeimpact

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// Files returns the impacts on each of the targets, in order. The program must resolve the provider to
// d.Old. What breaks is an error, and the rest a warning. A safe fix is a mechanical change between a
// list and a single value.
func Files(d *upgrade.Diff, program *eval.Program, targets []*index.Source) [][]finding.Finding {
	index := make(map[string]int, len(targets))
	for i, s := range targets {
		index[s.Path] = i
	}
	inputs := inputImpacts(d, program, targets, index)
	scans := make([]*scan, len(targets))
	parallel.For(len(targets), func(i int) {
		r := program.Resolver(targets[i])
		s := &scan{diff: d, r: r, uses: lint.UsesOf(r), targets: index}
		s.scanInputs(inputs[targets[i].Path])
		s.scanCalls()
		s.scanNames()
		s.scanOutputs()
		scans[i] = &scan{impacts: s.impacts, obsolete: s.obsolete}
	})
	var impacts []*impact
	for _, s := range scans {
		for _, found := range s.impacts {
			if i := index[found.path]; !slices.ContainsFunc(scans[i].obsolete, func(outer text.Span) bool { return outer.Covers(found.Span) }) {
				found.ignored = targets[i].Ignored(found.Span.Start, found.Rule)
				impacts = append(impacts, found)
			}
		}
	}
	withholdPartialFixes(impacts)
	byTarget := make([][]finding.Finding, len(targets))
	for _, found := range impacts {
		if !found.ignored {
			byTarget[index[found.path]] = append(byTarget[index[found.path]], found.Finding)
		}
	}
	for i, found := range byTarget {
		slices.SortStableFunc(found, func(a, b finding.Finding) int {
			return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
		})
		byTarget[i] = slices.CompactFunc(found, func(a, b finding.Finding) bool { return a.Span == b.Span && a.Message == b.Message })
	}
	return byTarget
}

// scan is the search from one file. A value that the file uses may be written in another.
type scan struct {
	diff    *upgrade.Diff
	r       *eval.Resolver
	uses    *lint.Uses
	targets map[string]int
	impacts []*impact
	// obsolete holds the ranges of the file that must go as a whole, so that what is in them needs no word.
	obsolete []text.Span
}

type impact struct {
	finding.Finding
	path    string // that of a target
	ignored bool
	// values are those that its fix gives a new shape, or needs in that shape. Fixes that share one go together.
	values []syntax.Expr
}

// withholdPartialFixes takes away the fixes that would be half of a change, because a comment silences the other half.
func withholdPartialFixes(impacts []*impact) {
	byValue := map[syntax.Expr][]*impact{}
	var queue []*impact
	for _, found := range impacts {
		for _, e := range found.values {
			byValue[e] = append(byValue[e], found)
		}
		if found.ignored {
			queue = append(queue, found)
		}
	}
	for i := 0; i < len(queue); i++ {
		queue[i].Fixes = nil
		for _, e := range queue[i].values {
			queue = append(queue, byValue[e]...)
			delete(byValue, e)
		}
	}
}

// report adds an impact at a range of the file.
func (s *scan) report(at text.Span, e upgrade.Effect) *impact {
	return s.reportIn(s.r.Source().Path, at, e)
}

func (s *scan) reportIn(path string, at text.Span, e upgrade.Effect) *impact {
	found := &impact{path: path, Finding: spell.Finding(e.At(model.Location{Path: path, Span: at}))}
	s.impacts = append(s.impacts, found)
	return found
}

func (found *impact) offer(title string, safe bool, edits ...text.Edit) {
	found.Fixes = append(found.Fixes, finding.Fix{Title: title, Safe: safe, Edits: edits})
}

// suggest offers to put another name at a range, if there is one.
func (found *impact) suggest(at text.Span, name string) {
	if name != "" {
		found.offer("Change to "+strconv.Quote(name), false, text.Edit{Span: at, Text: name})
	}
}

func (s *scan) isTarget(path string) bool {
	_, ok := s.targets[path]
	return ok
}

// all reports whether list has elements and each passes the test.
func all[T any](list []T, test func(T) bool) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(v T) bool { return !test(v) })
}
