package impact

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// difference is a place in the inputs of a resource that certainly has another value than before.
type difference struct {
	path     []step
	old, new *model.Value // one is nil if the place is added or removed
	at       model.Location
	// setting says that the value is the provider's, and no input of the resource.
	setting bool
}

// step is a property, the key of a map, or a position in a list.
type step struct {
	key      string // a property's name in snake_case
	property *catalog.Property
	isIndex  bool
}

// differ collects the differences between two values.
type differ struct {
	*comparison
	found  []difference
	budget int
}

func (c *comparison) differences(old, r *resource) []difference {
	d := &differ{comparison: c, budget: 10 * maxLeaves}
	if before, after := inputsOf(old.Resource), inputsOf(r.Resource); before != nil && after != nil {
		t := catalog.Any
		if r.Type != nil && r.Type.Inputs != nil {
			t = catalog.TypeOf(r.Type.Inputs)
		}
		d.compare(difference{old: before, new: after, at: r.Made}, t)
	}
	return d.found
}

func (d *differ) compare(here difference, t *catalog.Type) {
	switch d.budget--; {
	case d.budget < 0:
	case here.old.Kind == model.Object && here.new.Kind == model.Object:
		d.compareObjects(here, t)
	case here.old.Kind == model.List && here.new.Kind == model.List:
		d.compareLists(here, t)
	case d.areDifferent(here.old, here.new):
		d.found = append(d.found, here)
	}
}

func (here difference) down(s step, before, after *model.Value) difference {
	here.path, here.old, here.new = append(slices.Clip(here.path), s), before, after
	return here
}

func (d *differ) compareObjects(here difference, t *catalog.Type) {
	var steps []step
	byKey := func(v *model.Value) map[string]*model.Field {
		fields := map[string]*model.Field{}
		for _, f := range v.Fields {
			s := stepTo(t, f.Key)
			if f.Value.Kind == model.Null {
				continue
			}
			if fields[s.key] = f; !slices.Contains(steps, s) {
				steps = append(steps, s)
			}
		}
		return fields
	}
	after, before := byKey(here.new), byKey(here.old)
	for _, s := range steps {
		was, is := before[s.key], after[s.key]
		inner := here
		if is != nil && is.ValueAt.Path != "" {
			inner.at = is.ValueAt
		}
		switch {
		case was != nil && is != nil:
			if was.Certain && is.Certain {
				d.compare(inner.down(s, was.Value, is.Value), typeAt(t, s))
			}
		case is != nil && isGiven(is) && !here.old.Open:
			d.found = append(d.found, inner.down(s, nil, is.Value))
		case was != nil && isGiven(was) && !here.new.Open:
			d.found = append(d.found, inner.down(s, was.Value, nil))
		}
	}
}

// isGiven reports whether f is always there, and is neither null nor empty.
func isGiven(f *model.Field) bool {
	return f.Certain && !slices.ContainsFunc(f.Value.Cases(), func(v *model.Value) bool {
		isContainer := v.Kind == model.List || v.Kind == model.Object
		return v.Kind == model.Null || v.Kind == model.Unknown && v.Resource == nil || isContainer && len(v.Items)+len(v.Fields) == 0
	})
}

func stepTo(t *catalog.Type, key string) step {
	for _, alternative := range t.Alternatives() {
		if o := alternative.Object(); o != nil {
			for _, p := range []*catalog.Property{o.ByKey(key), o.ByKeyword(key)} {
				if p != nil {
					return step{key: p.Name, property: p}
				}
			}
		}
	}
	return step{key: key}
}

func typeAt(t *catalog.Type, s step) *catalog.Type {
	if s.property != nil {
		return s.property.Type
	}
	for _, alternative := range t.Alternatives() {
		if alternative.Elem != nil && (alternative.Kind == catalog.KindList) == s.isIndex {
			return alternative.Elem
		}
	}
	return catalog.Any
}

// compareLists ignores the order, since a provider takes many lists as sets.
func (d *differ) compareLists(here difference, t *catalog.Type) {
	isUncertain := func(v *model.Value) bool {
		return v.Open || slices.ContainsFunc(v.Items, func(item *model.Value) bool { return item.Optional })
	}
	if isUncertain(here.old) || isUncertain(here.new) {
		return
	}
	elem := typeAt(t, step{isIndex: true})
	// unmatched returns the positions in list of the items that certainly differ from all of others.
	unmatched := func(list, others *model.Value, reversed bool) (positions []int) {
		for i, item := range list.Items {
			mayEqual := func(other *model.Value) bool {
				trial, pair := differ{comparison: d.comparison, budget: d.budget}, difference{old: item, new: other}
				if reversed {
					pair.old, pair.new = other, item
				}
				trial.compare(pair, elem)
				d.budget = trial.budget
				return len(trial.found) == 0
			}
			if (i >= len(others.Items) || !mayEqual(others.Items[i])) && !slices.ContainsFunc(others.Items, mayEqual) {
				positions = append(positions, i)
			}
		}
		return positions
	}
	removed, added := unmatched(here.old, here.new, false), unmatched(here.new, here.old, true)
	if len(removed) == 1 && len(added) == 1 {
		d.compare(here.down(step{key: strconv.Itoa(added[0]), isIndex: true}, here.old.Items[removed[0]], here.new.Items[added[0]]), elem)
	} else if len(removed)+len(added) > 0 && (len(here.old.Items) != len(here.new.Items) || elem.Object() == nil) {
		d.found = append(d.found, here)
	}
}

// areDifferent compares values that are neither objects nor lists.
func (d *differ) areDifferent(before, after *model.Value) bool {
	for _, a := range before.Cases() {
		for _, b := range after.Cases() {
			if !d.areOtherResources(a, b) && !areOtherScalars(a, b) {
				return false
			}
		}
	}
	return true
}

// areOtherResources recognises the id or the name of one resource in place of that of another.
func (d *differ) areOtherResources(a, b *model.Value) bool {
	old, r := d.of[a.Resource], d.of[b.Resource]
	if old == nil || r == nil || a.Kind != model.Unknown || b.Kind != model.Unknown || a.Property != "id" || b.Property != "id" {
		return false
	}
	// Where the old one is gone, its own change says it all; and an id that is looked up or imported can be any.
	return old.other != nil && old.other != r && old.change == nil && old.doubt == "" && !old.ambiguous && !r.ambiguous && r.urn.Exact() &&
		old.urn.Type == r.urn.Type && !old.Read && !r.Read && r.Options.Option("import_").IsAbsent()
}

func areOtherScalars(a, b *model.Value) bool {
	if a.Known && b.Known {
		return a.Text != b.Text && !mayMeanSame(a.Text, b.Text)
	}
	if a.Kind != model.String || b.Kind != model.String || a.Document != nil || b.Document != nil {
		return false
	}
	p, q := urn.PatternOf(a), urn.PatternOf(b)
	return p.Compare(q) == urn.Different && !strings.ContainsAny(p.String()+q.String(), "/ \n") && !strings.EqualFold(p.String(), q.String())
}

// mayMeanSame allows for what providers even out: case and spaces, the spelling of a number or of JSON, the dot
// that ends a domain, and a short name in place of a path.
func mayMeanSame(a, b string) bool {
	var x, y any
	if json.Unmarshal([]byte(a), &x) == nil && json.Unmarshal([]byte(b), &y) == nil && reflect.DeepEqual(x, y) {
		return true
	}
	fold := func(s string) string {
		return "/" + strings.Trim(strings.ToLower(strings.Join(strings.Fields(s), "")), "./")
	}
	a, b = fold(a), fold(b)
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}
