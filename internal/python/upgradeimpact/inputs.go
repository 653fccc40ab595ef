package upgradeimpact

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// inputImpacts returns the impacts on the inputs of the programs that contain the targets, by the target that each lies in.
func inputImpacts(d *upgrade.Diff, program *eval.Program, targets []*index.Source, index map[string]int) map[string][]upgrade.Impact {
	byTarget := make([][]*model.Program, len(targets))
	parallel.For(len(targets), func(i int) { byTarget[i] = program.Models(targets[i]) })
	seen := map[*model.Program]bool{}
	models := slices.DeleteFunc(slices.Concat(byTarget...), func(m *model.Program) bool {
		repeated := seen[m]
		seen[m] = true
		return repeated
	})
	byPath := map[string][]upgrade.Impact{}
	for _, found := range d.Inputs(models, language{diff: d, program: program}) {
		if _, isTarget := index[found.At.Path]; !isTarget {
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
		if found.Reshaping == nil || !s.reshape(found.Reshaping) {
			s.impacts = append(s.impacts, &impact{path: found.At.Path, Finding: spell.Finding(found.Finding)})
		}
	}
}

// scanCalls finds the calls of what is gone, whose arguments then need no word, and get_x("a", "b") where
// a parameter has come or gone before one of the arguments.
func (s *scan) scanCalls() {
	for _, call := range s.uses.Calls {
		callee := s.r.Callee(call)
		if callee == nil {
			continue
		}
		if e, _ := s.diff.OfMember(callee.Member); e.Breaking && e.Next == nil && callee.Kind != eval.ArgsCall {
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
			s.report(e.Attr.Span, effect).suggest(e.Attr.Span, effect.To)
		}
	}
}
