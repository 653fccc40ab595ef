package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func (ev *evaluator) callMethod(m method, c call) set {
	switch owner := m.owner.(type) {
	case scalar:
		return ev.stringMethod(owner, m.name, c)
	case Member:
		selves, rest := c.shift()
		ev.choose(selves, c.at, func(v Value) set {
			class, isResource := owner.Member.(*catalog.Resource)
			if self, ok := v.(*object); ok && isResource {
				ev.initResource(self, class, false, rest)
			} else {
				ev.callProvider(rest)
			}
			return nil
		})
		return none(c.at)
	case stackValue:
		return ev.stackMethod(owner, m.name, c)
	case *object:
		return ev.objectMethod(owner, m.name, c)
	}
	switch {
	case m.name == "apply" && isOutput(m.owner):
		return ev.apply(m.owner, c)
	case m.name == "apply" && len(c.args) > 0:
		return union(unknown, ev.apply(m.owner, c))
	}
	return ev.callUnknownMethod(m.name, c)
}

var mutators = []string{"append", "extend", "insert", "update", "setdefault", "add", "pop", "popitem", "remove", "clear", "sort", "reverse"}

// callUnknownMethod goes by the name of a method, whose owner may be a dict, a list, a Config or a test's patcher.
func (ev *evaluator) callUnknownMethod(name string, c call) set {
	ev.job.deployment.noteMethod(ev, name)
	key, _ := constantString(c.arg(0, ""))
	switch {
	case name == "setattr" || name == "patch" && key != "" || name == "object" && len(c.positional()) > 1:
		return mock(ev, c)
	case isGetter(name):
		ev.escape(c.arg(0, ""), c.at)
		for _, it := range c.args[min(1, len(c.args)):] {
			if !it.isPositional() && it.key != "default" {
				ev.escape(it.vals, c.blame(it))
			}
		}
		return union(union(unknown, ev.storedOutside(key)), c.argOr(1, "default", none(c.at)))
	case slices.Contains(mutators, name):
		for _, it := range c.args {
			ev.storeOutside(c.blame(it), slot{key: it.key, keyed: it.keyed}, union(it.vals, ev.storedNones(name, it.vals)))
		}
		ev.storeOutside(c.at, slot{}, nil)
		return union(unknown, filter(c.arg(1, ""), isNone))
	case name == "items" || name == "values":
		return ev.blurredInside(ev.storedOutside(""), c.at)
	}
	return ev.callUnknown(c)
}

// storedNones returns a None that a method takes out of its argument and keeps.
func (ev *evaluator) storedNones(method string, vals set) set {
	if method == "update" || method == "extend" {
		return ev.nonesIn(vals)
	}
	return nil
}

func (ev *evaluator) objectMethod(o *object, name string, c call) set {
	var result set
	known := false
	switch {
	case o.kind == classKind: // the generated __init__
		selves, rest := c.shift()
		return ev.choose(selves, c.at, func(v Value) set {
			if !isUserInstance(v) {
				return ev.callUnknown(c)
			}
			ev.setFields(o.class, v.(*object), rest)
			return none(c.at)
		})
	case o.kind == outputKind && name == "apply":
		return ev.apply(o, c)
	case o.kind == outputKind && name == "future":
		return set{o}
	case o.kind == dictKind:
		result, known = ev.dictMethod(o, name, c)
	case o.kind != outputKind && !o.blurred:
		result, known = ev.sequenceMethod(o, name, c)
	}
	if known {
		return ev.orMissing(result)
	}
	result = ev.blurred(set{o}, c.at)
	ev.escape(set{o}, c.at)
	return union(result, ev.callUnknown(c))
}

func (ev *evaluator) dictMethod(o *object, name string, c call) (set, bool) {
	keys := orUnknown(c.arg(0, ""))
	switch name {
	case "get", "pop", "setdefault":
		ev.inspect(keys, c.at)
		found := ev.find(o, keys)
		vals, otherwise := found.vals, c.arg(1, "")
		if !found.present() {
			if name != "pop" {
				otherwise = c.argOr(1, "", none(c.at))
			}
			vals = union(vals, otherwise)
		} else {
			vals = union(vals, filter(otherwise, func(v Value) bool { o, ok := v.(*object); return ok && o.kind == argsKind }))
		}
		if name == "pop" {
			ev.remove(set{o}, keys, c.at)
		} else if name == "setdefault" && !found.present() {
			ev.put(o, item{slot: ev.addedSlot(keys, c), vals: vals}, false)
		}
		return vals, true
	case "keys":
		return set{ev.drawn(c.at, "keys", []*object{o}, func() []item { return ev.itemsOf(o, c.at) })}, true
	case "values", "items":
		return set{ev.dictView(o, name == "items", c.at)}, true
	case "update":
		if first := c.item(0, ""); len(first.vals) > 0 {
			ev.update(o, first.vals, c.blame(first))
		}
		for _, it := range c.keywords() {
			ev.put(o, it, false)
		}
		o.copiedFrom(valuesOf(c.spread))
		return none(c.at), true
	case "copy":
		return set{ev.container(dictKind, c.at, "", ev.items(o)).copiedFrom(set{o})}, true
	case "clear", "popitem":
		pairs := valuesOf(ev.items(ev.dictView(o, true, c.at)))
		ev.loosen(o)
		return pairs, true
	}
	return nil, false
}

func (*evaluator) addedSlot(keys set, c call) slot {
	s := keySlot(keys, nil)
	s.valueAt = c.item(1, "").valueAt
	return s
}

// dictView is d.values() or d.items(), which show later changes too.
func (ev *evaluator) dictView(o *object, pairs bool, at syntax.Node) *object {
	current := func() []item {
		items := ev.orderedItems(o)
		for i, it := range items {
			if items[i].slot = (slot{many: it.many, valueAt: it.valueAt}); pairs {
				items[i].vals = set{ev.container(tupleKind, at, "pair", []item{{vals: it.keyValues()}, {vals: it.vals}})}
			}
			items[i].optional = it.optional || !it.keyed && i > 0
		}
		return items
	}
	if consumer, _ := consumerOf(at); consumer != nil {
		return ev.drawn(at, "view", []*object{o}, current)
	}
	view := ev.container(iteratorKind, at, "view", nil)
	ev.later(at, func() { ev.push(view, current()...) })
	return view
}

func (ev *evaluator) sequenceMethod(o *object, name string, c call) (set, bool) {
	first := c.item(0, "")
	switch name {
	case "append":
		ev.push(o, item{slot: slot{valueAt: first.valueAt}, vals: first.vals})
	case "extend":
		ev.push(o, ev.iterate(first.vals, c.blame(first))...)
	case "add":
		ev.inspect(first.vals, c.blame(first))
		ev.push(o, anyNumberOf(first.vals))
	case "update", "union":
		columns, _ := ev.columns(c)
		added := anyNumberOf(valuesOf(slices.Concat(columns...)))
		if ev.inspect(added.vals, c.at); name == "union" {
			return set{ev.container(setKind, c.at, "", append(ev.items(o), added))}, true
		}
		ev.push(o, added)
	case "insert", "appendleft":
		last := c.item(len(c.args)-1, "")
		ev.push(o, item{slot: slot{valueAt: last.valueAt}, vals: last.vals})
		ev.reorder(o)
	case "sort", "reverse":
		if name == "sort" {
			ev.compare(ev.contents(o), c)
		}
		ev.reorder(o)
	case "pop", "popleft":
		vals := ev.contents(o)
		ev.loosen(o)
		return vals, true
	case "remove", "discard", "clear":
		if name != "clear" {
			ev.inspect(union(set{o}, first.vals), c.at)
		}
		ev.loosen(o)
	case "index", "count":
		ev.inspect(union(set{o}, first.vals), c.at)
		return someNumber, true
	case "copy":
		return set{ev.container(o.kind, c.at, "", ev.items(o))}, true
	default:
		return nil, false
	}
	return none(c.at), true
}

func (ev *evaluator) reorder(o *object) {
	ev.forget(o, slot{})
	ev.mark(o, reordered)
	o.touchedAt = ev.tick()
}
