package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// isOpaque reports whether v is something whose contents are not kept track of.
func isOpaque(v Value) bool {
	switch v.(type) {
	case *object, scalar, Optional:
		return false
	}
	return true
}

// entriesOf returns what "**" takes from any of vals.
func (ev *evaluator) entriesOf(vals set, at syntax.Node) []item {
	vals = filter(vals, func(v Value) bool { return !isNone(v) && v != Value(ev.tracer) })
	if o, ok := only[*object](vals); ok && o.kind == dictKind {
		return ev.items(o)
	}
	var alternatives [][]item
	for _, v := range vals {
		if o, ok := v.(*object); ok && o.kind == dictKind {
			alternatives = append(alternatives, ev.items(o))
			continue
		}
		ev.escape(set{v}, at)
		other := unknownItem
		other.vals = union(unknown, ev.nonesIn(set{v}))
		alternatives = append(alternatives, []item{other})
	}
	return ev.anyMapping(alternatives)
}

// anyMapping returns the entries of a mapping that is any of the alternatives.
func (ev *evaluator) anyMapping(alternatives [][]item) []item {
	type gathered struct {
		item
		all   builder
		count int
	}
	var list []*gathered
	byKey := map[string]*gathered{}
	for _, items := range alternatives {
		ev.steps += len(items)
		for _, it := range items {
			key := it.key
			if !it.keyed {
				key, it.slot = anyItem, unknownItem.slot
			}
			g := byKey[key]
			if g == nil {
				g = &gathered{item: it}
				byKey[key], list = g, append(list, g)
			}
			if g.all.addSet(it.vals); !it.optional {
				g.count++
			}
			if g.valueAt != it.valueAt {
				g.valueAt = nil
			}
		}
	}
	items := make([]item, len(list))
	for i, g := range list {
		items[i] = item{g.slot, g.all.list, g.count < len(alternatives)}
	}
	return items
}

// copiedFrom notes the dicts among vals as those that o has taken its keys from.
func (o *object) copiedFrom(vals set) *object {
	for _, v := range vals {
		if source, ok := v.(*object); ok && source.kind == dictKind && source != o && (len(o.sources) > indexedSize || !slices.Contains(o.sources, source)) {
			o.sources = append(o.sources, source)
		}
	}
	return o
}

// entryOf is lookup, with what unknown code may have done to o.
func (ev *evaluator) entryOf(o *object, key string) content {
	found := ev.lookup(o, key)
	if ev.isOpen(o) {
		found.vals, found.flags = union(union(found.vals, unknown), union(ev.storedOutside(key), ev.skippedStores(o))), absent
		if o.kind == dictKind {
			found.vals = union(found.vals, ev.moved(o, found.vals))
		} else {
			found.vals = union(found.vals, ev.storedOutside(anyAttribute+key))
		}
	}
	return found
}

// moved returns what unknown code may have brought from another key of o to one that has vals: a None, or the like
// of vals with a None in it.
func (ev *evaluator) moved(o *object, vals set) set {
	if len(o.entries) > maxRounds {
		return nil
	}
	all := ev.contents(o)
	nones := filter(all, isNone)
	for _, v := range all {
		other, ok := v.(*object)
		if !ok || other.kind > libraryKind || slices.Contains(vals, v) || !slices.ContainsFunc(vals, other.isLike) {
			continue
		}
		if other.kind == argsKind || other.kind == outputKind { // an unset field is None
			nones = union(nones, set{other})
		} else if ev.nonesIn(set{other}) != nil {
			nones = union(nones, ev.blurredInside(set{other}, other.at))
			break
		}
	}
	return nones
}

func (o *object) isLike(v Value) bool {
	other, ok := v.(*object)
	return ok && other.kind == o.kind && other.args == o.args
}

// hasKey says whether a dict can have key, and whether it can lack it.
func (ev *evaluator) hasKey(o *object, key string) (yes, no bool) {
	own, open := ev.ownEntry(o, key), ev.isOpen(o)
	return open || len(own.vals) > 0 || slices.ContainsFunc(o.computed, func(e *entry) bool {
		ev.steps++
		return mayBeKey(e.keys, key) && len(ev.read(&e.cell).vals) > 0
	}), open || !own.present()
}

// find returns what a dict has under any of keys.
func (ev *evaluator) find(o *object, keys set) content {
	var found content
	var all builder
	for _, k := range keys {
		if key, known := keyOf(k); known {
			v := ev.entryOf(o, key)
			all.addSet(v.vals)
			found.flags |= v.flags
			continue
		}
		found.flags |= absent
		for it := range ev.eachItem(o) {
			if !it.keyed || mayBeKey(set{k}, it.key) {
				all.addSet(it.vals)
			}
		}
	}
	found.vals = all.list
	return found
}

func (ev *evaluator) getItems(e *syntax.Subscript, owners, keys set) set {
	ev.use(owners, UseItem, e.Value)
	ev.inspect(keys, e.Index)
	return ev.orMissing(ev.choose(WithoutNone(owners), e, func(v Value) set { return ev.getItem(v, keys, e) }))
}

func (ev *evaluator) getItem(owner Value, keys set, e *syntax.Subscript) set {
	_, sliced := e.Index.(*syntax.Slice)
	key, _ := constantString(keys)
	switch o := owner.(type) {
	case scalar:
		return someString
	case data:
		if sliced {
			return set{o}
		}
		return o.item(key, e)
	case AnyOutput:
		return set{AnyOutput{}}
	case stackValue:
		return union(ev.stackItem(o, keys, e), ev.storedOutside(key))
	case External:
		if o.Name == "sys.modules" {
			return ev.loadedModules(keys, e)
		}
	case *object:
		switch {
		case o.kind == dictKind:
			return ev.dictValue(o, keys, e)
		case o.kind == outputKind:
			return ev.derive(o, e, func(inner set) set { return ev.getItems(e, inner, keys) })
		case o.kind == classKind && !o.class.enum: // a generic class
			return set{o}
		case o.sequence && sliced:
			return set{ev.container(o.kind, e, "", []item{anyNumberOf(ev.contents(o))})}
		}
		if result, ok := ev.callHook(o, "__getitem__", e, keys); ok {
			return result
		}
		items := ev.itemsOf(o, e.Value)
		if index, ok := constantInt(keys); ok {
			return itemAt(items, index)
		}
		return valuesOf(items)
	}
	return union(unknown, ev.storedOutside(key))
}

// dictValue is d[key], which a defaultdict fills in.
func (ev *evaluator) dictValue(o *object, keys set, at syntax.Node) set {
	found := ev.find(o, keys)
	if found.present() || o.factory == nil {
		return found.vals
	}
	made := ev.callAny(o.factory, call{at: at})
	ev.put(o, item{slot: keySlot(keys, nil), vals: union(found.vals, made)}, false)
	return union(found.vals, made)
}

func (ev *evaluator) setItem(t *syntax.Subscript, owners, keys, vals set, value syntax.Expr) {
	ev.use(owners, UseItem, t.Value)
	ev.inspect(keys, t.Index)
	it := item{slot: keySlot(orUnknown(keys), t.Index), vals: vals}
	if value != nil {
		it.valueAt = value
	}
	ev.choose(WithoutNone(owners), t, func(v Value) set {
		switch o, _ := v.(*object); {
		case o != nil && o.kind == dictKind:
			ev.put(o, it, false)
		case o != nil && o.kind == listKind:
			ev.setElement(o, t, keys, it)
		default:
			if name, known := constantString(keys); v == (External{"sys.modules"}) && known && strings.HasPrefix(name, "pulumi") {
				ev.patch(nil, "", t)
			}
			noteExtended(v)
			if _, ok := ev.callHook(v, "__setitem__", t, keys, vals); !ok {
				ev.storeOutside(t, it.slot, vals)
			}
		}
		return nil
	})
}

func (ev *evaluator) setElement(o *object, t *syntax.Subscript, keys set, it item) {
	if _, sliced := t.Index.(*syntax.Slice); sliced {
		it.vals = ev.elements(it.vals, t)
	}
	ev.forget(o, slot{})
	i, known := constantInt(keys)
	if items := ev.items(o); known && i >= 0 && i < len(items) && len(items) == len(o.entries) &&
		!slices.ContainsFunc(items[:i+1], func(it item) bool { return !it.isExact() }) {
		ev.storeItem(o, o.entries[i], item{slot: slot{valueAt: it.valueAt}, vals: it.vals}, false)
		return
	}
	ev.loosen(o)
	ev.mark(o, reordered)
	ev.push(o, anyNumberOf(it.vals))
}

// remove deletes an item or an attribute.
func (ev *evaluator) remove(owners, keys set, at syntax.Node) {
	ev.choose(WithoutNone(owners), at, func(v Value) set {
		o, _ := v.(*object)
		key, known := constantKey(keys)
		switch {
		case o == nil:
			ev.storeOutside(at, slot{}, nil)
		case o.sequence || !known:
			ev.loosen(o)
		default:
			ev.forget(o, slot{key: key, keyed: true})
			ev.store(&ev.entryAt(o, key).cell, nil, absent, false)
		}
		return nil
	})
}

// update is d.update(vals).
func (ev *evaluator) update(o *object, vals set, at syntax.Node) {
	for _, it := range ev.mappingOf(vals, at) {
		ev.put(o, it, false)
	}
	o.copiedFrom(vals)
}

// mappingOf returns the entries that dict() takes from mappings, and from sequences of pairs.
func (ev *evaluator) mappingOf(vals set, at syntax.Node) []item {
	isSequence := func(v Value) bool { o, ok := v.(*object); return ok && o.sequence }
	if !slices.ContainsFunc(vals, isSequence) {
		return ev.entriesOf(vals, at)
	}
	var pairs []item
	for _, pair := range ev.iterate(filter(vals, isSequence), at) {
		parts := ev.iterate(pair.vals, at)
		it := item{keySlot(orUnknown(itemAt(parts, 0)), nil), itemAt(parts, 1), pair.optional}
		it.many = pair.many && !it.keyed
		pairs = append(pairs, it)
	}
	if others := filter(vals, func(v Value) bool { return !isSequence(v) && !isNone(v) }); len(others) > 0 {
		return ev.anyMapping([][]item{withoutRepeats(pairs), ev.entriesOf(others, at)})
	}
	return pairs
}

// clone returns a copy of o, with each value mapped. To a query it is the same value as o.
func (ev *evaluator) clone(o *object, at syntax.Node, copies map[*object]*object, mapped func(set) set) *object {
	if made := copies[o]; made != nil {
		return made
	}
	made, fresh := ev.allocate(o.kind, o.view, at)
	made.file, made.name, made.args, made.class, made.factory = o.file, o.name, o.args, o.class, o.factory
	made.sources, made.held, made.declared, made.original, made.origins = slices.Clip(o.sources), o.held, o.declared, made == o && o.original, o.origins
	if made.blurred = o.blurred; made == o {
		return o
	}
	copies[o] = made
	items := ev.items(o)
	for i := range items {
		items[i].vals = mapped(items[i].vals)
	}
	ev.fill(made, fresh, items)
	return made
}
