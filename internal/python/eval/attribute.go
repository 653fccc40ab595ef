package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

type (
	// bound is a function with its first argument.
	bound struct{ function, self Value }
	// method is a method that the evaluator has built in: of a string, a container, an Output or an unknown value.
	method struct {
		owner Value
		name  string
	}
	// super looks attributes of self up in the classes after one.
	super struct {
		after *class
		self  *object
	}
)

func (bound) isValue()  {}
func (method) isValue() {}
func (super) isValue()  {}

func isCallee(n syntax.Node) bool {
	c, ok := n.Parent().(*syntax.Call)
	return ok && syntax.Node(c.Func) == n
}

func isDunder(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

func (ev *evaluator) attributes(owners set, name string, at syntax.Node) set {
	vals := ev.choose(WithoutNone(owners), at, func(v Value) set { return ev.attribute(v, name, at) })
	if len(vals) == 0 {
		// If the program does not raise here, it reads something that has come there unseen.
		if vals = ev.missing(); vals != nil && ev.dead == 0 && !ev.hypothetical {
			ev.escape(owners, at)
		}
	}
	return vals
}

// attribute returns owner.name, or nil if there is none.
func (ev *evaluator) attribute(owner Value, name string, at syntax.Node) set {
	switch v := owner.(type) {
	case *object:
		if v.blurred && !isCallee(at) { // it may stand for an instance as well
			return ev.contents(v)
		}
		return ev.objectAttribute(v, name, at)
	case super:
		k := v.self.class
		found, _ := ev.inherited(k, slices.Index(k.mro, Value(v.after.object))+1, name, v.self, at)
		return found
	case Member:
		if _, isClass := v.Member.(*catalog.Resource); isClass && name == "__init__" {
			return set{method{v, name}}
		}
		if isProviderConfig(v) {
			return ev.readProviderSetting(v, name, at)
		}
		return libraryAttribute(v, name)
	case Core, External:
		return libraryAttribute(v, name)
	case EnumMember:
		if name == "value" {
			return set{enumValue(v)}
		}
		return set{method{Plain{}, name}}
	case Instance:
		return orUnknown(outputOf(v.Resource, nil, name, at))
	case CoreInstance:
		if isCallee(at) || isGetter(name) {
			return set{bound{Core{v.Name + "." + name}, v}}
		}
	case scalar:
		return set{method{v, name}}
	case bound:
		ev.escape(set{v.function, v.self}, at)
	case method:
		ev.escape(set{v}, at)
	case data:
		if !isCallee(at) && name != "apply" {
			return v.attribute(name, at)
		}
	}
	if isCallee(at) || isGetter(name) || name == "apply" && isOutput(owner) {
		return set{method{owner, name}}
	}
	if viewOf(owner) == (Unknown{Declared: true}) {
		return union(set{viewOf(owner)}, ev.storedOutside(anyAttribute+name))
	}
	return union(unknown, ev.storedOutside(anyAttribute+name))
}

// isProviderConfig recognises the module whose attributes are a provider's settings, set or not.
func isProviderConfig(m Member) bool {
	d := m.Declared()
	return d.Name == "config" && d.Module != nil && d.Module.Path == ""
}

func (ev *evaluator) objectAttribute(o *object, name string, at syntax.Node) set {
	switch {
	case name == "__dict__" && o.kind >= instanceKind:
		return set{ev.attributesOf(o, at)}
	case name == "__name__" || name == "__qualname__" || name == "__doc__" || name == "__module__" || name == "__file__":
		return someString
	}
	switch o.kind {
	case instanceKind:
		return ev.instanceAttribute(o, name, at)
	case classKind:
		return ev.classAttribute(o, name, at)
	case moduleKind:
		return ev.moduleAttribute(o, name, at)
	case outputKind:
		if isCallee(at) || name == "apply" {
			return set{method{o, name}}
		}
		return ev.derive(o, at, func(inner set) set {
			if read, ok := at.(*syntax.Attribute); ok {
				ev.use(inner, UseAttribute, read.Value)
			} else {
				ev.use(inner, UseUnknown, at)
			}
			return ev.attributes(inner, name, at)
		})
	case listKind, tupleKind, iteratorKind, setKind, dictKind:
		return set{method{o, name}}
	}
	found := ev.entryOf(o, name)
	if found.present() {
		return found.vals
	}
	return union(found.vals, ev.builtinAttribute(o, name, at))
}

// builtinAttribute returns an attribute of o that the program has not set.
func (ev *evaluator) builtinAttribute(o *object, name string, at syntax.Node) set {
	switch {
	case o.kind == resourceKind:
		if output := outputOf(o.resource.model.Type, o.resource, name, at); output != nil {
			return output
		}
		return unknown
	case o.kind == argsKind && o.args.ByName(name) != nil, o.kind == libraryKind && isOptions(o) && !isCallee(at):
		return none(o.at)
	case o.kind == wrapperKind && o.name == "property":
		return set{bound{External{"property." + name}, o}}
	case o.name == "field": // @name.validator, @name.default
		ev.put(o, named("validator", unknown), true)
		return unknown
	case o.kind == libraryKind && o.name == "namespace":
		return nil
	case o.kind == libraryKind:
		if isCallee(at) || o.name == "Config" && name != "name" || coreFunctions[o.name+"."+name] != nil {
			return set{bound{Core{o.name + "." + name}, o}}
		}
		return unknown
	}
	ev.escape(set{o}, at)
	return unknown
}

func (ev *evaluator) instanceAttribute(o *object, name string, at syntax.Node) set {
	k := o.class
	if name == "__class__" {
		return set{k.object}
	}
	if ev.hasProperty(k, name) {
		found, _ := ev.inherited(k, 0, name, o, at)
		return found
	}
	own := ev.lookup(o, name)
	vals := own.vals
	if !own.present() {
		found, certain := ev.inherited(k, 0, name, o, at)
		if certain && len(vals) == 0 && !slices.ContainsFunc(found, isData) {
			return found
		}
		if vals = union(vals, found); !certain && !isDunder(name) {
			hooked, _ := ev.callHook(o, "__getattr__", at, str(name, nil))
			vals = union(vals, hooked)
		}
	}
	if ev.isOpen(o) || o.declared && !own.present() {
		vals = union(union(vals, unknown), ev.storedOutside(anyAttribute+name))
		if !own.present() && !isCallee(at) {
			vals = union(vals, ev.skippedStores(o))
		}
	}
	for _, annotation := range k.annotationsOf(name) {
		vals = ev.withDeclared(vals, annotation)
	}
	return vals
}

// isData reports whether v is no code, and so something that unknown code is likely to replace.
func isData(v Value) bool {
	switch v := v.(type) {
	case *object:
		return v.kind < functionKind
	case bound, method, Member, Core, External:
		return false
	}
	return true
}

func (ev *evaluator) classAttribute(o *object, name string, at syntax.Node) set {
	found, _ := ev.inherited(o.class, 0, name, o, at)
	return ev.withOutsideStores(o, name, found)
}

// withOutsideStores adds what unknown code may have put in place of vals, which a module or a class has under name.
func (ev *evaluator) withOutsideStores(o *object, name string, vals set) set {
	if o.escapedBy.Node == nil || len(vals) > 0 && !slices.ContainsFunc(vals, isData) || !ev.isOpen(o) {
		return vals
	}
	return union(union(vals, unknown), ev.storedOutside(anyAttribute+name))
}

// attributesOf returns o.__dict__.
func (ev *evaluator) attributesOf(o *object, at syntax.Node) *object {
	if o.attributes == nil {
		o.attributes = &object{cells: o.cells, kind: dictKind, view: implicit{at, "attributes", dictKind}, at: at, file: ev.frame.file, attributeOwner: o}
		o.shares = true
	}
	return o.attributes
}

func (ev *evaluator) setAttribute(owners set, it item, at syntax.Node) {
	ev.choose(WithoutNone(owners), at, func(v Value) set {
		switch o := v.(type) {
		case Member, Core:
			ev.patch(v, it.key, at)
			ev.escape(it.vals, at)
		case *object:
			ev.setObjectAttribute(o, it, at)
		default:
			if isDunder(it.key) && slices.ContainsFunc(it.vals, func(v Value) bool { return !isData(v) }) {
				ev.patch(nil, "", at) // it may be a class of an SDK
			}
			ev.storeOutside(at, slot{key: it.key, keyed: it.keyed, direct: true}, it.vals)
		}
		return nil
	})
}

func (ev *evaluator) setObjectAttribute(o *object, it item, at syntax.Node) {
	switch {
	case it.key == "__dict__":
		ev.update(ev.attributesOf(o, at), it.vals, at)
		ev.escape(it.vals, at)
		return
	case it.key == "__class__", o.kind.isContainer() && o.kind != argsKind:
		ev.escape(union(set{o}, it.vals), at)
		return
	case o.kind == instanceKind && !it.direct && ev.classHas(o.class, "__setattr__"):
		ev.callHook(o, "__setattr__", at, it.keyValues(), it.vals)
		return
	case o.kind == instanceKind && it.keyed && ev.setThroughDescriptor(o, it, at):
		return
	case o.kind == moduleKind && it.keyed && o.module.Source != nil:
		if sym := o.module.Source.Globals().Symbols[it.key]; sym != nil && len(sym.Binds) > 0 {
			ev.hold(Storage{Variable, sym.Binds[0], sym.Name}, it.vals, sym.Annotations...)
			ev.noteHeld(o.file, Storage{Variable, sym.Binds[0], sym.Name}, it.vals)
		}
	}
	ev.put(o, it, false)
}

// setThroughDescriptor runs the setter that o's class has for an attribute, and reports whether there is one.
func (ev *evaluator) setThroughDescriptor(o *object, it item, at syntax.Node) (done bool) {
	found, _ := ev.ownAttribute(o.class, 0, it.key)
	for _, v := range found.vals {
		if p, ok := v.(*object); ok && p.name == "property" {
			if setters := ev.lookup(p, "set").vals; len(setters) > 0 && !isStub(setters[0]) {
				ev.callAny(setters, callWith(at, set{o}, it.vals))
				done = true
			}
		} else if _, ok := ev.callHook(v, "__set__", at, set{o}, it.vals); ok {
			done = true
		}
	}
	return done
}
