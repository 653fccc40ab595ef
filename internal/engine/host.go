package engine

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
)

type hostKey struct {
	repository project.Repository
	schemas    bool // its catalogs have what schemas say, besides the SDKs
}

// host shows one repository of a snapshot to the resolver.
type host struct {
	hostKey
	snapshot *Snapshot
	program  *eval.Program

	walk    sync.Once
	files   []string
	modules memo.Map[string, bool]
}

func (h *host) Source(path string) *eval.Source {
	return h.snapshot.content(h.snapshot.Abs(path)).source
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

func (h *host) ImportRoots(path string) []string { return h.snapshot.finder.For(path).ImportRoots() }

// Installable also holds for a file that is linked in from outside, since others may link to it too.
func (h *host) Installable(path string) bool {
	s := h.snapshot
	if real, _, err := s.stat(path); err == nil {
		if relative, err := filepath.Rel(s.folder(h.repository.Root).real, real); err != nil || !filepath.IsLocal(relative) {
			return true
		}
	}
	return s.finder.Installable(path)
}

// Files includes the buffers that have not been saved yet.
func (h *host) Files() []string {
	h.walk.Do(func() {
		finder := h.snapshot.finder
		files := finder.Files(h.repository)
		for path := range h.snapshot.overlays {
			if strings.HasSuffix(path, ".py") && finder.RepositoryOf(path) == h.repository && !finder.Foreign(path) {
				files = append(files, path)
			}
		}
		slices.Sort(files)
		h.files = slices.Compact(files)
	})
	return h.files
}

// hasModule reports whether a top-level module of that name is anywhere in the repository, where a
// program can reach it by changing sys.path.
func (h *host) hasModule(name string) bool {
	return h.modules.Get(name, func() bool {
		return slices.ContainsFunc(h.Files(), func(path string) bool { return h.isModule(path, name) })
	})
}

func (h *host) isModule(path, name string) bool {
	module, isPackage := strings.CutSuffix(path, string(filepath.Separator)+"__init__.py")
	if strings.TrimSuffix(filepath.Base(module), ".py") != name {
		return false
	}
	if _, nested := slices.BinarySearch(h.Files(), filepath.Join(filepath.Dir(module), "__init__.py")); nested {
		return false
	}
	// A script that imports its own name is named after the SDK, and does not stand in for it.
	source := h.Source(path)
	return source != nil && (isPackage || !slices.ContainsFunc(source.Imports(), func(ref eval.ImportRef) bool { return ref.Name == name }))
}
