package workspace

import (
	"iter"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// File is a Python file or a stack's file in its project.
type File struct {
	Path, Text string
	Source     *index.Source // nil for a stack's file
	Fault      *SyntaxError  // the first; nil if there is none
	Program    *eval.Program // shared by the files of one repository in one snapshot
	Project    *project.Project
	Form       syntax.Form // how the text is encoded on disk; the zero value for an overlay
	Disk       *Disk       // nil for an overlay

	host    *host
	parsed  *parsed
	preview *previewKey // nil if Program is the whole repository's
}

// SyntaxError is where a file stops making sense, and why.
type SyntaxError struct {
	Offset  int
	Message string
}

// FaultIn returns the first syntax error that the file at path would have with this text, or nil.
func FaultIn(path, text string) *SyntaxError { return parse(path, text).fault }

// in returns a copy of f whose program is h's.
func (f File) in(h *host) *File {
	f.host, f.Program = h, h.program
	if key := f.preview; key != nil && key.source != nil {
		f.Program = h.previews.Get(*key, func() *eval.Program { return h.program.Preview(key.source, key.extent) })
	}
	return &f
}

// Preview returns a Python file as at most one program shows it.
// Nothing about it needs a walk of the repository. Of a stack's file, it returns a copy that IsPreview.
func (f *File) Preview(extent eval.Extent) *File {
	narrow := *f
	narrow.preview = &previewKey{f.Source, extent}
	return narrow.in(f.host)
}

// WithoutSchemas returns the file as the installed SDKs alone show it. Every rewrite starts from this:
// a schema cannot say what an SDK's classes do, and its Python names are only computed.
func (f *File) WithoutSchemas() *File {
	if !f.HasSchemas() {
		return f
	}
	return f.in(f.Snapshot().host(f.Path, false))
}

// HasSchemas reports whether schemas add to the file's Catalog.
func (f *File) HasSchemas() bool { return f.host.schemas }

// Snapshot returns the snapshot that f is from.
func (f *File) Snapshot() *Snapshot { return f.host.snapshot }

// IsStack reports whether the file is read as YAML, and not as Python: a stack's configuration, Pulumi.yaml or a YAML program.
func (f *File) IsStack() bool { return f.Source == nil }

// Tree returns the file as YAML.
func (f *File) Tree() *yaml.Document { return f.parsed.asYAML() }

// Ignores reports whether a comment on the line at offset silences rule.
func (f *File) Ignores(offset int, rule string) bool { return f.parsed.ignores(offset, rule) }

// IgnoreComments returns the file's ignore comments.
func (f *File) IgnoreComments() finding.Ignores {
	if f.Source != nil {
		return f.Source.Ignores()
	}
	return finding.ReadIgnores(f.Text, f.Tree().Comments)
}

// RepositorySources yields the Python files of the file's repository.
func (f *File) RepositorySources() iter.Seq[*index.Source] {
	return func(yield func(*index.Source) bool) {
		for _, path := range f.host.Files() {
			if source := f.host.Source(path); source != nil && !yield(source) {
				return
			}
		}
	}
}

// Catalog returns the providers of the file's project.
func (f *File) Catalog() catalog.Catalog { return f.host.catalogOf(f.Project) }

// Packages lists the providers of Catalog.
func (f *File) Packages() []*catalog.Package { return f.Snapshot().packagesOf(f.Catalog()) }
