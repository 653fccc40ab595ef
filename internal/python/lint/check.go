// Package lint finds the mistakes that an SDK's catalog shows in a program. Each rule has a file.
//
// Correct code stays quiet: where a value can be several things or end up in several places, a rule
// reports only what is wrong for all of them, and nothing where one is unknown.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

var checks = map[string]func(*pass){
	"unknown-key": unknownKeys, "unknown-argument": unknownArguments, "unknown-name": unknownNames, "unknown-attribute": unknownAttributes,
	"output-only": outputOnly, "missing-required": missingRequired, "wrong-shape": wrongShapes, "duplicate-key": duplicateKeys,
	"invalid-value": invalidValues, "output-in-string": outputsInStrings, "unknown-path": unknownPaths,
	"untranslated-key": untranslatedKeys, "deprecated": deprecations,
}

// Options say what to look for.
type Options struct {
	// Keys is the spelling to suggest where the file shows no habit.
	Keys migrate.Style
	// Enabled chooses the rules; nil means all.
	Enabled func(rule string) bool
}

// File returns the findings in s, in order. It does not heed ignore comments.
func File(program *eval.Program, s *eval.Source, o Options) []finding.Finding {
	p := newPass(program.Resolver(s), o)
	for _, rule := range rules.All {
		if checks[rule.Name] != nil && (o.Enabled == nil || o.Enabled(rule.Name)) {
			p.rule = rule
			checks[rule.Name](p)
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
	r       *eval.Resolver
	tree    *syntax.Module
	options Options
	broken  []text.Span // the statements that are half typed

	records []*Record
	// reads holds the names, attributes and subscripts that are read, and texts the nodes that
	// may build a string.
	reads   []syntax.Expr
	texts   []syntax.Node
	imports []*syntax.Import
	calls   []*syntax.Call

	rule      rules.Rule
	findings  []finding.Finding
	snakeLead *int // of all records, once it has been counted
}

func newPass(r *eval.Resolver, o Options) *pass {
	p := &pass{r: r, tree: r.Source().Tree, options: o, broken: brokenSpans(r.Source().Tree)}
	// Telling may mean reading every file, which one without a call is not worth.
	if len(r.Source().Calls()) > 0 && !r.MeetsPulumi(r.Source()) {
		return p
	}
	p.calls = r.Source().Calls()
	syntax.Inspect(p.tree, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Import:
			p.imports = append(p.imports, n)
		case *syntax.Name, *syntax.Attribute, *syntax.Subscript:
			if e := n.(syntax.Expr); !eval.IsTarget(e) && !p.restsOnBroken(e) {
				p.reads = append(p.reads, e)
			}
		case *syntax.Str:
			if len(n.Fields) > 0 {
				p.texts = append(p.texts, n)
			}
		case *syntax.Binary, *syntax.AugAssign:
			p.texts = append(p.texts, n)
		case *syntax.Call:
			p.texts = append(p.texts, n)
			p.addCall(n)
		case *syntax.Dict:
			p.addDict(n)
		}
		return true
	})
	for _, call := range p.calls {
		p.addForwarded(call)
	}
	return p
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

func replace(s text.Span, with string) text.Edit { return text.Edit{Span: s, Text: with} }

func insert(offset int, text string) text.Edit { return replace(span(offset, offset), text) }

func span(start, end int) text.Span { return text.Span{Start: start, End: end} }

// all reports whether list has elements and each passes the test.
func all[T any](list []T, test func(T) bool) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(v T) bool { return !test(v) })
}

// present returns what e can be, but for None. For callers out of sight, it takes a parameter's
// annotation at its word.
func (p *pass) present(e syntax.Expr) []eval.Value {
	values := eval.WithoutNone(p.r.Values(e))
	if len(values) == 2 && values[0] == (eval.Unknown{}) && p.isDeclared(e, values[1]) {
		return values[1:]
	}
	return values
}

// isDeclared reports whether e is, or is an attribute of, a parameter that is annotated as one class,
// which makes e a v. What an apply hands on is often annotated as the Output that it came out of.
func (p *pass) isDeclared(e syntax.Expr, v eval.Value) bool {
	param := p.parameter(eval.RootName(e))
	if param == nil || eval.IsOutput(v) && p.isDeclaredOutput(e, v) && p.r.RunsInApply(param.Parent()) {
		return false
	}
	classes := 0
	for _, m := range p.r.Mentions(param.Annotation) {
		if m.Path == nil && eval.NoneOrigin(m.Value) == nil {
			classes++
		}
	}
	return classes == 1
}

// isDeclaredOutput reports whether the Output v, which e is, rests on an annotation and on no resource.
func (p *pass) isDeclaredOutput(e syntax.Expr, v eval.Value) bool {
	return v == eval.AnyOutput{} || slices.ContainsFunc(p.r.Values(eval.RootName(e)), eval.IsOutput)
}

// parameter returns the parameter that e names, or nil if there is none or it is assigned to.
func (p *pass) parameter(e syntax.Expr) *syntax.Param {
	name, _ := e.(*syntax.Name)
	if name == nil {
		return nil
	}
	binds := p.r.Source().Binding(name).Binds
	if len(binds) != 1 {
		return nil
	}
	param, _ := binds[0].(*syntax.Param)
	return param
}

// isLocal reports whether n is in the file that is being checked.
func (p *pass) isLocal(n syntax.Node) bool { return p.r.SourceOf(n) == p.r.Source() }
