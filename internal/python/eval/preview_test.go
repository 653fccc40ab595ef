package eval_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
)

func TestOnlyALargeProgramIsPreviewedBriefly(t *testing.T) {
	for lines, want := range map[int]int{10: 3, 10_000: 2} {
		project := evaltest.New(fixture(t), map[string]string{
			"__main__.py": boundsPrelude + "from lib import make\nmake('early')\n" + strings.Repeat("x = [1, 2]\n", lines) + "make('late')\nBucket('own')\n",
			"lib.py":      boundsPrelude + "def make(name):\n    Bucket(name)\n",
		})
		main := project.File("__main__.py")
		if got := project.Preview(main, project.ExtentOf(main)).Models(main)[0].Resources; len(got) != want {
			t.Errorf("with %d lines, the preview has %d resources, want %d", lines, len(got), want)
		}
	}
}

func TestPreviewRunsAProgramOnlyIfThatBringsTheFileToAnSDK(t *testing.T) {
	for use, want := range map[string]string{
		"Bucket(lib.same('b'))":                "",
		"Bucket('b', website=lib.same(lib.D))": "__main__.py",
		"lib.same(Bucket('b'))":                "__main__.py",
	} {
		project := evaltest.New(fixture(t), map[string]string{
			"__main__.py": boundsPrelude + "import lib\n" + use,
			"lib.py":      "D = {}\ndef same(x):\n    return x\n",
		})
		got := project.ExtentOf(project.File("lib.py"))
		if got.Entry != "" {
			got.Entry = filepath.Base(got.Entry)
		}
		if got != (eval.Extent{Entry: want}) {
			t.Errorf("with %s, got %+v, want the entry %q", use, got, want)
		}
	}
}
