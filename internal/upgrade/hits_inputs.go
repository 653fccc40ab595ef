package upgrade

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// scanRecords finds the keywords and keys that are hit, and the calls and dicts that lack one.
func (s *scan) scanRecords() {
	for _, rec := range s.uses.Records {
		if rec.IsCall() {
			if f := s.fates[rec.Callee.Member]; f != nil && f.breaking && f.next == nil {
				call := rec.Node.(*syntax.Call)
				s.doomed = append(s.doomed, text.Span{Start: call.Lparen, End: call.End})
			}
		}
		if within(s.doomed, rec.Node) {
			continue
		}
		for _, f := range slices.Concat(rec.Fields, s.uses.Attributes(rec)) {
			s.scanField(rec, f)
		}
		absent := s.deltasFor(rec, func(d *delta) bool { return (d.kind == NewlyRequired || d.kind == DefaultChanged) && !s.gives(rec, d) })
		if len(absent) > 0 && s.uses.IsComplete(rec) {
			for _, d := range absent {
				s.reportAbsent(rec, d)
			}
		}
	}
}

// deltasFor returns the changes to what rec fills that pass the test. A dict that goes to several places
// is hit by a change at any, but one that may be any of a union's members only by a change to all.
func (s *scan) deltasFor(rec *lint.Record, test func(*delta) bool) (found []located) {
	if slices.ContainsFunc(rec.Places, func(p eval.Place) bool { return len(s.r.Candidates(p.Type, rec.Node)) > 1 }) {
		var pairs []*pair
		for _, o := range s.fittingObjects(rec) {
			if len(s.pairsOf[o]) == 0 {
				return nil
			}
			pairs = append(pairs, s.pairsOf[o]...)
		}
		return agreed(pairs, test)
	}
	for _, o := range rec.Objects {
		found = append(found, agreed(s.pairsAt(rec, o), test)...)
	}
	return found
}

// fittingObjects returns those of rec's types that have all of its keys.
func (s *scan) fittingObjects(rec *lint.Record) []*catalog.Object {
	return slices.DeleteFunc(slices.Clone(rec.Objects), func(o *catalog.Object) bool {
		return slices.ContainsFunc(rec.Fields, func(f lint.Field) bool { return len(f.Properties) > 0 && o.ByKey(f.Name) == nil })
	})
}

// pairsAt returns the pairs of o, less those that rec's place or class name rules out.
func (s *scan) pairsAt(rec *lint.Record, o *catalog.Object) []*pair {
	pairs := s.pairsOf[o]
	if len(pairs) < 2 {
		return pairs
	}
	places := rec.Places
	if len(places) == 0 {
		places = s.r.Expected(rec.Node)
	}
	there := slices.DeleteFunc(slices.Clone(pairs), func(p *pair) bool {
		return !slices.ContainsFunc(places, func(place eval.Place) bool { return slices.Contains(s.pairsBelow[place.Property], p) })
	})
	if len(there) > 0 {
		return there
	}
	return pairs
}

// gives reports whether rec has a value for the property of d, under its old or its new name.
func (s *scan) gives(rec *lint.Record, d *delta) bool {
	return slices.ContainsFunc(rec.Fields, func(f lint.Field) bool {
		named := slices.Contains(f.Properties, d.before) || f.Name == d.after.Name || f.Name == d.after.Wire || f.Name == d.after.Keyword
		return named && !s.isNone(f.Value)
	})
}

func (s *scan) isNone(e syntax.Expr) bool {
	return e != nil && len(eval.WithoutNone(s.r.Values(e))) == 0
}

func (s *scan) reportAbsent(rec *lint.Record, d located) {
	at := text.Span{Start: rec.Node.Range().Start, End: rec.Node.Range().Start + 1}
	if call, ok := rec.Node.(*syntax.Call); ok {
		at = call.Func.Range()
	}
	v := d.verdict
	if v.kind == NewlyRequired {
		v.advice = fmt.Sprintf("Add %s (%s).", quoted(s.uses.Spell(rec, "", d.after)), d.after.Type)
	} else if rec.Callee == nil {
		// The SDK puts no default into a dict; the provider may.
		v.breaking = false
	}
	s.report(rec.Node, at, v, d.subject())
}

func (s *scan) scanField(rec *lint.Record, f lint.Field) {
	s.scanPosition(rec, f)
	if rec.Callee == nil && s.isNone(f.Value) {
		return // Such a key is not sent.
	}
	for _, d := range s.deltasFor(rec, func(d *delta) bool { return slices.Contains(f.Properties, d.before) }) {
		switch d.kind {
		case PropertyRemoved, SettingRemoved:
			s.report(f.Node, f.Span, d.verdict, d.subject())
			if f.Value != nil {
				s.doomed = append(s.doomed, f.Value.Range())
			}
		case PropertyRenamed, SettingRenamed:
			if name := s.newName(rec, f, d.delta); name != f.Name && !isPositional(f) {
				v := d.verdict
				v.advice = "Write " + quoted(name) + " if it means the same."
				s.report(f.Node, f.Span, v, d.subject()).suggest(f.Text, name)
			}
		case ShapeChanged, TypeChanged:
			s.scanValue(rec, f, d)
		case NewlyDeprecated, NewlyReplacing:
			if !s.isNone(f.Value) {
				s.report(f.Node, f.Span, d.verdict, d.subject())
			}
		case ValueRemoved:
			s.eachLiteral(f.Value, 0, func(e syntax.Expr, literal string) {
				if literal == quoted(d.value) {
					s.reportValue(f, e, d.verdict, d.subject())
				}
			})
		}
	}
	s.scanEnumValues(f)
}

// newName returns the new property's name in the spelling that f uses for the old one.
func (s *scan) newName(rec *lint.Record, f lint.Field, d *delta) string {
	switch {
	case rec.Callee != nil || d.before.Name == d.before.Wire:
		return s.uses.Spell(rec, "", d.after)
	case f.Name == d.before.Wire:
		return d.after.Wire
	}
	return d.after.Name
}

func isPositional(f lint.Field) bool {
	arg, ok := f.Node.(*syntax.Arg)
	return ok && arg.Keyword.Text == ""
}

// scanPosition finds get_x("a", "b") where a parameter has come or gone before one of the arguments.
func (s *scan) scanPosition(rec *lint.Record, f lint.Field) {
	if !isPositional(f) || len(f.Properties) == 0 {
		return
	}
	after, _ := s.successors[rec.Callee.Member].(*catalog.Function)
	if after == nil || after.Params == nil || after.Inputs.ByName(f.Name) == nil {
		return
	}
	arg := f.Node.(*syntax.Arg)
	if i := slices.Index(rec.Node.(*syntax.Call).Args, arg); i >= len(after.Params) || after.Params[i].Name != f.Name {
		v := verdict{kind: ArgumentMoved, breaking: true, what: "has another position", advice: "Pass it, and the arguments after it, by keyword."}
		s.report(arg, f.Span, v, catalog.QualifiedName(rec.Callee.Member)+"."+f.Name)
	}
}

// scanEnumValues finds a string or a number that stands for a removed member of an enum.
func (s *scan) scanEnumValues(f lint.Field) {
	if len(f.Properties) != 1 {
		return
	}
	t := f.Properties[0].Type
	for t.Elem != nil {
		t = t.Elem
	}
	for _, alternative := range t.Alternatives() {
		before := alternative.Enum()
		if s.enums[before] == nil || len(s.enums[before].fates) == 0 {
			continue
		}
		s.eachLiteral(f.Value, 0, func(e syntax.Expr, literal string) {
			for _, member := range before.Values {
				if v := s.enums[before].fates[member.Name]; v.kind == ValueRemoved && plainLiteral(member.Literal) == literal {
					v.breaking = t.Kind == catalog.KindEnum // Beside a plain string, the enum only lists the known values.
					s.reportValue(f, e, v, catalog.QualifiedName(before)+"."+member.Name)
				}
			}
		})
	}
}

// maxDepth ends the descent into a list that holds itself.
const maxDepth = 8

// eachLiteral visits the strings and numbers that e can be or hold, each as plainLiteral spells it.
func (s *scan) eachLiteral(e syntax.Expr, depth int, visit func(e syntax.Expr, literal string)) {
	if e == nil || depth > maxDepth {
		return
	}
	for _, v := range s.r.Values(e) {
		literal, _ := v.(eval.Literal)
		if text := s.literalOf(literal.Expr); text != "" {
			visit(literal.Expr, text)
		}
		for _, inner := range contents(literal.Expr) {
			s.eachLiteral(inner, depth+1, visit)
		}
	}
}

// literalOf returns a string or a number as plainLiteral spells it, and "" for anything else.
func (s *scan) literalOf(e syntax.Expr) string {
	if text, ok := s.r.StringValue(e); ok {
		return quoted(text)
	}
	if number, ok := e.(*syntax.Const); ok && number.Kind == syntax.Number {
		return plainLiteral(s.r.SourceOf(e).Tree.Text(e))
	}
	return ""
}

// contents returns the elements of a list display or the values of a dict display.
func contents(e syntax.Expr) (inner []syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Seq:
		return e.Elems
	case *syntax.Comp:
		return []syntax.Expr{e.Elem}
	case *syntax.Dict:
		for _, item := range e.Items {
			if item.Key != nil {
				inner = append(inner, item.Value)
			}
		}
	}
	return inner
}

// reportValue marks a value of f where it is written, or else f.
func (s *scan) reportValue(f lint.Field, e syntax.Expr, v verdict, subject string) {
	if s.isTarget(e) {
		s.report(e, e.Range(), v, subject)
	} else {
		s.report(f.Node, f.Span, v, subject)
	}
}
