package sturdy

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

type form = func(string) string

func same(s string) string { return s }

// anyText is the ways in which any text file gets saved.
func anyText() map[string]form {
	return map[string]form{
		"plain":           same,
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"mixed line ends": func(s string) string { return strings.Replace(strings.Replace(s, "\n", "\r", 1), "\n", "\r\n", 2) },
		"byte order mark": func(s string) string { return "\ufeff" + s },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"trailing blanks": strings.NewReplacer("\n", " \n").Replace,
	}
}

func utf16(s string) string {
	s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return s
}

const savedProgram = "# größe\n" + header + `
def größe():
    return ` + site + `

storage.Bucket("é", location="US", website=größe(), versioning={"enabeld": True}, name="site")
`

// Each form gives the finding at the same place and, after fix or the editor's action, the same form.
func TestFormsOfPython(t *testing.T) {
	t.Parallel()
	forms := anyText()
	forms["tabs"] = strings.NewReplacer("    ", "\t").Replace
	forms["form feeds"] = strings.NewReplacer("\n\n", "\n\f\n", "def", "\fdef").Replace
	forms["declared encoding"] = strings.NewReplacer("# größe", "# -*- coding: cp1252 -*-").Replace
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			const file = "größe/ünï 項.py"
			encode := same
			if name == "declared encoding" {
				encode = func(s string) string { s, _ = charmap.Windows1252.NewEncoder().String(s); return s }
			}
			text, want := form(savedProgram), form(strings.Replace(savedProgram, site, siteDict, 1))
			f := newFolder(t, files{file: encode(text)})
			out, _ := f.run(1, "check")
			wantIn(t, out, file+":7:65: error[unknown-key]")

			c, uri := f.edit(), f.uri(file)
			c.Open(uri, strings.TrimPrefix(text, "\ufeff"))
			if found := diagnostics(c, uri); len(found) != 2 || fmt.Sprint(found[1].Range.Start) != "{6 64}" {
				t.Errorf("the editor got %+v", found)
			}
			must(t, c.Command("infra-lsp.migrateFile", nil, uri))
			if got := c.Text(uri); got != strings.TrimPrefix(want, "\ufeff") {
				t.Errorf("the editor has %q, want %q", got, want)
			}

			f.run(0, "fix")
			if got := f.read(file); got != encode(want) {
				t.Errorf("fix wrote %q, want %q", got, encode(want))
			}
		})
	}
}

func TestPythonThatTheInterpreterRefuses(t *testing.T) {
	t.Parallel()
	for cause, text := range map[string]string{
		"UTF-16":  utf16(original),
		"UTF-8":   original + "# \xe9\n",
		"NUL":     original + "\x00",
		"klingon": "# coding: klingon\n" + original,
		"tabs":    original + "if x:\n        a\n\tb\n",
	} {
		f := newFolder(t, files{"bad.py": text})
		for _, command := range []string{"check", "fix"} {
			_, stderr := f.run(2, command)
			wantIn(t, stderr, "bad.py", cause)
		}
		if f.read("bad.py") != text {
			t.Errorf("the file with %s was changed", cause)
		}
	}
}

// Each configuration asks for snake_case, and leads to the SDKs only if all its files are understood.
func TestFormsOfConfiguration(t *testing.T) {
	t.Parallel()
	venv, sitePackages := testenv.Venv(t, "current"), testenv.SitePackages(t, "current")
	const runtime = "name: größe\nruntime:\n  name: python\n  options:\n    virtualenv: ünï\n"
	forms := anyText()
	forms["UTF-16"] = utf16
	for name, configuration := range map[string]files{
		"Pulumi.yaml":         {"Pulumi.yaml": runtime, "infra-lsp.toml": "# é\nkeys = 'snake'\n"},
		"Pulumi.yml":          {"Pulumi.yml": "---\n" + runtime, "pyproject.toml": "[tool.infra-lsp]\nkeys = 'snake'\n"},
		"runtime as a string": {"Pulumi.yaml": "name: p\nruntime: python\n", "infra-lsp.toml": "keys = 'snake'\nsite-packages = [\n'" + sitePackages + "']\n"},
		"pyvenv.cfg": {
			".venv/pyvenv.cfg": "home = DIR/base/bin\nversion = 3.11.7\ninclude-system-site-packages = true\n",
			"infra-lsp.toml":   "keys = 'snake'\n",
		},
	} {
		for formName, form := range forms {
			t.Run(name+"/"+formName, func(t *testing.T) {
				f := bareFolder(t, files{entry: original, "base/bin/python3": "", "base/.gitignore": "*\n"})
				must(t, os.Symlink(venv, f.path("ünï")))
				if name == "pyvenv.cfg" {
					must(t, os.MkdirAll(f.path(".venv/lib/python3.11/site-packages"), 0o755))
					must(t, os.MkdirAll(f.path("base/lib/python3.11"), 0o755))
					must(t, os.Symlink(sitePackages, f.path("base/lib/python3.11/site-packages")))
				}
				for file, text := range configuration {
					f.write(file, form(strings.ReplaceAll(text, "DIR", f.dir)))
				}
				want := header + bucket(`{"not_found_page": "x"}`)
				c, uri := f.edit(), f.uri(entry)
				c.Open(uri, original)
				must(t, c.Command("infra-lsp.migrateFile", nil, uri))
				if f.run(0, "fix"); f.read(entry) != want || c.Text(uri) != want {
					t.Errorf("fix wrote\n%s\nand the editor has\n%s", f.read(entry), c.Text(uri))
				}
			})
		}
	}
}

func TestFormsOfStackFiles(t *testing.T) {
	t.Parallel()
	const text = "# größe\nconfig:\n  gcp:project: é\n  gcp:regoin: us\n"
	forms := anyText()
	forms["UTF-16"] = utf16
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			const file = "Pulumi.prüf.yaml"
			f := newFolder(t, files{"Pulumi.yaml": "name: p\nruntime: python\n", entry: converted, file: form(text)})
			out, _ := f.run(1, "check")
			wantIn(t, out, file+":4:3: warning[unknown-config]")

			c, uri, buffer := f.edit(), f.uri(file), text
			if name != "UTF-16" { // An editor decodes the file itself.
				buffer = form(text)
			}
			c.Open(uri, buffer)
			if found := diagnostics(c, uri); len(found) != 1 || fmt.Sprint(found[0].Range.Start) != "{3 2}" {
				t.Errorf("the editor got %+v", found)
			}
		})
	}
}
