package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// task is code that runs at some later time: the callback of an apply, a generator, a function that
// unknown code has, or Pulumi's reading of a resource's inputs.
//
// It is evaluated where it is made, since its result is needed there. If anything that it read changes
// afterwards, it is evaluated again at the end, where each cell has all that it has held since.
type task struct {
	run   func()
	at    syntax.Node
	state state
	place place

	start, ranAt int32
	// The program makes the cells of the time between these, after the first run and before any other.
	firstEnd, programEnd int32
	reads                []*cell
	runs, steps          int
	due                  bool // it has to run, whatever it has read
	summaries            *summaries
	retry
}

// later evaluates run as a task.
func (ev *evaluator) later(at syntax.Node, run func()) {
	before := ev.save()
	switch {
	case ev.region != nil:
		ev.region.deferred = append(ev.region.deferred, &task{run: run, at: at, place: ev.place, steps: ev.steps})
		run()
	case ev.lateFrom != 0 || ev.dead > 0 || ev.silent:
		run()
	default:
		t, outer := &task{run: run, at: at, state: before, place: ev.place, start: ev.tick(), runs: 1, steps: ev.steps}, ev.task
		ev.task = t
		run()
		ev.task, t.ranAt = outer, ev.tick()
		t.firstEnd = t.ranAt
		if len(t.reads) > 0 || t.missed {
			ev.tasks = append(ev.tasks, t)
		}
	}
	if ev.state != before {
		ev.join(before, ev.state)
		ev.when = before.when
	}
}

// A task runs at most maxRuns times, and maxBoundedRuns in code that has an allowance.
const (
	maxRuns        = 32
	maxBoundedRuns = 2
)

func (t *task) isStale() bool {
	return t.due || (t.place.allowance == 0 || t.runs < maxBoundedRuns) && slices.ContainsFunc(t.reads, func(c *cell) bool { return c.changedAt > t.ranAt })
}

// runTasks runs the tasks again until none has read anything that has changed.
func (ev *evaluator) runTasks() {
	if ev.region != nil {
		return
	}
	final, here := ev.state, ev.place
	for _, t := range ev.tasks {
		t.programEnd = ev.clock
	}
	for again := true; again; {
		again = false
		for _, t := range ev.tasks {
			if ev.steps += 1 + len(t.reads)/8; t.isStale() {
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
	ev.restore(final)
	ev.place, ev.tasks = here, nil
}

func (ev *evaluator) rerun(t *task) {
	if t.runs, t.due = t.runs+1, false; t.runs > 2 && t.summaries == nil {
		t.summaries = newSummaries()
	}
	if t.runs > maxRuns {
		panic(abort{at: t.at})
	}
	for _, c := range t.reads {
		c.watcher = nil
	}
	ev.restore(t.state)
	ev.place, ev.task, ev.summaries, ev.lateFrom, t.reads = t.place, t, t.summaries, ev.tick(), nil
	ev.exits, t.missed = &exits{}, false
	if ev.allowance != 0 && !ev.hypothetical { // what was left of it then
		ev.allowance += ev.steps - t.steps
	}
	t.run()
	// A run with summaries sees its own stores too, and so comes to a fixed point.
	if t.ranAt = ev.tick(); t.summaries != nil {
		t.ranAt = ev.lateFrom
	}
	ev.task, ev.summaries, ev.lateFrom = nil, nil, 0
}

// isLate reports whether a task is running again, and c is not its own.
func (ev *evaluator) isLate(c *cell) bool {
	return ev.lateFrom != 0 && !c.local && c.born < ev.lateFrom
}

// current returns what c holds, which for a task that runs again is all that it has held since the task was made.
func (ev *evaluator) current(c *cell) content {
	v := c.content
	if ev.isLate(c) {
		for h := c.history; h != nil && h.since > ev.task.start; h = h.earlier {
			if ev.steps++; h.dead {
				v.vals = union(v.vals, filter(h.vals, ev.survives))
			} else {
				v = v.merged(h.content)
			}
		}
	}
	return v
}
