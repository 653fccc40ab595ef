package migrate

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// respelling gives a dict's key a new text.
type respelling struct {
	key  *syntax.Str
	text string
}

// speller finds the snake_case keys in a value that only the runtime's knowledge of its type translates.
type speller struct {
	file     *file
	found    []respelling // each with its wire name
	obstacle syntax.Expr  // the part that cannot be looked into
}

// walk reports whether every such key in e, a value of type t, is in sight and can be respelled.
func (s *speller) walk(e syntax.Expr, t *catalog.Type) bool {
	if !hasTwoSpellings(t, map[*catalog.Object]bool{}) || s.file.r.ArgsClass(e) != nil {
		return true
	}
	switch e := e.(type) {
	case *syntax.Const, *syntax.Str:
		return true
	case *syntax.IfExp:
		return s.walk(e.Then, t) && s.walk(e.Else, t)
	case *syntax.BoolOp:
		return s.walkAll(e.Values, t)
	case *syntax.Binary:
		if e.Op == "+" {
			return s.walk(e.Left, t) && s.walk(e.Right, t)
		}
	case *syntax.Seq, *syntax.Comp, *syntax.Dict:
		if t.Kind == catalog.KindUnion {
			return s.walkUnion(e, t)
		}
		return s.walkLiteral(e, t)
	case *syntax.Call:
		if core, _ := s.file.r.Value(e.Func).(eval.Core); len(e.Args) == 1 && (core.Name == "Output.secret" || core.Name == "Output.from_input") {
			return s.walk(e.Args[0].Value, t)
		}
	}
	if s.file.onlyObjects(s.file.r.Values(e), 0) {
		return true
	}
	return s.fail(e)
}

func (s *speller) fail(e syntax.Expr) bool {
	s.obstacle = e
	return false
}

func (s *speller) walkAll(list []syntax.Expr, t *catalog.Type) bool {
	return !slices.ContainsFunc(list, func(e syntax.Expr) bool { return !s.walk(e, t) })
}

// walkUnion accepts only a value with nothing to translate, since whether the runtime translates a
// dict in a union depends on all that is in it.
func (s *speller) walkUnion(e syntax.Expr, union *catalog.Type) bool {
	for _, member := range union.Members {
		trial := speller{file: s.file}
		if !trial.walk(e, member) || len(trial.found) > 0 {
			return s.fail(e)
		}
	}
	return true
}

func (s *speller) walkLiteral(e syntax.Expr, t *catalog.Type) bool {
	switch e := e.(type) {
	case *syntax.Seq:
		return t.Kind != catalog.KindList || !slices.ContainsFunc(e.Elems, func(elem syntax.Expr) bool {
			if starred, ok := elem.(*syntax.Starred); ok {
				return !s.walk(starred.Value, t)
			}
			return !s.walk(elem, t.Elem)
		})
	case *syntax.Comp:
		if t.Elem != nil {
			return s.walk(e.Elem, t.Elem)
		}
	case *syntax.Dict:
		return t.Kind == catalog.KindList || !slices.ContainsFunc(e.Items, func(item *syntax.Item) bool { return !s.walkItem(item, t) })
	}
	return s.fail(e)
}

func (s *speller) walkItem(item *syntax.Item, t *catalog.Type) bool {
	if item.Key == nil {
		return s.walk(item.Value, t)
	}
	if t.Kind == catalog.KindMap {
		return s.walk(item.Value, t.Elem)
	}
	key, ok := s.file.r.StringValue(item.Key)
	if !ok || t.Object() == nil {
		return s.fail(item.Key)
	}
	p := t.Object().ByKey(key)
	if p == nil {
		return true
	}
	if key != p.Wire && !s.file.isRespelled(item, p.Wire) {
		if s.file.hasKey(item.Parent().(*syntax.Dict), p.Wire) {
			return s.fail(item.Key)
		}
		s.found = append(s.found, respelling{item.Key.(*syntax.Str), p.Wire})
	}
	return s.walk(item.Value, p.Type)
}

// isRespelled reports whether the plan gives the item's key that text anyway.
func (f *file) isRespelled(item *syntax.Item, text string) bool {
	return slices.Contains(f.respelled[item.Parent().(*syntax.Dict)], respelling{item.Key.(*syntax.Str), text})
}

func (f *file) hasKey(dict *syntax.Dict, key string) bool {
	return slices.ContainsFunc(dict.Items, func(item *syntax.Item) bool {
		text, ok := f.r.StringValue(item.Key)
		return ok && text == key
	})
}

// onlyObjects reports whether the values are all scalars, Args objects, or lists of those. An Args
// object needs no help with its keys.
func (f *file) onlyObjects(values []eval.Value, depth int) bool {
	return !slices.ContainsFunc(values, func(v eval.Value) bool {
		switch v := v.(type) {
		case eval.Optional, eval.Plain, eval.EnumMember:
			return false
		case eval.Literal:
			switch v.Expr.(type) {
			case *syntax.Const, *syntax.Str:
				return false
			}
			if f.r.ArgsClass(v.Expr) != nil {
				return false
			}
			return depth > 1 || f.r.IsDict(v) || !f.onlyObjects(f.r.Elements([]eval.Value{v}), depth+1)
		}
		return true
	})
}

// hasTwoSpellings reports whether a value of t can have a key that the runtime would translate.
func hasTwoSpellings(t *catalog.Type, seen map[*catalog.Object]bool) bool {
	switch t.Kind {
	case catalog.KindList, catalog.KindMap:
		return hasTwoSpellings(t.Elem, seen)
	case catalog.KindUnion:
		return slices.ContainsFunc(t.Members, func(m *catalog.Type) bool { return hasTwoSpellings(m, seen) })
	case catalog.KindObject:
		o := t.Object()
		if o == nil || seen[o] {
			return o == nil
		}
		seen[o] = true
		return slices.ContainsFunc(o.Properties, func(p *catalog.Property) bool {
			return p.Name != p.Wire || hasTwoSpellings(p.Type, seen)
		})
	}
	return false
}
