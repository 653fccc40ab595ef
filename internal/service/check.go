package service

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Checked is what Check has for one file.
type Checked struct {
	Findings []finding.Finding // in source order
	Fix      *Change           // with CheckOptions.Fix, the safe fixes; nil if there are none
	Limits   []finding.Related // where a bound of the evaluation may have cost findings
	Err      error             // a fault in infra-lsp that cost this file its answer
}

// CheckOptions says what Check does besides finding.
type CheckOptions struct {
	Fix  bool
	Done func() // is called after each file, on any goroutine; may be nil
}

// Check runs the rules on files of one snapshot. Unlike an editor, it shows args-class only when that is selected.
func Check(ctx context.Context, files []*workspace.File, o CheckOptions) ([]Checked, error) {
	results := make([]Checked, len(files))
	parallel.For(len(files), func(i int) {
		if ctx.Err() == nil {
			results[i].Err = Guard(func() { results[i] = check(files[i], o.Fix) })
		}
		if o.Done != nil {
			o.Done()
		}
	})
	keepFirstMismatches(results)
	return results, ended(ctx, files)
}

func check(f *workspace.File, fix bool) Checked {
	found := fileFindings(f)
	if selectsArgsClass(f) {
		found = append(found, argsClassHints(f, argsClassCalls(f))...)
	}
	result := Checked{Findings: unsilenced(f, found), Limits: limits(f)}
	if fix && f.Fault == nil {
		if edits := safeEdits(f, result.Findings); len(edits) > 0 {
			result.Fix = &Change{File: f, Edits: edits}
		}
	}
	return result
}

func argsClassCalls(f *workspace.File) []migrate.Hint {
	return migrate.Hints(f.WithoutSchemas().Program, f.Source, editorOptions(f))
}

// reports applies "select" and "ignore". A selection of rules does not hide a missing SDK, without
// which they would pass in silence.
func reports(f *workspace.File, rule string) bool {
	s := f.Project.Settings
	selected := len(s.Select) == 0 || slices.Contains(s.Select, rule) || rule == rules.MissingSDK
	return selected && !slices.Contains(s.Ignore, rule)
}

func selectsArgsClass(f *workspace.File) bool {
	return slices.Contains(f.Project.Settings.Select, rules.ArgsClass) && mayHint(f)
}

func mayHint(f *workspace.File) bool { return reports(f, rules.ArgsClass) && whyNoRewrite(f) == "" }

// fileFindings returns what the rules find in a file of any language, in the light of its project's pins.
func fileFindings(f *workspace.File) []finding.Finding {
	found := ruleFindings(f)
	doubt(f, found)
	return append(found, pinFindings(f)...)
}

func ruleFindings(f *workspace.File) []finding.Finding {
	if f.IsStack() {
		return append(stack.Check(stackOf(f)), configFindings(f)...)
	}
	found := lint.File(f.Program, f.Source, lint.Options{Keys: editorOptions(f).Keys, Files: f.Snapshot().Disk(), Enabled: func(rule string) bool { return reports(f, rule) }})
	if f.HasSchemas() {
		keepFixesOfSDKs(f, found)
	}
	return slices.Concat(found, configFindings(f), outputFindings(f))
}

func limits(f *workspace.File) []finding.Related {
	if f.IsStack() {
		return nil
	}
	return lint.Limits(f.Program, f.Source)
}

// keepFixesOfSDKs leaves each finding only the fixes that it has without any schema.
func keepFixesOfSDKs(f *workspace.File, found []finding.Finding) {
	plain := sync.OnceValue(func() []finding.Finding { return ruleFindings(f.WithoutSchemas()) })
	for i, x := range found {
		if len(x.Fixes) == 0 {
			continue
		}
		found[i].Fixes = nil
		if at := slices.IndexFunc(plain(), func(y finding.Finding) bool { return y.Span == x.Span && y.Rule == x.Rule }); at >= 0 {
			found[i].Fixes = plain()[at].Fixes
		}
	}
}

// unsilenced sorts findings, and drops those that a comment or the settings silence.
func unsilenced(f *workspace.File, found []finding.Finding) []finding.Finding {
	found = slices.DeleteFunc(found, func(x finding.Finding) bool { return !reports(f, x.Rule) || f.Ignores(x.Span.Start, x.Rule) })
	slices.SortStableFunc(found, func(a, b finding.Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// argsClassHints carry no Fixes: a conversion may span files, and is worked out when it is asked for.
func argsClassHints(f *workspace.File, hints []migrate.Hint) []finding.Finding {
	found := make([]finding.Finding, len(hints))
	for i, hint := range hints {
		form := "a dict"
		if hint.Keywords {
			form = "the resource's keywords"
		}
		message := lastName(f, hint.Callee) + " can be written as " + form + "."
		found[i] = finding.Finding{Span: hint.Callee, Rule: rules.ArgsClass, Severity: finding.Hint, Message: message}
	}
	return found
}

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
	return withSafeFixes(edits, findings)
}

func withSafeFixes(edits []text.Edit, diagnostics []finding.Finding) []text.Edit {
	taken := func(e text.Edit) bool {
		return slices.ContainsFunc(edits, func(other text.Edit) bool { return e.Start <= other.End && other.Start <= e.End })
	}
	for _, x := range diagnostics {
		if len(x.Fixes) > 0 && x.Fixes[0].Safe && !slices.ContainsFunc(x.Fixes[0].Edits, taken) {
			edits = append(edits, x.Fixes[0].Edits...)
		}
	}
	return edits
}
