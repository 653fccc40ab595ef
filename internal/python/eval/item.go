package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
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

func valuesOf(items []item) set { return each(items, func(it item) set { return it.vals }) }

// itemAt returns what can stand at a position, which counts from the end if it is negative.
func itemAt(items []item, index int) set {
	var found builder
	least, most := 0, 0 // how many items may have come before this one
	for i := range items {
		it, want := items[i], index
		if index < 0 {
			it, want = items[len(items)-1-i], -index-1
		}
		if least > want {
			break
		}
		if it.many {
			most = want + 1
		}
		if most >= want {
			found.addSet(it.vals)
		}
		if most++; it.isExact() {
			least++
		}
	}
	return found.list
}

// iterate returns what a loop over any of vals gets. The caller may change the slice.
func (ev *evaluator) iterate(vals set, at syntax.Node) []item {
	ev.use(vals, UseRead, at)
	var all []item
	first := true
	ev.choose(WithoutNone(vals), at, func(v Value) set {
		items := ev.itemsOf(v, at)
		for i := range items {
			items[i].slot = slot{many: items[i].many, valueAt: items[i].valueAt}
		}
		if o, ok := v.(*object); ok && o.dead && len(vals) > 1 && ev.dead > 0 {
			items = []item{anyNumberOf(filter(valuesOf(items), survives))}
		}
		if first {
			all, first = items, false
		} else {
			all = eitherOf(all, items)
		}
		return nil
	})
	if len(all) > maxRounds {
		if vals := valuesOf(all); len(vals) <= len(all)/maxScalars { // as after x = x + x, many times over
			return []item{anyNumberOf(vals)}
		}
	}
	if first && ev.missing() != nil {
		return []item{anyNumberOf(unknown)}
	}
	return all
}

// eitherOf returns the items of a sequence that is a or b. It may change a.
func eitherOf(a, b []item) []item {
	isMany := func(it item) bool { return !it.isExact() }
	switch {
	case len(a) == len(b) && len(a) <= maxRounds && !slices.ContainsFunc(a, isMany) && !slices.ContainsFunc(b, isMany):
		for i := range a {
			if a[i].vals = union(a[i].vals, b[i].vals); a[i].valueAt != b[i].valueAt {
				a[i].valueAt = nil
			}
		}
		return a
	case len(a) > 0 && len(b) > 0:
		for i := range b {
			b[i].many = true
		}
	}
	// Those that an earlier call has marked are at the start.
	for i := len(a) - 1; i >= 0 && (!a[i].optional || !a[i].many || len(a) <= maxRounds); i-- {
		a[i].optional, a[i].many = true, a[i].many || len(b) > 0
	}
	for i := range b {
		b[i].optional = true
	}
	return append(a, b...)
}

func (ev *evaluator) itemsOf(v Value, at syntax.Node) []item {
	switch v := v.(type) {
	case scalar:
		return []item{anyNumberOf(someString)}
	case data:
		if !v.Output && v.Type.Kind == catalog.KindList {
			return []item{anyNumberOf(set{v.element()})}
		}
	case *object:
		switch {
		case v.sequence:
			return ev.items(v)
		case v.kind == dictKind:
			items := ev.orderedItems(v)
			for i, it := range items {
				items[i].vals, items[i].valueAt = it.keyValues(), it.keyAt
			}
			return items
		case v.kind == classKind && v.class.enum:
			return ev.members(v.class)
		case v.kind == instanceKind:
			return ev.itemsOfInstance(v, at)
		}
	}
	return []item{anyNumberOf(union(unknown, ev.storedOutside("")))}
}

// orderedItems is items for a loop over a dict, whose keys may have come in another order than that of its entries.
func (ev *evaluator) orderedItems(o *object) []item {
	items := ev.items(o)
	if ev.has(o, reordered) {
		for i := range items {
			items[i].many = true
		}
	}
	return items
}

func (ev *evaluator) itemsOfInstance(o *object, at syntax.Node) []item {
	if o.class.namedTuple {
		var items []item
		for _, f := range o.class.fields {
			items = append(items, item{vals: ev.orMissing(ev.entryOf(o, f.name).vals)})
		}
		return items
	}
	if iterator, ok := ev.callHook(o, "__iter__", at); ok && !slices.ContainsFunc(iterator, isUserInstance) {
		return ev.iterate(iterator, at)
	}
	ev.escape(set{o}, at)
	return []item{anyNumberOf(ev.blurred(set{o}, at))}
}

func isUserInstance(v Value) bool {
	o, ok := v.(*object)
	return ok && o.kind == instanceKind
}

func (ev *evaluator) elements(vals set, at syntax.Node) set { return valuesOf(ev.iterate(vals, at)) }

// distinct returns the items of a set that is made from these.
func (ev *evaluator) distinct(items []item, at syntax.Node) []item {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(ev.hashed(items, at)), func(it item) bool {
		key, known := constantKey(it.vals)
		repeated := known && seen[key]
		seen[key] = seen[key] || known && !it.optional
		return repeated
	})
}

// hashed marks each of items that may equal an earlier one as optional.
func (ev *evaluator) hashed(items []item, at syntax.Node) []item {
	for i, it := range items {
		ev.inspect(it.vals, at)
		_, known := constantKey(it.vals)
		items[i].optional = it.optional || !known && i > 0
	}
	return items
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
		found.vals, found.flags = union(union(found.vals, unknown), ev.storedOutside(key)), absent
		if o.kind == dictKind && len(o.entries) <= maxRounds { // it may have moved a None from one key to another
			found.vals = union(found.vals, filter(valuesOf(ev.items(o)), isNone))
		}
	}
	return found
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
		for _, it := range ev.items(o) {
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
			return set{ev.container(o.kind, e, "", []item{anyNumberOf(valuesOf(ev.items(o)))})}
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
	if made == o {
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
