// Package upgradeimpact finds the lines of a Pulumi YAML program that a provider's upgrade affects. Package upgrade
// judges the inputs, on the model; this one adds tokens and reads of outputs, and spells the fixes.
package upgradeimpact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// Program returns the impacts on a program that resolves the provider to d.Old, in order. It leaves out what silences says
// a comment names. A fix is safe if it is the one right answer.
func Program(d *upgrade.Diff, p *yamlprogram.Program, silences func(offset int, rule string) bool) []finding.Finding {
	s := &scan{Program: p, diff: d, silences: silences}
	s.scanInputs()
	for _, r := range p.Model.Resources {
		if r.Type != nil {
			s.scanToken(r.Type, catalog.ResourceEntry, r.At)
		}
	}
	for _, call := range p.Model.Invokes {
		s.scanToken(call.Function, catalog.FunctionEntry, call.At)
	}
	for _, use := range p.Uses {
		for i := range use.Steps {
			s.scanStep(use, i)
		}
	}
	slices.SortStableFunc(s.found, func(a, b finding.Finding) int { return a.Span.Start - b.Span.Start })
	return slices.CompactFunc(s.found, func(a, b finding.Finding) bool { return a.Span == b.Span && a.Message == b.Message })
}

// scan implements upgrade.Language.
type scan struct {
	*yamlprogram.Program
	diff     *upgrade.Diff
	silences func(offset int, rule string) bool
	found    []finding.Finding
}

func (*scan) IsPositional(*model.Field) bool { return false }

func (s *scan) Retyped(v *model.Value) (*catalog.Type, bool) {
	n, _ := v.At.Node.(*yaml.Node)
	uses := s.UsesIn(n)
	if len(uses) != 1 || v.Kind != model.Unknown || len(uses[0].Steps) == 0 {
		return nil, false
	}
	last := uses[0].Steps[len(uses[0].Steps)-1]
	for _, e := range s.effectsOn(last) {
		if e.Retypes() {
			return e.After.Type, true
		}
	}
	return v.Type, last.Field.Property != nil
}

// report names the member and the properties of an effect as the program does. What comes only with an optional move to another type is
// left out: the program works as it is.
func (s *scan) report(f rules.Finding, e upgrade.Effect) {
	for _, p := range []*catalog.Property{e.Before, e.After} {
		if p != nil {
			f.Message = strings.NewReplacer("."+p.Name+" ", "."+p.Wire+" ", strconv.Quote(p.Name), strconv.Quote(p.Wire)).Replace(f.Message)
		}
	}
	if n, _ := f.At.Node.(*yaml.Node); s.MemberAt(n) != nil {
		f.Message = strings.ReplaceAll(f.Message, catalog.QualifiedName(s.MemberAt(n)), strings.TrimPrefix(n.Value, yamlprogram.BuiltinPrefix))
	}
	if e.Kind == upgrade.DefaultChanged { // No SDK fills it in, though the provider may.
		f.Severity = finding.Warning
	}
	spelled := s.Spell(f)
	if (e.Move == nil || e.Kind == upgrade.NewlyDeprecated) && !e.IsSilenced(func(rule string) bool { return s.silences(spelled.Span.Start, rule) }) {
		s.found = append(s.found, spelled)
	}
}

func (s *scan) scanInputs() {
	for _, found := range s.diff.Inputs([]*model.Program{s.Model}, s) {
		if found.At.Path == "" {
			found.At = found.Otherwise
		}
		if changes := reshape(found.Reshaping); changes != nil {
			found.Fixes = []rules.Fix{{Title: upgrade.ReshapeTitle(found.Reshaping.Reshape), Safe: true, Changes: changes}}
		}
		if changes := s.replace(found.Key, found.Replacement); changes != nil && found.Fixes == nil {
			found.Fixes = []rules.Fix{{Title: "Write it as the new version takes it", Safe: true, Changes: changes}}
		}
		if advice := found.Effect.Advice; advice != "" {
			found.Message = strings.Replace(found.Message, advice, withWireNames(advice, found.NewOwner), 1)
		}
		// A variable may be read in other ways than as this input.
		for i := range found.Fixes {
			found.Fixes[i].Safe = found.Fixes[i].Safe && s.isInCall(found.At)
		}
		s.report(found.Finding, found.Effect)
	}
}

func (s *scan) isInCall(at model.Location) bool {
	return slices.ContainsFunc(s.Model.Resources, func(r *model.Resource) bool { return r.Inputs.At.Span.Covers(at.Span) }) ||
		slices.ContainsFunc(s.Model.Invokes, func(call *model.Invoke) bool { return call.Inputs.At.Span.Covers(at.Span) })
}

// reshape returns the changes for a value that is written under its key, or nil. r may be nil.
func reshape(r *upgrade.Reshaping) (changes []rules.Change) {
	if r == nil || r.Reshape == upgrade.SameShape || r.Reshape == upgrade.ToList && !r.Whole || len(r.Values) == 0 || r.Field.Value.At != r.Field.ValueAt {
		return nil
	}
	if r.Key != r.Field.Key {
		changes = append(changes, rules.RenameKey{Field: r.Field, To: r.Key})
	}
	if r.Reshape == upgrade.ToList {
		return append(changes, rules.WrapInList{At: r.Field.ValueAt})
	}
	return append(changes, rules.UnwrapList{At: r.Field.ValueAt})
}

// scanToken passes over what changes only in an SDK, such as the name of a class.
func (s *scan) scanToken(m catalog.Member, kind catalog.EntryKind, at model.Location) {
	written := at.Node.(*yaml.Node).Value
	token, isShort := yamlprogram.ShortInvoke(written)
	if !isShort {
		token = written
	}
	if catalog.PackageOf(m) != s.diff.Old || s.diff.New.Registry() == nil {
		return
	}
	s.diff.Use(m)
	e, changed := s.diff.OfMemberAt(m, at)
	same, _ := yamlprogram.Find(s.diff.New, kind, token)
	if !changed || same != nil && same.Declared().Deprecated == "" {
		return
	}
	f := e.At(at)
	if next := catalog.ShortToken(catalog.TokenOf(e.Next)); next != "" {
		f.Message = strings.ReplaceAll(f.Message, catalog.QualifiedName(e.Next), next)
		if e.Move == nil {
			change := rules.ReplaceString{At: at, Text: strings.Replace(written, token, next, 1)}
			f.Fixes = []rules.Fix{{Title: "Change to " + strconv.Quote(next), Safe: e.Certain, Changes: []rules.Change{change}}}
		}
	}
	s.report(f, e)
}

func (s *scan) effectsOn(step *yamlprogram.Step) []upgrade.Effect {
	if step.Field.Property == nil || catalog.PackageOf(step.Field.Owner) != s.diff.Old {
		return nil
	}
	return s.diff.OfProperty(step.Name, step.Field.Owner)
}

// scanStep finds the read of an output that is gone, renamed, deprecated or of another shape.
func (s *scan) scanStep(use *yamlprogram.Use, i int) {
	step, rest := use.Steps[i], use.Steps[i+1:]
	at := model.Location{Path: s.Path, Span: step.Span, Node: use.Node}
	for _, e := range s.effectsOn(step) {
		to := cmp.Or(e.After, e.Before).Wire
		var changes []rules.Change
		if to != step.Name {
			changes, e.Advice = append(changes, rules.ReplaceString{At: at, Text: to}), "Read "+strconv.Quote(to)+"."
		}
		switch end := step.Span.End; {
		case e.Reshape == upgrade.ToSingle && len(rest) > 0 && rest[0].Name == "0" && rest[0].IsVerbatim && !step.Bracket:
			changes, e.Advice = append(changes, rules.Delete{Span: text.Span{Start: end, End: rest[0].Span.End + len("]")}}), "Remove the index."
		case e.Reshape == upgrade.ToList && len(rest) > 0 && rest[0].Field.Property != nil && step.IsVerbatim && !step.Bracket:
			changes, e.Advice = append(changes, rules.Insert{Offset: end, Text: "[0]"}), "Take an element of it, as with [0]."
		case e.Retypes() && (len(rest) > 0 || changes != nil):
			changes, e.Advice = nil, "Adapt what uses it."
		case e.Kind == upgrade.OutputRemoved, e.Kind == upgrade.NewlyDeprecated, e.Kind == upgrade.OutputRenamed && changes != nil:
		default:
			continue // A value of another type is judged where it goes.
		}
		f := e.At(at)
		if changes != nil {
			f.Fixes = []rules.Fix{{Title: strings.TrimSuffix(e.Advice, "."), Safe: e.Certain || e.Retypes(), Changes: changes}}
		}
		s.report(f, e)
	}
}
