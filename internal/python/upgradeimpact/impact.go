// Package upgradeimpact finds the lines of a Python program that a provider's upgrade affects. Package upgrade
// judges the inputs, on the model; this one adds names, imports and reads of outputs, and spells the fixes.
package upgradeimpact

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// Files returns the impacts on each of the targets, in order. The program must resolve the provider to d.Old. What breaks
// is an error, and the rest a warning. A safe fix is the one right answer. The fixes go together: they are for making
// all the safe ones, or with unsafe all of them.
func Files(d *upgrade.Diff, program *eval.Program, targets []*index.Source, unsafe bool) [][]finding.Finding {
	index := make(map[string]int, len(targets))
	for i, s := range targets {
		index[s.Path] = i
	}
	files := make([]*file, len(targets))
	parallel.For(len(targets), func(i int) { files[i] = readFile(program, targets[i]) })
	search := &search{diff: d, program: program, files: files, targets: index, models: modelsOf(files), unsafe: unsafe}
	impacts := search.run()
	for blocked := search.blockedMoves(impacts); len(blocked) > 0; blocked = search.blockedMoves(impacts) {
		d.Keep(blocked)
		impacts = search.run()
	}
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

// search is what the scans of all the targets share.
type search struct {
	diff    *upgrade.Diff
	program *eval.Program
	models  []*model.Program
	files   []*file
	targets map[string]int
	unsafe  bool
}

func (a *search) run() (impacts []*impact) {
	inputs := a.inputImpacts()
	var used []catalog.Member
	for _, f := range a.files {
		used = append(used, f.used...)
	}
	a.diff.Use(used...)
	scans := make([]*scan, len(a.files))
	parallel.For(len(scans), func(i int) {
		s := &scan{search: a, file: a.files[i]}
		s.scanInputs(inputs[s.r.Source().Path])
		s.scanCalls()
		s.scanNames()
		s.scanTokens()
		s.scanOutputs()
		scans[i] = s
	})
	imported := map[catalog.Member]bool{}
	for _, s := range scans {
		maps.Copy(imported, s.imported)
	}
	for _, s := range scans {
		for _, found := range s.impacts {
			there := scans[a.targets[found.path]]
			if !imported[found.passedOn] && !there.isObsolete(found) {
				found.ignored = there.isSilenced(found.Span, found.effect)
				impacts = append(impacts, found)
			}
		}
	}
	withholdPartialFixes(impacts)
	return impacts
}

// scan is the search from one file. A value that the file uses may be written in another.
type scan struct {
	*search
	*file
	impacts []*impact
	// obsolete holds the ranges of the file that must go as a whole.
	obsolete []text.Span
	// imported holds the members with a successor that the file imports from the SDK or names through it.
	imported map[catalog.Member]bool
	// secondHand holds the impacts on the names that it imports from other files of the program.
	secondHand map[*syntax.Alias]*impact
}

// isObsolete reports whether an impact needs no word, since it lies in what must go. A name that is gone still gets one on
// each later line, as it would from check.
func (s *scan) isObsolete(found *impact) bool {
	return slices.ContainsFunc(s.obsolete, func(outer text.Span) bool {
		return outer.Covers(found.Span) && (!found.isName || !found.effect.Breaking || found.Span.Start < text.LineEnd(s.r.Source().Tree.Source, outer.Start))
	})
}

func (s *scan) isSilenced(at text.Span, e upgrade.Effect) bool {
	return e.IsSilenced(func(rule string) bool { return s.r.Source().Ignored(at.Start, rule) })
}

type impact struct {
	finding.Finding
	effect  upgrade.Effect
	path    string // that of a target
	ignored bool
	isName  bool // it is about the name of a member
	// passedOn is the member, if the name for it comes from another file of the program. It is mended there.
	passedOn catalog.Member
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
	found := &impact{path: path, effect: e, Finding: spell.Finding(e.At(model.Location{Path: path, Span: at}))}
	s.impacts = append(s.impacts, found)
	return found
}

func (found *impact) offer(title string, safe bool, edits ...text.Edit) {
	found.Fixes = append(found.Fixes, finding.Fix{Title: title, Safe: safe, Edits: edits})
}

// rename offers to put the new name of the impact's effect in place of what it marks, if there is one.
func (found *impact) rename(to string) {
	if to != "" {
		found.offer("Change to "+strconv.Quote(to), found.effect.Certain, text.Edit{Span: found.Span, Text: to})
	}
}

func (a *search) isTarget(path string) bool {
	_, ok := a.targets[path]
	return ok
}
