package project

import (
	"io/fs"
	"iter"
	"strings"
	"sync"
)

// mark is a set of the names in a folder that discovery cares about.
type mark uint64

const (
	markGit        mark = 1 << iota
	markPulumiJSON      // Pulumi looks for the three in this order.
	markPulumiYAML
	markPulumiYML
	markPyproject
	markSettings
	markSetupPy
	markSetupCfg
	markPipfile
	markDotVenv
	markVenv
	markPythonVersion
	markLocalSDKs
	markPyright
	markMypy
	markDotMypy
	markTy
	markPyrefly
	markPyvenv
	markConda
	markGitignore
	markInit
	markUvLock
	markPoetryLock
	markRequirements
	markPixi
	markPDM
	markHatch

	markProgram = markPulumiJSON | markPulumiYAML | markPulumiYML
	// markProject is the files that make a folder the top of something.
	markProject = markProgram | markPyproject | markSettings | markSetupPy | markPipfile
	// markInherited is the names that give a folder no other project than its parent's.
	markInherited = markGitignore | markInit
)

// markNames is in the order of the bits.
var markNames = [...]string{
	".git", "Pulumi.json", "Pulumi.yaml", "Pulumi.yml", "pyproject.toml", "infra-lsp.toml", "setup.py", "setup.cfg", "Pipfile",
	".venv", "venv", ".python-version", "sdks", "pyrightconfig.json", "mypy.ini", ".mypy.ini", "ty.toml",
	"pyrefly.toml", "pyvenv.cfg", "conda-meta", ".gitignore", "__init__.py", "uv.lock", "poetry.lock", "requirements.txt",
	".pixi", ".pdm-python", "hatch.toml",
}

// folder is what is known of one directory. Each fact is read once, when it is first needed.
type folder struct {
	system *System
	path   string
	parent *folder // nil at the top of the file system
	marks  mark

	pyproject  func() document
	settings   func() *settingsFile // nil when the folder has none
	program    func() *Program      // nil when the folder has none
	project    func() *Project
	exclude    func() *ruleSet
	repository func() Repository
	isSDK      func() bool

	requirements, dependencies func() pinTable

	gitOnce sync.Once
	git     string
}

// folder returns the folder at a clean path. A caller that has listed it passes the entries, which
// saves a stat for each mark.
func (f *Finder) folder(path string, entries []fs.DirEntry) *folder {
	return f.folders.Get(path, func() *folder {
		s := f.system
		d := &folder{system: s, path: path, marks: readMarks(s, path, entries)}
		if parent := s.dir(path); parent != path {
			d.parent = f.folder(parent, nil)
		}
		d.pyproject = sync.OnceValue(func() document {
			if !d.has(markPyproject) {
				return document{}
			}
			return s.readTOML(d.file(markPyproject))
		})
		d.settings = sync.OnceValue(d.readSettings)
		d.program = sync.OnceValue(d.readProgram)
		d.project = sync.OnceValue(func() *Project { return f.newProject(d) })
		d.exclude = sync.OnceValue(func() *ruleSet { return f.findExclude(d) })
		d.repository = sync.OnceValue(func() Repository { return f.findRepository(d) })
		d.requirements, d.dependencies = sync.OnceValue(d.readRequirements), sync.OnceValue(d.readDependencies)
		d.isSDK = sync.OnceValue(func() bool { return s.FS.IsSDK(path) })
		return d
	})
}

func readMarks(s *System, path string, entries []fs.DirEntry) (marks mark) {
	prefix := strings.TrimSuffix(path, s.native("/")) + s.native("/")
	for i, name := range markNames {
		if entries != nil {
			if hasEntry(entries, name) {
				marks |= 1 << i
			}
		} else if _, err := s.FS.Stat(prefix + name); err == nil {
			marks |= 1 << i
		}
	}
	return marks
}

func (d *folder) has(m mark) bool { return d.marks&m != 0 }

// file returns the path of the first of the marks that the folder has.
func (d *folder) file(m mark) string {
	for i, name := range markNames {
		if d.has(m & (1 << i)) {
			return d.system.join(d.path, name)
		}
	}
	return ""
}

// shared reports whether the folder holds unrelated things: a root, a home or what holds it, or the
// folder for temporary files.
func (d *folder) shared() bool { return d.parent == nil || d.system.isShared(d.path) }

func (s *System) isShared(path string) bool {
	if name := strings.TrimPrefix(path, "/private"); name == "/tmp" || name == "/var/tmp" || s.contains(path, s.home()) {
		return true
	}
	for _, variable := range []string{"TMPDIR", "TEMP", "TMP"} {
		if dir := s.Getenv(variable); dir != "" && s.Clean(dir) == path {
			return true
		}
	}
	return false
}

// ancestors yields the folder and those above it, up to the top of the file system.
func (d *folder) ancestors() iter.Seq[*folder] {
	return func(yield func(*folder) bool) {
		for at := d; at != nil && yield(at); at = at.parent {
		}
	}
}

// upward yields the folder and those above it, up to the root of its git repository. Outside one, it
// ends below the first shared folder.
func (d *folder) upward() iter.Seq[*folder] {
	return func(yield func(*folder) bool) {
		for at := range d.ancestors() {
			if at != d && at.shared() && !at.has(markProject) || !yield(at) || at.isGitRoot() {
				return
			}
		}
	}
}

// nearest returns the first folder upward that has one of the marks, or nil.
func (d *folder) nearest(m mark) *folder {
	for at := range d.upward() {
		if at.has(m) {
			return at
		}
	}
	return nil
}
