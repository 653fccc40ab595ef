package upgrade

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// inventory returns the resources, functions and enums of one version.
func inventory(p *catalog.Package) (members []catalog.Member) {
	catalog.Walk(p, func(m catalog.Member) {
		switch m.(type) {
		case *catalog.Resource, *catalog.Function, *catalog.Enum:
			if catalog.PackageOf(m) == p {
				members = append(members, m)
			}
		}
	})
	return members
}

// moduleIn returns the module of p that has m's path, or nil.
func moduleIn(p *catalog.Package, m *catalog.Module) *catalog.Module {
	found := p.Root
	for name := range strings.SplitSeq(m.Path, ".") {
		if name != "" && found != nil {
			found = found.Submodule(name)
		}
	}
	return found
}

// namesake returns what the name of m stands for in p, or nil.
func namesake(p *catalog.Package, m catalog.Member) catalog.Member {
	if m.Declared().Module == nil {
		return nil
	}
	if module := moduleIn(p, m.Declared().Module); module != nil {
		return module.Lookup(m.Declared().Name)
	}
	return nil
}

// match is one resource or function in both versions.
type match struct {
	before, after catalog.Member
	moved         bool // it has another token
	optional      bool // the old name works as well
}

// matchMembers records what became of the resources and functions among members, and returns those that live on.
func (d *Diff) matchMembers(members []catalog.Member) (matches []match) {
	for _, m := range members {
		if d.seen[m] || !sameSort(m, m) {
			continue
		}
		d.seen[m] = true
		if found := d.matchOf(m); found.after != nil {
			matches, d.successors[m] = append(matches, found), found.after
			d.compareAPIVersions(found)
		} else if d.fates[m] == nil && d.isAbsent(m, d.New) {
			d.settle(m, d.removal(m))
		}
	}
	return matches
}

// matchOf finds the new version of m, and records a change of its name or its deprecation.
func (d *Diff) matchOf(m catalog.Member) match {
	named := namesake(d.New, m)
	if _, unread := named.(*catalog.Opaque); unread {
		return match{}
	}
	if named != nil && !sameSort(m, named) {
		named = nil
	}
	if named == nil || !continues(named, m) {
		switch same := d.withToken(m); {
		case same != nil && d.mixed:
			named = same
		case same != nil:
			name := catalog.QualifiedName(same)
			d.settle(m, &fate{next: same, verdict: verdict{
				kind: kindFor(m, ResourceRenamed, FunctionRenamed), breaking: true, to: name, certain: true,
				what: "is renamed to " + name, advice: "Use that name; it stands for the same thing.",
			}})
			return match{before: m, after: same}
		default:
			return d.matchMoved(m, named)
		}
	}
	if message := named.Declared().Deprecated; message != "" && m.Declared().Deprecated == "" {
		return d.matchDeprecated(m, named)
	}
	return match{before: m, after: named}
}

// withToken returns the member of the new version that has m's token, or nil.
func (d *Diff) withToken(m catalog.Member) catalog.Member {
	token := catalog.TokenOf(m)
	_, name := catalog.SplitToken(token)
	if isOutputForm(m) {
		name += "_output"
	}
	for _, name := range []string{m.Declared().Name, name} {
		same := d.finder.Named(name, func(next catalog.Member) bool {
			return token != "" && catalog.TokenOf(next) == token && sameSort(m, next)
		})
		if same != nil {
			return same[0]
		}
	}
	return nil
}

// isAbsent reports whether p certainly has nothing that stands for m.
func (d *Diff) isAbsent(m catalog.Member, p *catalog.Package) bool {
	if _, unread := namesake(p, m).(*catalog.Opaque); unread {
		if !d.mixed {
			d.unread = append(d.unread, catalog.QualifiedName(m))
		}
		return false
	}
	// A schema cannot tell which functions an SDK gives an output form, or what was written by hand.
	return !d.mixed || !isOutputForm(m) && catalog.TokenOf(m) != ""
}

// removal returns the fate of a member that nothing is seen to continue.
func (d *Diff) removal(m catalog.Member) *fate {
	v := verdict{kind: kindFor(m, ResourceRemoved, FunctionRemoved), breaking: true, what: "is removed", note: deprecationNote(m.Declared().Deprecated)}
	next := d.likelyRename(m)
	switch {
	case next == nil && v.kind == FunctionRemoved:
		return &fate{verdict: v.advised("Replace the call.")}
	case next == nil:
		v.advice = "Taking it out of the program deletes what it manages."
		return &fate{verdict: v.advised("Drop it from the state before you take it out of the program, which would delete what it manages.")}
	}
	v.kind, v.to, v.note = kindFor(m, ResourceRenamed, FunctionRenamed), catalog.QualifiedName(next), ""
	v.what, v.advice = "is removed, and probably renamed to "+v.to, "Try that name."
	if v.kind == FunctionRenamed {
		return &fate{verdict: v, next: next}
	}
	// No fix offers a resource that would be created anew.
	v.what += ", which has no alias for it and would be created anew"
	v.advice = "Use that name with an alias for the type " + quoted(catalog.TokenOf(m)) + "."
	return &fate{verdict: v}
}

// listAdded lists those of the new version's resources and functions that stand for none of the old one's.
func (d *Diff) listAdded(members []catalog.Member) {
	taken := map[string]bool{}
	for _, next := range d.successors {
		taken[catalog.QualifiedName(next)] = true
	}
	for _, f := range d.fates {
		taken[f.to] = true
	}
	for _, m := range members {
		if name := catalog.QualifiedName(m); sameSort(m, m) && !taken[name] && !sameSort(m, namesake(d.Old, m)) && d.isAbsent(m, d.Old) && !isOutputForm(m) {
			d.changes = append(d.changes, verdict{kind: kindFor(m, ResourceAdded, FunctionAdded), what: "is added"}.change(name))
		}
	}
}

// settle records the fate of a member, and lists it. The two forms of a function are listed as one.
func (d *Diff) settle(m catalog.Member, f *fate) {
	d.fates[m] = f
	if !isOutputForm(m) {
		d.changes = append(d.changes, f.change(catalog.QualifiedName(m)))
	}
}

// fateOf returns what became of anything that a program can name in the old version, or nil if it stays. at is where
// it is named, and may be zero.
func (d *Diff) fateOf(m catalog.Member, at model.Location) *fate {
	if catalog.PackageOf(m) != d.Old {
		return nil
	}
	d.use(m)
	switch m := m.(type) {
	case *catalog.Resource:
		return d.heldFate(m, at)
	case *catalog.Function:
		return d.fates[m]
	case *catalog.Module:
		// A schema says nothing of the files that an SDK is made of.
		if moduleIn(d.New, m) == nil && (!d.mixed || d.holdsOnlyRemoved(m)) {
			return d.gone(m)
		}
	case *catalog.TypedDict:
		return d.typedDictFate(m)
	case *catalog.Object, *catalog.Enum:
		return d.classFate(m, at)
	default:
		if !d.mixed && namesake(d.New, m) == nil {
			return d.gone(m)
		}
	}
	return nil
}

// gone returns the fate of a name that the new version lacks, with no known successor.
func (d *Diff) gone(m catalog.Member) *fate {
	advice := "Remove it, with the code that needs it."
	if name := d.foldedName(m); name != "" && name != m.Declared().Name {
		advice = "The new version has " + name + ": try that name."
	}
	var homes []catalog.Member
	for _, used := range d.used {
		if f := d.fates[used]; f != nil && f.next != nil && catalog.Member(used.Declared().Module) == m && !slices.Contains(homes, catalog.Member(f.next.Declared().Module)) {
			homes = append(homes, f.next.Declared().Module)
		}
	}
	if homes != nil {
		advice = "Use " + strings.Join(qualifiedNames(homes), " and ") + " in its place."
	}
	return &fate{verdict: verdict{kind: NameRemoved, breaking: true, what: "is removed", advice: advice}}
}

// holdsOnlyRemoved reports whether m has resources or functions, and all of them are gone.
func (d *Diff) holdsOnlyRemoved(m *catalog.Module) (removed bool) {
	for _, e := range m.Entries() {
		if e.Kind == catalog.ResourceEntry || e.Kind == catalog.FunctionEntry {
			member := m.Lookup(e.Name)
			if d.use(member); d.successors[member] != nil && d.fates[member] == nil {
				return false
			}
			removed = removed || d.fates[member] != nil
		}
	}
	return removed
}

func (d *Diff) hasFoldedName(m catalog.Member) bool { return d.foldedName(m) != "" }

// foldedName returns the name in the new version that differs from m's at most in case and underscores, or "".
func (d *Diff) foldedName(m catalog.Member) string {
	if m.Declared().Module == nil {
		return ""
	}
	if module := moduleIn(d.New, m.Declared().Module); module != nil {
		name := suggest.Fold(m.Declared().Name)
		for _, e := range module.Entries() {
			if suggest.Fold(e.Name) == name {
				return e.Name
			}
		}
	}
	return ""
}

func isOutputForm(m catalog.Member) bool {
	f, ok := m.(*catalog.Function)
	return ok && f.OutputForm
}

// sameSort reports whether both are resources, or both the same form of a function.
func sameSort(a, b catalog.Member) bool {
	switch a.(type) {
	case *catalog.Resource:
		_, ok := b.(*catalog.Resource)
		return ok
	case *catalog.Function:
		_, ok := b.(*catalog.Function)
		return ok && isOutputForm(a) == isOutputForm(b)
	}
	return false
}

func kindFor(m catalog.Member, resource, function Kind) Kind {
	if _, ok := m.(*catalog.Resource); ok {
		return resource
	}
	return function
}
