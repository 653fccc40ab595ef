package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// ownAttribute looks a name up in the program's classes from a position in k's MRO on. base is the first
// of a library's that it comes by, or the class whose __init__ is generated.
func (ev *evaluator) ownAttribute(k *class, from int, name string) (found content, base Value) {
	found.flags = absent
	for _, v := range k.mro[from:] {
		o, isOwn := v.(*object)
		if isOwn {
			own := ev.lookup(o, name)
			// In a region nothing is certainly present.
			if found.vals = union(found.vals, own.vals); own.present() || o.multiple && len(own.vals) > 0 {
				return content{vals: found.vals}, base
			}
		} else if base == nil {
			base = v
		}
		if name == "__init__" && (!isOwn || o.class.generated && !k.extendsModel()) {
			return found, v
		}
	}
	return found, base
}

func (ev *evaluator) classHas(k *class, name string) bool {
	found, _ := ev.ownAttribute(k, 0, name)
	return len(found.vals) > 0
}

func (ev *evaluator) hasProperty(k *class, name string) bool {
	found, _ := ev.ownAttribute(k, 0, name)
	return slices.ContainsFunc(found.vals, func(v Value) bool { o, ok := v.(*object); return ok && o.name == "property" })
}

// inherited returns what self, an instance or a class, gets from the classes from a position in k's MRO on.
func (ev *evaluator) inherited(k *class, from int, name string, self *object, at syntax.Node) (vals set, certain bool) {
	found, base := ev.ownAttribute(k, from, name)
	vals = ev.choose(found.vals, at, func(v Value) set { return ev.bindTo(v, self, name, at) })
	if found.present() {
		return vals, true
	}
	return union(vals, ev.fromLibrary(base, name, self, at)), false
}

// fromLibrary returns what self gets from a base that the program does not define, which may be nil.
func (ev *evaluator) fromLibrary(base Value, name string, self *object, at syntax.Node) set {
	isCalled := name == "__init__" || isGetter(name) || isCallee(at)
	if name == "__subclasses__" {
		return set{bound{External{"type." + name}, self}}
	}
	var function Value
	switch b := base.(type) {
	case nil:
		if function = (External{"object." + name}); !isDunder(name) {
			return nil
		} else if !isCalled {
			ev.escape(set{self}, at)
			return unknown
		}
	case *object:
		function = method{b, name}
	case Member:
		class, _ := b.Member.(*catalog.Resource)
		if function = (method{b, name}); name != "__init__" {
			return orUnknown(outputOf(class, self.resource, name, at))
		}
	case Core:
		if function = (Core{b.Name + "." + name}); !isCalled {
			return ev.ownOutput(b, self, name, at)
		}
	case External:
		if name == "__setattr__" {
			b.Name = "object"
		}
		if function = (External{b.Name + "." + name}); !isCalled {
			return unknown
		}
	default:
		return unknown
	}
	if self.kind == classKind && isDunder(name) {
		return set{function}
	}
	return set{bound{function, self}}
}

func (ev *evaluator) ownOutput(base Core, self *object, name string, at syntax.Node) set {
	if self.kind == classKind || self.resource == nil {
		return unknown
	}
	if output := outputOf(nil, self.resource, name, at); output != nil {
		return output
	}
	if base.Name == "ComponentResource" && !strings.HasPrefix(name, "_") && !strings.HasPrefix(name, "pulumi_") && !self.declared {
		return nil
	}
	return unknown
}

// bindTo applies the descriptor protocol to an attribute of a class that is read through self.
func (ev *evaluator) bindTo(v Value, self *object, name string, at syntax.Node) set {
	o, ok := v.(*object)
	if !ok {
		return set{v}
	}
	onInstance := self.kind == instanceKind
	switch {
	case o.kind == functionKind && onInstance, o.name == "cache" && onInstance, o.name == "contextmanager" && onInstance:
		return set{bound{o, self}}
	case o.name == "classmethod":
		return set{bound{o, self.class.object}}
	case o.name == "property" && onInstance:
		getters := ev.lookup(o, "get").vals
		if len(getters) == 1 && isStub(getters[0]) { // pulumi.input_type fills these in
			return union(ev.lookup(self, name).vals, ev.callAny(getters, callWith(at, set{self})))
		}
		return ev.callAny(getters, callWith(at, set{self}))
	case o.name == "cached_property" && onInstance:
		when := ev.when
		if ev.repeated || self.declared || len(ev.lookup(self, name).vals) > 0 { // it may have run before
			ev.when = when.sometimes(at)
		}
		vals := ev.callAny(ev.lookup(o, "get").vals, callWith(at, set{self}))
		ev.when = when
		ev.put(self, named(name, union(vals, ev.lookup(self, name).vals)), false)
		return vals
	case o.name == "field":
		return ev.defaultOf(o, at)
	}
	if result, ok := ev.callHook(o, "__get__", at, set{self}, set{self.class.object}); ok {
		return result
	}
	return set{o}
}

// hook returns a special method that the program defines for v, bound to it.
func (ev *evaluator) hook(v Value, name string, at syntax.Node) (set, bool) {
	o, ok := v.(*object)
	if !ok || o.kind != instanceKind {
		return nil, false
	}
	found, _ := ev.ownAttribute(o.class, 0, name)
	return each(found.vals, func(f Value) set { return ev.bindTo(f, o, name, at) }), len(found.vals) > 0
}

func (ev *evaluator) callHook(v Value, name string, at syntax.Node, args ...set) (set, bool) {
	methods, ok := ev.hook(v, name, at)
	if !ok {
		return nil, false
	}
	return ev.callAny(methods, callWith(at, args...)), true
}

// superOf is super() and super(C, self).
func superOf(ev *evaluator, c call) set {
	classes, selves := c.arg(0, ""), c.arg(1, "")
	for f := ev.frame; len(c.args) == 0 && f.parent != nil && classes == nil; f = f.parent {
		if f.parent.class != nil {
			classes, selves = set{f.parent.class}, f.self
		}
	}
	return ev.orMissing(each(selves, func(v Value) set {
		self, _ := v.(*object)
		if after, ok := only[*object](classes); ok && after.kind == classKind && self != nil && self.class != nil {
			return set{super{after.class, self}}
		}
		ev.escape(set{v}, c.at)
		return unknown
	}))
}

func subclasses(ev *evaluator, c call) set {
	all := each(c.arg(0, ""), func(v Value) set { return v.(*object).class.subclasses })
	return set{ev.container(listKind, c.at, "", []item{anyNumberOf(all)})}
}
