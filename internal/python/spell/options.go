package spell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Options are what to add to those of a resource, as Python expressions.
type Options struct {
	Parent  string   // or ""
	Aliases []string // each an Alias
	// When is a test under which alone the Aliases apply, or "".
	When string
}

// Slot is where a call takes the options of a resource.
type Slot struct {
	Call *syntax.Call
	// Name and Token are the arguments that give the resource those, and Value the one with its options. Each may be nil.
	Name, Token, Value syntax.Expr

	keyword string
	spread  *syntax.Arg // the **kwargs that may have the options, if Value is nil
}

// IsSpread reports whether the options may come in a **kwargs.
func (s Slot) IsSpread() bool { return s.spread != nil }

// OptionsParam returns the parameter in which a function takes its ResourceOptions, or nil.
func OptionsParam(p *eval.Program, def syntax.Node) *syntax.Param {
	params := slices.DeleteFunc(slices.Clone(syntax.ParamsOf(def)), func(param *syntax.Param) bool { return param.Kind >= syntax.VarArgs })
	i := slices.IndexFunc(params, func(param *syntax.Param) bool { return param.Name.Text == "opts" })
	if i < 0 {
		i = slices.IndexFunc(params, func(param *syntax.Param) bool {
			return slices.ContainsFunc(p.TypeReferences(param.Annotation), func(m eval.TypeReference) bool {
				return m.Path == nil && m.Value == eval.Core{Name: "ResourceOptions"}
			})
		})
	}
	if i < 0 {
		return nil
	}
	return params[i]
}

// BaseSlot returns the slot of the call that registers r: that of an SDK's class, or super().__init__ in a class
// of the program, which all its instances share.
func BaseSlot(p *eval.Program, r *model.Resource) (Slot, error) {
	call, ok := r.At.Node.(*syntax.Call)
	if !ok {
		return Slot{}, errors.New("no call of its own makes the resource")
	}
	resolver := p.Resolver(p.SourceOf(call))
	self := 0
	if method, ok := call.Func.(*syntax.Attribute); ok && method.Attr.Text == "__init__" {
		if _, viaSuper := method.Value.(*syntax.Call); !viaSuper {
			self = 1
		}
	}
	if slices.ContainsFunc(resolver.Values(call.Func), func(v eval.Value) bool {
		switch v.(type) {
		case eval.UserFunc, eval.External:
			return true
		}
		return false
	}) {
		return Slot{}, errors.New("the resource's class is called through another function")
	}
	slot := Slot{Call: call, keyword: "opts"}
	if r.Type == nil {
		slot.Token, slot.Name = syntax.Argument(call, self, "t"), syntax.Argument(call, self+1, "name")
		return slot.at(self+3, r)
	}
	slot.Name = syntax.Argument(call, self, "resource_name")
	// A hand-written class may take inputs before its options.
	if i := slices.IndexFunc(r.Type.Params, func(param catalog.Param) bool { return param.Name == "opts" }); i > 1 && !r.Read {
		return slot.at(self+i, r)
	}
	second := syntax.Argument(call, self+1, "")
	switch {
	case r.Read || syntax.Argument(call, self+2, "") != nil:
		return slot.at(self+2, r)
	case syntax.Argument(call, -1, "opts") != nil:
		return slot.at(-1, r)
	case second == nil:
		return slot.at(self+1, r)
	}
	// Bucket("b", args) or Bucket("b", opts)
	if r.Args == nil {
		return slot.at(self+1, r)
	}
	if !slices.ContainsFunc(r.Args.Cases(), func(v *model.Value) bool { return v.Args == nil }) {
		return slot.at(self+2, r)
	}
	return Slot{}, errors.New("the second argument may be the resource's inputs or its options")
}

// InstanceSlot returns the slot of the call of r's class. It does not follow a constructor of the program
// to see what becomes of the options.
func InstanceSlot(p *eval.Program, r *model.Resource) (Slot, error) {
	call, ok := r.Made.Node.(*syntax.Call)
	if !ok || r.Made.Node == r.At.Node {
		return BaseSlot(p, r)
	}
	class, ok := p.Resolver(p.SourceOf(call)).Value(call.Func).(eval.UserClass)
	if !ok || p.Constructor(class.Def) == nil {
		return Slot{}, errors.New("the constructor that is called is not certain")
	}
	init := p.Constructor(class.Def)
	position := func(param *syntax.Param) int {
		if param.Kind == syntax.KeywordOnly {
			return -1
		}
		return slices.Index(init.Params, param) - 1
	}
	slot := Slot{Call: call, keyword: "opts"}
	if base, err := BaseSlot(p, r); err == nil {
		if param := parameterIn(p, init, base.Name); param != nil {
			slot.Name = syntax.Argument(call, position(param), param.Name.Text)
		}
	}
	param := OptionsParam(p, init)
	if param == nil {
		param = guessOptionsParam(p, init, r)
	}
	switch {
	case param != nil && (param.Kind != syntax.PositionalOnly || syntax.Argument(call, position(param), "") != nil):
		slot.keyword = param.Name.Text
		if param.Default != nil && !syntax.IsNone(param.Default) && syntax.Argument(call, position(param), slot.keyword) == nil && !isEmptyCall(param.Default) {
			return Slot{}, fmt.Errorf("%s has default options, which new ones would replace", class.Def.Name.Text)
		}
		return slot.at(position(param), r)
	case param == nil && slices.ContainsFunc(init.Params, func(param *syntax.Param) bool { return param.Kind == syntax.VarKeywords }):
		return slot.at(-1, r)
	}
	return Slot{}, fmt.Errorf("%s takes no \"opts\" to pass to super().__init__", class.Def.Name.Text)
}

func isEmptyCall(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	return ok && len(call.Args) == 0
}

// guessOptionsParam returns the parameter that init hands to its base class as the options, or nil.
func guessOptionsParam(p *eval.Program, init *syntax.FuncDef, r *model.Resource) *syntax.Param {
	base, _ := BaseSlot(p, r)
	return parameterIn(p, init, base.Value)
}

// parameterIn returns the parameter of def that e is, if nothing else is assigned to it. e may be nil.
func parameterIn(p *eval.Program, def *syntax.FuncDef, e syntax.Expr) *syntax.Param {
	if name, ok := e.(*syntax.Name); ok {
		if binds := p.SourceOf(name).Binding(name).Binds; len(binds) == 1 && binds[0].Parent() == syntax.Node(def) {
			param, _ := binds[0].(*syntax.Param)
			return param
		}
	}
	return nil
}

// at completes s, given the position of the options among the arguments, or -1.
func (s Slot) at(position int, r *model.Resource) (Slot, error) {
	if s.Call.Rparen == syntax.Unclosed {
		return Slot{}, errors.New("the call is not finished")
	}
	if s.Value = syntax.Argument(s.Call, position, s.keyword); s.Value != nil {
		return s, s.checkMerge(r)
	}
	hasOptions := slices.ContainsFunc(r.Options.Cases(), func(v *model.Value) bool { return v.Kind != model.Null })
	for _, arg := range s.Call.Args {
		name, _ := arg.Value.(*syntax.Name)
		switch {
		case arg.Stars == 0 || !hasOptions && (arg.Stars == 1 || name == nil || name.Text != "kwargs"):
		case arg.Stars == 1 || s.spread != nil || !isPath(arg.Value):
			return Slot{}, errors.New("the options may be among the starred arguments")
		default:
			s.spread = arg
		}
	}
	return s, s.checkMerge(r)
}

// checkMerge finds the tuples that ResourceOptions.merge would raise on, or drop.
func (s Slot) checkMerge(r *model.Resource) error {
	for _, options := range r.Options.Cases() {
		for _, key := range []string{"aliases", "providers"} {
			if f := options.Field(key); f != nil && slices.ContainsFunc(f.Value.Cases(), func(v *model.Value) bool {
				seq, _ := v.At.Node.(*syntax.Seq)
				return seq != nil && seq.Kind == syntax.Tuple && (s.Value == nil || seq.Parent().Parent() != syntax.Node(s.Value))
			}) {
				return fmt.Errorf("the option %q is a tuple, which ResourceOptions.merge cannot take", key)
			}
		}
	}
	return nil
}

// isPath recognises a.b.c.
func isPath(e syntax.Expr) bool { return syntax.RootName(e) != nil }

// AddOptions adds o to what stands in the slot. Options that other code may share are merged, and never changed.
func (w *Writer) AddOptions(s Slot, o Options) {
	if written := w.writtenOptions(s.Value); written != nil {
		w.extendOptions(written, o)
		return
	}
	tree, class := treeOf(s.Call), w.Core("ResourceOptions", s.Call)
	added := class + "(" + strings.Join(o.keywords(), ", ") + ")"
	switch {
	case s.spread != nil:
		kwargs, key := tree.Text(s.spread.Value), syntax.Quote(s.keyword, QuoteIn(s.Call))
		w.Add(replace(s.spread.Value.Range(), fmt.Sprintf("{**%s, %s: %s.merge(%s.get(%s), %s)}", kwargs, key, class, kwargs, key, added)))
	case s.Value == nil:
		w.Add(appendItems(s.Call, s.keyword+"="+added)...)
	case syntax.IsNone(s.Value):
		w.Add(replace(s.Value.Range(), added))
	default:
		outer := tree.Outer(s.Value)
		w.Add(insert(outer.Start, class+".merge("), insert(outer.End, ", "+added+")"))
	}
}

func (o Options) keywords() (keywords []string) {
	if o.Parent != "" {
		keywords = append(keywords, "parent="+o.Parent)
	}
	if len(o.Aliases) > 0 {
		keywords = append(keywords, "aliases="+o.aliasList())
	}
	return keywords
}

func (o Options) aliasList() string {
	list := "[" + strings.Join(o.Aliases, ", ") + "]"
	if o.When != "" {
		return list + " if " + o.When + " else []"
	}
	return list
}

// writtenOptions returns the ResourceOptions(...) of keywords alone that e is, or that has the last word in it, or nil.
func (w *Writer) writtenOptions(e syntax.Expr) *syntax.Call {
	call, ok := e.(*syntax.Call)
	if !ok || slices.ContainsFunc(call.Args, func(arg *syntax.Arg) bool { return arg.Stars > 0 }) {
		return nil
	}
	switch callee := w.r.Value(call.Func); {
	case callee == eval.Core{Name: "ResourceOptions"}:
		if len(call.Args) == 0 || call.Args[0].Keyword.Text != "" {
			return call
		}
	case callee == eval.Core{Name: "ResourceOptions.merge"} && len(call.Args) > 0:
		if last := call.Args[len(call.Args)-1]; last.Keyword.Text != "opts1" {
			return w.writtenOptions(last.Value)
		}
	}
	return nil
}

func (w *Writer) extendOptions(call *syntax.Call, o Options) {
	if parent := syntax.Argument(call, -1, "parent"); parent != nil && o.Parent != "" {
		w.Add(replace(parent.Range(), o.Parent))
		o.Parent = ""
	}
	if aliases := syntax.Argument(call, -1, "aliases"); aliases != nil && len(o.Aliases) > 0 {
		w.extendAliases(aliases, o)
		o.Aliases = nil
	}
	if keywords := o.keywords(); keywords != nil {
		w.Add(appendItems(call, keywords...)...)
	}
}

func (w *Writer) extendAliases(aliases syntax.Expr, o Options) {
	items := o.Aliases
	if o.When != "" {
		items = []string{"*(" + o.aliasList() + ")"}
	}
	if seq, ok := aliases.(*syntax.Seq); ok && seq.Kind != syntax.Set {
		if seq.Kind == syntax.Tuple && len(seq.Elems) == 0 {
			items = []string{strings.Join(items, ", ") + ","}
		}
		w.Add(appendItems(seq, items...)...)
		return
	}
	if syntax.IsNone(aliases) {
		w.Add(replace(aliases.Range(), o.aliasList()))
		return
	}
	before, after := "", ""
	switch aliases.(type) {
	case *syntax.IfExp, *syntax.BoolOp:
		before, after = "(", ")"
	}
	if slices.ContainsFunc(w.r.Values(aliases), func(v eval.Value) bool {
		_, isLiteral := v.(eval.Literal)
		return !isLiteral || eval.NoneOrigin(v) != nil
	}) {
		before, after = "("+before, after+" or [])"
	}
	outer := treeOf(aliases).Outer(aliases)
	w.Add(insert(outer.Start, "[*"+before), insert(outer.End, after+", "+strings.Join(items, ", ")+"]"))
}
