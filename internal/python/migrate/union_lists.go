package migrate

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Before 3.281, the runtime raises for a list where it knows the type to be a union, even one that has a list
// among its members. So {"Action": ["a"]} deploys where nothing tells the runtime its type, and the Args
// class that is declared with "str | list[str]" does not.

// maxUnionDepth ends the search in a value that holds itself.
const maxUnionDepth = 8

// reachesUnion reports whether a part of values, which are of type t, stands in such a union and passes the test.
func (f *file) reachesUnion(values []eval.Value, t *catalog.Type, test func(eval.Value) bool, depth int) bool {
	if depth > maxUnionDepth || len(values) == 0 || !isStructured(t) {
		return false
	}
	values = f.r.Within(values, &eval.Step{Kind: eval.InOutput})
	switch t.Kind {
	case catalog.KindUnion:
		return slices.ContainsFunc(t.Members, func(m *catalog.Type) bool { return m.Kind == catalog.KindList }) && slices.ContainsFunc(values, test)
	case catalog.KindList:
		return f.reachesUnion(f.r.Elements(values), t.Elem, test, depth+1)
	case catalog.KindMap:
		return f.reachesUnion(f.r.Within(values, &eval.Step{Kind: eval.InDict}), t.Elem, test, depth+1)
	}
	// An Args object tells the runtime its own types, wherever it stands.
	dicts := slices.DeleteFunc(slices.Clone(values), func(v eval.Value) bool {
		literal, ok := v.(eval.Literal)
		return !ok || !f.r.IsDict(literal)
	})
	return len(dicts) > 0 && t.Object() != nil && slices.ContainsFunc(t.Object().Properties, func(p *catalog.Property) bool {
		return slices.ContainsFunc([]string{p.Name, p.Wire}, func(key string) bool {
			return f.reachesUnion(f.r.Within(dicts, &eval.Step{Kind: eval.InDict, Key: key, Known: true}), p.Type, test, depth+1)
		})
	})
}

// isList reports whether v is certainly a list or a tuple.
func isList(v eval.Value) bool {
	switch v := v.(type) {
	case eval.Data:
		return v.Type.Kind == catalog.KindList
	case eval.Literal:
		switch e := v.Expr.(type) {
		case *syntax.Seq:
			return e.Kind != syntax.Set
		case *syntax.Comp:
			return e.Kind == syntax.List
		}
	}
	return false
}

// mayBeList reports whether v is not certainly a scalar, a dict or an Args object.
func (f *file) mayBeList(v eval.Value) bool {
	switch v := v.(type) {
	case eval.Data:
		return isStructured(v.Type)
	case eval.EnumMember:
		return false
	case eval.Literal:
		switch v.Expr.(type) {
		case *syntax.Const, *syntax.Str:
			return false
		}
		return !f.r.IsDict(v) && f.r.ArgsClass(v.Expr) == nil
	}
	return true
}
