package upgrade

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// read is bucket.name or result["name"].
type read struct {
	expr   syntax.Expr
	name   syntax.Ident
	deltas []located // the changes that it has whatever its owner is
	others []located // those that it has only for some owners, as in a helper that serves several
}

// readOf returns the output that e reads, with its changes.
func (s *scan) readOf(e syntax.Expr) (r read, ok bool) {
	var owner syntax.Expr
	switch e := e.(type) {
	case *syntax.Attribute:
		owner, r.name = e.Value, e.Attr
	case *syntax.Subscript:
		key, isText := s.r.StringValue(e.Index)
		if !isText || len(e.Index.(*syntax.Str).Parts) != 1 {
			return r, false
		}
		owner, r.name = e.Value, syntax.Ident{Span: e.Index.(*syntax.Str).Parts[0].Body, Text: key}
	default:
		return r, false
	}
	objects, only := s.uses.OutputsAt(owner)
	named := func(d *delta) bool {
		return d.before != nil && (d.before.Name == r.name.Text || d.before.Wire == r.name.Text)
	}
	var pairs []*pair
	for _, o := range objects {
		pairs = append(pairs, s.pairsOf[o]...)
		r.others = append(r.others, agreed(s.pairsOf[o], named)...)
	}
	if r.expr = e; only && all(objects, func(o *catalog.Object) bool { return len(s.pairsOf[o]) > 0 }) {
		r.deltas = agreed(pairs, named)
	}
	r.others = slices.DeleteFunc(r.others, func(other located) bool {
		return !other.breaking || slices.ContainsFunc(r.deltas, func(d located) bool { return d.kind == other.kind })
	})
	return r, only
}

// scanOutputs finds the reads of outputs that are gone, renamed, deprecated or of another type.
func (s *scan) scanOutputs() {
	for _, e := range s.uses.Reads {
		r, _ := s.readOf(e)
		for _, d := range r.deltas {
			s.scanRead(r, d)
		}
		certain := len(s.hits)
		for _, d := range r.others {
			s.scanRead(r, d)
		}
		for _, h := range s.hits[certain:] {
			h.Severity, h.Fixes = finding.Warning, nil
			h.Message += " Other values may come this way too."
		}
	}
}

func (s *scan) scanRead(r read, d located) {
	switch {
	case within(s.doomed, r.expr):
	case d.kind == ShapeChanged || d.kind == TypeChanged:
		s.scanRetyped(r, d)
	case d.kind == NewlyDeprecated:
		s.report(r.expr, r.name.Span, d.verdict, d.subject())
	case s.uses.IsExpectedToFail(r.expr, r.name.Text):
	case d.kind == OutputRemoved:
		s.report(r.expr, r.name.Span, d.verdict, d.subject())
	case d.kind == OutputRenamed && d.to != r.name.Text:
		v := d.verdict
		v.advice = "Read " + quoted(d.to) + " if it means the same."
		s.report(r.expr, r.name.Span, v, d.subject()).suggest(r.name.Span, d.to)
	}
}

// scanRetyped reports a read whose value is then used as only the old type allows.
func (s *scan) scanRetyped(r read, d located) {
	v := d.verdict
	if d.to == "" {
		worst := s.fitOfUses(r.expr, d.delta, 0)
		if worst == fits || !d.breaking {
			return
		}
		v.breaking = worst == misfit
	}
	v.advice = [...]string{
		sameShape: "Adapt the code that uses it.",
		toSingle:  "Use it as it is, with no index or loop.",
		toList:    "Take an element of it, as with [0].",
	}[d.reshape]
	h := s.report(r.expr, r.name.Span, v, d.subject())
	var rename []text.Edit
	if d.to != "" {
		rename = []text.Edit{{Span: r.name.Span, Text: d.to}}
	}
	switch end := r.expr.Range().End; {
	case d.reshape == toSingle && s.isFirstTaken(r.expr):
		h.offer("Remove the index", true, append(rename, text.Edit{Span: text.Span{Start: end, End: r.expr.Parent().Range().End}})...)
	case d.reshape == toList && s.isFieldTaken(r.expr, d.before.Type.Object()):
		h.offer("Take the first element", true, append(rename, insert(end, "[0]"))...)
	case d.to != "":
		h.suggest(r.name.Span, d.to)
	}
}

// isFirstTaken reports whether e stands in e[0], written just so.
func (s *scan) isFirstTaken(e syntax.Expr) bool {
	parent, ok := e.Parent().(*syntax.Subscript)
	return ok && !eval.IsTarget(parent) && s.r.Source().Tree.Source[e.Range().End:parent.End] == "[0]"
}

// isFieldTaken reports whether e stands in e.name or e["name"], for a property of o.
func (s *scan) isFieldTaken(e syntax.Expr, o *catalog.Object) bool {
	var name string
	switch parent := e.Parent().(type) {
	case *syntax.Attribute:
		name = parent.Attr.Text
	case *syntax.Subscript:
		name, _ = s.r.StringValue(parent.Index)
	}
	return o != nil && o.ByKey(name) != nil
}

// fitOfUses tells whether what is done with the value of e suits the new type of d.
func (s *scan) fitOfUses(e syntax.Expr, d *delta, depth int) (worst fit) {
	flow := s.r.Flow(e)
	for _, place := range flow.Places {
		worst = max(worst, s.fitOfPlace(place, d))
	}
	for _, use := range flow.Escapes {
		worst = max(worst, s.fitOfUse(use, d, depth))
	}
	return worst
}

func (s *scan) fitOfPlace(place eval.Place, d *delta) fit {
	isRetyped := func(other *delta) bool {
		return other.before == place.Property && (other.kind == ShapeChanged || other.kind == TypeChanged)
	}
	// An input that changes too is judged where it is set.
	if len(agreed(s.pairsOf[place.Owner], isRetyped)) > 0 || s.covers(place.Type, d.after.Type, input) {
		return fits
	}
	if d.kind == ShapeChanged {
		return misfit
	}
	return unseen
}

func (s *scan) fitOfUse(use eval.Use, d *delta, depth int) fit {
	now := rules.ShapeOf(d.after.Type)
	when := map[bool]fit{true: fits, false: misfit}
	switch parent := use.Node.Parent().(type) {
	case *syntax.Subscript:
		if use.Kind == eval.UseItem && d.kind == ShapeChanged {
			_, byName := parent.Index.(*syntax.Str)
			return when[byName && now == rules.Mapping || !byName && now == rules.Sequence]
		}
	case *syntax.Attribute:
		if call, ok := parent.Parent().(*syntax.Call); ok && parent.Attr.Text == "apply" {
			return s.fitOfCallback(eval.Argument(call, 0, "func"), d, depth)
		}
		if o := d.after.Type.Object(); d.kind == ShapeChanged {
			return when[o != nil && (o.ByName(parent.Attr.Text) != nil || parent.Attr.Text == "get")]
		}
	case *syntax.For, *syntax.Clause:
		if use.Kind == eval.UseRead && d.kind == ShapeChanged {
			return when[now == rules.Sequence]
		}
	case *syntax.Arg:
		// An output object is a dict, so these go on to count or list its keys.
		if call, ok := parent.Parent().(*syntax.Call); ok && d.reshape == toSingle {
			if f, _ := s.r.Value(call.Func).(eval.External); f.Name == "len" || eval.IsIterator(f.Name) {
				return misfit
			}
		}
	case *syntax.Binary:
		if d.kind == TypeChanged && now == rules.Scalar {
			return when[slices.ContainsFunc([]syntax.Expr{parent.Left, parent.Right}, func(e syntax.Expr) bool { return s.scalarType(e) == d.after.Type })]
		}
	}
	// Printing or exporting a scalar works with either type.
	_, compared := use.Node.Parent().(*syntax.Compare)
	if use.Kind == eval.UseTruth || use.Kind == eval.UseReference || d.kind == TypeChanged && !compared {
		return fits
	}
	return unseen
}

// fitOfCallback follows the value into the function of output.apply(function).
func (s *scan) fitOfCallback(callback syntax.Expr, d *delta, depth int) (worst fit) {
	if callback == nil || depth > maxDepth {
		return unseen
	}
	f, _ := s.r.Value(callback).(eval.UserFunc)
	params := f.Params()
	if len(params) == 0 {
		return map[bool]fit{true: unseen, false: fits}[d.kind == ShapeChanged]
	}
	for _, name := range s.r.SourceOf(params[0]).Binding(params[0]).Reads {
		worst = max(worst, s.fitOfUses(name, d, depth+1))
	}
	return worst
}
