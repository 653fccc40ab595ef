package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// duplicateURNs finds two resources with the same name, type and types of their ancestors.
func duplicateURNs(p *Pass) {
	byURN := map[urn.URN][]*model.Resource{}
	repeats := map[*model.Resource]bool{}
	for _, r := range p.Program.Resources {
		// What a repeated component makes is repeated for the same cause.
		if repeats[r] = repeats[r.Within] || repeats[r.Parent]; repeats[r] || !isExact(&r.Site) {
			continue
		}
		u := urn.Of(r)
		if !u.Exact() || !r.Options.Option("urn").IsAbsent() {
			continue
		}
		if i := slices.IndexFunc(byURN[u], func(first *model.Resource) bool {
			return p.areInOneRun(first, r) && areBothMade(first, r) && !p.mayBeMemoized(first, r)
		}); i >= 0 {
			repeats[r] = true
			reportDuplicate(p, byURN[u][i], r)
		} else if isInEveryRound(r) {
			repeats[r] = true
			f := p.Report(nameAt(r), "Each round of a loop makes a %s named %q. With more than one round, the deployment fails on a duplicate URN.", className(r), r.Name.Pattern())
			f.Severity = finding.Warning
			f.Relate(r.When.Test, "The loop is here.")
		}
		if len(byURN[u]) < maxNamesakes {
			byURN[u] = append(byURN[u], r)
		}
	}
}

// maxNamesakes bounds the search among resources of one URN that exclude each other.
const maxNamesakes = 64

// areInOneRun tells apart the functions that a Partial program stands for, each of which is called by itself.
func (in *Inputs) areInOneRun(a, b *model.Resource) bool {
	return !in.Program.Partial || len(a.Callers) > 0 && len(b.Callers) > 0 && a.Callers[0] == b.Callers[0]
}

// mayBeMemoized reports whether two calls of one function may make one resource between them. The state in
// which the function would remember that is not known for code that no entry point runs.
func (in *Inputs) mayBeMemoized(a, b *model.Resource) bool {
	return in.Program.Partial && a.At == b.At && !slices.Equal(a.Callers, b.Callers)
}

// areBothMade reports whether some run makes first and then second.
func areBothMade(first, second *model.Resource) bool {
	// A test that only one of them is under may ask whether the other is made, or is going to be.
	return first.When.FollowsFrom(second.When) && second.When.FollowsFrom(first.When) ||
		first.At != second.At && !first.Repeated && !second.Repeated && second.When.FollowsFrom(first.When)
}

// isInEveryRound reports whether no test lies between r and a loop of unknown length around it.
func isInEveryRound(r *model.Resource) bool { return r.Repeated && r.When != nil && r.When.Loop }

func nameAt(r *model.Resource) model.Location {
	if r.Inputs != nil && covers(r.Inputs.At, r.Name.At) {
		return r.Name.At
	}
	return r.At
}

func reportDuplicate(p *Pass, first, second *model.Resource) {
	here, there := divergence(first, second)
	at := nameAt(second)
	switch {
	case second.Name.At != first.Name.At && second.Name.At.Path != "":
		at = second.Name.At
	case at == second.At && here != there:
		at = here // the name is handed down, and it is for this caller to hand down another
	}
	f := p.Report(at, "Another %s is named %q too, so the deployment fails on a duplicate URN.", className(second), second.Name.Pattern())
	if first.Parent != second.Parent {
		f.Message += " A URN holds the types of the parents, and not their names."
	}
	if here == there {
		f.Message += " Both are made here, in a loop."
		return
	}
	f.Relate(there, "The first is made here.")
	if here != at && here != second.At {
		f.Relate(here, "The second is made here.")
	}
}

// divergence returns the outermost calls in which the ways to two resources differ, that to second first.
func divergence(first, second *model.Resource) (here, there model.Location) {
	a, b := append(slices.Clip(first.Callers), first.At), append(slices.Clip(second.Callers), second.At)
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return b[i], a[i]
		}
	}
	return second.At, first.At
}
