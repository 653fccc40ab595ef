package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// A callback in transformations= gets a resource's inputs as the program wrote them, and so can tell an
// Args object from a dict. It is run on a copy of them, and each use that it makes of one is recorded.

func registerTransformation(ev *evaluator, c call) set {
	ev.store(ev.stackTransformations, c.arg(0, "t"), 0, true)
	return none(c.at)
}

// transformationsFor returns the callbacks that apply to a resource with these options and parents.
func (ev *evaluator) transformationsFor(opts, parents set, at syntax.Node) set {
	all := builder{list: ev.read(ev.stackTransformations).vals}
	for _, v := range WithoutNone(ev.fieldOf(opts, "transformations")) {
		// Options that are unknown as a whole have those that unknown code has been given.
		if o, ok := v.(*object); ok {
			all.addSet(ev.contents(o))
		} else if !slices.ContainsFunc(opts, ev.hasUnknownOptions) {
			all.add(v)
		}
	}
	for _, v := range WithoutNone(parents) {
		if o, ok := v.(*object); ok && o.resource != nil {
			all.addSet(o.resource.transformations)
		} else {
			all.addSet(ev.read(ev.looseTransformations).vals)
		}
	}
	ev.step(at)
	return filter(WithoutNone(all.list), func(v Value) bool { return v != Value(ev.tracer) })
}

func (ev *evaluator) hasUnknownOptions(v Value) bool {
	o, ok := v.(*object)
	return !isNone(v) && (!ok || len(o.computed) > 0 || ev.isOpen(o) || o.declared)
}

func (ev *evaluator) transform(self *object, r registration) {
	if len(self.resource.transformations) == 0 || ev.transforming || ev.silent {
		return
	}
	if ev.program.preview != nil && ev.steps > previewSteps { // only rewrites depend on it, and the full analysis follows
		return
	}
	inputs := slices.Clone(r.inputs)
	for _, v := range r.args {
		if o, ok := v.(*object); ok && o.kind == argsKind {
			inputs = append(inputs, ev.items(o)...)
		}
	}
	if ev.isPointless(self.resource.transformations, inputs) {
		return
	}
	for i := range inputs {
		inputs[i].optional = true
	}
	before, outer := ev.state, ev.place
	ev.transformedAt = ev.tick()
	ev.context = ev.enter(r.at, nil, 0)
	for _, callback := range self.resource.transformations {
		props := ev.container(dictKind, r.at, "props", slices.Clone(inputs))
		args := ev.coreObject("ResourceTransformationArgs", r.at, []item{
			named("resource", set{self}), named("type_", r.token), named("name", orUnknown(r.name)), named("props", set{props}),
			named("opts", ev.orMissing(WithoutNone(r.opts))),
		})
		ev.transforming, ev.when = true, before.when.sometimes(r.at)
		if f, _ := viewOf(callback).(UserFunc); f.Def != nil || ev.isEvaluated(callback) {
			results := ev.call(callback, callWith(r.at, set{args}))
			ev.dead = before.dead
			ev.escapeMoved(inputs, union(set{props}, ev.fieldOf(results, "props")), callback, r.at)
		} else {
			ev.escape(set{props}, r.at)
		}
		ev.transforming = false
	}
	ev.place, ev.when = outer, before.when
}

// isPointless reports whether callbacks can find no Args object in inputs, and are known to leave no None for other code.
func (ev *evaluator) isPointless(callbacks set, inputs []item) bool {
	if len(callbacks) > 1 || ev.transformKeptNone {
		return false
	}
	if f, ok := viewOf(callbacks[0]).(UserFunc); ok && !ev.called[f.Def] {
		return false
	}
	return !slices.ContainsFunc(valuesOf(inputs), func(v Value) bool { o, ok := v.(*object); return ok && o.kind.isContainer() })
}

// escapeMoved gives up on each value that a transformation has put under a key where it was not.
func (ev *evaluator) escapeMoved(inputs []item, results set, callback Value, at syntax.Node) {
	if f, ok := viewOf(callback).(UserFunc); ok {
		at = f.Def
	}
	for _, v := range results {
		props, ok := v.(*object)
		if !ok || props.kind != dictKind {
			ev.escape(set{v}, at)
			continue
		}
		for _, it := range ev.items(props) {
			ev.escape(filter(it.vals, func(v Value) bool {
				return !slices.ContainsFunc(inputs, func(old item) bool { return old.key == it.key && slices.Contains(old.vals, v) })
			}), at)
		}
	}
}

// loosenTransformations notes the callbacks that unknown code is given as transformations=, and may make options with.
func (ev *evaluator) loosenTransformations(c call) {
	for _, it := range c.args {
		if it.key == "transformations" {
			ev.store(ev.looseTransformations, ev.elements(it.vals, c.at), 0, true)
		}
	}
}
