package project

import (
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
)

// Selection is the outcome of a Walk.
type Selection struct {
	Files  []string // absolute and sorted; a file with several names is listed once
	Passed []Passed // paths that were named, and that are not to be worked on
	Beyond []Beyond
	Errors []*fs.PathError
	// Programs are the projects in the folders that were walked, in any language, sorted.
	Programs []*Program
}

// Passed is a path that a Walk was given and left out.
type Passed struct {
	Path string
	Why  string // such as "is inside a virtualenv"
}

// Walk returns the Python files that a command should work on, given absolute paths of files and
// folders. Virtualenvs, SDKs and what the exclude setting matches are left out even when they are
// named; what git ignores, only when it is not. Links to folders are followed only when named.
func (f *Finder) Walk(paths []string) Selection { return f.newWalker().all(paths) }

// WalkWithStacks is Walk for Python files, Pulumi YAML programs and the configuration files of stacks.
func (f *Finder) WalkWithStacks(paths []string) Selection {
	w := f.newWalker()
	w.takes = IsYAMLFile
	selection := w.all(paths)
	// A Pulumi.yaml that is not named counts only if it has settings for a program in Python, or is that of one in YAML.
	selection.Files = slices.DeleteFunc(selection.Files, func(file string) bool {
		if IsMainFile(file) {
			return !f.For(file).Program.IsYAML() || f.For(file).Program.Entry != file
		}
		if !IsConfigFile(file) || slices.Contains(paths, file) {
			return false
		}
		if IsStackFile(file) {
			return IsJSON(file) && !readsFormat(f.For(file).Program, file)
		}
		p := f.folderOf(file).program()
		return p == nil || p.File != file || p.Runtime != "yaml" && (!p.HasConfig || !p.IsPython())
	})
	return selection
}

func (w *walker) all(paths []string) Selection {
	for _, p := range paths {
		w.start(w.finder.system.Clean(p))
	}
	selection := w.finish()
	selection.Beyond = w.beyond(paths)
	selection.Programs = slices.DeleteFunc(w.sortedPrograms(), func(p *Program) bool { return w.finder.OutOfScope(p.File) != "" })
	return selection
}

// Files returns every Python file of a repository, sorted. Excluded and ignored files are among them,
// since they run all the same; virtualenvs, SDKs and hidden folders that git ignores are not. So are
// the files of folders that are linked in from outside, under the name of the link.
func (f *Finder) Files(r Repository) []string { return slices.Clone(f.survey(r).Files) }

// Programs returns what each Pulumi.yaml in the folders of Files says, in any language, sorted by path.
func (f *Finder) Programs(r Repository) []*Program { return f.survey(r).sortedPrograms() }

func (w *walker) sortedPrograms() (programs []*Program) {
	for _, d := range w.programs {
		programs = append(programs, d.program())
	}
	slices.SortFunc(programs, func(a, b *Program) int { return strings.Compare(a.File, b.File) })
	return programs
}

// survey walks all of a repository, once.
func (f *Finder) survey(r Repository) *walker {
	return f.surveys.Get(r, func() *walker {
		w := f.newWalker()
		w.everything, w.flat = true, r.Flat
		root := f.folder(r.Root, nil)
		w.walk(root, r.Root, root.ignoresAbove())
		w.followLinks(f.system.real(r.Root))
		w.finish()
		f.options.Cache.reaching.Store(r, reachingFolders(w.programs))
		return w
	})
}

type walker struct {
	finder     *Finder
	everything bool // list for Files, and not for Walk
	flat       bool
	takes      func(name string) bool // the files other than Python's that are listed; may be nil
	outside    bool                   // the walk has left the repository through a link
	slots      chan struct{}
	running    sync.WaitGroup

	mu         sync.Mutex
	found      []foundFile
	programs   []*folder // those with a Pulumi.yaml
	stackFiles []string  // with everything
	links      []string  // to folders; not followed yet
	Selection
}

type foundFile struct{ path, real string }

func (f *Finder) newWalker() *walker {
	return &walker{finder: f, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// start takes a path that the user named.
func (w *walker) start(p string) {
	f, s := w.finder, w.finder.system
	info, err := s.FS.Stat(p)
	if err != nil {
		w.fail(p, err)
		return
	}
	real, d, realFolder := s.real(p), f.folderOf(p), (*folder)(nil)
	if info.IsDir() {
		d, realFolder = f.folder(p, nil), f.folder(real, nil)
	} else {
		realFolder = f.folderOf(real)
	}
	why := f.outOfScope(p, d, info.IsDir())
	if why == "" {
		why = realFolder.whyInstalled()
	}
	if why == "" && !info.IsDir() && !w.takesOther(p) && !slices.Contains([]string{".py", ".pyi", ".pyw", ""}, strings.ToLower(path.Ext(s.base(p)))) {
		why = "is not a Python file"
	}
	switch {
	case why != "":
		w.Passed = append(w.Passed, Passed{p, why})
	case info.IsDir():
		w.walk(d, real, d.ignoresAbove())
	default:
		w.add(foundFile{p, real})
	}
}

func (w *walker) walk(d *folder, real string, ignores *ruleSet) {
	entries, err := w.finder.system.FS.ReadDir(d.path)
	if err != nil {
		w.fail(d.path, err)
	}
	w.visit(d, real, entries, ignores)
}

// enter lists a folder that was found, and visits it unless it is installed code.
func (w *walker) enter(dir, real string, ignores *ruleSet) {
	entries, err := w.finder.system.FS.ReadDir(dir)
	if err != nil {
		w.fail(dir, err)
		return
	}
	if len(entries) == 0 || w.outside && holdsStandardLibrary(entries) {
		return
	}
	// An SDK is a package, which spares other folders the stat.
	if d := w.finder.folder(dir, entries); !d.isEnvironment() && (!d.has(markInit) || !d.isSDK()) {
		w.visit(d, real, entries, ignores)
	}
}

func (w *walker) visit(d *folder, real string, entries []fs.DirEntry, ignores *ruleSet) {
	s := d.system
	ignores = d.withIgnores(ignores)
	var files []foundFile
	var stackFiles []string
	for _, entry := range entries {
		name, isDir := entry.Name(), entry.IsDir()
		if w.everything && !w.flat && entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 && !isToolFolder(name) {
			w.noteLink(s.join(d.path, name), ignores)
		}
		if w.everything && !isDir && IsStackFile(name) {
			stackFiles = append(stackFiles, s.join(d.path, name))
		}
		if isDir && (w.flat || isToolFolder(name)) || !isDir && !strings.HasSuffix(name, ".py") && !w.takesOther(name) {
			continue
		}
		child := s.join(d.path, name)
		if w.leavesOut(d, child, entry, ignores) {
			continue
		}
		childReal := child
		if real != d.path {
			childReal = s.join(real, name)
		}
		switch {
		case isDir:
			w.spawn(func() { w.enter(child, childReal, ignores) })
		case entry.Type().IsRegular():
			files = append(files, foundFile{child, childReal})
		case s.isFile(child): // a link; dead ones, such as an editor's lock, are passed over
			if target := s.real(child); w.everything && !w.finder.IsInstalled(target) || w.finder.OutOfScope(target) == "" {
				files = append(files, foundFile{child, target})
			}
		}
	}
	w.add(files...)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stackFiles = append(w.stackFiles, stackFiles...); d.has(markProgram) {
		w.programs = append(w.programs, d)
	}
}

func (w *walker) takesOther(path string) bool { return w.takes != nil && w.takes(baseName(path)) }

func (w *walker) leavesOut(d *folder, child string, entry fs.DirEntry, ignores *ruleSet) bool {
	if w.everything {
		return entry.IsDir() && entry.Name()[0] == '.' && ignores.matches(d.system, child, true)
	}
	return ignores.matches(d.system, child, entry.IsDir()) || d.exclude().matches(d.system, child, entry.IsDir())
}

func isToolFolder(name string) bool {
	switch name {
	case ".git", ".hg", ".svn", ".jj", "__pycache__", "__pypackages__", "node_modules", ".tox", ".nox", ".eggs",
		".mypy_cache", ".ruff_cache", ".pytest_cache", ".ipynb_checkpoints":
		return true
	}
	return false
}

// spawn runs work on a free core, or else at once.
func (w *walker) spawn(work func()) {
	select {
	case w.slots <- struct{}{}:
		w.running.Go(func() {
			work()
			<-w.slots
		})
	default:
		work()
	}
}

func (w *walker) add(files ...foundFile) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.found = append(w.found, files...)
}

func (w *walker) fail(path string, err error) {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("no such file or folder")
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.Errors = append(w.Errors, &fs.PathError{Op: "read", Path: path, Err: fserror.Cause(err)})
}

// finish waits for the walk. Of a file's names, Walk keeps the one that is no link, or else the first.
func (w *walker) finish() Selection {
	w.running.Wait()
	names := make(map[string]string, len(w.found))
	for _, file := range w.found {
		key := file.real
		if w.everything {
			key = file.path
		}
		if name, seen := names[key]; !seen || name != key && (file.path == key || file.path < name) {
			names[key] = file.path
		}
	}
	for _, name := range names {
		w.Files = append(w.Files, name)
	}
	slices.Sort(w.Files)
	slices.SortFunc(w.Errors, func(a, b *fs.PathError) int { return strings.Compare(a.Path, b.Path) })
	return w.Selection
}
