package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stackconfig"
)

// The engine's names for findings, which spare a front end from importing the rules.
type (
	Diagnostic    = finding.Finding
	DiagnosticFix = finding.Fix
	Severity      = finding.Severity
)

// The severities, worst first.
const (
	SeverityError       = finding.Error
	SeverityWarning     = finding.Warning
	SeverityInformation = finding.Information
	SeverityHint        = finding.Hint
)

// Reports applies "select" and "ignore". A selection of rules does not hide a missing SDK, without
// which they would pass in silence.
func Reports(s project.Settings, rule string) bool {
	selected := len(s.Select) == 0 || slices.Contains(s.Select, rule) || rule == rules.MissingSDK
	return selected && !slices.Contains(s.Ignore, rule)
}

func (f *File) reports(rule string) bool { return Reports(f.Project.Settings, rule) }

// Findings returns what "infra-lsp check" reports in the file, in source order. Unlike an editor, it
// shows args-class only when that is selected.
func (f *File) Findings() []Diagnostic {
	found := f.ruleFindings()
	if f.selectsArgsClass() {
		found = append(found, f.argsClassHints(migrate.Hints(f.WithoutSchemas().Program, f.Source, f.editorOptions()))...)
	}
	return f.unsilenced(found)
}

func (f *File) selectsArgsClass() bool {
	return slices.Contains(f.Project.Settings.Select, rules.ArgsClass) && f.mayHint()
}

func (f *File) mayHint() bool { return f.reports(rules.ArgsClass) && f.whyNoRewrite() == "" }

func (f *File) ruleFindings() []Diagnostic {
	if f.IsStack() {
		return stackconfig.Check(f.stack())
	}
	found := lint.File(f.Program, f.Source, lint.Options{Keys: f.editorOptions().Keys, Enabled: f.reports})
	if f.host.schemas {
		f.keepFixesOfSDKs(found)
	}
	return found
}

// keepFixesOfSDKs leaves each finding only the fixes that it has without any schema.
func (f *File) keepFixesOfSDKs(found []Diagnostic) {
	plain := sync.OnceValue(f.WithoutSchemas().ruleFindings)
	for i, x := range found {
		if len(x.Fixes) == 0 {
			continue
		}
		found[i].Fixes = nil
		if at := slices.IndexFunc(plain(), func(y Diagnostic) bool { return y.Span == x.Span && y.Rule == x.Rule }); at >= 0 {
			found[i].Fixes = plain()[at].Fixes
		}
	}
}

// unsilenced sorts findings, and drops those that a comment or the settings silence.
func (f *File) unsilenced(found []Diagnostic) []Diagnostic {
	found = slices.DeleteFunc(found, func(x Diagnostic) bool { return !f.reports(x.Rule) || f.Source.Ignored(x.Span.Start, x.Rule) })
	slices.SortStableFunc(found, func(a, b Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// argsClassHints carry no Fixes: a conversion may span files, and is worked out when it is asked for.
func (f *File) argsClassHints(hints []migrate.Hint) []Diagnostic {
	found := make([]Diagnostic, len(hints))
	for i, hint := range hints {
		form := "a dict"
		if hint.Keywords {
			form = "the resource's keywords"
		}
		message := f.lastName(hint.Callee) + " can be written as " + form + "."
		found[i] = Diagnostic{Span: hint.Callee, Rule: rules.ArgsClass, Severity: SeverityHint, Message: message}
	}
	return found
}

// SafeEdits makes the conversions among the findings that need no other file to change, and each
// safe fix that does not touch an earlier edit. The next run takes up the others.
func (f *File) SafeEdits(findings []Diagnostic) []Edit {
	var edits []Edit
	if slices.ContainsFunc(findings, func(x Diagnostic) bool { return x.Rule == rules.ArgsClass }) {
		options := func(*eval.Source) migrate.Options { return f.editorOptions() }
		for _, plan := range migrate.Files(context.Background(), f.WithoutSchemas().Program, []*eval.Source{f.Source}, options).Files {
			edits = append(edits, plan.Edits...)
		}
	}
	return withSafeFixes(edits, findings)
}

func withSafeFixes(edits []Edit, diagnostics []Diagnostic) []Edit {
	taken := func(e Edit) bool {
		return slices.ContainsFunc(edits, func(other Edit) bool { return e.Start <= other.End && other.Start <= e.End })
	}
	for _, x := range diagnostics {
		if len(x.Fixes) > 0 && x.Fixes[0].Safe && !slices.ContainsFunc(x.Fixes[0].Edits, taken) {
			edits = append(edits, x.Fixes[0].Edits...)
		}
	}
	return edits
}
