package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Patch returns a place, in a file that can run together with s, that may replace a part of an SDK
// or of pulumi. It is nil if there is none.
func (r *Resolver) Patch(s *Source) syntax.Node {
	for _, file := range r.runningWith(s, "patches", func(file *Source) bool { return r.patchIn(file) != nil }) {
		return r.patchIn(file)
	}
	return nil
}

func (r *Resolver) patchIn(s *Source) syntax.Node {
	isLibrary := func(e syntax.Expr) bool {
		for a, ok := e.(*syntax.Attribute); ok; a, ok = e.(*syntax.Attribute) {
			e = a.Value
		}
		name, ok := e.(*syntax.Name)
		return ok && r.isDefinedName(name) && slices.ContainsFunc(r.Values(name), func(v Value) bool {
			_, isMember := v.(Member)
			_, isCore := v.(Core)
			return isMember || isCore
		})
	}
	type question *Source
	return remember(r, question(s), []syntax.Node{nil}, func() []syntax.Node {
		for _, store := range s.names().stores["__init__"] {
			if isLibrary(store.Value) {
				return []syntax.Node{store}
			}
		}
		for _, call := range s.Calls() {
			if name := lastName(call.Func); name == "patch" || name == "object" {
				if external, _ := r.Value(call.Func).(External); external.Name == "unittest.mock.patch" || external.Name == "unittest.mock.patch.object" {
					return []syntax.Node{call}
				}
			}
		}
		return []syntax.Node{nil}
	})[0]
}
