package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// escape hands vals to unknown code, which may read, change and call them at any time from now on.
func (ev *evaluator) escape(vals set, at syntax.Node) { ev.escapeAs(vals, Use{UseUnknown, at}) }

func (ev *evaluator) escapeAs(vals set, u Use) {
	ev.escapeMarks(vals, u)
	for _, v := range vals {
		switch v := v.(type) {
		case *object:
			ev.escapeObject(v, u)
		case bound:
			if u.Kind != UseLimit {
				ev.callFromOutside(v, u, nil)
			}
		case method:
			ev.escapeAs(set{v.owner}, u)
		case stackValue:
			usedWhole(v)
		case super:
			ev.escapeObject(v.self, u)
		}
	}
}

func (ev *evaluator) escapeObject(o *object, u Use) {
	if o.attributeOwner != nil {
		o = o.attributeOwner
	}
	ev.noteUse(o, u)
	if ev.has(o, escaped) || o.name == "field" || o == ev.outside || u.Kind == UseLimit && o.kind > libraryKind {
		return
	}
	ev.step(u.Node)
	ev.depth++
	defer func() { ev.depth-- }()
	ev.noteConfigEscape(o, u.Node)
	items := ev.items(o)
	if ev.mark(o, escaped); o.escapedBy.Node == nil || o.escapedBy.Kind == UseExported {
		o.escapedBy = u
	}
	if o.resource != nil {
		o.resource.model.Escaped = true
		ev.store(ev.looseTransformations, o.resource.transformations, 0, true)
	}
	if o.kind == wrapperKind && o.name != "property" && o.name != "cached_property" || o.kind == functionKind {
		ev.callFromOutside(o, u, nil)
		return
	}
	for _, it := range items {
		if it.key == "transformations" && isOptions(o) {
			ev.store(ev.looseTransformations, ev.elements(it.vals, u.Node), 0, true)
		}
		if o.kind == classKind && !slices.ContainsFunc(it.vals, isData) || ev.isHidden(o, it.key, u) {
			continue
		}
		if o.kind == moduleKind && u.Kind == UseUnknown && o == ev.globals() {
			ev.exposeClasses(it.vals, u.Node)
		}
		ev.escapeAs(it.vals, u)
		ev.escapeAs(it.keys, u)
	}
	ev.escapeAs(o.factory, u)
	if o.class != nil && u.Kind != UseLimit {
		ev.escapeMethods(o, u)
	}
}

// isHidden reports whether an attribute is private, where the unknown code is a package's users.
func (*evaluator) isHidden(o *object, name string, u Use) bool {
	return u.Kind == UseExported && o.kind >= instanceKind && strings.HasPrefix(name, "_")
}

// escapeMethods lets unknown code call a class or the methods of an instance.
func (ev *evaluator) escapeMethods(o *object, u Use) {
	if o.kind == classKind && !o.class.enum {
		ev.postpone(postponedKey{o.at}, u, func() set { return ev.call(o, unknownCall(u.Node)) })
		if u.Kind == UseUnknown {
			ev.noteUnsetFields(o.class)
		}
	}
	ev.eachMethod(o, func(name string, f *object) {
		isPrivate := strings.HasPrefix(name, "_") && !isDunder(name) && o.class.foreign == nil
		if !isPrivate && !isConstructor(name) && (o.kind == instanceKind) == (f.name != "classmethod" && f.name != "staticmethod") {
			ev.postpone(postponedKey{f.at, o.class.object.at}, u, func() set { return ev.callAsMethod(f, o, name, u.Node) })
		}
	})
	if o.kind == instanceKind {
		for _, base := range o.class.mro {
			if k, ok := base.(*object); ok {
				ev.escapeAs(filter(ev.contents(k), func(v Value) bool { return isData(v) && !isUserInstance(v) }), u)
			}
		}
	}
}

func isConstructor(name string) bool {
	return slices.Contains([]string{"__init__", "__new__", "__post_init__", "__attrs_post_init__", "model_post_init", "__init_subclass__"}, name)
}

// eachMethod visits the functions that the classes of o define, but for validators and those that are overridden.
func (ev *evaluator) eachMethod(o *object, visit func(name string, f *object)) {
	seen := map[string]bool{}
	for _, base := range o.class.mro {
		k, ok := base.(*object)
		if !ok {
			continue
		}
		for _, it := range ev.items(k) {
			for _, v := range it.vals {
				if f, ok := v.(*object); ok && !seen[it.key] && (f.kind == functionKind || f.kind == wrapperKind && !strings.HasSuffix(f.name, "validator")) {
					visit(it.key, f)
				}
			}
			seen[it.key] = true
		}
	}
}

// callAsMethod reads a method or a property through self, and calls it with unknown arguments.
func (ev *evaluator) callAsMethod(f, self *object, name string, at syntax.Node) set {
	vals := ev.bindTo(f, self, name, at)
	if f.name == "property" {
		ev.callAny(ev.lookup(f, "set").vals, callWith(at, set{self}, unknown))
	}
	if strings.HasSuffix(f.name, "property") {
		return vals
	}
	return ev.callAny(vals, unknownCall(at))
}

// An outsideCall is a way in which unknown code may call a function.
type outsideCall struct {
	function Value
	with     Value // the kind of value that it passes besides unknown ones, or nil
}

// isNew notes call, and reports whether that is the first time. A function that hands itself out would otherwise never end.
func (ev *evaluator) isNew(call outsideCall) bool {
	c := ev.outsideCalls[call]
	if c == nil {
		c = &cell{}
		ev.outsideCalls[call] = c
	}
	if ev.current(c).flags&escaped != 0 {
		return false
	}
	ev.store(c, nil, escaped, true)
	return true
}

// callFromOutside lets unknown code call f. along is what it has got together with f, and may pass to it.
// There is one call for each function and kind of value: a None, or the Args objects that one place makes.
func (ev *evaluator) callFromOutside(f Value, u Use, along set) {
	along = filter(along, func(v Value) bool {
		if isNone(v) {
			return ev.isNew(outsideCall{f, Optional{}})
		}
		return ev.isNew(outsideCall{f, viewOf(v)})
	})
	if first := ev.isNew(outsideCall{function: f}); !first && len(along) == 0 {
		return
	}
	if def, ok := viewOf(f).(UserFunc); ok && (ev.decorating || u.Kind == UseExported) {
		ev.postpone(postponedKey{def.Def}, u, func() set { return ev.call(f, unknownCall(u.Node)) })
		return
	}
	ev.outsideTask(u, func() set {
		c := unknownCall(u.Node)
		c.args[0].vals = union(ev.blurred(along, u.Node), filter(along, isArgs))
		return ev.call(f, c)
	})
}

// noteUnsetFields notes the fields that may be None in the instances which unknown code makes of k, and may hand back.
func (ev *evaluator) noteUnsetFields(k *class) {
	for _, f := range k.fields {
		if nones := filter(ev.withDeclared(union(unknown, union(f.value, ev.settings(f.value, "default"))), f.annotation), isNone); len(nones) > 0 {
			ev.store(&ev.entryAt(ev.outside, anyAttribute+f.attribute).cell, nones, 0, true)
		}
	}
}

// maxEscaping is how deep calls by unknown code nest before they are summarized.
const maxEscaping = 3

// outsideTask runs what unknown code may do any number of times, and hands the result to it.
func (ev *evaluator) outsideTask(u Use, run func() set) {
	once := func() {
		outer, before := ev.place, ev.state
		ev.escaping, ev.repeated, ev.decorating, ev.within, ev.when = ev.escaping+1, true, false, nil, ev.when.sometimes(u.Node)
		if ev.hypothetical || !ev.frame.file.reachesPulumi {
			ev.allow(hypotheticalAllowance)
		}
		body := func() set {
			ev.escapeAs(run(), u)
			return nil
		}
		if (ev.escaping > maxEscaping || ev.lateFrom != 0) && ev.region == nil {
			ev.summarize(u.Node, false, body)
		} else {
			body()
		}
		ev.place, ev.when, ev.dead = outer, before.when, before.dead
	}
	call := func() *task {
		t := ev.later(u.Node, once)
		if t != nil {
			t.application = (ev.hypothetical || !ev.frame.file.reachesPulumi) && ev.argsMadeAt < t.start
		}
		return t
	}
	calls := func() {
		if t := call(); t != nil && !t.application && ev.region == nil && ev.again == nil && t.feedsItself() {
			when, outer := ev.when, ev.exits
			ev.exits = &exits{}
			ev.repeat(u.Node, func() { call() })
			ev.when, ev.exits = when, outer
		}
	}
	ev.eachPass(calls)
	calls()
}

// feedsItself reports whether t has changed an entry or a variable that it has read, so that a second call finds another value.
func (t *task) feedsItself() bool {
	return slices.ContainsFunc(t.reads, func(c *cell) bool {
		return c.changedAt > t.start && c.owner != nil && !c.owner.lazy && (!c.isOwn() || len(c.owner.entries) > 0)
	})
}

func (ev *evaluator) escapeArguments(c call) {
	ev.switchedAt = ev.tick()
	ev.readKeywords(c)
	ev.loosenTransformations(c)
	all := valuesOf(c.args)
	if slices.ContainsFunc(all, takesValues) && !ev.decorating {
		nones := ev.nonesIn(union(valuesOf(c.positional()), union(c.arg(-1, "args"), c.arg(-1, "kwargs"))))
		along := union(nones, filter(all, isArgs)) // their unset fields are None
		for _, it := range c.args {
			for _, f := range it.vals {
				if len(along) > 0 && takesValues(f) {
					ev.callFromOutside(f, Use{UseUnknown, c.blame(it)}, along)
				}
			}
		}
	}
	for _, it := range c.args {
		ev.escape(it.vals, c.blame(it))
	}
}

// callUnknown calls code that is not evaluated.
func (ev *evaluator) callUnknown(c call) set {
	for _, it := range c.args {
		ev.exposeClasses(it.vals, c.blame(it))
	}
	ev.escapeArguments(c)
	return unknown
}

// callProvider calls what is most likely a resource of an SDK that the catalog lacks. It reads its
// options, and nothing of the resources that they name.
func (ev *evaluator) callProvider(c call) set {
	ev.readKeywords(c)
	for _, it := range c.args {
		ev.escape(filter(it.vals, func(v Value) bool {
			o, ok := v.(*object)
			if ok && isOptions(o) {
				for _, key := range []string{"transformations", "transforms"} {
					ev.escape(ev.lookup(o, key).vals, c.blame(it))
				}
				ev.markEscaped(o, 2)
			}
			return !ok || !isOptions(o) && o.resource == nil
		}), c.blame(it))
	}
	return unknown
}

// markEscaped tells the model of the resources within o, down to a depth, that something unseen may use them.
func (ev *evaluator) markEscaped(o *object, depth int) {
	for _, v := range ev.contents(o) {
		switch inner, ok := v.(*object); {
		case ok && inner.resource != nil:
			inner.resource.model.Escaped = true
		case ok && inner.kind <= dictKind && depth > 1:
			ev.markEscaped(inner, depth-1)
		}
	}
}

// storeInto hands vals to the unknown code that has o, if any does.
func (ev *evaluator) storeInto(o *object, key string, vals set) {
	if o.escapedBy.Node != nil && !ev.isHidden(o, key, o.escapedBy) && ev.has(o, escaped) {
		ev.escapeAs(vals, o.escapedBy)
	}
}

// inspect notes that vals are printed, compared, hashed or serialized, with all that is in them.
func (ev *evaluator) inspect(vals set, at syntax.Node) {
	for _, v := range vals {
		usedWhole(v)
		if o, ok := v.(*object); ok && o.kind <= libraryKind {
			ev.noteRead(o, Use{UseRead, at}, false)
		}
	}
}

// inspectAttributes is inspect for code that also looks at the attributes of any instance.
func (ev *evaluator) inspectAttributes(vals set, at syntax.Node) {
	for _, v := range vals {
		usedWhole(v)
		if o, ok := v.(*object); ok {
			ev.noteRead(o, Use{UseRead, at}, true)
		}
	}
}

func isArgs(v Value) bool {
	o, ok := v.(*object)
	return ok && o.kind == argsKind
}

// takesValues reports whether a call of v is evaluated and may keep its arguments: a function of the program, a
// partial of one, or a method such as names.append.
func takesValues(v Value) bool {
	if m, ok := v.(method); ok {
		o, ok := m.owner.(*object)
		return ok && o.kind <= dictKind && slices.Contains(mutators, m.name)
	}
	o, ok := v.(*object)
	return isUserFunc(v) || ok && o.kind == wrapperKind && o.name == "partial"
}

func isUserFunc(v Value) bool {
	_, ok := viewOf(v).(UserFunc)
	return ok
}
