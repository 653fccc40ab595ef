package upgrade

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
)

// StackImpacts returns the keys of a stack's configuration that the new version lacks or deprecates, and
// the old one does not, and those whose values change shape. It does not heed ignore comments.
func (d *Diff) StackImpacts(file stack.File) []finding.Finding {
	if !slices.Contains(file.Packages, d.Old) {
		return nil
	}
	under := func(p *catalog.Package) stack.File {
		file.Packages, file.Strict = []*catalog.Package{p}, true
		return file
	}
	known, reshaped := stack.Check(under(d.Old)), d.reshapedKeys(under(d.Old))
	found := slices.DeleteFunc(stack.Check(under(d.New)), func(f finding.Finding) bool {
		return slices.ContainsFunc(known, func(old finding.Finding) bool {
			return old.Span == f.Span && (old.Rule == f.Rule || old.Rule == rules.UnknownConfig)
		})
	})
	for i := range found {
		f := &found[i]
		if f.Deprecated {
			f.Rule, f.Severity = string(NewlyDeprecated), finding.Warning
		} else {
			f.Rule, f.Severity, f.Message = string(SettingRemoved), finding.Error, f.Message+" Rename the key or take it out."
		}
	}
	found = slices.DeleteFunc(found, func(f finding.Finding) bool {
		return slices.ContainsFunc(reshaped, func(other finding.Finding) bool { return other.Span == f.Span })
	})
	found = append(found, reshaped...)
	slices.SortStableFunc(found, func(a, b finding.Finding) int { return a.Span.Start - b.Span.Start })
	return found
}

// reshapedKeys returns the keys whose values do not have their setting's new shape, or may not.
func (d *Diff) reshapedKeys(file stack.File) (found []finding.Finding) {
	changed := map[*catalog.Property]Effect{}
	for _, p := range d.queue {
		for _, delta := range p.deltas {
			if delta.kind == ShapeChanged {
				changed[delta.before] = p.effect(delta)
			}
		}
	}
	for _, key := range stack.Keys(file) {
		e, ok := changed[key.Property]
		if !ok || e.To == "" && key.Shape != rules.AnyShape && key.Shape == rules.ShapeOf(e.After.Type) {
			continue
		}
		severity := finding.Error
		if e.Advice = adviceFor(e.Reshape); e.To != "" {
			e.Advice += " Rename the key to " + quoted(e.After.Wire) + "."
		} else if key.Shape == rules.AnyShape {
			severity = finding.Warning
		}
		found = append(found, finding.Finding{Span: key.Span, Rule: string(ShapeChanged), Severity: severity, Message: e.message()})
	}
	return found
}
