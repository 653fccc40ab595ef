package service

import (
	"context"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// safeEdits makes the conversions among the findings that need no other file to change, and each
// safe fix that does not touch an earlier edit. The next run takes up the others.
func safeEdits(f *workspace.File, findings []finding.Finding) []text.Edit {
	var edits []text.Edit
	if slices.ContainsFunc(findings, func(x finding.Finding) bool { return x.Rule == rules.ArgsClass }) {
		options := func(*index.Source) migrate.Options { return editorOptions(f) }
		for _, plan := range migrate.Files(context.Background(), f.WithoutSchemas().Program, []*index.Source{f.Source}, options).Files {
			edits = append(edits, plan.Edits...)
		}
	}
	var fixes []finding.Fix
	for _, x := range findings {
		if len(x.Fixes) > 0 && x.Fixes[0].Safe {
			fixes = append(fixes, x.Fixes[0])
		}
	}
	return withFixes(f, edits, fixes)
}

// withFixes adds the edits of the fixes that go together. Two that are each right alone may write one key twice, as for
// two misspellings of it; then the first is taken.
func withFixes(f *workspace.File, edits []text.Edit, fixes []finding.Fix) []text.Edit {
	repeats := func(edits []text.Edit) int {
		edited, _ := text.Apply(f.Text, edits) // Change.Apply reports the error.
		return repeatedKeys(f, edited)
	}
	all := slices.Clone(edits)
	for _, fix := range fixes {
		all = withFix(all, fix)
	}
	if len(all) == len(edits) || repeats(all) <= repeats(edits) {
		return all
	}
	allowed := repeats(edits)
	for _, fix := range fixes {
		if more := withFix(slices.Clone(edits), fix); repeats(more) <= allowed {
			edits = more
		}
	}
	return edits
}

// withFix adds the edits of a fix, unless one touches an earlier edit.
func withFix(edits []text.Edit, fix finding.Fix) []text.Edit {
	taken := func(e text.Edit) bool {
		return slices.ContainsFunc(edits, func(other text.Edit) bool { return e.Start <= other.End && other.Start <= e.End })
	}
	if slices.ContainsFunc(fix.Edits, taken) {
		return edits
	}
	return append(edits, fix.Edits...)
}

// withSoleFix returns the findings whose one fix may change what is deployed, and needs no choice by a person.
func withSoleFix(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(x finding.Finding) bool {
		return len(x.Fixes) != 1 || x.Fixes[0].Safe || x.Fixes[0].Manual
	})
}
