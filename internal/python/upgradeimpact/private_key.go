package upgradeimpact

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// isPrivateKey reports whether nothing but the SDK can see an entry, which is one of an object of the type class. to is
// its new key, or "" if it gives way to other entries.
func (s *scan) isPrivateKey(f *model.Field, class *catalog.Object, to string) bool {
	if key, ok := f.KeyAt.Node.(*syntax.Str); ok && to != "" {
		if store, ok := key.Parent().(*syntax.Subscript); ok {
			return s.isPrivateStore(store, f.Key, to, class)
		}
	}
	entry := spell.EntryOf(f)
	if entry == nil || f.ValueAt.Path != f.KeyAt.Path || !entry.Range().Covers(f.KeyAt.Span) {
		return false
	}
	owner, _ := entry.Parent().(syntax.Expr)
	call, isCall := owner.(*syntax.Call)
	switch {
	case isCall && s.r.Callee(call) != nil:
		return s.r.Callee(call).Kind != eval.ArgsCall || len(s.r.Flow(call).Escapes) == 0
	case s.r.IsDict(eval.Literal{Expr: owner}):
		return s.isPrivateDict(owner, class, func(item *syntax.Subscript) bool { return to != "" && s.isOtherItem(item, f.Key, to) })
	}
	return isCall && to != "" && s.onlyForwards(call, to)
}

// isPrivateDict reports whether a dict serves only as an object of the type class, apart from the items that are harmless.
func (s *scan) isPrivateDict(dict syntax.Expr, class *catalog.Object, isHarmless func(*syntax.Subscript) bool) bool {
	return !slices.ContainsFunc(s.r.Flow(dict).Escapes, func(use eval.Use) bool {
		item, ok := use.Node.Parent().(*syntax.Subscript)
		return !ok || use.Kind != eval.UseItem || syntax.Node(item.Value) != use.Node || !isHarmless(item)
	}) && lists.All(s.r.Expected(dict), func(place eval.Sink) bool { return place.Type.Object() == class })
}

// isOtherItem reports whether an item has a literal key that is none of keys.
func (s *scan) isOtherItem(item *syntax.Subscript, keys ...string) bool {
	owner, key := withLiteralKey(s.program.Resolver(s.program.SourceOf(item)), item.Value, item.Index)
	return owner != nil && !slices.Contains(keys, key.Text)
}

// isPrivateStore is isPrivateKey for inputs["key"] = value, where that is the dict's only mention of the key.
func (s *scan) isPrivateStore(store *syntax.Subscript, key, to string, class *catalog.Object) bool {
	dict, _ := s.r.Value(store.Value).(eval.Literal)
	if _, isPlain := store.Parent().(*syntax.Assign); !isPlain || dict.Expr == nil || !s.r.IsDict(dict) || s.mayStartWith(dict.Expr, key) {
		return false
	}
	return s.isPrivateDict(dict.Expr, class, func(item *syntax.Subscript) bool { return item == store || s.isOtherItem(item, key, to) })
}

// mayStartWith reports whether a dict may have a key when it is made.
func (s *scan) mayStartWith(dict syntax.Expr, key string) bool {
	switch dict := dict.(type) {
	case *syntax.Dict:
		return slices.ContainsFunc(dict.Items, func(item *syntax.Item) bool {
			owner, name := withLiteralKey(s.program.Resolver(s.program.SourceOf(dict)), dict, item.Key)
			return owner == nil || name.Text == key
		})
	case *syntax.Call:
		return slices.ContainsFunc(dict.Args, func(arg *syntax.Arg) bool { return arg.Keyword.Text == "" || arg.Keyword.Text == key })
	}
	return true
}

// onlyForwards reports whether call is of a function or a class of the program that does nothing with its **keywords
// but hand them to the SDK, and has no parameter that would take the keyword to.
func (s *scan) onlyForwards(call *syntax.Call, to string) bool {
	var def *syntax.FuncDef
	switch callee := s.r.Value(call.Func).(type) {
	case eval.UserFunc:
		def, _ = callee.Def.(*syntax.FuncDef)
	case eval.UserClass:
		if len(callee.Def.Decorators) == 0 {
			def = s.program.Constructor(callee.Def)
		}
	}
	if def == nil || len(def.Decorators) > 0 || len(def.Params) == 0 || slices.ContainsFunc(def.Params, func(p *syntax.Param) bool { return p.Name.Text == to }) {
		return false
	}
	source, rest := s.program.SourceOf(def), def.Params[len(def.Params)-1]
	variable := source.Binding(rest)
	if rest.Kind != syntax.VarKeywords || variable.Exposed || len(variable.Binds) != 1 || len(variable.Reads) != 1 {
		return false
	}
	arg, ok := variable.Reads[0].Parent().(*syntax.Arg)
	if !ok || arg.Stars != 2 {
		return false
	}
	inner, ok := arg.Parent().(*syntax.Call)
	return ok && s.takesInputs(source, inner)
}

// takesInputs reports whether a call is that of a resource or a function of an SDK, or of its constructor from a subclass.
func (s *scan) takesInputs(source *index.Source, call *syntax.Call) bool {
	if callee := s.program.Resolver(source).Callee(call); callee != nil {
		return callee.Kind != eval.ArgsCall
	}
	return slices.ContainsFunc(s.models, func(m *model.Program) bool {
		return slices.ContainsFunc(m.Resources, func(r *model.Resource) bool {
			return r.Type != nil && r.At.Node == any(call) && r.Made.Node != r.At.Node
		})
	})
}
