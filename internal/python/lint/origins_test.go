package lint_test

import (
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
)

// The model knows a literal by its kind, and the result of a function only by its type. A rule must take both.
func TestRightValuesAreQuietWhereverTheyComeFrom(t *testing.T) {
	archive := readArchive(t, "check", "origins.txtar")
	sections := map[string]string{}
	for _, f := range archive.Files {
		sections[f.Name] = string(f.Data)
	}
	providers := evaltest.Catalog(t, "current")
	for _, f := range archive.Files {
		typ, isUses := strings.CutPrefix(f.Name, "uses: ")
		if !isUses {
			continue
		}
		values := sections["values: "+typ]
		if plain, isOutput := strings.CutPrefix(typ, "Output of "); isOutput {
			values += sections["values: "+plain]
		}
		if values == "" {
			t.Fatalf("there are no values for the %s", f.Name)
		}
		for use := range strings.Lines(string(f.Data)) {
			for value := range strings.Lines(values) {
				direct := strings.ReplaceAll(use, "VALUE", "("+strings.TrimSpace(value)+")")
				for _, code := range []string{direct, "def make(VALUE):\n    " + use + "make(" + strings.TrimSpace(value) + ")\n"} {
					p, s := evaltest.Single(providers, sections["prelude"]+code)
					for _, x := range lint.File(p, s, lint.Options{}) {
						if x.Severity <= finding.Warning {
							t.Errorf("%sgets %s: %s", code, x.Rule, x.Message)
						}
					}
				}
			}
		}
	}
}
