package preserve

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// checkCollisions finds a new URN that another resource has or had, and an old one that stays in use.
func (c *comparison) checkCollisions() *Problem {
	if c.before.Test {
		return nil
	}
	type urns struct {
		*model.Resource
		was, is urn.URN
		aliases []urn.URN // that it had
	}
	var all []urns
	for _, old := range c.before.Resources {
		if !old.Unreached {
			all = append(all, urns{old, urn.Of(old), urn.Of(c.now[old]), urn.Aliases(old, nil)})
		}
	}
	for _, r := range all {
		if r.was == r.is {
			continue
		}
		gained := slices.DeleteFunc(urn.Aliases(c.now[r.Resource], nil), func(alias urn.URN) bool { return alias == r.was || slices.Contains(r.aliases, alias) })
		for _, other := range all {
			if other.Resource == r.Resource || !c.areInOneRun(r.Resource, other.Resource) {
				continue
			}
			switch {
			case r.was == other.was && r.is == other.is: // two branches of a test make one resource
			case lookAlike(r.is, other.is) || lookAlike(r.is, other.was):
				return Problemf(other.Made, "%s has that URN already", Describe(other.Resource))
			case lookAlike(r.was, other.is):
				return Problemf(other.Made, "%s would keep the old URN, which an alias cannot then take over", Describe(other.Resource))
			case looksLikeAny(r.is, other.aliases):
				return Problemf(other.Made, "the new URN is an alias of %s", Describe(other.Resource))
			case looksLikeAny(other.was, gained):
				return Problemf(other.Made, "an alias of %s would also match %s", Describe(r.Resource), Describe(other.Resource))
			}
		}
	}
	for _, r := range c.after.Resources {
		if c.Added != nil && c.Added(r) && slices.ContainsFunc(c.after.Resources, func(other *model.Resource) bool {
			return other != r && !other.Unreached && lookAlike(urn.Of(r), urn.Of(other))
		}) {
			return Problemf(model.Location{}, "%s would be made twice", Describe(r))
		}
	}
	return nil
}

func looksLikeAny(u urn.URN, others []urn.URN) bool {
	return slices.ContainsFunc(others, func(other urn.URN) bool { return lookAlike(u, other) })
}

// lookAlike reports whether two URNs are the same, or are spelled alike around gaps that may well be.
func lookAlike(a, b urn.URN) bool {
	return a == b && slices.ContainsFunc(a.Name.Parts(), func(part model.Part) bool { return part != model.Part{} })
}

// areInOneRun tells apart the functions that a Partial program stands for, each of which is called by itself.
func (c *comparison) areInOneRun(a, b *model.Resource) bool {
	return !c.before.Partial || len(a.Callers) > 0 && len(b.Callers) > 0 && a.Callers[0] == b.Callers[0]
}

// state has the URN under which a stack knows each resource of the old program, where that is not its own.
type state map[*model.Resource]urn.URN

// checkStates replays an update of a stack that the old program has deployed, and of each stack that is
// still waiting for one of that program's aliases.
func (c *comparison) checkStates() *Problem {
	if lost := c.firstLost(nil); lost != nil {
		return Problemf(lost.Made, "%s would be deleted and created again", Describe(lost))
	}
	for _, r := range c.before.Resources {
		if len(Aliases(r)) == 0 || IsRead(r) {
			continue
		}
		for _, alias := range urn.Aliases(r, nil) {
			if r.Type != nil && slices.Contains(r.Type.Aliases, alias.Type.String()) {
				continue
			}
			if lost := c.firstLost(c.stateWith(r, alias)); lost != nil {
				return Problemf(lost.Made, "a stack that still needs an alias of %s would lose %s; remove that alias once all stacks are updated", Describe(r), Describe(lost))
			}
		}
	}
	return nil
}

// stateWith returns the state in which root has one of its aliases for a URN, and its descendants what they inherit.
func (c *comparison) stateWith(root *model.Resource, alias urn.URN) state {
	s := state{root: alias}
	for _, r := range c.before.Resources {
		parent := urn.Parent(r)
		if was, ok := s[parent]; ok && r != root {
			s[r] = urn.Inherited(urn.Of(r), urn.Of(parent).Name, was)
		}
	}
	return s
}

// firstLost returns a resource of the old program that the new one certainly does not find in s, or nil.
func (c *comparison) firstLost(s state) *model.Resource {
	matches := map[*model.Resource]urn.URN{}
	matched := func(r *model.Resource) (urn.URN, bool) {
		was, ok := matches[r]
		return was, ok
	}
	for _, old := range c.before.Resources {
		was, earlier := s[old]
		if !earlier {
			was = urn.Of(old)
		}
		now := c.now[old]
		if was == urn.Of(now) || IsRead(old) {
			continue
		}
		matches[now] = was
		if (s == nil || earlier) && was.Compare(urn.Of(now)) == urn.Different &&
			!slices.ContainsFunc(urn.Aliases(now, matched), func(alias urn.URN) bool { return alias.Compare(was) != urn.Different }) {
			return old
		}
	}
	return nil
}
