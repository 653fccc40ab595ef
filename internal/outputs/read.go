package outputs

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// Read is a read of another stack, with what it leads to.
type Read struct {
	*model.StackRead
	Program *model.Program
	From    *Project // the project that reads, or nil
	Targets []Target // at least one
	// Outer are the paths that the thing which is read from can have. That of a reference is empty.
	Outer []Path
}

// maxPaths is how many paths of a read are told apart.
const maxPaths = 64

// Reads returns the reads of a program, references included, once for each project that runs it.
func (r *Repository) Reads(program *model.Program) []*Read {
	return r.reads.Get(program, func() (reads []*Read) {
		projects := r.ProjectsOf(program)
		if projects == nil {
			projects = append(projects, nil)
		}
		for _, from := range projects {
			targets := map[*model.Value][]Target{}
			for _, read := range program.References {
				if targets[read.Stack] == nil {
					targets[read.Stack] = r.Resolve(read.Stack, from)
				}
				reads = append(reads, &Read{read, program, from, targets[read.Stack], pathsOf(read.Within)})
			}
		}
		return reads
	})
}

// Paths returns the paths that what r reads can have.
func (r *Read) Paths() []Path { return pathsOf(r.StackRead) }

func pathsOf(read *model.StackRead) (paths []Path) {
	if read == nil || read.Name == nil {
		return []Path{nil}
	}
	outer := pathsOf(read.Within)
	for _, path := range outer {
		if len(outer)*len(read.Name.Cases()) > maxPaths {
			paths = append(paths, path.With(AnyName))
			continue
		}
		for _, name := range read.Name.Cases() {
			if name.Kind != model.Null {
				paths = append(paths, path.With(stepOf(name)))
			}
		}
	}
	return paths
}

// Reaches reports whether r is seen to read what p has at path, in some stack.
func (r *Read) Reaches(p *Project, path Path) bool {
	return slices.ContainsFunc(r.Targets, func(t Target) bool { return t.Project == p }) &&
		slices.ContainsFunc(r.Paths(), func(own Path) bool { return slices.Equal(own, path) })
}

// Scopes returns the scopes in which r looks its name up, as far as they are in the repository.
func (r *Read) Scopes() (scopes []Scope) {
	for _, p := range r.Projects() {
		for _, path := range r.Outer {
			scopes = append(scopes, p.Outputs().At(path))
		}
	}
	return scopes
}

// Projects returns the projects of the repository that r's stack is seen to belong to.
func (r *Read) Projects() (projects []*Project) {
	for _, t := range r.Targets {
		if t.Project != nil && !slices.Contains(projects, t.Project) {
			projects = append(projects, t.Project)
		}
	}
	return projects
}

// IsCertain reports whether r's stack belongs to one of its Projects, whatever the values that are not known.
func (r *Read) IsCertain() bool {
	return !slices.ContainsFunc(r.Targets, func(t Target) bool { return t.Project == nil || !t.Certain })
}

// Misses reports whether r finds nothing under name, whichever stack it reads.
func (r *Read) Misses(name string) bool {
	return r.IsCertain() && len(r.Outer) > 0 && !slices.ContainsFunc(r.Scopes(), func(s Scope) bool { return !s.Lacks(name) })
}
