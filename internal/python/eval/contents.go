package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Within returns what lies at path inside each of the containers.
func (r *Resolver) Within(containers []Value, path *Step) []Value {
	for step := path; step != nil; step = step.Next {
		at := Step{Kind: step.Kind, Index: step.Index, Key: step.Key, Known: step.Known}
		containers = each(containers, func(v Value) []Value { return r.inside(v, at) })
	}
	return containers
}

// Elements returns what each of the lists can hold.
func (r *Resolver) Elements(lists []Value) []Value { return r.Within(lists, anyElement) }

// item returns what v[index] can be.
func (r *Resolver) item(v Value, index syntax.Expr) []Value {
	switch v := v.(type) {
	case Data:
		if v.Type.Kind == catalog.KindList {
			return r.inside(v, *anyElement)
		}
	case Literal:
		if !r.isDict(v.Expr) {
			return r.inside(v, r.element(index))
		}
	case pair:
		return r.inside(v, r.element(index))
	case packed, gathered, described, UserInstance:
		if _, isKey := index.(*syntax.Str); !isKey {
			return union(r.inside(v, r.element(index)), r.inside(v, *anyEntry))
		}
	}
	return r.inside(v, r.entry(index))
}

func (r *Resolver) inside(v Value, step Step) []Value {
	if step.Kind == InOutput {
		return r.unwrapped(v)
	}
	if NoneOrigin(v) != nil {
		return nil
	}
	switch v := v.(type) {
	case Literal:
		type question struct {
			syntax.Expr
			Step
		}
		return remember(r, question{v.Expr, step}, unknown, func() []Value {
			return union(r.initially(v.Expr, step), r.added(v.Expr, step))
		})
	case Data:
		switch kind := v.Type.Kind; {
		case kind == catalog.KindList && step.Kind == InList, kind == catalog.KindMap && step.Kind == InDict:
			return []Value{Data{v.Type.Elem, v.Output}}
		case step.Known:
			return propertyData(v.Type.Object(), step.Key, v.Output)
		}
	case AnyOutput:
		return []Value{AnyOutput{}}
	case pair:
		return r.inPair(v.call, step.Index)
	case packed:
		return union(unknown, r.inPacked(v, step))
	case gathered:
		return union(unknown, each(r.inArguments(v.call, 0, step), r.unwrapped))
	case fieldDict:
		if step.Known {
			return union(unknown, r.instanceAttribute(v.def, step.Key))
		}
	case UserInstance:
		return union(unknown, r.inInstance(v.Def, step))
	case described:
		return union(unknown, v.inside(step))
	}
	return unknown
}

// unwrapped returns what an apply callback on v gets. A value that is no Output stands for itself.
func (r *Resolver) unwrapped(v Value) []Value {
	switch v := v.(type) {
	case Data:
		return []Value{Data{v.Type, false}}
	case coroutine:
		type awaited *syntax.FuncDef
		return remember(r, awaited(v.def), unknown, func() []Value { return union(unknown, each(r.returnValues(v.def), r.unwrapped)) })
	case AnyOutput:
		if v.Call == nil {
			return unknown
		}
		type question *syntax.Call
		return remember(r, question(v.Call), unknown, func() []Value { return each(r.wrapped(v.Call), r.unwrapped) })
	}
	return []Value{v}
}

// wrapped returns the values that call puts in an Output.
func (r *Resolver) wrapped(call *syntax.Call) []Value {
	if core, ok := r.Value(call.Func).(Core); ok {
		if core.Name == "Output.all" {
			return []Value{Unknown{}, gathered{call}}
		}
		if !isOutputWrapper(core.Name) {
			return unknown
		}
		// Outputs inside a container are resolved with it, so its contents are no longer what they were.
		return each(orUnknown(r.ArgumentValues(call, 0, "val")), func(v Value) []Value {
			if r.holdsOutput(v, map[Value]bool{}) {
				return []Value{v, Unknown{}}
			}
			return []Value{v}
		})
	}
	if !isApply(call) {
		return unknown
	}
	return r.results(call, r.ArgumentValues(call, 0, "func"))
}

// holdsOutput reports whether v is a list, dict or Args object with an Output in it, at any depth.
func (r *Resolver) holdsOutput(v Value, seen map[Value]bool) bool {
	literal, ok := v.(Literal)
	if !ok || seen[v] || isScalar(v) {
		return false
	}
	seen[v] = true
	holds := func(step Step) bool {
		return slices.ContainsFunc(r.inside(v, step), func(inner Value) bool { return IsOutput(inner) || r.holdsOutput(inner, seen) })
	}
	if class := r.ArgsClass(literal.Expr); class != nil {
		return slices.ContainsFunc(class.Properties, func(p *catalog.Property) bool { return holds(Step{Kind: InArgs, Key: p.Name, Known: true}) })
	}
	if r.isDict(literal.Expr) {
		return holds(*anyEntry)
	}
	return holds(*anyElement)
}

func isOutputWrapper(name string) bool {
	return name == "Output.from_input" || name == "Output.secret" || name == "Output.unsecret"
}

func isApply(call *syntax.Call) bool { return methodName(call) == "apply" }

// methodName returns f in x.f(...), or "".
func methodName(call *syntax.Call) string {
	if method, ok := call.Func.(*syntax.Attribute); ok {
		return method.Attr.Text
	}
	return ""
}

func receiverOf(call *syntax.Call) syntax.Expr { return call.Func.(*syntax.Attribute).Value }

// isDict reports whether the Literal e is a dict.
func (r *Resolver) isDict(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Dict:
		return true
	case *syntax.Comp:
		return e.Kind == syntax.DictComp
	case *syntax.Binary:
		return e.Op == "|"
	case *syntax.Name:
		return r.Value(e) == External{"dict"}
	case *syntax.Call:
		switch f := r.Value(e.Func).(type) {
		case External:
			factory := Argument(e, -1, "default_factory")
			return f.Name == "dict" || f.Name == "collections.defaultdict" || factory != nil && r.Value(factory) == External{"dict"}
		case Member:
			_, isTwin := f.Member.(*catalog.Twin)
			return isTwin
		case UserClass:
			return true
		}
		type copied *syntax.Call
		return methodName(e) == "copy" && remember(r, copied(e), false, func() bool { return slices.ContainsFunc(r.Values(receiverOf(e)), r.IsDict) })
	}
	return false
}

// IsDict reports whether v is a dict that the program spells out.
func (r *Resolver) IsDict(v Value) bool {
	literal, ok := v.(Literal)
	return ok && r.isDict(literal.Expr)
}

// initially returns what the Literal e holds at step when it is made.
func (r *Resolver) initially(e syntax.Expr, step Step) []Value {
	within := func(e syntax.Expr) []Value { return r.Within(r.Values(e), &step) }
	switch e := e.(type) {
	case *syntax.Seq:
		if step.Kind != InList {
			break
		}
		return each(e.Elems, func(elem syntax.Expr) []Value {
			if starred, ok := elem.(*syntax.Starred); ok {
				return r.Elements(r.Values(starred.Value))
			}
			if e.Kind == syntax.Tuple && !step.mayBe(Step{Index: position(e, elem)}) {
				return nil
			}
			return r.Values(elem)
		})
	case *syntax.Dict:
		if step.Kind != InDict {
			break
		}
		return each(r.itemsFor(e, step), func(item *syntax.Item) []Value {
			if item.Key == nil {
				return within(item.Value)
			}
			if !step.mayBe(r.entry(item.Key)) {
				return nil
			}
			return r.Values(item.Value)
		})
	case *syntax.Comp:
		if step.Kind == InDict && e.Kind == syntax.DictComp || step.Kind == InList && e.Kind != syntax.DictComp {
			return r.Values(e.Elem)
		}
	case *syntax.Binary:
		step.Index = -1
		if e.Op == "+" || e.Op == "|" {
			return union(within(e.Left), within(e.Right))
		}
	case *syntax.Subscript:
		step.Index = -1
		return within(e.Value)
	case *syntax.Call:
		return r.initiallyInCall(e, step)
	case *syntax.Name: // what a defaultdict makes is empty
		return nil
	}
	return unknown
}

// itemsFor narrows the items of a large table to those that step may lead to.
func (r *Resolver) itemsFor(dict *syntax.Dict, step Step) []*syntax.Item {
	if !step.Known || len(dict.Items) < 64 {
		return dict.Items
	}
	type question *syntax.Dict
	byKey := Cached(r.Program, question(dict), func() map[Step][]*syntax.Item {
		index := map[Step][]*syntax.Item{}
		for _, item := range dict.Items {
			key := r.entry(item.Key)
			index[key] = append(index[key], item)
		}
		return index
	})
	return slices.Concat(byKey[*anyEntry], byKey[Step{Kind: InDict, Key: step.Key, Known: true}])
}

func (r *Resolver) initiallyInCall(call *syntax.Call, step Step) []Value {
	callee := r.Value(call.Func)
	if f, ok := callee.(UserFunc); ok && step.Kind == InList {
		return r.yieldValues(f.Def)
	}
	name := methodName(call)
	if external, ok := callee.(External); ok {
		name = external.Name
	}
	switch {
	case step.Kind == InArgs && r.ArgsClass(call) != nil:
		given := r.passed(call, -1, step.Key)
		if p := r.ArgsClass(call).ByName(step.Key); given == nil && p != nil && p.Const == "" && p.Default == "" {
			return []Value{Unknown{}, Optional{call}} // it was left out
		}
		return orUnknown(given)
	case name == "copy":
		return r.Within(r.Values(receiverOf(call)), &step)
	case name == "dataclasses.field":
		return nil
	case step.Kind == InDict && r.autoCreated(call) != nil:
		return []Value{Literal{r.autoCreated(call)}}
	case step.Kind == InDict && r.isDict(call):
		return r.entriesPassed(call, step)
	case step.Kind != InList:
	case name == "list" || name == "tuple" || name == "sorted" || name == "reversed":
		return r.Elements(r.ArgumentValues(call, 0, ""))
	case name == "filter":
		return WithoutNone(r.Elements(r.ArgumentValues(call, 1, "")))
	case name == "map":
		return r.results(call, r.ArgumentValues(call, 0, ""))
	case name == "itertools.chain" && !slices.ContainsFunc(call.Args, func(arg *syntax.Arg) bool { return arg.Stars != 0 }):
		return each(call.Args, func(arg *syntax.Arg) []Value { return r.Elements(r.Values(arg.Value)) })
	case name == "values":
		return r.Within(r.Values(receiverOf(call)), anyEntry)
	case name == "items" || name == "enumerate" || name == "zip":
		return []Value{pair{call}}
	}
	return unknown
}

// entriesPassed returns what dict(...) or d.update(...) puts under a key.
func (r *Resolver) entriesPassed(call *syntax.Call, step Step) []Value {
	return each(call.Args, func(arg *syntax.Arg) []Value {
		switch key := arg.Keyword.Text; {
		case key == "":
			return each(r.Values(arg.Value), func(v Value) []Value {
				if _, isLiteral := v.(Literal); isLiteral && arg.Stars == 0 && !r.IsDict(v) { // pairs, as from zip
					return union(unknown, r.Within([]Value{v}, &Step{Kind: InList, Index: -1, Next: &Step{Kind: InList, Index: 1}}))
				}
				return r.inside(v, step)
			})
		case step.mayBe(Step{Key: key, Known: true}):
			return r.Values(arg.Value)
		}
		return nil
	})
}

// added returns what the program puts at step in the Literal e after it is made.
func (r *Resolver) added(e syntax.Expr, step Step) []Value {
	return each(r.Flow(e).Escapes, func(use Use) []Value {
		switch parent := use.Node.Parent(); use.Kind {
		case UseUnknown, UseExported:
			return unknown
		case UseExtend:
			step.Index = -1
			return r.Within(r.Values(parent.(*syntax.AugAssign).Value), &step)
		case UseItem:
			item := parent.(*syntax.Subscript)
			if _, sliced := item.Index.(*syntax.Slice); sliced && IsTarget(item) {
				return unknown
			}
			if IsTarget(item) && (step.Kind == InList || step.mayBe(r.entry(item.Index))) {
				return r.targetValues(item)
			}
		case UseAttribute:
			return r.addedThrough(parent.(*syntax.Attribute), step)
		}
		return nil
	})
}

func (r *Resolver) addedThrough(method *syntax.Attribute, step Step) []Value {
	if step.Kind == InArgs {
		if IsTarget(method) && method.Attr.Text == step.Key {
			return r.targetValues(method)
		}
		return nil
	}
	call := calledAs(method)
	if call == nil {
		return unknown
	}
	switch method.Attr.Text {
	case "append":
		return orUnknown(r.ArgumentValues(call, 0, ""))
	case "insert":
		return orUnknown(r.ArgumentValues(call, 1, ""))
	case "extend":
		return r.Elements(orUnknown(r.ArgumentValues(call, 0, "")))
	case "setdefault":
		if key := Argument(call, 0, ""); key == nil || step.mayBe(r.entry(key)) {
			return r.fallback(call, 1)
		}
	case "update":
		return r.entriesPassed(call, step)
	}
	if isDunder(method.Attr.Text) {
		return unknown
	}
	return nil
}

// calledAs returns the call that has e as its callee, or nil.
func calledAs(e syntax.Expr) *syntax.Call {
	if call, ok := e.Parent().(*syntax.Call); ok && call.Func == e {
		return call
	}
	return nil
}

// containerMethodResult returns what a method of a list or dict gives, or nil for another method.
func (r *Resolver) containerMethodResult(call *syntax.Call, receiver Literal, name string) []Value {
	switch key := Argument(call, 0, ""); {
	case name == "copy" || name == "values" || name == "items":
		return []Value{Literal{call}}
	case key == nil || !r.isDict(receiver.Expr):
		if name == "pop" {
			return orUnknown(r.inside(receiver, *anyElement))
		}
	case name == "get":
		return union(r.inside(receiver, r.entry(key)), r.fallback(call, 1))
	case name == "pop" || name == "setdefault":
		return orUnknown(union(r.inside(receiver, r.entry(key)), r.ArgumentValues(call, 1, "")))
	}
	return nil
}
