package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// conflictingResources finds two resources that each manage the whole of one thing, or one the whole and one a part.
func conflictingResources(p *Pass) {
	for _, r := range p.known().list {
		for _, at := range r.Inline {
			checkInline(p, r, at)
		}
	}
	checkExclusive(p)
}

func checkInline(p *Pass, whole *knownResource, at knowledge.At[*knowledge.Inline]) {
	k := p.known()
	ends := k.follow(whole.inputs, at.Paths...)
	i := slices.IndexFunc(ends, func(e pathEnd) bool { return e.presence == present && e.sure && isSet(e) == passes })
	if i < 0 || whole.mayHaveOption("ignore_changes", func(paths *model.Value) bool { return mayCover(paths, at.Paths) }) {
		return
	}
	inline := ends[i]
	for _, part := range k.list {
		refersToWhole := func(e pathEnd) bool {
			target, _ := outputOf(e.Value)
			return e.sure && target == whole.Resource
		}
		paths := at.Entry.Apart.In(part.Type)
		if paths != nil && slices.ContainsFunc(k.values(part.inputs, paths...), refersToWhole) && k.holds(part.inputs, at.Entry.When) && part.isDeployedWith(whole) {
			f := p.ReportObject(part.inputs.object, "This %s adds to a %s whose %q is meant to be complete, so that updates and refreshes undo each other.",
				part.Name(), whole.Name(), inline.key())
			f.Message += " Manage all of them in one way."
			f.Severity = max(f.Severity, at.Entry.Severity.Severity)
			f.Relate(inline.field.KeyAt, quoted(inline.key())+" is set here.")
		}
	}
}

// mayCover reports whether a list of property paths may have one that starts as one of inputs does.
func mayCover(paths *model.Value, inputs []knowledge.Path) bool {
	return paths.Kind != model.List || paths.Open || slices.ContainsFunc(paths.Items, func(item *model.Value) bool {
		path, known := item.Constant()
		return !known || path == "*" || slices.ContainsFunc(inputs, func(input knowledge.Path) bool { return strings.HasPrefix(suggest.Fold(path), suggest.Fold(input[0])) })
	})
}

// claim is what a resource manages according to one entry.
type claim struct {
	entry    *knowledge.Exclusive
	other    string // the type of the resources that it conflicts with, unless the entry lists them
	identity string
}

func checkExclusive(p *Pass) {
	k := p.known()
	claims := map[claim][]*knownResource{}
	var kinds []claim // without their identities
	for _, r := range k.list {
		for _, at := range r.Exclusive {
			if c := (claim{at.Entry, rivalType(at.Entry, r.Type), k.managedBy(r, at.Entry)}); c.identity != "" {
				claims[c] = append(claims[c], r)
				if c.identity = ""; !slices.Contains(kinds, c) {
					kinds = append(kinds, c)
				}
			}
		}
	}
	for _, r := range k.list {
		for _, c := range kinds {
			if c.other != r.Type && !c.entry.With.Has(r.Facts) {
				continue
			}
			c.identity = k.managedBy(r, c.entry)
			for _, rival := range claims[c] {
				if rival == r && !r.Site.Repeated {
					break // the later of two has the finding
				}
				if rival.isDeployedWith(r) {
					reportRival(p, r, rival, c.entry)
					break
				}
			}
		}
	}
}

func rivalType(e *knowledge.Exclusive, own string) string {
	for ending, other := range e.Sibling {
		if stem, ok := strings.CutSuffix(own, ending); ok {
			return stem + other
		}
	}
	if e.With.IsEmpty() {
		return own
	}
	return ""
}

func reportRival(p *Pass, r, rival *knownResource, e *knowledge.Exclusive) {
	var inputs []string
	for _, name := range comparedInputs(r, e) {
		if r.inputs.object.Get(name) != nil {
			inputs = append(inputs, name)
		}
	}
	same := "target"
	if inputs != nil {
		same = quotedList(inputs, "and")
	}
	if rival.Site.At == r.Site.At {
		p.ReportObject(r.inputs.object, "This %s is made more than once with the same %s, and each overwrites the others.", r.Name(), same)
		return
	}
	f := p.ReportObject(r.inputs.object, "This %s has the same %s as a %s that manages all of it, so they overwrite each other.", r.Name(), same, rival.Name())
	f.Relate(rival.Site.At, "The other one is made here.")
}

// comparedInputs returns the names of the inputs that say what r manages, in order.
func comparedInputs(r *knownResource, e *knowledge.Exclusive) (names []string) {
	if e.AllBut == nil {
		return e.Same
	}
	for _, property := range r.inputs.object.Candidates[0].Properties {
		if !slices.Contains(e.AllBut, property.Name) {
			names = append(names, property.Name)
		}
	}
	slices.Sort(names)
	return names
}

// managedBy returns a text that two resources share only if they manage the same thing, or "".
func (k *knownResources) managedBy(r *knownResource, e *knowledge.Exclusive) string {
	var parts []string
	byOutput := false
	for _, name := range comparedInputs(r, e) {
		end := k.one(r.inputs, knowledge.Path{name})
		if end.presence == absent && !slices.Contains(e.Needs, name) {
			continue
		}
		if end.presence != present || identityOf(end.Value) == "" {
			return ""
		}
		parts, byOutput = append(parts, name, identityOf(end.Value)), byOutput || end.Value.Resource != nil
	}
	// Equal names mean different things in two accounts, and a component may hand its children another provider.
	if !byOutput {
		anything := func(*model.Value) bool { return true }
		if r.mayHaveOption("provider", anything) {
			return ""
		}
		parts = append(parts, fmt.Sprintf("%p", r.Resource.Parent))
	}
	return strings.Join(parts, "\x00")
}
