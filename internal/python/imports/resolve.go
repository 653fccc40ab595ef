// Package imports finds the modules that import statements name, and which files run in one program.
// It reads outlines alone, and no syntax tree.
package imports

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

// Host supplies a repository's files. Paths are absolute and clean. It must be safe for concurrent use.
type Host interface {
	// Outline returns the outline of the file at path, or nil when it is absent or unreadable.
	Outline(path string) *index.Outline
	// MayBeFolder reports false if there is certainly no file below path.
	MayBeFolder(path string) bool
	// Catalog returns the providers of the project that path belongs to. It is never nil.
	Catalog(path string) catalog.Catalog
	// Files lists every Python file of the repository, sorted. It may have to walk all of it.
	Files() []string
	// ImportRoots returns the folders, besides its own ancestors, in which path's imports are looked up.
	ImportRoots(path string) []string
}

// Module is a module of the program. Path lacks the ".py"; File is empty for a folder without __init__.py.
type Module struct{ Path, File string }

// IsPackage reports whether m can have submodules.
func (m Module) IsPackage() bool { return m.File == "" || IsInit(m.File) }

// IsInit reports whether file is the __init__.py of a package.
func IsInit(file string) bool { return filepath.Base(file) == "__init__.py" }

// IsMain reports whether file is the __main__.py of a program.
func IsMain(file string) bool { return filepath.Base(file) == "__main__.py" }

// ModuleOf returns the module that file defines.
func ModuleOf(file string) Module {
	if IsInit(file) {
		return Module{filepath.Dir(file), file}
	}
	return Module{strings.TrimSuffix(file, ".py"), file}
}

// Top is what the first name of an absolute import can be. It is several things where the order of
// sys.path is not known.
type Top struct {
	Modules []Module // the likeliest first
	SDK     *catalog.Package
	Library bool // code outside the repository, which includes the pulumi package
}

// Resolver looks imports up in one state of a repository. It is safe for concurrent use.
type Resolver struct {
	host Host
	sdks SDKHost // may be nil
	// local keeps it from listing the repository, at the price of the modules that only a list reveals.
	local bool

	modules memo.Map[string, Module]
	nested  memo.Map[string, *catalog.Package]
	present memo.Map[string, bool]
	folders memo.Map[string, *folder]
	tops    memo.Map[topKey, Top]
	byName  memo.Value[map[string][]string]
	uses    memo.Map[string, bool]
	reaches sync.Map // file → bool
	graph   memo.Value[*Graph]
}

// NewResolver returns a Resolver over the files of host. A local one never calls host.Files.
func NewResolver(host Host, local bool) *Resolver {
	sdks, _ := host.(SDKHost)
	return &Resolver{host: host, sdks: sdks, local: local}
}

func (r *Resolver) files() []string {
	if r.local {
		return nil
	}
	return r.host.Files()
}

// Submodule returns the module at a dotted path below m. It need not exist.
func (r *Resolver) Submodule(m Module, path ...string) Module {
	for _, name := range path {
		m = r.moduleAt(m.Path + string(filepath.Separator) + name)
	}
	return m
}

func (r *Resolver) moduleAt(path string) Module {
	return r.modules.Get(path, func() Module {
		for _, file := range []string{filepath.Join(path, "__init__.py"), path + ".py"} {
			if r.host.Outline(file) != nil {
				return Module{path, file}
			}
		}
		return Module{Path: path}
	})
}

// Relative returns the package that an import with this many dots starts at.
func (r *Resolver) Relative(from string, level int) Module {
	for range level {
		from = filepath.Dir(from)
	}
	if m := r.moduleAt(from); m.IsPackage() {
		return m
	}
	return Module{Path: from}
}

type topKey struct{ from, path string }

// Top resolves the first name of path for the file from. The rest of path serves to recognise a folder
// without __init__.py.
func (r *Resolver) Top(from string, path []string) Top {
	return r.tops.Get(topKey{from, strings.Join(path, ".")}, func() Top { return r.findTop(from, path) })
}

// commonLibraries are the standard modules that most programs import. They need no look at the repository.
var commonLibraries = []string{
	"__future__", "__main__", "abc", "base64", "collections", "contextlib", "copy", "dataclasses", "enum", "functools", "importlib",
	"itertools", "json", "logging", "os", "pathlib", "pulumi", "re", "sys", "types", "typing",
}

func (r *Resolver) findTop(from string, path []string) Top {
	name, dir := path[0], r.folder(from)
	isCommon := slices.Contains(commonLibraries, name)
	sdk := r.host.Catalog(from).Package(name)
	var found []Module
	first := false
	for _, root := range r.rootsWith(dir, name, isCommon || sdk != nil) {
		top := r.moduleAt(filepath.Join(root.dir, name))
		if file := r.firstFile(top, path); file != "" && (file != from || top.IsPackage()) && (root.certain || r.holds(file)) {
			first = first || found == nil && root.first
			found = append(found, top)
		}
	}
	// A local SDK is found among the program's files too. Only a single file can shadow an SDK.
	switch shadowed := len(found) > 0 && !found[0].IsPackage(); {
	case !shadowed && sdk != nil:
		return Top{SDK: sdk}
	case !shadowed && name == "pulumi", found == nil && isCommon:
		return Top{Library: true}
	}
	changes, prepends := dir.changesPath, dir.prependsPath
	if own := r.host.Outline(from); own != nil {
		changes, prepends = changes || own.ChangesPath, prepends || own.PrependsPath
	}
	if first {
		found = found[:1]
	}
	onPath := found != nil
	if !onPath || prepends || changes && !first {
		for _, m := range r.importable(name) {
			// Another program's folder is not put on the path.
			if file := r.firstFile(m, path); file != "" && file != from && !slices.Contains(found, m) && (!onPath || !r.hasMain(filepath.Dir(m.Path))) {
				found = append(found, m)
			}
		}
	}
	return Top{Modules: found, Library: !onPath && (found == nil || !changes)}
}

// rootsWith returns the roots of f that may have something of this name. A name that is taken by a library
// or an SDK is not looked for above the project.
func (r *Resolver) rootsWith(f *folder, name string, taken bool) []root {
	return f.byName.Get(name, func() []root {
		return slices.DeleteFunc(slices.Clone(f.roots), func(root root) bool {
			return taken && !root.certain || !r.has(filepath.Join(root.dir, name))
		})
	})
}

func (r *Resolver) has(path string) bool {
	return r.present.Get(path, func() bool { return r.host.MayBeFolder(path) || r.host.Outline(path+".py") != nil })
}

// firstFile returns the first file that an import of path runs if it starts at top, or "".
func (r *Resolver) firstFile(top Module, path []string) string {
	for i := 1; top.File == "" && i < len(path); i++ {
		top = r.Submodule(top, path[i])
	}
	return top.File
}

func (r *Resolver) holds(file string) bool {
	_, listed := slices.BinarySearch(r.files(), file)
	return listed || r.local
}

func (r *Resolver) hasMain(dir string) bool {
	return r.host.Outline(filepath.Join(dir, "__main__.py")) != nil
}

// named returns each module and folder of the repository with that last name.
func (r *Resolver) named(name string) (found []Module) {
	byName := r.byName.Get(func() map[string][]string {
		paths, seen := map[string][]string{}, map[string]bool{}
		for _, file := range r.files() {
			for path := strings.TrimSuffix(file, ".py"); path != filepath.Dir(path) && !seen[path]; path = filepath.Dir(path) {
				seen[path], paths[filepath.Base(path)] = true, append(paths[filepath.Base(path)], path)
			}
		}
		return paths
	})
	for _, path := range byName[name] {
		found = append(found, r.moduleAt(path))
	}
	return found
}

// importable is named, less the modules deep inside packages, whose folders nobody puts on sys.path.
func (r *Resolver) importable(name string) []Module {
	inPackage := func(path string) bool { return IsInit(r.moduleAt(filepath.Dir(path)).File) }
	return slices.DeleteFunc(r.named(name), func(m Module) bool { return inPackage(m.Path) && inPackage(filepath.Dir(m.Path)) })
}

// folder is how the files of one folder find their imports.
type folder struct {
	roots  []root
	byName memo.Map[string, []root] // see rootsWith
	// changesPath and prependsPath hold for some entry point that can import these files.
	changesPath, prependsPath bool
}

// root is a folder that may be on sys.path.
type root struct {
	dir     string
	certain bool // it does not lie above the project
	first   bool // if it has a module, no later root counts
}

// folder lists the file's own folder unless that is a package, the project's roots, and then the folders
// above it, since any of them may hold the entry point.
func (r *Resolver) folder(file string) *folder {
	dir := filepath.Dir(file)
	return r.folders.Get(dir, func() *folder {
		f, configured := &folder{}, r.host.ImportRoots(file)
		add := func(dir string, certain bool) {
			if slices.ContainsFunc(f.roots, func(known root) bool { return known.dir == dir }) {
				return
			}
			main := r.host.Outline(filepath.Join(dir, "__main__.py"))
			f.roots = append(f.roots, root{dir, certain, main != nil || slices.Contains(configured, dir)})
			if main != nil {
				f.changesPath, f.prependsPath = f.changesPath || main.ChangesPath, f.prependsPath || main.PrependsPath
			}
		}
		if !IsInit(r.moduleAt(dir).File) || r.hasMain(dir) {
			add(dir, true)
		}
		for _, root := range configured {
			add(root, true)
		}
		for up := filepath.Dir(dir); up != filepath.Dir(up); up = filepath.Dir(up) {
			add(up, false)
		}
		add(dir, true)
		return f
	})
}

// maxLoaded is how many files an import at run time is followed into.
const maxLoaded = 32

// Loads returns the files that an import at run time is followed into. Of too many those are the ones that
// import Pulumi; if they are too many as well, it reports false.
func (r *Resolver) Loads(from string, lookup index.Lookup) ([]string, bool) {
	files := r.reach(from, lookup)
	if len(files) > maxLoaded {
		files = slices.DeleteFunc(files, func(file string) bool { return !r.UsesPulumi(file) })
	}
	if len(files) > maxLoaded {
		return nil, false
	}
	return files, true
}

// reach returns the files that an import at run time can run.
func (r *Resolver) reach(from string, lookup index.Lookup) (files []string) {
	var folders []string
	switch {
	case lookup.Whole:
		return r.Runs(from, index.Import{Module: lookup.Module})
	case lookup.ByPath && len(lookup.Module) > 0:
		for _, m := range r.named(lookup.Module[0]) {
			files = append(files, m.File)
		}
		return slices.DeleteFunc(files, func(file string) bool { return file == "" || file == from })
	case len(lookup.Module) > 0:
		for _, top := range r.named(lookup.Module[0]) {
			folders = append(folders, r.Submodule(top, lookup.Module[1:]...).Path)
		}
	case lookup.ByPath || r.folder(from).changesPath || r.host.Outline(from).ChangesPath:
		folders = []string{""}
	default:
		folders = append([]string{filepath.Dir(from)}, r.host.ImportRoots(from)...)
	}
	for _, file := range r.files() {
		isBelow := func(dir string) bool { return dir == "" || strings.HasPrefix(file, dir+string(filepath.Separator)) }
		if file != from && !IsMain(file) && slices.ContainsFunc(folders, isBelow) {
			files = append(files, file)
		}
	}
	return files
}

// Runs returns the files that an import in the file from can run, outer packages first.
func (r *Resolver) Runs(from string, i index.Import) []string {
	files, _ := r.follow(from, i)
	return files
}
