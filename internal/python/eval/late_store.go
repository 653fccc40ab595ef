package eval

import (
	"cmp"
	"slices"
)

// A task may run at any time after it is made, and so each side has to see what the other stores.
//
// The task sees the program's stores since it watches the cells that it reads, and runs again with all that they
// have held. The program sees the stores of the task's first run: they are announced, which adds them to the cell and
// makes it volatile, so that no later store or test takes them out again.
//
// That leaves a store which only a later run makes. Those that watch the cell run again for it. Any other read is final:
// nothing evaluates it again. Hence the one rule: if a cell gets something that was not announced, and a final read of it
// may come after that, the program is evaluated again as a region, where stores have no order. If that never happens,
// then every read has seen all that can be stored before it, in any order in which the tasks can run.

// noteTaskStore is for each store that a task makes in a cell which is not local.
func (ev *evaluator) noteTaskStore(c *cell, stored content) {
	if ev.dead > 0 {
		return
	}
	if ev.isShared(c) && !c.volatile {
		ev.makeVolatile(c)
	}
	switch {
	case ev.region != nil && ev.region.whole || c.owner != nil && c.owner.lazy && ev.isLate(c):
	case ev.isLate(c):
		if known, ok := ev.again.announced[c]; !ok || !known.covers(stored) {
			ev.abortIfRead(c.lastRead(), c, stored.vals)
		}
	default:
		for t := ev.task; t != nil && t != ev.again; t = t.outer {
			if c.born < max(t.start, t.pausedAt) {
				if t.announced == nil {
					t.announced = map[*cell]content{}
				}
				known, ok := t.announced[c]
				if !ok {
					known, t.stored = c.content, append(t.stored, c)
				}
				t.announced[c] = known.merged(stored)
			}
		}
	}
}

// makeVolatile has the code run again that may have taken something out of c and comes after the running task.
func (ev *evaluator) makeVolatile(c *cell) {
	c.volatile = true
	if ev.region != nil {
		ev.region.grew = true
	}
	for l := ev.loop; l != nil && c.born < l.start; l = l.outer {
		l.unsettled = l.unsettled || c.readAt >= l.start || c.owner != nil && c.owner.openReadAt >= l.start
	}
}

// announce adds to the cells what t has stored on any way through it, also on one that raises or never ends.
func (ev *evaluator) announce(t *task) {
	for _, c := range t.stored {
		if v := c.merged(t.announced[c]); v.exceeds(c.content) {
			ev.write(c, v)
		}
	}
}

// covers reports whether code that has read c was ready for stored.
func (c content) covers(stored content) bool {
	if slices.ContainsFunc(c.vals, IsUnknown) {
		stored.vals = filter(stored.vals, func(v Value) bool { _, isObject := v.(*object); return isObject || isNone(v) || !isData(v) })
	}
	return !c.merged(stored).exceeds(c)
}

// isAnnounced reports whether the first run of the running task has appended the like of it to o. The items of
// an iterator must also come in the same order.
func (ev *evaluator) isAnnounced(o *object, it item) bool {
	repeats := it.many || ev.loop != nil || ev.summaries != nil
	for i := ev.nextAnnounced[o]; i < len(o.entries); i++ {
		ev.steps++
		e := o.entries[i]
		if known, ok := ev.again.announced[&e.cell]; !ok || !known.covers(content{vals: it.vals}) {
			continue
		}
		switch {
		case o.kind != iteratorKind:
			return true
		case e.many:
		case repeats:
			continue
		default:
			i++
		}
		if ev.nextAnnounced == nil {
			ev.nextAnnounced = map[*object]int{}
		}
		ev.nextAnnounced[o] = i
		return true
	}
	return false
}

// lastRead returns the time of the last final read that a store in c would have changed.
func (c *cell) lastRead() int32 {
	readAt := c.readAt
	if s := c.owner; s != nil && c.keyless && !s.sequence {
		readAt = max(s.readAt, s.lookedUpAt)
	} else if s != nil && !c.isOwn() && !c.present() {
		readAt = max(readAt, s.readAt)
	}
	return readAt
}

// abortIfRead is the rule, where readAt is the last final read that a store of vals in c would have changed.
func (ev *evaluator) abortIfRead(readAt int32, c *cell, vals set) {
	t := ev.again
	if s := c.owner; s != nil && s.openReadAt >= t.horizon(c) && !s.blurred && ev.nonesIn(vals) != nil {
		readAt = s.openReadAt
	}
	if readAt >= t.horizon(c) {
		ev.outOfOrder(t, c.owner != ev.outside.cells)
	}
	// Code that nothing calls is evaluated after the tasks, and without these values.
	for _, v := range vals {
		if o, ok := v.(*object); ok && c.born < t.start {
			ev.noteRead(o, Use{UseUnknown, o.at}, true)
		}
	}
}

// A resumedRead is a generator's read of an object of its own that the consumer may have. No later run has that object.
type resumedRead struct {
	task *task
	cell *cell
}

// stampRead sets the time of a final read of s, which may be nil. Code that reads an escaped object is ready for
// anything in it but a None.
func (ev *evaluator) stampRead(s *cells, readAt *int32) {
	if s != nil && s.own.flags&escaped != 0 {
		readAt = &s.openReadAt
	}
	*readAt = ev.clock
}

// noteFinalRead is for a read that is not evaluated again.
func (ev *evaluator) noteFinalRead(c *cell) {
	ev.stampRead(c.owner, &c.readAt)
	for t := ev.task; t != nil && ev.region == nil && ev.dead == 0; t = t.outer {
		if t.start < c.born && c.born < t.pausedAt {
			ev.resumedReads = appendNew(ev.resumedReads, resumedRead{t, c})
		}
	}
}

// checkResumedReads applies the rule to the stores that such a read has not seen.
func (ev *evaluator) checkResumedReads() {
	for _, r := range ev.resumedReads {
		if r.cell.changedAt > r.task.ranAt {
			ev.outOfOrder(r.task, true)
		}
	}
	ev.resumedReads = nil
}

// outOfOrder has the program evaluated again as a region. An application is too large for that: in code that may
// deploy nothing, it is worth it only if an Args call follows, and the store is in one of the program's own objects.
func (ev *evaluator) outOfOrder(t *task, isOwn bool) {
	isApplication := t.place.hypothetical || ev.escaping > 0 && !t.place.frame.file.reachesPulumi
	if !isApplication || isOwn && !ev.policy.lenient && ev.argsMadeAt >= cmp.Or(t.loopStart, t.start) {
		panic(abort{at: t.at})
	}
}
