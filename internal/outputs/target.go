package outputs

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Target is what a stack's name can refer to.
type Target struct {
	// Project is the one project of the repository that it names, or nil.
	Project *Project
	// Certain says that it can name no other project, be that inside the repository or outside.
	Certain bool
	// ProjectName is the project as a name of three parts spells it, if that is known.
	ProjectName string
	// Via is the stack whose configuration gives the name, or nil.
	Via *Stack

	project, stack pattern
	organization   string // the first of two parts, if a project has that name
	full           bool   // it has three parts
}

// MayBe reports whether t can be a stack of p.
func (t Target) MayBe(p *Project) bool {
	return t.Project == p || !t.Certain && t.project.matches(p.Name)
}

// Stacks returns the stacks of t's Project that its name fits.
func (t Target) Stacks() []Stack {
	return slices.DeleteFunc(slices.Clone(t.Project.Stacks), func(s Stack) bool { return !t.stack.matches(s.Name) })
}

// Resolve returns what the name of a stack can refer to in a program of the project from, which may be nil.
// There is at least one Target.
func (r *Repository) Resolve(name *model.Value, from *Project) (targets []Target) {
	add := func(v *model.Value, via *Stack) {
		t := r.resolve(patternOf(v, func(symbol string) (string, bool) { return from.value(symbol, via) }), from)
		if !slices.ContainsFunc(targets, func(other Target) bool { other.Via = nil; return other == t }) {
			t.Via = via
			targets = append(targets, t)
		}
	}
	for _, v := range name.Cases() {
		if v.Kind == model.Null {
			continue
		}
		before := len(targets)
		if add(v, nil); from == nil || len(targets) == before || targets[before].Certain || !slices.ContainsFunc(v.Parts, isSetting) {
			continue
		}
		// A stack that does not set the key either raises, or takes a default, which is another case.
		open := targets[before]
		targets = targets[:before]
		configured := slices.DeleteFunc(slices.Clone(from.Stacks), func(s Stack) bool {
			return !slices.ContainsFunc(v.Parts, func(part model.Part) bool { _, ok := from.value(part.Symbol, &s); return ok && isSetting(part) })
		})
		for _, s := range configured {
			add(v, &s)
		}
		if len(configured) == 0 || len(configured) < len(from.Stacks) { // or its environment sets it
			targets = append(targets, open)
		}
	}
	if targets == nil {
		return []Target{{project: someText}}
	}
	return targets
}

func isSetting(part model.Part) bool { return strings.HasPrefix(part.Symbol, "config:") }

// value returns what a symbol of the model stands for in a stack of p. Both may be nil.
func (p *Project) value(symbol string, s *Stack) (string, bool) {
	switch {
	case p != nil && symbol == "project":
		return p.Name, true
	case s != nil && strings.HasPrefix(symbol, "config:"):
		return s.Setting(p.settingOf(symbol))
	}
	return "", false
}

// settingOf returns the key of a symbol for a setting, with its namespace.
func (p *Project) settingOf(symbol string) string {
	key := strings.TrimPrefix(symbol, "config:")
	if strings.Contains(key, ":") {
		return key
	}
	return p.Name + ":" + key
}

// resolve reads "organization/project/stack", "organization/stack" or "stack".
func (r *Repository) resolve(name pattern, from *Project) Target {
	parts := strings.Split(string(name), "/")
	t := Target{project: someText, stack: pattern(parts[len(parts)-1])}
	switch {
	case len(parts) == 3:
		if t.project, t.full = pattern(parts[1]), true; t.project.isKnown() {
			named := r.Named(parts[1])
			if t.ProjectName, t.Certain = parts[1], len(named) < 2; len(named) == 1 {
				t.Project = named[0]
			}
		}
	case len(parts) > 3 || strings.Contains(string(name), someText) && len(parts) == 2:
		// The unknown text may have the third part. "{x}/net/dev" has no room for it, but "acme/{x}" has.
	case len(parts) == 2 && from != nil:
		// The first part may also be meant for a project, though Pulumi does not take it so.
		t.Project, t.Certain = from, !slices.ContainsFunc(r.Named(parts[0]), func(p *Project) bool { return p != from })
		if !t.Certain {
			t.organization = parts[0]
		}
	case len(parts) == 1:
		return r.resolveStack(t, from)
	}
	return t
}

// resolveStack finds the project of a stack's bare name. That is the reader's own, except in a self-managed
// backend of the old layout, where all projects share one set of names. So the stacks' files decide.
func (r *Repository) resolveStack(t Target, from *Project) Target {
	var owners []*Project
	for _, p := range r.Projects {
		if t.stack.hasText() && slices.ContainsFunc(p.Stacks, func(s Stack) bool { return t.stack.matches(s.Name) }) {
			owners = append(owners, p)
		}
	}
	mayHaveSlash := strings.Contains(string(t.stack), someText)
	switch {
	case from != nil && (slices.Contains(owners, from) || t.stack == someName):
		t.Project, t.Certain = from, !mayHaveSlash
	case len(owners) == 1:
		// Every dotted part of such a name but the last tells the project. Any other may be a coincidence.
		t.Project, t.Certain = owners[0], strings.Contains(string(t.stack), ".")
	case len(owners) == 0 && !mayHaveSlash:
		t.Project = from
	}
	return t
}
