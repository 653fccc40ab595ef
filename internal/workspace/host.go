package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

type hostKey struct {
	repository project.Repository
	schemas    bool // its catalogs have what schemas say, besides the SDKs
}

// host shows one repository of a snapshot to the evaluator.
type host struct {
	hostKey
	snapshot     *Snapshot
	program      *eval.Program
	previews     memo.Map[previewKey, *eval.Program]
	paths, files memo.Value[[]string]
}

type previewKey struct {
	source *index.Source
	extent eval.Extent
}

func (h *host) Source(path string) *index.Source { return h.snapshot.content(path).parsed().source }

func (h *host) Outline(path string) *index.Outline { return h.snapshot.content(path).outline() }

// MayBeFolder also holds for a folder that only an unsaved buffer is in.
func (h *host) MayBeFolder(path string) bool {
	for unsaved := range h.snapshot.overlays {
		if strings.HasPrefix(unsaved, path) {
			return true
		}
	}
	info := h.snapshot.disk.stat(path).info
	return info != nil && info.IsDir()
}

func (h *host) Catalog(path string) catalog.Catalog {
	return h.catalogOf(h.snapshot.finder.For(path))
}

func (h *host) catalogOf(p *project.Project) catalog.Catalog {
	if h.schemas {
		return h.snapshot.withPinned(h.snapshot.Catalog(p))
	}
	return h.snapshot.withPinned(h.snapshot.SDKs(p))
}

// SDKAt implements imports.SDKHost.
func (h *host) SDKAt(dir string) *catalog.Package {
	s := h.snapshot
	if !s.disk.IsSDK(dir) {
		return nil
	}
	return s.installed(s.finder.For(dir)).At(dir)
}

func (h *host) ImportRoots(path string) []string { return h.snapshot.finder.For(path).ImportRoots() }

// Installable also holds for a file that is linked in from outside, since others may link to it too.
func (h *host) Installable(path string) bool {
	s := h.snapshot
	if n := s.disk.stat(path); n.err == nil {
		if relative, err := filepath.Rel(s.disk.stat(h.repository.Root).real, n.real); err != nil || !filepath.IsLocal(relative) {
			return true
		}
	}
	return s.finder.Installable(path)
}

// Files leaves out the data files that nothing imports.
func (h *host) Files() []string {
	return h.files.Get(func() []string { return slices.DeleteFunc(slices.Clone(h.walk()), h.isUnusedData) })
}

// walk returns the repository's Python files, sorted, with the buffers that have not been saved yet.
func (h *host) walk() []string {
	return h.paths.Get(func() []string {
		finder := h.snapshot.finder
		files := finder.Files(h.repository)
		for path := range h.snapshot.overlays {
			if strings.HasSuffix(path, ".py") && finder.RepositoryOf(path) == h.repository && !finder.IsInstalled(path) {
				files = append(files, path)
			}
		}
		slices.Sort(files)
		files = slices.Compact(files)
		h.snapshot.workspace.walks.Store(h.repository, files)
		return files
	})
}

// lastWalk is walk for an answer that cannot wait: that of an earlier snapshot will do.
func (h *host) lastWalk() []string {
	if files, ok := h.snapshot.workspace.walks.Load(h.repository); ok {
		return files.([]string)
	}
	return h.walk()
}

// hasModule reports whether a top-level module of that name is among files, where a program can reach
// it by changing sys.path.
func (h *host) hasModule(files []string, name string) bool {
	return slices.ContainsFunc(files, func(path string) bool { return strings.Contains(path, name) && h.isModule(files, path, name) })
}

func (h *host) isModule(files []string, path, name string) bool {
	module, isPackage := strings.CutSuffix(path, string(filepath.Separator)+"__init__.py")
	if strings.TrimSuffix(filepath.Base(module), ".py") != name {
		return false
	}
	if _, nested := slices.BinarySearch(files, filepath.Join(filepath.Dir(module), "__init__.py")); nested {
		return false
	}
	// A script that imports its own name is named after the SDK, and does not stand in for it.
	source := h.Source(path)
	return source != nil && (isPackage || !slices.ContainsFunc(source.Imports(), func(ref index.ImportRef) bool { return ref.Name == name }))
}
