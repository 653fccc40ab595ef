package project

import "slices"

// Pulumi starts at a project file, and finds the program and the stacks from there. An editor starts at one
// of their files, so where main or stackConfigDir leads out of the project's folder, the way back is a search.

// outside returns those of the program's folder and the folder of its stacks that do not lie in its own.
func (p *Program) outside(s *System) []string {
	return unique(slices.DeleteFunc([]string{p.Main, p.StackDir}, func(dir string) bool { return s.contains(p.Dir, dir) }))
}

// reachingFolders returns the folders of the programs that reach outside, sorted.
func reachingFolders(programs []*folder) (dirs []string) {
	for _, d := range programs {
		if len(d.program().outside(d.system)) > 0 {
			dirs = append(dirs, d.path)
		}
	}
	slices.Sort(dirs)
	return dirs
}

// reaching returns the programs that reach outside their folders, by the last survey of the repository. Outside
// git, a project and its program may be two repositories, so the workspace folders count too.
func (f *Finder) reaching(r Repository) []*Program {
	return f.reachers.Get(r, func() (programs []*Program) {
		var dirs []string
		if f.isDelimited(r) {
			known, ok := f.options.Cache.reaching.Load(r)
			if !ok {
				known = reachingFolders(f.survey(r).programs)
			}
			f.assumed.LoadOrStore(r, known)
			dirs = slices.Clone(known.([]string))
		}
		for _, workspace := range f.options.Folders {
			dirs = append(dirs, workspace.Path)
		}
		for _, dir := range unique(dirs) {
			if program := f.folder(dir, nil).program(); program != nil && len(program.outside(f.system)) > 0 {
				programs = append(programs, program)
			}
		}
		return programs
	})
}

// isDelimited reports whether git, a project or the user has made r a repository. Any other is just a folder on the way
// up from a file, which may hold anything.
func (f *Finder) isDelimited(r Repository) bool {
	root := f.folder(r.Root, nil)
	return !root.shared() && (root.has(markProject|markGit) || f.workspaceFolderAt(root) != nil)
}

// Outdated reports whether a later survey has found other programs that reach outside than f has assumed.
func (f *Finder) Outdated() (outdated bool) {
	f.assumed.Range(func(r, assumed any) bool {
		now, surveyed := f.options.Cache.reaching.Load(r)
		outdated = surveyed && !slices.Equal(assumed.([]string), now.([]string))
		return !outdated
	})
	return outdated
}

// claimant returns the program elsewhere that runs in d or keeps its stacks there, or nil. Of several, it is
// one with a type checker, since what is written there must pass that.
func (f *Finder) claimant(d *folder) (found *Program) {
	for _, program := range slices.Concat(f.reaching(d.repository()), f.neighbours(d)) {
		if slices.Contains(program.outside(f.system), d.path) && (found == nil || found.TypeChecker == "" && program.TypeChecker != "") {
			found = program
		}
	}
	return found
}

// sharer returns a program elsewhere that runs in the folder of program, or nil. program may be nil.
func (f *Finder) sharer(program *Program) *Program {
	if program == nil {
		return nil
	}
	return f.claimant(f.folder(program.Main, nil))
}

// owner returns the program that the files of d belong to, or nil. Those in the main folder of the nearest
// project need no search.
func (f *Finder) owner(d *folder) *Program {
	var nearest *Program
	if top := d.nearest(markProgram); top != nil {
		if nearest = top.program(); top == d || nearest.IsPython() && f.system.contains(nearest.Main, d.path) {
			return nearest
		}
	}
	for at := range d.upward() {
		if at.has(markProgram) {
			break
		}
		if !f.maySearch(at) {
			continue
		}
		if program := f.claimant(at); program != nil {
			return program
		}
	}
	return nearest
}

// maySearch reports whether to look for a claimant of d. An editor's first answer waits for a survey only if the
// folder looks like a program's or like one for stacks. The others count once there has been a survey.
func (f *Finder) maySearch(d *folder) bool {
	r := d.repository()
	if _, surveyed := f.options.Cache.reaching.Load(r); surveyed || !f.options.Interactive {
		return true
	}
	if !d.shared() && slices.ContainsFunc(f.system.names(d.path), isLandmark) {
		return true
	}
	if f.isDelimited(r) {
		f.assumed.LoadOrStore(r, []string(nil))
	}
	return false
}

// isLandmark reports whether a file makes its folder look like a program's or like one for stacks.
func isLandmark(name string) bool { return name == "__main__.py" || IsStackFile(name) }

// homes returns the folders that may hold a project's environment, its pins and its settings, nearest first.
// A program runs in its main folder, so what lies there holds for the stacks' files as well.
func (f *Finder) homes(d *folder, program *Program) (homes []*folder) {
	if program == nil {
		return slices.Collect(d.upward())
	}
	for at := range d.upward() {
		if f.system.contains(at.path, program.Main) {
			break
		}
		homes = append(homes, at)
	}
	for _, dir := range []string{program.Main, program.Dir, d.path} {
		homes = slices.AppendSeq(homes, f.folder(dir, nil).upward())
	}
	return unique(homes)
}

// Beyond is a part of a project that lies outside the paths of a walk, although its project file lies inside.
type Beyond struct {
	Program *Program
	Dir     string // its Main or its StackDir
}

// beyond returns the parts of the projects in named folders that none of paths leads to.
func (w *walker) beyond(paths []string) (parts []Beyond) {
	s := w.finder.system
	for _, dir := range reachingFolders(w.programs) {
		program := w.finder.folder(dir, nil).program()
		for _, part := range program.outside(s) {
			wanted := (program.IsPython() && part == program.Main || (program.IsPython() || program.IsYAML()) && w.takes != nil) && s.isDir(part)
			if wanted && !slices.ContainsFunc(paths, func(named string) bool { return s.contains(s.Clean(named), part) }) {
				parts = append(parts, Beyond{program, part})
			}
		}
	}
	return parts
}
