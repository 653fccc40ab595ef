package impact

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// findDeleted reports the old resources that are left without a successor. One in a component that is gone is
// part of that one's change.
func (c *comparison) findDeleted() {
	doubt := c.whyUnseen()
	var roots []*resource
	for _, old := range c.olds {
		if !old.isGone() {
			continue
		}
		if old.doubt = doubt; doubt == "" && c.mayNeverHaveBeen(old) {
			old.doubt = "it is not made now, but whether it was made is not known"
		}
		if old.doubt != "" {
			continue
		}
		for _, outer := range []*resource{old.parent, c.of[old.Within]} {
			if old.change == nil && outer != nil && outer.change != nil && outer.change.Rule == Deleted {
				old.change = outer.change
				old.change.Along = append(old.change.Along, old.Resource)
			}
		}
		if old.change == nil {
			old.change, roots = &Change{Rule: Deleted, Severity: finding.Warning, Old: old.Resource}, append(roots, old)
		}
	}
	for _, old := range roots {
		c.reportDeleted(old)
	}
}

// mayNeverHaveBeen recognises a resource under a test that is only now seen to be false. Code that is easier to follow
// has that effect as well as code that has changed its mind.
func (c *comparison) mayNeverHaveBeen(old *resource) bool {
	return !isAlwaysMade(old) && slices.ContainsFunc(c.unreached, func(r *resource) bool { return mayBe(r.urn, r, old) })
}

// whyUnseen says how the new version may make resources that its model lacks and that of the old one has, or returns "".
func (c *comparison) whyUnseen() string {
	if c.after.Limit != nil {
		return "the program is too large to be followed everywhere"
	}
	if name := NewLibrary(c.before, c.after); name != "" {
		return fmt.Sprintf("it is gone, but the new call of %s may make it", name)
	}
	return ""
}

// NewLibrary names a function that only the new version calls, and that is not evaluated; or returns "".
func NewLibrary(before, after Version) string {
	for _, name := range after.Libraries {
		if !slices.Contains(before.Libraries, name) {
			return name
		}
	}
	return ""
}

func (c *comparison) reportDeleted(old *resource) {
	change := old.change
	inside := slices.DeleteFunc(slices.Clone(change.Along), func(r *model.Resource) bool { return !isInCloud(r) })
	hit, subject := inside, capital(describe(old))
	if isInCloud(old.Resource) {
		hit = append(hit, old.Resource)
	}
	fate := "it is deleted"
	if len(inside) > 0 {
		fate += ", with the " + count(len(inside), "resource") + " in it"
	}
	change.Message = fmt.Sprintf("%s is gone, so %s.", subject, fate)
	if !isAlwaysMade(old) {
		change.Message = fmt.Sprintf("%s is gone, so %s where it was made.", subject, fate)
	}
	switch protected := c.protectedAmong(old.Resource, change.Along); {
	case protected != "":
		change.Severity, change.Message = finding.Error, fmt.Sprintf("%s is gone. %s", subject, protected)
	case len(hit) == 0:
		return // Nothing in the cloud goes with a provider, or with a component that has lost its children to others.
	case c.areRetained(hit):
		change.Severity, change.Message = finding.Information, subject+" is gone. With retain_on_delete it only leaves the stack, and stays in the cloud."
	}
	c.Changes = append(c.Changes, change)
}

// protectedAmong returns a sentence about the first of the old resources that is protected, or "".
func (c *comparison) protectedAmong(first *model.Resource, others []*model.Resource) string {
	if c.isSet(c.before, first, "protect") {
		return "It is protected, so the deployment fails."
	}
	for _, r := range others {
		if c.isSet(c.before, r, "protect") {
			return capital(describe(c.of[r])) + " in it is protected, so the deployment fails."
		}
	}
	return ""
}

func (c *comparison) areRetained(olds []*model.Resource) bool {
	return !slices.ContainsFunc(olds, func(r *model.Resource) bool { return !c.isSet(c.before, r, "retain_on_delete") })
}

// isSet reports whether an option that children inherit is certainly true for r.
func (c *comparison) isSet(v Version, r *model.Resource, option string) bool {
	if slices.Contains(v.TransformedOptions, option) {
		return false
	}
	for at := c.of[r]; at != nil; at = at.parent {
		if o := at.Options.Option(option); !o.IsAbsent() {
			return !o.Unknown && !o.Unset && !slices.ContainsFunc(o.Values, func(v *model.Value) bool { return v.Kind != model.Bool || v.Text != "true" })
		}
	}
	return false
}
