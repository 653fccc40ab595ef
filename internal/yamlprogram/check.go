package yamlprogram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// CheckOptions is what a program is checked against, besides its providers.
type CheckOptions struct {
	Files rules.Files // may be nil
	// HasStacks says that the project has the file of a stack, so that Source.Keys tell what is set.
	HasStacks bool
	// MaySet reports whether something besides those files may set a key, such as an environment or a script.
	MaySet func(key string) bool
}

// Check returns what the rules on the model find, and what is wrong in terms of the language. Of a file with a syntax
// error it has only the findings that the broken part cannot be the cause of.
func (p *Program) Check(o CheckOptions) (spelled []finding.Finding) {
	found := rules.In(p.Path, []*rules.Result{rules.Check(p.Model, rules.Options{Syntax: p, Files: o.Files})})
	for _, f := range slices.Concat(p.findings, p.unknownReferences(o)) {
		found = append(found, *f)
	}
	isSpared := p.sparedByError()
	for _, f := range found {
		if isSpared(f) {
			spelled = append(spelled, p.Spell(p.withReferenceFix(f)))
		}
	}
	return spelled
}

// sparedByError returns a test for the findings that lie in a definition without the syntax error, and need no other.
func (p *Program) sparedByError() func(rules.Finding) bool {
	fault := p.Document.Error
	if fault == nil {
		return func(rules.Finding) bool { return true }
	}
	start := 0
	for _, d := range p.Definitions {
		if d.Key.Span.Start <= fault.Offset {
			start = d.Key.Span.Start
		}
	}
	return func(f rules.Finding) bool {
		// There may be more errors further on, which only a misspelling is certainly not caused by.
		isMisspelling := len(f.Fixes) > 0 && slices.Contains([]string{rules.UnknownArgument, rules.UnknownKey, rules.UnknownName, rules.UnknownAttribute}, f.Rule)
		isAlone := len(f.Related) == 0 && f.Rule != rules.UnknownReference && f.Rule != rules.InvalidProgram
		return isAlone && (f.At.Span.End < start || isMisspelling && f.At.Span.Start > fault.Offset && !p.isOnLine(fault.Offset, f.At.Span.Start))
	}
}

// unknownReferences judges the names that are neither defined nor set in a file. A stack may set them all the same.
func (p *Program) unknownReferences(o CheckOptions) (found []*rules.Finding) {
	names := p.Names()
	for i, use := range p.undeclared {
		s := use.Steps[0]
		isMisspelled := i < maxSuggested && slices.ContainsFunc(names, func(name string) bool { return isTypo(s.Name, name) })
		maySet := i < maxSuggested && o.MaySet != nil && o.MaySet(use.Key)
		if maySet && !isMisspelled {
			continue
		}
		f := &rules.Finding{At: p.stepAt(use, s), Rule: rules.UnknownReference, Message: "There is no resource, variable or config key " + quoted(s.Name) + "."}
		switch {
		case isMisspelled && !maySet, o.HasStacks && !maySet:
		case isMisspelled || !p.looksLikeKey(use):
			f.Severity = finding.Warning
		default:
			f.Severity = finding.Information
		}
		if !suggest(f, i, s.Name, names) && !o.HasStacks {
			f.Message += ` If each stack sets it, declare it in "config".`
		}
		if !s.IsVerbatim {
			f.Fixes = nil
		}
		if use.Span != use.Node.Span {
			p.offerEscape(f, use)
		}
		found = append(found, f)
	}
	return found
}

// looksLikeKey tells the read of a config key from a reference to a resource, and from a variable of a shell.
func (p *Program) looksLikeKey(use *Use) bool {
	key := cmp.Or(p.parents[use.Node].Key, p.parents[p.parents[use.Node].Node].Key, use.Node).Value
	name := use.Steps[0].Name
	return len(use.Steps) == 1 && IsPlainName(name) && name != strings.ToUpper(name) && !slices.Contains([]string{"parent", "provider", "dependsOn"}, key)
}

// withReferenceFix offers "${name}" where an option has the bare name of a resource.
func (p *Program) withReferenceFix(f rules.Finding) rules.Finding {
	n, _ := f.At.Node.(*yaml.Node)
	if n != nil && f.Rule == rules.InvalidOption && p.byName[n.Value] != nil && p.byName[n.Value].Kind == Resource && len(f.Fixes) == 0 {
		f.Offer("Change to ${"+n.Value+"}", rules.ReplaceScalar{At: f.At, Kind: model.Reference, Text: "${" + n.Value + "}"})
	}
	return f
}

// ItemAt implements rules.Syntax.
func (p *Program) ItemAt(list *model.Value, i int) model.Location {
	if n, _ := list.At.Node.(*yaml.Node); n != nil && i < len(n.Items) {
		return p.At(n.Items[i])
	}
	return model.Location{}
}

// SameLiteral implements rules.Syntax. An object is one mapping.
func (*Program) SameLiteral(_, _ *model.Field) bool { return true }

// IsAdded implements rules.Syntax.
func (*Program) IsAdded(*model.Field) bool { return false }

// HasBareKeys implements rules.Syntax.
func (*Program) HasBareKeys(*model.Value) bool { return false }

// Unsendable implements rules.Syntax.
func (*Program) Unsendable(model.Location) string { return "" }

// IsMerged implements rules.Syntax.
func (*Program) IsMerged(*rules.Object) bool { return false }
