package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Flow is everything that can happen to a value. Its fields must not be changed.
type Flow struct {
	Sinks   []Sink     // where it is handed to an SDK
	Escapes []Use      // every other use, but for tests against None
	Steps   []FlowStep // the variables, parameters, results and attributes that it passes through

	inArgs []Sink // its places in the Args objects that it is put in
}

// FlowStep is a Storage that a value passes through.
type FlowStep struct {
	Storage
	Path  *Step // where the value lies in what the storage has
	First bool  // the value comes straight from where it is written
}

// Use is something done with a value other than handing it on.
type Use struct {
	Kind UseKind
	// Node is the expression that is, or holds, the value. For some uses it is the def, class or binding
	// that is to blame.
	Node syntax.Node
}

// UseKind says what a Use does.
type UseKind uint8

// The kinds of Use. Those up to UseRead can be uses of a container that the value lies in.
const (
	UseUnknown     UseKind = iota // unknown code gets it, and may change or keep it
	UseExported                   // a public name of an installable package leads to it
	UseTransformed                // a transformation looks at it
	UsePatched                    // the program replaces the code that gets it
	UseChanged                    // it is read early, and something in it may change afterwards
	UseLimit                      // the evaluation ran out of its bounds
	UseRead                       // it is printed, compared, copied or iterated
	UseTruth                      // if x, x or y
	UseTypeTest                   // isinstance(x, T), getattr(x, name)
	UseAttribute                  // x.name, read or written
	UseItem                       // x[k], read or written
	UseExtend                     // x += y, x |= y
	UseCall                       // x(...), output.apply(x)
	UseDefault                    // it is the default of a field, which must not be a dict
	UseReference                  // ResourceOptions(parent=x), and the like
)

// Flow returns what happens to the value of e. For a list, a dict or an Args object that is on record;
// for any other value the programs are evaluated again, with a mark on it.
func (r *Resolver) Flow(e syntax.Expr) *Flow {
	if r.flows[e] == nil {
		if r.makesContainer(e) {
			r.flows[e] = r.flowOf(r.object, Literal{e}, nil, r.factsOf(r.SourceOf(e)).gaveUp)
		} else if places, _, _ := r.ascend(e); places != nil && !r.strict {
			r.flows[e] = &Flow{Sinks: places}
		} else {
			r.flows[e] = r.trace(e, r.jobsOf(r.SourceOf(e), r.strict))
		}
	}
	return r.flows[e]
}

func (r *Resolver) makesContainer(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Dict, *syntax.Seq, *syntax.Comp:
		return true
	case *syntax.Call:
		return r.ArgsClass(e) != nil || r.Value(e) == Literal{e}
	case *syntax.Binary:
		return r.object(Literal{e}) != noFacts || slices.ContainsFunc([]syntax.Expr{e.Left, e.Right}, func(operand syntax.Expr) bool {
			literal, _ := r.Value(operand).(Literal)
			_, isList := literal.Expr.(*syntax.Seq)
			return isList && e.Op == "+"
		})
	}
	return false
}

func (r *Resolver) trace(e syntax.Expr, jobs []job) *Flow {
	jobs = slices.Clone(jobs)
	for i := range jobs {
		jobs[i].traced = e
	}
	results := r.results(jobs)
	byTree := map[syntax.Node]*facts{}
	factsAt := func(n syntax.Node) *facts {
		if root := syntax.Root(n); byTree[root] == nil {
			byTree[root] = mergeFacts(r.SourceOf(n), results, r.strict)
		}
		return byTree[syntax.Root(n)]
	}
	object := func(v Value) *objectFacts {
		if at := madeAt(v); at != nil && r.SourceOf(at) != nil {
			return factsAt(at).object(v)
		}
		return noFacts
	}
	return r.flowOf(object, implicit{e, "traced", tracerKind}, nil, factsAt(e).gaveUp)
}

// flowOf returns the flow of what lies at inner in the containers that v stands for.
func (r *Resolver) flowOf(object func(Value) *objectFacts, v Value, inner *Step, gaveUp syntax.Node) *Flow {
	own := object(v)
	flow := &Flow{Escapes: slices.Clip(own.uses)}
	seen := map[Sink]bool{}
	for _, arrival := range own.arrivals {
		path, t := inner, arrival.trail
		for ; t.inlet == nil; t = t.outer {
			path = t.step.before(path)
		}
		for _, place := range r.placesAt(t.inlet, path) {
			if !seen[place] {
				seen[place], flow.Sinks = true, append(flow.Sinks, place)
			}
		}
	}
	if r.strict && len(flow.Sinks) == 0 && r.IsDict(v) {
		return flow // no rewrite concerns it
	}
	if !r.addSteps(flow, object, v, inner) {
		gaveUp = madeAt(v)
	}
	if gaveUp != nil {
		flow.Escapes = append([]Use{{UseLimit, gaveUp}}, flow.Escapes...)
	}
	return flow
}

// maxWaysUp is how many different containers around one value are followed.
const maxWaysUp = 100_000

// addSteps goes up through the containers around v, and reports whether it has come to the end.
func (r *Resolver) addSteps(flow *Flow, object func(Value) *objectFacts, v Value, inner *Step) bool {
	type way struct {
		container Value
		shape     string
		direct    bool
	}
	seen, carried, around := map[way]bool{}, map[way]map[Storage]bool{}, map[Value]bool{}
	complete := true
	var climb func(v Value, path *Step, direct bool)
	climb = func(v Value, path *Step, direct bool) {
		if complete = complete && len(seen) <= maxWaysUp && len(around) <= maxRounds; !complete {
			return
		}
		here := way{v, path.Shape(), direct}
		if around[v] || seen[here] {
			return
		}
		seen[here], around[v] = true, true
		defer delete(around, v)
		for _, h := range object(v).storages {
			key := way{nil, here.shape, direct && h.first}
			if carried[key] == nil {
				carried[key] = map[Storage]bool{}
			}
			if !carried[key][h.Storage] {
				carried[key][h.Storage], flow.Steps = true, append(flow.Steps, FlowStep{h.Storage, path, key.direct})
			}
		}
		for _, owner := range object(v).owners {
			if !path.Passes(InArgs) {
				flow.inArgs = append(flow.inArgs, r.placesInArgs(owner.step, path)...)
			}
			climb(owner.container, owner.step.before(path), direct && owner.direct)
		}
	}
	climb(v, inner, true)
	return complete
}

// placesInArgs returns the places at path below a field of an Args object, if step leads into one.
func (r *Resolver) placesInArgs(step Step, path *Step) []Sink {
	if step.Kind != InArgs || step.Class.ByName(step.Key) == nil {
		return nil
	}
	property := step.Class.ByName(step.Key)
	within, _ := step.In.(*syntax.Call)
	return r.descend(nil, Sink{Type: property.Type, Property: property, Owner: step.Class, Within: within}, path)
}

// ascend follows e out through the literals and Args calls that it is written in. It returns the places that it
// has in the call of an SDK that they end in, or else the outermost of them and the path to e in that.
func (r *Resolver) ascend(e syntax.Expr) (places []Sink, outermost syntax.Expr, path *Step) {
	outermost = e
	for at := e; ; {
		var step Step
		switch p := at.Parent().(type) {
		case *syntax.IfExp:
			if at == p.Test {
				return nil, outermost, path
			}
			at = p
			continue
		case *syntax.Seq:
			step, at = Step{Kind: InList, Index: -1}, p
			if p.Kind == syntax.Tuple {
				step.Index = 0
			}
		case *syntax.Item:
			key, known := r.StringValue(p.Key)
			if at != p.Value || !known {
				return nil, outermost, path
			}
			at = p.Parent().(*syntax.Dict)
			step = Step{Kind: InDict, Key: key, Known: true, In: at}
		case *syntax.Arg:
			call, _ := p.Parent().(*syntax.Call)
			var callee *Callee
			if call != nil {
				callee = r.calleeOf(onlyValue(r.libraryName(call.Func)))
			}
			if callee == nil || callee.Property(p) == nil {
				return nil, outermost, path
			}
			if callee.Kind != ArgsCall {
				return r.placesAt(&inlet{root: call, callee: callee, arg: p, property: callee.Property(p)}, path), nil, nil
			}
			step, at = Step{Kind: InArgs, Key: p.Keyword.Text, Known: true, In: call, Class: callee.Params}, call
		default:
			return nil, outermost, path
		}
		outermost, path = at, step.before(path)
	}
}

func onlyValue(vals set) Value {
	v, _ := only[Value](vals)
	return v
}

// Expected returns the places where the value of e ends up. Where it is not seen to reach a
// resource or a function, the Args calls around it and the annotations on its way stand in.
func (r *Resolver) Expected(e syntax.Expr) []Sink {
	places, outermost, path := r.ascend(e)
	if places != nil && !r.strict {
		return places
	}
	if r.strict || r.makesContainer(e) {
		places = r.expectedBy(r.Flow(e))
	} else if outermost != e {
		places = r.expectedBy(r.flowOf(r.object, Literal{outermost}, path, nil))
	}
	for step := path; len(places) == 0 && step != nil; step = step.Next {
		if !step.Next.Passes(InArgs) {
			places = r.placesInArgs(*step, step.Next)
		}
	}
	if len(places) > 0 || r.strict || r.makesContainer(e) {
		return places
	}
	// Its own file is evaluated first, since others can see it only through a function's result or a name.
	flow := r.trace(e, []job{{kind: runWhole, source: r.SourceOf(e)}})
	if len(flow.Sinks) == 0 && !r.standsAlone(r.SourceOf(e)) && slices.ContainsFunc(flow.Steps, func(c FlowStep) bool {
		return c.Kind != Variable || r.SourceOf(c.Node).Binding(c.Node).TopLevel
	}) {
		flow = r.Flow(e)
	}
	return r.expectedBy(flow)
}

func (r *Resolver) expectedBy(flow *Flow) (places []Sink) {
	if len(flow.Sinks) > 0 {
		return flow.Sinks
	}
	if len(flow.inArgs) > 0 {
		return flow.inArgs
	}
	for _, c := range flow.Steps {
		for _, annotation := range r.Annotations(c.Storage) {
			if t := r.annotationType(annotation); t != nil {
				places = r.descend(places, Sink{Type: t, Annotation: true}, c.Path)
			}
		}
	}
	return slices.DeleteFunc(places, func(p Sink) bool { return p.Type.Kind == catalog.KindAny })
}
