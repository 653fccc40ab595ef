package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Unknown code could call the methods of an object that it has, or a function that it decorates, but most likely does
// not. So such a call is evaluated once, when the program has ended, and is undone. If it then turns out to exchange
// a None with the program, its time matters: the job starts again, with that call as a task.

// A postponedKey is a function and, for a method, the class.
type postponedKey [2]syntax.Node

type postponed struct {
	state
	key postponedKey
	use Use
	run func() set

	escapedAt, began int32
	repeats          bool // it is for a further instance or closure, which matters only if it makes an Args object or stores into what is shared
	missedNone       bool // it has read a cell from which the program has taken a None since escapedAt
	stored           set  // what it has put or moved in cells that are not its own
	removedKey       bool // from a dict that the program reads, where get() then gives None
}

// postponement is the evaluator's state for such calls.
type postponement struct {
	postponed []*postponed
	matters   map[postponedKey]bool // of each that was ever postponed: whether its repeats are evaluated
	watched   *postponed            // the one that is running, if its time could matter
	timely    []postponedKey        // those that this attempt evaluates as tasks
	untimely  []postponedKey        // those that the next one has to
}

// postpone has run evaluated when the running code has ended.
func (ev *evaluator) postpone(key postponedKey, u Use, run func() set) {
	if !ev.mayCallUnseen(ev.fileAt(key[0])) || ev.silent || ev.dead > 0 || ev.floor != 0 {
		return
	}
	if slices.Contains(ev.timely, key) {
		ev.outsideTask(u, run)
		return
	}
	_, repeats := ev.matters[key]
	if !repeats {
		ev.matters[key] = false
	} else if ev.hypothetical || !ev.isWatchable(u) {
		return
	}
	p := &postponed{key: key, use: u, run: run, repeats: repeats, escapedAt: ev.tick()}
	if ev.watched != nil { // it may run as early as the call that hands it out
		p.escapedAt = ev.watched.escapedAt
	}
	ev.postponed = append(ev.postponed, p)
}

// isWatchable reports whether a call by the code that u stands for can come in the middle of a program that deploys.
func (ev *evaluator) isWatchable(u Use) bool {
	return !ev.policy.lenient && u.Kind != UseExported && ev.region == nil
}

func (ev *evaluator) runPostponed() {
	if len(ev.postponed) == 0 {
		return
	}
	final := ev.save()
	for len(ev.postponed) > 0 {
		p := ev.postponed[0]
		if ev.postponed = ev.postponed[1:]; p.repeats && !ev.matters[p.key] {
			continue
		}
		if !p.reachable() {
			p.state = final
		}
		ev.restore(p.state)
		if p.began = ev.tick(); ev.isWatchable(p.use) {
			ev.watched = p
		}
		ev.hypothetically(p.use.Node, func() {
			ev.escaping, ev.root = ev.escaping+1, true
			ev.escapeAs(p.run(), p.use)
		})
		ev.matters[p.key] = ev.matters[p.key] || ev.argsMadeAt > p.began || len(p.stored) > 0
		ev.watched = nil
		if ev.argsMadeAt > p.escapedAt && (p.removedKey || ev.hasEverHeldNone(p.stored)) || p.missedNone && ev.argsMadeAt > p.began {
			ev.untimely = append(ev.untimely, p.key)
		}
	}
	ev.restore(final)
}

// noteWatchedRead is for each read of a cell that is not local, while a call is watched.
func (ev *evaluator) noteWatchedRead(c *cell) {
	p := ev.watched
	if p.missedNone || c.born > p.began || c.changedAt < p.escapedAt || slices.ContainsFunc(c.vals, isNone) {
		return
	}
	for h := c.history; h != nil; h = h.earlier {
		ev.steps++
		if h.since < p.began && !h.dead && slices.ContainsFunc(h.vals, isNone) {
			p.missedNone = true
		}
		if h.since < p.escapedAt {
			return
		}
	}
}

// noteWatchedStore is the same for a store. The code that has read c has not seen the objects, so they count as used.
func (ev *evaluator) noteWatchedStore(c *cell, stored content) {
	p := ev.watched
	if c.born > p.began || ev.dead > 0 || c.owner == ev.outside.cells {
		return
	}
	if c.isOwn() && stored.flags&^c.flags&(escaped|reordered) != 0 && c.born < p.escapedAt && len(c.owner.entries) > 1 {
		stored.vals = each(c.owner.entries, func(e *entry) set { return e.vals }) // any of them may stand in another's place
	} else if c.watcher != 0 || c.lastRead() > p.escapedAt {
		p.removedKey = p.removedKey || c.present() && !stored.present() && c.owner != nil && !c.owner.sequence
		for _, v := range stored.vals {
			if o, ok := v.(*object); ok && o.kind <= argsKind && o.own.born < p.began {
				ev.noteRead(o, p.use, true)
			}
		}
	}
	p.stored = append(p.stored, stored.vals...)
}

// hasEverHeldNone reports whether a None is among vals, or has been anywhere inside them at any time. One that only stands
// for a call which is not followed does not count.
func (ev *evaluator) hasEverHeldNone(vals set) bool {
	ev.walks++
	for queue := slices.Clone(vals); len(queue) > 0; queue = queue[1:] {
		if ev.steps++; isNone(queue[0]) && !ev.skipped[NoneOrigin(queue[0])] {
			return true
		}
		if o, ok := queue[0].(*object); ok && o.visit != ev.walks && o.showsNone() {
			o.visit = ev.walks
			for _, e := range o.entries {
				queue = append(queue, e.ever()...)
			}
		}
	}
	return false
}
