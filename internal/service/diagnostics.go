package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// limitCode marks the diagnostic that says where the evaluation lost precision. It is no rule.
const limitCode = "analysis-limit"

// Diagnostics returns what to mark in the document, in source order. A file that is not the user's
// to work on, such as one of an SDK, has none.
func (d *Document) Diagnostics() []finding.Finding {
	found := slices.Clone(d.findings())
	if d.baseline != nil && !d.outOfScope() {
		found = unsilenced(d.file, d.baseline.correct(found))
	}
	found, _ = newFindings(d.file, found)
	return found
}

// Missing returns the imports of packages that are not installed. It evaluates nothing.
func (d *Document) Missing() []workspace.MissingImport {
	if d.outOfScope() {
		return nil
	}
	return d.file.MissingImports()
}

func (d *Document) find() []finding.Finding {
	if d.outOfScope() {
		return nil
	}
	var found, hints []finding.Finding
	jobs := []func(){func() { found = append(fileFindings(d.file), halfTypedYAML(d.file)...) }}
	if mayHint(d.file) {
		jobs = append(jobs, func() { hints = argsClassHints(d.file, d.hints()) })
	}
	parallel.For(len(jobs), func(i int) { jobs[i]() })
	for _, p := range d.file.MissingImports() {
		found = append(found, finding.Finding{Span: p.Span, Rule: rules.MissingSDK, Severity: finding.Warning, Message: p.Message})
	}
	for _, gap := range d.file.Gaps() {
		x := finding.Finding{Span: gap.Span, Rule: rules.MissingSDK, Severity: finding.Information, Message: gap.Message}
		if gap.Certain {
			x.Severity = finding.Warning
		}
		found = append(found, x)
	}
	for _, limit := range limits(d.file) {
		if limit.Path == d.file.Path {
			found = append(found, finding.Finding{Span: limit.Span, Rule: limitCode, Severity: finding.Information, Message: limit.Message})
			break
		}
	}
	return unsilenced(d.file, append(found, hints...))
}

func (d *Document) outOfScope() bool { return d.file.Snapshot().OutOfScope(d.file.Path) != "" }
