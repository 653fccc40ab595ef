package eval

import "slices"

// survives reports whether a value from code that cannot run is kept, so that its way to a resource is
// seen. Other values from there would only blur those of the code that does run. A job for one stack asks only what runs.
func (ev *evaluator) survives(v Value) bool {
	o, ok := v.(*object)
	return ok && ev.job.deployment == nil && (o.kind == argsKind || o.kind == tracerKind || o.dead && o.kind.isContainer())
}

// joined is a cell that differs between the states of a join.
type joined struct {
	cell       *cell
	first, all content
}

// join makes the current state one that stands for any of states. The result lists the cells in which
// they differ, and is good until the next join.
func (ev *evaluator) join(states ...state) []joined {
	least := -1
	for _, s := range states {
		if s.reachable() && (least < 0 || s.dead < least) {
			least = s.dead
		}
	}
	if least < 0 {
		ev.state = state{}
		return nil
	}
	ev.joins++
	ev.differing = ev.differing[:0]
	var last state
	whens := make([]*condition, 0, 4)
	for _, s := range states {
		if s.reachable() && s.dead == least {
			if last.reachable() {
				ev.include(s.at, false)
			} else {
				ev.load(s.at, nil)
			}
			last, whens = s, append(whens, s.when)
		}
	}
	for _, s := range states {
		if s.reachable() && s.dead > least {
			ev.include(s.at, true)
		}
	}
	ev.restore(state{last.at, either(whens), least})
	for _, j := range ev.differing {
		if c := j.cell; !same(c.vals, j.all.vals) || c.flags != j.all.flags || c.since != j.all.since {
			ev.write(c, j.all)
		}
	}
	return ev.differing
}

// include moves to a version, and merges into the join each cell that changes on the way.
func (ev *evaluator) include(at *version, dead bool) {
	touched := ev.touched[:0]
	ev.load(at, func(c *cell) {
		if c.retired {
			return
		}
		if c.joinStamp != ev.joins {
			c.joinStamp, c.joinIndex = ev.joins, int32(len(ev.differing))
			ev.differing = append(ev.differing, joined{c, c.content, c.content})
		}
		touched = append(touched, c.joinIndex)
	})
	slices.Sort(touched)
	touched = slices.Compact(touched)
	// An object's own cell tells where the object exists, so it comes after its entries.
	for _, own := range []bool{false, true} {
		for _, i := range touched {
			if j := &ev.differing[i]; j.cell.isOwn() == own {
				ev.mergeInto(j, dead)
			}
		}
	}
	ev.touched = touched
}

func (c *cell) isOwn() bool { return c.owner != nil && c == &c.owner.own }

func (ev *evaluator) mergeInto(j *joined, dead bool) {
	v := j.cell.content
	if o := j.cell.owner; o != nil {
		earlier := o.own.flags
		if o.own.joinStamp == ev.joins {
			earlier = ev.differing[o.own.joinIndex].all.flags
		}
		if o.own.flags&alive == 0 {
			return
		} else if earlier&alive == 0 {
			j.all = v
			return
		}
	}
	if dead {
		j.all.vals = union(j.all.vals, filter(v.vals, ev.survives))
	} else if len(j.all.vals) == 1 && len(v.vals) > maxRounds {
		j.all = content{extended(v.vals, j.all.vals[0]), v.flags | j.all.flags, min(v.since, j.all.since)}
	} else {
		j.all = j.all.merged(v)
	}
	ev.steps += len(j.all.vals) / 64
}

// outcome is a state, with the value that an expression has in it.
type outcome struct {
	state
	vals set
}

// merge joins the outcomes, and returns their values.
func (ev *evaluator) merge(outcomes ...outcome) set {
	states := make([]state, 0, 4)
	for _, o := range outcomes {
		states = append(states, o.state)
	}
	ev.join(states...)
	var all builder
	for _, o := range outcomes {
		if o.reachable() && o.dead == ev.dead {
			all.addSet(o.vals)
		}
	}
	for _, o := range outcomes {
		if o.reachable() && o.dead > ev.dead {
			all.addSet(filter(o.vals, ev.survives))
		}
	}
	return all.list
}
