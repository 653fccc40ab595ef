package project

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRepository(t *testing.T) {
	for _, c := range []struct {
		files   []string
		folders []Folder
		alone   bool
		file    string
		want    Repository
	}{
		{files: lines("/w/.git/HEAD", "/w/a/Pulumi.yaml"), folders: []Folder{{Path: "/w/a"}}, file: "/w/a/x.py", want: Repository{Root: "/w"}},
		{files: lines("/w/.git/HEAD", "/w/a/.git = gitdir: /w/.git/worktrees/a"), file: "/w/a/x.py", want: Repository{Root: "/w/a"}},
		{files: lines("/w/.git/HEAD", "/w/a/.git = gitdir: ../.git/modules/a"), file: "/w/a/x.py", want: Repository{Root: "/w"}},
		{files: lines("/w/a/pyproject.toml", "/w/a/b/Pulumi.yaml"), file: "/w/a/b/x.py", want: Repository{Root: "/w/a"}},
		{files: lines("/w/a/Pulumi.yaml"), folders: []Folder{{Path: "/w"}}, file: "/w/a/x.py", want: Repository{Root: "/w"}},
		{files: lines("/w/a/b/__init__.py"), file: "/w/a/b/x.py", want: Repository{Root: "/w/a"}},
		{files: lines("/home/me/.git/HEAD", "/home/me/a/Pulumi.yaml"), folders: []Folder{{Path: "/home/me"}, {Path: "/"}}, file: "/home/me/a/b/x.py", want: Repository{Root: "/home/me/a"}},
		{files: lines("/home/me/Pulumi.yaml"), file: "/home/me/x.py", want: Repository{Root: "/home/me", Flat: true}},
		{files: lines("/w/a/Pulumi.yaml"), folders: []Folder{{Path: "/w"}}, alone: true, file: "/w/-", want: Repository{Root: "/w", Flat: true}},
		{files: lines("/w/Pulumi.yaml"), folders: []Folder{{Path: "/w"}}, alone: true, file: "/w/-", want: Repository{Root: "/w"}},
		{file: "/tmp/x.py", want: Repository{Root: "/tmp", Flat: true}},
		{file: "/x.py", want: Repository{Root: "/", Flat: true}},
	} {
		if got := newMachine(t, "linux", c.files...).finder(Options{Folders: c.folders, Alone: c.alone}).RepositoryOf(c.file); got != c.want {
			t.Errorf("%s among %q: got %+v, want %+v", c.file, c.files, got, c.want)
		}
	}
}

func TestInstallable(t *testing.T) {
	const builds = "/w/pyproject.toml = [build-system]\nbuild-backend = 'any'\n[project]\nname = 'My-Lib'\n"
	for _, c := range []struct {
		files   []string
		yes, no []string
	}{
		{files: lines("/w/pyproject.toml = project.name = 'a'"), no: lines("a/x.py")},
		{files: lines("/w/setup.py", "/w/examples/e/Pulumi.yaml"), yes: lines("a/x.py", "x.py"), no: lines("examples/e/x.py")},
		{files: lines(builds), yes: lines("src/a/x.py", "a/x.py")},
		{files: lines(builds + "[tool.poetry]\npackage-mode = false"), no: lines("my_lib/x.py")},
		{files: lines(builds + "[tool.uv]\npackage = false"), no: lines("my_lib/x.py")},
		{files: lines(builds + "classifiers = ['Private :: Do Not Upload']"), no: lines("my_lib/x.py")},
		{files: lines(builds + "[tool.poetry]\nclassifiers = ['Private :: Ours']"), no: lines("my_lib/x.py")},
		{files: lines(builds + "classifiers = ['Topic :: Private :: Notes']"), yes: lines("my_lib/x.py")},
		{files: lines(builds + "classifiers = ['Private :: Ours']\n[tool.infra-lsp]\nprivate = false"), yes: lines("my_lib/x.py")},
		{files: lines(builds, "/w/a/infra-lsp.toml = private = true"), yes: lines("b/x.py"), no: lines("a/x.py")},
		{files: lines("/w/pyproject.toml = tool.uv.package = true"), yes: lines("a/x.py")},
		{files: lines(builds+"[tool.poetry]\npackages = [{include = 'more'}]", "/w/Pulumi.yaml"),
			yes: lines("my_lib/x.py", "src/a/x.py", "more/x.py"), no: lines("__main__.py", "x.py", "parts/x.py")},
		{files: lines(builds, "/w/Pulumi.yaml = main: src/"), no: lines("src/x.py")},
		{files: lines("$HOME = /w", "/w/Pulumi.yaml", "/w/own/Pulumi.yaml"), yes: lines("x.py", "lib/x.py"), no: lines("own/x.py")},
		{files: lines("/w/setup.py", "/w/Pulumi.yaml"), yes: lines("parts/x.py"), no: lines("x.py")},
	} {
		finder := newMachine(t, "linux", c.files...).finder(Options{})
		for _, file := range slices.Concat(c.yes, c.no) {
			if got := finder.Installable("/w/" + file); got != slices.Contains(c.yes, file) {
				t.Errorf("%s among %q: got %v", file, c.files, got)
			}
		}
	}
}

func TestWalkAndFiles(t *testing.T) {
	m := newMachine(t, "linux", lines("/w/.git/hooks/a.py", "/w/.gitignore = local.py\n.cache/", "/w/infra-lsp.toml = exclude = ['old/', '/gen_*.py', '!gen_keep.py']",
		"/w/a.py", "/w/b.txt", "/w/local.py", "/w/.cache/a.py", "/w/.infra/a.py", "/w/old/a.py", "/w/gen_a.py", "/w/gen_keep.py", "/w/sub/gen_a.py",
		"/w/own/infra-lsp.toml = exclude = ['x.py']", "/w/own/x.py", "/w/own/old/a.py", "/w/node_modules/a.py", "/w/sdks/demo/SDK",
		venv("/w/anything"), "/w/anything/bin/tool.py", "/w/c/conda-meta/history", "/w/c/a.py",
		"/w/0.py -> a.py", "/w/dead.py -> gone", "/w/sdk.py -> sdks/demo/pulumi_demo/__init__.py", "/w/linked -> sub")...)
	check := func(what string, got []string, want string) {
		t.Helper()
		if text := strings.ReplaceAll(strings.Join(got, " "), "/w/", ""); text != want {
			t.Errorf("%s:\n got %s\nwant %s", what, text, want)
		}
	}
	check("Walk", m.finder(Options{}).Walk([]string{"/w", "/w/sub", "/w/a.py"}).Files, ".infra/a.py a.py gen_keep.py own/old/a.py sub/gen_a.py")
	check("Files", m.finder(Options{}).Files(Repository{Root: "/w"}),
		".infra/a.py 0.py a.py gen_a.py gen_keep.py local.py old/a.py own/old/a.py own/x.py sub/gen_a.py")

	named := m.finder(Options{}).Walk(lines("/w/local.py", "/w/linked", "/w/old/a.py", "/w/old", "/w/anything/bin/tool.py", "/w/sdk.py", "/w/sdks/demo/pulumi_demo", "/w/b.txt", "/w/gone"))
	check("named files", named.Files, "linked/gen_a.py local.py")
	check("passed over", []string{fmt.Sprint(named.Passed, named.Errors)}, "[{old/a.py is excluded by the settings} {old is excluded by the settings} "+
		"{anything/bin/tool.py is inside a virtualenv} {sdk.py is part of an SDK} {sdks/demo/pulumi_demo is part of an SDK} {b.txt is not a Python file}] "+
		"[read gone: no such file or folder]")
}

func TestExcludeTakesPathsAsPeopleWriteThem(t *testing.T) {
	for patterns, want := range map[string]string{
		`'./old'`:                   "/w/new/old/a.py",
		`'.\old\'`:                  "/w/new/old/a.py",
		`'old\*.py'`:                "/w/new/old/a.py",
		`'a.py', '!./new/old/a.py'`: "/w/new/old/a.py",
		`'new\old'`:                 "/w/old/a.py",
	} {
		m := newMachine(t, "linux", "/w/infra-lsp.toml = exclude = ["+patterns+"]", "/w/old/a.py", "/w/new/old/a.py")
		if got := m.finder(Options{}).Walk([]string{"/w"}).Files; !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %s", patterns, got, want)
		}
	}
}

func TestWalkOnWindows(t *testing.T) {
	m := newMachine(t, "windows", lines("C:/w/.git/HEAD", "C:/w/.gitignore = /a/skip.py\r\n", `C:/w/infra-lsp.toml = exclude = ["a/old"]`,
		"C:/w/a/keep.py", "C:/w/a/skip.py", "C:/w/a/old/x.py", windowsVenv("C:/w/a/env"))...)
	if got := m.finder(Options{}).Walk([]string{"c:/w/a"}).Files; !slices.Equal(got, []string{`C:\w\a\keep.py`}) {
		t.Errorf("got %q", got)
	}
}

func TestIgnoresAgreeWithGit(t *testing.T) {
	root := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	git := func(args ...string) string {
		cmd := exec.Command("git", append([]string{"-C", root}, args...)...)
		cmd.Env = []string{"HOME=" + os.Getenv("HOME"), "GIT_CONFIG_NOSYSTEM=1"}
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("git %q: %v", args, err)
		}
		return string(out)
	}
	git("init")
	files := map[string]string{
		".git/info/exclude": "info.py\nb/x.py\n",
		".gitignore": "\ufeff# note\r\n/top.py\r\nbuild/\n*_gen.py\n!keep_gen.py\na/**/deep.py\nall/**\n!all/x.py\n!build/x.py\n" +
			"\\#hash.py\n\\!bang.py\n{x,y}.py\nspace.py  \nv[0-4].py\nw[!0-4].py\nq?.py\nx.py/\n**/b/top.py\n[\n",
		"a/.gitignore":   "!a_gen.py\n/x.py\n",
		"a/b/.gitignore": "*\n!*/\n!x.py\n",
	}
	for _, dir := range []string{".", "a", "a/b", "a/b/c", "a/c/build", "b", "build", "all", "all/a"} {
		for name := range strings.FieldsSeq("x top info a_gen keep_gen deep #hash !bang {x,y} space v1 v7 w1 w7 q1 q11") {
			files[dir+"/"+name+".py"] = ""
		}
	}
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, start := range []string{".", "a", "a/b/c"} {
		var want []string
		for name := range strings.FieldsSeq(git("ls-files", "--others", "--exclude-standard", "--", start)) {
			if strings.HasSuffix(name, ".py") {
				want = append(want, filepath.Join(root, name))
			}
		}
		slices.Sort(want)
		if got := NewFinder(Options{}).Walk([]string{filepath.Join(root, start)}).Files; len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("from %s:\n got %q\nwant %q", start, got, want)
		}
	}
}

func TestFilesOfLinkedFolders(t *testing.T) {
	m := newMachine(t, "linux", lines("/x/w/.git/HEAD", "/x/w/own/a.py", "/x/beside.py", "/y/shared/reader.py", "/y/more/b.py",
		"/y/python/lib/os.py", "/y/python/lib/encodings/c.py", venv("/y/env"), "/y/env/bin/tool.py",
		"/x/w/first -> ../../y/shared", "/x/w/second -> ../../y/shared", "/x/w/inside -> own", "/x/w/up -> ..", "/x/w/env -> ../../y/env",
		"/x/w/python -> ../../y/python", "/y/shared/more -> ../more", "/y/more/back -> ../shared")...)
	want := lines("/x/w/first/more/b.py", "/x/w/first/reader.py", "/x/w/own/a.py")
	if got := m.finder(Options{}).Files(Repository{Root: "/x/w"}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
