package upgrade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// Diff is the differences between two versions of a provider, as far as they bear on the members that it has been
// told of. Its methods named Of may be called from several goroutines at once.
type Diff struct {
	Old, New *catalog.Package

	// mixed means that one side is a schema and the other an SDK. What only one of them can know is
	// then not compared.
	mixed  bool
	finder *catalog.Finder // of New
	guide  *guide
	// kept holds the deprecated resources that stay what they are, with the line that keeps each from moving.
	kept map[*catalog.Resource]string

	mu   sync.Mutex
	used []catalog.Member
	comparison
}

// comparison is what follows from the members in use.
type comparison struct {
	seen    map[catalog.Member]bool
	changes []Change // but for those of the pairs
	unread  []string
	// fates holds what became of the old resources and functions that did not stay as they were.
	fates map[catalog.Member]*fate
	// successors holds the new version of each old resource and function that has one.
	successors map[catalog.Member]catalog.Member
	apiChanges map[catalog.Member]verdict
	classes    map[catalog.Member]*class // by the old object or enum
	pairs      map[[2]*catalog.Object]*pair
	pairsOf    map[*catalog.Object][]*pair // by the old object
	enums      map[[2]*catalog.Enum]enumFates
	// retyped holds the new type for the old list or object type of each output that changed.
	retyped map[*catalog.Type]*catalog.Type
	queue   []*pair // every pair, parents first
	done    int     // how much of queue has been compared
	sightings
}

// fate is what became of a member.
type fate struct {
	verdict
	next catalog.Member    // the member to use in its place; may be nil
	move *catalog.Resource // see Effect.Move
}

// Between returns a Diff that has compared only the providers' settings; see Use. It fails for two different providers.
func Between(before, after *catalog.Package) (*Diff, error) {
	if suggest.Fold(before.Name) != suggest.Fold(after.Name) {
		return nil, fmt.Errorf("%s is the provider %s and %s is the provider %s: name two versions of one provider",
			before.Path, quoted(before.Name), after.Path, quoted(after.Name))
	}
	d := &Diff{
		Old: before, New: after, mixed: before.FromSchema != after.FromSchema,
		finder: catalog.NewFinder(after), guide: guideFor(before, after), kept: map[*catalog.Resource]string{},
	}
	d.reset()
	return d, nil
}

func (d *Diff) reset() {
	d.comparison = comparison{
		seen: map[catalog.Member]bool{}, fates: map[catalog.Member]*fate{}, successors: map[catalog.Member]catalog.Member{},
		apiChanges: map[catalog.Member]verdict{}, classes: map[catalog.Member]*class{},
		pairs: map[[2]*catalog.Object]*pair{}, pairsOf: map[*catalog.Object][]*pair{},
		enums: map[[2]*catalog.Enum]enumFates{}, retyped: map[*catalog.Type]*catalog.Type{},
	}
	d.root(d.Old.Config(), d.New.Config(), d.Old.Name+".config", setting, match{})
	d.compareQueued()
}

// Compare is Between, for all that the two versions have.
func Compare(before, after *catalog.Package) (*Diff, error) {
	d, err := Between(before, after)
	if err != nil {
		return nil, err
	}
	olds, news := inventory(before), inventory(after)
	// A provider may drop the copies that it had of a resource for each version of an API. How each differs from the
	// one that stays is no news of that one.
	d.compareMatches(slices.DeleteFunc(d.matchMembers(olds), func(m match) bool {
		return m.moved && !m.optional && namesake(before, m.after) != nil
	}))
	for _, m := range olds {
		if e, ok := m.(*catalog.Enum); ok {
			d.pairWithNamesake(e)
		}
	}
	d.listAdded(news)
	return d, nil
}

// maxCheap is the number of resources and functions up to which Compare takes seconds.
const maxCheap = 5000

// IsLarge reports whether Compare would take long for the two versions.
func (d *Diff) IsLarge() bool {
	return d.finder.Size() > maxCheap || catalog.NewFinder(d.Old).Size() > maxCheap
}

// Use compares what the new version makes of these members of the old one, and of all the types within them. Others are
// passed over. A member that a question names is taken in then, but how shared types are named depends on the order.
func (d *Diff) Use(members ...catalog.Member) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.use(members...)
}

func (d *Diff) use(members ...catalog.Member) {
	var fresh []catalog.Member
	for _, m := range members {
		if m = wholeOf(m); !d.seen[m] && catalog.PackageOf(m) == d.Old && !slices.Contains(fresh, m) {
			fresh = append(fresh, m)
		}
	}
	slices.SortFunc(fresh, func(a, b catalog.Member) int {
		return strings.Compare(catalog.QualifiedName(a), catalog.QualifiedName(b))
	})
	d.used = append(d.used, fresh...)
	d.compareMatches(d.matchMembers(fresh))
	for _, m := range fresh {
		d.seen[m] = true
		d.findClass(m)
	}
}

// wholeOf returns the resource, the function or the Args class that m is a part or another form of, or else m.
func wholeOf(m catalog.Member) catalog.Member {
	switch m := m.(type) {
	case *catalog.TypedDict:
		return wholeOf(m.Of)
	case *catalog.Object:
		if m.Owner != nil {
			return m.Owner
		}
		if m.Role == catalog.FunctionInputs && m.Module != nil {
			return cmp.Or[catalog.Member](m.Module.Lookup(m.Name), m)
		}
	}
	return m
}

// Keep leaves a deprecated resource what it is, since a line cannot follow its move, and compares again.
func (d *Diff) Keep(lines map[*catalog.Resource]string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.Copy(d.kept, lines)
	used := d.used
	d.used = nil
	d.reset()
	d.use(used...)
}

// compareMatches names a type for the shortest way to it. Inputs go first, so that a property which is both an input
// and an output is listed as the former.
func (d *Diff) compareMatches(matches []match) {
	for _, add := range []func(match){d.addInputs, d.addOutputs, d.addOtherForms} {
		for _, m := range matches {
			add(m)
		}
		d.compareQueued()
	}
}

func (d *Diff) compareQueued() {
	for ; d.done < len(d.queue); d.done++ {
		d.compareObjects(d.queue[d.done])
	}
}

func (d *Diff) addInputs(m match) {
	switch before := m.before.(type) {
	case *catalog.Resource:
		if before.Provider {
			d.root(before.Inputs, m.after.(*catalog.Resource).Inputs, d.Old.Name+".config", setting, m)
		} else {
			d.root(before.Inputs, m.after.(*catalog.Resource).Inputs, catalog.QualifiedName(before), input, m)
		}
	case *catalog.Function:
		if !before.OutputForm {
			d.root(before.Inputs, m.after.(*catalog.Function).Inputs, catalog.QualifiedName(before), input, m)
		}
	}
}

func (d *Diff) addOutputs(m match) {
	switch before := m.before.(type) {
	case *catalog.Resource:
		// A provider's outputs repeat those of its settings that are strings.
		if p := d.root(before.Outputs, m.after.(*catalog.Resource).Outputs, catalog.QualifiedName(before), output, m); p != nil {
			p.unlisted = before.Provider
		}
	case *catalog.Function:
		if !before.OutputForm {
			d.root(before.Result.Object(), m.after.(*catalog.Function).Result.Object(), catalog.QualifiedName(before), output, m)
		}
	}
}

// addOtherForms adds a resource's get and a function's output form. Programs use them, but their
// changes repeat those that are listed.
func (d *Diff) addOtherForms(m match) {
	add := func(before, after *catalog.Object, name string, s side) {
		if d.pairs[[2]*catalog.Object{before, after}] != nil {
			return
		}
		if p := d.root(before, after, name, s, m); p != nil {
			p.unlisted = true
		}
	}
	switch before := m.before.(type) {
	case *catalog.Resource:
		add(before.Getter().State, m.after.(*catalog.Resource).Getter().State, catalog.QualifiedName(before)+".get", input)
	case *catalog.Function:
		if after := m.after.(*catalog.Function); before.OutputForm {
			add(before.Inputs, after.Inputs, catalog.QualifiedName(before), input)
			add(before.Result.Object(), after.Result.Object(), catalog.QualifiedName(before), output)
		}
	}
}

// Changes returns the changes to what has been compared, as Sort leaves them.
func (d *Diff) Changes() []Change {
	changes := slices.Clone(d.changes)
	type key struct {
		kind Kind
		name string
	}
	listed := map[key]bool{}
	for _, p := range d.queue {
		if p.unlisted {
			continue
		}
		var own []key
		for _, delta := range p.deltas {
			c := delta.change(p.path + "." + delta.name())
			c.Breaking = c.Breaking && delta.move == nil
			k := key{asInput(c.Kind), c.Name}
			if delta.before == nil {
				k.kind = PropertyAdded
			}
			if listed[k] {
				// A wider type is fine for an input, but can break the code that reads it.
				if c.Kind != TypeChanged || !c.Breaking || !delta.widens {
					continue
				}
				c.Message += " That matters where it is read."
			}
			if p.isShared() {
				c.Message += " The same holds wherever " + p.before.Name + " is used."
			}
			changes, own = append(changes, c), append(own, k)
		}
		for _, k := range own {
			listed[k] = true
		}
	}
	return Sort(changes)
}

// Unread names what only one of two SDKs lets the catalog describe, so that it was not compared.
func (d *Diff) Unread() []string {
	return slices.Compact(slices.Sorted(slices.Values(d.unread)))
}

// asInput returns the kind that the same change has among inputs.
func asInput(k Kind) Kind {
	switch k {
	case OutputRemoved:
		return PropertyRemoved
	case OutputRenamed:
		return PropertyRenamed
	}
	return k
}

// Label returns a package's name and version, for messages.
func Label(p *catalog.Package) string { return sentences(p.Name, p.Version) }
