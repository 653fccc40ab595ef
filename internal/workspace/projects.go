package workspace

import "github.com/infra-lsp/infra-lsp/internal/project"

// RepositoryPrograms returns what each Pulumi.yaml of the file's repository says. It walks all of the repository.
func (f *File) RepositoryPrograms() []*project.Program {
	return f.Snapshot().finder.Programs(f.host.repository)
}

// IsPreview reports whether the file's Program is narrowed to one program.
func (f *File) IsPreview() bool { return f.preview != nil }
