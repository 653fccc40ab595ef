package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// resource is a resource that has been registered.
type resource struct {
	model *model.Resource
	// transformations are the callbacks that get its inputs, and those of its children.
	transformations set
}

// registration is what a resource's constructor is given.
type registration struct {
	model.Resource
	at                          syntax.Node
	token, name, id, args, opts set
	inputs                      []item
}

// sdkCall is a call of an SDK, with the values that it sends.
type sdkCall struct {
	root    *syntax.Call
	callee  *Callee
	inputs  []item
	ownArgs item
	spread  []item
	props   item // of a PropsCall
}

func (ev *evaluator) newResource(class *catalog.Resource, read bool, c call) set {
	self, _ := ev.allocate(resourceKind, Instance{class, c.node()}, c.at)
	ev.initResource(self, class, read, c)
	return set{self}
}

// initResource is the constructor of an SDK's resource, or its get.
func (ev *evaluator) initResource(self *object, class *catalog.Resource, read bool, c call) {
	r := registration{Resource: model.Resource{Type: class, Component: class.Component, Read: read}, at: c.at}
	callee, names := ev.program.calleeOf(Member{class}), []string{"resource_name", "opts"}
	params := class.Params
	if read {
		callee, names, params = ev.program.calleeOf(Getter{class}), []string{"resource_name", "id", "opts"}, class.Getter().Params
	}
	var ownArgs item
	all := ev.asKeywords(c, names, params, callee)
	r.inputs = all[:0]
	for _, it := range all {
		switch {
		case it.key == "resource_name" && r.name == nil:
			r.name = orUnknown(it.vals)
			ev.use(it.vals, UseRead, c.blame(it))
		case it.key == "opts":
			r.opts = union(r.opts, it.vals)
		case it.key == "id" && read:
			r.id = it.vals
			ev.inspect(it.vals, c.blame(it))
		case it.key == "args" && !read && (callee.Keyword("args") == nil || ev.holdsOwnArgs(it.vals, class)):
			ownArgs, r.args = it, it.vals
		default:
			r.inputs = append(r.inputs, it)
			if !it.keyed {
				r.name, r.opts = orUnknown(r.name), orUnknown(r.opts)
			}
		}
	}
	ev.addSDKCall(callee, c, r.inputs, ownArgs)
	if class.Provider {
		ev.readsEarly(union(valuesOf(r.inputs), r.args), c.at)
	}
	if r.token = ev.sdkToken(class, r.inputs, c); self.class != nil && self.class.intercepted {
		r.inputs = []item{unknownItem}
	}
	ev.registerResource(self, r)
}

func (*evaluator) holdsOwnArgs(vals set, class *catalog.Resource) bool {
	return slices.ContainsFunc(vals, func(v Value) bool { o, ok := v.(*object); return ok && o.args != nil && o.args == class.Inputs })
}

// asKeywords names the positional arguments of a call of an SDK. names serve where the catalog has no params.
func (ev *evaluator) asKeywords(c call, names []string, params []catalog.Param, callee *Callee) []item {
	items, positional := make([]item, 0, len(c.args)), c.positional()
	if params != nil {
		names = nil
		for _, p := range params[:min(len(params), len(positional))] {
			names = append(names, p.Name)
		}
	}
	class, _ := callee.Member.(*catalog.Resource)
	hasArgs := false
	for i, it := range positional {
		if callee.Kind == ResourceCall && i == 1 && it.isExact() && ev.mayBeOwnArgs(it.vals, class, c) {
			it.key, it.keyed, hasArgs = "args", true, true
		} else if hasArgs && i == 2 {
			it.key, it.keyed = "opts", true
		} else if it.isExact() && i < len(names) && !hasArgs && !slices.ContainsFunc(items, func(it item) bool { return !it.keyed }) {
			it.key, it.keyed = names[i], true
		} else {
			ev.callProvider(call{at: c.at, args: []item{it}})
			it = unknownItem
		}
		items = append(items, it)
	}
	return append(items, c.keywords()...)
}

// mayBeOwnArgs tells Bucket("b", args) from Bucket("b", opts).
func (ev *evaluator) mayBeOwnArgs(vals set, class *catalog.Resource, c call) bool {
	return ev.holdsOwnArgs(vals, class) || slices.ContainsFunc(vals, func(v Value) bool {
		o, ok := v.(*object)
		return ok && o.kind == argsKind && o.args.Role == catalog.ResourceInputs || !ok && !isNone(v) && isOpaque(v) && (len(c.keywords()) == 0 || !c.item(2, "opts").optional)
	})
}

func (ev *evaluator) addSDKCall(callee *Callee, c call, inputs []item, ownArgs item) {
	if ev.silent || ev.floor != 0 {
		return
	}
	if c.node() == nil || callee.Params == nil {
		ev.escape(union(valuesOf(inputs), ownArgs.vals), c.at)
		return
	}
	ev.sdkCalls = append(ev.sdkCalls, &sdkCall{root: c.node(), callee: callee, inputs: inputs, ownArgs: ownArgs, spread: c.spread})
}

func (ev *evaluator) registerResource(self *object, r registration) {
	parents := ev.fieldOf(r.opts, "parent")
	if self.resource == nil {
		self.resource = &resource{model: &model.Resource{}}
	}
	own := self.resource
	own.transformations = union(own.transformations, ev.transformationsFor(r.opts, parents, r.at))
	if parent, ok := only[*object](parents); ok && parent.resource != nil && len(r.opts) == 1 {
		r.Parent = parent.resource.model
	}
	r.EarlyParent = ev.unregistered(parents)
	if ev.within != nil {
		r.Within = ev.within.model
	}
	r.Made = ev.calleeLocation(self.at)
	r.Transformed = len(own.transformations) > 0
	if ev.job.deployment.skipsInputs() {
		own.model = &model.Resource{Type: r.Type, Component: r.Component}
		return
	}
	recorded := siteOf(ev, r.at, r.Type, func(p *model.Program) *[]*model.Resource { return &p.Resources })
	if own.model = recorded; recorded == nil {
		own.model = new(r.Resource)
	} else {
		*recorded = r.Resource
		ev.describeResource(recorded, r)
	}
	ev.noteOptions(r.opts, r.Type)
	ev.transform(self, r)
}

// unregistered returns the class of a component that has certainly not run the __init__ of Resource, or nil.
func (ev *evaluator) unregistered(vals set) *model.Location {
	o, ok := only[*object](vals)
	if !ok || o.kind != instanceKind || o.resource != nil || o.declared || o.escapedBy.Node != nil || o.class.foreign != nil ||
		!slices.Contains(o.class.mro, Value(Core{"ComponentResource"})) {
		return nil
	}
	return new(ev.locate(o.class.def))
}

func (ev *evaluator) describeResource(m *model.Resource, r registration) {
	optional := func(vals set) *model.Value {
		if len(vals) == 0 {
			return nil
		}
		return ev.snapshotOf(vals, true)
	}
	m.Site, m.Name, m.ID, m.Options = ev.site(r.at), optional(r.name), optional(r.id), optional(WithoutNone(r.opts))
	if m.Type == nil || m.Type.TokenFormat != "" {
		m.Token = optional(r.token)
	}
	if m.Type == nil && m.Options == nil {
		m.Options = optional(r.opts)
	}
	// Pulumi reads the inputs when the program next waits, so that later changes may count.
	inputs, args, at := r.inputs, r.args, r.at
	ev.later(at, func() { m.Inputs, m.Args = ev.snapshotKeywords(inputs, at), optional(args) })
}

func (ev *evaluator) invoke(f *catalog.Function, c call) set {
	callee := ev.program.calleeOf(Member{f})
	var names []string
	if f.Inputs != nil {
		for _, p := range f.Inputs.Properties {
			names = append(names, p.Name)
		}
	}
	var opts set
	inputs := slices.DeleteFunc(ev.asKeywords(c, append(names, "opts"), f.Params, callee), func(it item) bool {
		if it.key == "opts" {
			opts = it.vals
		}
		return it.key == "opts"
	})
	ev.addSDKCall(callee, c, inputs, item{})
	if m := siteOf(ev, c.at, f, func(p *model.Program) *[]*model.Invoke { return &p.Invokes }); m != nil {
		*m = model.Invoke{Site: ev.site(c.at), Function: f}
		if len(WithoutNone(opts)) > 0 {
			m.Options = ev.snapshotOf(WithoutNone(opts), true)
		}
		if describe := func() { m.Inputs = ev.snapshotKeywords(inputs, c.at) }; f.OutputForm {
			ev.later(c.at, describe)
		} else {
			describe()
			ev.switchedAt = ev.tick() // callbacks run while it waits
		}
	}
	if f.Result == nil {
		return unknown
	}
	return set{data{Data: Data{f.Result, f.OutputForm}, at: c.at}}
}

func newCoreResource(class string) handler {
	return func(ev *evaluator, c call) set {
		self, _ := ev.allocate(resourceKind, CoreInstance{class, c.node()}, c.at)
		within := ev.within
		initCoreResource(class == "ComponentResource")(ev, c.prepend(item{vals: set{self}}))
		ev.within = within
		return set{self}
	}
}

// initCoreResource is the constructor of ComponentResource or CustomResource.
func initCoreResource(component bool) handler {
	return func(ev *evaluator, c call) set {
		ev.initOwnResource(c, component, orUnknown(c.arg(1, "t")))
		return none(c.at)
	}
}

func initDynamicResource(ev *evaluator, c call) set {
	ev.escape(c.arg(1, "provider"), c.blame(c.item(1, "provider")))
	ev.initOwnResource(c, false, ev.dynamicToken(c.arg(0, "")))
	return none(c.at)
}

func (ev *evaluator) initOwnResource(c call, component bool, token set) {
	ev.readKeywords(c)
	props := c.item(3, "props")
	if !component || !ev.sendProps(c, props) {
		ev.inspect(props.vals, c.blame(props))
	}
	r := registration{Resource: model.Resource{Component: component}, at: c.at, token: token, name: c.arg(2, "name"), opts: c.arg(4, "opts")}
	if dicts := filter(props.vals, func(v Value) bool { return typeName(v) == "dict" }); len(dicts) == len(WithoutNone(props.vals)) {
		r.inputs = ev.entriesOf(dicts, c.at)
	} else {
		r.inputs, r.args = []item{unknownItem}, props.vals
	}
	ev.choose(c.arg(0, ""), c.at, func(v Value) set {
		if self, ok := v.(*object); ok {
			if ev.registerResource(self, r); component {
				ev.within = self.resource
			}
		}
		return nil
	})
}
