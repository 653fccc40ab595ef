package eval

import "slices"

// What a task stores only when it runs again comes too late for the code that has read it in between.

// afterLateStore deals with the values that such a store adds to c. Objects escape. A None cannot be made up for, and
// nor can anything that unknown code may have stored in between: then the program is evaluated without order.
func (ev *evaluator) afterLateStore(c *cell, added set) {
	if !ev.isLateForOthers(c) {
		return
	}
	if ev.escaping > 0 && !c.isOwn() && c.born <= ev.task.start || ev.nonesIn(added) != nil || ev.isGenerating() && slices.ContainsFunc(added, isScalar) {
		ev.abortIfRead(c)
	}
	for _, v := range added {
		if o, ok := v.(*object); ok && o.kind != moduleKind {
			ev.escape(set{o}, o.at)
		}
	}
}

// isGenerating reports whether the running task is a generator or the like, which runs in the middle of the program.
// A constant that it gives late may have taken the reader into another branch.
func (ev *evaluator) isGenerating() bool {
	return ev.escaping == 0 && ev.task.place.deferredBy == nil && ev.deferredBy == nil
}

func isScalar(v Value) bool {
	_, ok := v.(scalar)
	return ok
}

// noteTaskStore is for each store in c, or in the sequence whose own cell that is. A None may be late although it
// adds nothing, since the program may have put another there after the read.
func (ev *evaluator) noteTaskStore(c *cell, vals set) {
	if ev.task == nil && ev.region == nil || c.local || ev.dead > 0 {
		return
	}
	if t := ev.task; t != nil && ev.lateFrom == 0 && !t.due {
		t.due = t.feedsItself(c, vals)
	}
	if !slices.ContainsFunc(vals, isNone) {
		return
	}
	switch since, known := ev.taskNones[c]; {
	case ev.lateFrom == 0 && !known:
		ev.taskNones[c] = ev.clock
	case ev.isLateForOthers(c) && (!known || since > max(ev.task.start, ev.task.firstEnd)):
		ev.abortIfRead(c)
	}
}

// feedsItself reports whether t stores, in what it has read, a None or an input that it may also find there: when it
// is called again, or since the program stores the same before t runs, which would not count as a change.
func (t *task) feedsItself(c *cell, vals set) bool {
	matters := func(v Value) bool {
		o, ok := v.(*object)
		return isNone(v) || ok && (o.kind == argsKind || o.kind == dictKind) && o.own.born < t.start
	}
	return slices.ContainsFunc(vals, matters) &&
		slices.ContainsFunc(t.reads, func(read *cell) bool { return read == c || c.isOwn() && read.owner == c.owner })
}

// isLateForOthers reports whether a task is running again, and c belongs to an object of the rest of the program.
func (ev *evaluator) isLateForOthers(c *cell) bool {
	if !ev.isLate(c) || c.owner == nil || c.owner.lazy || c.owner == ev.outside.cells || ev.dead > 0 {
		return false
	}
	return c.born <= ev.task.start || ev.task.firstEnd < c.born && c.born <= ev.task.programEnd
}

func (ev *evaluator) abortIfRead(c *cell) {
	deploys := !ev.hypothetical && ev.frame.file.reachesPulumi && ev.task.place.frame.file.reachesPulumi
	// In an application's other code, what unknown code does with a callback is worth a second evaluation only for a None.
	hasNone := func(e *entry) bool { return slices.ContainsFunc(e.ever(), isNone) }
	matters := deploys || !ev.policy.lenient && (ev.escaping == 0 || !ev.hypothetical && c.owner.sequence && slices.ContainsFunc(c.owner.entries, hasNone))
	if matters && c.owner.readAt > ev.task.start {
		panic(abort{at: ev.task.at})
	}
}
