package eval

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

type kind uint8

const (
	listKind kind = iota
	tupleKind
	iteratorKind // a generator, a view of a dict, or what map, zip and the like give
	setKind
	dictKind
	argsKind   // an instance of an SDK's input class
	outputKind // an Output or a coroutine
	tracerKind // it follows the value of one expression, and stands for nothing; see Resolver.Flow

	instanceKind // of a class of the program
	libraryKind  // an instance of a library's class that is modelled, such as ResourceOptions
	resourceKind // of an SDK
	functionKind
	wrapperKind // what property, staticmethod, partial and the like make of a function
	classKind
	moduleKind
)

func (k kind) isSequence() bool  { return k <= setKind }
func (k kind) isContainer() bool { return k <= tracerKind }

// object is something with an identity. Each evaluation of an expression makes a new one, except where
// a fixed point is sought; there one object stands for all that a place makes on one call path.
type object struct {
	*storage
	kind kind
	view Value
	at   syntax.Node
	file *file // that of at

	dead     bool      // it is made in code that cannot run
	held     bool      // a variable, a parameter, a result or an attribute has had it
	declared bool      // only an annotation says that it exists
	original bool      // it is no copy
	revealed bool      // of an Output: it is no secret, whatever its value was
	secret   bool      // of an Output
	deep     bool      // of an Output: those inside its value are resolved too
	visit    int32     // the last walk that has seen it
	sources  []*object // the dicts that it has copied its entries from
	viewSet  set
	history

	attributes, attributeOwner *object // its __dict__, and of a __dict__ the object
	factory                    set     // of a defaultdict
	origins                    set     // of options: the calls that they are merged from

	name     string // the class of a library's object, or what a wrapper is
	args     *catalog.Object
	function *function
	class    *class // of a class, and of its instances
	resource *resource
	module   *module
}

// history is what has been done with an object, whichever version it was done in.
type history struct {
	uses     []Use
	holders  []holding
	parents  []parent
	deepUses uint32 // the kinds that have been handed down from it

	registered, logged bool
	relevant           bool // it reaches an SDK
	typed              bool // an annotation gives it a type of the catalog
	modelled           bool // it is in the model
	descending         bool
}

func (*object) isValue() {}

func (o *object) viewed() set {
	if o.viewSet == nil {
		o.viewSet = set{o.view}
	}
	return o.viewSet
}

// storage is the contents of an object. An instance shares it with its __dict__.
type storage struct {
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
	readAt    int32 // the last read outside a task
	grewAt    int32 // the last append
	multiple  bool  // it stands for several objects
	lazy      bool  // a task fills it
	sequence  bool
	shares    bool // it has been handed out as a __dict__
}

// slot says what an item is, besides its value.
type slot struct {
	key      string // see keyOf
	keyed    bool
	keys     set  // the key as a value; nil for a keyword or an attribute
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

// allocation names the object that stands for all that one place makes on one call path.
type allocation struct {
	view    Value
	at      syntax.Node
	context *callPath
	parent  *frame
}

// allocate returns an empty object, or with fresh false the one that the place has made before.
func (ev *evaluator) allocate(k kind, view Value, at syntax.Node) (o *object, fresh bool) {
	key := allocation{view: view, at: at, context: ev.context}
	if k == functionKind || k == classKind {
		key.parent = ev.frame
	}
	if ev.summaries != nil {
		o = ev.summaries.objects[key]
	}
	if fresh = o == nil; fresh {
		both := &struct {
			object
			storage storage
		}{}
		o = &both.object
		*o = object{storage: &both.storage, kind: k, view: view, at: at, file: cmp.Or(ev.fileAt(at), ev.frame.file), original: true}
		o.own.owner, o.own.born, o.sequence, o.dead = o.storage, ev.tick(), k.isSequence(), ev.dead > 0
		if ev.summaries != nil {
			o.multiple, ev.summaries.objects[key] = true, o
		}
		ev.repeats(&o.multiple)
	}
	o.dead = o.dead && ev.dead > 0
	if fresh && !isLikelyToChange(k, at) {
		o.own.content = content{flags: alive, since: o.own.born}
	} else if o.own.flags&alive == 0 {
		ev.set(&o.own, content{flags: alive, since: o.own.born})
	}
	return o, fresh
}

// isLikelyToChange reports whether it pays to keep track of the versions in which an object exists. Any other
// is taken to exist in all, so that a join adds what it was made with to what it has been changed to.
func isLikelyToChange(k kind, at syntax.Node) bool {
	switch k {
	case listKind, dictKind:
		switch at.Parent().(type) {
		case *syntax.Item, *syntax.Seq, *syntax.Arg:
			return false
		}
		return true
	case instanceKind, classKind, moduleKind:
		return true
	}
	return false
}

// build returns a container or a library's object with these items.
func (ev *evaluator) build(k kind, view Value, at syntax.Node, items []item) *object {
	o, fresh := ev.allocate(k, view, at)
	ev.fill(o, fresh, items)
	return o
}

// container is build for what the expression at gives, or with a role for a part of that.
func (ev *evaluator) container(k kind, at syntax.Node, role string, items []item) *object {
	if e, ok := at.(syntax.Expr); ok && role == "" {
		o := ev.build(k, Literal{e}, at, items)
		if _, isLiteral := e.(*syntax.Dict); k == dictKind && !isLiteral && !ev.silent {
			o.file.log.dicts = appendNew(o.file.log.dicts, o.view)
		}
		return o
	}
	return ev.build(k, implicit{at, role, k}, at, items)
}

// fill gives a new object its items, and may change the slice.
func (ev *evaluator) fill(o *object, fresh bool, items []item) {
	ev.steps += len(items)
	if !o.sequence {
		items = withoutRepeats(items)
	}
	if !fresh {
		ev.refill(o, items)
		return
	}
	entries := make([]entry, len(items))
	o.entries = make([]*entry, 0, len(items))
	for i, it := range items {
		e := &entries[i]
		if e.slot, e.initial, e.content = it.slot, it.vals, (content{vals: it.vals, since: ev.tick()}); it.optional {
			e.flags = absent
		}
		e.storedAt = ev.clock
		o.add(e)
		ev.contain(o, e, it.vals)
	}
}

// refill makes a summary object stand for one more that has these items.
func (ev *evaluator) refill(o *object, items []item) {
	old, touchedAt := o.entries, o.touchedAt
	given := map[*entry]bool{}
	for i, it := range items {
		var e *entry
		switch {
		case o.sequence && i < len(old) && old[i] != o.rest && (it.isExact() || old[i].many || !it.many):
			e = old[i]
		case !o.sequence && it.keyed:
			e = ev.entryAt(o, it.key)
		default:
			e = ev.restOf(o)
			ev.mark(o, reordered)
		}
		given[e] = true
		ev.storeItem(o, e, it, true)
	}
	for _, e := range old {
		if !given[e] {
			ev.store(&e.cell, nil, absent, true)
		}
	}
	o.touchedAt = touchedAt
}

// withoutRepeats applies each item of a dict to the earlier one with its key, as {**a, "k": v} does.
func withoutRepeats(items []item) []item {
	var positions map[string]int
	if len(items) > indexedSize {
		positions = make(map[string]int, len(items))
	}
	kept := items[:0]
	for _, it := range items {
		i, repeated := positions[it.key]
		if positions == nil {
			i = slices.IndexFunc(kept, func(other item) bool { return other.keyed && other.key == it.key })
			repeated = i >= 0
		}
		if it.keyed && repeated {
			kept[i] = kept[i].replacedBy(it)
			continue
		}
		if it.keyed && positions != nil {
			positions[it.key] = len(kept)
		}
		kept = append(kept, it)
	}
	return kept
}

func (old item) replacedBy(it item) item {
	if old.replaces, it.replaces = true, true; it.optional {
		old.vals = union(old.vals, it.vals)
		return old
	}
	if old.valueAt != nil && it.valueAt != nil && old.valueAt != it.valueAt && old.valueAt.Parent() != nil && it.valueAt.Parent() != nil &&
		old.valueAt.Parent().Parent() == it.valueAt.Parent().Parent() {
		it.overridden = &old
	}
	return it
}

func (s *storage) add(e *entry) {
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
func (s *storage) find(key string) *entry {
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
func (s *storage) newEntry(at slot) *entry {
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

func (s *storage) noteChange(c *cell, time int32) {
	if s.shape != nil {
		s.shape.changedAt = time
	}
	if s.anyKey != nil && c.keyless {
		s.anyKey.changedAt = time
	}
}

// depend makes the running loop or task depend on the shape or the anyKey of s.
func (ev *evaluator) depend(s *storage, on **cell) {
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

// items returns what o holds. The caller may change the slice.
func (ev *evaluator) items(o *object) []item {
	ev.depend(o.storage, &o.shape)
	ev.steps += len(o.entries)
	open, unordered := ev.isOpen(o), o.sequence && ev.has(o, reordered)
	items := make([]item, 0, len(o.entries)+1)
	for _, e := range o.entries {
		v := ev.read(&e.cell)
		if len(v.vals) == 0 && !v.present() {
			continue
		}
		it := item{e.slot, v.vals, !v.present()}
		if it.many = it.many || unordered; open {
			it.vals, it.optional, it.many = union(it.vals, unknown), true, it.many || o.sequence
		}
		items = append(items, it)
	}
	if open {
		items = append(items, unknownItem)
	}
	return items
}

// lookup returns what a mapping has under key. It is absent too unless the key is certainly there.
func (ev *evaluator) lookup(o *object, key string) content {
	found := content{flags: absent}
	if e := o.find(key); e != nil {
		found = ev.read(&e.cell)
	} else if ev.loop != nil || ev.task != nil {
		found = ev.read(&ev.entryAt(o, key).cell)
	}
	ev.depend(o.storage, &o.anyKey)
	for _, e := range o.computed {
		if ev.steps++; (!found.present() || e.storedAt > found.since) && mayBeKey(e.keys, key) {
			found.vals = union(found.vals, ev.read(&e.cell).vals)
		}
	}
	return found
}

// put stores an item in a mapping.
func (ev *evaluator) put(o *object, it item, weak bool) {
	var e *entry
	switch {
	case it.keyed:
		e = ev.entryAt(o, it.key)
		it.replaces = e.history != nil || e.initial != nil
		if e.replaces = it.replaces; o.kind == dictKind && !e.present() && e != o.entries[len(o.entries)-1] {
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
			known := valuesOf(ev.items(o))
			it.vals = union(known, it.vals)[len(known):]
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
