package lookup

import (
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
)

func TestDependsOnUsers(t *testing.T) {
	const prelude = "import os\nimport pulumi_gcp as gcp\n"
	catalog := evaltest.Catalog(t, "gcp-10.2.0")
	for source, want := range map[string]bool{
		"def f(a):\n    a.b‸":                                 true,
		"def f(make):\n    make(na‸)":                         true,
		"def f():\n    return {'a': {'‸': 1}}":                true,
		"tier = 'ST‸'":                                        true,
		"args = dict(na‸)":                                    true,
		"def f():\n    os.pa‸":                                false,
		"def f():\n    print('a‸')":                           false,
		"def f():\n    gcp.storage.Bucket('b', labels={'‸'})": false,
		"class A: ...\ndef f():\n    return A(na‸=1)":         false,
		"def f(a):\n    if a‸: pass":                          false,
	} {
		before, after, _ := strings.Cut(prelude+source, "‸")
		project := evaltest.New(catalog, map[string]string{"helper.py": before + after + "\n"})
		if got := DependsOnUsers(project.Program, project.File("helper.py"), len(before)); got != want {
			t.Errorf("%q: got %v", source, got)
		}
	}
}
