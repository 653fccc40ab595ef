package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Python takes the items of an iterator one at a time, so what happens in between can change those that are left.
// An iterator that runs code of the program is a task. One that only takes items from containers has a draw.

var consumers = []string{"all", "any", "dict", "extend", "frozenset", "join", "list", "max", "min", "next", "set", "sorted", "sum", "tuple", "update"}

// consumerOf returns the loop, call or operator that takes the items of an iterator where it is made, or nil if it is kept.
// interleaves says that the program may run or change something between two items.
func consumerOf(iterator syntax.Node) (consumer syntax.Node, interleaves bool) {
	switch p := iterator.Parent().(type) {
	case *syntax.Starred, *syntax.Compare:
		return p, false
	case *syntax.For:
		return p, true
	case *syntax.Clause:
		if c, _ := p.Parent().(*syntax.Comp); c != nil && sequenceKinds[c.Kind] == iteratorKind && c.Clauses[0] == p {
			consumer, _ = consumerOf(c)
			return consumer, true
		}
		return p.Parent(), true
	case *syntax.Arg:
		call, _ := p.Parent().(*syntax.Call)
		if call == nil {
			return nil, true
		}
		switch name := syntax.LastName(call.Func); {
		case p.Stars == 1:
			return call, false
		case slices.Contains(consumers, name):
			return call, name == "extend" || name == "update" || (name == "max" || name == "min") && len(call.Args) > 1
		case IsIterator(name):
			consumer, interleaves = consumerOf(call)
			return consumer, interleaves || name == "map" || name == "filter" || name == "zip"
		}
	}
	return nil, true
}

// produce runs the code that gives the items of the iterator at, at the time when Python would.
func (ev *evaluator) produce(at syntax.Node, run func()) {
	if _, interleaves := consumerOf(at); !interleaves {
		run()
	} else if t := ev.later(at, run); t != nil {
		t.iterates = true
	}
}

// consumed ends the iterators among ev.tasks[from:] with their consumer. One that has read nothing which has changed
// by now never has to run again, and its reads become those of the code around it.
func (ev *evaluator) consumed(consumer syntax.Node, from int) {
	if len(ev.tasks) <= from {
		return
	}
	kept := slices.DeleteFunc(ev.tasks[from:], func(t *task) bool {
		if !t.iterates || t.missed || ev.isDue(t) {
			return false
		}
		if c, _ := consumerOf(t.at); c != consumer {
			return false
		}
		for _, c := range t.reads {
			ev.noteReader(c)
		}
		return true
	})
	ev.tasks = ev.tasks[:from+len(kept)]
}

// A draw is how zip, enumerate, the view of a dict and the like get their items.
type draw struct {
	from    []*object
	items   func() []item
	running bool // an iterator that stands for several may be among its own sources
}

// drawn returns an iterator of items, which come from the containers from.
func (ev *evaluator) drawn(at syntax.Node, role string, from []*object, items func() []item) *object {
	o := ev.container(iteratorKind, at, role, items())
	if len(from) > 0 {
		o.draw = &draw{from: from, items: items}
	}
	return o
}

// drawing returns the handler of a function that makes an iterator from the items of its arguments.
func drawing(items func(*evaluator, call) []item) handler {
	return func(ev *evaluator, c call) set {
		return set{ev.drawn(c.at, "", drawnFrom(valuesOf(c.args)), func() []item { return items(ev, c) })}
	}
}

// drawnFrom returns the containers that may change what a loop over any of vals has yet to get. A dict or a set
// raises if its keys change.
func drawnFrom(vals set) (from []*object) {
	for _, v := range vals {
		if o, ok := v.(*object); ok && o.kind == listKind {
			from = append(from, o)
		} else if ok && o.draw != nil {
			from = append(from, o.draw.from...)
		}
	}
	return from
}

func touchedSince(containers []*object, time int32) bool {
	return slices.ContainsFunc(containers, func(o *object) bool { return o.touchedAt > time })
}

// redrawn returns the items that an iterator with a draw would give now.
func (ev *evaluator) redrawn(o *object) []item {
	born := o.own.born
	if ev.loop != nil && born < ev.loop.start || ev.task != nil && born < ev.task.start {
		for _, source := range o.draw.from {
			ev.contents(source) // so that a change of it has this code run again
		}
	}
	if !touchedSince(o.draw.from, born) || o.draw.running {
		return ev.items(o)
	}
	d := o.draw
	d.running = true
	defer func() { d.running = false }()
	if o.multiple { // its draw is that of the last of them
		return []item{anyNumberOf(union(ev.contents(o), valuesOf(d.items())))}
	}
	return d.items()
}
