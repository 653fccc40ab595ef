package project

// OutOfScope says why the file at an absolute path is not to be worked on, or returns "".
func (f *Finder) OutOfScope(path string) string {
	path = f.system.Clean(path)
	return f.outOfScope(path, f.folderOf(path), false)
}

// IsInstalled reports whether the file at an absolute path is part of a virtualenv or an SDK.
func (f *Finder) IsInstalled(path string) bool { return f.folderOf(path).whyInstalled() != "" }

// outOfScope is OutOfScope for a file in d, or for d itself.
func (f *Finder) outOfScope(path string, d *folder, isDir bool) string {
	if why := d.whyInstalled(); why != "" {
		return why
	}
	exclude := d.exclude()
	excluded := exclude.matches(f.system, path, isDir)
	for at := range d.upward() {
		excluded = excluded || at.parent != nil && at.parent.exclude().matches(f.system, at.path, true)
	}
	if excluded {
		return "is excluded by the settings"
	}
	return ""
}

// whyInstalled says why the folder holds installed code and not the user's, or returns "".
func (d *folder) whyInstalled() string {
	for at := range d.ancestors() {
		if at.isEnvironment() {
			return "is inside a virtualenv"
		}
		if at.isSDK() {
			return "is part of an SDK"
		}
		if at.isGitRoot() {
			break // such as a checkout that "pip install -e" put inside a virtualenv
		}
	}
	return ""
}

// isEnvironment reports whether the folder is a Python environment or a part of one. A project that is its
// own virtualenv loses only the environment's folders.
func (d *folder) isEnvironment() bool {
	switch d.system.base(d.path) {
	case "site-packages", "dist-packages":
		return true
	case "bin", "Scripts":
		return d.parent != nil && d.parent.has(markPyvenv|markConda)
	}
	return d.has(markPyvenv|markConda) && !d.has(markProject|markGit)
}
