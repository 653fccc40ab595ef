package project

import (
	"slices"
	"strings"
	"testing"
)

func withOptions(options string) string {
	return "/work/app/Pulumi.yaml = runtime: {name: python, options: {" + options + "}}"
}

func TestToolchainDecides(t *testing.T) {
	const poetry = poetryFolder + "/app-cEZ-_y4K-py3.12"
	base := lines("/work/.git/HEAD", "/work/app/Pulumi.yaml", "/work/app/pyproject.toml", venv("/work/app/venv"), venv(poetry))
	use := func(name, want string, files ...any) layoutCase {
		return layoutCase{name: name, files: lines(base, lines(files...)), want: []string{want + siteBelow}}
	}
	runLayouts(t, "linux", "/work/app/infra/db.py", []layoutCase{
		use("nothing chooses", "/work/app/venv"),
		use("Poetry by its lock", poetry, "/work/app/poetry.lock"),
		use("Poetry by the option", poetry, withOptions("toolchain: poetry, virtualenv: venv"), "/work/uv.lock"),
		use("Poetry in the project", "/work/app/.venv", "/work/app/poetry.lock", venv("/work/app/.venv")),
		use("Poetry not in the project", poetry, "/work/app/poetry.lock", venv("/work/app/.venv"), "/work/app/poetry.toml = virtualenvs.in-project = false"),
		use("Poetry in an active environment", "/active", "/work/app/poetry.lock", "$VIRTUAL_ENV = /active", venv("/active")),
		use("Poetry past conda's base", poetry, "/work/app/poetry.lock", "$CONDA_PREFIX = /c", "$CONDA_DEFAULT_ENV = base", venv("/c")),
		use("Poetry told to use one", poetry, "/work/app/poetry.lock", "$VIRTUAL_ENV = /active", venv("/active"), poetryFolder+"/envs.toml = [app-cEZ-_y4K]\nminor = '3.12'"),
		use("a uv workspace", "/work/.venv", "/work/uv.lock", "/work/app/poetry.lock", venv("/work/.venv"), venv("/work/app/.venv")),
		use("uv before its lock", "/work/.venv", withOptions("toolchain: uv"), "/work/pyproject.toml = [tool.uv.workspace]", venv("/work/.venv")),
		use("uv's variable", "/work/e", "/work/uv.lock", "$UV_PROJECT_ENVIRONMENT = e", venv("/work/e"), venv("/work/.venv")),
		use("uv with a virtualenv", "/work/app/venv", withOptions("virtualenv: venv"), "/work/uv.lock", "$UV_PROJECT_ENVIRONMENT = e", venv("/work/e")),
		use("pip despite a lock", "/active", withOptions("toolchain: pip"), "/work/uv.lock", venv("/work/.venv"), "$VIRTUAL_ENV = /active", venv("/active")),
		use("the lock beside main", "/work/app/src/.venv", "/work/app/Pulumi.yaml = main: src/", "/work/app/src/uv.lock", venv("/work/app/src/.venv")),
		use("pixi", "/work/app/.pixi/envs/default", "/work/app/.pixi/envs/ci"+siteBelow+"/SDK", "/work/app/.pixi/envs/default"+siteBelow+"/SDK"),
		use("PDM", "/pdm/v", "/work/app/.pdm-python = /pdm/v/bin/python\n", venv("/pdm/v")),
		{name: "PDM without a virtualenv", files: lines("/work/app/.pdm-python = /usr/bin/python3", "/work/app/__pypackages__/3.12/lib/SDK"), want: []string{"/work/app/__pypackages__/3.12/lib"}},
		{name: "hatch.toml alone", files: lines("/work/app/hatch.toml = envs.default.path = 'e'", venv("/work/app/e")), want: []string{"/work/app/e" + siteBelow}},
		{name: "a library in a uv workspace", file: "/work/lib/a.py", files: lines("/work/uv.lock", venv("/work/.venv"), venv("/work/lib/venv")), want: []string{"/work/.venv" + siteBelow}},
	})
}

func TestLeftoverEnvironmentIsNamed(t *testing.T) {
	for _, lock := range []string{"uv.lock", "poetry.lock"} {
		p := newMachine(t, "linux", lines("/work/app/Pulumi.yaml", "/work/app/"+lock, venv("/work/app/venv"))...).finder(Options{}).For("/work/app/a.py")
		if got := p.Problems(); len(got) != 1 || got[0].Fatal || !strings.Contains(got[0].Message, "/work/app/venv, which Pulumi would not use") {
			t.Errorf("%s: got %v", lock, got)
		}
	}
}

func TestOwners(t *testing.T) {
	m := newMachine(t, "linux", "/work/.git/HEAD", "/work/app/lib/a.py", "/work/stacks/Pulumi.dev.yaml", "/work/tools/a.py",
		"/work/envs/dev/Pulumi.yaml = main: ../../app",
		"/work/envs/prod/Pulumi.yaml = {main: ../../app/prod.py, runtime: {name: python, options: {typechecker: mypy}}}",
		"/work/infra/Pulumi.yaml = stackConfigDir: ../stacks", "/work/app/own/Pulumi.yaml",
		"/work/both/Pulumi.yaml", "/work/both/Pulumi.json = {\n\t\"name\": \"p\",\n\t\"description\": \"a\\/b \\ud83d\\ude00\"\n}")
	finder := m.finder(Options{})
	for file, want := range map[string]string{
		"/work/app/lib/a.py": "/work/envs/prod/Pulumi.yaml", "/work/app/own/a.py": "/work/app/own/Pulumi.yaml", "/work/tools/a.py": "",
		"/work/stacks/Pulumi.dev.yaml": "/work/infra/Pulumi.yaml", "/work/envs/dev/Pulumi.dev.yaml": "/work/envs/dev/Pulumi.yaml",
		"/work/both/a.py": "/work/both/Pulumi.json",
	} {
		got, p := "", finder.For(file)
		if p.Program != nil {
			got = p.Program.File
		}
		if got != want || len(p.Problems()) > 0 {
			t.Errorf("%s belongs to %q, want %q; problems: %v", file, got, want, p.Problems())
		}
	}
	beyond := finder.Walk([]string{"/work/envs/dev"}).Beyond
	if !slices.ContainsFunc(beyond, func(b Beyond) bool { return b.Dir == "/work/app" }) || len(finder.Walk([]string{"/work"}).Beyond) > 0 {
		t.Errorf("beyond envs/dev: %v", beyond)
	}
}

func TestAnEditorSearchesOnlyForLikelyPrograms(t *testing.T) {
	m := newMachine(t, "linux", "/work/.git/HEAD", "/work/app/__main__.py", "/work/lib/a.py", "/work/dev/Pulumi.yaml = main: ../app", "/work/qa/Pulumi.yaml = main: ../lib/a.py")
	if m.finder(Options{Interactive: true}).For("/work/app/__main__.py").Program == nil {
		t.Error("a __main__.py has no project")
	}
	o := Options{Interactive: true, Cache: new(Cache)}
	first := m.finder(o)
	p := first.For("/work/lib/a.py")
	if first.OutOfScope("/work/dev/a.py"); p.Program != nil || first.Outdated() {
		t.Fatal("the repository was searched")
	}
	if first.Files(p.Repository()); !first.Outdated() || m.finder(o).For("/work/lib/a.py").Program == nil {
		t.Error("the project went unnoticed after a survey")
	}
}

func TestANewOwnerIsNoticedAfterASurvey(t *testing.T) {
	files, o := lines("/work/.git/HEAD", "/work/app/a.py"), Options{Cache: new(Cache)}
	newMachine(t, "linux", files...).finder(o).For("/work/app/a.py")
	m := newMachine(t, "linux", lines(files, "/work/dev/Pulumi.yaml = main: ../app")...)
	quick := m.finder(o)
	p := quick.For("/work/app/a.py")
	if p.Program != nil || quick.Outdated() {
		t.Fatal("the repository was searched again")
	}
	if quick.Files(p.Repository()); !quick.Outdated() || m.finder(o).For("/work/app/a.py").Program == nil {
		t.Error("the new project went unnoticed")
	}
}
