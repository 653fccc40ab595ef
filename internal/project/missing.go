package project

import (
	"fmt"
	"slices"
	"strings"
)

// HasModule reports whether an import of the top-level name, in the file at path, finds a module that
// is no SDK: one of the user's own, or one that is installed in an environment that was tried.
func (f *Finder) HasModule(path, name string) bool {
	p := f.For(path)
	var dirs []string
	for at := range f.folderOf(path).upward() {
		dirs = append(dirs, at.path)
	}
	return slices.ContainsFunc(slices.Concat(dirs, p.ImportRoots(), p.Environment().tried), func(dir string) bool {
		return f.holdsModule(dir, name, path)
	})
}

func (f *Finder) holdsModule(dir, name, importer string) bool {
	s := f.system
	if file := s.join(dir, name+".py"); s.isFile(file) {
		return file != importer
	}
	pkg := s.join(dir, name)
	if !s.isDir(pkg) || s.FS.IsSDK(pkg) {
		return false
	}
	names := s.names(pkg)
	if slices.Contains(names, "__init__.py") {
		return true
	}
	// A folder without __init__.py can be imported too, but one that an uninstall left behind or that
	// holds a program is not what the import means.
	return !s.contains(pkg, importer) && !f.folder(pkg, nil).has(markProject) &&
		slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(name, ".py") })
}

// HasInstalledSDK reports whether a dotted name leads to an SDK among the installed packages of p.
func (f *Finder) HasInstalledSDK(p *Project, path []string) bool {
	return slices.ContainsFunc(p.Environment().tried, func(dir string) bool {
		return !slices.Contains(p.ImportRoots(), dir) && f.system.FS.IsSDK(f.system.join(dir, path...))
	})
}

// Missing words the absence of an imported package: where it was looked for, and what to do.
func (p *Project) Missing(importName string) string {
	return p.missing(importName, `with --python or the "python" setting`)
}

// MissingInEditor is Missing for a user who has no flags.
func (p *Project) MissingInEditor(importName string) string {
	return p.missing(importName, "in the setting infraLsp.python")
}

func (p *Project) missing(importName, choose string) string {
	env := p.Environment()
	install := fmt.Sprintf("`pulumi install` or `pip install %s`", strings.ReplaceAll(importName, "_", "-"))
	if env.Path != "" {
		return fmt.Sprintf("%s is not installed in %s (%s). Install it there (%s), or name another environment %s.",
			importName, env.Path, env.Origin, install, choose)
	}
	return fmt.Sprintf("%s is not installed: %s. Install it (%s), or name its environment %s.",
		importName, env.Looked(), install, choose)
}

// Looked says where a search that found no environment has looked.
func (e *Environment) Looked() string {
	var places []string
	for _, attempt := range e.Attempts {
		if attempt.Path != "" {
			places = append(places, fmt.Sprintf("%s (%s) %s", attempt.Path, attempt.Origin, attempt.Outcome))
		}
	}
	if places == nil {
		return "there is no virtualenv in or for the project, none is active, and no python3 is on PATH"
	}
	return strings.Join(places, "; ")
}

// InstallAdvice is what to do when no SDK is found at all.
const InstallAdvice = "Install the program's dependencies (`pulumi install`), or name their environment with --python or the \"python\" setting."
