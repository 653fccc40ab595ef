package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// wrap returns what property, partial or the like makes of the functions under "get", and of other items.
func (ev *evaluator) wrap(name string, functions set, at syntax.Node, others ...item) *object {
	var view Value = implicit{at, name, wrapperKind}
	if len(functions) == 1 && (name == "cache" || name == "staticmethod" || name == "classmethod") {
		view = viewOf(functions[0])
	}
	o := ev.build(wrapperKind, view, at, append(others, named("get", functions)))
	o.name = name
	return o
}

func wrapperOf(name string) handler {
	return func(ev *evaluator, c call) set { return set{ev.wrap(name, c.arg(0, "func"), c.at)} }
}

// decoratorOf is wrapperOf for a decorator that can be called with settings first.
func decoratorOf(name string) handler {
	return func(ev *evaluator, c call) set {
		if first := c.arg(0, ""); slices.ContainsFunc(first, func(v Value) bool { return !isData(v) }) {
			return set{ev.wrap(name, first, c.at)}
		}
		return set{ev.wrap("settings", str(name, nil), c.at, named("arguments", ev.pack(c)))}
	}
}

// pack keeps the arguments of a call in a tuple and a dict, and unpack gives them back.
func (ev *evaluator) pack(c call) set {
	return set{ev.container(tupleKind, c.at, "positional", c.positional()), ev.container(dictKind, c.at, "keywords", c.keywords()).copiedFrom(valuesOf(c.spread))}
}

func (ev *evaluator) unpackArguments(o *object) call {
	c := call{at: o.at}
	for _, v := range ev.lookup(o, "arguments").vals {
		if part := v.(*object); part.sequence {
			c.args = append(c.args, ev.iterate(set{part}, o.at)...)
		} else {
			c.args = append(c.args, ev.items(part)...)
			ev.use(set{part}, UseRead, o.at)
		}
	}
	return c
}

func (ev *evaluator) callWrapper(o *object, c call) set {
	functions := ev.lookup(o, "get").vals
	switch o.name {
	case "partial":
		preset := ev.unpackArguments(o)
		c.args = slices.Concat(preset.positional(), c.positional(), withoutRepeats(append(preset.keywords(), c.keywords()...)))
	case "cache":
		return ev.callCached(o, functions, c)
	case "settings":
		name, _ := constantString(functions)
		return set{ev.wrap(name, c.arg(0, ""), c.at, named("arguments", ev.lookup(o, "arguments").vals))}
	case "identity":
		return c.arg(0, "")
	}
	return ev.callAny(functions, c)
}

// callCached calls a function under functools.cache, which hashes the arguments and may give an earlier result.
func (ev *evaluator) callCached(o *object, functions set, c call) set {
	var key strings.Builder
	known := true
	for _, it := range c.args {
		ev.inspect(it.vals, c.blame(it))
		part, isConstant := constantKey(it.vals)
		if same, ok := only[*object](it.vals); ok && same.kind >= outputKind && same.class == nil && !same.multiple && ev.loop == nil { // hashed by identity
			part, isConstant = symbolic(strconv.Itoa(int(same.own.born))), true
		}
		key.WriteString(it.key + "=" + part + gap)
		known = known && isConstant && it.isExact()
	}
	result := named("result "+key.String(), nil)
	var earlier builder
	for it := range ev.eachItem(o) {
		switch {
		case known && it.key == result.key && !it.optional && !o.multiple:
			return it.vals
		case strings.HasPrefix(it.key, "result") && (!known || it.key == result.key || it.key == "results"):
			earlier.addSet(it.vals)
		}
	}
	if !known {
		result.key = "results"
	}
	when := ev.when
	if len(earlier.list) > 0 || ev.repeated {
		ev.when = when.sometimes(c.at)
	}
	result.vals = union(ev.callAny(functions, c), earlier.list)
	if len(earlier.list) == 0 || !ev.isLate(&o.own) { // a task that runs again makes the same result anew
		ev.put(o, result, !known)
	}
	ev.when = when
	return result.vals
}

func partial(ev *evaluator, c call) set {
	functions, rest := c.shift()
	return set{ev.wrap("partial", functions, c.at, named("arguments", ev.pack(rest)))}
}

func property(ev *evaluator, c call) set {
	return set{ev.wrap("property", c.arg(0, "fget"), c.at, named("set", c.arg(1, "fset")))}
}

func propertySetter(ev *evaluator, c call) set {
	return ev.choose(c.arg(0, ""), c.at, func(v Value) set {
		p, ok := v.(*object)
		if !ok {
			return unknown
		}
		return set{ev.wrap("property", ev.lookup(p, "get").vals, c.at, named("set", c.arg(1, "")))}
	})
}

// identity is a decorator that changes nothing, with or without settings.
func identity(ev *evaluator, c call) set {
	if first := c.arg(0, ""); slices.ContainsFunc(first, func(v Value) bool { return !isData(v) }) {
		return first
	}
	return identityMaker(ev, c)
}

func identityMaker(ev *evaluator, c call) set { return set{ev.wrap("identity", nil, c.at)} }
