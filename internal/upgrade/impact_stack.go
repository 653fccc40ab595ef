package upgrade

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// StackImpacts returns the keys of a stack's configuration that the new version renames, lacks or deprecates, and
// the old one does not, and those whose values change shape. It leaves out what silences says a comment names.
func (d *Diff) StackImpacts(file stack.File, silences func(offset int, rule string) bool) []finding.Finding {
	if !slices.Contains(file.Packages, d.Old) {
		return nil
	}
	under := func(p *catalog.Package) stack.File {
		file.Packages, file.Strict = []*catalog.Package{p}, true
		return file
	}
	known := stack.Check(under(d.Old))
	found, judged := d.changedKeys(under(d.Old), silences)
	for _, f := range stack.Check(under(d.New)) {
		if judged[f.Span] || slices.ContainsFunc(known, func(old finding.Finding) bool {
			return old.Span == f.Span && (old.Rule == f.Rule || old.Rule == rules.UnknownConfig)
		}) {
			continue
		}
		if f.Fixes = nil; f.Deprecated {
			f.Rule, f.Severity = string(NewlyDeprecated), finding.Warning
		} else {
			f.Message, _, _ = strings.Cut(f.Message, " Did you mean")
			f.Rule, f.Severity, f.Message = string(SettingRemoved), finding.Error, f.Message+" Take it out."
		}
		if !silences(f.Span.Start, f.Rule) {
			found = append(found, f)
		}
	}
	slices.SortStableFunc(found, func(a, b finding.Finding) int { return a.Span.Start - b.Span.Start })
	return found
}

// changedKeys returns the findings for the keys that are renamed or removed, or whose values do not have their setting's
// new shape, or may not. judged has the silenced ones too.
func (d *Diff) changedKeys(file stack.File, silences func(int, string) bool) (found []finding.Finding, judged map[text.Span]bool) {
	d.Use(d.Old.Config())
	changed := map[*catalog.Property]Effect{}
	for _, p := range d.queue {
		for _, delta := range p.deltas {
			if p.side == setting && (delta.kind == ShapeChanged || delta.kind == SettingRenamed || delta.kind == SettingRemoved) {
				changed[delta.before] = p.effect(delta)
			}
		}
	}
	judged = map[text.Span]bool{}
	editor := &stackEditor{File: file, root: yaml.Parse(file.Text).Root}
	for _, key := range stack.Keys(file) {
		e, ok := changed[key.Property]
		renamed := ok && e.After != nil && e.After.Wire != e.Before.Wire
		if !ok || e.After != nil && !renamed && (e.Kind != ShapeChanged || key.Shape != rules.AnyShape && key.Shape == rules.ShapeOf(e.After.Type)) {
			continue
		}
		if judged[key.Span] = true; e.IsSilenced(func(rule string) bool { return silences(key.Span.Start, rule) }) {
			continue
		}
		f := finding.Finding{Span: key.Span, Rule: string(e.Kind), Severity: finding.Error}
		if e.Kind == ShapeChanged {
			if e.Advice = adviceFor(e.Reshape, e.Before.Wire, e.After.Wire); !renamed && key.Shape == rules.AnyShape {
				f.Severity = finding.Warning
			}
		} else if renamed {
			e.Advice = "Write " + quoted(e.After.Wire) + unlessCertain(e)
		}
		if e.After != nil {
			f.Fixes = editor.fix(key.Span, e)
		}
		f.Message = e.message()
		found = append(found, f)
	}
	return found, judged
}
