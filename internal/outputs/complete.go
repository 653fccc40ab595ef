package outputs

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// NameItems returns the outputs, or the keys, that reads can ask for. place is as for Describe.
func NameItems(reads []*Read, place func(model.Location) string) (items []candidates.Item) {
	for _, r := range reads {
		for _, p := range r.Projects() {
			for _, outer := range r.Outer {
				scope := p.Outputs().At(outer)
				for _, name := range scope.Names() {
					items = withItem(items, candidates.Item{Label: name, Kind: candidates.Output, Detail: Kind(scope.Named(name)), Describe: func(plain bool) string {
						return Describe([]Symbol{{p, outer.With(name)}}, place).Render(plain)
					}})
				}
			}
		}
	}
	return items
}

// ProjectItems returns the projects, but for the one that refers to them, which comes last.
func (r *Repository) ProjectItems(from *Project, place func(model.Location) string) (items []candidates.Item) {
	projects := slices.DeleteFunc(slices.Clone(r.Projects), func(p *Project) bool { return p == from })
	if from != nil {
		projects = append(projects, from)
	}
	for _, p := range projects {
		items = withItem(items, candidates.Item{Label: p.Name, Kind: candidates.Module, Detail: "project", Describe: func(plain bool) string {
			return DescribeProject(p, place).Render(plain)
		}})
	}
	return items
}

// StackItems returns the stacks of projects.
func StackItems(projects []*Project) (items []candidates.Item) {
	for _, p := range projects {
		for _, s := range p.Stacks {
			items = withItem(items, candidates.Item{Label: s.Name, Kind: candidates.Value, Detail: "stack of " + p.Name})
		}
	}
	return items
}

// withItem leaves out a repeat, and a name that would need escapes.
func withItem(items []candidates.Item, item candidates.Item) []candidates.Item {
	if !IsPlain(item.Label) || slices.ContainsFunc(items, func(other candidates.Item) bool { return other.Label == item.Label }) {
		return items
	}
	return append(items, item)
}

// Part is one of the parts of a stack's name.
type Part uint8

// The parts, in their order in a full name.
const (
	OrganizationPart Part = iota
	ProjectPart
	StackPart
)

// PartWith returns the part of a reference's name that is all of word, which may be empty.
func (r *Read) PartWith(word string) (Part, bool) {
	for _, t := range r.Targets {
		if t.full && string(t.project) == word {
			return ProjectPart, true
		} else if string(t.stack) == word {
			return StackPart, true
		}
	}
	return OrganizationPart, false
}
