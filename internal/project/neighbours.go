package project

import (
	"io/fs"
	"slices"
	"strings"
)

// Outside git, nothing says how far a project's files reach, so the look around a folder has fixed bounds.
const (
	neighbourLevels  = 2  // up from the folder, and down from each of those
	neighbourFolders = 64 // that are listed in all
	maxSubfolders    = 24 // a folder with more holds unrelated things
)

// neighbours returns the programs near d, if d lies outside git and may be where one runs or keeps its stacks. It lists no
// home or temporary folder, and enters no other checkout.
func (f *Finder) neighbours(d *folder) (programs []*Program) {
	if d.shared() || f.folder(d.repository().Root, nil).isGitRoot() || !slices.ContainsFunc(f.system.names(d.path), func(name string) bool {
		return isLandmark(name) || !f.options.Interactive && strings.HasSuffix(name, ".py")
	}) {
		return nil
	}
	type place struct {
		path  string
		depth int
	}
	var queue []place
	for at := d; !at.shared() && len(queue) <= neighbourLevels; at = at.parent {
		queue = append(queue, place{at.path, 0})
	}
	for i := 0; i < min(len(queue), neighbourFolders); i++ {
		entries, _ := f.system.FS.ReadDir(queue[i].path)
		at := f.folder(queue[i].path, entries)
		if at.has(markGit) || at.isEnvironment() {
			continue
		}
		if at.has(markProgram) {
			programs = append(programs, at.program())
		}
		below := slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool { return !e.IsDir() || e.Name()[0] == '.' || isToolFolder(e.Name()) })
		if queue[i].depth == neighbourLevels || len(below) > maxSubfolders {
			continue
		}
		for _, entry := range below {
			path := f.system.join(at.path, entry.Name())
			if !f.system.isShared(path) && !slices.ContainsFunc(queue, func(p place) bool { return p.path == path }) {
				queue = append(queue, place{path, queue[i].depth + 1})
			}
		}
	}
	return programs
}
