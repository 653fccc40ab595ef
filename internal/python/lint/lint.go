// Package lint checks a Python file. It runs the rules about Python itself, each of which has a file,
// and adds what package rules finds in the models of the programs that contain the file.
//
// Correct code stays quiet: where an expression can be several things, a rule reports only what is
// wrong for all of them, and nothing where one is unknown.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// checks holds the rules of rules.All that are about Python itself, wholly or in part.
var checks = map[string]func(*pass){
	rules.UnknownArgument:     func(p *pass) { unknownOptions(p); surplusCoreArguments(p) },
	rules.MissingRequired:     missingCoreArguments,
	rules.IneffectiveOption:   droppedMerges,
	rules.UnknownName:         unknownNames,
	rules.UnknownAttribute:    unknownAttributes,
	rules.OutputInString:      outputsInStrings,
	rules.OutputAsValue:       outputsAsValues,
	rules.ConcatType:          wrongConcats,
	rules.InvalidCallback:     invalidCallbacks,
	rules.LateCallback:        lateCallbacks,
	rules.InvalidComponent:    invalidComponents,
	rules.DroppedOptions:      droppedOptions,
	rules.UnregisteredOutputs: unregisteredOutputs,
	rules.Deprecated:          deprecatedNames,
}

// Options say what to look for.
type Options struct {
	// Keys is the spelling to suggest where the file shows no habit.
	Keys migrate.Style
	// Files is the disk that the programs run on. It may be nil.
	Files rules.Files
	// Enabled chooses the rules; nil means all.
	Enabled func(rule string) bool
}

func (o Options) enables(rule string) bool { return o.Enabled == nil || o.Enabled(rule) }

// File returns the findings in s, in order. It does not heed ignore comments.
func File(program *eval.Program, s *index.Source, o Options) []finding.Finding {
	r := program.Resolver(s)
	if isUnrelated(r) {
		return nil
	}
	p := &pass{Uses: UsesOf(r)}
	p.addModelFindings(o)
	for _, rule := range rules.All {
		if check := checks[rule.Name]; check != nil && o.enables(rule.Name) {
			p.rule = rule
			check(p)
		}
	}
	raising := p.meantToRaise()
	findings := slices.DeleteFunc(p.findings, func(f finding.Finding) bool {
		return p.isBroken(f.Span) || slices.ContainsFunc(raising, func(block text.Span) bool { return block.Contains(f.Span.Start) })
	})
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(a.Span.Start-b.Span.Start, cmp.Compare(a.Rule, b.Rule))
	})
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool { return a.Span == b.Span && a.Rule == b.Rule })
}

// pass is one run over one file.
type pass struct {
	*Uses
	rule     rules.Rule
	findings []finding.Finding
}

// report adds a finding of the current rule. The result is good until the next report.
func (p *pass) report(span text.Span, format string, args ...any) *finding.Finding {
	p.findings = append(p.findings, finding.Finding{Span: span, Rule: p.rule.Name, Severity: p.rule.Severity, Message: fmt.Sprintf(format, args...)})
	return &p.findings[len(p.findings)-1]
}

// offer adds a fix that changes what is deployed.
func offer(f *finding.Finding, title string, edits ...text.Edit) {
	f.Fixes = append(f.Fixes, finding.Fix{Title: title, Edits: edits})
}

// suggestNames adds to f the candidates that are near name, as fixes that put them in place of the text at.
func suggestNames(f *finding.Finding, name string, candidates []string, at text.Span) {
	for i, near := range suggest.Nearest(name, candidates, rules.MaxSuggestions) {
		if i == 0 {
			f.Message += fmt.Sprintf(" Did you mean %q?", near)
		}
		offer(f, fmt.Sprintf("Change to %q", near), replace(at, near))
	}
}

func replace(s text.Span, with string) text.Edit { return text.Edit{Span: s, Text: with} }

func insert(offset int, text string) text.Edit { return replace(span(offset, offset), text) }

func span(start, end int) text.Span { return text.Span{Start: start, End: end} }
