package upgrade

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// fit is whether a value has a type, from best to worst.
type fit uint8

const (
	fits fit = iota
	unseen
	misfit
)

// scanValue finds the values of f that the new type of its property does not take.
func (s *scan) scanValue(rec *lint.Record, f lint.Field, d located) {
	name := f.Name
	if d.to != "" && !isPositional(f) {
		name = s.newName(rec, f, d.delta)
	}
	var wrong []eval.Value
	worst := fits
	values := s.newValues(f.Value)
	for _, v := range values {
		if got := s.fit(v, d.after.Type, 0); got != fits {
			wrong, worst = append(wrong, v), max(worst, got)
		}
	}
	v := d.verdict
	switch {
	case name != f.Name:
	case worst == fits, worst == unseen && !d.breaking:
		return
	case worst == unseen:
		// What had the old shape cannot have the new one, but a scalar or a union's member may well do.
		v.breaking = d.kind == ShapeChanged
	}
	v.advice = adviceFor(d.delta)
	if d.reshape != sameShape && s.mend(rec, f, d, v, wrong, name) {
		return
	}
	h := s.report(f.Node, f.Span, v, d.subject())
	if name != f.Name {
		h.suggest(f.Text, name)
	}
	if number, ok := f.Value.(*syntax.Const); ok && number.Kind == syntax.Number && d.after.Type.Kind == catalog.KindString {
		h.offer("Make it a string", false, text.Edit{Span: number.Span, Text: quoted(s.literalOf(number))})
	}
}

func adviceFor(d *delta) string {
	switch d.reshape {
	case toSingle:
		return "Pass the one element without the list, or nothing if there is none."
	case toList:
		return "Put the value in a list."
	}
	return "Pass a value of the new type."
}

// newValues returns what e can be in the new version, but for None.
func (s *scan) newValues(e syntax.Expr) []eval.Value {
	if e == nil {
		return []eval.Value{eval.Unknown{}}
	}
	values := slices.Clone(eval.WithoutNone(s.r.Values(e)))
	for i, v := range values {
		data, ok := v.(eval.Data)
		if !ok {
			continue
		}
		read, isRead := s.readOf(e)
		switch {
		case isRead:
			for _, d := range read.deltas {
				if d.kind == ShapeChanged || d.kind == TypeChanged {
					values[i] = eval.Data{Type: d.after.Type}
				}
			}
		case s.retyped[data.Type] != nil:
			values[i] = eval.Data{Type: s.retyped[data.Type]}
		case rules.ShapeOf(data.Type) == rules.Scalar:
			values[i] = eval.Plain{} // Which output it came from is not known.
		}
	}
	return values
}

// fit tells whether v is a value of t.
func (s *scan) fit(v eval.Value, t *catalog.Type, depth int) fit {
	best := misfit
	for _, alternative := range t.Alternatives() {
		best = min(best, s.fitOne(v, alternative, depth))
	}
	return best
}

func (s *scan) fitOne(v eval.Value, t *catalog.Type, depth int) fit {
	if t.Kind == catalog.KindAny || eval.NoneOrigin(v) != nil {
		return fits
	}
	when := map[bool]fit{true: fits, false: misfit}
	switch v := v.(type) {
	case eval.Data:
		if t.Enum() != nil && v.Type.Kind != catalog.KindEnum && s.covers(baseOf(t.Enum()), v.Type, input) {
			return unseen // it may well be one of the enum's values, and is sent as it is
		}
		if !hasAny(v.Type) {
			return when[s.covers(t, v.Type, input)]
		}
	case eval.EnumMember:
		return when[t.Kind == catalog.KindEnum || s.covers(t, baseOf(v.Enum), input)]
	case eval.Literal:
		if own := s.scalarType(v.Expr); own != nil {
			if literal := s.literalOf(v.Expr); t.Enum() != nil {
				return when[literal == "" || hasValue(t.Enum(), literal)]
			}
			return when[s.covers(t, own, input)]
		}
		if own := s.shapeOfLiteral(v); own != rules.AnyShape && depth < maxDepth {
			return max(when[own == rules.ShapeOf(t)], s.fitContents(v.Expr, t.Elem, depth))
		}
	}
	return unseen
}

func (s *scan) fitContents(e syntax.Expr, elem *catalog.Type, depth int) fit {
	if elem == nil {
		return fits
	}
	for _, inner := range contents(e) {
		for _, v := range s.newValues(inner) {
			// Of a list or a map, it is enough to see that it is one.
			if s.fit(v, elem, depth+1) == misfit {
				return misfit
			}
		}
	}
	return fits
}

func (s *scan) scalarType(e syntax.Expr) *catalog.Type {
	switch e := e.(type) {
	case *syntax.Str:
		return catalog.String
	case *syntax.Const:
		switch {
		case e.Kind == syntax.True || e.Kind == syntax.False:
			return catalog.Bool
		case e.Kind == syntax.Number && strings.Contains(s.literalOf(e), "."):
			return catalog.Number
		case e.Kind == syntax.Number:
			return catalog.Int
		}
	case *syntax.Binary: // 30 * 86400
		left, right := s.scalarType(e.Left), s.scalarType(e.Right)
		if left == catalog.String || left == right && e.Op != "/" {
			return left
		}
	}
	return nil
}

func (s *scan) shapeOfLiteral(v eval.Literal) rules.Shape {
	if s.r.IsDict(v) || s.r.ArgsClass(v.Expr) != nil {
		return rules.Mapping
	}
	switch v.Expr.(type) {
	case *syntax.Seq, *syntax.Comp:
		return rules.Sequence
	}
	return rules.AnyShape
}
