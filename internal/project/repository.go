package project

import "strings"

// Repository is the files among which one file's values can be used.
type Repository struct {
	Root string
	// Flat means that Root is a home folder or the like, or see Options.Alone, so only the files directly in it count.
	Flat bool
}

// RepositoryOf returns the repository of the file at an absolute path: its git repository, or else the
// outermost workspace or project folder around it.
func (f *Finder) RepositoryOf(path string) Repository {
	return f.folderOf(path).repository()
}

// Repository returns the repository of the project's files.
func (p *Project) Repository() Repository { return p.folder.repository() }

func (f *Finder) findRepository(d *folder) Repository {
	top := d
	for top.has(markInit) && top.parent != nil && !top.parent.shared() {
		top = top.parent // a package is imported from the folder above it
	}
	for at := range d.ancestors() {
		if at.shared() {
			break
		}
		if at.isGitRoot() {
			return Repository{Root: at.path}
		}
		if (at.has(markProject|markGit) || f.workspaceFolderAt(at) != nil) && len(at.path) < len(top.path) {
			top = at
		}
	}
	return Repository{Root: top.path, Flat: top == d && (d.shared() || f.options.Alone && !d.has(markProject|markGit))}
}

// isGitRoot reports whether the folder is the top of a checkout. A submodule is not: the repository
// around it imports its code.
func (d *folder) isGitRoot() bool {
	return d.has(markGit) && !strings.Contains(d.gitDir(), d.system.native("/.git/modules/"))
}

// gitDir returns the folder that .git is, or that it points to in a worktree or a submodule.
func (d *folder) gitDir() string {
	d.gitOnce.Do(func() {
		d.git = d.file(markGit)
		text, _ := d.system.readText(d.git)
		if target, ok := strings.CutPrefix(text, "gitdir:"); ok {
			d.git = d.system.resolve(d.path, strings.TrimSpace(target))
		}
	})
	return d.git
}
