package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// StorageKind tells the kinds of Storage apart.
type StorageKind uint8

// The kinds of Storage, and what its Node is for each.
const (
	Variable StorageKind = iota // a variable or parameter: its first binding
	Result                      // what a function returns: the def or lambda
	Field                       // an attribute: the class
	Typed                       // a TypedDict of the program: the class
)

// Storage is a named place that keeps values, and may have an annotation. Storages are comparable.
type Storage struct {
	Kind StorageKind
	Node syntax.Node
	Name string
}

// Annotations returns the annotations that declare what h holds.
func (r *Resolver) Annotations(h Storage) []syntax.Expr {
	switch s := r.SourceOf(h.Node); h.Kind {
	case Variable:
		return s.Symbol(h.Node).Annotations
	case Result:
		if def, ok := h.Node.(*syntax.FuncDef); ok && def.Returns != nil {
			return []syntax.Expr{def.Returns}
		}
	case Field:
		return s.Attributes(h.Node.(*syntax.ClassDef))[h.Name]
	}
	return nil
}

// IsValidated reports whether pydantic reads the annotations of h.
func (r *Resolver) IsValidated(h Storage) bool {
	def, ok := h.Node.(*syntax.ClassDef)
	return ok && h.Kind == Field && slices.ContainsFunc(r.factsOf(r.SourceOf(def)).logs, func(l *log) bool { return slices.Contains(l.validated, def) })
}

// Held returns every value that h can have.
func (r *Resolver) Held(h Storage) []Value {
	s := r.SourceOf(h.Node)
	var all builder
	switch n := h.Node.(type) {
	case *syntax.Lambda:
		return r.Values(n.Body)
	case *syntax.FuncDef:
		if h.Kind == Result {
			return r.recorded(n)
		}
	}
	if h.Kind == Variable {
		for _, bind := range s.Symbol(h.Node).Binds {
			all.add(r.recorded(bind)...)
			if p, ok := bind.(*syntax.Param); ok && p.Default != nil {
				all.add(r.Values(p.Default)...)
			}
		}
	}
	f := r.factsOf(s)
	all.add(f.held.Get(f.mergeHeld)[h]...)
	return all.list
}

// Declarable returns where an annotation can be added to h without changing what the program does:
// a *Param, a *FuncDef, or the *Name or *Attribute that a plain assignment sets. It may be nil.
func (r *Resolver) Declarable(h Storage) syntax.Node {
	switch s := r.SourceOf(h.Node); h.Kind {
	case Variable:
		if p, ok := h.Node.(*syntax.Param); ok {
			if _, inDef := p.Parent().(*syntax.FuncDef); inDef && p.Kind != syntax.VarArgs && p.Kind != syntax.VarKeywords {
				return p
			}
		}
		if s.ScopeOf(h.Node) == s.Symbol(h.Node).Scope && isSoleTarget(h.Node) {
			return h.Node
		}
	case Result:
		if def, ok := h.Node.(*syntax.FuncDef); ok && !s.ScopeIn(def).Generator {
			return def
		}
	case Field:
		for _, attribute := range s.Stores(h.Name) {
			if self, ok := attribute.Value.(*syntax.Name); ok && self.Text == "self" && isSoleTarget(attribute) && h.Node.Range().Covers(attribute.Span) {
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
func (r *Resolver) Redeclared(h Storage) *syntax.FuncDef {
	def, ok := h.Node.(*syntax.FuncDef)
	if p, isParam := h.Node.(*syntax.Param); isParam {
		def, ok = p.Parent().(*syntax.FuncDef)
	} else if h.Kind != Result {
		return nil
	}
	if !ok || def.Name.Text == "__init__" {
		return nil
	}
	symbols := []*index.Symbol{r.SourceOf(def).Symbol(def)}
	if owner := syntax.ClassOf(def); owner != nil {
		for _, relative := range r.relatives(owner) {
			if sym := r.SourceOf(relative).ScopeIn(relative).Symbols[def.Name.Text]; sym != nil {
				symbols = append(symbols, sym)
			}
		}
	}
	for _, sym := range symbols {
		for _, bind := range sym.Binds {
			if other, ok := bind.(*syntax.FuncDef); ok && other != def {
				return other
			}
		}
	}
	return nil
}
