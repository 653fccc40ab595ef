package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Output.from_input, Output.secret, Output.all and a provider's constructor copy the lists and dicts in an Args
// object at once, and those in a dict when the program next waits. So the two differ if one changes in between.

type earlyRead struct {
	vals set
	at   syntax.Node
	time int32
	// round is when the innermost loop began the round of the read, or the read's own time if the code around
	// it may run again at any moment. It is 0 if the read happens once.
	round, loopStart int32
}

func (ev *evaluator) readsEarly(vals set, at syntax.Node) {
	if ev.silent || ev.floor != 0 || !slices.ContainsFunc(vals, func(v Value) bool { _, ok := v.(*object); return ok }) {
		return
	}
	r := earlyRead{vals: vals, at: at, time: ev.tick()}
	switch {
	case ev.loop != nil && ev.region == nil && ev.escaping == 0:
		r.round, r.loopStart = ev.loop.start, ev.loop.outermost
	case ev.repeated:
		r.round = r.time
	}
	ev.earlyReads = append(ev.earlyReads, r)
	if p := ev.watched; p != nil { // It is evaluated at the end, but may run at any time since it was handed out.
		r.round, r.loopStart = p.began, p.escapedAt
		ev.earlyReads = append(ev.earlyReads, r)
	}
}

// mayChange reports whether s can be changed after the read.
func (r earlyRead) mayChange(s *cells) bool {
	return s.touchedAt > r.time || s.own.born < r.round && s.touchedAt > r.loopStart || s.own.flags&reordered != 0 && s.own.volatile ||
		slices.ContainsFunc(s.entries, func(e *entry) bool { return e.volatile })
}

func (ev *evaluator) checkEarlyReads() {
	for _, r := range ev.earlyReads {
		changes := map[*object]bool{}
		var visit func(vals set, t *catalog.Type) bool
		visit = func(vals set, t *catalog.Type) (changed bool) {
			for _, v := range vals {
				o, ok := v.(*object)
				if !ok || !o.kind.isContainer() || o.kind == outputKind {
					changed = changed || (IsUnknown(v) || v == Plain{}) && mayBeContainer(t) && r.mayChange(ev.outside.cells)
					continue
				}
				if _, seen := changes[o]; !seen {
					ev.step(r.at)
					changes[o] = o.kind != tupleKind && (r.mayChange(o.cells) || o.escapedBy.Node != nil && o.escapedBy.Kind != UseExported)
					for _, e := range o.entries {
						changes[o] = visit(e.ever(), entryType(o, e, t)) || changes[o]
					}
					if changes[o] && o.kind == argsKind {
						ev.reads = append(ev.reads, deepRead{o, Use{UseChanged, r.at}, false})
					}
				}
				changed = changed || changes[o]
			}
			return changed
		}
		visit(r.vals, catalog.Any)
	}
}

func entryType(o *object, e *entry, t *catalog.Type) *catalog.Type {
	if o.kind == argsKind && o.args.ByName(e.key) != nil {
		return o.args.ByName(e.key).Type
	} else if t.Elem != nil {
		return t.Elem
	}
	return catalog.Any
}

func mayBeContainer(t *catalog.Type) bool {
	return slices.ContainsFunc(t.Alternatives(), func(t *catalog.Type) bool {
		return t.Kind == catalog.KindAny || t.Kind == catalog.KindList || t.Kind == catalog.KindMap || t.Kind == catalog.KindObject
	})
}
