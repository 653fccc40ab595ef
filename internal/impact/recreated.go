package impact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// findRecreated pairs the resources that are gone with the new ones that they have become. It goes from the
// parents down, so that a child which would inherit its parent's alias is part of the parent's change.
func (c *comparison) findRecreated() {
	var levels [][]*resource
	for _, r := range c.news {
		if r.other == nil && !r.Read {
			for len(levels) <= r.depth() {
				levels = append(levels, nil)
			}
			levels[r.depth()] = append(levels[r.depth()], r)
		}
	}
	surviving := c.survivingCalls()
	var found []*resource
	for _, level := range levels {
		for _, p := range c.likelyPairs(slices.DeleteFunc(level, c.followsParent), surviving) {
			if p.old.isGone() && p.new.other == nil {
				change := &Change{Rule: Recreated, Old: p.old.Resource, New: p.new.Resource}
				succeed(p.old, p.new, change)
				found = append(found, p.new)
			}
		}
	}
	for _, r := range found {
		c.reportRecreated(r.other, r)
	}
}

func succeed(old, r *resource, change *Change) {
	old.other, r.other, old.change, r.change, r.aliasOf = r, old, change, change, &old.urn
}

// followsParent reports whether the alias that the parent of r lacks would keep r too, and notes that.
func (c *comparison) followsParent(r *resource) bool {
	if r.parent == nil || r.parent.change == nil {
		return false
	}
	for _, alias := range c.aliases(r) {
		if i := slices.IndexFunc(c.oldByURN[alias], (*resource).isGone); i >= 0 {
			old := c.oldByURN[alias][i]
			succeed(old, r, r.parent.change)
			r.change.Along = append(r.change.Along, old.Resource)
			return true
		}
	}
	return false
}

type pair struct {
	old, new *resource
	score    float64
}

// maxPairs bounds the search for renames. Past it only resources that keep their names are recognised.
const maxPairs = 250_000

// likelyPairs returns the old resources that each of news may have been, the likeliest first.
func (c *comparison) likelyPairs(news []*resource, surviving map[string]bool) (pairs []pair) {
	gone := slices.DeleteFunc(slices.Clone(c.olds), func(r *resource) bool { return !r.isGone() })
	for _, old := range gone {
		isItem := surviving[callOf(old)]
		for _, r := range news {
			if len(gone)*len(news) > maxPairs && old.urn.Name != r.urn.Name {
				continue
			}
			if score := c.likeness(old, r, isItem); score > 0 {
				pairs = append(pairs, pair{old, r, score})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	return pairs
}

// survivingCalls returns the calls of the old version that have made a resource which stays.
func (c *comparison) survivingCalls() map[string]bool {
	calls := map[string]bool{}
	for _, old := range c.olds {
		if old.other != nil {
			calls[callOf(old)] = true
		}
	}
	return calls
}

// callOf is the same for the resources that the rounds of a loop make.
func callOf(r *resource) string {
	var b strings.Builder
	for _, at := range append(slices.Clip(r.Callers), r.At) {
		fmt.Fprint(&b, at.Path, at.Span)
	}
	return b.String()
}

// likeness is above zero if r is probably old under another URN. isItem says that old is one of several that
// a loop makes, so that it is as likely to have made way for another item.
func (c *comparison) likeness(old, r *resource, isItem bool) float64 {
	sameName, sameType := old.urn.Name == r.urn.Name, old.urn.Type == r.urn.Type || r.Type != nil && old.Type != nil && slices.Contains(r.Type.Aliases, old.Type.Token)
	variable := c.variable(old.Resource)
	sameVariable := variable != "" && variable == c.variable(r.Resource) && !isItem
	if !sameType && (old.Component != r.Component || !sameName && (!sameVariable || old.Type != nil || r.Type != nil)) {
		return 0
	}
	share := sharedFacts(old, r)
	var likely bool
	switch {
	case sameType && sameName:
		likely = true
	case sameType && isItem:
		likely = share == 1 && !mentionsName(old)
	case sameType:
		likely = sameVariable || share >= 0.5
	case old.Type == nil && r.Type == nil:
		likely = sameVariable || share >= 0.5
	default:
		likely = isVariant(old, r) || sameVariable && share >= 0.5
	}
	if !likely {
		return 0
	}
	score := 1 + share + resemblance(old.urn.Name.String(), r.urn.Name.String())
	sameParent := old.parent == nil && r.parent == nil || old.parent != nil && r.parent != nil && old.parent.other == r.parent
	for _, agrees := range []bool{sameType, sameType, sameName, sameVariable, sameParent} {
		if agrees {
			score++
		}
	}
	return score
}

// isVariant recognises two classes such as Bucket and BucketV2, or one class in two versions of an API.
func isVariant(a, b *resource) bool {
	if a.Type == nil || b.Type == nil {
		return false
	}
	stem := func(r *resource) string {
		pkg, _, _ := strings.Cut(r.Type.Token, ":")
		return pkg + ":" + strings.TrimRight(r.Type.Name, "Vv0123456789")
	}
	return stem(a) == stem(b)
}

// resemblance is the part of the longer text that both start or end with.
func resemblance(a, b string) float64 {
	n, shorter := 0, min(len(a), len(b))
	for n < shorter && a[n] == b[n] {
		n++
	}
	for i := 1; n < shorter && a[len(a)-i] == b[len(b)-i]; i++ {
		n++
	}
	return float64(n) / float64(max(len(a), len(b), 1))
}

func (c *comparison) reportRecreated(old, r *resource) {
	change := r.change
	move := &Move{Name: old.urn.Name != r.urn.Name, Type: old.urn.Type != r.urn.Type, Parent: old.urn.Parents != r.urn.Parents}
	if old.parent != nil && old.parent.other != nil {
		move.FormerParent = old.parent.other.Resource
		// The types above are for the parent's own alias to supply.
		move.Parent = move.Parent && old.parent.other != r.parent
	}
	if move.Type && r.Type != nil && old.Type != nil && slices.Contains(r.Type.Aliases, old.Type.Token) && !move.Name && !move.Parent {
		move.Parent = true
	}
	for _, m := range append([]*model.Resource{old.Resource}, change.Along...) {
		if !c.of[m].urn.Exact() {
			move.Inexact++
		}
	}
	var what []string
	if change.At = r.Made; move.Parent {
		what = append(what, parentChange(old, r))
		if f := r.Options.Field("parent"); f != nil && f.ValueAt.Path != "" {
			change.At = f.ValueAt
		}
	}
	if move.Type {
		what = slices.Insert(what, 0, fmt.Sprintf("changes its type from %q to %q", old.urn.Type, r.urn.Type))
		if r.Token != nil {
			change.At = cmp.Or(r.Token.At, r.At)
		}
	}
	if move.Name {
		what = slices.Insert(what, 0, fmt.Sprintf("is renamed to %q", r.urn.Name))
		if r.Name != nil {
			change.At = cmp.Or(r.Name.At, r.Made)
		}
	}
	if what == nil {
		// The engine puts the parent's old name in place of its new one, wherever a child's name starts with that.
		what, move.Parent = []string{"does not inherit the alias of its parent"}, true
	}
	change.Message = fmt.Sprintf("%s %s with no alias", capital(describe(old)), strings.Join(what, " and "))
	c.addFate(change, old, "deleted and created again")
	if !move.Type || old.Type == nil && r.Type == nil || r.Type != nil && old.Type != nil && slices.Contains(r.Type.Aliases, old.Type.Token) {
		change.Move = move
	} else {
		change.Message += " Whether an alias can keep it depends on the provider."
	}
	c.Changes = append(c.Changes, change)
}

func parentChange(old, r *resource) string {
	switch {
	case r.parent != nil:
		return "moves under " + describe(r.parent)
	case old.parent != nil:
		return "moves out of " + describe(old.parent)
	}
	return "gets another parent"
}

// addFate ends the message of a change with what happens to old and to what goes along with it, and sets its severity.
func (c *comparison) addFate(change *Change, old *resource, fate string) {
	hit := slices.DeleteFunc(append([]*model.Resource{old.Resource}, change.Along...), func(r *model.Resource) bool { return !isInCloud(r) })
	change.Severity = finding.Error
	switch inside := len(slices.DeleteFunc(slices.Clone(change.Along), func(r *model.Resource) bool { return !isInCloud(r) })); {
	case len(hit) == 0:
		change.Message += ", so it is " + fate + "."
		if change.Severity = finding.Warning; old.Component {
			change.Message += " It is a component, which has nothing in the cloud itself."
		}
	case inside == 0:
		change.Message += ", so it is " + fate + "."
	default:
		change.Message += fmt.Sprintf(", so it is %s, with the %s in it.", fate, count(inside, "resource"))
	}
	if protected := c.protectedAmong(old.Resource, change.Along); protected != "" {
		change.Severity, change.Message = finding.Error, change.Message+" "+protected
	} else if len(hit) > 0 && c.areRetained(hit) {
		change.Message += " With retain_on_delete, the old one stays in the cloud."
		if !change.New.Options.Option("import_").IsAbsent() {
			change.Severity = finding.Information
		}
	}
}

// isInCloud reports whether deleting r can destroy something. The component of an SDK has children that are not seen.
func isInCloud(r *model.Resource) bool {
	if r.Type != nil {
		return !r.Type.Provider
	}
	token := urn.Of(r).Type.String()
	return !r.Component && !strings.HasPrefix(token, "pulumi:providers:")
}
