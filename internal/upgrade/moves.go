package upgrade

import (
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// continues reports whether next finds what m has deployed: it has the same token, or that one as an alias.
func continues(next, m catalog.Member) bool {
	r, isResource := next.(*catalog.Resource)
	return !isResource || r.Token == catalog.TokenOf(m) || r.Token == "" || catalog.TokenOf(m) == "" || slices.Contains(r.Aliases, catalog.TokenOf(m))
}

// matchMoved looks for a resource or function whose token is gone. named is the resource that has its name, or nil.
func (d *Diff) matchMoved(m, named catalog.Member) match {
	var candidates []catalog.Member
	if r, isResource := m.(*catalog.Resource); isResource && r.Token != "" {
		if candidates = d.finder.Named(r.Name, inherits(r)); candidates == nil {
			candidates = d.finder.Aliasing(r.Token)
		}
	} else if !isResource {
		path, _ := catalog.SplitToken(catalog.TokenOf(m))
		candidates = slices.DeleteFunc(d.finder.Moved(path, m.Declared().Name, true), func(next catalog.Member) bool {
			return !sameSort(m, next) || likeness(objectsOf(m)[:1], objectsOf(next)[:1]) < minLikeness
		})
	}
	if current := slices.DeleteFunc(slices.Clone(candidates), isDeprecated); len(current) > 0 {
		candidates = current
	}
	next := mostAlike(m, candidates)
	switch {
	case next != nil:
		d.settle(m, moveTo(m, next, len(candidates) == 1))
		return match{before: m, after: next, moved: true}
	case len(candidates) > 0:
		f := moveTo(m, candidates[0], false)
		f.next, f.to, f.advice = nil, "", "Use the one that manages the same thing."
		f.what = "has moved to one of " + strings.Join(qualifiedNames(candidates), " and ")
		d.settle(m, f)
	case named != nil:
		d.settle(m, &fate{verdict: verdict{
			kind: ResourceRenamed, breaking: true, what: "has the type " + quoted(catalog.TokenOf(named)) + " and no alias for the old one, so it would be created anew",
			advice: "Give it an alias for the type " + quoted(catalog.TokenOf(m)) + ".",
		}})
	}
	return match{before: m, after: named}
}

// matchDeprecated looks for the resource that takes over from m, whose namesake is newly deprecated.
func (d *Diff) matchDeprecated(m, named catalog.Member) match {
	notice := named.Declared().Deprecated
	r, isResource := m.(*catalog.Resource)
	var candidates []catalog.Member
	if isResource {
		words := strings.FieldsFunc(notice, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		for _, name := range append(words, r.Name) {
			for _, next := range d.finder.Named(name, inherits(r)) {
				if !isDeprecated(next) && !slices.Contains(candidates, next) {
					candidates = append(candidates, next)
				}
			}
		}
	}
	if len(candidates) != 1 {
		d.settle(m, &fate{verdict: deprecated(notice)})
		return match{before: m, after: named}
	}
	f := moveTo(m, candidates[0], true)
	f.breaking, f.what, f.formerly = false, "is deprecated, and "+f.what, []Kind{NewlyDeprecated}
	if line, isKept := d.kept[r]; isKept {
		f.next, f.advice = nil, "It still works; change it by hand, together with "+line+"."
		d.settle(m, f)
		return match{before: m, after: named}
	}
	f.move = r
	d.settle(m, f)
	return match{before: m, after: f.next, moved: true, optional: true}
}

func inherits(r *catalog.Resource) func(catalog.Member) bool {
	return func(m catalog.Member) bool {
		next, ok := m.(*catalog.Resource)
		return ok && slices.Contains(next.Aliases, r.Token)
	}
}

func isDeprecated(m catalog.Member) bool { return m.Declared().Deprecated != "" }

func moveTo(m, next catalog.Member, certain bool) *fate {
	v := verdict{
		kind: kindFor(m, ResourceMoved, FunctionMoved), breaking: true, to: catalog.QualifiedName(next), certain: certain, advice: "Use that name.",
		formerly: []Kind{kindFor(m, ResourceRemoved, FunctionRemoved), kindFor(m, ResourceRenamed, FunctionRenamed)},
	}
	if v.what = "has moved to " + v.to; !certain {
		v.what, v.advice = "has probably moved to "+v.to, "Use that name if it means the same."
	}
	if v.kind == ResourceMoved {
		v.what += ", whose alias keeps the state"
	}
	return &fate{verdict: v, next: next}
}

func qualifiedNames(members []catalog.Member) []string {
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = catalog.QualifiedName(m)
	}
	slices.Sort(names)
	return names
}

// ChangedByMove returns the names, in both spellings, of the properties that break if a deprecated resource moves.
func (d *Diff) ChangedByMove(r *catalog.Resource) (names []string) {
	for _, p := range d.queue {
		for _, change := range p.deltas {
			if change.move == r && change.before != nil {
				names = append(names, change.before.Name, change.before.Wire)
			}
		}
	}
	return names
}

// LostByMove returns the names, in both spellings, that a deprecated resource has and its successor lacks.
func (d *Diff) LostByMove(r *catalog.Resource) (names []string) {
	next, _ := d.successors[r].(*catalog.Resource)
	if next == nil {
		return nil
	}
	for _, p := range r.Outputs.Properties {
		if next.Outputs.ByName(p.Name) == nil {
			names = append(names, p.Name, p.Wire)
		}
	}
	return names
}

// MergedWith returns the other resource of the old version that a deprecated one moves into, or nil if its successor is new.
func (d *Diff) MergedWith(r *catalog.Resource) *catalog.Resource {
	if d.successors[r] == nil {
		return nil
	}
	other, _ := namesake(d.Old, d.successors[r]).(*catalog.Resource)
	if other == r {
		return nil
	}
	return other
}

// markMoveOnly marks the breaking deltas of p that a program is spared if it stays with the deprecated resource.
func (d *Diff) markMoveOnly(p *pair) {
	var stays *catalog.Object
	switch named := namesake(d.New, wholeOf(p.before)).(type) {
	case *catalog.Object:
		stays = named
	case *catalog.Resource:
		stays = map[catalog.Role]*catalog.Object{
			catalog.ResourceInputs: named.Inputs, catalog.Output: named.Outputs, catalog.ResourceState: named.Getter().State,
		}[p.before.Role]
	}
	if stays == nil {
		return
	}
	for _, change := range p.deltas {
		var there *catalog.Property
		if change.before != nil {
			there = stays.ByWire(change.before.Wire)
		}
		spared := there != nil && there.Type.String() == change.before.Type.String() && there.Default == change.before.Default
		if change.kind == NewlyRequired {
			there = stays.ByWire(change.after.Wire)
			spared = there == nil || !isNeeded(there)
		}
		if change.breaking && spared {
			change.move = p.match.before.(*catalog.Resource)
			change.what += " in " + catalog.QualifiedName(p.match.after)
		}
	}
}
