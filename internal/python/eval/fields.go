package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// field is an attribute that a generated __init__ sets: that of a dataclass, of attrs or of a named tuple.
type field struct {
	parameter
	attribute  string
	annotation syntax.Expr // may be nil
	value      set         // in the body of the class
	initOnly   bool
}

// dataclassOf returns a decorator that generates __init__, with or without settings.
func dataclassOf(validated bool) handler {
	return func(ev *evaluator, c call) set {
		o, ok := only[*object](c.arg(0, ""))
		if !ok || o.kind != classKind {
			name := External{map[bool]string{false: "dataclasses.dataclass", true: "pydantic.dataclasses.dataclass"}[validated]}
			return set{ev.wrap("partial", set{name}, c.at, named("arguments", ev.pack(c)))}
		}
		o.class.validated = o.class.validated || validated
		ev.gatherFields(o.class, ev.mayBeTrue(c.arg(-1, "kw_only")))
		return set{o}
	}
}

func (ev *evaluator) mayBeTrue(vals set) bool {
	yes, _ := verdict(ev.truth).over(vals)
	return yes && len(vals) > 0
}

// fieldSpec is dataclasses.field and its like, whose first positional argument is the default.
func fieldSpec(ev *evaluator, c call) set {
	items := c.keywords()
	if first := filter(c.arg(0, ""), func(v Value) bool { _, isEllipsis := v.(Literal); return !isEllipsis }); len(first) > 0 {
		items = append(items, named("default", first))
	}
	o := ev.build(libraryKind, Unknown{}, c.at, items)
	o.name = "field"
	return set{o}
}

func attrsFactory(ev *evaluator, c call) set {
	return fieldSpec(ev, call{at: c.at, args: []item{named("factory", c.arg(0, "factory"))}})
}

// setting returns a keyword of v, if that is a fieldSpec.
func (ev *evaluator) setting(v Value, keyword string) set {
	if o, ok := v.(*object); ok && o.name == "field" {
		return ev.lookup(o, keyword).vals
	}
	return nil
}

func (ev *evaluator) settings(vals set, keywords ...string) set {
	return each(keywords, func(keyword string) set { return each(vals, func(v Value) set { return ev.setting(v, keyword) }) })
}

// defaultOf returns the value of a field that is not given, from what the class has for it.
func (ev *evaluator) defaultOf(v Value, at syntax.Node) set {
	if o, ok := v.(*object); !ok || o.name != "field" {
		return set{v}
	}
	ev.step(at)
	fixed := each(ev.setting(v, "default"), func(inner Value) set {
		if inner == v {
			return nil
		}
		return ev.defaultOf(inner, at)
	})
	return union(fixed, ev.callAny(ev.settings(set{v}, "default_factory", "factory"), call{at: at}))
}

func (ev *evaluator) gatherFields(k *class, keywordOnly bool) {
	k.generated, k.fields = true, nil
	add := func(f field) {
		if i := slices.IndexFunc(k.fields, func(other field) bool { return other.attribute == f.attribute }); i >= 0 {
			k.fields[i] = f
		} else {
			k.fields = append(k.fields, f)
		}
	}
	for _, base := range slices.Backward(k.mro[1:]) {
		if parent, ok := base.(*object); ok {
			for _, f := range parent.class.fields {
				add(f)
			}
		}
	}
	for _, stmt := range k.def.Body {
		f, marker := ev.fieldAt(k, stmt)
		if keywordOnly = keywordOnly || marker == "KW_ONLY"; f.name == "" || marker == "KW_ONLY" || marker == "ClassVar" {
			continue
		}
		if alias, ok := constantString(ev.settings(f.value, "alias")); ok {
			f.name = alias
		}
		if init := ev.settings(f.value, "init"); keywordOnly || ev.mayBeTrue(ev.settings(f.value, "kw_only")) || len(init) > 0 && !ev.mayBeTrue(init) {
			f.kind = syntax.KeywordOnly
		}
		f.initOnly = marker == "InitVar"
		add(f)
		// A dataclass refuses a dict as a default, and pydantic copies it. Both share an Args object.
		defaults := union(f.value, ev.settings(f.value, "default"))
		ev.use(filter(defaults, func(v Value) bool { return typeName(v) == "" && !k.namedTuple }), UseDefault, stmt)
	}
	if k.validated {
		ev.noteValidated(k, map[*class]bool{})
	}
}

// fieldAt returns the field that a statement declares, if any, and the name of the type that it is annotated with.
func (ev *evaluator) fieldAt(k *class, stmt syntax.Stmt) (f field, marker string) {
	var target syntax.Expr
	switch s := stmt.(type) {
	case *syntax.AnnAssign:
		head := s.Annotation
		if generic, ok := head.(*syntax.Subscript); ok {
			head = generic.Value
		}
		target, f.annotation, marker = s.Target, s.Annotation, syntax.LastName(head)
	case *syntax.Assign:
		target = s.Targets[0]
	}
	name, ok := target.(*syntax.Name)
	if !ok {
		return field{}, ""
	}
	found, _ := ev.ownAttribute(k, 0, name.Text)
	if spec, ok := only[*object](found.vals); f.annotation == nil && (!ok || spec.name != "field") {
		return field{}, ""
	}
	f.name, f.attribute, f.value = name.Text, name.Text, found.vals
	return f, marker
}

// setFields is the __init__ that is generated for k.
func (ev *evaluator) setFields(k *class, self *object, c call) {
	params := make([]parameter, len(k.fields))
	for i, f := range k.fields {
		params[i] = f.parameter
	}
	ev.readKeywords(c)
	given, positional, keywords := match(params, c.args)
	var initOnly []set
	for i, f := range k.fields {
		vals := given[i].vals
		if byName := slices.IndexFunc(keywords, func(it item) bool { return it.key == f.attribute }); byName >= 0 {
			vals, keywords = union(vals, keywords[byName].vals), slices.Delete(keywords, byName, byName+1)
		}
		if !given[i].present() {
			vals = union(vals, each(f.value, func(v Value) set { return ev.defaultOf(v, c.at) }))
		}
		if converters := WithoutNone(ev.settings(f.value, "converter")); len(converters) > 0 {
			vals = ev.callAny(converters, callWith(c.at, ev.orMissing(vals)))
		}
		if checks := ev.settings(f.value, "validator"); len(checks) > 0 {
			ev.escape(union(vals, checks), c.at)
			vals = union(vals, unknown)
		}
		if len(vals) == 0 && k.foreign == nil && !k.validated {
			continue
		}
		if vals = ev.orMissing(vals); k.validated {
			vals = ev.validate(self, f, vals, c.at)
		}
		if vals = ev.withDeclared(vals, f.annotation); f.initOnly {
			initOnly = append(initOnly, vals)
		} else {
			ev.put(self, named(f.attribute, vals), false)
		}
	}
	ev.escapeSurplus(positional, c)
	ev.escapeSurplus(keywords, c)
	for _, it := range keywords { // a name that the class derives, or an extra field
		if it.isExact() {
			ev.put(self, item{slot: unknownItem.slot, vals: union(unknown, ev.nonesIn(it.vals))}, true)
		}
	}
	ev.callHook(self, "__post_init__", c.at, initOnly...)
	ev.callHook(self, "__attrs_post_init__", c.at)
}

// namedTupleClass is collections.namedtuple, and typing.NamedTuple as a function.
func namedTupleClass(ev *evaluator, c call) set {
	var names []string
	if spelled, ok := constantString(c.arg(1, "field_names")); ok {
		names = strings.Fields(strings.ReplaceAll(spelled, ",", " "))
	} else {
		for _, it := range ev.iterate(c.arg(1, "field_names"), c.at) {
			name, ok := constantString(it.vals)
			if !ok {
				name, ok = constantString(itemAt(ev.iterate(it.vals, c.at), 0))
			}
			if names = append(names, name); !ok || !it.isExact() {
				return ev.blurred(none(c.at), c.at)
			}
		}
	}
	o, _ := ev.allocate(classKind, implicit{c.at, "class", classKind}, c.at)
	base := External{"typing.NamedTuple"}
	o.class = &class{object: o, mro: []Value{o, base}, traits: traits{namedTuple: true}, generated: true}
	var defaults []item
	if given := WithoutNone(c.arg(-1, "defaults")); len(given) > 0 {
		defaults = ev.iterate(given, c.at)
	}
	for i, name := range names {
		o.class.fields = append(o.class.fields, field{parameter: parameter{name: name}, attribute: name, value: itemAt(defaults, i-len(names))})
	}
	return set{o}
}

// replaceFields is dataclasses.replace and _replace.
func replaceFields(ev *evaluator, c call) set {
	owners, rest := c.shift()
	ev.readKeywords(c)
	return ev.withFields(owners, rest.keywords(), c)
}

func (ev *evaluator) withFields(owners set, changes []item, c call) set {
	return ev.orMissing(ev.choose(owners, c.at, func(v Value) set {
		o, ok := v.(*object)
		if !ok || o.kind != instanceKind {
			ev.escapeArguments(c)
			return ev.blurred(valuesOf(c.args), c.at)
		}
		made := ev.clone(o, c.at, map[*object]*object{}, func(vals set) set { return vals })
		for _, it := range changes {
			ev.put(made, it, false)
		}
		ev.callHook(made, "__post_init__", c.at, unknown)
		return set{made}
	}))
}

// fieldsAsDict is dataclasses.asdict and model_dump, which copy at any depth.
func fieldsAsDict(ev *evaluator, c call) set {
	ev.inspect(c.arg(0, "obj"), c.blame(c.item(0, "obj")))
	dropsNone, selects := ev.mayBeTrue(c.arg(-1, "exclude_none")) && isConstantSet(c.arg(-1, "exclude_none")), len(c.args) > 1
	return ev.orMissing(ev.choose(c.arg(0, "obj"), c.at, func(v Value) set {
		o, ok := v.(*object)
		if !ok || o.kind != instanceKind {
			return unknown
		}
		items := ev.items(o)
		if o.declared || len(c.arg(-1, "by_alias")) > 0 {
			items = []item{{unknownItem.slot, union(unknown, filter(valuesOf(items), isNone)), true}}
		}
		for i, it := range items {
			items[i].slot, items[i].optional = slot{key: it.key, keyed: it.keyed, keys: it.keys, many: it.many}, it.optional || selects
			items[i].vals = each(it.vals, func(part Value) set {
				if _, isObject := part.(*object); isObject && !isOutput(part) {
					return ev.blurredInside(set{part}, c.at)
				} else if isNone(part) && dropsNone {
					return nil
				}
				return set{part}
			})
		}
		return set{ev.container(dictKind, c.at, "fields", items)}
	}))
}

func isConstantSet(vals set) bool {
	_, ok := constantKey(vals)
	return ok
}
