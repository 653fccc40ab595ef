package eval_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/schema"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var testdata = filepath.Join(testenv.Root(), "testdata", "eval")

// fixture returns two providers that need no download: pulumi_acme, which is an SDK, and pulumi_depot, which is a schema.
func fixture(t *testing.T) catalog.Catalog {
	t.Helper()
	files, err := txtar.FS(readArchive(t, filepath.Join(testenv.Root(), "internal", "catalog", "sdk", "testdata", "acme.txtar")))
	if err != nil {
		t.Fatal(err)
	}
	site := t.TempDir()
	if err := os.CopyFS(site, files); err != nil {
		t.Fatal(err)
	}
	depot, err := schema.Read(filepath.Join(testdata, "depot.json"))
	if err != nil {
		t.Fatal(err)
	}
	return schema.Join(sdk.Open([]string{site}), []*schema.Schema{depot})
}

func readArchive(t *testing.T, path string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// eachArchive runs a subtest for each archive in dir.
func eachArchive(t *testing.T, dir string, test func(t *testing.T, path string, archive *txtar.Archive)) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, readArchive(t, path)) })
	}
}
