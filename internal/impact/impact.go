// Package impact compares what two versions of a program would register in one stack, and tells which
// resources the update from the old to the new would recreate, delete or replace. It knows no language.
package impact

import (
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// The names of the rules.
const (
	Recreated     = "recreated"
	Deleted       = "deleted"
	Replaced      = "replaced"
	ExportRemoved = "export-removed"
)

// Rules describes them.
var Rules = []rules.Rule{
	{Name: Recreated, Severity: finding.Error, Summary: "a resource whose name, type or parent changed with no alias for it"},
	{Name: Deleted, Severity: finding.Warning, Summary: "a resource that is gone; an error if it is protected"},
	{Name: Replaced, Severity: finding.Warning, Summary: "a changed input that is known to replace the resource"},
	{Name: ExportRemoved, Severity: finding.Error, Summary: "an export that is gone while another project reads it"},
}

// Version is one version of a program, evaluated for a stack.
type Version struct {
	model.Deployment
	model.Outcome
	// Settings has where each key of the configuration is set. It may be nil.
	Settings map[string]model.Location
	// HasSecret reports whether a text may have a secret that the configuration holds unencrypted. It may be nil.
	HasSecret func(text string) bool
}

// Variable returns what the program calls a resource, such as the variable that it is assigned to, or "".
// It helps to recognise a resource whose URN has changed.
type Variable func(*model.Resource) string

// Comparison is what an update would do to one stack.
type Comparison struct {
	Changes []*Change
	// Compared counts the old version's resources whose fate is known, and Uncompared has the others.
	Compared   int
	Uncompared []Uncompared
	// Collisions counts the aliases that stand for a URN which another resource has or claims.
	Collisions int
	// KeepsProject says that aliases name the old project.
	KeepsProject bool
}

// Uncompared is a resource of the old version whose fate is not known.
type Uncompared struct {
	Old    *model.Resource
	Reason string // a clause that follows "because"
}

// Change is something that happens to a resource.
type Change struct {
	Rule     string
	Severity finding.Severity
	Message  string
	Old, New *model.Resource // New is nil for one that is deleted
	// At is the cause in the new version. It is zero for a resource that is deleted.
	At model.Location
	// Along are the old resources below Old that share its fate for the same cause.
	Along []*model.Resource
	// Move is set if an alias would keep the resource.
	Move *Move
}

// Move is how a URN has changed.
type Move struct {
	Name, Type, Parent bool
	// FormerParent is what has become of the old resource's parent, or nil.
	FormerParent *model.Resource
	// Inexact counts the resources of the change whose old URNs are not fully known.
	Inexact int
}

// SharedAliases counts the aliases that several resources of v have. Only one of them can take over the old
// resource, so the update of a stack that lacks the others fails.
func SharedAliases(v Version) (n int) {
	seen := map[urn.URN]bool{}
	for _, r := range v.Resources {
		if r.Unreached {
			continue
		}
		for _, alias := range urn.Aliases(r, nil) {
			if seen[alias] && alias.Exact() {
				n++
			}
			seen[alias] = true
		}
	}
	return n
}

// Compare returns what the update from before to after would do.
func Compare(before, after Version, variable Variable) Comparison {
	c := newComparison(before, after, variable)
	switch {
	case before.Raises:
		c.doubtAll("the old program seems to fail in this stack")
	case after.Raises:
		c.doubtAll("the program seems to fail in this stack")
	default:
		c.match()
		c.KeepsProject = c.keepsProject()
		c.findRecreated()
		c.findDeleted()
		c.findReplaced()
	}
	for _, old := range c.olds {
		switch {
		case old.Read:
		case old.doubt != "":
			c.Uncompared = append(c.Uncompared, Uncompared{old.Resource, old.doubt})
		default:
			c.Compared++
		}
	}
	return c.Comparison
}
