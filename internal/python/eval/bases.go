package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// What the class statements alone say of a class.

// Bases returns def and its bases, in the order in which names are looked up. Those of the program are UserClass.
func (p *Program) Bases(def *syntax.ClassDef) []Value {
	order := set{UserClass{def}}
	seen := map[Value]bool{order[0]: true}
	var visit func(def *syntax.ClassDef)
	visit = func(def *syntax.ClassDef) {
		for _, base := range def.Bases {
			named := base.Value
			if generic, ok := named.(*syntax.Subscript); ok {
				named = generic.Value
			}
			for _, v := range p.Denotes(named, base) {
				if base.Keyword.Text != "" || seen[v] {
					continue
				}
				seen[v], order = true, append(order, v)
				if own, ok := v.(UserClass); ok {
					visit(own.Def)
				}
			}
		}
	}
	visit(def)
	return order
}

// MRO returns those of the Bases of def that the program defines.
func (p *Program) MRO(def *syntax.ClassDef) (defs []*syntax.ClassDef) {
	for _, v := range p.Bases(def) {
		if own, ok := v.(UserClass); ok {
			defs = append(defs, own.Def)
		}
	}
	return defs
}

// IsComponent reports whether def extends pulumi.ComponentResource.
func (p *Program) IsComponent(def *syntax.ClassDef) bool {
	return slices.Contains(p.Bases(def), Value(Core{"ComponentResource"}))
}

// Constructor returns the __init__ that def defines or inherits from a class of the program, or nil.
func (p *Program) Constructor(def *syntax.ClassDef) *syntax.FuncDef {
	for _, owner := range p.MRO(def) {
		if sym := p.SourceOf(owner).ScopeIn(owner).Symbols["__init__"]; sym != nil && len(sym.Binds) > 0 {
			init, _ := sym.Binds[len(sym.Binds)-1].(*syntax.FuncDef)
			return init
		}
	}
	return nil
}

func (p *Program) isTypedDict(def *syntax.ClassDef) bool {
	return len(def.Bases) > 0 && slices.Contains(p.Bases(def), Value(External{"typing.TypedDict"}))
}

// relatives returns the bases of def, and the classes that extend it or one of those.
func (r *Resolver) relatives(def *syntax.ClassDef) []*syntax.ClassDef {
	found := r.MRO(def)
	for i := 0; i < len(found); i++ {
		for _, l := range r.factsOf(r.SourceOf(found[i])).logs {
			for _, n := range l.subclasses {
				if n.base == found[i] && !slices.Contains(found, n.def) {
					found = append(found, n.def)
				}
			}
		}
	}
	return found
}
