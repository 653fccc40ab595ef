package workspace

import (
	"maps"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/project"
)

// RepositoryStacks returns the projects of the file's repository, with the files of their stacks.
func (f *File) RepositoryStacks() []*project.Stacks {
	s := f.Snapshot()
	return s.finder.Stacks(f.host.repository, slices.Collect(maps.Keys(s.overlays)))
}

// RepositoryFiles returns the files other than Python's in the file's repository whose names pass a test.
func (f *File) RepositoryFiles(takes func(name string) bool) []string {
	return f.Snapshot().finder.FilesNamed(f.host.repository, takes)
}
