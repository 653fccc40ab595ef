package eval

import (
	"iter"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// cells is the contents of an object. An instance shares it with its __dict__.
type cells struct {
	own      cell
	entries  []*entry
	byKey    map[string]*entry // once there are many
	computed []*entry          // of a mapping: those without a known key
	rest     *entry            // what is added while a fixed point is sought
	// shape is read by whatever looks at all the entries, and anyKey by each lookup. They hold nothing,
	// and exist once a loop or a task depends on them.
	shape, anyKey *cell

	escapedBy Use   // the use by which it escapes in some version, or zero
	touchedAt int32 // the last store
	grewAt    int32 // the last append
	// readAt is the last final read of which entries there are, and lookedUpAt the last of any key. See stampRead for openReadAt.
	readAt, lookedUpAt, openReadAt int32

	blurred  bool // blurredInside has made it, so it shows a None at any depth
	multiple bool // it stands for several objects
	lazy     bool // a task fills it
	sequence bool
	shares   bool // it has been handed out as a __dict__
}

// slot says what an item is, besides its value.
type slot struct {
	key      string // see keyOf
	keys     set    // the key as a value; nil for a keyword or an attribute
	keyed    bool
	many     bool // it stands for any number of items
	direct   bool // it is stored without regard to __setattr__
	replaces bool // another item had its key before

	keyAt, valueAt syntax.Node
	arg            *syntax.Arg // the argument that passes it, in a call
	overridden     *item       // the earlier item of the same literal with this key
}

// item is an element of a list, an entry of a dict or an argument of a call, as it is at one moment.
type item struct {
	slot
	vals     set
	optional bool
}

func (it item) isExact() bool { return !it.optional && !it.many }

func named(key string, vals set) item { return item{slot: slot{key: key, keyed: true}, vals: vals} }

// anyNumberOf returns an item that stands for an unknown number of vals.
func anyNumberOf(vals set) item { return item{slot: slot{many: true}, vals: vals, optional: true} }

var unknownItem = item{slot: slot{many: true, keys: unknown}, vals: unknown, optional: true}

type entry struct {
	cell
	slot
	initial set
}

func (s *cells) add(e *entry) {
	e.owner, e.born, e.keyless = s, s.own.born, !e.keyed
	s.entries = append(s.entries, e)
	switch {
	case s.sequence:
	case !e.keyed:
		s.computed = append(s.computed, e)
	case s.byKey != nil:
		s.byKey[e.key] = e
	}
}

// find returns the entry that any version of a mapping has under key, or nil.
func (s *cells) find(key string) *entry {
	if s.byKey == nil && len(s.entries) > indexedSize {
		s.byKey = make(map[string]*entry, len(s.entries))
		for _, e := range s.entries {
			if e.keyed {
				s.byKey[e.key] = e
			}
		}
	}
	if s.byKey != nil {
		return s.byKey[key]
	}
	for _, e := range s.entries {
		if e.keyed && e.key == key {
			return e
		}
	}
	return nil
}

// newEntry adds an entry that is absent in every version so far.
func (s *cells) newEntry(at slot) *entry {
	e := &entry{slot: at}
	e.content = content{flags: absent, since: s.own.born}
	s.add(e)
	return e
}

func (ev *evaluator) entryAt(o *object, key string) *entry {
	if e := o.find(key); e != nil {
		return e
	}
	return o.newEntry(slot{key: key, keyed: true})
}

func (ev *evaluator) restOf(o *object) *entry {
	if o.rest == nil {
		o.rest = o.newEntry(slot{many: true, keys: unknown})
	}
	return o.rest
}

func (s *cells) noteChange(c *cell, time int32) {
	if s.shape != nil && !c.isOwn() {
		s.shape.changedAt = time
	}
	if s.anyKey != nil && c.keyless {
		s.anyKey.changedAt = time
	}
}

// depend makes the running loop or task depend on the shape or the anyKey of s.
func (ev *evaluator) depend(s *cells, on **cell) {
	if final := ev.watcherOf(&s.own) == nil; final && on == &s.shape {
		ev.stampRead(s, &s.readAt)
	} else if final {
		ev.stampRead(s, &s.lookedUpAt)
	}
	if ev.loop == nil && ev.task == nil {
		return
	}
	if *on == nil {
		*on = &cell{content: content{since: s.own.born}, owner: s, born: s.own.born}
	}
	ev.read(*on)
}

func (ev *evaluator) has(o *object, f flags) bool { return ev.read(&o.own).flags&f != 0 }

func (ev *evaluator) mark(o *object, f flags) {
	touchedAt := o.touchedAt
	if ev.store(&o.own, nil, f, true); f&escaped == 0 {
		o.touchedAt = touchedAt
	}
}

// isOpen reports whether unknown code may have changed o.
func (ev *evaluator) isOpen(o *object) bool { return o.kind != tupleKind && ev.has(o, escaped) }

// eachItem yields what o holds.
func (ev *evaluator) eachItem(o *object) iter.Seq[item] {
	return func(yield func(item) bool) {
		ev.depend(o.cells, &o.shape)
		ev.steps += len(o.entries)
		open, unordered := ev.isOpen(o), o.sequence && ev.has(o, reordered)
		var lastComputed int32
		for _, e := range o.computed {
			if lastComputed = max(lastComputed, e.storedAt); e.volatile {
				lastComputed = ev.clock + 1
			}
		}
		for _, e := range o.entries {
			v := ev.read(&e.cell)
			if len(v.vals) == 0 && !v.present() {
				continue
			}
			if e.keyed && v.since < lastComputed { // a store under a computed key may have replaced it
				v.vals = ev.lookup(o, e.key).vals
			}
			it := item{e.slot, v.vals, !v.present()}
			if it.many = it.many || unordered; open {
				it.vals, it.optional, it.many = union(it.vals, unknown), true, it.many || o.sequence
			}
			if !yield(it) {
				return
			}
		}
		if open {
			yield(unknownItem)
		}
	}
}

// items returns what o holds. The caller may change the slice.
func (ev *evaluator) items(o *object) []item {
	items := slices.AppendSeq(make([]item, 0, len(o.entries)), ev.eachItem(o))
	if o.kind == dictKind && len(o.entries) > 1 && ev.isOpen(o) {
		for i, it := range items[:len(items)-1] { // the last is unknownItem
			items[i].vals = union(it.vals, ev.moved(o, it.vals))
		}
	}
	return items
}

// contents returns the values of all that o holds.
func (ev *evaluator) contents(o *object) set {
	var all builder
	for it := range ev.eachItem(o) {
		all.addSet(it.vals)
	}
	return all.list
}

// ownEntry returns what has been stored in a mapping under key itself, and not under a computed key.
func (ev *evaluator) ownEntry(o *object, key string) content {
	found := content{flags: absent}
	if e := o.find(key); e != nil {
		found = ev.read(&e.cell)
	} else if ev.loop != nil || ev.task != nil {
		found = ev.read(&ev.entryAt(o, key).cell)
	} else {
		ev.stampRead(o.cells, &o.readAt)
	}
	ev.depend(o.cells, &o.anyKey)
	return found
}

// lookup returns what a mapping has under key. It is absent too unless the key is certainly there.
func (ev *evaluator) lookup(o *object, key string) content {
	found := ev.ownEntry(o, key)
	all := builder{list: found.vals}
	for _, e := range o.computed {
		if ev.steps++; (!found.present() || e.storedAt > found.since || e.volatile) && mayBeKey(e.keys, key) {
			all.addSet(ev.read(&e.cell).vals)
		}
	}
	ev.steps += (len(all.list) - len(found.vals)) / 4
	found.vals = all.list
	return found
}

// put stores an item in a mapping.
func (ev *evaluator) put(o *object, it item, weak bool) {
	var e *entry
	switch {
	case it.keyed:
		e = ev.entryAt(o, it.key)
		it.replaces = e.history != nil || e.initial != nil
		if e.replaces = it.replaces; o.kind == dictKind && !e.present() && (e != o.entries[len(o.entries)-1] || ev.isShared(&o.own)) {
			ev.mark(o, reordered)
		}
	case ev.summaries != nil:
		e = ev.restOf(o)
	default:
		e = o.newEntry(it.slot)
		ev.repeats(&e.many)
	}
	ev.forget(o, it.slot)
	ev.storeItem(o, e, it, weak || it.optional || !it.keyed)
}

func (ev *evaluator) storeItem(o *object, e *entry, it item, weak bool) {
	if e != o.rest && (e.valueAt == nil || !weak && ev.dead == 0 && it.valueAt != nil) {
		e.slot = it.slot
	}
	var f flags
	if it.optional {
		f = absent
	}
	ev.contain(o, e, it.vals)
	ev.store(&e.cell, it.vals, f, weak)
}

// push appends items to a sequence.
func (ev *evaluator) push(o *object, items ...item) {
	o.grewAt = ev.tick()
	for _, it := range items {
		if ev.isLate(&o.own) {
			if !o.lazy && ev.dead == 0 {
				if ev.isAnnounced(o, it) {
					continue
				}
				ev.abortIfRead(o.readAt, &o.own, it.vals)
				ev.mark(o, reordered)
			}
			known := ev.contents(o)
			it.vals = union(known, it.vals)[len(known):]
		} else if o.kind != iteratorKind && !o.lazy && ev.isShared(&o.own) {
			ev.mark(o, reordered)
		}
		if ev.summaries != nil {
			ev.storeItem(o, ev.restOf(o), it, true)
			ev.mark(o, reordered)
			continue
		}
		e := o.newEntry(it.slot)
		ev.repeats(&e.many)
		ev.storeItem(o, e, it, it.optional)
	}
}

// loosen notes that o may have lost any of its items.
func (ev *evaluator) loosen(o *object) {
	ev.forget(o, slot{})
	if ev.task != nil {
		ev.depend(o.cells, &o.shape)
	}
	for _, e := range o.entries {
		ev.store(&e.cell, nil, absent, true)
	}
}

// ever returns all that an entry has held, in any version.
func (e *entry) ever() set {
	all := builder{list: e.initial}
	if e.history != nil && e.history.earlier == nil {
		return union(e.initial, e.history.vals)
	}
	for c := e.history; c != nil; c = c.earlier {
		all.addSet(c.vals)
	}
	return all.list
}
