package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// extendsModel reports whether k has the __init__ of pydantic's BaseModel, which knows the fields of all its subclasses.
func (k *class) extendsModel() bool {
	return slices.ContainsFunc(k.mro, func(v Value) bool { base, ok := v.(External); return ok && strings.HasPrefix(base.Name, "pydantic") })
}

// modelMethod returns a method that pydantic's base classes have, or nil.
func modelMethod(name string) handler {
	if !strings.HasPrefix(name, "pydantic") {
		return nil
	}
	switch name[strings.LastIndexByte(name, '.')+1:] {
	case "__init__":
		return initModel
	case "model_dump", "dict":
		return fieldsAsDict
	case "model_dump_json", "json":
		return readAs(someString)
	case "model_copy", "copy":
		return func(ev *evaluator, c call) set {
			return ev.withFields(c.arg(0, ""), ev.entriesOf(c.arg(-1, "update"), c.at), c)
		}
	case "model_validate", "parse_obj":
		return func(ev *evaluator, c call) set {
			given := c.arg(1, "obj")
			ev.use(given, UseRead, c.at)
			return ev.callAny(c.arg(0, ""), call{at: c.at, args: ev.entriesOf(given, c.at)})
		}
	case "model_construct":
		return func(ev *evaluator, c call) set { return ev.callAny(c.shift()) }
	case "model_rebuild":
		return readAs(unknown)
	}
	return nil
}

func initModel(ev *evaluator, c call) set {
	selves, rest := c.shift()
	ev.choose(selves, c.at, func(v Value) set {
		self, ok := v.(*object)
		if !ok || self.kind != instanceKind {
			return ev.callUnknown(c)
		}
		k, given := self.class, rest
		ev.eachValidator(k, "model_validator", func(functions set, settings call) {
			if isBefore(ev, settings) {
				ev.readKeywords(given)
				inputs := set{ev.container(dictKind, c.at, "inputs", given.keywords())}
				given = call{at: c.at, args: ev.entriesOf(ev.callValidator(functions, self, inputs, c.at), c.at)}
			}
		})
		ev.setFields(k, self, given)
		ev.callHook(self, "model_post_init", c.at, unknown)
		ev.eachValidator(k, "model_validator", func(functions set, settings call) {
			switch {
			case isBefore(ev, settings):
			case len(settings.arg(-1, "mode")) == 0: // a root_validator
				ev.update(ev.attributesOf(self, c.at), ev.callValidator(functions, self, set{ev.attributesOf(self, c.at)}, c.at), c.at)
			default:
				ev.callValidator(functions, self, set{self}, c.at)
			}
		})
		return nil
	})
	return none(c.at)
}

func isBefore(ev *evaluator, settings call) bool {
	mode, _ := constantString(settings.arg(-1, "mode"))
	return mode == "before" || mode == "wrap" || ev.mayBeTrue(settings.arg(-1, "pre"))
}

// validator is a method under one of pydantic's decorators, with what that was given.
type validator struct {
	*object
	settings call
}

func (ev *evaluator) eachValidator(k *class, name string, f func(functions set, settings call)) {
	for _, base := range slices.Backward(k.mro) {
		if owner, ok := base.(*object); ok {
			for _, v := range owner.class.validators {
				if v.name == name {
					f(ev.lookup(v.object, "get").vals, v.settings)
				}
			}
		}
	}
}

// callValidator passes a value, after the class if the function takes that, and before the fields so far.
func (ev *evaluator) callValidator(functions set, self *object, value set, at syntax.Node) set {
	return ev.choose(functions, at, func(f Value) set {
		fn, _ := viewOf(f).(UserFunc)
		params := syntax.ParamsOf(fn.Def)
		args := []set{value}
		if len(params) > 1 && params[0].Name.Text != "self" {
			args = []set{{self.class.object}, value}
		}
		for _, p := range params[min(len(args), len(params)):] {
			fields := set{ev.attributesOf(self, at)}
			if p.Name.Text == "handler" {
				fields = set{ev.wrap("identity", nil, at)}
			} else if p.Name.Text != "values" {
				info := ev.build(libraryKind, Unknown{}, p, []item{named("data", fields)})
				info.name, fields = "ValidationInfo", set{info}
			}
			args = append(args, fields)
		}
		return ev.call(f, callWith(at, args...))
	})
}

// validate returns what a field has after pydantic has checked vals.
func (ev *evaluator) validate(self *object, f field, vals set, at syntax.Node) set {
	ev.holdField(self, f.attribute, vals)
	ev.eachValidator(self.class, "field_validator", func(functions set, settings call) {
		if slices.ContainsFunc(valuesOf(settings.positional()), func(v Value) bool { return mayBeKey(set{v}, f.attribute) || mayBeKey(set{v}, "*") }) {
			// A default is not validated, unless the field asks for it.
			vals = union(ev.callValidator(functions, self, vals, at), filter(vals, func(v Value) bool { return slices.Contains(f.value, v) }))
		}
	})
	if f.annotation == nil {
		return vals
	}
	mentions := ev.program.TypeReferences(f.annotation)
	if slices.ContainsFunc(mentions, func(m TypeReference) bool { return m.Validated }) {
		ev.escape(vals, f.annotation)
		return union(vals, unknown)
	}
	// Pydantic turns a dict into a model and a string into a member of an enum, and parses numbers and booleans.
	makesInstances := slices.ContainsFunc(mentions, func(m TypeReference) bool { _, ok := m.Value.(UserClass); return ok })
	takes := func(name string) bool {
		return slices.ContainsFunc(mentions, func(m TypeReference) bool { return m.Path == nil && genericName(m.Value) == name })
	}
	return each(vals, func(v Value) set {
		switch name := typeName(v); {
		case makesInstances && ev.holdsDict(v, 2):
			ev.escape(set{v}, f.annotation)
			return set{v, Unknown{}}
		case name == "str" && !takes("str"), name == "number" && !takes("int") && !takes("float"), name == "bool" && !takes("bool"):
			if makesInstances {
				return unknown
			}
			return plain
		}
		return set{v}
	})
}

func (ev *evaluator) holdsDict(v Value, depth int) bool {
	o, ok := v.(*object)
	return ok && (o.kind == dictKind && len(o.entries) > 0 || o.sequence && depth > 0 &&
		slices.ContainsFunc(ev.contents(o), func(inner Value) bool { return ev.holdsDict(inner, depth-1) }))
}

// noteValidated notes that pydantic reads the annotations of k, and so those of the dataclasses that they name.
func (ev *evaluator) noteValidated(k *class, seen map[*class]bool) {
	if k == nil || !k.generated || seen[k] {
		return
	}
	seen[k] = true
	for _, base := range k.mro {
		if o, ok := base.(*object); ok && o.class.def != nil {
			o.file.log.validated = appendNew(o.file.log.validated, o.class.def)
		}
	}
	for _, f := range k.fields {
		for _, m := range ev.program.TypeReferences(f.annotation) {
			if named, ok := m.Value.(UserClass); ok && ev.classes[named.Def] != nil && !ev.classes[named.Def].validated {
				ev.noteValidated(ev.classes[named.Def], seen)
			}
		}
	}
}
