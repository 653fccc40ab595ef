package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// A Flow takes what one instance of a class holds to be held by all, which is the safe side for a
// rewrite. For a finding it is the other way round, so this file tells instances apart.

// StaysOnInstance reports whether the value of e has Places only through reads of other instances
// than the one whose constructor is given it.
func (r *Resolver) StaysOnInstance(e syntax.Expr) bool {
	flow := r.Flow(e)
	if len(flow.Places) == 0 || !slices.ContainsFunc(flow.Carriers, func(c Carrier) bool { return c.Kind == Field }) {
		return false
	}
	w := r.newWalk(e)
	w.byInstance = true
	w.push(e, state{direct: true})
	return len(w.run().Places) == 0
}

// constructing returns the call that gives the instance self, if the walk has come by it into __init__.
func (w *walk) constructing(self syntax.Expr, f *frame) *syntax.Call {
	if !w.byInstance || w.methodOfSelf(self) == nil {
		return nil
	}
	for ; f != nil; f = f.outer {
		def, _ := f.fn.(*syntax.FuncDef)
		call, _ := f.site.(*syntax.Call)
		if def == nil || def.Name.Text != "__init__" || call == nil {
			return nil
		}
		if _, isClass := w.Value(call.Func).(UserClass); isClass {
			return call
		}
	}
	return nil
}

// readsOn returns those of reads, which are on instances of def, that can be on the one that made gives.
func (r *Resolver) readsOn(made *syntax.Call, def *syntax.ClassDef, reads []*syntax.Attribute) []*syntax.Attribute {
	own := map[syntax.Node]bool{}
	for _, use := range r.Flow(made).Escapes {
		if use.Kind == UseAttribute {
			own[use.Node] = true
		}
	}
	// Through self, any instance may be meant, unless the method is only ever called on others.
	mayRun := func(method *syntax.FuncDef) bool {
		calls := r.instanceUses(def).attributes[method.Name.Text]
		return len(calls) == 0 || isDunder(method.Name.Text) ||
			slices.ContainsFunc(calls, func(call *syntax.Attribute) bool { return own[call.Value] || r.methodOfSelf(call.Value) != nil })
	}
	return slices.DeleteFunc(slices.Clone(reads), func(read *syntax.Attribute) bool {
		if method := r.methodOfSelf(read.Value); method != nil {
			return !mayRun(method)
		}
		return !own[read.Value]
	})
}

// methodOfSelf returns the method whose first parameter e is, or nil.
func (r *Resolver) methodOfSelf(e syntax.Expr) *syntax.FuncDef {
	name, _ := e.(*syntax.Name)
	if name == nil {
		return nil
	}
	for _, bind := range r.SourceOf(name).Binding(name).Binds {
		param, _ := bind.(*syntax.Param)
		method, _ := bind.Parent().(*syntax.FuncDef)
		if param != nil && method != nil && classOf(method) != nil && method.Params[0] == param && r.methodKind(method) != staticMethod {
			return method
		}
	}
	return nil
}
