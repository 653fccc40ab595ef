package eval

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// coreFunctions models the pulumi package. A method gets its instance as the first argument.
var coreFunctions map[string]handler

func init() {
	coreFunctions = map[string]handler{
		"Output.from_input": fromInput(false),
		"Output.secret":     fromInput(true),
		"Output.unsecret":   unsecret,
		"Output.all":        outputAll,
		"Output.concat":     textOutput(concat),
		"Output.format":     textOutput(formatOutput),
		"Output.json_dumps": textOutput(jsonText),
		"Output.json_loads": jsonValue,
		"Output.apply":      outputApply,

		"get_stack":          constantly(str(symbolic("stack"), nil)),
		"get_project":        constantly(str(symbolic("project"), nil)),
		"get_organization":   constantly(str(symbolic("organization"), nil)),
		"runtime.is_dry_run": constantly(someBool),
		"export":             export,

		"runtime.get_config":            getConfig,
		"runtime.config.get_config":     getConfig,
		"runtime.get_config_env":        getAllConfig,
		"runtime.config.get_config_env": getAllConfig,
		"runtime.config.CONFIG.get":     getAllConfig,

		"Config":                  newCoreObject("Config", "name"),
		"Config.__init__":         initCoreObject("name"),
		"StackReference":          newStackReference,
		"StackReference.__init__": initStackReference,

		"StackReference.get_output":     readStack(false),
		"StackReference.require_output": readStack(true),

		"StackReference.get_output_details": readStackDetails,
		"runtime.sync_await._sync_await":    syncAwait,

		"ResourceOptions":           newOptions("ResourceOptions", "parent", "depends_on", "protect", "provider", "providers"),
		"InvokeOptions":             newOptions("InvokeOptions", "parent", "provider"),
		"InvokeOutputOptions":       newOptions("InvokeOutputOptions", "parent", "provider"),
		"ResourceOptions.merge":     mergeOptions("ResourceOptions"),
		"InvokeOptions.merge":       mergeOptions("InvokeOptions"),
		"InvokeOutputOptions.merge": mergeOptions("InvokeOutputOptions"),
		"Alias":                     newCoreObject("Alias", "name", "type_", "parent", "stack", "project"),
		"CustomTimeouts":            newCoreObject("CustomTimeouts", "create", "update", "delete"),

		"ComponentResource":                  newCoreResource("ComponentResource"),
		"CustomResource":                     newCoreResource("CustomResource"),
		"ComponentResource.__init__":         initCoreResource(true),
		"CustomResource.__init__":            initCoreResource(false),
		"dynamic.Resource.__init__":          initDynamicResource,
		"ComponentResource.register_outputs": registerOutputs,

		"runtime.register_stack_transformation": registerTransformation,
		"ResourceTransformationResult":          newCoreObject("ResourceTransformationResult", "props", "opts"),

		"input_type":  dataclassOf(false),
		"output_type": dataclassOf(false),
		"getter":      identity,
		"set":         setField,
		"get":         getField,
	}
	for class, parameter := range assetParameters {
		coreFunctions[class] = newCoreObject(class, parameter)
	}
}

var assetParameters = map[string]string{
	"FileAsset": "path", "StringAsset": "text", "RemoteAsset": "uri", "FileArchive": "path", "RemoteArchive": "uri", "AssetArchive": "assets",
}

func (ev *evaluator) callCore(name string, c call) set {
	if vals := ev.job.deployment.answer(name); vals != nil {
		return vals
	}
	if f := coreFunctions[name]; f != nil {
		return f(ev, c)
	}
	if getter, ok := strings.CutPrefix(name, "Config."); ok && IsConfigMethod(getter) {
		return ev.readConfig(getter, c)
	}
	if IsLog(name) {
		ev.inspect(c.arg(0, "msg"), c.blame(c.item(0, "msg")))
		return none(c.at)
	}
	ev.loosenTransformations(c)
	ev.callProvider(c)
	if name != "" && name != "Output" && !strings.Contains(name, ".") && name[:1] == strings.ToUpper(name[:1]) {
		return set{CoreInstance{name, c.node()}}
	}
	return unknown
}

func outputApply(ev *evaluator, c call) set {
	owners, rest := c.shift()
	return ev.choose(owners, c.at, func(v Value) set { return ev.apply(v, rest) })
}

// byName returns the arguments of c as keywords, given the names of its positional parameters.
func (ev *evaluator) byName(c call, names ...string) []item {
	ev.readKeywords(c)
	items := c.keywords()
	for i, it := range c.positional() {
		if i >= len(names) || !it.isExact() {
			ev.escape(it.vals, c.blame(it))
			items = append(items, unknownItem)
			continue
		}
		it.key, it.keyed = names[i], true
		items = append(items, it)
	}
	return items
}

func (ev *evaluator) coreObject(class string, at syntax.Node, items []item) *object {
	call, _ := at.(*syntax.Call)
	o := ev.build(libraryKind, CoreInstance{class, call}, at, items)
	o.name = class
	return o
}

func newCoreObject(class string, names ...string) handler {
	return func(ev *evaluator, c call) set { return set{ev.coreObject(class, c.at, ev.byName(c, names...))} }
}

func initCoreObject(names ...string) handler {
	return func(ev *evaluator, c call) set {
		selves, rest := c.shift()
		for _, it := range ev.byName(rest, names...) {
			ev.setAttribute(selves, it, c.at)
		}
		return none(c.at)
	}
}

// fieldOf returns what any of owners has under key. For an owner that is no object it is Unknown.
func (ev *evaluator) fieldOf(owners set, key string) set {
	return each(WithoutNone(owners), func(v Value) set {
		if o, ok := v.(*object); ok && !o.declared {
			return ev.entryOf(o, key).vals
		}
		return unknown
	})
}

func registerOutputs(ev *evaluator, c call) set {
	for _, v := range c.arg(0, "") {
		if o, ok := v.(*object); ok && o.resource != nil {
			o.resource.model.Completed = true
		}
	}
	ev.inspect(c.arg(1, "outputs"), c.blame(c.item(1, "outputs")))
	return none(c.at)
}

// setField is pulumi.set, with which an input type stores its fields.
func setField(ev *evaluator, c call) set {
	for _, v := range c.arg(0, "") {
		if o, ok := v.(*object); ok && o.kind == instanceKind {
			ev.put(o, item{slot: keySlot(orUnknown(c.arg(1, "name")), nil), vals: c.arg(2, "value")}, len(c.arg(0, "")) > 1)
		} else {
			ev.callUnknown(c)
		}
	}
	return none(c.at)
}

func getField(ev *evaluator, c call) set {
	return ev.orMissing(each(c.arg(0, ""), func(v Value) set {
		o, ok := v.(*object)
		if !ok || o.kind != instanceKind {
			return ev.callUnknown(c)
		}
		found := ev.find(o, c.arg(1, "name"))
		if o.declared {
			return union(found.vals, unknown)
		} else if !found.present() {
			return union(found.vals, none(c.at))
		}
		return found.vals
	}))
}
