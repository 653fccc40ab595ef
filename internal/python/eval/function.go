package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// function is a def or a lambda with the frame that it was made in.
type function struct {
	def      syntax.Node
	frame    *frame
	defaults []set
	params   []parameter
	scope    *index.Scope

	active int
	cyclic bool // its recursion has been summarized before
}

// maxReentries is how many recursive calls on one call path are followed apart.
const maxReentries = 3

func (ev *evaluator) newFunction(def syntax.Node) *object {
	o, fresh := ev.allocate(functionKind, UserFunc{Def: def}, def)
	params := syntax.ParamsOf(def)
	if fresh {
		o.function = &function{def: def, frame: ev.frame}
		if isTopLevel(def) {
			ev.topLevel = append(ev.topLevel, o)
		} else if !ev.silent && ev.floor == 0 {
			ev.closures = append(ev.closures, o)
		}
	}
	for i, p := range params {
		if p.Default != nil {
			if o.function.defaults == nil {
				o.function.defaults = make([]set, len(params))
			}
			o.function.defaults[i] = union(o.function.defaults[i], ev.eval(p.Default))
		}
	}
	return o
}

func isAwaited(call syntax.Node) bool {
	_, ok := call.Parent().(*syntax.Await)
	return ok
}

func isLambda(n syntax.Node) bool {
	_, ok := n.(*syntax.Lambda)
	return ok
}

func (ev *evaluator) defineFunction(def *syntax.FuncDef) {
	decorators := make([]set, len(def.Decorators))
	for i, d := range def.Decorators {
		decorators[i] = ev.eval(d)
	}
	vals := set{ev.newFunction(def)}
	for i, d := range slices.Backward(decorators) {
		// What an unknown decorator returns most likely calls the function.
		if decorated := ev.decorate(d, vals, def.Decorators[i]); slices.ContainsFunc(decorated, IsUnknown) {
			vals = union(WithoutNone(decorated), vals)
		} else {
			vals = decorated
		}
	}
	ev.bind(def, vals)
}

// decorate calls a decorator. An unknown one most likely keeps the function for a test, a route or a command.
func (ev *evaluator) decorate(decorators, functions set, at syntax.Node) set {
	ev.decorating = !slices.ContainsFunc(decorators, ev.isEvaluated)
	defer func() { ev.decorating = false }()
	return ev.callAny(decorators, callWith(at, functions))
}

func (ev *evaluator) callFunction(o *object, c call) set {
	f := o.function
	if f.scope == nil {
		f.scope = f.frame.file.source.ScopeIn(f.def)
		for _, p := range syntax.ParamsOf(f.def) {
			f.params = append(f.params, parameter{p.Name.Text, p.Kind})
		}
	}
	params := ev.parameters(o, c)
	def, _ := f.def.(*syntax.FuncDef)
	switch {
	case f.scope.Generator:
		return ev.generate(o, params, c.at)
	case def != nil && def.Async && !isAwaited(c.at):
		return ev.deferred(implicit{c.at, "coroutine", outputKind}, c.at, false, func() set { return ev.activate(o, params, c.at, nil) })
	case def != nil && def.Async:
		coroutine := ev.emptyOutput(implicit{c.at, "coroutine", outputKind}, c.at, false)
		ev.push(coroutine, item{vals: ev.activate(o, params, c.at, nil)})
		return set{coroutine}
	}
	return ev.activate(o, params, c.at, nil)
}

// parameters returns the value of each parameter of a function in a call.
func (ev *evaluator) parameters(o *object, c call) []set {
	f, outer := o.function, ev.context
	given, positional, keywords := match(f.params, c.args)
	vals := make([]set, len(given))
	ev.context = ev.enter(c.at, o, 0)
	for i, p := range syntax.ParamsOf(f.def) {
		switch vals[i] = given[i].vals; {
		case p.Kind == syntax.VarArgs:
			vals[i], positional = set{ev.packed(tupleKind, p, positional)}, nil
		case p.Kind == syntax.VarKeywords:
			vals[i], keywords = set{ev.packed(dictKind, p, keywords).copiedFrom(valuesOf(c.spread))}, nil
		case !given[i].present() && p.Default != nil:
			vals[i] = union(vals[i], f.defaults[i])
		}
	}
	ev.context = outer
	for i, p := range syntax.ParamsOf(f.def) {
		if p.Kind < syntax.VarArgs && p.Default == nil && !given[i].present() && len(given[i].vals) == 0 && ev.region == nil && isExact(c.args) {
			// The call raises, so its arguments are not the ones that the function is for.
			ev.escapeArguments(c)
			return slices.Repeat([]set{unknown}, len(vals))
		}
	}
	// A key that names a parameter must keep its spelling. Those that **kwargs takes go on with it.
	if len(c.spread) > 0 && (len(f.params) == 0 || f.params[len(f.params)-1].kind != syntax.VarKeywords || slices.ContainsFunc(c.args, func(it item) bool {
		return it.arg != nil && it.arg.Stars == 2 && slices.ContainsFunc(f.params, func(p parameter) bool { return p.name == it.key })
	})) {
		ev.readKeywords(c)
	}
	ev.escapeSurplus(positional, c)
	ev.escapeSurplus(keywords, c)
	return vals
}

// packed returns *args or **kwargs.
func (ev *evaluator) packed(k kind, p *syntax.Param, items []item) *object {
	if p.Annotation != nil {
		for i, it := range items {
			items[i].vals = ev.withDeclared(it.vals, p.Annotation)
		}
	}
	return ev.container(k, p, "packed", items)
}

// activate runs a function, or in a region has it run. yields is nil but for a generator.
func (ev *evaluator) activate(o *object, params []set, at syntax.Node, yields *object) set {
	f := o.function
	ev.activations++
	switch {
	case ev.isPastPreview(f):
		ev.escapeAs(slices.Concat(params...), Use{UseLimit, at})
		return ev.skipCall(f, params, at, yields)
	case ev.mode == skippingPlain && !f.frame.file.reachesPulumi:
		ev.callBack(slices.Concat(params...), at)
		return ev.skipCall(f, params, at, yields)
	case ev.isPastAllowance(f, params):
		return ev.skipCall(f, params, at, yields)
	case ev.region != nil:
		return ev.mergedCall(o, params, at, yields)
	case f.active > 0 && (f.cyclic || ev.reentries >= maxReentries):
		f.cyclic = true
		return ev.orMissing(ev.summarize(at, false, func() set { return ev.mergedCall(o, params, at, yields) }))
	}
	if ev.entersPulumi(f) {
		defer ev.allowDeploying()()
	}
	return ev.runBody(o, params, at, yields)
}

// mergedCall adds a call to those of the region. The function runs once in each pass.
func (ev *evaluator) mergedCall(o *object, params []set, at syntax.Node, yields *object) set {
	r := ev.region
	m := r.calls[o]
	if m == nil {
		m = &mergedCall{params: make([]builder, len(params)), yields: yields}
		r.calls[o] = m
	}
	for i, vals := range params {
		before := len(m.params[i].list)
		m.params[i].add(vals...)
		r.grew = r.grew || len(m.params[i].list) > before
	}
	if m.pass == r.pass {
		ev.mergedAt = ev.tick()
	} else {
		m.pass = r.pass
		all := make([]set, len(params))
		for i := range all {
			all[i] = slices.Clip(m.params[i].list)
		}
		if result := union(m.result, ev.runBody(o, all, at, m.yields)); len(result) > len(m.result) {
			m.result, r.grew = result, true
		}
	}
	if yields != m.yields {
		ev.push(yields, anyNumberOf(ev.contents(m.yields)))
	}
	return m.result
}

func (ev *evaluator) runBody(o *object, params []set, at syntax.Node, yields *object) set {
	f, outer, before := o.function, ev.place, ev.state
	if ev.allowance == 0 {
		ev.budget -= stepsPerCall
	}
	if f.active++; f.active > 1 {
		ev.reentries++
	}
	ev.context, ev.exits, ev.root = ev.enter(at, o, 0), &exits{yields: yields}, false
	ev.frame = ev.newFrame(f.def, f.scope, f.frame.file, f.frame)
	if ev.noteCalled(f.def); !f.frame.file.reachesPulumi && outer.frame.file.reachesPulumi {
		defer ev.allowPlain()()
	}
	for i, p := range syntax.ParamsOf(f.def) {
		vals := ev.orMissing(params[i])
		if p.Kind < syntax.VarArgs {
			vals = ev.withDeclared(vals, p.Annotation)
		}
		if i == 0 {
			ev.frame.self = vals
		}
		ev.bind(p, vals)
	}
	result := ev.body(f.def)
	ev.joinPauses()
	if yields == nil {
		ev.holdResult(f, result)
	}
	if f.active--; !ev.reachable() {
		ev.neverReturns(before)
		result = ev.missing()
	}
	if ev.summaries == nil {
		ev.frame.retire()
	}
	ev.place, ev.when = outer, before.when
	return result
}

// neverReturns goes on after a call that always raises. What follows is dead, but still has to be evaluated.
func (ev *evaluator) neverReturns(before state) {
	if ev.state = (state{ev.loaded, before.when, before.dead}); ev.region == nil {
		ev.dead++
	}
}

func (ev *evaluator) body(fn syntax.Node) set {
	def, ok := fn.(*syntax.FuncDef)
	if !ok {
		return ev.eval(fn.(*syntax.Lambda).Body)
	}
	end := none(def)
	if isStubDef(def) {
		end = unknown
	}
	ev.block(def.Body)
	outcomes := append(ev.exits.returns, outcome{ev.state, end})
	result := ev.withDeclared(ev.merge(outcomes...), def.Returns)
	// An annotation of the result must allow for what other arguments would give.
	ev.record(def, each(outcomes, func(o outcome) set {
		if o.reachable() {
			return o.vals
		}
		return nil
	}))
	return result
}

func (ev *evaluator) holdResult(f *function, vals set) {
	if def, ok := f.def.(*syntax.FuncDef); ok && def.Returns != nil {
		ev.hold(Storage{Kind: Result, Node: def}, vals, def.Returns)
	} else {
		ev.hold(Storage{Kind: Result, Node: f.def}, vals)
	}
}

// isStubDef recognises a def whose body is "...", or that is abstract and does nothing.
func isStubDef(def *syntax.FuncDef) bool {
	if len(def.Body) == 0 || len(def.Body) > 2 {
		return false
	}
	isAbstract := hasDecorator(def, "abstractmethod")
	switch last := def.Body[len(def.Body)-1].(type) {
	case *syntax.ExprStmt:
		c, _ := last.Value.(*syntax.Const)
		return c != nil && c.Kind == syntax.Ellipsis && len(def.Decorators) > 0 || isAbstract
	case *syntax.Simple:
		return isAbstract && last.Keyword == "pass"
	}
	return false
}

func isStub(v Value) bool {
	f, _ := viewOf(v).(UserFunc)
	def, ok := f.Def.(*syntax.FuncDef)
	return ok && isStubDef(def)
}
