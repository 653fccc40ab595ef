package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// argument follows the value into whatever the call that arg belongs to runs.
func (w *walk) argument(arg *syntax.Arg, s state) {
	call, ok := arg.Parent().(*syntax.Call)
	if !ok {
		w.own(UseBase, arg.Value, s)
		return
	}
	if w.mutation(call, arg, s) {
		return
	}
	if isApply(call) && s.path == nil && arg.Value == Argument(call, 0, "func") && w.mayBeOutput(receiverOf(call)) {
		w.use(UseCallback, arg.Value)
		return
	}
	for _, callee := range orUnknown(WithoutNone(w.Values(call.Func))) {
		if !w.passTo(callee, call, arg, s) {
			w.use(UseUnknown, arg.Value)
		}
	}
}

// mayBeOutput reports whether e is not known to be something other than an Output.
func (w *walk) mayBeOutput(e syntax.Expr) bool {
	return !slices.ContainsFunc(w.Values(e), func(v Value) bool {
		switch v.(type) {
		case UserInstance, UserClass, UserModule, External, Member:
			return true
		}
		return false
	})
}

// passTo follows the value into one callee, and reports whether it can.
func (w *walk) passTo(callee Value, call *syntax.Call, arg *syntax.Arg, s state) bool {
	if sdk := w.calleeOf(callee); sdk != nil {
		return w.passToSDK(sdk, call, arg, s)
	}
	switch f := callee.(type) {
	case Member:
		return w.isDict(call) && w.passToDict(call, arg, s)
	case Core:
		return w.passToCore(f.Name, call, arg, s)
	case External:
		return w.passToLibrary(f.Name, call, arg, s)
	case UserFunc:
		return w.passToFunction(f, call, arg, s)
	case UserClass:
		return w.passToClass(f.Def, call, arg, s)
	}
	return false
}

func (w *walk) passToCore(name string, call *syntax.Call, arg *syntax.Arg, s state) bool {
	switch key := arg.Keyword.Text; {
	case isOutputWrapper(name) && arg.Stars == 0:
		w.push(call, w.into(*insideOutput, w.resolved(s)))
	case name == "Output.all" && arg.Stars == 0:
		step := Step{Kind: InDict, Key: key, Known: true}
		if key == "" {
			step = Step{Kind: InList, Index: argIndex(arg)}
		}
		w.push(call, w.into(*insideOutput, w.into(step, w.resolved(s))))
	case name == "Output.all" && arg.Stars == 1 && s.path.is(InList):
		w.push(call, w.into(*insideOutput, w.reordered(w.resolved(s))))
	case name == "ResourceOptions" || name == "InvokeOptions" || name == "InvokeOutputOptions" || name == "Alias" || name == "ResourceTransformationResult",
		name == "ComponentResource.__init__" && argIndex(arg) == 0,
		IsLog(name):
		w.use(UseReference, arg.Value)
	case name == "export" || name == "ComponentResource.register_outputs" || name == "Output.json_dumps":
		w.use(UseRead, arg.Value)
	default:
		return false
	}
	return true
}

// IsLog reports whether a name in the pulumi package is one of its functions for logging.
func IsLog(name string) bool {
	return slices.Contains([]string{"debug", "info", "warn", "error"}, strings.TrimPrefix(name, "log."))
}

// resolved returns s for a container that is put in an Output, which resolves all the Outputs in it.
func (w *walk) resolved(s state) state {
	switch {
	case !s.path.Passes(InOutput):
		return s
	case s.path.is(InOutput):
		return w.resolved(s.out())
	}
	return w.into(*s.path, w.resolved(s.out()))
}

// keyword returns the name under which arg passes the value, which "**" takes out of a dict.
func keyword(arg *syntax.Arg, s state) (string, state) {
	if arg.Stars == 2 && s.path.is(InDict) && s.path.Known {
		return s.path.Key, s.out()
	}
	return arg.Keyword.Text, s
}

func (w *walk) passToFunction(f UserFunc, call *syntax.Call, arg *syntax.Arg, s state) bool {
	params := f.Params()
	if arg.Stars != 0 && s.path == nil {
		w.use(UseRead, arg.Value)
		return true
	}
	if w.isCached(f.Def) {
		return false // the argument is hashed, which a dict cannot be
	}
	s.frame = w.enter(f.Def, call, s.frame)
	name, s := keyword(arg, s)
	switch {
	case name != "":
		return w.passByName(params, name, s)
	case arg.Stars == 0 && argIndex(arg) >= 0:
		return w.passByPosition(params, argIndex(arg), s)
	case arg.Stars == 0:
		return w.passByPosition(params, -1, s)
	case arg.Stars == 1 && s.path.is(InList):
		return w.passByPosition(params, -1, s.out())
	}
	return false
}

func (w *walk) passByName(params []*syntax.Param, name string, s state) bool {
	for _, p := range params {
		if p.Name.Text == name && (p.Kind == syntax.Ordinary || p.Kind == syntax.KeywordOnly) {
			w.bind(p, s)
			return true
		}
		if p.Kind == syntax.VarKeywords {
			w.bind(p, w.into(Step{Kind: InDict, Key: name, Known: true}, s))
			return true
		}
	}
	return false
}

// passByPosition binds the parameter at index, or with an index of -1 each one that can be meant.
func (w *walk) passByPosition(params []*syntax.Param, index int, s state) bool {
	bound := false
	for i, p := range params {
		switch {
		case p.Kind == syntax.VarArgs && (index < 0 || index >= i):
			w.bind(p, w.into(*anyElement, s))
			return true
		case (p.Kind == syntax.Ordinary || p.Kind == syntax.PositionalOnly) && (index < 0 || index == i):
			w.bind(p, s)
			bound = true
		}
	}
	return bound
}

func (w *walk) passToClass(def *syntax.ClassDef, call *syntax.Call, arg *syntax.Arg, s state) bool {
	c, made := w.class(def), w.Constructor(def)
	switch {
	case c.intercepted, made.Init != nil && w.mayPreempt(c, classOf(made.Init)):
		return false
	case made.Init != nil:
		return w.methodKind(made.Init) == plainMethod && w.passToFunction(UserFunc{made.Init, true}, call, arg, s)
	case c.enforced:
		w.use(UseEnforced, arg.Value)
		return true
	case c.typedDict:
		w.carry(Holder{Kind: Typed, Node: def}, w.into(Step{Kind: InDict, Key: arg.Keyword.Text, Known: true}, s))
		return w.passToDict(call, arg, s)
	}
	name, s := keyword(arg, s)
	if index := argIndex(arg); index >= 0 && index < len(made.Fields) && made.positional {
		name = fieldName(made.Fields[index])
	}
	if made.field(name) < 0 {
		return false
	}
	w.setField(def, call, name, s)
	return true
}

// callback hands the value of an Output to the function that apply is given.
func (w *walk) callback(apply *syntax.Call, s state) bool {
	fn := Argument(apply, 0, "func")
	return fn != nil && w.passToCallback(fn, s)
}

// passToCallback binds the first parameter of each function that fn can be.
func (w *walk) passToCallback(fn syntax.Expr, s state) bool {
	s.frame = nil
	for _, v := range orUnknown(w.Values(fn)) {
		f, ok := v.(UserFunc)
		if !ok || w.isCached(f.Def) || !w.passByPosition(f.Params(), 0, s) {
			return false
		}
	}
	return true
}

func (w *walk) enter(fn syntax.Node, site syntax.Expr, outer *frame) *frame {
	f := frame{fn: fn, site: site, depth: 1}
	if outer != nil && outer.depth < maxFrames {
		f.outer, f.depth = outer, outer.depth+1
	}
	if w.frames == nil {
		w.frames = map[frame]*frame{}
	}
	if w.frames[f] == nil {
		w.frames[f] = &f
	}
	return w.frames[f]
}

func (w *walk) yield(p *syntax.Yield, s state) {
	switch {
	case !p.From:
		w.leave(w.enclosingFunction(p), w.into(*anyElement, s))
	case s.path.is(InList):
		w.leave(w.enclosingFunction(p), w.reordered(s))
	default:
		w.iterated(p.Value, s)
	}
}

// leave hands the value, which fn returns, to its callers.
func (w *walk) leave(fn syntax.Node, s state) {
	if fn == nil {
		w.use(UseUnknown, w.origin)
		return
	}
	s = w.carry(Holder{Kind: Result, Node: fn}, s)
	if def, ok := fn.(*syntax.FuncDef); ok && def.Async && !w.isGenerator(fn) {
		s = w.into(*insideOutput, s)
	}
	if s.frame != nil && s.frame.fn == fn {
		site := s.frame.site
		s.frame = s.frame.outer
		w.push(site, s)
		return
	}
	s.frame = nil
	if w.results != nil && w.results.keep(fn, s) {
		return
	}
	w.returnTo(w.callers(fn), s)
}

func (w *walk) returnTo(found *callers, s state) {
	for _, use := range found.escapes {
		w.blame(use)
	}
	for _, site := range found.sites {
		switch {
		case site.over != nil:
			w.push(site.result, w.into(*site.step, s))
		case site.result != nil:
			w.push(site.result, s)
		}
	}
}

// blame records that the function or instance which holds the value has a use that cannot be followed.
func (w *walk) blame(use Use) {
	if use.Kind != UseExported {
		use.Kind = UseUnknown
	}
	w.use(use.Kind, use.Node)
}
