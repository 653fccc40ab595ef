package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// SetElsewhere returns what e can be because a file assigns to another module's variable, as in
// settings.PORT = x. Values does not look for that, since every name would then need all files read.
func (r *Resolver) SetElsewhere(e syntax.Expr) []Value {
	switch e.(type) {
	case *syntax.Const, *syntax.Str, *syntax.Dict, *syntax.Seq, *syntax.Comp:
		return nil
	}
	s := r.SourceOf(e)
	type question *Source
	stores := remember(r, question(s), []*syntax.Attribute(nil), func() (found []*syntax.Attribute) {
		for _, file := range r.runningWith(s, "module stores", func(file *Source) bool { return len(r.moduleStores(file)) > 0 }) {
			found = append(found, r.moduleStores(file)...)
		}
		return found
	})
	return each(stores, func(store *syntax.Attribute) []Value {
		if !r.reachedBy(store)[e] {
			return nil
		}
		if _, augmented := setter(store).(*syntax.AugAssign); augmented {
			return nil
		}
		return r.narrowed(e, nil, orUnknown(r.targetValues(store)))
	})
}

// moduleStores returns the targets in s that are variables of a module of the program.
func (r *Resolver) moduleStores(s *Source) []*syntax.Attribute {
	type question *Source
	return remember(r, question(s), []*syntax.Attribute(nil), func() (found []*syntax.Attribute) {
		stores := s.names().stores
		for _, name := range sortedKeys(stores) {
			for _, store := range stores[name] {
				if root := RootName(store); root != nil && r.isDefinedName(root) && r.storedVariable(store) != nil {
					found = append(found, store)
				}
			}
		}
		return found
	})
}

func (r *Resolver) storedVariable(store *syntax.Attribute) *symbol {
	if module, _ := r.Value(store.Value).(UserModule); module.Source != nil {
		return module.Source.names().module.symbols[store.Attr.Text]
	}
	return nil
}

// reachedBy returns the expressions that can have the value of the variable that store sets.
func (r *Resolver) reachedBy(store *syntax.Attribute) map[syntax.Expr]bool {
	sym := r.storedVariable(store)
	type question *symbol
	return remember(r, question(sym), map[syntax.Expr]bool(nil), func() map[syntax.Expr]bool {
		w := r.newWalk(store)
		for _, bind := range sym.binds {
			w.bind(bind, state{})
		}
		w.run()
		reached := map[syntax.Expr]bool{}
		for _, at := range slices.DeleteFunc(w.queue, func(at visit) bool { return !sameShape(at.path, nil) }) {
			reached[at.expr] = true
		}
		return reached
	})
}
