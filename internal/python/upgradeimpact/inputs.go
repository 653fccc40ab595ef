package upgradeimpact

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// inputImpacts returns the impacts on the inputs of the programs that contain the targets, by the file that each lies in.
func (a *search) inputImpacts() map[string][]upgrade.Impact {
	byPath := map[string][]upgrade.Impact{}
	for _, found := range a.diff.Inputs(a.models, language{diff: a.diff, program: a.program}) {
		if !a.isTarget(found.At.Path) {
			found.At = found.Otherwise
		}
		byPath[found.At.Path] = append(byPath[found.At.Path], found)
	}
	return byPath
}

// language is Python's upgrade.Language.
type language struct {
	spell.Syntax
	diff    *upgrade.Diff
	program *eval.Program
}

func (language) IsPositional(f *model.Field) bool {
	arg, ok := f.KeyAt.Node.(*syntax.Arg)
	return ok && arg.Keyword.Text == ""
}

func (l language) Retyped(v *model.Value) (*catalog.Type, bool) {
	e := spell.Expr(v.At)
	if e == nil {
		return nil, false
	}
	r := l.program.Resolver(l.program.SourceOf(e))
	owner, name := partsOfRead(r, e)
	if owner == nil {
		return nil, false
	}
	objects, only := lint.OutputsAt(r, owner)
	if !only || objects[0].ByKey(name.Text) == nil {
		return nil, false
	}
	for _, effect := range l.diff.OfProperty(name.Text, objects...) {
		if effect.Retypes() {
			return effect.After.Type, true
		}
	}
	return objects[0].ByKey(name.Text).Type, true
}

func (s *scan) scanInputs(impacts []upgrade.Impact) {
	for _, found := range impacts {
		if found.Obsolete.Path == found.At.Path {
			s.obsolete = append(s.obsolete, found.Obsolete.Span)
		}
		if found.Reshaping != nil && s.reshape(found.Reshaping) {
			continue
		}
		spelled := &impact{path: found.At.Path, effect: found.Effect, Finding: spell.Finding(found.Finding)}
		if found.Replacement != nil && len(spelled.Fixes) == 0 {
			spelled.Fixes = s.replace(found.Key, found.Replacement)
		}
		if len(spelled.Fixes) > 0 && !s.isPrivate(found) {
			spelled.Fixes[0].Safe = false
		}
		s.impacts = append(s.impacts, spelled)
	}
}

// isPrivate reports whether nothing but Pulumi sees what the fix of an impact changes: a key, or else a path in a list.
func (s *scan) isPrivate(found upgrade.Impact) bool {
	if found.Key != nil {
		return s.isPrivateKey(found.Key, found.Owner, found.NewKey)
	}
	list, ok := spell.Node(found.At).Parent().(*syntax.Seq)
	if !ok {
		return false
	}
	if arg, ok := list.Parent().(*syntax.Arg); ok && slices.Contains(rules.PathOptions, arg.Keyword.Text) {
		return true
	}
	return lists.All(s.r.Flow(list).Escapes, func(use eval.Use) bool {
		arg, ok := use.Node.Parent().(*syntax.Arg)
		return ok && slices.Contains(rules.PathOptions, arg.Keyword.Text)
	}) || len(s.r.Flow(list).Escapes) == 0
}

// scanCalls finds the calls of what is gone, whose arguments then need no word, and get_x("a", "b") where
// a parameter has come or gone before one of the arguments.
func (s *scan) scanCalls() {
	for _, call := range s.uses.Calls {
		callee := s.r.Callee(call)
		if callee == nil {
			continue
		}
		if e, _ := s.diff.OfMember(callee.Member); e.Breaking && !s.diff.HasSuccessor(callee.Member) && callee.Kind != eval.ArgsCall {
			s.obsolete = append(s.obsolete, text.Span{Start: call.Lparen, End: call.End})
		}
		function, _ := callee.Member.(*catalog.Function)
		for i, arg := range call.Args {
			if function == nil || arg.Position() < 0 {
				break
			}
			if e, moved := s.diff.OfPosition(function, i); moved {
				s.report(arg.Span, e)
			}
		}
	}
}

// scanArgsField finds a read of a field of an Args object that is gone, renamed or of another shape.
func (s *scan) scanArgsField(e *syntax.Attribute) {
	literal, _ := s.r.Value(e.Value).(eval.Literal)
	class := s.r.ArgsClass(literal.Expr)
	if class == nil {
		return
	}
	for _, effect := range s.diff.OfProperty(e.Attr.Text, class) {
		switch effect.Kind {
		case upgrade.PropertyRemoved, upgrade.PropertyRenamed, upgrade.SettingRemoved, upgrade.SettingRenamed, upgrade.ShapeChanged, upgrade.NewlyDeprecated:
			// The object may get its value under the old name, which the same fix would have to change.
			effect.Certain = false
			if found := s.report(e.Attr.Span, effect); effect.Kind != upgrade.ShapeChanged {
				found.rename(effect.To)
			}
		}
	}
}
