package upgrade

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// mend reports the wrong values of f where they are written, each with the fix that gives it the new
// shape, and gives f its new name. It reports nothing and returns false unless it can do all of that.
func (s *scan) mend(rec *lint.Record, f lint.Field, d located, v verdict, wrong []eval.Value, name string) bool {
	renamed := name != f.Name
	if f.Value == nil || renamed && (f.Text == text.Span{} || !s.isRenamedEverywhere(rec, f, d, name)) {
		return false
	}
	var literals []syntax.Expr
	for _, value := range wrong {
		literal, _ := value.(eval.Literal)
		if literal.Expr == nil || s.reshapeEdits(literal.Expr, d.reshape) == nil || !s.isOnlyFor(literal.Expr, d) {
			return s.wrapInPlace(rec, f, d, v, name)
		}
		literals = append(literals, literal.Expr)
	}
	title := map[reshape]string{toSingle: "Take it out of the list", toList: "Put it in a list"}[d.reshape]
	var inPlace []text.Edit
	first := len(s.hits)
	for _, e := range literals {
		if s.r.SourceOf(e) == s.r.Source() && f.Value.Range().Covers(e.Range()) {
			inPlace = append(inPlace, s.reshapeEdits(e, d.reshape)...)
		} else {
			start := e.Range().Start
			s.report(e, text.Span{Start: start, End: start + 1}, v, d.subject()).offer(title, true, s.reshapeEdits(e, d.reshape)...)
		}
	}
	if renamed {
		if len(inPlace) == 0 {
			title = "Change to " + quoted(name)
		}
		inPlace = append(inPlace, text.Edit{Span: f.Text, Text: name})
	}
	if len(inPlace) > 0 {
		s.report(f.Node, f.Span, v, d.subject()).offer(title, true, inPlace...)
	}
	for _, h := range s.hits[first:] {
		h.values = literals
	}
	return true
}

// wrapInPlace writes x=[value] for a value that is certainly one element, but has other uses too.
func (s *scan) wrapInPlace(rec *lint.Record, f lint.Field, d located, v verdict, name string) bool {
	isElement := func(value eval.Value) bool {
		_, isLiteral := value.(eval.Literal)
		return isLiteral && eval.NoneOrigin(value) == nil && s.fit(value, d.after.Type.Elem, 0) == fits
	}
	if d.reshape != toList || !all(s.r.Values(f.Value), isElement) || !s.isOnlyFor(f.Value, d) || len(rec.Objects) > 1 {
		return false
	}
	edits := wrap(s.r.Source().Tree, f.Value)
	if name != f.Name {
		edits = append(edits, text.Edit{Span: f.Text, Text: name})
	}
	s.report(f.Node, f.Span, v, d.subject()).offer("Put it in a list", true, edits...)
	return true
}

// isRenamedEverywhere reports whether f can take the new name at each place that rec goes to.
func (s *scan) isRenamedEverywhere(rec *lint.Record, f lint.Field, d located, name string) bool {
	taken := slices.ContainsFunc(rec.Fields, func(other lint.Field) bool { return other.Name == name })
	if taken || len(rec.Objects) > 1 || len(s.pairsAt(rec, d.pair.before)) > 1 {
		return false
	}
	_, storedLater := f.Node.(*syntax.Subscript)
	isSDKCall := rec.IsCall() && rec.Callee.Kind != eval.ArgsCall
	return isSDKCall || !storedLater && len(s.r.Flow(rec.Node).Escapes) == 0
}

// isOnlyFor reports whether the value of e does nothing but fill properties that change as d does, so
// that nothing else sees its new shape.
func (s *scan) isOnlyFor(e syntax.Expr, d located) bool {
	flow := s.r.Flow(e)
	declared := slices.ContainsFunc(flow.Carriers, func(c eval.Carrier) bool { return c.Path == nil && len(s.r.Annotations(c.Holder)) > 0 })
	if !s.isTarget(e) || len(flow.Escapes) > 0 || declared {
		return false
	}
	return all(s.r.Expected(e), func(place eval.Place) bool {
		if place.Property == nil || place.Type != place.Property.Type {
			return false
		}
		return len(agreed(s.pairsOf[place.Owner], func(other *delta) bool { return other.before == place.Property && other.reshape == d.reshape })) > 0
	})
}

// reshapeEdits returns the edits that give e the other shape, or nil.
func (s *scan) reshapeEdits(e syntax.Expr, how reshape) []text.Edit {
	tree := s.r.SourceOf(e).Tree
	if how == toList {
		if s.scalarType(e) == nil && s.shapeOfLiteral(eval.Literal{Expr: e}) != rules.Mapping {
			return nil
		}
		return wrap(tree, e)
	}
	edits := lint.Unwrap(tree, e)
	if edits == nil || !standsAlone(tree, e.(*syntax.Seq)) {
		return nil
	}
	return append(edits, dedent(tree, e.(*syntax.Seq))...)
}

func wrap(tree *syntax.Module, e syntax.Expr) []text.Edit {
	outer := tree.Outer(e)
	return []text.Edit{insert(outer.Start, "["), insert(outer.End, "]")}
}

func insert(offset int, with string) text.Edit {
	return text.Edit{Span: text.Span{Start: offset, End: offset}, Text: with}
}

// standsAlone reports whether the element of a list means the same without the brackets, which group it
// and join its lines.
func standsAlone(tree *syntax.Module, list *syntax.Seq) bool {
	switch list.Parent().(type) {
	case *syntax.Arg, *syntax.Item:
		_, binds := list.Elems[0].(*syntax.Walrus)
		return !binds
	}
	// In "return[x]" and "[x]if y else z" the brackets also part two words.
	if before, after := tree.Source[:list.Start], tree.Source[list.End:]; strings.TrimRight(before, letters) != before || strings.TrimLeft(after, letters) != after {
		return false
	}
	oneLine := func(start, end int) bool { return !strings.ContainsAny(tree.Source[start:end], "\r\n") }
	switch e := list.Elems[0].(type) {
	case *syntax.Dict:
		return true
	case *syntax.Call:
		return oneLine(e.Start, e.Lparen)
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript, *syntax.Str, *syntax.Const:
		return oneLine(e.Range().Start, e.Range().End)
	}
	return false
}

const letters = "abcdefghijklmnopqrstuvwxyz"

// dedent moves the later lines of a list's element left, as far as its first line moves when the
// brackets go. It leaves alone an element with a string of several lines.
func dedent(tree *syntax.Module, list *syntax.Seq) (edits []text.Edit) {
	src, inner := tree.Source, tree.Outer(list.Elems[0])
	indentAt := func(offset int) string {
		line := src[strings.LastIndexAny(src[:offset], "\r\n")+1 : offset]
		return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	}
	outer, deeper := indentAt(list.Start), indentAt(inner.Start)
	movable := len(deeper) > len(outer) && strings.HasPrefix(deeper, outer)
	syntax.Inspect(list, func(n syntax.Node) bool {
		if text, ok := n.(*syntax.Str); ok && strings.ContainsAny(tree.Text(text), "\r\n") {
			movable = false
		}
		return movable
	})
	for i := inner.Start; movable && i < inner.End; i++ {
		if src[i] == '\n' && strings.HasPrefix(src[i+1:], deeper) {
			edits = append(edits, text.Edit{Span: text.Span{Start: i + 1 + len(outer), End: i + 1 + len(deeper)}})
		}
	}
	return edits
}

// SafeEdits returns the edits of the findings' safe fixes, in order, and the findings that have none,
// moved to where they are once the edits are applied.
func SafeEdits(findings []finding.Finding) (edits []text.Edit, left []finding.Finding) {
	for _, f := range findings {
		if len(f.Fixes) > 0 && f.Fixes[0].Safe {
			edits = append(edits, f.Fixes[0].Edits...)
		} else {
			left = append(left, f)
		}
	}
	slices.SortStableFunc(edits, text.CompareEdits)
	// One value can serve several places, and the indentation of a list's element can lie in what the
	// fix of a list inside it deletes.
	var merged []text.Edit
	for _, e := range slices.Compact(edits) {
		if last := len(merged) - 1; last >= 0 && e.Start < merged[last].End && e.Text+merged[last].Text == "" {
			merged[last].End = max(merged[last].End, e.End)
		} else {
			merged = append(merged, e)
		}
	}
	for i := range left {
		left[i].Span, left[i].Fixes = moved(left[i].Span, merged), slices.Clone(left[i].Fixes)
		for j, fix := range left[i].Fixes {
			left[i].Fixes[j].Edits = slices.Clone(fix.Edits)
			for k, e := range fix.Edits {
				left[i].Fixes[j].Edits[k].Span = moved(e.Span, merged)
			}
		}
	}
	return merged, left
}

// moved returns where a range is after the edits.
func moved(s text.Span, edits []text.Edit) text.Span {
	to := s
	for _, e := range edits {
		if e.Start <= s.Start && (e.Start < s.Start || e.End == e.Start) {
			to.Start += len(e.Text) - (min(e.End, s.Start) - e.Start)
		}
		if e.Start < s.End {
			to.End += len(e.Text) - (min(e.End, s.End) - e.Start)
		}
	}
	to.End = max(to.Start, to.End)
	return to
}
