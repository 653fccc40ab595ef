package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// class is what a class statement and its bases say. Its attributes are in its object.
type class struct {
	def    *syntax.ClassDef
	object *object
	mro    []Value // its own object first; a base from a library is a Member, Core, External or Unknown
	traits

	annotations map[string][]syntax.Expr // of its own attributes
	generated   bool                     // it has an __init__ that sets its fields
	fields      []field
	members     []string // of an enum
	validators  []validator
	subclasses  set
}

// traits are what a class inherits.
type traits struct {
	// foreign is a base, a decorator or a hook that is not evaluated, and may do anything with an instance.
	foreign     syntax.Node
	intercepted bool // something besides __init__ gets the constructor's arguments
	validated   bool // its annotations are checked at run time
	provider    bool // a dynamic provider
	sendable    bool // a resource, a string or a number, which Pulumi can serialize

	namedTuple, typedDict, enum, protocol bool
}

func (t *traits) inherit(base traits) {
	if base.foreign != nil {
		t.foreign = base.foreign
	}
	t.intercepted, t.validated, t.provider = t.intercepted || base.intercepted, t.validated || base.validated, t.provider || base.provider
	t.sendable = t.sendable || base.sendable
	t.namedTuple, t.typedDict, t.enum = t.namedTuple || base.namedTuple, t.typedDict || base.typedDict, t.enum || base.enum
}

// baseTraits returns what a base from a library gives a class, and whether it adds any attributes.
func baseTraits(base Value, at syntax.Node) (t traits, matters bool) {
	switch v := base.(type) {
	case Member:
		if _, ok := v.Member.(*catalog.Resource); ok {
			return traits{sendable: true}, true
		}
	case Core:
		if t.provider = strings.HasSuffix(v.Name, "dynamic.ResourceProvider"); strings.HasSuffix(v.Name, "Resource") || v.Name == "Config" || v.Name == "StackReference" {
			t.sendable = true
			return t, true
		}
	case External:
		switch v.Name {
		case "object", "abc.ABC", "abc.ABCMeta", "typing.Generic":
			return t, false
		case "str", "int":
			return traits{sendable: true}, false
		case "typing.Protocol":
			return traits{protocol: true}, false
		case "typing.NamedTuple":
			return traits{namedTuple: true}, true
		case "typing.TypedDict":
			return traits{typedDict: true}, false
		case "enum.Enum", "enum.StrEnum", "enum.IntEnum":
			return traits{enum: true}, false
		case "pydantic.BaseModel", "pydantic.main.BaseModel":
			return traits{validated: true}, true
		}
		t.validated = strings.HasPrefix(v.Name, "pydantic")
	}
	t.foreign = at
	return t, true
}

func (ev *evaluator) defineClass(def *syntax.ClassDef) {
	decorators := make([]set, len(def.Decorators))
	for i, d := range def.Decorators {
		decorators[i] = ev.eval(d)
	}
	o, _ := ev.allocate(classKind, UserClass{def}, def)
	if o.class == nil {
		o.class = &class{}
	}
	k, f := o.class, ev.frame.file
	*k = class{def: def, object: o, mro: []Value{o}, annotations: f.source.Attributes(def)}
	for _, base := range def.Bases {
		ev.addBase(k, base)
	}
	ev.classes[def] = k

	outer, scope := ev.place, f.source.ScopeIn(def)
	ev.frame, ev.exits = ev.newFrame(def, scope, f, ev.frame), &exits{}
	ev.frame.class = o
	before := ev.state
	if ev.block(def.Body); !ev.reachable() {
		ev.neverReturns(before)
	}
	for _, sym := range scope.Variables {
		if v := ev.read(ev.variable(sym)); sym.Scope == scope && len(v.vals) > 0 {
			ev.setClassAttribute(k, item{slot{key: sym.Name, keyed: true}, v.vals, !v.present()}, sym.Binds)
		}
	}
	ev.place = outer
	if k.validated || k.namedTuple || k.typedDict {
		ev.gatherFields(k, k.validated)
	}
	if k.provider {
		ev.notePickled(set{o})
	}
	ev.bind(def, ev.decorateClass(k, decorators))
}

func (ev *evaluator) setClassAttribute(k *class, it item, binds []syntax.Node) {
	switch it.key {
	case "__new__":
		k.foreign, k.intercepted = binds[0], true
	case "__setattr__", "__getattribute__":
		k.foreign = binds[0]
	}
	if k.enum && !strings.HasPrefix(it.key, "_") && slices.ContainsFunc(it.vals, isData) {
		// A constructor of its own makes the value, and other attributes, from what is written.
		own := ev.frame.scope.Symbols
		isComputed := own["__new__"] != nil || own["__init__"] != nil || k.foreign != nil
		if isComputed {
			ev.escape(it.vals, binds[0])
			it.vals = ev.blurredInside(it.vals, binds[0])
		}
		member := ev.build(instanceKind, UserInstance{k.def}, binds[0], []item{named("name", str(it.key, nil)), named("value", it.vals)})
		member.declared = isComputed
		member.class, it.vals, k.members = k, set{member}, append(k.members, it.key)
	}
	for _, v := range it.vals {
		if o, ok := v.(*object); ok && strings.HasSuffix(o.name, "_validator") {
			k.validators = append(k.validators, validator{o, ev.unpackArguments(o)})
		}
	}
	ev.put(k.object, it, false)
}

func (ev *evaluator) addBase(k *class, base *syntax.Arg) {
	named := base.Value
	if generic, ok := named.(*syntax.Subscript); ok {
		named = generic.Value
	}
	vals := ev.eval(named)
	if base.Keyword.Text != "" && base.Keyword.Text != "metaclass" || len(vals) == 0 {
		return
	}
	if parent, ok := only[*object](vals); ok && parent.kind == classKind && base.Keyword.Text == "" && parent != k.object {
		// A base that two parents share comes after both.
		k.mro = append(slices.DeleteFunc(k.mro, func(v Value) bool { return v != Value(k.object) && slices.Contains(parent.class.mro, v) }), parent.class.mro...)
		k.inherit(parent.class.traits)
		parent.class.subclasses = union(parent.class.subclasses, set{k.object})
		if !ev.silent {
			parent.file.log.subclasses = append(parent.file.log.subclasses, subclassNote{parent.class.def, k.def})
		}
		return
	}
	var v Value = Unknown{}
	if _, isObject := vals[0].(*object); len(vals) == 1 && !isObject && !isData(vals[0]) {
		v = vals[0]
	} else {
		ev.escape(vals, base.Value)
	}
	t, matters := baseTraits(v, base.Value)
	t.intercepted = t.foreign != nil && base.Keyword.Text != ""
	if k.inherit(t); matters && base.Keyword.Text == "" && !slices.Contains(k.mro, v) {
		k.mro = append(k.mro, v)
	}
	k.protocol = k.protocol || t.protocol
}

func (ev *evaluator) decorateClass(k *class, decorators []set) set {
	vals := set{k.object}
	for i, d := range slices.Backward(decorators) {
		at := k.def.Decorators[i]
		if slices.ContainsFunc(d, func(v Value) bool { return !ev.isEvaluated(v) }) {
			k.foreign, k.intercepted = at, true
			ev.escape(vals, at)
		} else if vals = ev.callAny(d, callWith(at, vals)); slices.ContainsFunc(vals, IsUnknown) {
			vals = union(vals, set{k.object})
		}
	}
	for _, base := range k.mro[1:] {
		if parent, ok := base.(*object); ok {
			if hook := ev.lookup(parent, "__init_subclass__").vals; len(hook) > 0 {
				ev.callAny(hook, unknownCall(k.def).prepend(item{vals: set{k.object}}))
				break
			}
		}
	}
	return vals
}

// isEvaluated reports whether what a call of v does is known.
func (ev *evaluator) isEvaluated(v Value) bool {
	switch v := v.(type) {
	case External:
		return library[v.Name] != nil
	case Core:
		return coreFunctions[v.Name] != nil
	case *object, bound:
		return true
	}
	return false
}

// annotationsOf returns the annotations that k and its bases have for an attribute. k may be nil.
func (k *class) annotationsOf(name string) []syntax.Expr {
	if k != nil {
		for _, base := range k.mro {
			if o, ok := base.(*object); ok && o.class.annotations[name] != nil {
				return o.class.annotations[name]
			}
		}
	}
	return nil
}

func (ev *evaluator) members(k *class) []item {
	items := make([]item, len(k.members))
	for i, name := range k.members {
		items[i].vals = ev.lookup(k.object, name).vals
	}
	return items
}

func (ev *evaluator) newInstance(k *class, at syntax.Node) *object {
	var view Value = UserInstance{k.def}
	if k.def == nil { // of collections.namedtuple
		view = implicit{at, "instance", instanceKind}
	}
	self, fresh := ev.allocate(instanceKind, view, at)
	if self.class = k; fresh && !ev.silent {
		ev.instances = append(ev.instances, self)
	}
	return self
}

func (ev *evaluator) construct(o *object, c call) set {
	k := o.class
	switch {
	case k.typedDict:
		made := ev.newDict(c)
		ev.hold(Storage{Kind: Typed, Node: k.def}, made)
		return made
	case k.enum:
		return orUnknown(valuesOf(ev.members(k)))
	case k.intercepted:
		ev.escapeArguments(c)
	}
	if k.provider {
		ev.notePickled(valuesOf(c.args))
	}
	self, within := ev.newInstance(k, c.at), ev.within
	init, _ := ev.inherited(k, 0, "__init__", self, c.at)
	ev.callAny(init, c)
	if ev.within = within; k.foreign != nil {
		ev.escape(set{self}, k.foreign)
	}
	finalizers, _ := ev.hook(self, "__del__", c.at)
	ev.escape(finalizers, c.at)
	return set{self}
}
