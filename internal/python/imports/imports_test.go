package imports_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

var root = filepath.FromSlash("/project/")

func path(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }

func name(path string) string { return filepath.ToSlash(strings.TrimPrefix(path, root)) }

func names(paths []string) string {
	var list []string
	for _, p := range paths {
		list = append(list, name(p))
	}
	return strings.Join(list, " ")
}

// repository is the text of each file, by its slash-separated name. Its import roots are the top folder and src.
type repository map[string]string

func (repository) Catalog(string) catalog.Catalog { return sdk.Open(nil) }
func (repository) MayBeFolder(string) bool        { return true }
func (repository) ImportRoots(string) []string    { return []string{path(""), path("src")} }

func (r repository) Outline(path string) *index.Outline {
	text, ok := r[name(path)]
	if !ok {
		return nil
	}
	return index.NewSource(path, syntax.Parse(text)).Outline()
}

func (r repository) Files() (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		paths = append(paths, path(name))
	}
	return paths
}

func TestRuns(t *testing.T) {
	for _, c := range []struct{ from, text, want string }{
		{"app/__main__.py", "import settings", "app/settings.py"},
		{"other/__main__.py", "import settings", "settings.py"},
		{"app/__main__.py", "import lib.net.dns", "src/lib/__init__.py src/lib/net/dns.py"},
		{"app/__main__.py", "from lib import util", "src/lib/__init__.py src/lib/util.py"},
		{"app/__main__.py", "from lib import NAME", "src/lib/__init__.py"},
		{"app/__main__.py", "import both", "both/__init__.py"},
		{"app/__main__.py", "import json", ""},
		{"app/__main__.py", "import requests", ""},
		{"src/lib/net/dns.py", "from ..util import f", "src/lib/__init__.py src/lib/util.py"},
		{"src/lib/util.py", "from .net import dns", "src/lib/__init__.py src/lib/net/dns.py"},
		{"app/__main__.py", "import far", "tools/far.py"},
		{"other/__main__.py", "import settings, sys\nsys.path.insert(0, d)", "settings.py tools/settings.py"},
	} {
		files := repository{
			"settings.py": "", "app/__main__.py": "", "app/settings.py": "", "both.py": "", "both/__init__.py": "",
			"src/lib/__init__.py": "", "src/lib/util.py": "", "src/lib/net/dns.py": "",
			"tools/far.py": "", "tools/json.py": "", "tools/settings.py": "",
		}
		files[c.from] = c.text
		first := files.Outline(path(c.from)).Imports[0]
		if got := names(imports.NewResolver(files, false).Runs(path(c.from), first)); got != c.want {
			t.Errorf("%q in %s runs %q, want %q", c.text, c.from, got, c.want)
		}
	}
}

func TestGraph(t *testing.T) {
	files := repository{
		"__main__.py": "import site_a, settings, tool", "site_a.py": "import pulumi, names", "names.py": "", "settings.py": "",
		"tool.py": "if __name__ == '__main__': pass", "web.py": "import names", "ping.py": "import pong", "pong.py": "import ping",
	}
	r := imports.NewResolver(files, false)
	g := r.Graph()
	those := func(test func(string) bool) []string {
		return slices.DeleteFunc(files.Files(), func(file string) bool { return !test(file) })
	}
	for _, c := range []struct {
		question string
		got      []string
		want     string
	}{
		{"Importers", g.Importers(path("names.py")), "site_a.py web.py"},
		{"Dependents", g.Dependents(path("names.py")), "__main__.py names.py site_a.py web.py"},
		{"IsEntry", those(g.IsEntry), "__main__.py ping.py pong.py tool.py web.py"},
		{"UsesPulumi", those(r.UsesPulumi), "site_a.py"},
		{"ReachesPulumi", those(r.ReachesPulumi), "__main__.py site_a.py"},
		{"NearPulumi", those(g.NearPulumi), "__main__.py names.py settings.py site_a.py tool.py"},
	} {
		if got := names(c.got); got != c.want {
			t.Errorf("%s: got %q, want %q", c.question, got, c.want)
		}
	}
}

func TestComputedImportIsBounded(t *testing.T) {
	for _, c := range []struct {
		plain, withPulumi, want int
		followed                bool
	}{{31, 1, 32, true}, {32, 1, 1, true}, {0, 33, 0, false}} {
		files := repository{"__main__.py": "importlib.import_module(f'stacks.{name}')", "unrelated.py": "import pulumi"}
		for i := range c.plain + c.withPulumi {
			files[fmt.Sprintf("stacks/s%d.py", i)] = map[bool]string{true: "import pulumi"}[i >= c.plain]
		}
		r, main := imports.NewResolver(files, false), path("__main__.py")
		loaded, followed := r.Loads(main, files.Outline(main).Lookups[0])
		if len(loaded) != c.want || followed != c.followed {
			t.Errorf("%+v: loads %d files, followed = %v", c, len(loaded), followed)
		}
		// A file that is left out must know who may load it.
		if first := path("stacks/s0.py"); (r.Graph().Loader(first) == main) == slices.Contains(loaded, first) {
			t.Errorf("%+v: the loader of the first file is %q", c, r.Graph().Loader(first))
		}
	}
}

type unlisted struct {
	repository
	t *testing.T
}

func (u unlisted) Files() []string {
	u.t.Error("the repository was listed")
	return nil
}

func TestLocalResolverListsNoFiles(t *testing.T) {
	r := imports.NewResolver(unlisted{repository{"__main__.py": "", "near.py": "", "tools/far.py": ""}, t}, true)
	for module, want := range map[string]string{"near": "near.py", "far": ""} {
		if got := names(r.Runs(path("__main__.py"), index.Import{Module: []string{module}})); got != want {
			t.Errorf("import %s runs %q, want %q", module, got, want)
		}
	}
}
