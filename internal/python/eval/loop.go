package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// A loop over a known sequence is unrolled if it has at most maxRounds, and makes at most
// maxNestedRounds with the loops around it.
const (
	maxRounds       = 128
	maxNestedRounds = 1024
)

// loop is one pass over the body of a loop of unknown length.
type loop struct {
	outer            *loop
	start, outermost int32
	made             []*bool // the marks that say "several" of all that the pass has made
	facts            []factUse
	unsettled        bool // a task of this pass may change what the pass has read
}

// summaries are the objects and frames that stand for many, by the place that makes them.
type summaries struct {
	objects map[allocation]*object
	frames  map[allocation]*frame
}

func newSummaries() *summaries {
	return &summaries{map[allocation]*object{}, map[allocation]*frame{}}
}

// repeats has a mark set at the end of the pass, since each round makes its own of what it marks.
func (ev *evaluator) repeats(mark *bool) {
	if ev.loop != nil {
		ev.loop.made = append(ev.loop.made, mark)
	}
}

// repeat runs body any number of times, and leaves the state in which the next round would start.
//
// Most loops read nothing that an earlier round has changed, and then one pass with objects of its own
// stands for every round. Otherwise the passes go on, with summaries, until nothing that is read grows.
// It returns the conditions of the passes that nothing leaves early.
func (ev *evaluator) repeat(at syntax.Node, body func()) (rounds []*condition) {
	e, outer, summaries, repeated := ev.exits, ev.loop, ev.summaries, ev.repeated
	continues := e.continues
	ev.repeated = true
	for stable := false; !stable; {
		head := ev.save()
		l := &loop{outer: outer, start: ev.tick()}
		if l.outermost = l.start; outer != nil {
			l.outermost = outer.outermost
		}
		returns, breaks := len(e.returns), len(e.breaks)
		round := head.when.sometimes(at)
		ev.loop, e.continues, ev.when = l, nil, round
		if body(); ev.reachable() && len(e.returns) == returns && len(e.breaks) == breaks {
			rounds = append(rounds, round)
		}
		ev.loop = outer
		for _, mark := range l.made {
			*mark = true
		}
		grown := slices.DeleteFunc(slices.Clone(ev.join(slices.Concat([]state{head, ev.state}, e.continues)...)), func(j joined) bool {
			return !j.all.exceeds(j.first) && j.cell.born < l.start
		})
		stable = !l.unsettled && !slices.ContainsFunc(grown, l.wasRead) && !slices.ContainsFunc(l.facts, ev.isStale)
		for _, use := range l.facts {
			if outer != nil && use.since < outer.start {
				outer.facts = append(outer.facts, use)
			}
		}
		next := ev.state
		for i := returns; i < len(e.returns); i++ {
			e.returns[i].state = ev.afterRounds(e.returns[i].state, l, grown)
		}
		for i := breaks; i < len(e.breaks); i++ {
			e.breaks[i] = ev.afterRounds(e.breaks[i], l, grown)
		}
		if ev.restore(next); !stable && ev.summaries == nil {
			ev.summaries = newSummaries()
		}
	}
	e.continues, ev.summaries, ev.repeated = continues, summaries, repeated
	return rounds
}

// wasRead reports whether the pass read what a cell had before it.
func (l *loop) wasRead(j joined) bool {
	exposed := func(c *cell) bool { return c != nil && c.exposedAt >= l.start && c.exposedSince < l.start }
	c := j.cell
	return exposed(c) || c.owner != nil && (exposed(c.owner.shape) || c.keyless && exposed(c.owner.anyKey))
}

// afterRounds adds to a state that leaves a loop what earlier rounds may have done.
func (ev *evaluator) afterRounds(s state, l *loop, grown []joined) state {
	if !s.reachable() {
		return s
	}
	ev.restore(s)
	ev.steps += len(grown)
	for _, own := range []bool{false, true} {
		for _, j := range grown {
			switch c := j.cell; {
			case c.isOwn() != own:
			case c.owner != nil && c.owner.own.flags&alive == 0:
				ev.write(c, j.all)
			case c.since < l.start:
				ev.write(c, c.merged(j.all))
			}
		}
	}
	return ev.state
}

// forEach runs body on each of items, and leaves the state in which they have run out.
func (ev *evaluator) forEach(items []item, at syntax.Node, body func(item)) {
	if len(items) == 0 {
		ev.deadRound(at, body)
		return
	}
	if len(items) > maxRounds || len(items)*ev.rounds > maxNestedRounds || ev.region != nil || ev.steps > ev.budget/4 {
		items = []item{anyNumberOf(valuesOf(items))}
	}
	if slices.ContainsFunc(items, func(it item) bool { return it.many }) {
		// What the body makes of a known item may differ in each round, although it looks constant.
		anonymous := !slices.ContainsFunc(valuesOf(items), func(v Value) bool {
			s, isScalar := v.(scalar)
			o, isObject := v.(*object)
			return isScalar && s.text != anyText && s.kind != model.Null || isObject && !o.declared
		})
		for _, round := range ev.repeat(at, func() { body(item{vals: valuesOf(items)}) }) {
			if anonymous {
				round.repeats()
			}
		}
		return
	}
	e, context, rounds := ev.exits, ev.context, ev.rounds
	continues := e.continues
	ev.rounds *= len(items)
	for i, it := range items {
		if !ev.reachable() {
			break
		}
		ev.context, e.continues = context, nil
		ev.context = ev.enter(at, nil, i)
		if it.optional {
			var yes, no state
			yes, no = ev.fork(at, !allDead(it.vals), true)
			ev.restore(yes)
			e.continues = append(e.continues, no)
		}
		body(it)
		ev.join(append(e.continues, ev.state)...)
	}
	e.continues, ev.context, ev.rounds = continues, context, rounds
}

func allDead(vals set) bool {
	return len(vals) > 0 && !slices.ContainsFunc(vals, func(v Value) bool { o, ok := v.(*object); return !ok || !o.dead })
}

// deadRound evaluates the body of a loop over nothing.
func (ev *evaluator) deadRound(at syntax.Node, body func(item)) {
	yes, no := ev.fork(at, false, true)
	if ev.region != nil || !ev.isSpent(yes, ev.dead, at) {
		e := ev.exits
		continues := e.continues
		e.continues = nil
		ev.restore(yes)
		body(item{vals: ev.missing()})
		ev.join(append(e.continues, ev.state, no)...)
		e.continues = continues
	}
}

// forAll is forEach over the iterables vals, which body may change.
func (ev *evaluator) forAll(vals set, iterable, at syntax.Node, body func(item)) {
	items := ev.iterate(vals, iterable)
	start, from, switches := ev.clock, drawnFrom(vals), slices.ContainsFunc(vals, mayRunCode)
	outer, round, unrolled := ev.loop, 0, true
	each := func(it item) {
		if switches {
			ev.switchedAt = ev.tick()
		}
		if unrolled = ev.loop == outer; unrolled && touchedSince(from, start) {
			now := ev.iterate(vals, iterable)
			if round < len(now) && !now[round].many && now[round].optional == it.optional {
				now = now[round : round+1]
			}
			it.vals = union(it.vals, valuesOf(now))
		}
		round++
		body(it)
	}
	ev.forEach(items, at, each)
	hasGrown := func(o *object) bool { return o.grewAt > start }
	if ev.reachable() && (slices.ContainsFunc(from, hasGrown) || !unrolled && touchedSince(from, start)) {
		ev.repeat(at, func() { each(item{vals: ev.elements(vals, iterable)}) })
	}
}

func (ev *evaluator) forStatement(s *syntax.For) {
	tasks := len(ev.tasks)
	vals := ev.eval(s.Iter)
	ev.withBreaks(s.Else, func() {
		ev.forAll(vals, s.Iter, s, func(it item) {
			ev.assign(s.Target, it.vals, nil)
			ev.block(s.Body)
		})
	})
	ev.consumed(s, tasks)
}

func (ev *evaluator) whileStatement(s *syntax.While) {
	e := ev.exits
	ev.withBreaks(s.Else, func() {
		// The ways out at the test are kept among the breaks, so that repeat completes them too.
		var atTest []int
		ev.repeat(s, func() {
			base := ev.dead
			yes, no := ev.branch(s.Test)
			if c, ok := s.Test.(*syntax.Const); !ok || c.Kind != syntax.True {
				atTest, e.breaks = append(atTest, len(e.breaks)), append(e.breaks, no)
			}
			ev.state = ev.branchBlock(yes, base, s.Body)
		})
		when := ev.when
		var ends []state
		for _, i := range atTest {
			ends, e.breaks[i] = append(ends, e.breaks[i]), state{}
		}
		if ev.join(ends...); ev.reachable() {
			ev.when = when
		}
	})
}

// withBreaks runs a loop and its else, and joins the breaks in.
func (ev *evaluator) withBreaks(otherwise []syntax.Stmt, loop func()) {
	e, when := ev.exits, ev.when
	outer, returns := e.breaks, len(e.returns)
	e.breaks = nil
	loop()
	breaks := e.breaks
	e.breaks = outer
	if ev.join(append(breaks, ev.branchBlock(ev.state, ev.dead, otherwise))...); ev.reachable() && len(e.returns) == returns {
		ev.when = when
	}
}

func (ev *evaluator) comprehension(c *syntax.Comp) set {
	tasks := len(ev.tasks)
	first := ev.eval(c.Clauses[0].Iter)
	k := sequenceKinds[c.Kind]
	result := ev.container(k, c, "", nil)
	run := func() {
		outer, when := ev.exits, ev.when
		ev.exits = &exits{}
		ev.clauses(c, 0, first, result)
		ev.exits, ev.when = outer, when
	}
	if k == iteratorKind {
		ev.produce(c, run)
	} else {
		run()
	}
	ev.consumed(c, tasks)
	return set{result}
}

func (ev *evaluator) clauses(c *syntax.Comp, i int, iterable set, result *object) {
	clause := c.Clauses[i]
	ev.forAll(iterable, clause.Iter, clause, func(it item) {
		ev.assign(clause.Target, it.vals, nil)
		ends := make([]state, 0, len(clause.Ifs)+1)
		for _, test := range clause.Ifs {
			yes, no := ev.branch(test)
			ends = append(ends, no)
			ev.restore(yes)
		}
		switch {
		case i+1 < len(c.Clauses):
			ev.clauses(c, i+1, ev.eval(c.Clauses[i+1].Iter), result)
		case c.Kind == syntax.DictComp:
			ev.put(result, ev.dictItem(c.Key, c.Elem), false)
		default:
			vals := ev.eval(c.Elem)
			if c.Kind == syntax.Set {
				ev.inspect(vals, c.Elem)
			}
			ev.push(result, item{slot: slot{valueAt: c.Elem, many: c.Kind == syntax.Set}, vals: vals})
			if ev.task != nil && ev.task.at == syntax.Node(c) {
				ev.pause()
			}
		}
		ev.join(append(ends, ev.state)...)
	})
}
