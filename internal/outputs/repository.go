// Package outputs joins the reads of other stacks with the exports of a repository's projects. It knows no language.
//
// A stack's name leads to a Project, whose Outputs are a Scope of names. An output that is a dict has a Scope of
// its own. Where a project or a name cannot be told, the answer says so, and nothing is reported.
package outputs

import (
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Repository is the projects that can refer to each other by name. It is safe for concurrent use.
type Repository struct {
	Projects []*Project
	reads    memo.Map[*model.Program, []*Read]
}

// Project is a Pulumi.yaml with its program and its stacks. Load is called only if its outputs are needed.
type Project struct {
	Name  string
	File  string // the path of Pulumi.yaml
	Entry string // the file that its program starts at, or "" for a language that is not read
	// Load evaluates the program. complete is false if it may export something that the models lack.
	Load   func() (models []*model.Program, complete bool)
	Stacks []Stack

	outputs memo.Value[Scope]
}

// Stack is a stack that has a file in the repository.
type Stack struct {
	Name, File string
	// Setting returns the value of a key such as "app:network", if that is plain text.
	Setting func(key string) (string, bool)
	// Lacks reports whether the stack is sure to have no value for a key.
	Lacks func(key string) bool
}

// Named returns the projects that have a name.
func (r *Repository) Named(name string) (projects []*Project) {
	for _, p := range r.Projects {
		if p.Name == name {
			projects = append(projects, p)
		}
	}
	return projects
}

// ProjectsOf returns the projects that run program. That of a test or of a library has none.
func (r *Repository) ProjectsOf(program *model.Program) (projects []*Project) {
	for _, p := range r.Projects {
		if p.Entry == program.Entry {
			projects = append(projects, p)
		}
	}
	return projects
}
