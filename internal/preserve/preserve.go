// Package preserve checks that an edit which changes URNs keeps all that a program deploys. It compares the
// models from before and after the edit, in terms of no language.
//
// The edit must keep the order of the resources. Where a URN is only partly known, the check finds what is
// certainly wrong, and the edit has to be right by the way it is made.
package preserve

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// Problem is why an edit is not safe.
type Problem struct {
	At      model.Location // in the program before the edit; may be zero
	Message string
}

// Problemf returns a Problem with a formatted message.
func Problemf(at model.Location, format string, args ...any) *Problem {
	return &Problem{at, fmt.Sprintf(format, args...)}
}

// Edit is what an edit sets out to do.
type Edit struct {
	// Aliased tells the resources of the old program that are given an alias, and Adopted those that get a new parent.
	Aliased, Adopted func(*model.Resource) bool
	// HasParent tells whether an adopted resource, in the new program, has the parent that it is meant to.
	HasParent func(*model.Resource) bool
	// Added tells the resources of the new program that the edit adds. It may be nil.
	Added func(*model.Resource) bool
}

// Check returns the first way in which after does not deploy what before does, or nil.
func Check(before, after *model.Program, e Edit) *Problem {
	if after.Limit != nil {
		return Problemf(model.Location{}, "the program is too large to be followed to its end")
	}
	c := &comparison{before: before, after: after, Edit: e, now: map[*model.Resource]*model.Resource{}, equal: map[[2]*model.Value]bool{}}
	kept := slices.DeleteFunc(slices.Clone(after.Resources), func(r *model.Resource) bool { return e.Added != nil && e.Added(r) })
	for i, old := range before.Resources {
		if i >= len(kept) || kept[i].Type != old.Type || kept[i].Unreached != old.Unreached {
			return Problemf(old.Made, "the program would no longer make %s in the same way", Describe(old))
		}
		c.now[old] = kept[i]
	}
	if len(kept) > len(before.Resources) {
		return Problemf(model.Location{}, "the program would also make %s", Describe(kept[len(before.Resources)]))
	}
	for _, check := range []func() *Problem{c.checkOptions, c.checkInputs, c.checkEffects, c.checkCollisions, c.checkStates} {
		if problem := check(); problem != nil {
			return problem
		}
	}
	return nil
}

type comparison struct {
	Edit
	before, after *model.Program
	now           map[*model.Resource]*model.Resource // by what each was
	equal         map[[2]*model.Value]bool
}

// Describe names a resource in a message.
func Describe(r *model.Resource) string {
	class := "resource"
	if r.Type != nil {
		class = r.Type.Name
	} else if r.Component {
		class = "component"
	}
	if name := urn.Of(r).Name; name != urn.Any {
		return fmt.Sprintf("the %s \"%s\"", class, name)
	}
	return "the " + class
}

// IsRead reports whether r is only looked up. The engine takes no alias for it, and deletes nothing when it goes.
func IsRead(r *model.Resource) bool {
	return r.Read || slices.ContainsFunc([]string{"id", "urn"}, func(key string) bool {
		o := r.Options.Option(key)
		return len(o.Values) > 0 && !o.Unset
	})
}

// Aliases returns the aliases that r is seen to have.
func Aliases(r *model.Resource) (aliases []*model.Value) {
	for _, list := range r.Options.Option("aliases").Values {
		for _, item := range list.Items {
			aliases = append(aliases, item.Cases()...)
		}
	}
	return aliases
}
