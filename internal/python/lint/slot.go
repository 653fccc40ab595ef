package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// slot is a value, or an element of one, with the types that it may have.
type slot struct {
	rec   *Record
	field Field
	value syntax.Expr
	types []*catalog.Type // no unions
}

// slots visits each value that a record gives a known property, and the elements of the lists and
// maps among them.
func (p *pass) slots(visit func(slot)) {
	for _, rec := range p.records {
		for _, f := range rec.Fields {
			s := slot{rec: rec, field: f, value: f.Value}
			for _, property := range f.Properties {
				s.types = append(s.types, property.Type.Alternatives()...)
			}
			// A resource with an input called args also takes its own Args under that keyword.
			if (f.Name != "args" || !rec.IsCall()) && !p.isWithdrawn(f.Value) && !p.isInEntry(f.Value, p.replaces) {
				p.visitSlot(s, 0, visit)
			}
		}
	}
}

// maxSlotDepth ends the descent into a list that holds itself.
const maxSlotDepth = 16

func (p *pass) visitSlot(s slot, depth int, visit func(slot)) {
	if len(s.types) == 0 || depth > maxSlotDepth || slices.ContainsFunc(s.types, func(t *catalog.Type) bool { return t.Kind == catalog.KindAny }) {
		return
	}
	descend := func(e syntax.Expr, types []*catalog.Type) {
		p.visitSlot(slot{s.rec, s.field, e, types}, depth+1, visit)
	}
	if choice, ok := s.value.(*syntax.IfExp); ok {
		// In "x.split() if x else x", the last x is only ever unset.
		test, then, otherwise := p.tree.Text(choice.Test), p.tree.Text(choice.Then), p.tree.Text(choice.Else)
		if test != "not "+then && test != then+" is None" {
			descend(choice.Then, s.types)
		}
		if test != otherwise && test != otherwise+" is not None" {
			descend(choice.Else, s.types)
		}
		return
	}
	visit(s)
	switch e := p.written(s.value).(type) {
	case *syntax.Seq:
		for _, elem := range e.Elems {
			if _, starred := elem.(*syntax.Starred); !starred && e.Kind != syntax.Set {
				descend(elem, elementTypes(s.types, catalog.KindList))
			}
		}
	case *syntax.Comp:
		if e.Kind == syntax.List {
			descend(e.Elem, elementTypes(s.types, catalog.KindList))
		}
	case *syntax.Dict:
		if !slices.ContainsFunc(s.types, func(t *catalog.Type) bool { return t.Kind == catalog.KindObject }) {
			for _, item := range e.Items {
				if item.Key != nil {
					descend(item.Value, elementTypes(s.types, catalog.KindMap))
				}
			}
		}
	}
}

// written returns the literal in this file that e certainly is, itself or through a variable, or nil.
func (p *pass) written(e syntax.Expr) syntax.Expr {
	literal, ok := p.r.Value(e).(eval.Literal)
	if !ok || literal.Expr != e && (!p.isLocal(literal.Expr) || !p.isPlainVariable(e) || len(p.r.Flow(literal.Expr).Escapes) > 0) {
		return nil
	}
	return literal.Expr
}

// isPlainVariable reports whether e is a name that is only ever assigned to. A parameter or a loop
// variable is often sorted by tests that are not followed here.
func (p *pass) isPlainVariable(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && all(p.r.Source().Binding(name).Binds, func(bind syntax.Node) bool {
		switch bind.Parent().(type) {
		case *syntax.Assign, *syntax.AnnAssign:
			return true
		}
		return false
	})
}

func elementTypes(types []*catalog.Type, kind catalog.Kind) []*catalog.Type {
	var found []*catalog.Type
	for _, t := range types {
		if t.Kind == kind {
			found = append(found, t.Elem.Alternatives()...)
		}
	}
	return found
}
