package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

type storeRecord struct {
	cell *cell
	content
	dead bool
}

// noteTried notes something that c holds for a time, and so may hold when an exception is caught.
func (ev *evaluator) noteTried(c *cell, v content) {
	if ev.tries > 0 && (!c.local || c.born < ev.triedAt) {
		ev.stores = append(ev.stores, storeRecord{c, v, ev.dead > 0})
	}
}

// guarded runs body, and returns the state in which it ends and the one in which it may raise. Since any
// expression may, that has all that body stores.
func (ev *evaluator) guarded(at syntax.Node, body func()) (ended, raised state) {
	start, first, outer := ev.save(), len(ev.stores), ev.triedAt
	if ev.tries, ev.triedAt = ev.tries+1, ev.clock; ev.tries == 1 {
		ev.outermostTry = ev.clock
	}
	body()
	ev.tries, ev.triedAt = ev.tries-1, outer
	ended = ev.state
	ev.join(start, ended) // an object that body makes exists in both, as it was left
	ev.state = state{ev.at, start.when.sometimes(at), start.dead}
	for _, s := range ev.stores[first:] {
		if ev.steps++; s.cell.retired {
			continue
		}
		v := s.content
		if s.dead && start.dead == 0 {
			v.vals, v.flags = filter(v.vals, ev.survives), 0
		}
		if o := s.cell.owner; o != nil && o.own.flags&alive == 0 {
			ev.set(&o.own, content{flags: alive, since: o.own.born})
		}
		if merged := s.cell.merged(v); merged.exceeds(s.cell.content) {
			ev.set(s.cell, merged)
		}
	}
	if ev.tries == 0 {
		ev.stores = ev.stores[:0]
	}
	raised = ev.state
	ev.restore(ended)
	return ended, raised
}

func (ev *evaluator) try(s *syntax.Try) {
	if len(s.Finally) == 0 {
		ev.tryExcept(s)
		return
	}
	e := ev.exits
	returns, breaks, continues := len(e.returns), len(e.breaks), len(e.continues)
	ended, raised := ev.guarded(s, func() { ev.tryExcept(s) })
	finish := func(from state) state { return ev.branchBlock(from, from.dead, s.Finally) }
	for i := range len(e.returns) - returns {
		e.returns[returns+i].state = finish(e.returns[returns+i].state)
	}
	for i := range len(e.breaks) - breaks {
		e.breaks[breaks+i] = finish(e.breaks[breaks+i])
	}
	for i := range len(e.continues) - continues {
		e.continues[continues+i] = finish(e.continues[continues+i])
	}
	finish(raised)
	ev.restore(finish(ended))
}

func (ev *evaluator) tryExcept(s *syntax.Try) {
	if len(s.Handlers) == 0 {
		ev.block(s.Body)
		return
	}
	ended, raised := ev.guarded(s, func() { ev.block(s.Body) })
	ends := []state{ev.branchBlock(ended, ended.dead, s.Else)}
	for _, h := range s.Handlers {
		if ev.restore(raised); h.Type != nil {
			ev.eval(h.Type)
		}
		if h.Name != nil {
			ev.bind(h.Name, unknown)
		}
		ev.block(h.Body)
		ends = append(ends, ev.state)
	}
	ev.join(ends...)
}

func (ev *evaluator) with(s *syntax.With) {
	swallows := false
	var managers set
	for _, item := range s.Items {
		vals := ev.eval(item.Context)
		call, _ := item.Context.(*syntax.Call)
		swallows = swallows || call == nil || !slices.Contains(transparentManagers, syntax.LastName(call.Func))
		managers = union(managers, vals)
		if entered := ev.enterManagers(vals, item.Context); item.Target != nil {
			ev.assign(item.Target, entered, nil)
		}
	}
	exit := func(from state) state {
		if ev.restore(from); from.reachable() {
			ev.switchedAt = ev.tick()
			for _, v := range managers {
				ev.callHook(v, "__exit__", s.Items[0].Context, unknown, unknown, unknown)
			}
		}
		return ev.state
	}
	if !swallows {
		ev.block(s.Body)
		return
	}
	ended, raised := ev.guarded(s, func() { ev.block(s.Body) })
	ev.join(exit(ended), exit(raised))
}

// transparentManagers are the usual context managers that let every exception through.
var transparentManagers = []string{"open", "TemporaryDirectory", "NamedTemporaryFile", "urlopen", "ZipFile"}

func (ev *evaluator) enterManagers(vals set, at syntax.Expr) set {
	return ev.choose(vals, at, func(v Value) set {
		if o, ok := v.(*object); ok && o.kind == iteratorKind { // of contextlib.contextmanager
			return ev.orMissing(ev.elements(set{o}, at))
		}
		if entered, ok := ev.callHook(v, "__enter__", at); ok {
			return entered
		}
		ev.escape(set{v}, at)
		return unknown
	})
}

// noteInitial is noteTried for what an object that is made under the try holds before it is changed or narrowed.
func (ev *evaluator) noteInitial(c *cell) {
	if ev.tries > 0 && c.owner != nil && c.born > ev.outermostTry && len(c.vals) > 0 {
		ev.stores = append(ev.stores, storeRecord{c, c.content, false})
	}
}
