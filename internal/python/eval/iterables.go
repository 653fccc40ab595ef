package eval

import (
	"slices"
	"strings"
)

// IsIterator reports whether a library function gives a new iterable with elements from its arguments.
func IsIterator(name string) bool {
	switch name {
	case "list", "tuple", "sorted", "reversed", "enumerate", "zip", "map", "filter", "itertools.chain", "itertools.chain.from_iterable":
		return true
	}
	return false
}

// iterable returns the items of the argument at a position.
func (ev *evaluator) iterable(c call, index int) []item {
	it := c.item(index, "iterable")
	if len(it.vals) == 0 && it.optional {
		return nil
	}
	return ev.iterate(it.vals, c.blame(it))
}

func (ev *evaluator) iterator(c call, items []item) set {
	return set{ev.container(iteratorKind, c.at, "", items)}
}

// unordered returns one item that stands for all of items.
func unordered(items []item) []item {
	if len(items) < 2 {
		return items
	}
	return []item{anyNumberOf(valuesOf(items))}
}

func isExact(items []item) bool {
	return !slices.ContainsFunc(items, func(it item) bool { return !it.isExact() })
}

// tuples returns a tuple for each of rows. On the way to a fixed point one object stands for them all.
func (ev *evaluator) tuples(c call, rows []item, parts func(i int) []set) []item {
	for i := range rows {
		var items []item
		for _, vals := range parts(i) {
			items = append(items, item{vals: vals})
		}
		rows[i] = item{slot{many: rows[i].many}, set{ev.container(tupleKind, c.at, "tuple", items)}, rows[i].optional}
	}
	return rows
}

func (ev *evaluator) newDict(c call) set {
	var items []item
	first := c.item(0, "")
	if len(first.vals) > 0 {
		items = ev.mappingOf(first.vals, c.blame(first))
	}
	o := ev.container(dictKind, c.at, "", append(items, c.keywords()...))
	return set{o.copiedFrom(first.vals).copiedFrom(valuesOf(c.spread))}
}

func defaultDict(ev *evaluator, c call) set {
	factory, rest := c.shift()
	made := ev.newDict(rest)
	made[0].(*object).factory = WithoutNone(factory)
	return made
}

func fromKeys(ev *evaluator, c call) set {
	items := ev.iterable(c, 0)
	for i, it := range items {
		ev.inspect(it.vals, c.at)
		items[i].slot, items[i].vals = keySlot(it.vals, nil), c.argOr(1, "", none(c.at))
		items[i].many = it.many && !items[i].keyed
	}
	return set{ev.container(dictKind, c.at, "", items)}
}

func sequenceOf(k kind) handler {
	return func(ev *evaluator, c call) set {
		items := ev.iterable(c, 0)
		if k == setKind {
			items = ev.distinct(items, c.at)
		}
		return set{ev.container(k, c.at, "", items)}
	}
}

// compare runs the key function of sorted, min or max on vals, and reads what it gives.
func (ev *evaluator) compare(vals set, c call) {
	if key := WithoutNone(c.arg(-1, "key")); len(key) > 0 && len(vals) > 0 {
		vals = ev.callOnEach(key, vals, c)
	} else if vals = WithoutNone(vals); len(vals) > 0 && !slices.ContainsFunc(vals, func(v Value) bool { return typeName(v) != "tuple" }) &&
		slices.ContainsFunc(vals, func(v Value) bool { role, _ := viewOf(v).(implicit); return role.role == "pair" }) {
		return // the keys of a dict differ, so its values are never compared
	}
	ev.inspect(vals, c.at)
}

// callOnEach calls functions any number of times, each with one of vals.
func (ev *evaluator) callOnEach(functions, vals set, c call) set {
	var results builder
	when, outer := ev.when, ev.exits
	ev.exits = &exits{}
	ev.repeat(c.at, func() { results.addSet(ev.callAny(functions, callWith(c.at, vals))) })
	ev.when, ev.exits = when, outer
	return results.list
}

func sorted(ev *evaluator, c call) set {
	items := ev.iterable(c, 0)
	ev.compare(valuesOf(items), c)
	isText := func(it item) bool { _, ok := constantString(it.vals); return ok && it.isExact() }
	if len(c.args) > 1 || slices.ContainsFunc(items, func(it item) bool { return !isText(it) }) {
		return set{ev.container(listKind, c.at, "", unordered(items))}
	}
	slices.SortStableFunc(items, func(a, b item) int { return strings.Compare(a.vals[0].(scalar).text, b.vals[0].(scalar).text) })
	return set{ev.container(listKind, c.at, "", items)}
}

func forward(ev *evaluator, c call) []item { return ev.iterable(c, 0) }

func reversed(ev *evaluator, c call) []item {
	items := ev.iterable(c, 0)
	slices.Reverse(items)
	return items
}

// numbers is range.
func numbers(ev *evaluator, c call) set {
	from := 0
	to, known := constantInt(c.arg(len(c.args)-1, ""))
	if len(c.args) == 2 && known {
		from, known = constantInt(c.arg(0, ""))
	}
	if !known || len(c.args) > 2 || to-from > maxRounds || from < 0 || ev.summaries != nil {
		return ev.iterator(c, []item{anyNumberOf(someNumber)})
	}
	var items []item
	for n := from; n < to; n++ {
		items = append(items, item{vals: integer(n, nil)})
	}
	return ev.iterator(c, items)
}

func enumerate(ev *evaluator, c call) []item {
	items := ev.iterable(c, 0)
	first, known := constantInt(c.argOr(1, "start", integer(0, nil)))
	known = known && isExact(items) && ev.summaries == nil
	return ev.tuples(c, items, func(i int) []set {
		if known {
			return []set{integer(first+i, nil), items[i].vals}
		}
		return []set{someNumber, items[i].vals}
	})
}

// columns returns the items of each positional argument. It reports false if their number is not known.
func (ev *evaluator) columns(c call) (columns [][]item, ok bool) {
	ok = true
	for _, it := range c.positional() {
		columns, ok = append(columns, ev.iterate(it.vals, c.blame(it))), ok && it.isExact()
	}
	return columns, ok
}

// anyRow returns any number of tuples, each with one value of each column or of filler.
func (ev *evaluator) anyRow(c call, columns [][]item, exact bool, filler set) []item {
	var parts []item
	for _, column := range columns {
		parts = append(parts, item{slot{many: !exact}, union(valuesOf(column), filler), !exact})
	}
	return []item{anyNumberOf(set{ev.container(tupleKind, c.at, "tuple", parts)})}
}

func zip(ev *evaluator, c call) []item {
	columns, exact := ev.columns(c)
	if !exact || len(columns) == 0 || slices.ContainsFunc(columns, func(column []item) bool { return !isExact(column) }) {
		return ev.anyRow(c, columns, exact, nil)
	}
	rows := make([]item, len(slices.MinFunc(columns, func(a, b []item) int { return len(a) - len(b) })))
	return ev.tuples(c, rows, func(i int) (parts []set) {
		for _, column := range columns {
			parts = append(parts, column[i].vals)
		}
		return parts
	})
}

func zipLongest(ev *evaluator, c call) []item {
	columns, exact := ev.columns(c)
	return ev.anyRow(c, columns, exact, c.argOr(-1, "fillvalue", none(c.at)))
}

func product(ev *evaluator, c call) set {
	columns, exact := ev.columns(c)
	return ev.iterator(c, ev.anyRow(c, columns, exact && len(c.keywords()) == 0, nil))
}

func chain(ev *evaluator, c call) []item {
	columns, exact := ev.columns(c)
	if items := slices.Concat(columns...); exact {
		return items
	}
	return []item{anyNumberOf(valuesOf(slices.Concat(columns...)))}
}

func flatten(ev *evaluator, c call) []item { return chain(ev, call{at: c.at, args: ev.iterable(c, 0)}) }

func mapped(ev *evaluator, c call) set {
	functions, rest := c.shift()
	result := ev.container(iteratorKind, c.at, "", nil)
	source, several := rest.item(0, ""), len(rest.args) != 1 || !rest.args[0].isExact()
	if several {
		source = item{vals: set{ev.drawn(c.at, "rows", drawnFrom(valuesOf(rest.args)), func() []item { return zip(ev, rest) })}}
	}
	ev.lazily(c, source, func(it item) {
		given := callWith(c.at, it.vals)
		if several {
			given.args = ev.iterate(it.vals, c.at)
		}
		ev.push(result, item{vals: ev.callAny(functions, given)})
	})
	return set{result}
}

// lazily runs the body of map or filter for each item of the argument source.
func (ev *evaluator) lazily(c call, source item, body func(item)) {
	ev.produce(c.at, func() {
		outer, when := ev.exits, ev.when
		ev.exits = &exits{}
		ev.forAll(source.vals, c.blame(source), c.at, func(it item) {
			if body(it); ev.task != nil && ev.task.at == c.at {
				ev.pause()
			}
		})
		ev.exits, ev.when = outer, when
	})
}

func filtered(ev *evaluator, c call) set {
	tests, result := WithoutNone(c.arg(0, "")), ev.container(iteratorKind, c.at, "", nil)
	ev.lazily(c, c.item(1, "iterable"), func(it item) {
		if len(tests) > 0 {
			ev.use(ev.callAny(tests, callWith(c.at, it.vals)), UseTruth, c.at)
		} else {
			ev.use(it.vals, UseTruth, c.at)
			it.vals = WithoutNone(it.vals)
		}
		it.optional = true
		ev.push(result, it)
	})
	return set{result}
}

func next(ev *evaluator, c call) set {
	return ev.orMissing(union(valuesOf(ev.iterable(c, 0)), c.arg(1, "")))
}

func extreme(ev *evaluator, c call) set {
	vals := valuesOf(c.positional())
	if len(c.positional()) == 1 {
		vals = valuesOf(ev.iterable(c, 0))
	}
	ev.compare(vals, c)
	return ev.orMissing(union(vals, c.arg(-1, "default")))
}

func sum(ev *evaluator, c call) set {
	terms, start := valuesOf(ev.iterable(c, 0)), c.arg(1, "start")
	if slices.ContainsFunc(start, func(v Value) bool { _, ok := v.(*object); return ok }) {
		return set{ev.container(listKind, c.at, "", []item{anyNumberOf(ev.elements(union(start, terms), c.at))})}
	}
	ev.inspect(terms, c.at)
	return plain
}

func truthOfAll(ev *evaluator, c call) set {
	ev.use(valuesOf(ev.iterable(c, 0)), UseTruth, c.at)
	return someBool
}
