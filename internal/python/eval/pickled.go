package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Pickled returns the classes, defs and lambdas of s whose code, and not just their name, is sent to the
// engine with a dynamic provider, in order: providers in an entry point or inside a function, and what
// a provider's constructor is given.
func (r *Resolver) Pickled(s *Source) []syntax.Node {
	type question *Source
	return remember(r, question(s), []syntax.Node(nil), func() (found []syntax.Node) {
		// Pulumi.yaml can name any file as the entry point.
		byValue := func(n syntax.Node) bool {
			_, isLambda := n.(*syntax.Lambda)
			return isLambda || isMain(s) || s.names().scopes[n].parent.parent != nil || len(r.links().importers[s]) == 0
		}
		for n := range s.names().scopes {
			if def, ok := n.(*syntax.ClassDef); ok && r.class(def).provider && byValue(def) {
				found = append(found, def)
			}
		}
		for _, call := range s.Calls() {
			if len(call.Args) == 0 || r.startsInSDK(call.Func) || !slices.ContainsFunc(r.Values(call.Func), r.isProviderClass) {
				continue
			}
			for _, v := range each(call.Args, func(arg *syntax.Arg) []Value { return r.Values(arg.Value) }) {
				if code := codeOf(v); code != nil && r.SourceOf(code) == s && byValue(code) {
					found = append(found, code)
				}
			}
		}
		slices.SortFunc(found, func(a, b syntax.Node) int { return a.Range().Start - b.Range().Start })
		return found
	})
}

// startsInSDK recognises a dotted name in an SDK, without looking it up there.
func (r *Resolver) startsInSDK(e syntax.Expr) bool {
	if root := RootName(e); root != nil {
		_, inSDK := r.Value(root).(Member)
		return inSDK
	}
	return false
}

func (r *Resolver) isProviderClass(v Value) bool {
	class, ok := v.(UserClass)
	return ok && r.class(class.Def).provider
}

// codeOf returns the def, lambda or class that v is or is an instance of, or nil.
func codeOf(v Value) syntax.Node {
	switch v := v.(type) {
	case UserFunc:
		return v.Def
	case UserClass:
		return v.Def
	case UserInstance:
		return v.Def
	}
	return nil
}
