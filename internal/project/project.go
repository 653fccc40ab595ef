// Package project leads from a file to its project: the settings, the Python environment with its
// SDKs, and the files that belong to it. It reads files and variables, and starts no program.
package project

import (
	"cmp"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// Options is what a Finder knows besides the files.
type Options struct {
	Flags        Settings // win over a project's file; paths are relative to Dir
	Editor       Settings // lose to a project's file; paths are relative to the workspace folder
	EditorPython string   // the interpreter selected in the editor
	InEditor     bool     // the user has an editor's settings, and no flags
	Dir          string   // the working folder, absolute
	Folders      []Folder // the editor's workspace folders, or those of a command
	System       *System  // nil means Local
	Cache        *Cache   // what earlier Finders have left; may be nil
	// Alone says that nothing can import the file that is worked on, so that a folder which is neither a checkout
	// nor a project is not searched below its top level.
	Alone       bool
	Interactive bool // a first answer does not wait for a search that is unlikely to matter; see Outdated
}

// Folder is a workspace folder. Its settings replace the editor's in Options, which are for files
// outside every folder.
type Folder struct {
	Path         string
	Editor       Settings
	EditorPython string
}

// Finder finds projects. It remembers all that it has read, so it shows one moment: make another to
// see changes. It is safe for concurrent use.
type Finder struct {
	options Options
	system  *System
	folders memo.Map[string, *folder]
	sites   memo.Map[string, *site]
	surveys memo.Map[Repository, *walker]
	pythons memo.Map[string, installation]

	baselines memo.Map[string, *Baseline]
	reachers  memo.Map[Repository, []*Program]
	assumed   sync.Map // Repository → what reachers took from the Cache
}

// NewFinder returns a Finder that has read nothing yet.
func NewFinder(o Options) *Finder {
	if o.System == nil {
		o.System = Local()
	}
	if o.Cache == nil {
		o.Cache = new(Cache)
	}
	o.Folders = slices.Clone(o.Folders)
	for i, folder := range o.Folders {
		o.Folders[i].Path = o.System.resolve(o.Dir, folder.Path)
	}
	return &Finder{options: o, system: o.System}
}

// Project is what holds for the files of a folder. Folders that nothing tells apart share one Project.
// It must not be changed.
type Project struct {
	Root         string   // the nearest folder with a Pulumi.yaml, pyproject.toml or the like
	Program      *Program // the project file that the files belong to; nil if there is none
	Settings     Settings // flags over the file over the editor
	SettingsFile string   // may be empty

	folder       *folder
	homes        []*folder
	toolchain    toolchain
	merged       merged
	exclude      *ruleSet
	perFile      []perFileIgnore
	problems     []Problem
	environment  func() *Environment
	importRoots  func() []string
	checker      func() *TypeChecker
	schemas      func() []SchemaFile
	lowestPython func() int
	lock         func() lock
	unmetPins    memo.Map[[2]string, *Pin]
	sharer       func() *Program
}

// For returns the project of the file at an absolute path. The file need not exist.
func (f *Finder) For(path string) *Project {
	return f.folderOf(path).project()
}

// ForDir returns the project of the files in a folder.
func (f *Finder) ForDir(dir string) *Project {
	return f.folder(f.system.Clean(dir), nil).project()
}

func (f *Finder) folderOf(path string) *folder {
	return f.folder(f.system.dir(path), nil)
}

// isPlain reports whether nothing in a folder sets it apart from its parent.
func (f *Finder) isPlain(d *folder) bool {
	return d.marks&^markInherited == 0 && d.parent != nil && !d.parent.shared() && f.workspaceFolderAt(d) == nil
}

// root returns the nearest folder that is the top of something, or else d's own path.
func (d *folder) root() string { return cmp.Or(d.nearest(markProject), d).path }

// findExclude returns the exclude setting in a folder. Unlike its project, that never takes a search.
func (f *Finder) findExclude(d *folder) *ruleSet {
	if f.isPlain(d) {
		return d.parent.exclude()
	}
	p := &Project{Root: d.root(), folder: d}
	f.applySettings(p)
	return p.exclude
}

func (f *Finder) newProject(d *folder) *Project {
	program := f.owner(d)
	if f.isPlain(d) && d.parent.project().Program == program {
		return d.parent.project()
	}
	p := &Project{Root: d.root(), Program: program, folder: d, homes: f.homes(d, program)}
	if program != nil && program.err != nil {
		p.problems = append(p.problems, Problem{Path: program.File, Message: program.err.Error(), Fatal: true})
	}
	p.toolchain = f.findToolchain(p)
	f.applySettings(p)
	p.environment = sync.OnceValue(func() *Environment { return f.findEnvironment(p) })
	p.importRoots = sync.OnceValue(p.findImportRoots)
	p.schemas = sync.OnceValue(func() []SchemaFile { return f.findSchemas(p) })
	p.checker = sync.OnceValue(d.findTypeChecker)
	p.lowestPython = sync.OnceValue(d.findLowestPython)
	p.lock = sync.OnceValue(func() lock { return f.readLock(p.toolchain) })
	p.sharer = sync.OnceValue(func() *Program { return f.sharer(program) })
	return p
}

// workspaceFolder returns the innermost workspace folder around the project, or else its root.
func (f *Finder) workspaceFolder(p *Project) Folder {
	for at := range p.folder.ancestors() {
		if workspace := f.workspaceFolderAt(at); workspace != nil {
			return *workspace
		}
	}
	return Folder{p.Root, f.options.Editor, f.options.EditorPython}
}

func (f *Finder) workspaceFolderAt(d *folder) *Folder {
	for i, workspace := range f.options.Folders {
		if len(workspace.Path) == len(d.path) && f.system.contains(workspace.Path, d.path) {
			return &f.options.Folders[i]
		}
	}
	return nil
}

// Environment returns the Python environment that the project's SDKs are read from. It is never nil.
func (p *Project) Environment() *Environment { return p.environment() }

// FileOf returns the file that a setting about rules comes from, or "" for a flag or the editor.
func (p *Project) FileOf(setting string) string { return p.merged.files[setting] }

// Problems returns what is wrong with the project's settings and its Pulumi.yaml.
func (p *Project) Problems() []Problem {
	return slices.Concat(p.problems, p.Environment().problems)
}

// ImportRoots returns the folders, besides a file's own ancestors, that the project's own modules can
// be imported from: the program's folder, src folders, editable installs and PYTHONPATH.
func (p *Project) ImportRoots() []string { return p.importRoots() }

func (p *Project) findImportRoots() []string {
	s := p.folder.system
	var roots []string
	if p.Program != nil {
		roots = append(roots, p.Program.Main)
	}
	for at := range p.folder.upward() {
		if src := s.join(at.path, "src"); at.has(markProject) && s.isDir(src) {
			roots = append(roots, src)
		}
	}
	return unique(slices.Concat(roots, s.list("PYTHONPATH"), p.Environment().editable))
}

// unique drops later repeats, in place.
func unique[T comparable](list []T) []T {
	kept := list[:0]
	for _, item := range list {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}
