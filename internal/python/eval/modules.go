package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// topValues returns what the first name of a dotted path can be when s imports it. A name that nothing
// explains may rest on a changed sys.path, so each of the repository's modules of that name counts too.
func (p *Program) topValues(s *Source, path []string) []Value {
	values := []Value{p.topModule(s, path)}
	var others []UserModule
	switch top := values[0].(type) {
	case UserModule:
		others = p.rivalsOf(top, s, path)
	case External:
		if !slices.Contains(commonLibraries, top.Name) {
			others = p.modulesNamed(top.Name)
		}
	}
	for _, m := range others {
		if m.Source != s {
			values = append(values, m)
		}
	}
	return values
}

// commonLibraries are the standard modules that most programs import. They need no look at the repository.
var commonLibraries = []string{
	"abc", "base64", "collections", "contextlib", "copy", "dataclasses", "enum", "functools", "itertools", "json", "logging", "os",
	"pathlib", "re", "sys", "types", "typing",
}

// topModule returns the likeliest first module of a dotted path.
func (p *Program) topModule(s *Source, path []string) Value {
	name := path[0]
	found := p.findUserModules(s, path)
	// A local SDK is found among the program's files too. Only a single file can shadow an SDK.
	if len(found) > 0 && found[0].Source != nil && !isPackage(found[0].Source) {
		return found[0]
	}
	if name == "pulumi" {
		return Core{}
	}
	if pkg := p.host.Catalog(s.Path).Package(name); pkg != nil {
		return Member{pkg.Root}
	}
	if len(found) > 0 {
		return found[0]
	}
	if name == "typing_extensions" {
		name = "typing"
	}
	return External{name}
}

func isPackage(s *Source) bool { return filepath.Base(s.Path) == "__init__.py" }

// userModulesOf returns the modules of the program that a from-import can name, if it surely names one.
func (p *Program) userModulesOf(s *Source, stmt *syntax.Import) (found []UserModule) {
	path := identTexts(stmt.Module)
	if stmt.Level > 0 {
		dir := s.Path
		for range stmt.Level {
			dir = filepath.Dir(dir)
		}
		return []UserModule{p.submodule(UserModule{dir, p.source(filepath.Join(dir, "__init__.py"))}, path...)}
	}
	if len(path) == 0 {
		return nil
	}
	full := path
	if len(stmt.Names) > 0 {
		full = append(slices.Clone(path), identTexts(stmt.Names[0].Path)...)
	}
	for _, top := range p.userTops(s, full) {
		found = append(found, p.submodule(top, path[1:]...))
	}
	return found
}

// userTops returns the modules of the program that the first name of a dotted path can be, if it surely is one.
func (p *Program) userTops(s *Source, path []string) []UserModule {
	if top, ok := p.topModule(s, path).(UserModule); ok {
		return append([]UserModule{top}, p.rivalsOf(top, s, path)...)
	}
	return nil
}

// rivalsOf returns the modules that may be imported in place of top, because it is not known which
// folder comes first on sys.path.
func (p *Program) rivalsOf(top UserModule, s *Source, path []string) []UserModule {
	dir := filepath.Dir(top.Path)
	isFirst := p.isEntryFolder(dir) || slices.Contains(p.host.ImportRoots(s.Path), dir)
	var rivals []UserModule
	if !isFirst {
		rivals = p.findUserModules(s, path)
	}
	if isFirst && p.runsAfter(s, "sys.path.insert") || !isFirst && p.runsAfter(s, "sys.path") {
		for _, m := range p.modulesNamed(path[0]) {
			if !p.isEntryFolder(filepath.Dir(m.Path)) { // another program's folder is not put on the path
				rivals = append(rivals, m)
			}
		}
	}
	return compactModules(slices.DeleteFunc(rivals, func(m UserModule) bool { return m == top || m.Source == s }))
}

func (p *Program) isEntryFolder(dir string) bool {
	return p.source(filepath.Join(dir, "__main__.py")) != nil
}

// runsAfter reports whether s, or an entry point that can import it, has the text.
func (p *Program) runsAfter(s *Source, text string) bool {
	type question struct {
		*Source
		text string
	}
	has := func(s *Source) bool {
		return s != nil && Cached(p, question{s, text}, func() bool { return strings.Contains(s.Tree.Source, text) })
	}
	type inFolder struct{ dir, text string }
	return has(s) || Cached(p, inFolder{filepath.Dir(s.Path), text}, func() bool {
		return slices.ContainsFunc(p.searchPath(s), func(root importRoot) bool { return has(p.source(filepath.Join(root.dir, "__main__.py"))) })
	})
}

// modulesNamed returns each module and folder of the repository with that last name. It reads only those.
func (p *Program) modulesNamed(name string) (found []UserModule) {
	type question struct{}
	byName := Cached(p, question{}, func() map[string][]string {
		paths, seen := map[string][]string{}, map[string]bool{}
		for _, file := range p.host.Files() {
			for path := strings.TrimSuffix(file, ".py"); path != filepath.Dir(path) && !seen[path]; path = filepath.Dir(path) {
				seen[path], paths[filepath.Base(path)] = true, append(paths[filepath.Base(path)], path)
			}
		}
		return paths
	})
	for _, path := range byName[name] {
		found = append(found, p.moduleAt(path))
	}
	return found
}

func (p *Program) submodule(m UserModule, path ...string) UserModule {
	if len(path) == 0 {
		return m
	}
	return p.moduleAt(filepath.Join(m.Path, filepath.Join(path...)))
}

func (p *Program) moduleAt(path string) UserModule {
	type question string
	return Cached(p, question(path), func() UserModule {
		if s := p.source(filepath.Join(path, "__init__.py")); s != nil {
			return UserModule{path, s}
		}
		return UserModule{path, p.source(path + ".py")}
	})
}

// findUserModules looks among the program's files for the first module of a dotted path, in the order
// of the search path. The rest of the dotted path serves to recognise a folder without __init__.py.
func (p *Program) findUserModules(s *Source, path []string) (modules []UserModule) {
	type question struct{ dir, path string }
	type match struct{ top, found UserModule }
	matches := Cached(p, question{filepath.Dir(s.Path), strings.Join(path, ".")}, func() (matches []match) {
		for _, root := range p.searchPath(s) {
			top := p.moduleAt(filepath.Join(root.dir, path[0]))
			found := top
			for i := 1; found.Source == nil && i < len(path) && path[0] != "pulumi"; i++ {
				found = p.submodule(found, path[i])
			}
			if found.Source != nil && (root.certain || p.holds(found.Source)) {
				matches = append(matches, match{top, found})
			}
		}
		return matches
	})
	for _, m := range matches {
		if m.found.Source != s || isPackage(s) || m.top != m.found { // a file does not import itself
			modules = append(modules, m.top)
		}
	}
	return modules
}

// importRoot is a folder that may be on sys.path. One that is not certain may lie outside the repository.
type importRoot struct {
	dir     string
	certain bool
}

// searchPath returns where the imports of s are looked up: its own folder unless that is a package,
// the project's roots, and then the folders above it, since any of them may hold the entry point.
func (p *Program) searchPath(s *Source) []importRoot {
	type question string
	dir := filepath.Dir(s.Path)
	return Cached(p, question(dir), func() []importRoot {
		own := []importRoot{{dir, true}}
		var roots []importRoot
		if p.source(filepath.Join(dir, "__init__.py")) == nil || p.isEntryFolder(dir) {
			roots, own = own, nil
		}
		for _, root := range p.host.ImportRoots(s.Path) {
			if root != dir || own != nil {
				roots = append(roots, importRoot{root, true})
			}
		}
		for up := filepath.Dir(dir); up != filepath.Dir(up); up = filepath.Dir(up) {
			roots = append(roots, importRoot{up, false})
		}
		return append(roots, own...)
	})
}

// holds reports whether s is one of the repository's files.
func (p *Program) holds(s *Source) bool {
	type question struct{}
	return Cached(p, question{}, func() map[string]bool {
		paths := map[string]bool{}
		for _, path := range p.host.Files() {
			paths[path] = true
		}
		return paths
	})[s.Path]
}
