package service

import (
	"context"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Checked is what Check has for one file.
type Checked struct {
	Findings []finding.Finding // in source order
	Fix      *Change           // with CheckOptions.Fix, the fixes to apply; nil if there are none
	Sole     []finding.Finding // those of Findings whose one fix is unsafe, and the only candidate
	Accepted int               // how many findings the baseline hides
	Stale    int               // how many of the baseline's entries for the file have no finding
	Limits   []finding.Related // where a bound of the evaluation may have cost findings
	Gaps     []finding.Finding // what no rule could judge, besides the file's own Gaps
	Err      error             // a fault in infra-lsp that cost this file its answer
}

// CheckOptions says what Check does besides finding.
type CheckOptions struct {
	Fix        bool
	Unsafe     bool // Fix also takes each fix that is the only candidate
	NoBaseline bool
	Done       func() // is called after each file, on any goroutine; may be nil
}

// Check runs the rules on files of one snapshot. Unlike an editor, it shows args-class only when that is selected
// or given a severity.
func Check(ctx context.Context, files []*workspace.File, o CheckOptions) ([]Checked, error) {
	results := make([]Checked, len(files))
	parallel.For(len(files), func(i int) {
		if ctx.Err() == nil {
			results[i].Err = Guard(func() { results[i] = check(files[i], o) })
		}
		if o.Done != nil {
			o.Done()
		}
	})
	keepFirstMismatches(results)
	return results, ended(ctx, files)
}

func check(f *workspace.File, o CheckOptions) Checked {
	found := fileFindings(f)
	if selectsArgsClass(f) {
		found = append(found, argsClassHints(f, argsClassCalls(f))...)
	}
	result := Checked{Limits: limits(f)}
	for _, x := range unsilenced(f, found) {
		if x.Rule == rules.MissingSDK {
			result.Gaps = append(result.Gaps, x)
		} else {
			result.Findings = append(result.Findings, x)
		}
	}
	if all := len(result.Findings); !o.NoBaseline {
		result.Findings, result.Stale = newFindings(f, result.Findings)
		result.Accepted = all - len(result.Findings)
	}
	if f.Fault != nil {
		return result
	}
	if result.Sole = withSoleFix(result.Findings); o.Fix {
		var unsafe []finding.Fix
		for _, x := range result.Sole {
			if o.Unsafe {
				unsafe = append(unsafe, x.Fixes[0])
			}
		}
		if edits := withFixes(f, safeEdits(f, result.Findings), unsafe); len(edits) > 0 {
			result.Fix = &Change{File: f, Edits: edits}
		}
	}
	return result
}

func argsClassCalls(f *workspace.File) []migrate.Hint {
	return migrate.Hints(f.WithoutSchemas().Program, f.Source, editorOptions(f))
}

func selectsArgsClass(f *workspace.File) bool {
	s := f.Project.Settings
	return (slices.Contains(s.Select, rules.ArgsClass) || s.Severity[rules.ArgsClass] != "") && mayHint(f)
}

func mayHint(f *workspace.File) bool { return isOn(f, rules.ArgsClass) && whyNoRewrite(f) == "" }

func ruleFindings(f *workspace.File) []finding.Finding {
	if f.YAML() != nil {
		return yamlFindings(f)
	}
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
		return yamlLimits(f)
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
