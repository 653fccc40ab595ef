package eval

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

// HolderKind tells the kinds of Holder apart.
type HolderKind uint8

// The kinds of Holder, and what its Node is for each.
const (
	Variable HolderKind = iota // a variable or parameter: its first binding
	Result                     // what a function returns: the def or lambda
	Field                      // an attribute: the class
	Typed                      // a TypedDict of the program: the class
)

// Holder is a named place that keeps values, and may have an annotation. Holders are comparable.
type Holder struct {
	Kind HolderKind
	Node syntax.Node
	Name string
}

// Carrier is a Holder that a value passes through.
type Carrier struct {
	Holder
	Path  *Step // where the value lies in what the holder has
	First bool  // the value comes straight from where it is written
}

// carry records that h holds the value, and returns the state after it.
func (w *walk) carry(h Holder, s state) state {
	if c := (Carrier{h, s.path, s.direct}); w.first(c) {
		w.flow.Carriers = append(w.flow.Carriers, c)
	}
	s.direct = false
	return s
}

// Annotations returns the annotations that declare what h holds.
func (r *Resolver) Annotations(h Holder) []syntax.Expr {
	switch h.Kind {
	case Variable:
		return r.symbolOf(h.Node).annotations
	case Result:
		if def, ok := h.Node.(*syntax.FuncDef); ok && def.Returns != nil {
			return []syntax.Expr{def.Returns}
		}
	case Field:
		return r.fieldAnnotations(h.Node.(*syntax.ClassDef), h.Name)
	}
	return nil
}

// Held returns every value that h can have.
func (r *Resolver) Held(h Holder) []Value {
	switch h.Kind {
	case Variable:
		return r.symbolValues(r.symbolOf(h.Node))
	case Result:
		if r.isGenerator(h.Node) {
			return unknown
		}
		return r.returnValues(h.Node)
	case Field:
		return r.instanceAttribute(h.Node.(*syntax.ClassDef), h.Name)
	}
	return unknown
}

// Declarable returns where an annotation can be added to h without changing what the program does:
// a *Param, a *FuncDef, or the *Name or *Attribute that a plain assignment sets. It may be nil.
func (r *Resolver) Declarable(h Holder) syntax.Node {
	switch h.Kind {
	case Variable:
		if p, ok := h.Node.(*syntax.Param); ok {
			if _, inDef := p.Parent().(*syntax.FuncDef); inDef && p.Kind != syntax.VarArgs && p.Kind != syntax.VarKeywords {
				return p
			}
		}
		if !r.symbolOf(h.Node).foreign[h.Node] && isSoleTarget(h.Node) {
			return h.Node
		}
	case Result:
		if def, ok := h.Node.(*syntax.FuncDef); ok && !r.isGenerator(def) {
			return def
		}
	case Field:
		for _, attribute := range r.instanceUses(h.Node.(*syntax.ClassDef)).attributes[h.Name] {
			if self, ok := attribute.Value.(*syntax.Name); ok && self.Text == "self" && isSoleTarget(attribute) {
				return attribute
			}
		}
	}
	return nil
}

func isSoleTarget(n syntax.Node) bool {
	assign, ok := n.Parent().(*syntax.Assign)
	return ok && len(assign.Targets) == 1 && syntax.Node(assign.Targets[0]) == n
}

// Redeclared returns another def that must keep the same signature as the one that h is a
// parameter or the result of: an overload, or the same method of a base or a subclass. It may be nil.
func (r *Resolver) Redeclared(h Holder) *syntax.FuncDef {
	def, ok := h.Node.(*syntax.FuncDef)
	if p, isParam := h.Node.(*syntax.Param); isParam {
		def, ok = p.Parent().(*syntax.FuncDef)
	} else if h.Kind != Result {
		return nil
	}
	if !ok || def.Name.Text == "__init__" {
		return nil
	}
	symbols := []*symbol{r.symbolOf(def)}
	if owner := classOf(def); owner != nil {
		for _, relative := range r.relatives(owner) {
			if sym := r.scopeIn(relative).symbols[def.Name.Text]; sym != nil {
				symbols = append(symbols, sym)
			}
		}
	}
	for _, sym := range symbols {
		for _, bind := range sym.binds {
			if other, ok := bind.(*syntax.FuncDef); ok && other != def {
				return other
			}
		}
	}
	return nil
}
