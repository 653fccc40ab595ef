package project

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestPrecedenceAndPaths(t *testing.T) {
	m := newMachine(t, "linux",
		"/repo/pyproject.toml = [tool.infra-lsp]\nkeys = 'snake'\nsite-packages = ['deps']\nschemas = ['s/a.json']\nselect = ['a']",
		"/repo/app/pyproject.toml = [project]\nname = 'app'",
		"/repo/own/pyproject.toml = [tool.infra-lsp]\nkeys = 'snake'", "/repo/own/infra-lsp.toml = "+utf16("ignore = ['own']\n"))
	o := Options{
		Dir: "/cwd", Flags: Settings{Select: []string{"flag"}},
		Editor:  Settings{Exclude: []string{"outside"}},
		Folders: []Folder{{Path: "/repo", Editor: Settings{Keys: "camel", Python: "${workspaceFolder}/e", Ignore: []string{"editor"}, Schemas: []string{"b.json"}}}},
	}
	for file, want := range map[string]Settings{
		"/repo/app/a.py": {Keys: "snake", SitePackages: []string{"/repo/deps"}, Schemas: []string{"/repo/s/a.json"}, Select: []string{"flag"}, Ignore: []string{"editor"}},
		"/other/a.py":    {Select: []string{"flag"}, Exclude: []string{"outside"}},
		"/repo/own/a.py": {Keys: "camel", Python: "/repo/e", Schemas: []string{"/repo/b.json"}, Select: []string{"flag"}, Ignore: []string{"own"}},
	} {
		if got := m.finder(o).For(file).Settings; !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", file, got, want)
		}
	}
	o.Flags.Python = "./v"
	if got := m.finder(o).For("/repo/a.py").Settings; got.Python != "/cwd/v" || got.SitePackages != nil {
		t.Errorf("--python did not replace the file's site-packages: %+v", got)
	}
}

func TestProblems(t *testing.T) {
	for file, want := range map[string]string{
		"infra-lsp.toml = exlude = ['a']":                 `false unknown setting "exlude"; did you mean "exclude"?`,
		"infra-lsp.toml = sitePackages = []":              `false unknown setting "sitePackages"; did you mean "site-packages"?`,
		"infra-lsp.toml = colour = 1":                     `false unknown setting "colour"; the settings are baseline, exclude, ignore, keys,`,
		"infra-lsp.toml = keys = 'kebab'":                 `true setting "keys" must be "camel" or "snake", not the string "kebab"`,
		"infra-lsp.toml = exclude = 'a'":                  `true setting "exclude" must be a list of strings, not the string "a"`,
		"infra-lsp.toml = exclude = ['a', 1]":             `true setting "exclude" must be a list of strings`,
		"infra-lsp.toml = exclude = ['[a']":               `true setting "exclude": "[a" is not a valid pattern`,
		"infra-lsp.toml = exclude = ['../a']":             `true setting "exclude": "../a" cannot match`,
		"pyproject.toml = [tool.infra_lsp]":               `true tool.infra_lsp must be spelled tool.infra-lsp`,
		"infra-lsp.toml = private = 'yes'":                `true setting "private" must be true or false, not the string "yes"`,
		"infra-lsp.toml = python = 3.12":                  `true setting "python" must be a string, not 3.12`,
		"infra-lsp.toml = python = 'gone'":                `true setting "python": /repo/gone does not exist`,
		"infra-lsp.toml = python = '.'":                   `true setting "python": /repo is not a Python environment`,
		"infra-lsp.toml = python = 'python4'":             `true setting "python": python4 is not on PATH`,
		"infra-lsp.toml = site-packages = ['gone']":       `true setting "site-packages": /repo/gone does not exist`,
		"infra-lsp.toml = site-packages = ['.']":          `false /repo holds no Pulumi SDK, so /repo/.venv is used instead`,
		"infra-lsp.toml = \nkeys = snake":                 `true not valid TOML: line 2:`,
		"infra-lsp.toml = k\x00e\x00":                     `true cannot be read: it holds NUL bytes`,
		"infra-lsp.toml = [tool.infra-lsp]\nkeys='snake'": ``,
		"pyproject.toml = tool.infra-lsp = 1":             `true tool.infra-lsp must be a table`,
		"pyproject.toml = [tool.infra-lsp]\n[":            `true not valid TOML`,
		"pyproject.toml = [tool.other":                    ``,
		"Pulumi.yaml = name: a\nruntime: [python]":        `true not a valid project file: line 2: "runtime" has the wrong kind of value`,
		"Pulumi.yaml = runtime:\n\tname: python":          `true not a valid project file: line 2:`,
	} {
		problems := newMachine(t, "linux", lines("/repo/"+file, venv("/repo/.venv"))...).finder(Options{}).For("/repo/a.py").Problems()
		if want == "" && len(problems) == 0 {
			continue
		}
		name, _, _ := strings.Cut(file, " = ")
		if want == "" || len(problems) != 1 || problems[0].Path != "/repo/"+name || !strings.HasPrefix(fmt.Sprint(problems[0].Fatal, " ", problems[0].Message), want) {
			t.Errorf("%q:\n got %+v\nwant %s", file, problems, want)
		}
	}
}

func TestEditorSettings(t *testing.T) {
	settings, interpreter, problems := EditorSettings(map[string]any{
		"keys": "", "python": nil, "sitePackages": []any{"a", ""}, "select": map[string]any{}, "interpreter": "/bin/python", "ignore": true,
	})
	if !reflect.DeepEqual(settings, Settings{SitePackages: []string{"a"}}) || interpreter != "/bin/python" {
		t.Errorf("got %+v and %q", settings, interpreter)
	}
	if got := fmt.Sprint(problems); got != `[editor settings: setting "ignore" must be a list of strings, not true]` {
		t.Errorf("got %s", got)
	}
}

func TestTypeChecker(t *testing.T) {
	for file, want := range map[string]string{
		"app/Pulumi.yaml = runtime: {name: python, options: {typechecker: mypy}}": "mypy true",
		"pyrightconfig.json":                   "pyright false",
		"app/.mypy.ini":                        "mypy false",
		"setup.cfg = [mypy]\nstrict = true":    "mypy false",
		"pyproject.toml = [tool.basedpyright]": "basedpyright false",
		"pyproject.toml = [tool.ty.rules]":     "ty false",
		"pyproject.toml = [tool.ruff]":         "",
		"setup.cfg = [flake8]":                 "",
	} {
		got := ""
		if checker := newMachine(t, "linux", "/repo/"+file).finder(Options{}).For("/repo/app/a.py").TypeChecker(); checker != nil {
			got = fmt.Sprint(checker.Name, " ", checker.Enforced)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}

func TestImportRoots(t *testing.T) {
	m := newMachine(t, "linux", lines(venv("/repo/.venv"), "/repo/.venv"+siteBelow+"/lib.pth = /repo/lib", "/repo/lib/a.py",
		"/repo/pyproject.toml", "/repo/src/a.py", "/repo/app/Pulumi.yaml = main: infra/deploy.py")...)
	finder := m.finder(Options{})
	p := finder.For("/repo/app/infra/db/a.py")
	if want := []string{"/repo/app/infra", "/repo/src", "/repo/lib"}; !slices.Equal(p.ImportRoots(), want) {
		t.Errorf("got %q, want %q", p.ImportRoots(), want)
	}
	if p != finder.For("/repo/app/b.py") || p == finder.For("/repo/lib/a.py") {
		t.Error("folders must share a project exactly when nothing tells them apart")
	}
}

func TestLowestPython(t *testing.T) {
	const standard, poetry = "project.requires-python = ", "tool.poetry.dependencies.python = "
	for line, want := range map[string]int{
		standard + "'>=3.10,<3.14'": 10, standard + "'<3.13, >= 3.9.2, !=3.11.*'": 9, standard + "'~=3.12.1'": 12, standard + "'==3.11.*'": 11,
		standard + "'>3.8'": 8, standard + "'>=2.7, !=3.0.*'": 0, standard + "'>=3'": 0, standard + "'<3.12'": 0, standard + "'|'": 0,
		poetry + "'^3.9'": 9, poetry + "'~3.12 || 3.10.*'": 10, poetry + "'~2.7 || ^3.6'": 0, poetry + "'*'": 0, "project.name = 'a'": 0,
	} {
		m := newMachine(t, "linux", "/w/pyproject.toml = "+line, "/w/app/pyproject.toml = project.name = 'app'")
		if got := m.finder(Options{}).For("/w/app/a.py").LowestPython(); got != want {
			t.Errorf("%s: got %d, want %d", line, got, want)
		}
	}
}
