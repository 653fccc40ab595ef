package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func isTypeTest(call *syntax.Call) bool {
	f, _ := call.Func.(*syntax.Name)
	return f != nil && (f.Text == "isinstance" || f.Text == "hasattr") && len(call.Args) == 2 && call.Args[1].Position() == 1
}

// typeTest evaluates isinstance(x, T) or hasattr(x, "name"), and returns no verdict for another call.
func (ev *evaluator) typeTest(call *syntax.Call) (subject, verdict) {
	f, _ := call.Func.(*syntax.Name)
	if !isTypeTest(call) || !slices.Equal(ev.eval(f), set{External{f.Text}}) {
		return subject{}, nil
	}
	s := ev.probe(call.Args[0].Value)
	ev.use(s.vals, UseTypeTest, s.expr)
	ev.record(call, someBool)
	asked := ev.eval(call.Args[1].Value)
	if f.Text == "hasattr" {
		return s, ev.attributeTest(asked)
	}
	return s, ev.instanceTest(asked)
}

func (ev *evaluator) attributeTest(names set) verdict {
	name, known := constantString(names)
	return func(v Value) (yes, no bool) {
		switch o, _ := v.(*object); {
		case !known || strings.HasPrefix(name, "__"):
		case isOutput(v):
			return true, name != "apply"
		case isNone(v):
			return false, true
		case name == "apply" && typeName(v) != "":
			return false, true
		case o != nil && o.kind == instanceKind && ev.lookup(o, name).present():
			return true, ev.isOpen(o)
		}
		return true, true
	}
}

func isOutput(v Value) bool { return IsOutput(viewOf(v)) }

// typeName returns the builtin type of v, or "".
func typeName(v Value) string {
	switch v := v.(type) {
	case Optional:
		return "NoneType"
	case scalar:
		return map[model.Kind]string{model.String: "str", model.Number: "number", model.Bool: "bool"}[v.kind]
	case *object:
		return map[kind]string{listKind: "list", tupleKind: "tuple", setKind: "set", dictKind: "dict"}[v.kind]
	}
	return ""
}

// builtinClasses lists, for the classes that programs test for, the builtin types that are instances.
var builtinClasses = map[string][]string{
	"str": {"str"}, "bool": {"bool"}, "int": {"bool", "number"}, "float": {"number"}, "list": {"list"}, "tuple": {"tuple"},
	"dict": {"dict"}, "Mapping": {"dict"}, "MutableMapping": {"dict"}, "Dict": {"dict"}, "List": {"list"},
	"Sequence": {"str", "list", "tuple"},
}

// instanceTest returns isinstance for a class, or a tuple of them.
func (ev *evaluator) instanceTest(classes set) verdict {
	alternatives := []set{classes}
	if tuple, ok := only[*object](classes); ok && tuple.kind <= tupleKind {
		alternatives = nil
		for _, it := range ev.items(tuple) {
			if alternatives = append(alternatives, it.vals); it.optional {
				return undecided
			}
		}
	}
	return func(v Value) (yes, no bool) {
		no = true
		for _, alternative := range alternatives {
			y, n := verdict(func(class Value) (yes, no bool) { return isInstance(v, class) }).over(alternative)
			yes, no = yes || y, no && n
		}
		return yes, no
	}
}

func isInstance(v, class Value) (yes, no bool) {
	own := typeName(v)
	o, _ := v.(*object)
	if own == "" && !isOutput(v) && (o == nil || o.kind != instanceKind && o.kind != argsKind || o.class != nil && o.class.foreign != nil) {
		return true, true
	}
	switch c := class.(type) {
	case External:
		types, known := builtinClasses[c.Name[strings.LastIndexByte(c.Name, '.')+1:]]
		if !known || o != nil && o.kind == instanceKind && (o.class.namedTuple || o.class.enum) {
			return own != "NoneType" || c.Name == "object" || c.Name == "types.NoneType", true
		}
		yes = slices.Contains(types, own)
		return yes, !yes || own == "number"
	case Core:
		if c.Name == "Output" {
			return isOutput(v), !isOutput(v)
		}
		return own == "", true
	case Member:
		args, _ := c.Member.(*catalog.Object)
		yes = o != nil && args != nil && o.args == args
		return yes || o != nil && o.kind == instanceKind, !yes
	case *object:
		if c.kind == classKind && c.class.foreign == nil && !c.class.protocol {
			yes = o != nil && o.kind == instanceKind && slices.ContainsFunc(o.class.mro, func(base Value) bool { return viewOf(base) == c.view })
			return yes, !yes
		}
	}
	return true, true
}
