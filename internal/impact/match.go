package impact

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// comparison is the work of Compare.
type comparison struct {
	Comparison
	before, after Version
	variable      Variable

	olds, news         []*resource
	unreached          []*resource // of the new version
	oldByURN, newByURN map[urn.URN][]*resource
	of                 map[*model.Resource]*resource
}

// resource is a resource of either version.
type resource struct {
	*model.Resource
	urn      urn.URN
	parent   *resource
	children []*resource

	// other is the same resource in the other version, or nil.
	other *resource
	// ambiguous says that several resources have this URN, or this pattern, in one of the versions.
	ambiguous bool
	// aliasOf is the old URN that a new resource takes over, or would with the alias that its change lacks.
	aliasOf *urn.URN
	change  *Change // that recreates or deletes it
	doubt   string  // why the fate of an old resource is not known
	facts   map[string]bool
}

func newComparison(before, after Version, variable Variable) *comparison {
	c := &comparison{before: before, after: after, variable: variable, of: map[*model.Resource]*resource{}}
	c.olds, c.oldByURN = c.list(before)
	c.news, c.newByURN = c.list(after)
	for _, m := range after.Resources {
		if m.Unreached {
			c.unreached = append(c.unreached, &resource{Resource: m, urn: c.inStack(urn.Of(m))})
		}
	}
	return c
}

func (c *comparison) list(v Version) (all []*resource, byURN map[urn.URN][]*resource) {
	byURN = map[urn.URN][]*resource{}
	for _, m := range v.Resources {
		if m.Unreached {
			continue
		}
		r := &resource{Resource: m, urn: c.inStack(urn.Of(m)), parent: c.of[urn.Parent(m)]}
		if r.parent != nil {
			r.parent.children = append(r.parent.children, r)
		}
		all, byURN[r.urn], c.of[m] = append(all, r), append(byURN[r.urn], r), r
	}
	return all, byURN
}

// inStack gives the stack and the project of u their one spelling. A project that is renamed counts as the same.
func (c *comparison) inStack(u urn.URN) urn.URN {
	if name, ok := u.Stack.Constant(); ok && name == c.after.Stack {
		u.Stack = urn.ThisStack
	}
	if name, ok := u.Project.Constant(); ok && (name == c.before.Project || name == c.after.Project) {
		u.Project = urn.ThisProject
	}
	return u
}

func (c *comparison) aliases(r *resource) []urn.URN {
	aliases := urn.Aliases(r.Resource, func(m *model.Resource) (urn.URN, bool) {
		if known := c.of[m]; known != nil && known.aliasOf != nil {
			return *known.aliasOf, true
		}
		return urn.URN{}, false
	})
	for i, u := range aliases {
		aliases[i] = c.inStack(u)
	}
	if slices.Contains(c.after.TransformedOptions, "aliases") || slices.Contains(c.after.TransformedOptions, "parent") {
		aliases = append(aliases, urn.Unknown)
	}
	return aliases
}

// keepsProject reports whether the resources have aliases under the old name of their project.
func (c *comparison) keepsProject() bool {
	return c.before.Project != c.after.Project && !slices.ContainsFunc(c.news, func(r *resource) bool {
		return r.parent == nil && r.other != nil && !r.Read && !slices.ContainsFunc(urn.Aliases(r.Resource, nil), func(u urn.URN) bool {
			return u.Project != urn.ThisProject && u.Project.Compare(urn.Literal(c.before.Project)) != urn.Different
		})
	})
}

// match finds the old resource of each new one as the engine does: by its URN, or else by the first alias that exists.
func (c *comparison) match() {
	for _, r := range c.news {
		if olds := c.oldByURN[r.urn]; olds != nil {
			c.join(olds, r, len(c.newByURN[r.urn]) > 1)
		}
	}
	for _, r := range c.news {
		if r.other == nil {
			c.matchAlias(r)
		}
	}
	for _, r := range c.news {
		// A loop of unknown length may make what was written out before.
		if r.other == nil || !r.urn.Exact() && (r.Repeated || len(c.newByURN[r.urn]) > len(c.oldByURN[r.urn])) {
			c.doubtLike(r)
		}
	}
}

func (c *comparison) join(olds []*resource, r *resource, ambiguous bool) {
	r.other, r.ambiguous = olds[0], ambiguous || len(olds) > 1
	for _, old := range olds {
		old.other, old.ambiguous = r, r.ambiguous
		switch {
		case !old.urn.Exact():
			old.doubt = unknownPart(old.urn)
		case isAlwaysMade(old) && !isAlwaysMade(r) && !r.ambiguous:
			old.doubt = "it is now made only under a condition that is not known"
		}
	}
}

func isAlwaysMade(r *resource) bool { return r.When.Certain() && !r.Repeated && !r.Merged }

func (c *comparison) matchAlias(r *resource) {
	for _, alias := range c.aliases(r) {
		olds := c.oldByURN[alias]
		if olds == nil {
			continue
		}
		if rival := olds[0].other; rival != nil && alias.Exact() {
			c.collide(r, rival, olds[0])
			r.other, r.ambiguous = olds[0], true
		} else {
			c.join(olds, r, false)
		}
		r.aliasOf = &alias
		return
	}
	if slices.ContainsFunc(c.aliases(r), func(alias urn.URN) bool {
		return slices.ContainsFunc(c.olds, func(old *resource) bool { return old.other == nil && mayBe(alias, r, old) })
	}) {
		r.aliasOf = &urn.Unknown
	}
}

// collide reports that the alias of r stands for a URN that rival has, or has claimed.
func (c *comparison) collide(r, rival, old *resource) {
	if r.Read || !isAlwaysMade(r) || !isAlwaysMade(rival) || !isAlwaysMade(old) {
		return
	}
	if c.Collisions++; r.parent != nil && r.parent.ambiguous || !hasCertainAliases(r.Resource) {
		return
	}
	message := fmt.Sprintf("An alias of %s stands for %s, which is still there. The deployment fails; use the old name again only in a later update.", describe(r), describe(old))
	if rival.aliasOf != nil {
		message = fmt.Sprintf("The aliases of both %s and %s stand for %s, so the deployment fails.", describe(rival), describe(r), describe(old))
	}
	c.Changes = append(c.Changes, &Change{Rule: Recreated, Severity: finding.Error, Message: message, Old: old.Resource, New: r.Resource, At: r.Made})
}

func hasCertainAliases(r *model.Resource) bool {
	o := r.Options.Option("aliases")
	return !o.Unset && len(o.Values) == 1 && !slices.ContainsFunc(o.Values[0].Items, func(v *model.Value) bool { return v.Optional || v.Kind == model.Choice })
}

// doubtLike marks the old resources that r may or may not take over.
func (c *comparison) doubtLike(r *resource) {
	var aliases []urn.URN
	if r.other == nil {
		aliases = c.aliases(r)
	}
	for _, old := range c.olds {
		switch {
		case old.other != nil || old.doubt != "":
		case mayBe(r.urn, r, old):
			old.doubt = unknownPart(old.urn, r.urn)
		case slices.ContainsFunc(aliases, func(alias urn.URN) bool { return mayBe(alias, r, old) }):
			old.doubt = "an alias that is not known may stand for it"
		}
	}
}

// mayBe reports whether u, which is the URN of r or one of its aliases, may be that of old.
func mayBe(u urn.URN, r, old *resource) bool {
	// What is not known of a type is not taken to turn a bucket into a queue.
	if (!u.Type.Exact() || !old.urn.Type.Exact()) && r.urn.Type != old.urn.Type && (r.Type != nil || old.Type != nil) {
		return false
	}
	return u.Compare(old.urn) != urn.Different && !isRearranged(u.Name, old.urn.Name)
}

// isRearranged recognises "{stack}-db" and "db-{stack}", which are equal only in a stack named after the rest.
func isRearranged(a, b urn.Pattern) bool {
	symbols := func(p urn.Pattern) (names []string) {
		for _, part := range p.Parts() {
			if !part.Known {
				names = append(names, part.Symbol)
			}
		}
		slices.Sort(names)
		return names
	}
	return a != b && a.Exact() && slices.Equal(symbols(a), symbols(b))
}

func unknownPart(urns ...urn.URN) string {
	switch {
	case slices.ContainsFunc(urns, func(u urn.URN) bool { return !u.Type.Exact() }):
		return "its type is not known"
	case slices.ContainsFunc(urns, func(u urn.URN) bool { return !u.Parents.Exact() }):
		return "its parent is not known"
	}
	return "its name is not fully known"
}

func (c *comparison) doubtAll(reason string) {
	for _, old := range c.olds {
		old.doubt = reason
	}
}

// isGone reports whether an old resource is managed, and certainly has no successor so far.
func (r *resource) isGone() bool {
	return r.other == nil && r.doubt == "" && !r.Read && r.change == nil
}

// descendants returns those of r, parents first.
func (r *resource) descendants() (all []*resource) {
	for _, child := range r.children {
		all = append(append(all, child), child.descendants()...)
	}
	return all
}

func (r *resource) depth() (n int) {
	for ; r.parent != nil; r = r.parent {
		n++
	}
	return n
}
