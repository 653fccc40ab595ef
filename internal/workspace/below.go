package workspace

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/project"
)

// FilesBelow returns the Python files and Pulumi's own files in a folder, excluded and ignored ones too.
func (s *Snapshot) FilesBelow(r project.Repository) []string {
	return slices.Concat(s.finder.Files(r), s.finder.FilesNamed(r, project.IsYAMLFile))
}

// IsInstalled reports whether the file at an absolute path is part of a virtualenv or an SDK.
func (s *Snapshot) IsInstalled(path string) bool { return s.finder.IsInstalled(path) }

// Projects returns the projects of a repository, with the files of their stacks.
func (s *Snapshot) Projects(r project.Repository) []*project.Stacks { return s.finder.Stacks(r, nil) }
