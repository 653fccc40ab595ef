package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// set is the possibilities of one value. It is never changed once it is built. The empty set is the
// result of an expression that raises.
type set = []Value

var (
	unknown = set{Unknown{}}
	plain   = set{Plain{}}
)

// maxScalars is how many constants a set keeps apart. Those after them become "a string" or "a number".
const maxScalars = 16

// indexedSize is the size from which a search through a slice costs more than a map.
const indexedSize = 12

// builder collects a set, in the order in which the values come. It keeps one None.
type builder struct {
	list    set
	index   map[Value]bool
	owned   bool // list is not shared, and may be appended to
	counted bool
	scalars int
	none    bool
}

func (b *builder) add(values ...Value) {
	for _, v := range values {
		b.addOne(v)
	}
}

// addSet is add, but shares the first set instead of copying it.
func (b *builder) addSet(s set) {
	if len(b.list) == 0 {
		b.list, b.counted, b.owned = s, false, false
	} else if !same(b.list, s) {
		b.add(s...)
	}
}

func (b *builder) addOne(v Value) {
	if b.has(v) {
		return
	}
	if !b.counted {
		b.counted = true
		for _, old := range b.list {
			b.count(old)
		}
	}
	switch s := v.(type) {
	case Optional:
		if b.none {
			return
		}
	case scalar:
		if b.scalars >= maxScalars {
			if v = s.widened(); b.has(v) {
				return
			}
		}
	}
	if !b.owned {
		b.list, b.owned = append(make(set, 0, len(b.list)+2), b.list...), true
	}
	b.count(v)
	if b.list = append(b.list, v); b.index != nil {
		b.index[v] = true
	}
}

func (b *builder) count(v Value) {
	switch v.(type) {
	case Optional:
		b.none = true
	case scalar:
		b.scalars++
	}
}

func (b *builder) has(v Value) bool {
	if b.index == nil {
		if len(b.list) < indexedSize {
			return slices.Contains(b.list, v)
		}
		b.index = make(map[Value]bool, len(b.list))
		for _, old := range b.list {
			b.index[old] = true
		}
	}
	return b.index[v]
}

func same(a, b set) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// union returns a itself if b adds nothing, so a longer result means that it has grown.
func union(a, b set) set {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0 || same(a, b) || len(b) == 1 && slices.Contains(a, b[0]):
		return a
	}
	all := builder{list: a}
	all.add(b...)
	return all.list
}

// extended is union for a large set of one evaluation. It takes the room after s, unless another set has.
func extended(s set, v Value) set {
	_, isObject := v.(*object)
	switch {
	case !isObject:
		return union(s, set{v})
	case slices.Contains(s, v):
		return s
	case len(s) < cap(s) && s[:len(s)+1][len(s)] == nil:
		return append(s, v)
	}
	return append(append(make(set, 0, 2*len(s)), s...), v)
}

// each gathers f's answers for all of items.
func each[T any](items []T, f func(T) set) set {
	if len(items) == 1 {
		return f(items[0])
	}
	var all builder
	for _, item := range items {
		all.addSet(f(item))
	}
	return all.list
}

// filter returns s itself if all of it passes.
func filter(s set, keep func(Value) bool) set {
	for i, v := range s {
		if !keep(v) {
			kept := slices.Clone(s[:i])
			for _, v := range s[i+1:] {
				if keep(v) {
					kept = append(kept, v)
				}
			}
			return kept
		}
	}
	return s
}

// only returns the one value of s, if it has one and that is a T.
func only[T Value](s set) (value T, ok bool) {
	if len(s) == 1 {
		value, ok = s[0].(T)
	}
	return value, ok
}

func none(at syntax.Node) set { return set{Optional{at}} }

func orUnknown(s set) set {
	if len(s) == 0 {
		return unknown
	}
	return s
}

// viewOf returns the value that stands for v in the answers to queries.
func viewOf(v Value) Value {
	switch v := v.(type) {
	case *object:
		return v.view
	case scalar:
		return v.view()
	case data:
		return v.Data
	case Optional:
		if e, ok := v.Origin.(syntax.Expr); ok && syntax.IsNone(e) {
			return Literal{e}
		}
	case bound:
		if f, ok := viewOf(v.function).(UserFunc); ok {
			return UserFunc{f.Def, true}
		}
		return viewOf(v.function)
	case stackValue:
		return Unknown{v.declared}
	case method, super:
		return Unknown{}
	}
	return v
}

// hasView reports whether view stands for v. Unlike viewOf, it allocates nothing for a constant.
func hasView(view, v Value) bool {
	if s, ok := v.(scalar); ok {
		literal, _ := view.(Literal)
		return s.isWritten() && literal.Expr == s.at || !s.isWritten() && view == Plain{}
	}
	return view == viewOf(v)
}

// views returns the view of each value. It may have repeats.
func views(s set) set {
	if len(s) == 1 {
		switch v := s[0].(type) {
		case *object:
			return v.viewed()
		case scalar:
			if !v.isWritten() {
				return plain
			}
		case Member, Core, External, Unknown, Plain:
			return s
		}
	}
	viewed := make(set, len(s))
	for i, v := range s {
		viewed[i] = viewOf(v)
	}
	return viewed
}
