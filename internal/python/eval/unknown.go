package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// storeOutside stores vals in an unknown value, as an attribute if where is direct. A None among them may come back from any such value.
func (ev *evaluator) storeOutside(at syntax.Node, where slot, vals set) {
	ev.forget(nil, where)
	ev.escape(vals, at)
	ev.outside.touchedAt = ev.tick()
	if nones := filter(vals, isNone); len(nones) > 0 {
		key := anyItem
		if where.direct {
			key = anyAttribute + where.key
		} else if where.keyed {
			key = where.key
		}
		ev.store(&ev.entryAt(ev.outside, key).cell, nones, 0, true)
	}
}

// storedOutside returns the None that an unknown value may have under key, which is empty if it is not
// known. That of an attribute starts with anyAttribute.
func (ev *evaluator) storedOutside(key string) set {
	var found set
	ev.depend(ev.outside.cells, &ev.outside.shape)
	for _, e := range ev.outside.entries {
		isAttribute := strings.HasPrefix(key, anyAttribute)
		if e.key == key || isAttribute == strings.HasPrefix(e.key, anyAttribute) && (key == "" || key == anyAttribute || e.key == anyItem) {
			found = union(found, ev.read(&e.cell).vals)
		}
	}
	return found
}

// nonesIn returns a None that is among vals or anywhere inside them, if there is one.
func (ev *evaluator) nonesIn(vals set) set {
	ev.walks++
	for queue := slices.Clone(vals); len(queue) > 0; queue = queue[1:] {
		if isNone(queue[0]) {
			return queue[:1:1]
		}
		if o, ok := queue[0].(*object); ok && o.visit != ev.walks && o.showsNone() {
			o.visit = ev.walks
			for it := range ev.eachItem(o) {
				queue = append(queue, it.vals...)
			}
		}
	}
	return nil
}

// showsNone reports whether a None in o counts as one that is inside a value.
func (o *object) showsNone() bool {
	return (o.kind <= instanceKind || o.name == "namespace") && o.kind != argsKind && o.resource == nil
}

// blurred returns what a function that is not evaluated makes of vals: something unknown which, if they
// have a None anywhere, may be None or have one at any depth.
func (ev *evaluator) blurred(vals set, at syntax.Node) set {
	return union(ev.blurredInside(vals, at), ev.nonesIn(vals))
}

// blurredInside is blurred for a result that is not None itself.
func (ev *evaluator) blurredInside(vals set, at syntax.Node) set {
	ev.escapeMarks(vals, Use{UseUnknown, at})
	nones := ev.nonesIn(vals)
	if nones == nil {
		return unknown
	}
	o := ev.container(listKind, at, "blurred", nil)
	o.blurred = true
	ev.push(o, anyNumberOf(union(nones, set{o, Unknown{}})))
	ev.mark(o, escaped)
	o.escapedBy = Use{UseUnknown, at}
	return set{Unknown{}, o}
}
