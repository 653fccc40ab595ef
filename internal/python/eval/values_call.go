package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// callValues returns what a call gives back.
func (r *Resolver) callValues(call *syntax.Call) []Value {
	if method, ok := call.Func.(*syntax.Attribute); ok {
		return each(orUnknown(WithoutNone(r.Values(method.Value))), func(receiver Value) []Value {
			if values, ok := r.methodResult(call, receiver, method.Attr.Text); ok {
				return values
			}
			if r.isPatched(receiver, method) {
				return unknown
			}
			return r.results(call, r.Attribute(receiver, method.Attr.Text))
		})
	}
	return r.results(call, r.Values(call.Func))
}

func (r *Resolver) results(call *syntax.Call, callees []Value) []Value {
	return each(orUnknown(WithoutNone(callees)), func(callee Value) []Value {
		switch f := callee.(type) {
		case Member:
			return r.memberResult(call, f.Member)
		case Getter:
			return []Value{Instance{f.Resource, call}}
		case Core:
			return coreResult(call, f.Name)
		case External:
			return r.externalResult(call, f.Name)
		case UserFunc:
			if def, ok := f.Def.(*syntax.FuncDef); ok && def.Async {
				return []Value{Unknown{}, coroutine{def}}
			}
			if r.isGenerator(f.Def) {
				return []Value{Literal{call}}
			}
			return r.returnValues(f.Def)
		case decorated:
			if !r.isGenerator(f.def) {
				return union(unknown, r.results(call, []Value{UserFunc{Def: f.def}}))
			}
		case tupleClass:
			return []Value{Unknown{}, namespace{call, f.call}}
		case UserInstance:
			return union(unknown, r.hookResults(f.Def, "__call__"))
		case UserClass:
			if r.class(f.Def).typedDict {
				return []Value{Literal{call}}
			}
			return []Value{UserInstance(f)}
		}
		return unknown
	})
}

func (r *Resolver) memberResult(call *syntax.Call, m catalog.Member) []Value {
	switch m := m.(type) {
	case *catalog.Resource:
		return []Value{Instance{m, call}}
	case *catalog.Function:
		if m.Result != nil {
			return []Value{Data{m.Result, m.OutputForm}}
		}
	case *catalog.Object:
		if r.ArgsClass(call) == m {
			return []Value{Literal{call}}
		}
	case *catalog.Twin:
		return []Value{Literal{call}}
	}
	return unknown
}

func coreResult(call *syntax.Call, name string) []Value {
	switch name {
	case "Output.all", "Output.concat", "Output.format", "Output.from_input", "Output.json_dumps",
		"Output.json_loads", "Output.secret", "Output.unsecret":
		return []Value{AnyOutput{call}}
	case "ResourceOptions.merge":
		return []Value{CoreInstance{"ResourceOptions", call}}
	case "get_stack", "get_project", "get_organization":
		return []Value{Plain{}}
	}
	if name != "" && name != "Output" && !strings.Contains(name, ".") && name[:1] == strings.ToUpper(name[:1]) {
		return []Value{CoreInstance{name, call}}
	}
	return unknown
}

func (r *Resolver) externalResult(call *syntax.Call, name string) []Value {
	switch name {
	case "str", "int", "float", "bool", "len", "repr", "format", "range", "json.dumps", "os.path.join":
		return []Value{Plain{}}
	case "dict":
		return []Value{Literal{call}}
	case "collections.defaultdict":
		if r.autoCreated(call) != nil {
			return []Value{Literal{call}}
		}
		return holding(r.results(call, r.ArgumentValues(call, 0, "")), anyEntry)
	case "functools.partial":
		return []Value{preset{call}}
	case "dict.fromkeys":
		return holding(r.fallback(call, 1), anyEntry)
	case "itertools.product", "itertools.zip_longest":
		return r.combinations(call, name == "itertools.zip_longest")
	case "importlib.import_module":
		return union(unknown, r.importedBy(call))
	case "os.getenv", "os.environ.get":
		return union([]Value{Plain{}}, r.fallback(call, 1))
	case "getattr":
		return union(unknown, r.namedAttribute(call), r.ArgumentValues(call, 2, ""))
	case "min", "max":
		return union(unknown, r.ArgumentValues(call, -1, "default"))
	case "dataclasses.asdict", "vars":
		return union(unknown, fieldDicts(r.ArgumentValues(call, 0, "")))
	case "types.SimpleNamespace":
		return []Value{Unknown{}, namespace{call: call}}
	case "next":
		return union(unknown, r.Elements(r.ArgumentValues(call, 0, "")), r.ArgumentValues(call, 1, ""))
	case "collections.namedtuple", "typing.NamedTuple":
		return []Value{Unknown{}, tupleClass{call}}
	case "copy.replace", "dataclasses.replace":
		return union([]Value{Unknown{}, namespace{call: call}}, r.ArgumentValues(call, 0, ""))
	case "copy.copy", "copy.deepcopy":
		return union(unknown, r.ArgumentValues(call, 0, ""))
	case "typing.cast":
		return r.withDeclared(orUnknown(r.ArgumentValues(call, 1, "val")), Argument(call, 0, "typ"))
	case "dataclasses.field":
		if factory := Argument(call, -1, "default_factory"); factory != nil {
			if f := r.Value(factory); f == (External{"list"}) || f == (External{"dict"}) {
				return []Value{Literal{call}}
			}
			return r.results(call, r.Values(factory))
		}
		return r.ArgumentValues(call, -1, "default")
	case "super":
		if class := classOf(r.enclosingFunction(call)); class != nil {
			return []Value{superOf{class}}
		}
	}
	if IsIterator(name) {
		return []Value{Literal{call}}
	}
	if strings.HasSuffix(name, ".get") {
		return union(unknown, r.fallback(call, 1))
	}
	if strings.Contains(name, ".") {
		return union(unknown, r.loadedBy(call))
	}
	return unknown
}

// namedAttribute returns what getattr(x, "name") finds on an instance of a class of the program.
func (r *Resolver) namedAttribute(call *syntax.Call) []Value {
	name, ok := r.StringValue(Argument(call, 1, ""))
	return each(r.ArgumentValues(call, 0, ""), func(v Value) []Value {
		if _, isInstance := v.(UserInstance); !ok || !isInstance {
			return nil
		}
		return r.Attribute(v, name)
	})
}

// fallback returns what a lookup such as d.get(k, default) gives when it finds nothing.
func (r *Resolver) fallback(call *syntax.Call, index int) []Value {
	if values := r.ArgumentValues(call, index, "default"); values != nil {
		return values
	}
	return []Value{Optional{call}}
}

// ArgumentValues returns what the Argument of call can be, or nil if there is none.
func (r *Resolver) ArgumentValues(call *syntax.Call, index int, keyword string) []Value {
	if arg := Argument(call, index, keyword); arg != nil {
		return r.Values(arg)
	}
	return nil
}

// methodResult knows the methods of Outputs, Config, strings, lists and dicts.
func (r *Resolver) methodResult(call *syntax.Call, receiver Value, name string) ([]Value, bool) {
	switch v := receiver.(type) {
	case CoreInstance:
		return r.coreMethodResult(call, v.Name, name), true
	case Literal:
		if _, isString := v.Expr.(*syntax.Str); isString {
			return []Value{Plain{}}, true
		}
		if values := r.containerMethodResult(call, v, name); values != nil {
			return values, true
		}
	case packed, gathered, described, fieldDict:
		return union(unknown, r.partialMethodResult(call, v, name)), true
	case UserClass:
		// A method that a library gives the class, such as model_validate, may make an instance.
		c := r.class(v.Def)
		return []Value{Unknown{}, UserInstance(v)}, c.foreign != nil && c.resource == nil && !isDunder(name) && r.inherited(v.Def, name) == nil
	case UserInstance:
		// A subclass of Config or dict has their get.
		if r.class(v.Def).foreign == nil || !isGetter(name) || r.inherited(v.Def, name) != nil {
			return nil, false
		}
	case Data, AnyOutput, Unknown, Plain:
	default:
		return nil, false
	}
	switch {
	case name == "apply" && IsOutput(receiver):
		return []Value{AnyOutput{call}}, true
	case name == "apply":
		return []Value{Unknown{}, AnyOutput{call}}, true
	case isGetter(name):
		return union(unknown, r.fallback(call, 1)), true
	case name == "pop" || name == "setdefault":
		return union(unknown, r.ArgumentValues(call, 1, "")), true
	}
	return unknown, true
}

func isGetter(name string) bool { return name == "get" || slices.Contains(configGetters, name) }

// configGetters are the methods of pulumi.Config, besides get, that give None for an unset key.
var configGetters = []string{
	"get_bool", "get_int", "get_float", "get_object",
	"get_secret", "get_secret_bool", "get_secret_int", "get_secret_float", "get_secret_object",
}

func (r *Resolver) coreMethodResult(call *syntax.Call, class, name string) []Value {
	switch {
	case class == "ResourceOptions" && name == "merge":
		return []Value{CoreInstance{class, call}}
	case class == "StackReference" && (name == "get_output" || name == "require_output"):
		return []Value{AnyOutput{call}}
	case class != "Config":
		return unknown
	}
	found := []Value{Plain{}}
	if strings.Contains(name, "_secret") {
		found = []Value{AnyOutput{call}}
	} else if strings.HasSuffix(name, "_object") {
		found = unknown
	}
	switch {
	case strings.HasPrefix(name, "require"):
		return found
	case isGetter(name):
		return union(found, r.fallback(call, 1))
	}
	return unknown
}
