package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// methodKind is what a function's decorators make of it.
type methodKind uint8

const (
	plainMethod methodKind = iota // also a function outside any class
	staticMethod
	classMethod
	property
	overload
	wrappedMethod // a decorator out of sight sees its arguments and its result
)

func (r *Resolver) methodKind(fn syntax.Node) methodKind {
	def, ok := fn.(*syntax.FuncDef)
	if !ok {
		return plainMethod
	}
	kind := plainMethod
	for _, decorator := range def.Decorators {
		switch r.decoratorName(decorator) {
		case "staticmethod":
			kind = staticMethod
		case "classmethod":
			kind = classMethod
		case "property", "functools.cached_property":
			kind = property
		case "typing.overload":
			return overload
		case "abc.abstractmethod", "typing.override", "typing.final", "functools.cache", "functools.lru_cache":
		default:
			return wrappedMethod
		}
	}
	return kind
}

func (r *Resolver) defValues(def *syntax.FuncDef) []Value {
	switch r.methodKind(def) {
	case wrappedMethod:
		return []Value{Unknown{}, decorated{def}}
	case overload:
		return nil
	}
	return []Value{UserFunc{Def: def}}
}

// Params returns the parameters that a call of f fills, which leaves out a bound self.
func (f UserFunc) Params() []*syntax.Param {
	params := paramsOf(f.Def)
	if f.Bound && len(params) > 0 && params[0].Kind != syntax.VarArgs {
		return params[1:]
	}
	return params
}

// callSite is a place that runs a function.
type callSite struct {
	// result is the expression that has the function's result: the call, or the read of a property.
	result syntax.Expr
	call   *syntax.Call // the call that passes its arguments, or nil
	// over is the Output or iterable whose contents it is applied to, or nil. step leads into that,
	// and into result too.
	over  syntax.Expr
	step  *Step
	bound bool // its first parameter is taken
}

type callers struct {
	sites   []callSite
	escapes []Use
}

// callers finds every place that runs a def or a lambda.
func (r *Resolver) callers(fn syntax.Node) *callers {
	type question struct{ syntax.Node }
	return search(r, question{fn}, &callers{escapes: []Use{{UseUnknown, fn}}}, func() *callers {
		c := &callers{}
		if r.methodKind(fn) == wrappedMethod {
			c.escapes = append(c.escapes, Use{UseUnknown, fn.(*syntax.FuncDef).Decorators[0]})
		}
		w := r.newWalk(fn)
		if lambda, ok := fn.(*syntax.Lambda); ok {
			w.push(lambda, state{})
		} else if owner := classOf(fn); owner != nil {
			r.methodCallers(c, owner, fn.(*syntax.FuncDef), func() *objectUses { return r.instanceUses(owner) })
			w.readLocally(r.symbolOf(fn), fn, state{})
		} else {
			w.bind(fn, state{})
		}
		c.add(w.run(), false)
		return c
	})
}

// RunsInApply reports whether a def or a lambda is given to an Output's apply, or is called by one that is.
func (r *Resolver) RunsInApply(fn syntax.Node) bool {
	queue := []syntax.Node{fn}
	for i := 0; i < len(queue); i++ {
		for _, site := range r.callers(queue[i]).sites {
			if site.step == insideOutput {
				return true
			}
			if site.call == nil {
				continue
			}
			if caller := r.enclosingFunction(site.call); caller != nil && !slices.Contains(queue, caller) {
				queue = append(queue, caller)
			}
		}
	}
	return false
}

// add sorts the uses of a function object into calls and the rest.
func (c *callers) add(flow *Flow, bound bool) {
	for _, use := range flow.Escapes {
		switch use.Kind {
		case UseCall:
			call := use.Node.Parent().(*syntax.Call)
			c.sites = append(c.sites, callSite{result: call, call: call, bound: bound})
		case UseCallback:
			apply := use.Node.Parent().Parent().(*syntax.Call)
			c.sites = append(c.sites, callSite{result: apply, over: receiverOf(apply), step: insideOutput, bound: bound})
		case UseMapper:
			call := use.Node.Parent().Parent().(*syntax.Call)
			c.sites = append(c.sites, callSite{result: call, over: call.Args[1].Value, step: anyElement, bound: bound})
		case UseFactory:
			c.sites = append(c.sites, callSite{result: use.Node.Parent().Parent().(*syntax.Call)})
		case UseTruth, UseTypeTest:
		default:
			c.escapes = append(c.escapes, use)
		}
	}
	for _, place := range flow.Places {
		c.escapes = append(c.escapes, Use{UseUnknown, place.Root})
	}
}

// methodCallers adds the calls of a method through its classes, through super() and through instances.
func (r *Resolver) methodCallers(c *callers, owner *syntax.ClassDef, def *syntax.FuncDef, instances func() *objectUses) {
	name, kind := def.Name.Text, r.methodKind(def)
	through := func(attributes []*syntax.Attribute, bound bool) {
		for _, a := range attributes {
			switch {
			case IsTarget(a):
			case kind == property && bound:
				c.sites = append(c.sites, callSite{result: a})
			default:
				c.add(r.Flow(a), bound)
			}
		}
	}
	runs := func(f Value) bool { called, _ := f.(UserFunc); return called.Def == syntax.Node(def) }
	for _, actual := range r.family(owner) {
		uses := r.classUses(actual)
		if sym := r.inherited(actual, name); sym != nil && slices.Contains(sym.binds, syntax.Node(def)) {
			through(uses.attributes[name], kind == classMethod)
			c.escapes = append(c.escapes, uses.escapesFor(name)...)
		}
		if name == "__init__" && r.Constructor(actual).Init == def {
			for _, call := range uses.calls {
				c.sites = append(c.sites, callSite{call: call, bound: true})
			}
		}
	}
	for _, relative := range r.relatives(owner) {
		supers := r.superAttributes(relative, name)
		if len(supers) > 0 && (kind == property || slices.ContainsFunc(r.superAttribute(relative, name), runs)) {
			through(supers, kind != staticMethod)
		}
	}
	switch {
	case name == "__init__":
	case isDunder(name): // Python itself calls it
		c.escapes = append(c.escapes, Use{UseUnknown, def})
	default:
		uses := instances()
		through(uses.attributes[name], kind != staticMethod)
		c.escapes = append(c.escapes, uses.escapesFor(name)...)
	}
}

// paramValues returns what the callers pass for p, and its default.
func (r *Resolver) paramValues(p *syntax.Param) []Value {
	type question *syntax.Param
	return remember(r, question(p), unknown, func() []Value {
		fn := p.Parent()
		index := slices.Index(paramsOf(fn), p)
		if p.Kind == syntax.VarArgs || p.Kind == syntax.VarKeywords {
			return []Value{Unknown{}, packed{p}}
		}
		if owner := classOf(fn); owner != nil && index == 0 && r.methodKind(fn) != staticMethod {
			if r.methodKind(fn) == classMethod {
				return each(r.family(owner), func(def *syntax.ClassDef) []Value { return []Value{UserClass{def}} })
			}
			return []Value{UserInstance{owner}}
		}
		var set valueSet
		found := r.callers(fn)
		for _, site := range found.sites {
			set.add(r.passedAt(site, p, index)...)
		}
		if len(found.sites) == 0 || len(found.escapes) > 0 {
			set.add(Unknown{})
		}
		set.add(each(found.escapes, func(use Use) []Value { return r.presetBy(use, p) })...)
		if p.Default != nil {
			set.add(r.Values(p.Default)...)
		}
		set.add(r.declaredNone(p.Annotation)...)
		return r.withDeclared(set.list, p.Annotation)
	})
}

func (r *Resolver) passedAt(site callSite, p *syntax.Param, index int) []Value {
	if site.bound {
		index--
	}
	if site.over != nil && index == 0 {
		return r.Within(r.Values(site.over), site.step)
	}
	if site.call == nil {
		return nil
	}
	switch p.Kind {
	case syntax.KeywordOnly:
		return r.passed(site.call, -1, p.Name.Text)
	case syntax.PositionalOnly:
		return r.passed(site.call, index, "")
	}
	return r.passed(site.call, index, p.Name.Text)
}

// passed returns what call gives for the parameter with this position and name, splats included.
func (r *Resolver) passed(call *syntax.Call, index int, name string) []Value {
	if arg := Argument(call, index, name); arg != nil {
		return r.Values(arg)
	}
	starred := false
	return each(call.Args, func(arg *syntax.Arg) []Value {
		switch {
		case arg.Stars == 2 && name != "":
			return r.Within(r.Values(arg.Value), &Step{Kind: InDict, Key: name, Known: true})
		case arg.Stars == 1 && index >= 0:
			starred = true
			return r.Elements(r.Values(arg.Value))
		case starred && arg.Stars == 0 && arg.Keyword.Text == "":
			return r.Values(arg.Value)
		}
		return nil
	})
}

func (r *Resolver) isGenerator(fn syntax.Node) bool {
	return slices.ContainsFunc(r.scopeIn(fn).exits, func(n syntax.Node) bool { _, ok := n.(*syntax.Yield); return ok })
}

// returnValues returns what a def or a lambda can return.
func (r *Resolver) returnValues(fn syntax.Node) []Value {
	def, ok := fn.(*syntax.FuncDef)
	if !ok {
		return r.Values(fn.(*syntax.Lambda).Body)
	}
	type question *syntax.FuncDef
	return remember(r, question(def), unknown, func() []Value {
		var set valueSet
		for _, exit := range r.scopeIn(def).exits {
			if ret, ok := exit.(*syntax.Return); ok && ret.Value != nil {
				set.add(r.Values(ret.Value)...)
			} else if ok {
				set.add(Optional{ret})
			}
		}
		if !leaves(def.Body) && !r.isAbstract(def) {
			set.add(Optional{def})
		}
		return r.withDeclared(set.list, def.Returns)
	})
}

func (r *Resolver) isAbstract(fn syntax.Node) bool { return r.isDecorated(fn, "abc.abstractmethod") }

func (r *Resolver) isCached(fn syntax.Node) bool {
	return r.isDecorated(fn, "functools.cache", "functools.lru_cache")
}

func (r *Resolver) isDecorated(fn syntax.Node, names ...string) bool {
	def, ok := fn.(*syntax.FuncDef)
	return ok && slices.ContainsFunc(def.Decorators, func(d syntax.Expr) bool { return slices.Contains(names, r.decoratorName(d)) })
}

// yieldValues returns the elements of what a generator function returns.
func (r *Resolver) yieldValues(fn syntax.Node) []Value {
	return each(r.scopeIn(fn).exits, func(exit syntax.Node) []Value {
		switch yield, ok := exit.(*syntax.Yield); {
		case !ok:
			return nil
		case yield.Value == nil:
			return []Value{Optional{yield}}
		case yield.From:
			return r.Elements(r.Values(yield.Value))
		default:
			return r.Values(yield.Value)
		}
	})
}
