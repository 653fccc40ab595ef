package engine

import (
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Diagnostics returns what to mark in the document, in source order. A file that is not the user's
// to work on, such as one of an SDK, has none.
func (d *Document) Diagnostics() []Diagnostic {
	if d.outOfScope() {
		return nil
	}
	var found, hints []Diagnostic
	jobs := []func(){func() { found = d.file.ruleFindings() }}
	if d.file.mayHint() {
		jobs = append(jobs, func() { hints = d.file.argsClassHints(d.hints()) })
	}
	parallel.For(len(jobs), func(i int) { jobs[i]() })
	for _, p := range d.file.MissingImports() {
		found = append(found, Diagnostic{Span: p.Span, Rule: rules.MissingSDK, Severity: SeverityWarning, Message: p.Message})
	}
	return d.file.unsilenced(append(found, hints...))
}

func (d *Document) outOfScope() bool { return d.file.snapshot.OutOfScope(d.file.Source.Path) != "" }
