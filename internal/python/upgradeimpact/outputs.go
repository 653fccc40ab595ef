package upgradeimpact

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// read is bucket.name, result["name"] or getattr(bucket, "name").
type read struct {
	expr syntax.Expr
	name syntax.Ident
	// objects are the outputs that it may be read from, and only says that it is from nothing else.
	objects []*catalog.Object
	only    bool
}

// newName returns what r reads in the new version, spelled as it is now, or "" if that has no other name.
func (r read) newName(d upgrade.Effect) string {
	if _, isKey := r.expr.(*syntax.Subscript); isKey && d.To != "" && r.name.Text != d.Before.Name {
		return d.After.Wire
	}
	return d.To
}

// partsOfRead returns what e reads a name of, or nil.
func partsOfRead(r *eval.Resolver, e syntax.Expr) (owner syntax.Expr, name syntax.Ident) {
	switch e := e.(type) {
	case *syntax.Attribute:
		return e.Value, e.Attr
	case *syntax.Subscript:
		return withLiteralKey(r, e.Value, e.Index)
	case *syntax.Call:
		if isCallOf(e, "getattr") {
			return withLiteralKey(r, syntax.Argument(e, 0, ""), syntax.Argument(e, 1, ""))
		}
	}
	return nil, name
}

func withLiteralKey(r *eval.Resolver, owner, key syntax.Expr) (syntax.Expr, syntax.Ident) {
	if literal, ok := key.(*syntax.Str); ok && len(literal.Parts) == 1 {
		if name, isText := r.StringValue(key); isText {
			return owner, syntax.Ident{Span: literal.Parts[0].Body, Text: name}
		}
	}
	return nil, syntax.Ident{}
}

func isCallOf(call *syntax.Call, builtin string) bool {
	name, ok := call.Func.(*syntax.Name)
	return ok && name.Text == builtin
}

// scanOutputs finds the reads of outputs that are gone, renamed, deprecated or of another type.
func (s *scan) scanOutputs() {
	for _, r := range s.reads {
		var certain []upgrade.Effect
		if r.only {
			certain = s.diff.OfProperty(r.name.Text, r.objects...)
		}
		for _, effect := range certain {
			s.scanRead(r, effect)
		}
		// Other effects hold for some owners only, as in a helper that serves several.
		first := len(s.impacts)
		for _, o := range r.objects {
			for _, effect := range s.diff.OfProperty(r.name.Text, o) {
				if effect.Breaking && !slices.ContainsFunc(certain, func(other upgrade.Effect) bool { return other.Kind == effect.Kind }) {
					s.scanRead(r, effect)
				}
			}
		}
		for _, found := range s.impacts[first:] {
			found.Severity, found.Fixes = finding.Warning, nil
			found.Message += " Other values may come this way too."
		}
	}
}

func (s *scan) scanRead(r read, d upgrade.Effect) {
	// With a default, getattr does not fail, but it comes to give that in place of what is renamed.
	_, isCall := r.expr.(*syntax.Call)
	switch {
	case d.Retypes():
		s.scanRetyped(r, d)
	case d.Kind == upgrade.NewlyDeprecated:
		s.report(r.name.Span, d).rename(r.newName(d))
	case s.uses.IsGuarded(r.expr, r.name.Text) && (!isCall || d.Kind == upgrade.OutputRemoved):
	case d.Kind == upgrade.OutputRemoved:
		s.report(r.name.Span, d)
	case d.Kind == upgrade.OutputRenamed && r.newName(d) != r.name.Text:
		if d.Advice = "Read " + strconv.Quote(r.newName(d)) + "."; !d.Certain {
			d.Advice = "Read " + strconv.Quote(r.newName(d)) + " if it means the same."
		}
		s.report(r.name.Span, d).rename(r.newName(d))
	}
}

// scanRetyped reports a read whose value is then used as only the old type allows.
func (s *scan) scanRetyped(r read, d upgrade.Effect) {
	if d.To == "" {
		worst := s.fitOfUses(r.expr, d, 0)
		if worst == upgrade.Fits || !d.Breaking {
			return
		}
		d.Breaking = worst == upgrade.Misfits
	}
	d.Advice = [...]string{
		upgrade.SameShape: "Adapt the code that uses it.",
		upgrade.ToSingle:  "Use it as it is, with no index or loop.",
		upgrade.ToList:    "Take an element of it, as with [0].",
	}[d.Reshape]
	found := s.report(r.name.Span, d)
	var rename []text.Edit
	if d.To != "" {
		rename = []text.Edit{{Span: r.name.Span, Text: r.newName(d)}}
	}
	switch end := r.expr.Range().End; {
	case d.Reshape == upgrade.ToSingle && s.isFirstTaken(r.expr):
		found.offer("Remove the index", true, append(rename, text.Edit{Span: text.Span{Start: end, End: r.expr.Parent().Range().End}})...)
	case d.Reshape == upgrade.ToList && s.isFieldTaken(r.expr, d.Before.Type.Object()):
		found.offer("Take the first element", true, append(rename, text.Edit{Span: text.Span{Start: end, End: end}, Text: "[0]"})...)
	}
}

// isFirstTaken reports whether e stands in e[0], written just so.
func (s *scan) isFirstTaken(e syntax.Expr) bool {
	parent, ok := e.Parent().(*syntax.Subscript)
	return ok && !syntax.IsTarget(parent) && s.r.Source().Tree.Source[e.Range().End:parent.End] == "[0]"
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
func (s *scan) fitOfUses(e syntax.Expr, d upgrade.Effect, depth int) (worst upgrade.Fit) {
	flow := s.r.Flow(e)
	for _, place := range flow.Sinks {
		worst = max(worst, s.fitOfPlace(place, d))
	}
	for _, use := range flow.Escapes {
		worst = max(worst, s.fitOfUse(use, d, depth))
	}
	return worst
}

func (s *scan) fitOfPlace(place eval.Sink, d upgrade.Effect) upgrade.Fit {
	// An input that changes too is judged where it is set.
	if place.Property != nil && slices.ContainsFunc(s.diff.OfProperty(place.Property.Name, place.Owner), upgrade.Effect.Retypes) ||
		s.diff.Takes(place.Type, d.After.Type) {
		return upgrade.Fits
	}
	if d.Kind == upgrade.ShapeChanged {
		return upgrade.Misfits
	}
	return upgrade.MayFit
}

func (s *scan) fitOfUse(use eval.Use, d upgrade.Effect, depth int) upgrade.Fit {
	now := rules.ShapeOf(d.After.Type)
	switch parent := use.Node.Parent().(type) {
	case *syntax.Subscript:
		if use.Kind == eval.UseItem && d.Kind == upgrade.ShapeChanged {
			_, byName := parent.Index.(*syntax.Str)
			return upgrade.FitIf(byName && now == rules.Mapping || !byName && now == rules.Sequence)
		}
	case *syntax.Attribute:
		if call, ok := parent.Parent().(*syntax.Call); ok && parent.Attr.Text == "apply" {
			return s.fitOfCallback(syntax.Argument(call, 0, "func"), d, depth)
		}
		if o := d.After.Type.Object(); d.Kind == upgrade.ShapeChanged {
			return upgrade.FitIf(o != nil && (o.ByName(parent.Attr.Text) != nil || parent.Attr.Text == "get"))
		}
	case *syntax.For, *syntax.Clause:
		if use.Kind == eval.UseRead && d.Kind == upgrade.ShapeChanged {
			return upgrade.FitIf(now == rules.Sequence)
		}
	case *syntax.Arg:
		// An output object is a dict, so these go on to count or list its keys.
		if call, ok := parent.Parent().(*syntax.Call); ok && d.Reshape == upgrade.ToSingle {
			if f, _ := s.r.Value(call.Func).(eval.External); f.Name == "len" || eval.IsIterator(f.Name) {
				return upgrade.Misfits
			}
		}
	case *syntax.Binary:
		if d.Kind == upgrade.TypeChanged && now == rules.Scalar {
			return upgrade.FitIf(slices.ContainsFunc([]syntax.Expr{parent.Left, parent.Right}, func(e syntax.Expr) bool { return scalarType(e) == d.After.Type }))
		}
	}
	// Printing or exporting a scalar works with either type.
	_, compared := use.Node.Parent().(*syntax.Compare)
	if use.Kind == eval.UseTruth || use.Kind == eval.UseReference || d.Kind == upgrade.TypeChanged && !compared {
		return upgrade.Fits
	}
	return upgrade.MayFit
}

// maxDepth ends the descent into a callback that applies itself.
const maxDepth = 8

// fitOfCallback follows the value into the function of output.apply(function).
func (s *scan) fitOfCallback(callback syntax.Expr, d upgrade.Effect, depth int) (worst upgrade.Fit) {
	if callback == nil || depth > maxDepth {
		return upgrade.MayFit
	}
	f, _ := s.r.Value(callback).(eval.UserFunc)
	params := f.Params()
	if len(params) == 0 {
		if d.Kind == upgrade.ShapeChanged {
			return upgrade.MayFit
		}
		return upgrade.Fits
	}
	for _, name := range s.r.SourceOf(params[0]).Binding(params[0]).Reads {
		worst = max(worst, s.fitOfUses(name, d, depth+1))
	}
	return worst
}
