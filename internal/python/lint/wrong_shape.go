package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// wrongShapes finds cors={...} for cors=[{...}], and the like.
func wrongShapes(p *pass) {
	p.slots(func(s slot) {
		got := p.shapeOf(s.value)
		if got == rules.AnyShape || slices.ContainsFunc(s.types, func(t *catalog.Type) bool { return p.accepts(s, t, got) }) || p.isTypeTested(s.value) {
			return
		}
		subject := quoted(s.field.Name)
		if !p.isWhole(s) {
			subject = "An element of " + subject
		}
		want := s.types[0]
		at := s.value.Range()
		if got != rules.Scalar && p.written(s.value) == s.value && !isCallNode(s.value) {
			at.End = at.Start + 1 // the bracket, not the whole of a long literal
		}
		found := p.report(at, "%s takes %s (%s), not %s.", subject, rules.ShapeOf(want), want, got)
		p.offerReshape(found, s, got)
	})
}

// isWhole reports whether the slot is the field's value, or a branch of it, and no element.
func (p *pass) isWhole(s slot) bool {
	n := syntax.Node(s.value)
	for _, branch := n.Parent().(*syntax.IfExp); branch; _, branch = n.Parent().(*syntax.IfExp) {
		n = n.Parent()
	}
	return n == syntax.Node(s.field.Value)
}

func (p *pass) accepts(s slot, t *catalog.Type, got rules.Shape) bool {
	switch want := rules.ShapeOf(t); {
	case want == rules.AnyShape || want == got:
		return true
	case t.Kind == catalog.KindString && got == rules.Mapping:
		// Providers turn an object into JSON where the string is a document, such as a policy.
		return slices.ContainsFunc(s.field.Properties, func(property *catalog.Property) bool { return p.prose(property).takesText })
	}
	return false
}

// shapeOf returns the shape that all the values of e have, or rules.AnyShape.
func (p *pass) shapeOf(e syntax.Expr) rules.Shape {
	if name, ok := e.(*syntax.Name); ok && !p.isPlainVariable(name) {
		return rules.AnyShape
	}
	if p.isSetting(e) {
		return rules.Scalar
	}
	found := rules.AnyShape
	for i, v := range p.present(e) {
		if s := p.shapeOfValue(v); i == 0 {
			found = s
		} else if s != found {
			return rules.AnyShape
		}
	}
	return found
}

// isSetting reports whether e, itself or as a variable that is set once, is config.get("key") or
// config.require("key"). They give the text of a setting, where the _object forms give a list or a dict.
func (p *pass) isSetting(e syntax.Expr) bool {
	if name, ok := e.(*syntax.Name); ok {
		binds := p.r.Source().Binding(name).Binds
		assign, _ := binds[0].Parent().(*syntax.Assign)
		if len(binds) != 1 || assign == nil {
			return false
		}
		e = assign.Value
	}
	call, _ := e.(*syntax.Call)
	if call == nil || len(call.Args) != 1 {
		return false
	}
	config, _ := p.r.Value(receiver(call)).(eval.CoreInstance)
	return config.Name == "Config" && (methodCall(receiver(call), "get") != nil || methodCall(receiver(call), "require") != nil)
}

func (p *pass) shapeOfValue(v eval.Value) rules.Shape {
	switch v := v.(type) {
	case eval.Data:
		return rules.ShapeOf(v.Type)
	case eval.EnumMember:
		return rules.Scalar
	case eval.AnyOutput:
		if v.Call != nil {
			if f, _ := p.r.Value(v.Call.Func).(eval.Core); f.Name == "Output.concat" || f.Name == "Output.format" {
				return rules.Scalar
			}
		}
	case eval.Literal:
		switch e := v.Expr.(type) {
		case *syntax.Str:
			return rules.Scalar
		case *syntax.Const:
			if e.Kind != syntax.Ellipsis {
				return rules.Scalar
			}
		case *syntax.Seq: // {"req"} is a dict that is being typed, and providers take an empty value for none
			if e.Kind != syntax.Set && len(e.Elems) > 0 {
				return rules.Sequence
			}
		case *syntax.Comp:
			return map[syntax.SeqKind]rules.Shape{syntax.List: rules.Sequence, syntax.DictComp: rules.Mapping}[e.Kind]
		case *syntax.Dict:
			if len(e.Items) > 0 {
				return rules.Mapping
			}
		case *syntax.Call:
			if p.r.ArgsClass(e) != nil {
				return rules.Mapping
			}
		}
	}
	return rules.AnyShape
}

func (p *pass) offerReshape(found *finding.Finding, s slot, got rules.Shape) {
	outer := p.tree.Outer(s.value)
	fits := func(types []*catalog.Type, got rules.Shape) bool {
		return slices.ContainsFunc(types, func(t *catalog.Type) bool { return rules.ShapeOf(t) == got || rules.ShapeOf(t) == rules.AnyShape })
	}
	if fits(elementTypes(s.types, catalog.KindList), got) {
		offer(found, "Wrap it in a list", insert(outer.Start, "["), insert(outer.End, "]"))
	}
	if edits := Unwrap(p.tree, s.value); edits != nil {
		if inner := p.shapeOf(s.value.(*syntax.Seq).Elems[0]); inner == rules.AnyShape || fits(s.types, inner) {
			offer(found, "Take it out of the list", edits...)
		}
	}
}

// Unwrap returns the edits that turn [x] into x, or nil if e is no such list or a comment would be lost.
func Unwrap(tree *syntax.Module, e syntax.Expr) []text.Edit {
	seq, ok := e.(*syntax.Seq)
	if !ok || len(seq.Elems) != 1 || seq.Open {
		return nil
	}
	inner := tree.Outer(seq.Elems[0])
	before, after := span(seq.Start, inner.Start), span(inner.End, seq.End)
	if _, starred := seq.Elems[0].(*syntax.Starred); starred || len(tree.CommentsIn(before))+len(tree.CommentsIn(after)) > 0 {
		return nil
	}
	return []text.Edit{replace(before, ""), replace(after, "")}
}
