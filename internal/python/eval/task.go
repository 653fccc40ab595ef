package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// task is code that runs at some later time: the callback of an apply, a generator, a function that
// unknown code has, or Pulumi's reading of a resource's inputs.
//
// It is evaluated where it is made, since its result is needed there. If anything that it read changes
// afterwards, it is evaluated again at the end, where each cell has all that it has held since. late_store.go says
// why that covers every order in which it can run.
type task struct {
	run   func()
	at    syntax.Node
	state state
	place place
	outer *task // the one whose run has made it, or nil
	// remadeBy is the task that was running again when it made this one, or nil. It runs in this one's place.
	remadeBy *task

	start, ranAt int32
	// In a loop, what the cells from before the round have held since loopStart may come after it.
	round, loopStart int32
	pausedAt         int32 // when a generator last yielded; its consumer may have any cell from before
	reads            []*cell
	announced        map[*cell]content // what the first run has left in the cells that it shares
	stored           []*cell           // the keys of announced, in order
	runs, steps      int
	due              bool // it has to run, whatever it has read
	iterates         bool // it gives the items of the iterator at
	// application says that unknown code calls it from code that may deploy nothing, and that it has made no Args object.
	application bool
	summaries   *summaries
	retry
}

// scheduler is the evaluator's state for tasks.
type scheduler struct {
	task, again      *task // the innermost that is running, and the one that is running again
	tasks            []*task
	lateFrom         int32 // when again began to run, or 0
	argsMadeAt       int32 // the last call of an Args class
	applicationSteps int
	// switchedAt is the last place where other code may have run, and volatileReadAt the last read of what that may change.
	switchedAt, volatileReadAt int32
	nextAnnounced              map[*object]int // of an iterator: the first entry that again has not come to
	resumedReads               []resumedRead
}

// later evaluates run as a task, and returns that unless it is code that does not count.
func (ev *evaluator) later(at syntax.Node, run func()) (t *task) {
	before := ev.save()
	if ev.dead > 0 || ev.silent {
		run()
	} else {
		t = ev.firstRun(at, run)
	}
	if ev.state != before {
		ev.join(before, ev.state)
		ev.when = before.when
	}
	if t != nil && ev.region == nil {
		ev.announce(t)
	}
	return t
}

func (ev *evaluator) firstRun(at syntax.Node, run func()) *task {
	t := &task{run: run, at: at, state: ev.state, place: ev.place, outer: ev.task, remadeBy: ev.again, start: ev.tick(), runs: 1, steps: ev.steps}
	if ev.loop != nil {
		t.round, t.loopStart = ev.loop.start, ev.loop.outermost
	}
	ev.task = t
	run()
	ev.task, t.ranAt = t.outer, ev.tick()
	switch {
	case len(t.reads) == 0 && !t.missed:
	case ev.region != nil:
		ev.region.deferred = append(ev.region.deferred, t)
	default:
		ev.tasks = append(ev.tasks, t)
	}
	return t
}

// pause notes that a generator hands control to its consumer, which may never hand it back.
func (ev *evaluator) pause() {
	ev.switchedAt = ev.tick()
	if ev.task != nil {
		ev.task.pausedAt = ev.clock
	}
}

// isPublished reports whether c is from before the running generator last yielded.
func (ev *evaluator) isPublished(c *cell) bool { return ev.task != nil && c.born < ev.task.pausedAt }

// isShared reports whether a task is running, and other code may have c.
func (ev *evaluator) isShared(c *cell) bool {
	return ev.task != nil && ev.dead == 0 && c.born < max(ev.task.start, ev.task.pausedAt)
}

// horizon returns the time from which what the rest of the program does with c may come before t runs.
func (t *task) horizon(c *cell) int32 {
	if c.born < t.round {
		return t.loopStart
	}
	return t.start
}

// A task runs at most maxRuns times, and maxBoundedRuns in code that has an allowance. The callbacks of an
// application run again until they have taken maxApplicationSteps in all.
const (
	maxRuns             = 32
	maxBoundedRuns      = 2
	maxApplicationSteps = hypotheticalTotal
)

func (ev *evaluator) isDue(t *task) bool {
	isSpent := t.place.allowance != 0 && t.runs >= maxBoundedRuns || t.application && ev.applicationSteps > maxApplicationSteps
	return t.due || !isSpent && slices.ContainsFunc(t.reads, func(c *cell) bool { return c.changedAt > t.ranAt })
}

// runTasks runs the tasks again until none has read anything that has changed.
func (ev *evaluator) runTasks() {
	if ev.region != nil {
		return
	}
	final, here := ev.state, ev.place
	for again := true; again; {
		again = false
		for _, t := range ev.tasks {
			if ev.steps += 1 + len(t.reads)/8; ev.isDue(t) {
				ev.rerun(t)
				again = true
			}
		}
		for i := 0; i < len(ev.tasks) && !again; i++ {
			if t := ev.tasks[i]; t.missed && !t.last {
				t.last, t.due = true, true
			}
		}
		again = again || slices.ContainsFunc(ev.tasks, func(t *task) bool { return t.due })
	}
	ev.checkResumedReads()
	ev.restore(final)
	ev.place, ev.tasks = here, nil
}

func (ev *evaluator) rerun(t *task) {
	if maker := t.remadeBy; maker != nil {
		if t.reads = nil; maker.summaries == nil {
			maker.summaries, maker.due = newSummaries(), true
		}
		return
	}
	if t.runs, t.due = t.runs+1, false; t.runs > 2 && t.summaries == nil {
		t.summaries = newSummaries()
	}
	if t.runs > maxRuns {
		panic(abort{at: t.at})
	}
	for _, c := range t.reads {
		c.watcher = 0
	}
	ev.restore(t.state)
	ev.place, ev.task, ev.again, ev.summaries, ev.lateFrom, t.reads = t.place, t, t, t.summaries, ev.tick(), nil
	ev.exits, ev.nextAnnounced, t.missed, t.pausedAt = &exits{}, nil, false, 0
	if ev.allowance != 0 && !ev.hypothetical { // what was left of it then
		ev.allowance += ev.steps - t.steps
	}
	steps := ev.steps
	t.run()
	if t.application {
		ev.applicationSteps += ev.steps - steps
	}
	// A run with summaries sees its own stores too, and so comes to a fixed point.
	if t.ranAt = ev.tick(); t.summaries != nil {
		t.ranAt = ev.lateFrom
	}
	ev.task, ev.again, ev.summaries, ev.lateFrom = nil, nil, nil, 0
}

// watcherOf returns the task that would run again, and read c again, if c changed; or nil.
func (ev *evaluator) watcherOf(c *cell) *task {
	switch t := ev.task; {
	case t == nil || ev.region != nil && ev.region.whole:
	case ev.again != nil && (c.born < ev.lateFrom || ev.again.summaries != nil):
		return ev.again
	case c.born < t.start || c.owner != nil && c.owner.lazy:
		return t
	}
	return nil
}

// noteReader notes who has read c, which is not local.
func (ev *evaluator) noteReader(c *cell) {
	if ev.watched != nil {
		ev.noteWatchedRead(c)
	}
	if c.volatile {
		ev.volatileReadAt = ev.clock
	}
	if t := ev.watcherOf(c); t == nil {
		ev.noteFinalRead(c)
	} else if c.watcher != t.start {
		c.watcher, t.reads = t.start, append(t.reads, c)
	}
}

// isLate reports whether a task is running again, and c is not its own.
func (ev *evaluator) isLate(c *cell) bool {
	return ev.lateFrom != 0 && !c.local && c.born < ev.lateFrom
}

// current returns what c holds. For a task that is all that it may hold when the task runs, as far as that is known.
func (ev *evaluator) current(c *cell) content {
	v, t := c.content, ev.task
	if ev.isLate(c) {
		t = ev.again
	} else if t == nil || c.born >= t.round || ev.region != nil {
		return v
	}
	for h, from := c.history, t.horizon(c); h != nil && h.since > from; h = h.earlier {
		if ev.steps++; h.dead {
			v.vals = union(v.vals, filter(h.vals, ev.survives))
		} else {
			v = v.merged(h.content)
		}
	}
	return v
}
