package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// call is the arguments of a call, with "*" and "**" spread.
type call struct {
	at     syntax.Node
	args   []item
	spread []item // the mappings that "**" has taken keywords from
}

func callWith(at syntax.Node, args ...set) call {
	c := call{at: at, args: make([]item, len(args))}
	for i, vals := range args {
		c.args[i].vals = vals
	}
	return c
}

// unknownCall is a call by code that may pass anything.
func unknownCall(at syntax.Node) call {
	return call{at: at, args: []item{anyNumberOf(unknown), unknownItem}}
}

func (it item) isPositional() bool { return !it.keyed && it.keys == nil }

// expr returns the place of the call if that is an expression, or nil.
func (c call) expr() syntax.Expr {
	e, _ := c.at.(syntax.Expr)
	return e
}

func (c call) node() *syntax.Call {
	n, _ := c.at.(*syntax.Call)
	return n
}

// blame returns the place at which c passes an argument.
func (c call) blame(it item) syntax.Node {
	if it.arg != nil {
		return it.arg.Value
	}
	return c.at
}

func (c call) positional() []item { return c.argumentsOf(true) }
func (c call) keywords() []item   { return c.argumentsOf(false) }

// argumentsOf returns the positional arguments, or the others. The caller must not change them.
func (c call) argumentsOf(positional bool) []item {
	first := 0 // of the others
	for first < len(c.args) && c.args[first].isPositional() {
		first++
	}
	switch {
	case slices.ContainsFunc(c.args[first:], item.isPositional): // as in f(key=1, *rest)
		return slices.DeleteFunc(slices.Clone(c.args), func(it item) bool { return it.isPositional() != positional })
	case positional:
		return c.args[:first:first]
	}
	return slices.Clip(c.args[first:])
}

// item returns the argument at a position or under a keyword. Either may be left out, as -1 or "".
func (c call) item(index int, keyword string) item {
	found := item{optional: true}
	position, exact := 0, true
	for _, it := range c.args {
		switch {
		case it.isPositional():
			if exact = exact && it.isExact(); exact && position == index {
				return it
			} else if exact {
				position++
			} else if position <= index {
				found.vals, found.arg = union(found.vals, it.vals), it.arg
			}
		case keyword == "":
		case it.keyed && it.key == keyword:
			if !it.optional {
				return it
			}
			found.slot, found.vals = it.slot, union(found.vals, it.vals)
		case !it.keyed && mayBeKey(it.keys, keyword):
			found.vals = union(found.vals, it.vals)
		}
	}
	return found
}

func (c call) arg(index int, keyword string) set { return c.item(index, keyword).vals }

// argOr is arg, with a default for a call that may lack it.
func (c call) argOr(index int, keyword string, otherwise set) set {
	it := c.item(index, keyword)
	if it.optional {
		return union(it.vals, otherwise)
	}
	return it.vals
}

func (c call) prepend(items ...item) call {
	c.args = slices.Concat(items, c.args)
	return c
}

// shift returns the first positional argument, and the call without it.
func (c call) shift() (set, call) {
	i := slices.IndexFunc(c.args, item.isPositional)
	if i < 0 {
		return nil, c
	}
	first := c.args[i]
	if first.isExact() {
		c.args = slices.Concat(c.args[:i], c.args[i+1:])
	}
	return first.vals, c
}

func (ev *evaluator) callExpression(e *syntax.Call) set {
	callees := ev.eval(e.Func)
	owners := ev.owners
	ev.use(callees, UseCall, e.Func)
	tasks := len(ev.tasks)
	c := ev.arguments(e, e.Args)
	if len(WithoutNone(callees)) == 0 && ev.missing() != nil {
		callees = unknown
	}
	vals := ev.callAny(callees, c)
	ev.consumed(e, tasks)
	if f, ok := e.Func.(*syntax.Attribute); ok && isGetter(f.Attr.Text) {
		ev.owners = owners
		return ev.withFacts(e, vals)
	}
	return vals
}

func (ev *evaluator) arguments(at syntax.Node, args []*syntax.Arg) call {
	c := call{at: at, args: make([]item, 0, len(args))}
	for _, arg := range args {
		vals, first := ev.eval(arg.Value), len(c.args)
		switch arg.Stars {
		case 0:
			c.args = append(c.args, item{slot: slot{key: arg.Keyword.Text, keyed: arg.Keyword.Text != "", keyAt: arg, valueAt: arg.Value}, vals: vals})
		case 1:
			c.args = append(c.args, ev.iterate(vals, arg.Value)...)
		default:
			c.args, c.spread = append(c.args, ev.entriesOf(vals, arg.Value)...), append(c.spread, item{slot: slot{arg: arg}, vals: vals})
		}
		for i := first; i < len(c.args); i++ {
			if c.args[i].arg = arg; arg.Stars == 2 && c.args[i].isPositional() {
				c.args[i].keys = unknown
			}
		}
	}
	return c
}

// maxAmbiguity is how deep calls with several possible functions nest before they are summarized.
const maxAmbiguity = 2

func (ev *evaluator) callAny(callees set, c call) set {
	callees = WithoutNone(callees)
	run := func() set { return ev.choose(callees, c.at, func(v Value) set { return ev.call(v, c) }) }
	if len(callees) < 2 || ev.region != nil || len(filter(callees, isUserFunc)) < 2 {
		return run()
	}
	ev.ambiguity++
	defer func() { ev.ambiguity-- }()
	if ev.ambiguity > maxAmbiguity {
		return ev.orMissing(ev.summarize(c.at, false, run))
	}
	return run()
}

func (ev *evaluator) call(callee Value, c call) set {
	switch f := callee.(type) {
	case bound:
		return ev.call(f.function, c.prepend(item{vals: set{f.self}}))
	case method:
		return ev.callMethod(f, c)
	case Getter:
		return ev.newResource(f.Resource, true, c)
	case Member:
		return ev.callMember(f.Member, c)
	case Core:
		return ev.callCore(f.Name, c)
	case External:
		return ev.callLibrary(f.Name, c)
	case *object:
		switch f.kind {
		case functionKind:
			return ev.callFunction(f, c)
		case classKind:
			return ev.construct(f, c)
		case wrapperKind:
			return ev.callWrapper(f, c)
		}
		if hook, _ := ev.hook(f, "__call__", c.at); hook != nil {
			return ev.callAny(hook, c)
		}
		ev.escapeArguments(c)
		return ev.blurred(set{f}, c.at)
	}
	return ev.callUnknown(c)
}

func (ev *evaluator) callMember(m catalog.Member, c call) set {
	switch m := m.(type) {
	case *catalog.Resource:
		return ev.newResource(m, false, c)
	case *catalog.Function:
		return ev.invoke(m, c)
	case *catalog.TypedDict:
		return ev.newDict(c)
	case *catalog.Object:
		if IsArgsClass(m) {
			return ev.newArgs(m, c)
		}
	case *catalog.Enum:
		return plain
	}
	return ev.callProvider(c)
}

func (ev *evaluator) newArgs(class *catalog.Object, c call) set {
	ev.readKeywords(c)
	ev.escape(valuesOf(c.positional()), c.at)
	var view Value = implicit{c.at, "args", argsKind}
	if c.node() != nil {
		view = Literal{c.node()}
	}
	o, fresh := ev.allocate(argsKind, view, c.at)
	if !fresh && o.args != class {
		ev.escapeArguments(c)
	}
	o.args, ev.argsMadeAt = class, ev.clock
	ev.fill(o, fresh, c.keywords())
	ev.register(o)
	return set{o}
}

// readKeywords notes that the keys of the dicts that c spreads are taken for names.
func (ev *evaluator) readKeywords(c call) {
	for _, it := range c.spread {
		ev.use(it.vals, UseRead, it.arg.Value)
	}
}

// parameter is a parameter of a function, or a field of a class that makes its own __init__.
type parameter struct {
	name string
	kind syntax.ParamKind
}

// match returns what each parameter is given, which may be absent, and the arguments that are left over.
func match(params []parameter, args []item) (given []content, positional, keywords []item) {
	given = make([]content, len(params))
	for i := range given {
		given[i].flags = absent
	}
	takesPosition := func(i int) bool { return i < len(params) && params[i].kind <= syntax.PositionalOnly }
	takesKeyword := func(p parameter) bool { return p.kind == syntax.Ordinary || p.kind == syntax.KeywordOnly }
	next, exact := 0, true
	for _, it := range args {
		if !it.isPositional() {
			continue
		}
		if exact = exact && it.isExact(); exact && takesPosition(next) {
			given[next] = content{vals: it.vals}
			next++
			continue
		}
		for i := next; takesPosition(i); i++ {
			given[i].vals, it.optional = union(given[i].vals, it.vals), true
		}
		positional = append(positional, it)
	}
	for _, it := range args {
		i := slices.IndexFunc(params, func(p parameter) bool { return p.name == it.key && takesKeyword(p) })
		switch {
		case it.isPositional():
		case it.keyed && i >= 0 && it.optional:
			given[i].vals = union(given[i].vals, it.vals)
		case it.keyed && i >= 0:
			given[i] = content{vals: it.vals}
		case it.keyed:
			keywords = append(keywords, it)
		default:
			for i, p := range params {
				if takesKeyword(p) && !given[i].present() && mayBeKey(it.keys, p.name) {
					given[i].vals = union(given[i].vals, it.vals)
				}
			}
			keywords = append(keywords, it)
		}
	}
	return given, positional, keywords
}

// escapeSurplus gives up on the arguments that nothing takes.
func (ev *evaluator) escapeSurplus(items []item, c call) {
	for _, it := range items {
		if it.isExact() {
			ev.escape(it.vals, c.blame(it))
		}
	}
}
