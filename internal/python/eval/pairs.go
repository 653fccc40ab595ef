package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// inPair returns one side of the tuples that d.items(), enumerate or zip gives.
func (r *Resolver) inPair(call *syntax.Call, index int) []Value {
	switch name, _ := r.Value(call.Func).(External); {
	case index < 0:
	case name.Name == "zip":
		return r.Elements(orUnknown(r.ArgumentValues(call, index, "")))
	case name.Name == "enumerate" && index == 0:
		return []Value{Plain{}}
	case name.Name == "enumerate":
		return r.Elements(orUnknown(r.ArgumentValues(call, 0, "iterable")))
	case index == 0:
		return each(WithoutNone(r.Values(receiverOf(call))), r.keys)
	default:
		return r.Within(r.Values(receiverOf(call)), anyEntry)
	}
	return unknown
}

// keys returns what the keys of a dict can be. Those of a display that gains no others are known.
func (r *Resolver) keys(v Value) []Value {
	literal, _ := v.(Literal)
	dict, ok := literal.Expr.(*syntax.Dict)
	if !ok {
		return unknown
	}
	keys := each(dict.Items, func(item *syntax.Item) []Value {
		if item.Key == nil {
			return unknown
		}
		return each(r.Values(item.Key), func(key Value) []Value {
			if isScalar(key) {
				return []Value{Plain{}}
			}
			return []Value{key}
		})
	})
	if slices.ContainsFunc(r.Flow(dict).Escapes, mayAddKey) {
		return union(keys, unknown)
	}
	return keys
}

func mayAddKey(use Use) bool {
	switch use.Kind {
	case UseItem:
		return IsTarget(use.Node.Parent().(syntax.Expr))
	case UseAttribute:
		return !slices.Contains([]string{"items", "keys", "values", "get"}, use.Node.Parent().(*syntax.Attribute).Attr.Text)
	}
	return use.Kind != UseRead && use.Kind != UseTruth
}
