package eval

import (
	"slices"
	"strings"
)

func isOptions(o *object) bool { return o.kind == libraryKind && strings.HasSuffix(o.name, "Options") }

func newOptions(class string, names ...string) handler {
	return func(ev *evaluator, c call) set {
		for _, it := range c.args {
			ev.use(it.vals, UseReference, c.blame(it))
		}
		// These get the inputs as they are sent, and no object of the program.
		ev.escape(c.arg(-1, "transforms"), c.at)
		items := slices.Clone(ev.byName(c, names...))
		for i, it := range items {
			// An alias under a test that is false keeps nothing alive.
			if it.key == "aliases" && !allDead(it.vals) {
				items[i].vals = filter(it.vals, func(v Value) bool { o, ok := v.(*object); return !ok || !o.dead })
			}
		}
		o := ev.coreObject(class, c.at, items)
		o.origins = set{o.view}
		return set{o}
	}
}

// listOptions are those that merge joins.
var listOptions = []string{
	"depends_on", "providers", "ignore_changes", "aliases", "additional_secret_outputs", "transformations", "transforms",
	"replace_on_changes", "replace_with", "hide_diffs",
}

// mergeOptions is ResourceOptions.merge, on the class or on an instance.
func mergeOptions(class string) handler {
	return func(ev *evaluator, c call) set {
		first, second := c.arg(0, "opts1"), c.arg(1, "opts2")
		items := ev.optionsIn(first)
		for _, it := range ev.optionsIn(second) {
			i := slices.IndexFunc(items, func(old item) bool { return old.key == it.key && old.keyed == it.keyed })
			switch {
			case i < 0:
				items = append(items, it)
			case slices.Contains(listOptions, it.key):
				all := ev.container(listKind, c.at, it.key, append(ev.listed(items[i], c), ev.listed(it, c)...))
				items[i].vals, items[i].optional = set{all}, items[i].optional && it.optional
			default:
				items[i] = items[i].replacedBy(it)
			}
		}
		o := ev.coreObject(class, c.at, items)
		for _, v := range slices.Concat(first, second) {
			if part, ok := v.(*object); ok {
				o.origins = union(o.origins, part.origins)
			}
		}
		return set{o}
	}
}

// optionsIn returns the options that any of vals sets.
func (ev *evaluator) optionsIn(vals set) []item {
	var alternatives [][]item
	for _, v := range vals {
		switch o, ok := v.(*object); {
		case isNone(v):
			alternatives = append(alternatives, nil)
		case ok && isOptions(o):
			var items []item
			for _, it := range ev.items(o) {
				if given := WithoutNone(it.vals); len(given) > 0 {
					items = append(items, item{it.slot, given, it.optional || len(given) < len(it.vals)})
				}
			}
			alternatives = append(alternatives, items)
		default:
			alternatives = append(alternatives, []item{unknownItem})
		}
	}
	return ev.anyMapping(alternatives)
}

// listed returns the elements of an option that is a list, or one value in place of it.
func (ev *evaluator) listed(option item, c call) []item {
	if o, ok := only[*object](option.vals); !ok || !o.sequence || o.kind == outputKind {
		return []item{anyNumberOf(each(option.vals, func(v Value) set {
			if o, ok := v.(*object); ok && o.kind <= dictKind {
				return ev.contents(o)
			}
			return set{v}
		}))}
	}
	items := ev.iterate(option.vals, c.at)
	for i := range items {
		items[i].optional = items[i].optional || option.optional
	}
	return items
}
