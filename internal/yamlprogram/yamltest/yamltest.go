// Package yamltest reads the Pulumi YAML programs of tests, whose one provider is testdata/yaml/shop.json.
package yamltest

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/schema"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// Path returns that of a file in testdata/yaml.
func Path(name string) string { return filepath.Join(testenv.Root(), "testdata", "yaml", name) }

var openShop = sync.OnceValues(func() (*catalog.Package, error) {
	s, err := schema.Open(Path("shop.json"))
	if err != nil {
		return nil, err
	}
	return s.Package(nil), nil
})

// Read reads a file of the project "site", whose stack sets the key "setByStack".
func Read(t testing.TB, name, text string) *yamlprogram.Program {
	t.Helper()
	shop, err := openShop()
	if err != nil {
		t.Fatal(err)
	}
	return yamlprogram.Read(yamlprogram.Source{
		Path: "/site/" + name, Text: text, Project: "site", IsManifest: true, Keys: []string{"site:setByStack"},
		Packages: func() []string { return []string{"shop"} },
		Package: func(name, _ string) (*catalog.Package, string) {
			if name != shop.Name {
				return nil, "no " + name
			}
			return shop, ""
		},
	})
}
