package project

import (
	"iter"
	"slices"
	"strings"
)

// candidate is a place to try.
type candidate struct {
	origin string
	path   string // empty when the origin names no place
	python installation
	// decided marks the place that the toolchain would use.
	decided bool
}

// candidates yields the places to try, in order. Later ones cost nothing once an earlier one is taken.
func (f *Finder) candidates(p *Project) iter.Seq[candidate] {
	steps := []func(*Project) []candidate{
		f.fromSettings, f.fromProgram, f.fromEditor, f.fromLock, f.fromFolders, f.fromVariables, f.fromManagers, f.fromPath,
	}
	return func(yield func(candidate) bool) {
		for _, step := range steps {
			for _, c := range step(p) {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// at returns the candidate for a virtualenv or an interpreter. An empty path is an origin that is unset.
func (f *Finder) at(origin, path string) candidate {
	if path == "" {
		return candidate{origin: origin}
	}
	return candidate{origin: origin, path: path, python: f.python(path)}
}

// named is at for a path that may be a command's name.
func (f *Finder) named(origin, python string, d *folder) candidate {
	if isCommandName(python) {
		if python = f.lookPath(python, d); python == "" {
			return candidate{origin: origin}
		}
	}
	return f.at(origin, python)
}

func (f *Finder) fromSettings(p *Project) []candidate {
	from := p.merged.environment
	if from.origin == "" {
		return []candidate{{origin: "python or site-packages, as a flag or a setting"}}
	}
	c := f.named("set by "+from.origin, from.Python, p.folder)
	var sites []string
	for _, dir := range from.SitePackages {
		if inside := f.python(dir).sites; len(inside) > 0 {
			sites = append(sites, inside...) // a virtualenv was given for its site-packages
		} else if f.system.isDir(dir) {
			sites = append(sites, dir)
		}
	}
	c.python.sites = slices.Concat(sites, c.python.sites)
	if from.Python == "" {
		c.path = strings.Join(from.SitePackages, ", ")
	} else {
		c.path = strings.Join(append(slices.Clone(from.SitePackages), from.Python), ", ")
	}
	return []candidate{c}
}

func (f *Finder) fromEditor(p *Project) []candidate {
	workspace := f.workspaceFolder(p)
	if workspace.EditorPython == "" {
		return nil
	}
	selected := layer{Settings: Settings{Python: workspace.EditorPython}, dir: workspace.Path}.anchored(f.system)
	return []candidate{f.named("the editor's interpreter", selected.Python, p.folder)}
}

// fromLock is fromToolchain for the files of no program, such as a library's.
func (f *Finder) fromLock(p *Project) []candidate {
	if p.Program != nil {
		return nil
	}
	return f.fromToolchain(p)
}

// foldersOrigin is the origin of an environment that only its name speaks for.
const foldersOrigin = ".venv or venv in the project"

func (f *Finder) fromFolders(p *Project) (found []candidate) {
	for _, at := range p.homes {
		found = append(found, f.fromPDM(at)...)
		for _, dir := range pixiEnvironments(at) {
			found = append(found, f.at("pixi's environment", dir))
		}
		for _, m := range []mark{markDotVenv, markVenv} {
			if at.has(m) && f.system.isDir(at.file(m)) {
				found = append(found, f.at(foldersOrigin, at.file(m)))
			}
		}
		if at.has(markPyvenv) { // "python -m venv ."
			found = append(found, f.at(foldersOrigin, at.path))
		}
	}
	if found == nil {
		return []candidate{{origin: foldersOrigin}}
	}
	return found
}

func (f *Finder) fromVariables(p *Project) (found []candidate) {
	s := f.system
	for _, variable := range []string{"VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT"} {
		value := s.Getenv(variable)
		if value == "" {
			found = append(found, candidate{origin: variable})
			continue
		}
		from := f.options.Dir
		if variable == "UV_PROJECT_ENVIRONMENT" {
			from = p.toolchain.uvRoot()
		}
		found = append(found, f.at(variable, s.resolve(from, value)))
	}
	return found
}

func (f *Finder) fromPath(p *Project) []candidate {
	s := f.system
	python := f.lookPath("python3", p.folder)
	if python == "" || s.windows() && len(f.python(python).sites) == 0 {
		python = f.lookPath("python", p.folder) // Windows installs no python3, but for the Store's stub.
	}
	c := f.at("python3 on PATH", python)
	extra := slices.DeleteFunc(s.list("PYTHONPATH"), func(dir string) bool { return !s.isDir(dir) })
	c.python.sites = slices.Concat(extra, c.python.sites)
	if python != "" {
		return []candidate{c}
	}
	found := []candidate{c}
	for _, dir := range slices.Concat(extra, s.userSites("")) {
		found = append(found, candidate{origin: "PYTHONPATH or the user site", path: dir, python: installation{true, []string{dir}}})
	}
	return found
}
