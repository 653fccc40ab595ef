package eval

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// withDeclared adds what an annotation, which may be nil, says to values that are partly unknown.
func (ev *evaluator) withDeclared(vals set, annotation syntax.Expr) set {
	if annotation == nil || !slices.ContainsFunc(vals, isUndeclared) {
		return vals
	}
	declared := ev.declared(ev.program.TypeReferences(annotation), annotation, 0)
	if !ev.isWhole(declared, annotation) {
		return union(vals, declared)
	}
	return union(union(filter(asDeclared(vals), func(v Value) bool { return v != Unknown{} }), set{Unknown{Declared: true}}), declared)
}

// isWhole reports whether declared is all that an annotation allows. An Output in the annotation of code that runs
// does not count, since that of a callback often names one where it gets the value inside.
func (ev *evaluator) isWhole(declared set, annotation syntax.Expr) bool {
	hasOutput := slices.ContainsFunc(declared, isOutput)
	return len(WithoutNone(declared)) > 0 && (ev.hypothetical || !hasOutput) &&
		!slices.ContainsFunc(ev.program.TypeReferences(annotation), func(m TypeReference) bool {
			switch m.Value.(type) {
			case External, Unknown:
				return m.Path == nil || m.Path.is(InOutput) && !hasOutput
			}
			return m.Path.is(InOutput) && !hasOutput
		})
}

// maxDeclaredDepth is how far the containers of an annotation are followed.
const maxDeclaredDepth = 4

// declared returns the values that mentions stand for, as far as they tell more than Unknown does.
func (ev *evaluator) declared(mentions []TypeReference, annotation syntax.Expr, depth int) set {
	var all builder
	var steps []Step
	for _, m := range mentions {
		if m.Path == nil {
			all.addSet(ev.declaredValue(m.Value, annotation))
		} else if step := (Step{Kind: m.Path.Kind, Index: m.Path.Index, Key: m.Path.Key, Known: m.Path.Known}); !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	parts := map[StepKind][]item{}
	for _, step := range steps {
		var inner []TypeReference
		for _, m := range mentions {
			if m.Path.is(step.Kind) && m.Path.Index == step.Index && m.Path.Key == step.Key && depth < maxDeclaredDepth {
				m.Path = m.Path.Next
				inner = append(inner, m)
			}
		}
		vals := ev.declared(inner, annotation, depth+1)
		switch {
		case len(vals) == 0:
		case step.Known:
			parts[step.Kind] = append(parts[step.Kind], item{slot{key: step.Key, keyed: true}, vals, true})
		default:
			parts[step.Kind] = append(parts[step.Kind], item{unknownItem.slot, vals, true})
		}
	}
	role := "declared " + strconv.Itoa(depth)
	for _, shape := range []struct {
		step StepKind
		kind kind
	}{{InList, listKind}, {InDict, dictKind}} {
		if items := parts[shape.step]; items != nil {
			o := ev.container(shape.kind, annotation, role, items)
			ev.mark(o, escaped)
			o.declared, o.escapedBy = true, Use{UseUnknown, annotation}
			all.add(o)
		}
	}
	return ev.declaredOutput(all.list, valuesOf(parts[InOutput]), annotation)
}

// declaredOutput adds to vals what an annotation has inside Input[...], or inside Output[...] if vals have an Output.
func (ev *evaluator) declaredOutput(vals, inner set, annotation syntax.Expr) set {
	switch d, isData := only[data](inner); {
	case len(inner) == 0:
		return vals
	case !slices.Contains(vals, Value(AnyOutput{})):
		return union(vals, filter(inner, func(v Value) bool { o, ok := v.(*object); return isNone(v) || ok && o.kind.isContainer() }))
	case isData:
		d.Output = true
		return union(filter(vals, func(v Value) bool { return v != AnyOutput{} }), set{d})
	}
	o := ev.emptyOutput(AnyOutput{annotation}, annotation, false)
	ev.push(o, item{vals: union(unknown, inner)})
	return union(filter(vals, func(v Value) bool { return v != AnyOutput{} }), set{o})
}

func (ev *evaluator) declaredValue(named Value, annotation syntax.Expr) set {
	switch v := named.(type) {
	case Optional, Literal:
		if isNone(v) {
			return none(annotation)
		}
	case Member:
		if o, ok := v.Member.(*catalog.Object); ok && o.Role == catalog.Output {
			return set{data{Data: Data{Type: ev.program.typeOf(o)}}}
		} else if class, ok := v.Member.(*catalog.Resource); ok {
			return set{Instance{Resource: class}}
		}
	case Core:
		switch v.Name {
		case "Output":
			return set{AnyOutput{}}
		case "Config", "StackReference":
			return set{CoreInstance{Name: v.Name}}
		}
	case UserClass:
		if k := ev.classes[v.Def]; k != nil && !k.typedDict && !k.enum && !k.protocol {
			return set{ev.declaredInstance(k, annotation)}
		}
	}
	return nil
}

// declaredInstance returns an instance of which only the class is known. Where nothing that is deployed
// depends on it, its constructor is run to see what attributes it has.
func (ev *evaluator) declaredInstance(k *class, at syntax.Node) *object {
	self := ev.newInstance(k, at)
	self.declared = true
	if init, _ := ev.ownAttribute(k, 0, "__init__"); ev.hypothetical && ev.escaping == 0 && !ev.silent && ev.region == nil && len(init.vals) > 0 {
		ev.silently(func() { ev.initialize(self, at) })
	}
	return self
}

func (ev *evaluator) initialize(self *object, at syntax.Node) {
	before, within := ev.state, ev.within
	init, _ := ev.inherited(self.class, 0, "__init__", self, at)
	ev.callAny(init, unknownCall(at))
	ev.dead, ev.within = before.dead, within
}

func (ev *evaluator) silently(run func()) {
	silent := ev.silent
	ev.silent = true
	run()
	ev.silent = silent
}
