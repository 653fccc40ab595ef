package eval

import (
	"cmp"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// region is code in which the calls of each function are merged, and stores have no order: recursion,
// or all of a program that takes too long otherwise. It is evaluated until nothing grows.
type region struct {
	before   map[*cell]content
	changed  []*cell
	calls    map[*object]*mergedCall
	modules  map[*object]int // the last pass that has run each
	deferred []*task
	again    []*task // what runs only once otherwise, such as a function when it escapes
	pass     int
	grew     bool
	whole    bool // nothing follows it
	retry
}

// mergedCall is all the calls of one function in a region.
type mergedCall struct {
	params []builder
	yields *object
	result set
	pass   int
}

// set changes a cell in all the versions of the region at once.
func (r *region) set(c *cell, v content) {
	if _, known := r.before[c]; !known {
		r.before[c], r.changed = c.content, append(r.changed, c)
	}
	c.content, r.grew = v, true
}

// eachPass has the later passes of a region, if there is one, repeat what the running code does only once.
func (ev *evaluator) eachPass(run func()) {
	if ev.region != nil {
		ev.region.again = append(ev.region.again, &task{run: run, place: ev.place})
	}
}

// summarize evaluates body as a region. whole says that nothing follows it.
func (ev *evaluator) summarize(at syntax.Node, whole bool, body func() set) (result set) {
	start, here, summaries := ev.save(), ev.place, ev.summaries
	r := &region{before: map[*cell]content{}, calls: map[*object]*mergedCall{}, modules: map[*object]int{}, grew: true, whole: whole}
	if ev.context = ev.enter(at, nil, -1); summaries == nil {
		ev.summaries = newSummaries()
	}
	ev.region, ev.repeated, ev.when = r, true, start.when.sometimes(at)
	entry, began := ev.state, ev.tick()
	for r.grew {
		r.pass, r.grew, r.missed, r.deferred = r.pass+1, false, false, nil
		earlier := r.again
		result = union(result, body())
		inner := ev.place
		for _, t := range earlier {
			ev.restore(entry)
			ev.place, ev.exits = t.place, &exits{}
			t.run()
		}
		ev.place = inner
		if ev.restore(entry); !r.grew && r.missed {
			r.grew, r.last = true, true
		}
	}
	ev.region, ev.place, ev.summaries, ev.state = nil, here, summaries, start
	for _, c := range r.changed {
		after := c.content
		c.content = r.before[c]
		ev.write(c, after)
	}
	for _, t := range r.deferred {
		t.state, t.round, t.loopStart, t.ranAt, t.summaries = ev.save(), ev.tick(), min(began, cmp.Or(t.loopStart, began)), ev.tick(), newSummaries()
		ev.tasks = append(ev.tasks, t)
	}
	return result
}
