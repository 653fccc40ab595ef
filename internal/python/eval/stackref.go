package eval

import (
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// stackValue is an Unknown that a read of another stack gives: all its outputs, one, or a part of one.
type stackValue struct {
	read     *model.StackRead
	declared bool // as Unknown.Declared
}

func (stackValue) isValue() {}

// maxStackPath is how many levels of another stack's outputs are followed. Where a fixed point is sought it is
// half as many, since a loop that digs ever deeper makes each combination of its keys.
const maxStackPath = 8

// newStackReference also registers the read, which has a URN as any other.
func newStackReference(ev *evaluator, c call) set {
	r := registration{at: c.at, token: str("pulumi:pulumi:StackReference", nil), name: c.arg(0, "name"), opts: c.arg(2, "opts")}
	if m := siteOf(ev, c.at, nil, func(p *model.Program) *[]*model.Resource { return &p.Resources }); m != nil {
		*m = model.Resource{Read: true, Made: ev.calleeLocation(c.at)}
		ev.describeResource(m, r)
	}
	return set{ev.coreObject("StackReference", c.at, append(ev.byName(c, "name", "stack_name", "opts"), ev.stackOutputs(c)))}
}

func initStackReference(ev *evaluator, c call) set {
	selves, rest := c.shift()
	ev.setAttribute(selves, ev.stackOutputs(rest), c.at)
	return initCoreObject("name", "stack_name", "opts")(ev, c)
}

// stackOutputs returns the attribute outputs of the StackReference that c makes.
func (ev *evaluator) stackOutputs(c call) item {
	name := c.item(1, "stack_name")
	if given := WithoutNone(name.vals); len(given) == 0 {
		name = c.item(0, "name")
	} else if name.optional || len(given) < len(name.vals) {
		name.vals = union(given, c.arg(0, "name"))
	}
	all := ev.noteStackRead(c.at, model.StackRead{Stack: ev.snapshotOf(name.vals, false), NameAt: ev.locate(name.valueAt)})
	return named("outputs", set{ev.output(all, c.at, false)})
}

// noteStackRead adds read to the model, and returns its value. Code that is not recorded gets a value all the
// same, since code that is may read from it.
func (ev *evaluator) noteStackRead(at syntax.Node, read model.StackRead) set {
	type unrecorded struct{ within *model.StackRead }
	r := siteOf(ev, at, read.Within, func(p *model.Program) *[]*model.StackRead { return &p.References })
	if r == nil {
		key := siteKey{at, ev.context, unrecorded{read.Within}, ev.hypothetical}
		if r, _ = ev.sites[key].(*model.StackRead); r == nil {
			r = new(model.StackRead)
			ev.sites[key] = r
		}
	}
	read.Site, read.Whole, read.Extended = ev.site(at), r.Whole, r.Extended
	*r = read
	return set{stackValue{read: r}}
}

// readWithin reads what one of keys names in from, which is nil if it is not known.
func (ev *evaluator) readWithin(from *model.StackRead, keys set, keyAt, at syntax.Node, required bool) set {
	read := model.StackRead{Stack: unknownValue, Within: from, Name: ev.snapshotOf(keys, false), NameAt: ev.locate(keyAt), Required: required}
	depth := 0
	for outer := from; outer != nil; outer = outer.Within {
		read.Stack, depth = outer.Stack, depth+1
	}
	if depth > maxStackPath || depth > maxStackPath/2 && ev.summaries != nil {
		from.Whole = true
		return unknown
	}
	return ev.noteStackRead(at, read)
}

// readOutput is a method of StackReference that takes the name of an output.
func (ev *evaluator) readOutput(c call, required bool) set {
	name := c.item(1, "name")
	references := filter(ev.resolve(ev.fieldOf(c.arg(0, ""), "outputs"), c.at), func(v Value) bool { _, ok := v.(stackValue); return ok })
	return ev.choose(orUnknown(references), c.at, func(v Value) set {
		from, _ := v.(stackValue)
		return ev.readWithin(from.read, name.vals, name.valueAt, c.at, required)
	})
}

func readStack(required bool) handler {
	return func(ev *evaluator, c call) set { return set{ev.output(ev.readOutput(c, required), c.at, false)} }
}

// readStackDetails is get_output_details, a coroutine.
func readStackDetails(ev *evaluator, c call) set {
	value := ev.readOutput(c, false)
	details := ev.coreObject("StackReferenceOutputDetails", c.at, []item{named("value", value), named("secret_value", value)})
	coroutine := ev.emptyOutput(implicit{c.at, "coroutine", outputKind}, c.at, false)
	ev.push(coroutine, item{vals: set{details}})
	return set{coroutine}
}

// syncAwait is how a program awaits outside a coroutine.
func syncAwait(ev *evaluator, c call) set { return ev.resolve(c.arg(0, "awaitable"), c.at) }

// stackItem is owner[key]. Under a try, the program may be prepared for its absence.
func (ev *evaluator) stackItem(owner stackValue, keys set, e *syntax.Subscript) set {
	return ev.readWithin(owner.read, keys, e.Index, e, ev.tries == 0)
}

// testStackKeys notes "key in owner" as a read for those of owners that are from another stack, and returns the others.
func (ev *evaluator) testStackKeys(owners set, key subject) set {
	return filter(owners, func(v Value) bool {
		owner, ok := v.(stackValue)
		if ok {
			ev.readWithin(owner.read, key.vals, key.expr, key.expr, false)
		}
		return !ok
	})
}

// stackMethod calls a method of a value from another stack.
func (ev *evaluator) stackMethod(owner stackValue, name string, c call) set {
	result := ev.callMethod(method{Unknown{}, name}, c)
	if name != "get" {
		if usedWhole(owner); name == "update" || name == "setdefault" {
			noteExtended(owner)
		}
		return result
	}
	key := c.item(0, "")
	return union(ev.readWithin(owner.read, key.vals, key.valueAt, c.at, false), filter(result, func(v Value) bool { return v != Unknown{} }))
}

// usedWhole notes that v, if it is from another stack, is used in some other way than by reading a key.
func usedWhole(v Value) {
	if from, ok := v.(stackValue); ok {
		from.read.Whole = true
	}
}

// noteExtended notes that v, if it is from another stack, may gain keys.
func noteExtended(v Value) {
	if from, ok := v.(stackValue); ok {
		from.read.Extended = true
	}
}

// asDeclared returns vals with each one that is from another stack marked as Unknown.Declared is.
func asDeclared(vals set) set {
	return each(vals, func(v Value) set {
		if from, ok := v.(stackValue); ok {
			return set{stackValue{from.read, true}}
		}
		return set{v}
	})
}

// isUndeclared reports whether v is unknown, with no annotation that says what it is.
func isUndeclared(v Value) bool {
	from, ok := v.(stackValue)
	return ok && !from.declared || v == Unknown{}
}

func export(ev *evaluator, c call) set {
	name, value := c.item(0, "name"), c.item(1, "value")
	ev.inspect(name.vals, c.blame(name))
	ev.inspectAttributes(value.vals, c.blame(value))
	if e := siteOf(ev, c.at, nil, func(p *model.Program) *[]*model.Export { return &p.Exports }); e != nil {
		e.Site, e.Name, e.NameAt = ev.site(c.at), ev.snapshotOf(name.vals, false), ev.locate(name.valueAt)
		ev.later(c.at, func() { e.Value = ev.snapshotOf(value.vals, false) })
	}
	return none(c.at)
}
