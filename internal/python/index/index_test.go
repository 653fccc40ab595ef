package index_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func source(text string) *index.Source { return index.NewSource("x.py", syntax.Parse(text)) }

// In each program "$" stands before a read of x, and "@" before each x that binds the same variable.
func TestScopes(t *testing.T) {
	for name, marked := range map[string]string{
		"builtin":                 "def f(x): pass\n$x",
		"local anywhere":          "x = 1\ndef f():\n    $x\n    @x = 2",
		"closure":                 "x = 1\ndef f(@x):\n    return lambda: $x",
		"global":                  "@x = 1\ndef f():\n    global x\n    @x = 2\n$x",
		"nonlocal":                "x = 0\ndef f():\n    @x = 1\n    def g():\n        nonlocal x\n        @x = 2\n    $x",
		"method skips its class":  "@x = 1\nclass C:\n    x = 2\n    def f(self): $x",
		"default is outside":      "@x = 1\ndef f(x=$x): pass",
		"comprehension":           "x = 1\n[$x for @x in y]",
		"first iterable":          "@x = 1\n[x for x in $x]",
		"walrus in comprehension": "[(@x := y) for y in z]\n$x",
		"statements that bind":    "for @x in y: pass\nwith y as (@x, z): pass\nimport @x.y\n$x",
	} {
		var want []int
		var at int
		var text strings.Builder
		for _, c := range marked {
			switch c {
			case '@':
				want = append(want, text.Len())
			case '$':
				at = text.Len()
			default:
				text.WriteRune(c)
			}
		}
		s := source(text.String())
		var got []int
		for _, bind := range s.Binding(syntax.NodeAt(s.Tree, at)).Binds {
			got = append(got, bind.Range().Start)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s: x is bound at %v, want %v", name, got, want)
		}
	}
}

func TestNamesAt(t *testing.T) {
	const text = "import os\nclass C:\n    field = 1\n    def f(self, a):\n        print(a)\ndef g(b): pass\n"
	if got, want := source(text).NamesAt(strings.Index(text, "print")), []string{"C", "a", "g", "os", "self"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOutline(t *testing.T) {
	path := strings.Fields
	for text, want := range map[string]index.Outline{
		"import a.b as c":                     {Imports: []index.Import{{Module: path("a b")}}},
		"def f():\n    from ..a import b":     {Imports: []index.Import{{Level: 2, Module: path("a"), Name: "b"}}},
		"from a import *":                     {Imports: []index.Import{{Module: path("a"), Name: "*"}}},
		"importlib.import_module('a.b')":      {Lookups: []index.Lookup{{Module: path("a b"), Whole: true}}},
		"importlib.import_module(f'a.b{c}')":  {Lookups: []index.Lookup{{Module: path("a")}}},
		"runpy.run_path(root / 'sub/web.py')": {Lookups: []index.Lookup{{Module: path("web"), ByPath: true}}},
		"sys.path.append(d)":                  {ChangesPath: true},
		"sys.path.insert(0, d)":               {ChangesPath: true, PrependsPath: true},
		"os.path.join(d)":                     {},
		"if __name__ == '__main__': pass":     {Script: true},
		"# import a\nx = 'import b'":          {},
		"x = (":                               {Broken: true},
	} {
		if got := *source(text).Outline(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestIgnoreComments(t *testing.T) {
	for comment, want := range map[string]bool{
		"# infra-lsp: ignore":                          true,
		"#infra-lsp:ignore":                            true,
		"# infra-lsp: ignore - until the next release": true,
		"# noqa: E501  # infra-lsp: ignore":            true,
		"# infra-lsp: ignore[deprecated, unknown-key]": true,
		"# infra-lsp: ignore[deprecated]":              false,
		"# infra-lsp: ignored":                         false,
		"# see infra-lsp: ignore":                      false,
		"; s = '# infra-lsp: ignore'":                  false,
	} {
		text := "a = 1\nb = 2 " + comment + "\nc = 3\n"
		s := source(text)
		if got := s.Ignored(strings.Index(text, "b"), "unknown-key"); got != want {
			t.Errorf("%s: ignored = %v, want %v", comment, got, want)
		}
		if s.Ignored(0, "unknown-key") || s.Ignored(strings.Index(text, "c = 3"), "unknown-key") {
			t.Errorf("%s silences another line", comment)
		}
	}
}
