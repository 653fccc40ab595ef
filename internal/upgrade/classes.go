package upgrade

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// class is what stands in the new version at the places of an old object or enum. A class that resources shared has
// several successors once they have moved to different modules.
type class struct {
	successors []catalog.Member
	along      match // the first resource or function with which it moves; zero if there is none
}

// linkBelow is link for a class in a property of p.
func (d *Diff) linkBelow(p *pair, property *catalog.Property, before, after catalog.Member, reshaped bool) {
	if p.links == nil {
		p.links = map[*catalog.Property][][2]catalog.Member{}
	}
	p.links[property] = append(p.links[property], [2]catalog.Member{before, after})
	d.link(before, after, p, reshaped)
}

// link records that after stands where before did, at or in p.
func (d *Diff) link(before, after catalog.Member, p *pair, reshaped bool) {
	c := d.classes[before]
	if c == nil {
		c = &class{}
		d.classes[before] = c
	}
	if slices.Contains(c.successors, after) {
		return
	}
	if c.successors = append(c.successors, after); p.match.moved && c.along.before == nil {
		c.along = p.match
	}
	// Programs seldom name an output's class, and a change of shape is listed as that.
	if o, ok := before.(*catalog.Object); !reshaped && (!ok || o.Role != catalog.Output) && !d.hasName(before) {
		d.changes = append(d.changes, renaming(before, after).change(catalog.QualifiedName(before)))
	}
}

// hasName reports whether the new version has anything under m's name.
func (d *Diff) hasName(m catalog.Member) bool {
	return namesake(d.New, m) != nil || d.mixed && d.hasFoldedName(m)
}

// isNamesake reports whether a program would get next by the name of m.
func (d *Diff) isNamesake(m, next catalog.Member) bool {
	a, b := catalog.QualifiedName(m), catalog.QualifiedName(next)
	return a == b || d.mixed && suggest.Fold(a) == suggest.Fold(b) || namesake(d.New, m) == next
}

func renaming(before, after catalog.Member) verdict {
	v := verdict{kind: ClassRenamed, breaking: true, to: catalog.QualifiedName(after), certain: true, advice: "Use that name.", formerly: []Kind{NameRemoved}}
	if v.what = "is renamed to " + after.Declared().Name; before.Declared().Module.Path != after.Declared().Module.Path {
		v.what = "has moved to " + v.to
	}
	return v
}

// findClass compares a class that nothing in use is seen to hold. It tries what the class is named for, its namesake, and
// last the whole of its module.
func (d *Diff) findClass(m catalog.Member) {
	switch m.(type) {
	case *catalog.Object, *catalog.Enum:
	default:
		return
	}
	home := m.Declared().Module
	if d.classes[m] != nil || home == nil {
		return
	}
	if home.Name == "outputs" {
		home = home.Module
	}
	compare := func(wanted func(name string) bool) bool {
		var members []catalog.Member
		for _, e := range home.Entries() {
			if (e.Kind == catalog.ResourceEntry || e.Kind == catalog.FunctionEntry) && wanted(e.Name) {
				members = append(members, home.Lookup(e.Name))
			}
		}
		d.compareMatches(d.matchMembers(members))
		return d.classes[m] != nil
	}
	name := suggest.Fold(m.Declared().Name)
	if !compare(func(owner string) bool { return strings.HasPrefix(name, suggest.Fold(owner)) }) && !d.pairWithNamesake(m) {
		compare(func(string) bool { return true })
	}
}

// pairWithNamesake compares a class with the one that has its name in the new version, and reports whether there is one.
func (d *Diff) pairWithNamesake(m catalog.Member) bool {
	switch next := namesake(d.New, m).(type) {
	case *catalog.Enum:
		if before, ok := m.(*catalog.Enum); ok {
			d.pairEnums(before, next)
			d.link(before, next, &pair{}, false)
		}
	case *catalog.Object:
		if before, ok := m.(*catalog.Object); ok {
			s := input
			if before.Role == catalog.Output {
				s = output
			}
			d.link(before, next, d.root(before, next, catalog.QualifiedName(before), s, match{}), false)
			d.compareQueued()
		}
	case nil:
		return false
	}
	return true
}

// successorsAt returns what a class can become where it is named: what the place of its value takes, or else what the
// places of all its values do, or else what stands anywhere in its stead.
func (d *Diff) successorsAt(m catalog.Member, at model.Location) []catalog.Member {
	if there := d.wanted[mentionOf(m, at)]; there != nil {
		return there
	}
	if anywhere := d.wanted[mention{member: m}]; anywhere != nil {
		return anywhere
	}
	if c := d.classes[m]; c != nil {
		return c.successors
	}
	return nil
}

// classFate returns the fate of an object or an enum that is named at a place, or nil if the name can stay.
func (d *Diff) classFate(m catalog.Member, at model.Location) *fate {
	successors, exists, c := d.successorsAt(m, at), d.hasName(m), d.classes[m]
	switch {
	case slices.ContainsFunc(successors, func(next catalog.Member) bool { return d.isNamesake(m, next) }):
		return nil
	case len(successors) == 0 && exists:
		return nil
	case len(successors) == 0:
		return d.gone(m)
	case exists && c.along.before == nil && d.wanted[mention{member: m}] == nil:
		return nil // nothing shows that it is meant for the place which has changed
	case len(successors) > 1:
		return &fate{verdict: verdict{
			kind: ClassRenamed, breaking: !exists, what: "has become " + strings.Join(qualifiedNames(successors), " and "),
			advice: "Use the one that its place takes.", formerly: []Kind{NameRemoved},
		}}
	}
	f := &fate{next: successors[0], verdict: renaming(m, successors[0])}
	if exists {
		f.breaking, f.what = !d.stillServes(m), "gives way to "+f.to+" here"
		if c.along.optional {
			f.move, f.formerly = c.along.before.(*catalog.Resource), []Kind{NewlyDeprecated, ResourceMoved}
		}
	}
	return f
}

// stillServes reports whether what has the name of a class in the new version has all its properties.
func (d *Diff) stillServes(m catalog.Member) bool {
	before, _ := m.(*catalog.Object)
	after, _ := namesake(d.New, m).(*catalog.Object)
	return before == nil || after == nil || !slices.ContainsFunc(before.Properties, func(p *catalog.Property) bool { return after.ByWire(p.Wire) == nil })
}

// typedDictFate returns the fate of a TypedDict, which is that of its Args class.
func (d *Diff) typedDictFate(typedDict *catalog.TypedDict) *fate {
	f := d.classFate(typedDict.Of, model.Location{})
	if f != nil && f.kind == ClassRenamed {
		class, _ := f.next.(*catalog.Object)
		if class == nil {
			return f
		}
		if next := class.Module.Lookup(class.TypedDict); next != nil {
			f.next, f.to, f.what = next, catalog.QualifiedName(next), strings.Replace(f.what, class.Name, class.TypedDict, 1)
			return f
		}
	}
	if !d.mixed && namesake(d.New, typedDict) == nil || d.mixed && f != nil && f.breaking {
		return d.gone(typedDict)
	}
	return nil
}
