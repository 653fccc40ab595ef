package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// handler models a function of a library.
type handler func(*evaluator, call) set

// library models the builtins, the standard library, attrs and pydantic, by dotted name.
var library map[string]handler

func init() {
	library = map[string]handler{
		"str": toText, "int": func(_ *evaluator, c call) set { return toInteger(c.arg(0, ""), c.expr()) },
		"bool": toBool, "len": length, "isinstance": isInstanceOf, "type": typeOf, "super": superOf,
		"getattr": getAttribute, "setattr": setAttributeByName(false), "object.__setattr__": setAttributeByName(true),
		"type.__subclasses__": subclasses, "delattr": deleteAttribute,
		"vars": variablesOf, "locals": variablesOf, "eval": runText, "exec": runText,
		"globals": func(ev *evaluator, c call) set { return set{ev.attributesOf(ev.globals(), c.at)} },

		"dict": (*evaluator).newDict, "dict.fromkeys": fromKeys, "collections.defaultdict": defaultDict,
		"list": sequenceOf(listKind), "tuple": sequenceOf(tupleKind), "iter": drawing(forward), "collections.deque": sequenceOf(listKind),
		"set": sequenceOf(setKind), "frozenset": sequenceOf(setKind), "sorted": sorted, "reversed": drawing(reversed), "range": numbers,
		"enumerate": drawing(enumerate), "zip": drawing(zip), "itertools.zip_longest": drawing(zipLongest), "map": mapped, "filter": filtered,
		"next": next, "sum": sum, "min": extreme, "max": extreme, "any": truthOfAll, "all": truthOfAll,
		"itertools.chain": drawing(chain), "itertools.chain.from_iterable": drawing(flatten), "itertools.product": product,
		"copy.copy": copyOf(false), "copy.deepcopy": copyOf(true),

		"property": property, "property.setter": propertySetter, "property.deleter": passOn(0), "functools.partial": partial,
		"staticmethod": wrapperOf("staticmethod"), "classmethod": wrapperOf("classmethod"), "functools.cached_property": wrapperOf("cached_property"),
		"functools.cache": decoratorOf("cache"), "functools.lru_cache": decoratorOf("cache"), "functools.wraps": identityMaker,
		"contextlib.contextmanager": passOn(0), "typing.cast": cast, "types.MappingProxyType": passOn(0), "types.SimpleNamespace": namespace,

		"dataclasses.replace": replaceFields, "copy.replace": replaceFields, "typing.NamedTuple._replace": replaceFields,
		"dataclasses.asdict": fieldsAsDict, "typing.NamedTuple._asdict": fieldsAsDict, "attrs.evolve": replaceFields, "attr.evolve": replaceFields,
		"collections.namedtuple": namedTupleClass, "typing.NamedTuple": namedTupleClass, "attrs.Factory": attrsFactory, "attr.Factory": attrsFactory,
		"pydantic.dataclasses.dataclass": dataclassOf(true),

		"os.path.join": joinPath, "os.path.dirname": dirname, "os.path.abspath": abspath,
		"json.dumps": jsonText, "json.loads": parsed, "yaml.safe_load": parsed, "shutil.which": mayFind, "os.getenv": environment, "os.environ.get": environment,
	}
	for f, names := range map[*handler]string{
		new(readAs(someString)): "repr format ascii chr hex os.path.basename os.getcwd " +
			"yaml.dump yaml.safe_dump pprint.pformat textwrap.dedent",
		new(readAs(someNumber)): "float abs round hash id ord",
		new(readAs(unknown)): "print json.dump json.load pprint.pprint open pathlib.Path logging.getLogger " +
			"logging.debug logging.info logging.warning logging.error",
		new(typeQuery(someBool)):            "hasattr callable issubclass dataclasses.is_dataclass",
		new(constantly(unknown)):            "object.__init__ object.__init_subclass__ object.__post_init__ enum.auto pydantic.ConfigDict",
		new(handler(exit)):                  "exit quit sys.exit os._exit",
		new(handler(identity)):              "abc.abstractmethod typing.final typing.override typing.overload typing.runtime_checkable enum.unique functools.total_ordering pydantic.computed_field",
		new(dataclassOf(false)):             "dataclasses.dataclass attrs.define attrs.frozen attrs.mutable attr.define attr.frozen attr.s attr.attrs attr.dataclass",
		new(handler(fieldSpec)):             "dataclasses.field attrs.field attr.field attr.ib attr.attrib pydantic.Field pydantic.PrivateAttr",
		new(library["dict"]):                "collections.OrderedDict",
		new(decoratorOf("field_validator")): "pydantic.field_validator pydantic.validator",
		new(decoratorOf("model_validator")): "pydantic.model_validator pydantic.root_validator",
		new(handler(mock)):                  "unittest.mock.patch unittest.mock.patch.object unittest.mock.patch.multiple mock.patch mock.patch.object",
	} {
		for name := range strings.FieldsSeq(names) {
			library[name] = *f
		}
	}
}

// shufflers are the standard modules whose functions hand back what they are given.
var shufflers = []string{"collections", "copy", "dataclasses", "functools", "heapq", "itertools", "operator", "pickle", "queue", "random", "types", "asyncio"}

func (ev *evaluator) callLibrary(name string, c call) set {
	if f := library[name]; f != nil {
		return f(ev, c)
	}
	if f := modelMethod(name); f != nil {
		return f(ev, c)
	}
	if found, ok := ev.importDynamically(c); ok {
		return found
	}
	ev.job.deployment.noteCall(ev, name)
	top, _, _ := strings.Cut(name, ".")
	last := name[strings.LastIndexByte(name, '.')+1:]
	switch {
	case top == "typing":
		return unknown
	case strings.HasPrefix(top, "pulumi_"):
		return ev.callProvider(c)
	case slices.Contains(shufflers, top):
		result := ev.blurred(valuesOf(c.args), c.at)
		ev.callUnknown(c)
		return result
	case top != name && (top == "dict" || top == "list" || top == "str"):
		owners, rest := c.shift()
		return ev.callAny(each(owners, func(v Value) set { return set{method{v, last}} }), rest)
	case top != name:
		return ev.callUnknownMethod(last, c)
	}
	return ev.callUnknown(c)
}

func constantly(result set) handler { return func(*evaluator, call) set { return result } }

func passOn(index int) handler {
	return func(ev *evaluator, c call) set { return ev.orMissing(c.arg(index, "")) }
}

// readAs returns a function that reads its arguments, and neither changes nor keeps them.
func readAs(result set) handler {
	return func(ev *evaluator, c call) set {
		ev.readKeywords(c)
		for _, it := range c.args {
			ev.inspect(it.vals, c.blame(it))
			ev.escape(filter(it.vals, func(v Value) bool { return it.keyed && isUserFunc(v) }), c.blame(it))
		}
		return result
	}
}

func typeQuery(result set) handler {
	return func(ev *evaluator, c call) set {
		ev.use(c.arg(0, ""), UseTypeTest, c.blame(c.item(0, "")))
		return result
	}
}

func isInstanceOf(ev *evaluator, c call) set {
	typeQuery(nil)(ev, c)
	yes, no := ev.instanceTest(c.arg(1, "")).over(c.arg(0, ""))
	return boolean(yes, no, c.expr())
}

func typeOf(ev *evaluator, c call) set {
	if len(c.args) != 1 {
		return ev.callUnknown(c)
	}
	typeQuery(nil)(ev, c)
	return each(c.arg(0, ""), func(v Value) set {
		if isUserInstance(v) {
			return set{v.(*object).class.object}
		} else if made, ok := viewOf(v).(Instance); ok {
			return set{Member{made.Resource}}
		}
		return unknown
	})
}

func toBool(ev *evaluator, c call) set {
	ev.use(c.arg(0, ""), UseTruth, c.blame(c.item(0, "")))
	yes, no := ev.truthOf(c.arg(0, ""), c.at).over(c.arg(0, ""))
	return boolean(yes, no, c.expr())
}

func length(ev *evaluator, c call) set {
	vals := c.arg(0, "")
	ev.use(vals, UseRead, c.blame(c.item(0, "")))
	if o, ok := only[*object](vals); ok && (o.kind == listKind || o.kind == tupleKind) && len(o.entries) <= maxRounds && ev.summaries == nil {
		if items := ev.items(o); !slices.ContainsFunc(items, func(it item) bool { return !it.isExact() }) {
			return integer(len(items), c.expr())
		}
	}
	return someNumber
}

func exit(ev *evaluator, c call) set {
	readAs(nil)(ev, c)
	before := ev.state
	ev.noteExit(c.arg(0, "code"))
	ev.raise()
	ev.neverReturns(before)
	return ev.missing()
}

func environment(_ *evaluator, c call) set {
	return union(someString, c.argOr(1, "default", none(c.at)))
}

func mayFind(_ *evaluator, c call) set { return union(someString, none(c.at)) }

// parsed is json.loads. A text that the program spells out shows whether it has a null.
func parsed(ev *evaluator, c call) set {
	readAs(nil)(ev, c)
	if slices.ContainsFunc(c.arg(0, ""), func(v Value) bool { s, _ := v.(scalar); return strings.Contains(s.text, "null") }) {
		return ev.blurred(none(c.at), c.at)
	}
	return unknown
}

func cast(ev *evaluator, c call) set {
	vals := ev.orMissing(c.arg(1, "val"))
	if it := c.item(0, "typ"); it.arg != nil && it.arg.Stars == 0 {
		return ev.withDeclared(vals, it.arg.Value)
	}
	return vals
}

func namespace(ev *evaluator, c call) set {
	o := ev.build(libraryKind, implicit{c.at, "namespace", libraryKind}, c.at, ev.byName(c))
	o.name = "namespace"
	return set{o}
}

// maxReflected is the number of possible owners up to which getattr with a computed name looks at all their attributes.
const maxReflected = 32

func getAttribute(ev *evaluator, c call) set {
	owners := c.arg(0, "")
	ev.use(owners, UseTypeTest, c.blame(c.item(0, "")))
	if _, known := constantString(c.arg(1, "")); !known && len(owners) > maxReflected {
		ev.escape(owners, c.at)
		return union(ev.blurred(owners, c.at), c.arg(2, ""))
	}
	found := ev.choose(owners, c.at, func(owner Value) set {
		return ev.choose(c.arg(1, ""), c.at, func(n Value) set {
			if name, known := constantString(set{n}); known {
				if _, lacks := ev.attributeTest(set{n})(owner); !lacks {
					return ev.attribute(owner, name, c.at)
				} else if isNone(owner) || typeName(owner) != "" && name == "apply" {
					return c.arg(2, "")
				}
				return union(ev.attribute(owner, name, c.at), c.arg(2, ""))
			}
			return union(ev.anyAttribute(owner, n, c.at), c.arg(2, ""))
		})
	})
	return ev.orMissing(found)
}

// anyAttribute returns the attributes of owner whose name may be name.
func (ev *evaluator) anyAttribute(owner, name Value, at syntax.Node) set {
	o, ok := owner.(*object)
	if !ok || o.kind < argsKind {
		ev.job.deployment.noteLookup(ev, owner)
		return union(unknown, ev.storedOutside(anyAttribute))
	}
	storages := []Value{o}
	if o.class != nil {
		storages = append(storages, o.class.mro...)
	}
	var names set
	for _, v := range storages {
		if storage, ok := v.(*object); ok {
			for _, it := range ev.items(storage) {
				if !isDunder(it.key) && (!it.keyed || mayBeKey(set{name}, it.key)) {
					names = append(names, str(it.key, nil)...)
				}
			}
		}
	}
	return union(unknown, ev.choose(names, at, func(n Value) set { return ev.attribute(o, n.(scalar).text, at) }))
}

func setAttributeByName(direct bool) handler {
	return func(ev *evaluator, c call) set {
		ev.use(c.arg(0, ""), UseTypeTest, c.blame(c.item(0, "")))
		ev.choose(orUnknown(c.arg(1, "")), c.at, func(name Value) set {
			it := item{slot: keySlot(set{name}, nil), vals: c.arg(2, "")}
			it.direct = direct
			ev.setAttribute(c.arg(0, ""), it, c.at)
			return nil
		})
		return none(c.at)
	}
}

func deleteAttribute(ev *evaluator, c call) set {
	ev.use(c.arg(0, ""), UseTypeTest, c.blame(c.item(0, "")))
	ev.remove(c.arg(0, ""), c.arg(1, ""), c.at)
	return none(c.at)
}

func variablesOf(ev *evaluator, c call) set {
	if len(c.args) == 0 {
		return set{ev.locals(c.at)}
	}
	ev.use(c.arg(0, ""), UseTypeTest, c.blame(c.item(0, "")))
	return ev.attributes(c.arg(0, ""), "__dict__", c.at)
}

// runText is eval and exec, which can do anything with any name in scope.
func runText(ev *evaluator, c call) set {
	scopes := set{ev.globals(), ev.locals(c.at)}
	result := ev.blurred(valuesOf(ev.items(ev.locals(c.at))), c.at)
	ev.escape(scopes, c.at)
	ev.callUnknown(c)
	return result
}

func copyOf(deep bool) handler {
	return func(ev *evaluator, c call) set {
		copies := map[*object]*object{}
		var copied func(vals set, top bool) set
		copied = func(vals set, top bool) set {
			if !top && !deep {
				return vals
			}
			return each(vals, func(v Value) set {
				o, ok := v.(*object)
				if !ok || o.kind > libraryKind || o.kind == outputKind || o.kind == tracerKind || o.resource != nil || o.class != nil && o.class.enum {
					return set{v}
				}
				ev.step(c.at)
				for _, hook := range []string{"__copy__", "__deepcopy__"} {
					if _, ok := ev.hook(o, hook, c.at); ok {
						ev.escape(set{o}, c.at)
					}
				}
				return set{ev.clone(o, c.at, copies, func(inner set) set { return copied(inner, false) })}
			})
		}
		return ev.orMissing(copied(c.arg(0, "x"), true))
	}
}
