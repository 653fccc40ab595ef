package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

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
	if slices.ContainsFunc(vals, mayRunCode) {
		ev.switchedAt = ev.tick()
	}
	var all []item
	first := true
	ev.choose(WithoutNone(vals), at, func(v Value) set {
		items := ev.itemsOf(v, at)
		for i := range items {
			items[i].slot = slot{many: items[i].many, valueAt: items[i].valueAt}
		}
		if o, ok := v.(*object); ok && o.dead && len(vals) > 1 && ev.dead > 0 {
			items = []item{anyNumberOf(filter(valuesOf(items), ev.survives))}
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

// mayRunCode reports whether a loop over v may let a task run.
func mayRunCode(v Value) bool {
	o, ok := v.(*object)
	return ok && o.kind == iteratorKind || IsUnknown(v)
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
		case v.draw != nil:
			return ev.redrawn(v)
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
