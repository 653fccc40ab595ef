package service

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/baseline"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// BaselineProblems says why the baseline of a project cannot be read, if so. That is Fatal to a check.
func BaselineProblems(s *workspace.Snapshot, p *project.Project) []project.Problem {
	if p.Settings.Baseline == "" {
		return nil
	}
	b := s.Baseline(p.Settings.Baseline)
	if b.Err == nil {
		return nil
	}
	message := "the baseline hides nothing: " + b.Err.Error()
	if errors.Is(b.Err, fs.ErrNotExist) {
		message = "the baseline does not exist; `infra-lsp check --write-baseline FILE` makes it"
	}
	return []project.Problem{{Path: b.Path, Message: message, Fatal: true}}
}

// newFindings drops the findings that the project's baseline has accepted. It also returns how many of the
// file's entries have no finding any more.
func newFindings(f *workspace.File, found []finding.Finding) (fresh []finding.Finding, stale int) {
	if f.Project.Settings.Baseline == "" {
		return found, 0
	}
	b := f.Snapshot().Baseline(f.Project.Settings.Baseline)
	entries := b.ByFile[b.NameOf(f.Path)]
	if len(entries) == 0 {
		return found, 0
	}
	unused, entryOf := baseline.Index(entries), entryMaker(f, b)
	fresh = slices.DeleteFunc(found, func(x finding.Finding) bool { return MayBeAccepted(x) && unused.Take(entryOf(x)) })
	for _, e := range unused.Entries() {
		if hasLookedFor(f, e.Rule) {
			stale++
		}
	}
	return fresh, stale
}

// MayBeAccepted reports whether a baseline can hold a finding: it is about the code, and not about the machine.
func MayBeAccepted(x finding.Finding) bool {
	return x.Rule != rules.PinMismatch && x.Rule != rules.MissingSDK
}

// hasLookedFor reports whether a check of f shows each finding of a rule that it has.
func hasLookedFor(f *workspace.File, rule string) bool {
	return isOn(f, rule) && (rule != rules.ArgsClass || selectsArgsClass(f)) && isFullyChecked(f)
}

// Accept returns the entries that b has once it accepts the findings of a Check of files, which has used no
// baseline. It keeps those that the check could not judge, such as the entries of other files.
func Accept(s *workspace.Snapshot, b *project.Baseline, files []*workspace.File, results []Checked) (entries []baseline.Entry) {
	others := maps.Clone(b.ByFile)
	for i, f := range files {
		old, entryOf := baseline.Index(others[b.NameOf(f.Path)]), entryMaker(f, b)
		delete(others, b.NameOf(f.Path))
		for _, x := range results[i].Findings {
			if e := entryOf(x); MayBeAccepted(x) {
				entries = append(entries, e)
				old.Take(e)
			}
		}
		for _, e := range old.Entries() {
			if results[i].Err != nil || !hasLookedFor(f, e.Rule) {
				entries = append(entries, e)
			}
		}
	}
	for name, old := range others {
		if _, err := s.Disk().Stat(filepath.Join(filepath.Dir(b.Path), filepath.FromSlash(name))); !errors.Is(err, fs.ErrNotExist) {
			entries = append(entries, old...)
		}
	}
	return entries
}
