package upgrade

import (
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// pairOff returns, for each of the removed, the candidate that scores highest with it, if no other
// candidate and no other of the removed does as well. A score of 0 is no match.
func pairOff[T comparable](removed []T, candidates func(T) []T, score func(before, after T) float64) map[T]T {
	type bid struct {
		other T
		score float64
		tied  bool
	}
	forward, backward := map[T]bid{}, map[T]bid{}
	raise := func(bids map[T]bid, key, other T, score float64) {
		if best := bids[key]; score > best.score {
			bids[key] = bid{other: other, score: score}
		} else if score == best.score && other != best.other {
			bids[key] = bid{best.other, score, true}
		}
	}
	for _, before := range removed {
		for _, after := range candidates(before) {
			if s := score(before, after); s > 0 {
				raise(forward, before, after, s)
				raise(backward, after, before, s)
			}
		}
	}
	renames := map[T]T{}
	for before, best := range forward {
		if back := backward[best.other]; !best.tied && !back.tied && back.other == before {
			renames[before] = best.other
		}
	}
	return renames
}

// maxCandidates bounds the search for a rename, which is quadratic. Among more, a guess is worth little.
const maxCandidates = 200

func fewOf[T any](candidates []T) []T {
	if len(candidates) > maxCandidates {
		return nil
	}
	return candidates
}

// minLikeness is the share of their properties that two objects have in common if one continues the other.
const minLikeness = 0.7

// likelyRename returns the one resource or function of the new version that has much the same properties as m, and either
// a near name in the same module, or its name and no other's. It may be nil.
func (d *Diff) likelyRename(m catalog.Member) catalog.Member {
	candidates := d.finder.Named(m.Declared().Name, func(next catalog.Member) bool { return sameSort(m, next) })
	if len(candidates) != 1 || namesake(d.Old, candidates[0]) != nil {
		candidates = nil
	}
	if module := moduleIn(d.New, m.Declared().Module); module != nil {
		for _, e := range module.Entries() {
			name := strings.TrimSuffix(e.Name, "_output")
			if (e.Kind == catalog.ResourceEntry || e.Kind == catalog.FunctionEntry) &&
				(areNear(plainName(m), name) || mentions(m.Declared().Deprecated, name)) && sameSort(m, module.Lookup(e.Name)) {
				candidates = append(candidates, module.Lookup(e.Name))
			}
		}
	}
	if best := mostAlike(m, candidates); best != nil && likeness(objectsOf(m), objectsOf(best)) >= minLikeness {
		return best
	}
	return nil
}

// mostAlike returns the candidate that shares more of its properties with m than any other does, or nil.
func mostAlike(m catalog.Member, candidates []catalog.Member) catalog.Member {
	return pairOff([]catalog.Member{m}, func(catalog.Member) []catalog.Member { return candidates }, func(before, after catalog.Member) float64 {
		return likeness(objectsOf(before), objectsOf(after))
	})[m]
}

// plainName returns one name for both forms of a function.
func plainName(m catalog.Member) string {
	if isOutputForm(m) {
		return strings.TrimSuffix(m.Declared().Name, "_output")
	}
	return m.Declared().Name
}

func objectsOf(m catalog.Member) []*catalog.Object {
	if r, ok := m.(*catalog.Resource); ok {
		return []*catalog.Object{r.Inputs, r.Outputs}
	}
	f := m.(*catalog.Function)
	return []*catalog.Object{f.Inputs, f.Result.Object()}
}

// likeness returns the share of the properties in a and b that both have: under one wire name, or as a list and its singular.
func likeness(a, b []*catalog.Object) float64 {
	before, after := byWire(a), byWire(b)
	common := 0
	for wire := range before {
		if after[wire] != nil {
			common++
		}
	}
	for _, sides := range [][2]map[string]*catalog.Property{{before, after}, {after, before}} {
		own, other := sides[0], sides[1]
		for wire, one := range own {
			if other[wire] == nil && slices.ContainsFunc(plurals(wire), func(name string) bool {
				return own[name] == nil && other[name] != nil && isListOf(other[name], one)
			}) {
				common++
			}
		}
	}
	return float64(common+1) / float64(len(before)+len(after)-common+1)
}

func byWire(objects []*catalog.Object) map[string]*catalog.Property {
	properties := map[string]*catalog.Property{}
	for _, o := range objects {
		if o != nil {
			for _, p := range o.Properties {
				properties[p.Wire] = p
			}
		}
	}
	return properties
}

// The grounds for taking one property for another, weakest first.
const (
	sameFields = iota + 1
	nearName
	sameWords
	namedInDeprecation
	pluralised
)

// likelyPropertyRenames pairs the properties that left an object with those that joined it.
func (d *Diff) likelyPropertyRenames(removed, added []*catalog.Property, s side) map[*catalog.Property]*catalog.Property {
	candidates := func(*catalog.Property) []*catalog.Property { return fewOf(added) }
	return pairOff(removed, candidates, func(before, after *catalog.Property) float64 {
		switch {
		case d.isPluralised(before, after, s):
			return pluralised
		case !d.areAlike(before.Type, after.Type, s):
			return 0
		case isNamedIn(before.Deprecated, after):
			return namedInDeprecation
		case hasSameWords(before, after):
			return sameWords
		case areNear(before.Name, after.Name):
			return nearName
		case hasSameFields(before, after):
			return sameFields
		}
		return 0
	})
}

// isCertainRename reports whether a likely rename has two grounds, of which one is the same description or the same fields.
func isCertainRename(before, after *catalog.Property) bool {
	words, fields := hasSameWords(before, after), hasSameFields(before, after)
	return words && fields || (words || fields) && (areNear(before.Name, after.Name) || isNamedIn(before.Deprecated, after))
}

// minFields is how many properties an object must have to be known by them.
const minFields = 3

// hasSameFields reports whether both are objects, and the new one has all the properties of the old.
func hasSameFields(before, after *catalog.Property) bool {
	a, b := before.Type.Object(), after.Type.Object()
	return a != nil && b != nil && len(a.Properties) >= minFields && lists.All(a.Properties, func(p *catalog.Property) bool { return b.ByWire(p.Wire) != nil })
}

func isNamedIn(notice string, p *catalog.Property) bool {
	return mentions(notice, p.Name) || mentions(notice, p.Wire)
}

// namedSuccessor returns the one new property of p that the notice of a deprecated one names and that has its type, or nil.
func (d *Diff) namedSuccessor(p *pair, old *catalog.Property) *catalog.Property {
	named := slices.DeleteFunc(slices.Clone(p.after.Properties), func(other *catalog.Property) bool {
		return other == old || !isNamedIn(old.Deprecated, other)
	})
	if len(named) == 1 && p.before.ByWire(named[0].Wire) == nil && named[0].Type.String() == old.Type.String() {
		return named[0]
	}
	return nil
}

// standIns returns the first few new properties that may take over from a removed one, though they are no rename of it:
// those whose names start with the same word.
func standIns(removed *catalog.Property, added []*catalog.Property) (names []string) {
	stem := func(p *catalog.Property) string {
		first, _, _ := strings.Cut(p.Name, "_")
		return strings.TrimRight(first, "es")
	}
	for _, p := range added {
		if stem(p) == stem(removed) && len(names) < rules.MaxSuggestions {
			names = append(names, quoted(p.Name))
		}
	}
	return names
}

// isPluralised reports whether a property changed between a list and a single value, and its name with it.
// The generator does that to a provider's property whose limit of one element comes or goes.
func (d *Diff) isPluralised(before, after *catalog.Property, s side) bool {
	one, many := before, after
	if before.Type.Kind == catalog.KindList {
		one, many = after, before
	}
	return isListOf(many, one) && d.areAlike(one.Type, many.Type.Elem, s)
}

// isListOf reports whether many is a list under the plural of the name of one, which is no list.
func isListOf(many, one *catalog.Property) bool {
	return many.Type.Kind == catalog.KindList && one.Type.Kind != catalog.KindList && slices.Contains(plurals(one.Wire), many.Wire)
}

func plurals(name string) []string {
	return []string{name + "s", name + "es", strings.TrimSuffix(name, "y") + "ies"}
}

// areAlike reports whether two types take the same values, or are objects with much the same properties.
func (d *Diff) areAlike(a, b *catalog.Type, s side) bool {
	if !d.covers(a, b, s) || !d.covers(b, a, s) {
		return false
	}
	for a.Elem != nil && b.Elem != nil {
		a, b = a.Elem, b.Elem
	}
	return a.Object() == nil || b.Object() == nil || likeness([]*catalog.Object{a.Object()}, []*catalog.Object{b.Object()}) >= minLikeness
}

// minWords is how long a description must be to tell one property from the others.
const minWords = 20

func hasSameWords(a, b *catalog.Property) bool {
	text := a.Doc.Text()
	return len(text) >= minWords && text == b.Doc.Text()
}

// areNear reports whether one name extends the other, or mends one slip in it. Names that differ more,
// such as a_endpoint and b_endpoint, are rather siblings.
func areNear(a, b string) bool {
	a, b = suggest.Fold(a), suggest.Fold(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	_, near := suggest.Best(a, []string{b})
	return a == b || near && (strings.HasPrefix(b, a) || strings.HasSuffix(b, a) || len(a) < len(b) && suggest.Distance(a, b) == 1)
}

// mentions reports whether name is a word of text.
func mentions(text, name string) bool {
	return slices.Contains(strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }), name)
}
