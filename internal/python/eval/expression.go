package eval

import (
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// eval returns what e can be. The state is reachable afterwards, though it may be dead.
func (ev *evaluator) eval(e syntax.Expr) set {
	ev.step(e)
	ev.depth++
	vals := ev.compute(e)
	ev.depth--
	if !isLiteral(e) {
		ev.record(e, vals)
	}
	if ev.job.marks != nil {
		return ev.noteMarks(e, vals)
	}
	if e == ev.job.traced {
		return union(vals, set{ev.tracer})
	}
	return vals
}

// isLiteral reports whether e is the same value to a query in every run.
func isLiteral(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Const, *syntax.Str, *syntax.Dict, *syntax.Seq, *syntax.Comp, *syntax.Unary, *syntax.Compare:
		return true
	}
	return false
}

func (ev *evaluator) compute(e syntax.Expr) set {
	switch e := e.(type) {
	case *syntax.Name:
		return ev.withFacts(e, ev.name(e))
	case *syntax.Const:
		return ev.constant(e)
	case *syntax.Str:
		return ev.stringLiteral(e)
	case *syntax.Attribute:
		owners := ev.eval(e.Value)
		ev.use(owners, UseAttribute, e.Value)
		stores := ev.keyStoreCount
		vals := ev.attributes(owners, e.Attr.Text, e)
		if ev.owners = owners; ev.keyStoreCount != stores { // a property that changes something
			return vals
		}
		return ev.withFacts(e, vals)
	case *syntax.Subscript:
		owners := ev.eval(e.Value)
		vals := ev.getItems(e, owners, ev.eval(e.Index))
		ev.owners = owners
		return ev.withFacts(e, vals)
	case *syntax.Call:
		return ev.callExpression(e)
	case *syntax.Dict:
		return ev.dictLiteral(e)
	case *syntax.Seq:
		return ev.sequenceLiteral(e)
	case *syntax.Comp:
		return ev.comprehension(e)
	case *syntax.Binary:
		return ev.operate(e.Op, ev.eval(e.Left), ev.eval(e.Right), e.Left, e.Right, e)
	case *syntax.Unary:
		return ev.unary(e)
	case *syntax.Compare:
		return ev.decide(e)
	case *syntax.BoolOp:
		return ev.shortCircuit(e)
	case *syntax.IfExp:
		base := ev.dead
		yes, no := ev.branch(e.Test)
		return ev.merge(ev.arm(yes, base, e.Then), ev.arm(no, base, e.Else))
	case *syntax.Walrus:
		vals := ev.eval(e.Value)
		ev.bind(e.Target, vals)
		return vals
	case *syntax.Lambda:
		return set{ev.newFunction(e)}
	case *syntax.Await:
		awaited := ev.eval(e.Value)
		ev.switchedAt = ev.tick()
		return ev.orMissing(ev.resolve(awaited, e))
	case *syntax.Yield:
		return ev.yield(e)
	}
	syntax.Children(e, func(child syntax.Node) {
		if part, ok := child.(syntax.Expr); ok {
			ev.escape(ev.eval(part), part)
		}
	})
	return unknown
}

// arm evaluates e from a state, as branchBlock does statements.
func (ev *evaluator) arm(from state, base int, e syntax.Expr) outcome {
	if ev.isSpent(from, base, e) {
		return outcome{}
	}
	ev.restore(from)
	vals := ev.eval(e)
	return outcome{ev.state, vals}
}

// decide returns the bool that a test gives.
func (ev *evaluator) decide(test syntax.Expr) set {
	yes, no := ev.branch(test)
	ev.join(yes, no)
	return boolean(yes.dead <= no.dead, no.dead <= yes.dead, test)
}

func (ev *evaluator) shortCircuit(e *syntax.BoolOp) set {
	base, last := ev.dead, len(e.Values)-1
	outcomes := make([]outcome, 0, len(e.Values))
	for _, operand := range e.Values[:last] {
		ends, goesOn := ev.operand(operand)
		if e.Op == "and" {
			ends, goesOn = goesOn, ends
		}
		outcomes = append(outcomes, ends)
		ev.restore(goesOn.state)
	}
	return ev.merge(append(outcomes, ev.arm(ev.state, base, e.Values[last]))...)
}

// operand is branch for a test whose value is needed too.
func (ev *evaluator) operand(e syntax.Expr) (yes, no outcome) {
	isBool := false
	switch e := e.(type) {
	case *syntax.Compare:
		isBool = true
	case *syntax.Unary:
		isBool = e.Op == "not"
	case *syntax.Call:
		isBool = isTypeTest(e)
	}
	if isBool {
		yes.state, no.state = ev.branch(e)
		yes.vals, no.vals = boolean(true, false, e), boolean(false, true, e)
		return yes, no
	}
	s := ev.probe(e)
	ev.use(s.vals, UseTruth, e)
	truth := ev.truthOf(s.vals, e)
	yes.vals = filter(s.vals, func(v Value) bool { can, _ := truth(v); return can })
	no.vals = filter(s.vals, func(v Value) bool { _, can := truth(v); return can })
	yes.state, no.state = ev.test(e, s, truth)
	return yes, no
}

func (ev *evaluator) dictLiteral(d *syntax.Dict) set {
	items := make([]item, 0, len(d.Items))
	var sources set
	for _, it := range d.Items {
		if it.Key != nil {
			items = append(items, ev.dictItem(it.Key, it.Value))
			continue
		}
		vals := ev.eval(it.Value)
		items, sources = append(items, ev.entriesOf(vals, it.Value)...), union(sources, vals)
	}
	return set{ev.container(dictKind, d, "", items).copiedFrom(sources)}
}

func (ev *evaluator) dictItem(key, value syntax.Expr) item {
	keys := ev.eval(key)
	ev.inspect(keys, key)
	it := item{slot: keySlot(orUnknown(keys), key), vals: ev.eval(value)}
	it.valueAt = value
	return it
}

var sequenceKinds = map[syntax.SeqKind]kind{
	syntax.List: listKind, syntax.Tuple: tupleKind, syntax.Set: setKind, syntax.Generator: iteratorKind, syntax.DictComp: dictKind,
}

func (ev *evaluator) sequenceLiteral(s *syntax.Seq) set {
	items := make([]item, 0, len(s.Elems))
	for _, elem := range s.Elems {
		if starred, ok := elem.(*syntax.Starred); ok {
			items = append(items, ev.iterate(ev.eval(starred.Value), starred.Value)...)
		} else {
			items = append(items, item{slot: slot{valueAt: elem}, vals: ev.eval(elem)})
		}
	}
	if s.Kind == syntax.Set {
		items = ev.distinct(items, s)
	}
	return set{ev.container(sequenceKinds[s.Kind], s, "", items)}
}

func (ev *evaluator) yield(y *syntax.Yield) set {
	items := []item{{vals: none(y)}}
	switch {
	case y.From && y.Value != nil:
		items = ev.iterate(ev.eval(y.Value), y.Value)
	case y.Value != nil:
		items[0] = item{slot: slot{valueAt: y.Value}, vals: ev.eval(y.Value)}
	}
	if ev.exits.yields == nil {
		ev.escape(valuesOf(items), y)
	} else {
		ev.push(ev.exits.yields, items...)
		ev.suspend()
	}
	return union(unknown, none(y)) // what next() sends
}

// choose returns what f gives for any of vals. Each is tried from the same state, and the states are joined.
func (ev *evaluator) choose(vals set, at syntax.Node, f func(Value) set) set {
	if ev.tracer != nil {
		vals = filter(vals, func(v Value) bool { return v != Value(ev.tracer) })
	}
	switch len(vals) {
	case 0:
		return nil
	case 1:
		return f(vals[0])
	}
	start := ev.save()
	maybe := start.when.sometimes(at)
	outcomes := make([]outcome, len(vals))
	for i, v := range vals {
		ev.step(at)
		from := state{start.at, maybe, start.dead}
		if o, ok := v.(*object); ok && o.dead && start.dead == 0 {
			from.dead++
		}
		ev.restore(from)
		result := f(v)
		outcomes[i] = outcome{ev.state, result}
	}
	result := ev.merge(outcomes...)
	if ev.when = start.when; allDead(vals) {
		ev.dead = start.dead
	}
	return result
}
