package project

import (
	"slices"
	"strings"
)

// Installable reports whether the file belongs to a package that can be built and installed elsewhere,
// so that its public names have unknown users. A Pulumi program is not one just because its
// dependencies are listed in a file that could build a package.
// The "private" setting denies it, and so does, unless that is set, a classifier that starts with "Private ::".
//
// It also holds in a project whose top is a home folder or the like, which is not searched as a whole.
func (f *Finder) Installable(path string) bool {
	if f.cutShort(f.RepositoryOf(path)) {
		return true
	}
	private := f.For(path).Settings.Private
	if private != nil && *private {
		return false
	}
	for at := range f.folderOf(path).upward() {
		if at.buildsPackage() {
			return (private != nil || !at.hasPrivateClassifier()) && !at.isProgramOnly(f.For(path).Program, path)
		}
		if at.has(markProgram) && !at.has(markInit) && (at.parent == nil || !at.parent.has(markInit)) {
			return false // a program beside a library, such as one of its examples
		}
	}
	return false
}

// cutShort reports whether the repository is only a part of a project that starts at a shared folder.
func (f *Finder) cutShort(r Repository) bool {
	root := f.folder(r.Root, nil)
	if !root.shared() && root.has(markProject|markGit) {
		return false
	}
	for at := range root.ancestors() {
		if at.shared() {
			return at.has(markProject | markGit)
		}
	}
	return false
}

func (d *folder) buildsPackage() bool {
	doc := d.pyproject()
	switch {
	case d.has(markSetupPy) || doc.err != nil || doc.get("tool", "uv", "package") == true:
		return true
	case doc.get("tool", "uv", "package") == false, doc.get("tool", "poetry", "package-mode") == false,
		doc.get("tool", "pdm", "distribution") == false:
		return false
	}
	return doc.get("build-system") != nil
}

// hasPrivateClassifier reports whether the package has a classifier that makes PyPI refuse it.
func (d *folder) hasPrivateClassifier() bool {
	doc := d.pyproject()
	standard, _ := stringList(doc.get("project", "classifiers"))
	poetry, _ := stringList(doc.get("tool", "poetry", "classifiers"))
	return slices.ContainsFunc(slices.Concat(standard, poetry), func(c string) bool { return strings.HasPrefix(c, "Private ::") })
}

// isProgramOnly reports whether the file is part of the program that this folder's build definition
// sits beside, and not of a package that it ships.
func (d *folder) isProgramOnly(program *Program, path string) bool {
	s := d.system
	if program == nil || d.path != program.Dir && d.path != program.Main {
		return false
	}
	relative, _ := s.below(d.path, s.Clean(path))
	first, _, nested := strings.Cut(relative, "/")
	if s.dir(path) == program.Main && !s.isFile(s.join(program.Main, "__init__.py")) {
		nested = false
	}
	doc := d.pyproject()
	name := strings.TrimSuffix(first, ".py")
	switch {
	case name == "__main__":
		return true
	case name == normalizeName(doc.str("project", "name"), "_"), name == normalizeName(doc.str("tool", "poetry", "name"), "_"):
		return false
	case mentions(doc.get("tool", "poetry", "packages"), name), mentions(doc.get("tool", "hatch", "build"), name),
		mentions(doc.get("tool", "setuptools"), name), mentions(doc.get("tool", "uv", "build-backend"), name),
		mentions(doc.get("tool", "pdm", "build"), name), mentions(doc.get("tool", "flit"), name):
		return false
	case !nested:
		return true
	}
	// setuptools finds packages by itself, and every tool ships what is under src.
	findsPackages := d.has(markSetupPy) || doc.err != nil || strings.HasPrefix(doc.str("build-system", "build-backend"), "setuptools")
	return first != "src" && !findsPackages
}

// mentions reports whether a part of a build definition names the top-level module or folder.
func mentions(value any, name string) bool {
	switch value := value.(type) {
	case string:
		rest, ok := strings.CutPrefix(strings.TrimLeft(value, "./"), name)
		return ok && (rest == "" || strings.ContainsAny(rest[:1], "./*"))
	case []any:
		for _, item := range value {
			if mentions(item, name) {
				return true
			}
		}
	case map[string]any:
		for key, item := range value {
			if key != "exclude" && mentions(item, name) {
				return true
			}
		}
	}
	return false
}
