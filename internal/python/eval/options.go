package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// ResourcesWith returns the resources that are made with a ResourceOptions call, as it is or merged
// with others. complete is false if the options may also reach something else.
func (r *Resolver) ResourcesWith(options *syntax.Call) (resources []*catalog.Resource, complete bool) {
	complete = true
	calls := []*syntax.Call{options}
	for i := 0; i < len(calls); i++ {
		for _, use := range r.Flow(calls[i]).Escapes {
			call, _ := use.Node.Parent().Parent().(*syntax.Call)
			var callee *Callee
			if call != nil {
				callee = r.Callee(call)
			}
			switch {
			case call != nil && isMerge(call) && slices.Contains(r.Values(call), Value(CoreInstance{"ResourceOptions", call})):
				if !slices.Contains(calls, call) {
					calls = append(calls, call)
				}
			case use.Kind == UseTruth || use.Kind == UseTypeTest || use.Kind == UseAttribute && calledAs(use.Node.Parent().(syntax.Expr)) == nil:
			case callee != nil && (callee.Kind == ResourceCall || callee.Kind == GetCall):
				resources = append(resources, callee.Member.(*catalog.Resource))
			default:
				complete = false
			}
		}
	}
	return resources, complete
}

func isMerge(call *syntax.Call) bool { return methodName(call) == "merge" }

// mergedFrom returns the options that a call of merge joins.
func (r *Resolver) mergedFrom(call *syntax.Call) []Value {
	values := each(call.Args, func(arg *syntax.Arg) []Value { return r.Values(arg.Value) })
	if _, static := r.Value(call.Func).(Core); !static {
		return union(values, r.Values(receiverOf(call)))
	}
	return values
}

// MayOnlyRead reports whether the options of a resource's constructor may have an id or a urn, with
// which it looks up a resource and needs no inputs.
func (r *Resolver) MayOnlyRead(call *syntax.Call) bool {
	queue := slices.Clone(r.passed(call, 1, "opts"))
	for i := 0; i < len(queue); i++ {
		made, isOptions := queue[i].(CoreInstance)
		switch {
		case slices.Contains(queue[:i], queue[i]):
		case !isOptions:
			if queue[i] == (Unknown{}) {
				return true
			}
		case made.Call == nil:
			return true
		case isMerge(made.Call):
			queue = append(queue, r.mergedFrom(made.Call)...)
		case len(WithoutNone(r.passed(made.Call, -1, "id")))+len(WithoutNone(r.passed(made.Call, -1, "urn"))) > 0,
			r.isAssigned(made.Call, "id"), r.isAssigned(made.Call, "urn"):
			return true
		}
	}
	return false
}

// isAssigned reports whether the program sets an attribute of the object that call makes.
func (r *Resolver) isAssigned(call *syntax.Call, name string) bool {
	return slices.ContainsFunc(r.Flow(call).Escapes, func(use Use) bool {
		attribute, _ := use.Node.Parent().(*syntax.Attribute)
		return use.Kind == UseAttribute && attribute.Attr.Text == name && IsTarget(attribute)
	})
}

// mayHaveOptions reports whether options can apply to the resource that call makes, itself or
// through a parent.
func (r *Resolver) mayHaveOptions(call, options *syntax.Call) bool {
	type question *syntax.Call
	return remember(r, question(call), &optionSet{any: true}, func() *optionSet {
		set := &optionSet{Resolver: r, seen: map[Value]bool{}}
		set.addCall(call)
		set.Resolver = nil
		return set
	}).has(options)
}

// optionSet gathers the ResourceOptions calls that a resource and its parents are made with.
type optionSet struct {
	*Resolver
	seen map[Value]bool
	any  bool // some are out of sight
}

func (o *optionSet) has(options *syntax.Call) bool {
	return o.any || o.seen[CoreInstance{"ResourceOptions", options}]
}

// addCall adds the options among the arguments of a resource's constructor.
func (o *optionSet) addCall(call *syntax.Call) {
	for i, arg := range call.Args {
		switch {
		case arg.Stars == 2:
			o.add(o.Within(o.Values(arg.Value), &Step{Kind: InDict, Key: "opts", Known: true}))
		case arg.Stars == 1:
			o.any = true
		case arg.Keyword.Text == "opts":
			o.add(union(o.Values(arg.Value), o.SetElsewhere(arg.Value)))
		case arg.Keyword.Text == "" && i > 0:
			o.addIfOptions(o.Values(arg.Value))
		}
	}
}

func (o *optionSet) addIfOptions(values []Value) {
	for _, v := range values {
		if _, isOptions := v.(CoreInstance); isOptions || v == (Unknown{}) {
			o.add([]Value{v})
		}
	}
}

// add takes options, and the resources that options name as a parent.
func (o *optionSet) add(values []Value) {
	for _, v := range WithoutNone(values) {
		if o.seen[v] {
			continue
		}
		o.seen[v] = true
		switch v := v.(type) {
		case CoreInstance:
			o.addOptions(v.Call)
		case Instance:
			if o.any = o.any || v.Call == nil; v.Call != nil {
				o.addCall(v.Call)
			}
		case UserInstance:
			o.addComponent(v.Def)
		default:
			o.any = true
		}
	}
}

func (o *optionSet) addOptions(call *syntax.Call) {
	switch {
	case call == nil || o.isAssigned(call, "parent"):
		o.any = true
	case isMerge(call):
		o.add(o.mergedFrom(call))
	default:
		o.add(o.passed(call, 0, "parent"))
	}
}

// addComponent adds what the program's own resource class hands to the constructors of its bases.
func (o *optionSet) addComponent(def *syntax.ClassDef) {
	found := false
	for _, owner := range o.relatives(def) {
		syntax.Inspect(owner, func(n syntax.Node) bool {
			if call, ok := n.(*syntax.Call); ok && methodName(call) == "__init__" {
				found = true
				o.addCall(call)
			}
			return true
		})
	}
	o.any = o.any || !found
}
