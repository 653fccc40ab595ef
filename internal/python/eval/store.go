package eval

import "slices"

// The store is every variable and every entry of a container. Cells hold the current version of it, and
// a tree of writes leads to each other version, so saving a state is free, and a branch costs only what
// it writes.

type flags uint8

const (
	absent flags = 1 << iota // it may be unset; with no values it is

	// Those of an object's own cell:
	alive     // the object has been made
	escaped   // unknown code has it, and may change it at any time
	reordered // its items may stand at any position
)

type content struct {
	vals  set
	flags flags
	since int32 // the earliest time at which any of this may have been stored
}

func (c content) present() bool { return c.flags&absent == 0 }

func (c content) merged(other content) content {
	return content{union(c.vals, other.vals), c.flags | other.flags, min(c.since, other.since)}
}

// exceeds reports whether c, which is merged from old, has more.
func (c content) exceeds(old content) bool {
	return len(c.vals) > len(old.vals) || c.flags != old.flags
}

type cell struct {
	content
	owner   *cells // nil for a local variable
	history *change

	watcher   int32 // the start of the last task that has added it to its reads
	readAt    int32 // the last read that is not evaluated again
	born      int32
	storedAt  int32 // the last store
	changedAt int32 // the last store that added a possibility or replaced one
	// exposedAt is the last read in a loop of something from before it, and exposedSince how old that was.
	exposedAt, exposedSince int32
	joinStamp, joinIndex    int32

	local    bool // no other activation can see it
	volatile bool // code that may run at any time stores into it
	retired  bool // it is a local variable of a call that has returned
	keyless  bool // it is an entry without a known key
}

// change is a store, whichever version it was made in.
type change struct {
	content
	dead    bool
	earlier *change
}

// version is a state of the store: that of its parent, and one write.
type version struct {
	parent        *version
	cell          *cell
	before, after content
	depth         int32
}

// state is a point of execution. The zero state cannot be reached.
type state struct {
	at   *version
	when *condition
	// dead counts the branches on the way that constants rule out. Such code is still evaluated, since
	// it has to be checked and migrated, but a join keeps only its objects; see survives.
	dead int
}

func (s state) reachable() bool { return s.at != nil }

func (ev *evaluator) tick() int32 {
	ev.clock++
	return ev.clock
}

// write sets a cell in a new version.
func (ev *evaluator) write(c *cell, v content) {
	if len(ev.spare) == 0 {
		ev.chunk = min(2*ev.chunk+8, 256)
		ev.spare = make([]version, ev.chunk)
	}
	next := &ev.spare[0]
	*next = version{ev.loaded, c, c.content, v, ev.loaded.depth + 1}
	ev.spare, c.content, ev.loaded, ev.at = ev.spare[1:], v, next, next
}

// restore makes s the current state.
func (ev *evaluator) restore(s state) {
	if ev.state, ev.savedAt = s, ev.tick(); s.reachable() {
		ev.load(s.at, nil)
	}
}

// load puts the cells in a version, and calls touch before it changes one.
func (ev *evaluator) load(to *version, touch func(*cell)) {
	from, redo := ev.loaded, ev.redo[:0]
	ev.loaded = to
	for from != to {
		ev.steps++
		if from.depth < to.depth {
			redo, to = append(redo, to), to.parent
			continue
		}
		if touch != nil {
			touch(from.cell)
		}
		from.cell.content, from = from.before, from.parent
	}
	for _, v := range slices.Backward(redo) {
		if touch != nil {
			touch(v.cell)
		}
		v.cell.content = v.after
	}
	ev.redo = redo
}

// read returns what a cell holds, and notes that the running loop and task depend on it.
func (ev *evaluator) read(c *cell) content {
	v := c.content
	if ev.loop != nil && v.since < ev.loop.start {
		if c.exposedAt < ev.loop.outermost || v.since < c.exposedSince {
			c.exposedSince = v.since
		}
		c.exposedAt = ev.clock
	}
	if c.local {
		return v
	}
	ev.noteReader(c)
	return ev.current(c)
}

// store sets a cell. A weak store adds to what is there, as it must when it may be meant for another cell.
func (ev *evaluator) store(c *cell, vals set, f flags, weak bool) {
	stored := content{vals, f, ev.tick()}
	if c.storedAt = ev.clock; c.owner != nil {
		if c.owner.touchedAt = ev.clock; c.born <= ev.computedFactAt {
			ev.keyStores[anyChange] = ev.clock
			ev.keyStoreCount++
		}
	}
	volatile := c.volatile
	if ev.task != nil && !c.local {
		ev.noteTaskStore(c, stored)
	}
	if ev.watched != nil && !c.local {
		ev.noteWatchedStore(c, stored)
	}
	if ev.transforming && c.born < ev.transformedAt && !c.local && slices.ContainsFunc(vals, isNone) {
		ev.transformKeptNone = true
	}
	v := stored
	if weak || !ev.isStrong(c) {
		old := c.content
		if ev.isLate(c) {
			old = ev.current(c)
		}
		ev.steps += len(old.vals) / 8
		// A task that watches c may have been made on a way on which c lacks vals.
		isNews := c.watcher != 0 && (c.volatile != volatile || len(vals) > 0 && ev.again == nil && ev.region == nil)
		if v = old.merged(stored); !v.exceeds(old) && !isNews {
			return
		}
	} else if c.history == nil && !c.local && len(c.vals) > 0 {
		c.history = &change{content: c.content} // what it was made with, which a task may need and no version has
	}
	if !c.local {
		c.history = &change{stored, ev.dead > 0, c.history}
	}
	// Of what dead code stores, a task can see only what survives.
	if ev.dead == 0 || ev.lateFrom == 0 && slices.ContainsFunc(vals, ev.survives) {
		if c.changedAt = ev.clock; c.owner != nil {
			c.owner.noteChange(c, ev.clock)
		}
	}
	if ev.tries > 0 {
		ev.noteInitial(c)
		ev.noteTried(c, stored)
	}
	ev.set(c, v)
}

// isStrong reports whether c is one place in the running program, so that a store replaces what it holds.
func (ev *evaluator) isStrong(c *cell) bool {
	return c.local || !c.volatile && !ev.isPublished(c) && ev.region == nil && !ev.isLate(c) && (c.owner == nil || !c.owner.multiple)
}

func (ev *evaluator) set(c *cell, v content) {
	switch {
	case ev.region != nil && !c.local:
		ev.region.set(c, v)
	case c.born > ev.savedAt && !c.isOwn(): // no other version has the cell
		c.content = v
	default:
		ev.write(c, v)
	}
}

// save returns the current state, for restoring it later.
func (ev *evaluator) save() state {
	ev.savedAt = ev.tick()
	return ev.state
}
