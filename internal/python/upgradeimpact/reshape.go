package upgradeimpact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// reshape reports the values of the old shape where they are written, each with the fix that gives it the
// new one, and gives their key its new name. It reports nothing and returns false unless it can do all of that.
func (s *scan) reshape(r *upgrade.Reshaping) bool {
	passed := spell.Expr(r.Field.ValueAt)
	rename, ok := s.renameEdits(r)
	if !ok || passed == nil {
		return false
	}
	var literals []syntax.Expr
	for _, v := range r.Values {
		literal := spell.Expr(v.At)
		if s.reshapeEdits(v, r.Reshape) == nil || !s.isOnlyFor(literal, r.Reshape) {
			return s.wrapInPlace(r, rename)
		}
		literals = append(literals, literal)
	}
	title := upgrade.ReshapeTitle(r.Reshape)
	var inPlace []text.Edit
	first := len(s.impacts)
	for i, v := range r.Values {
		switch edits := s.reshapeEdits(v, r.Reshape); {
		case slices.Index(literals, literals[i]) < i:
		case v.At.Path == r.Field.KeyAt.Path && v.At.Path == r.Field.ValueAt.Path && passed.Range().Covers(v.At.Span):
			inPlace = append(inPlace, edits...)
		default:
			start := v.At.Span.Start
			s.reportIn(v.At.Path, text.Span{Start: start, End: start + 1}, r.Effect).offer(title, true, edits...)
		}
	}
	if len(inPlace) == 0 {
		title = "Change to " + strconv.Quote(r.Key)
	}
	if inPlace = append(inPlace, rename...); len(inPlace) > 0 {
		s.report(r.Field.KeyAt.Span, r.Effect).offer(title, true, inPlace...)
	}
	for _, found := range s.impacts[first:] {
		found.values = literals
	}
	return true
}

// wrapInPlace writes x=[value] for a value that is certainly one element, but has other uses too.
func (s *scan) wrapInPlace(r *upgrade.Reshaping, rename []text.Edit) bool {
	passed := spell.Expr(r.Field.ValueAt)
	edits := spell.Edits(r.Field.KeyAt.Path, rules.WrapInList{At: r.Field.ValueAt})
	if !r.Whole || edits == nil || !s.isOnlyFor(passed, r.Reshape) || !lists.All(s.r.Values(passed), isWrittenValue) {
		return false
	}
	s.report(r.Field.KeyAt.Span, r.Effect).offer(upgrade.ReshapeTitle(upgrade.ToList), true, append(edits, rename...)...)
	return true
}

func isWrittenValue(v eval.Value) bool {
	_, isLiteral := v.(eval.Literal)
	return isLiteral && eval.NoneOrigin(v) == nil
}

// renameEdits returns the edits that give the key its new name, if it has one. It is not ok if anything
// but the SDK can see the key.
func (s *scan) renameEdits(r *upgrade.Reshaping) (edits []text.Edit, ok bool) {
	if r.Key == r.Field.Key {
		return nil, true
	}
	edits = spell.Edits(r.Field.KeyAt.Path, rules.RenameKey{Field: r.Field, To: r.Key})
	return edits, edits != nil && s.isPrivateKey(r.Field, r.Owner, r.Key)
}

// isOnlyFor reports whether the value of e does nothing but fill properties whose shapes change alike, so
// that nothing else sees its new shape.
func (s *scan) isOnlyFor(e syntax.Expr, how upgrade.Reshape) bool {
	if !s.isTarget(s.r.SourceOf(e).Path) {
		return false
	}
	flow := s.r.Flow(e)
	declared := slices.ContainsFunc(flow.Steps, func(c eval.FlowStep) bool { return c.Path == nil && len(s.r.Annotations(c.Storage)) > 0 })
	return len(flow.Escapes) == 0 && !declared && lists.All(s.r.Expected(e), func(place eval.Sink) bool {
		return place.Property != nil && place.Type == place.Property.Type &&
			slices.ContainsFunc(s.diff.OfProperty(place.Property.Name, place.Owner), func(e upgrade.Effect) bool { return e.Reshape == how })
	})
}

// reshapeEdits returns the edits that give the literal v the other shape, or nil.
func (s *scan) reshapeEdits(v *model.Value, how upgrade.Reshape) []text.Edit {
	e := spell.Expr(v.At)
	if e == nil || v.Output {
		return nil
	}
	if how == upgrade.ToList {
		if scalarType(e) == nil && !s.r.IsDict(eval.Literal{Expr: e}) && v.Args == nil {
			return nil
		}
		return spell.Edits(v.At.Path, rules.WrapInList{At: v.At})
	}
	tree, edits := s.r.SourceOf(e).Tree, spell.Edits(v.At.Path, rules.UnwrapList{At: v.At})
	if edits == nil || !standsAlone(tree, e.(*syntax.Seq)) {
		return nil
	}
	return append(edits, dedent(tree, e.(*syntax.Seq))...)
}

// scalarType returns the type of a constant, or of an operation on constants such as 30 * 86400, or nil.
func scalarType(e syntax.Expr) *catalog.Type {
	switch e := e.(type) {
	case *syntax.Str:
		return catalog.String
	case *syntax.Const:
		switch {
		case e.Kind == syntax.True || e.Kind == syntax.False:
			return catalog.Bool
		case e.Kind == syntax.Number && strings.Contains(syntax.Root(e).(*syntax.Module).Text(e), "."):
			return catalog.Number
		case e.Kind == syntax.Number:
			return catalog.Int
		}
	case *syntax.Binary:
		left, right := scalarType(e.Left), scalarType(e.Right)
		if left == catalog.String || left == right && e.Op != "/" {
			return left
		}
	}
	return nil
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
