package project

import (
	"cmp"
	"slices"
)

// The values of runtime.options.toolchain.
const (
	toolchainPip    = "pip"
	toolchainPoetry = "poetry"
	toolchainUv     = "uv"
)

// toolchain is what Pulumi would run a project's program with. This file follows python/toolchain in its Go SDK.
type toolchain struct {
	name  string  // empty if nothing chooses one, which means pip
	cause string  // the name of the file that chooses it
	start *folder // where the search for its files begins
}

// findToolchain takes the option, or else a uv.lock at or above the program, or else a poetry.lock.
func (f *Finder) findToolchain(p *Project) toolchain {
	start := p.folder
	if p.Program != nil {
		if start = f.folder(p.Program.Main, nil); p.Program.Toolchain != "" {
			return toolchain{p.Program.Toolchain, f.system.base(p.Program.File), start}
		}
	}
	switch {
	case start.nearest(markUvLock) != nil:
		return toolchain{toolchainUv, "uv.lock", start}
	case start.nearest(markPoetryLock) != nil:
		return toolchain{toolchainPoetry, "poetry.lock", start}
	}
	return toolchain{start: start}
}

// fromProgram returns the environment that Pulumi would run the program in.
func (f *Finder) fromProgram(p *Project) []candidate {
	const origin = "virtualenv in Pulumi.yaml"
	if p.Program == nil {
		return []candidate{{origin: origin}}
	}
	named := f.at(origin, p.Program.Virtualenv)
	switch {
	case p.toolchain.name == toolchainPoetry: // It takes no notice of the option.
		return append(f.fromToolchain(p), named)
	case named.path == "":
		return append([]candidate{named}, f.fromToolchain(p)...)
	}
	return []candidate{named}
}

// fromToolchain returns the environment that the toolchain has for the project, unless told another.
func (f *Finder) fromToolchain(p *Project) (found []candidate) {
	s, t := f.system, p.toolchain
	add := func(origin string, dirs ...string) {
		for _, dir := range dirs {
			c := f.at(origin+", by "+t.cause, dir)
			c.decided = true
			found = append(found, c)
		}
	}
	switch t.name {
	case toolchainUv:
		if dir := s.Getenv("UV_PROJECT_ENVIRONMENT"); dir != "" {
			add("UV_PROJECT_ENVIRONMENT", s.resolve(t.uvRoot(), dir))
		} else {
			add("uv's environment", s.join(t.uvRoot(), ".venv"))
		}
	case toolchainPoetry:
		dirs := poetryChoice(cmp.Or(t.start.nearest(markPyproject), t.start), f.activeEnvironment())
		if len(dirs) == 0 {
			dirs = []string{""}
		}
		add("Poetry's environment", dirs...)
	case toolchainPip:
		if dir := f.activeEnvironment(); dir != "" {
			add("the active environment", dir)
		}
	}
	return found
}

// activeEnvironment returns the virtualenv or the conda environment that the shell has activated, or "".
func (f *Finder) activeEnvironment() string {
	s := f.system
	dir := s.Getenv("VIRTUAL_ENV")
	if dir == "" && s.Getenv("CONDA_DEFAULT_ENV") != "base" {
		dir = s.Getenv("CONDA_PREFIX")
	}
	if dir == "" {
		return ""
	}
	return s.resolve(f.options.Dir, dir)
}

// uvRoot returns the folder that uv keeps its environment in: that of the lock, or the one that will get it.
func (t toolchain) uvRoot() string {
	if top := t.start.nearest(markUvLock); top != nil {
		return top.path
	}
	for at := range t.start.upward() {
		if at.pyproject().get("tool", "uv", "workspace") != nil {
			return at.path
		}
	}
	return cmp.Or(t.start.nearest(markPyproject), t.start.nearest(markProject), t.start).path
}

// poetryChoice returns what "poetry env info --path" would in folder d, and then Poetry's other environments
// for it. An active environment wins, unless "poetry env use" has chosen one.
func poetryChoice(d *folder, active string) []string {
	dirs, chosen := poetryEnvironments(d)
	if inProject := poetrySettings(d)("POETRY_VIRTUALENVS_IN_PROJECT", "virtualenvs", "in-project"); inProject != "false" && inProject != "0" {
		dirs = slices.Concat(d.system.existing(d.path, ".venv"), dirs)
	}
	if active != "" && !chosen {
		return append([]string{active}, dirs...)
	}
	return dirs
}
