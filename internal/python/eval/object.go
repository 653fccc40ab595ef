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
	*cells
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

	draw     *draw  // of an iterator, or nil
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
	storages []holding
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
			cells cells
		}{}
		o = &both.object
		*o = object{cells: &both.cells, kind: k, view: view, at: at, file: cmp.Or(ev.fileAt(at), ev.frame.file), original: true}
		o.own.owner, o.own.born, o.sequence, o.dead = o.cells, ev.tick(), k.isSequence(), ev.dead > 0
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

// fill gives a new object its items.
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
// It returns items itself if there are none.
func withoutRepeats(items []item) []item {
	var positions map[string]int
	if len(items) > indexedSize {
		positions = make(map[string]int, len(items))
	}
	kept, shared := items[:0], true
	for _, it := range items {
		i, repeated := positions[it.key]
		if positions == nil {
			i = slices.IndexFunc(kept, func(other item) bool { return other.keyed && other.key == it.key })
			repeated = i >= 0
		}
		if it.keyed && repeated {
			if shared {
				kept, shared = slices.Clone(kept), false
			}
			kept[i] = kept[i].replacedBy(it)
			continue
		}
		if it.keyed && positions != nil {
			positions[it.key] = len(kept)
		}
		if shared {
			kept = kept[:len(kept)+1]
		} else {
			kept = append(kept, it)
		}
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
