package project

import (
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
