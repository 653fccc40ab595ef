// Package evaltest builds a eval.Program over files in memory, for tests.
package evaltest

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// Root is the folder that the files appear to be in.
var Root = filepath.FromSlash("/project")

var catalogs sync.Map

// Catalog returns the SDKs of a pinned virtualenv, such as "current".
func Catalog(t testing.TB, env string) catalog.Catalog {
	t.Helper()
	c, _ := catalogs.LoadOrStore(env, sdk.Open([]string{testenv.SitePackages(t, env)}))
	return c.(catalog.Catalog)
}

// Project is a Program and its files.
type Project struct {
	*eval.Program
	host *host
}

// New returns a project of files, keyed by their slash-separated paths. A folder that holds a
// setup.py is an installable package, and it or its src folder is an import root.
func New(c catalog.Catalog, files map[string]string) *Project {
	h := &host{catalog: c, sources: map[string]*index.Source{}, roots: []string{Root}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(Root, filepath.FromSlash(name))
		h.sources[path] = index.NewSource(path, syntax.Parse(files[name]))
		if dir := filepath.Dir(path); filepath.Base(path) == "setup.py" {
			h.installable = append(h.installable, dir+string(filepath.Separator))
			h.roots = append(h.roots, dir, filepath.Join(dir, "src"))
		}
	}
	return &Project{eval.NewProgram(context.Background(), h), h}
}

// Single returns a program whose only file is a __main__.py with this text, and that file.
func Single(c catalog.Catalog, text string) (*eval.Program, *index.Source) {
	p := New(c, map[string]string{"__main__.py": text})
	return p.Program, p.File("__main__.py")
}

// File returns the file with this slash-separated path, or nil.
func (p *Project) File(name string) *index.Source {
	return p.host.sources[filepath.Join(Root, filepath.FromSlash(name))]
}

// Name returns the slash-separated path of s in its project.
func Name(s *index.Source) string {
	return filepath.ToSlash(strings.TrimPrefix(s.Path, Root+string(filepath.Separator)))
}

type host struct {
	catalog            catalog.Catalog
	sources            map[string]*index.Source
	roots, installable []string
}

func (h *host) Source(path string) *index.Source { return h.sources[path] }
func (h *host) MayBeFolder(string) bool          { return true }
func (h *host) Catalog(string) catalog.Catalog   { return h.catalog }
func (h *host) Files() []string                  { return slices.Sorted(maps.Keys(h.sources)) }
func (h *host) ImportRoots(string) []string      { return h.roots }

func (h *host) Outline(path string) *index.Outline {
	if s := h.sources[path]; s != nil {
		return s.Outline()
	}
	return nil
}

func (h *host) Installable(path string) bool {
	return slices.ContainsFunc(h.installable, func(dir string) bool { return strings.HasPrefix(path, dir) })
}
