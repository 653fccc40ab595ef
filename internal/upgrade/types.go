package upgrade

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Reshape is a change between a list and one of its elements.
type Reshape uint8

// The kinds of Reshape.
const (
	SameShape Reshape = iota
	ToSingle
	ToList
)

// compareTypes records a change of a property's type, and queues the objects within it.
func (d *Diff) compareTypes(p *pair, before, after *catalog.Property) {
	a, b := before.Type, after.Type
	change := &delta{before: before, after: after, widens: d.covers(b, a, p.side), reshape: d.reshapeOf(a, b, p.side)}
	narrows := d.covers(a, b, p.side)
	switch change.reshape {
	case ToSingle:
		d.pairTypes(p, change, a.Elem, b)
	case ToList:
		d.pairTypes(p, change, a, b.Elem)
	default:
		d.pairTypes(p, change, a, b)
	}
	if change.widens && narrows {
		return
	}
	change.verdict = verdict{kind: TypeChanged, what: fmt.Sprintf("changes from %s to %s", a, b)}
	if change.breaking = !change.widens; p.side == output {
		change.breaking = !narrows
		if a.Kind == catalog.KindList || a.Kind == catalog.KindObject {
			d.retyped[a] = b
		}
	}
	// Any stands for a type that was left unsaid, so saying it changes no value.
	change.breaking = change.breaking && (rules.ShapeOf(a) != rules.ShapeOf(b) && rules.ShapeOf(a) != rules.AnyShape && rules.ShapeOf(b) != rules.AnyShape || !hasAny(a) && !hasAny(b))
	if from, to := rules.ShapeOf(a), rules.ShapeOf(b); from != to && from != rules.AnyShape && to != rules.AnyShape {
		change.kind, change.what = ShapeChanged, fmt.Sprintf("changes from %s to %s (%s)", from, to, b)
	}
	if change.reshape != SameShape && before.Wire != after.Wire {
		change.to, change.what = after.Name, change.what+", called "+quoted(after.Name)
	}
	p.deltas = append(p.deltas, change)
}

func (d *Diff) reshapeOf(a, b *catalog.Type, s side) Reshape {
	same := func(one, elem *catalog.Type) bool {
		return rules.ShapeOf(one) != rules.AnyShape && rules.ShapeOf(one) != rules.Sequence && d.covers(one, elem, s) && d.covers(elem, one, s)
	}
	switch {
	case a.Kind == catalog.KindList && same(b, a.Elem):
		return ToSingle
	case b.Kind == catalog.KindList && same(a, b.Elem):
		return ToList
	}
	return SameShape
}

// pairTypes pairs the objects and enums that a and b have at the same places.
func (d *Diff) pairTypes(parent *pair, via *delta, a, b *catalog.Type) {
	for _, from := range a.Alternatives() {
		to := counterpart(from, a, b)
		if to == nil || d.isForeign(from) || d.isForeign(to) {
			continue
		}
		reshaped := parent.reshaped || via.reshape != SameShape
		switch from.Kind {
		case catalog.KindList, catalog.KindMap:
			d.pairTypes(parent, via, from.Elem, to.Elem)
		case catalog.KindEnum:
			d.pairEnums(from.Enum(), to.Enum())
			d.linkBelow(parent, via.before, from.Enum(), to.Enum(), false)
		case catalog.KindObject:
			child := &pair{
				before: from.Object(), after: to.Object(), side: parent.side, parent: parent,
				path: parent.path + "." + via.before.Name, unlisted: parent.unlisted, reshaped: reshaped, match: parent.match,
			}
			d.enqueue(child)
			d.linkBelow(parent, via.before, child.before, child.after, reshaped)
		}
	}
}

// counterpart returns the alternative of b that stands for from, an alternative of a, or nil.
func counterpart(from, a, b *catalog.Type) *catalog.Type {
	if a.Kind != catalog.KindUnion && a.Kind == b.Kind {
		return b
	}
	ofKind := func(t *catalog.Type) []*catalog.Type {
		return slices.DeleteFunc(slices.Clone(t.Alternatives()), func(t *catalog.Type) bool { return t.Kind != from.Kind })
	}
	candidates := ofKind(b)
	if i := slices.IndexFunc(candidates, func(t *catalog.Type) bool { return t.String() == from.String() }); i >= 0 {
		return candidates[i]
	}
	if len(candidates) == 1 && len(ofKind(a)) == 1 {
		return candidates[0]
	}
	return nil
}

// isForeign reports whether t is another provider's object or enum, or one that cannot be read.
// Whether such a type is in sight depends on what else is installed.
func (d *Diff) isForeign(t *catalog.Type) bool {
	switch t.Kind {
	case catalog.KindObject:
		return t.Object() == nil || catalog.PackageOf(t.Object()) != d.Old && catalog.PackageOf(t.Object()) != d.New
	case catalog.KindEnum:
		return t.Enum() == nil || catalog.PackageOf(t.Enum()) != d.Old && catalog.PackageOf(t.Enum()) != d.New
	}
	return t.Kind == catalog.KindResource
}

// covers reports whether every value of narrow is one of wide. It does not look into objects and enums,
// which are compared as pairs.
func (d *Diff) covers(wide, narrow *catalog.Type, s side) bool {
	if wide == narrow || wide.Kind == catalog.KindAny {
		return true
	}
	for _, n := range narrow.Alternatives() {
		covered := slices.ContainsFunc(wide.Alternatives(), func(w *catalog.Type) bool {
			if w.Kind == catalog.KindObject && n.Kind == catalog.KindObject {
				return counterpart(n, narrow, wide) != nil
			}
			return d.coversOne(w, n, s)
		})
		if !covered {
			return false
		}
	}
	return true
}

func (d *Diff) coversOne(wide, narrow *catalog.Type, s side) bool {
	switch {
	case wide.Kind == narrow.Kind:
		return wide.Elem == nil || d.covers(wide.Elem, narrow.Elem, s)
	case narrow.Kind == catalog.KindAny:
		for wide.Elem != nil {
			wide = wide.Elem
		}
		return d.mixed || d.isForeign(wide)
	case narrow.Kind == catalog.KindEnum:
		return narrow.Enum() == nil || d.coversOne(wide, baseOf(narrow.Enum()), s)
	case wide.Kind == catalog.KindEnum:
		// An SDK gives an output that may be a string or an enum as a string.
		return d.mixed && s == output
	}
	return wide.Kind == catalog.KindNumber && narrow.Kind == catalog.KindInt
}

func hasAny(t *catalog.Type) bool {
	return t.Kind == catalog.KindAny || t.Elem != nil && hasAny(t.Elem)
}
