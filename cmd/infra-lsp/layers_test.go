package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

const internalPrefix = "github.com/infra-lsp/infra-lsp/internal/"

// layers lists the packages under internal from the bottom up. A package may import those on earlier
// lines, and its own subpackages. One that is not listed may import none, and be imported by any.
var layers = [][]string{
	{"python/syntax"},
	{"catalog"},
	{"model"},
	{"python/index"},
	{"python/imports"},
	{"python/eval", "project"},
	{"python/migrate", "lookup"},
	{"hover"},
	{"completion", "navigate", "reference", "python/lint"},
	{"stackconfig"},
	{"upgrade"},
	{"engine"},
	{"lsp", "batch"},
}

// strangers lists what a package must not know, although it lies below.
var strangers = map[string][]string{"project": {"python/syntax"}}

// confined maps an outside package, with those below it, to the only packages that may import it.
var confined = map[string][]string{
	"go.lsp.dev":             {"lsp"},
	"github.com/spf13/cobra": {"cmd"},
	"os/exec":                nil, // The product starts no program,
	"net/http":               nil, // and uses no network.
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func mayImport(from, imported string) bool {
	for outside, users := range confined {
		if strings.HasPrefix(imported+"/", outside+"/") {
			return slices.Contains(users, from)
		}
	}
	rest, internal := strings.CutPrefix(imported, internalPrefix)
	to := unit(rest)
	if !internal || to == from || from == "cmd" {
		return true
	}
	return !slices.Contains(strangers[from], to) && (layerOf(to) < 0 || layerOf(to) < layerOf(from))
}

// TestImportsRunDownward follows the imports from this command, on every platform at once. Packages that
// only tests use are out of its reach.
func TestImportsRunDownward(t *testing.T) {
	root := testenv.Root()
	reached := []string{"cmd/infra-lsp"}
	for i := 0; i < len(reached); i++ {
		from := unit(strings.TrimPrefix(reached[i], "internal/"))
		files, _ := fs.Glob(os.DirFS(root), path.Join(reached[i], "*.go"))
		for _, name := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, spec := range file.Imports {
				imported := strings.Trim(spec.Path.Value, `"`)
				if !mayImport(from, imported) {
					t.Errorf("%s must not import %s; see the layers in this file", name, imported)
				}
				if rest, ok := strings.CutPrefix(imported, internalPrefix); ok && !slices.Contains(reached, "internal/"+rest) {
					reached = append(reached, "internal/"+rest)
				}
			}
		}
	}
	if !slices.Contains(reached, "internal/python/syntax") {
		t.Errorf("the imports lead only to %q", reached)
	}
}

func unit(dir string) string {
	if strings.HasPrefix(dir, "python/") {
		return dir
	}
	top, _, _ := strings.Cut(dir, "/")
	return top
}
