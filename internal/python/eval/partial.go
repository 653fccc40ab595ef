package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// This file has the values of which only a part is known. Each stands beside Unknown, so it makes
// nothing certain; it keeps a None inside it in sight.

type (
	// packed is the tuple of a *args parameter, or the dict of a **kwargs one.
	packed struct{ param *syntax.Param }
	// gathered is the list or dict that a call of Output.all resolves to.
	gathered struct{ call *syntax.Call }
	// namespace has the keywords of a call, such as SimpleNamespace or replace, as its attributes. In
	// a named tuple, each default and each argument that is passed by position can be any attribute.
	namespace struct {
		call  *syntax.Call
		class *syntax.Call // the call of namedtuple, or nil
	}
	// tupleClass is what a call of namedtuple makes.
	tupleClass struct{ call *syntax.Call }
	// fieldDict is the dict that asdict or vars makes of an instance.
	fieldDict struct{ def *syntax.ClassDef }
	// decorated is a function behind a decorator, which most often hands its result on.
	decorated struct{ def *syntax.FuncDef }
	// coroutine is what a call of an async function gives.
	coroutine struct{ def *syntax.FuncDef }
	// described is a container that, by its annotation or its maker, can have value at path.
	described struct {
		value Value
		path  *Step
	}
)

func (packed) isValue()     {}
func (gathered) isValue()   {}
func (namespace) isValue()  {}
func (tupleClass) isValue() {}
func (fieldDict) isValue()  {}
func (decorated) isValue()  {}
func (coroutine) isValue()  {}
func (described) isValue()  {}

// inPacked returns what the callers put at step in a *args or **kwargs parameter.
func (r *Resolver) inPacked(v packed, step Step) []Value {
	type question struct {
		packed
		Step
	}
	fn := v.param.Parent()
	params := paramsOf(fn)
	return remember(r, question{v, step}, unknown, func() []Value {
		return each(r.callers(fn).sites, func(site callSite) []Value {
			switch {
			case site.call == nil:
				return nil
			case v.param.Kind == syntax.VarArgs:
				return r.inArguments(site.call, slices.Index(UserFunc{fn, site.bound}.Params(), v.param), step)
			case step.Kind == InList || slices.ContainsFunc(params, func(p *syntax.Param) bool { return p.Name.Text == step.Key }):
				return nil
			}
			return r.inArguments(site.call, 0, step)
		})
	})
}

// inArguments returns what lies at step in the list of call's positional arguments from first on, or
// in the dict of its keywords.
func (r *Resolver) inArguments(call *syntax.Call, first int, step Step) []Value {
	return each(call.Args, func(arg *syntax.Arg) []Value {
		key, index := arg.Keyword.Text, argIndex(arg)
		switch {
		case (step.Kind == InDict) != (key != "" || arg.Stars == 2):
		case arg.Stars == 1:
			return r.Elements(r.Values(arg.Value))
		case arg.Stars == 2:
			return r.Within(r.Values(arg.Value), &step)
		case key != "" && step.mayBe(Step{Key: key, Known: true}),
			key == "" && (index < 0 || index >= first && step.mayBe(Step{Index: index - first})):
			return r.Values(arg.Value)
		}
		return nil
	})
}

func (r *Resolver) inNamespace(v namespace, name string) []Value {
	values := union(unknown, r.inArguments(v.call, 0, Step{Kind: InDict, Key: name, Known: true}))
	if v.class != nil {
		return union(values, r.inArguments(v.call, 0, *anyElement), r.Elements(r.ArgumentValues(v.class, -1, "defaults")))
	}
	return values
}

// holding returns a container out of sight that has, at path, any None among values.
func holding(values []Value, path *Step) []Value {
	return union(unknown, each(values, func(v Value) []Value {
		if NoneOrigin(v) == nil {
			return nil
		}
		return []Value{described{v, path}}
	}))
}

// combinations returns what product gives, or with padded zip_longest.
func (r *Resolver) combinations(call *syntax.Call, padded bool) []Value {
	return union(unknown, each(call.Args, func(arg *syntax.Arg) []Value {
		if arg.Keyword.Text != "" {
			return nil
		}
		elements := r.Elements(r.Values(arg.Value))
		if padded && Argument(call, -1, "fillvalue") == nil {
			elements = union(elements, []Value{Optional{call}})
		}
		return holding(elements, &Step{Kind: InList, Index: -1, Next: &Step{Kind: InList, Index: argIndex(arg)}})
	}))
}

// describedBy returns the container in which an annotation's mention puts a None or an instance, if any.
func describedBy(m Mention, annotation syntax.Expr) []Value {
	if sameShape(m.Path, nil) {
		return nil
	}
	if class, ok := m.Value.(UserClass); ok {
		return []Value{described{UserInstance(class), m.Path}}
	}
	if NoneOrigin(m.Value) != nil {
		return []Value{described{Optional{annotation}, m.Path}}
	}
	return nil
}

func (d described) inside(step Step) []Value {
	path := d.path
	for path.is(InOutput) {
		path = path.Next
	}
	switch {
	case path.Kind != step.Kind || !path.mayBe(step):
		return nil
	case sameShape(path.Next, nil):
		return []Value{d.value}
	}
	return []Value{described{d.value, path.Next}}
}

// partialMethodResult returns what a method of a partly known dict adds to the result.
func (r *Resolver) partialMethodResult(call *syntax.Call, receiver Value, name string) []Value {
	switch key := Argument(call, 0, ""); {
	case name == "values" || name == "items":
		return []Value{Literal{call}}
	case name == "copy":
		return []Value{receiver}
	case key != nil && (name == "get" || name == "pop"):
		return r.inside(receiver, r.entry(key))
	}
	return nil
}

// loadedBy returns the instances that a library may make of a class that call names, as in
// from_dict(Settings, data).
func (r *Resolver) loadedBy(call *syntax.Call) []Value {
	return each(call.Args, func(arg *syntax.Arg) []Value {
		if root := RootName(arg.Value); root != nil && r.isDefinedName(root) {
			if class, ok := r.Value(arg.Value).(UserClass); ok {
				return []Value{UserInstance(class)}
			}
		}
		return nil
	})
}

// fieldDicts returns the dicts of the fields of the instances among values.
func fieldDicts(values []Value) []Value {
	return each(values, func(v Value) []Value {
		if instance, ok := v.(UserInstance); ok {
			return []Value{fieldDict{instance.Def}}
		}
		return nil
	})
}

// inInstance returns what an instance has at step: a field of a NamedTuple, or a result of __getitem__.
func (r *Resolver) inInstance(def *syntax.ClassDef, step Step) []Value {
	if !r.class(def).namedTuple {
		return r.hookResults(def, "__getitem__")
	}
	var set valueSet
	for i, field := range r.Constructor(def).Fields {
		if step.Kind == InList && step.mayBe(Step{Index: i}) {
			set.add(r.instanceAttribute(def, fieldName(field))...)
		}
	}
	return set.list
}

// hookResults returns what a method that Python itself calls, such as __call__, can return.
func (r *Resolver) hookResults(def *syntax.ClassDef, name string) []Value {
	if sym := r.inherited(def, name); sym != nil {
		if hook, ok := sym.binds[0].(*syntax.FuncDef); ok {
			return r.returnValues(hook)
		}
	}
	return nil
}

// presetBy returns what a use of a function fixes for its parameter p, if it is functools.partial.
func (r *Resolver) presetBy(use Use, p *syntax.Param) []Value {
	if arg, ok := use.Node.Parent().(*syntax.Arg); ok && argIndex(arg) == 0 {
		if call := arg.Parent().(*syntax.Call); r.Value(call.Func) == (External{"functools.partial"}) {
			f, _ := r.Value(arg.Value).(UserFunc)
			if index := slices.Index(f.Params(), p); index >= 0 {
				return r.passed(call, index+1, p.Name.Text)
			}
		}
	}
	return nil
}

// isDefinedName reports whether a class statement or an import sets name.
func (r *Resolver) isDefinedName(name *syntax.Name) bool {
	return slices.ContainsFunc(r.SourceOf(name).Binding(name).Binds, func(bind syntax.Node) bool {
		switch bind.(type) {
		case *syntax.ClassDef, *syntax.Alias:
			return true
		}
		return false
	})
}
