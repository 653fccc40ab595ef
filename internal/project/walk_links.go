package project

import (
	"io/fs"
	"slices"
)

// noteLink keeps a link for followLinks if it leads to a folder, unless it is hidden and git ignores it.
func (w *walker) noteLink(link string, ignores *ruleSet) {
	s := w.finder.system
	if !s.isDir(link) || s.base(link)[0] == '.' && (ignores.matches(s, link, true) || ignores.matches(s, link, false)) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.links = append(w.links, link)
}

// followLinks walks the folders outside the repository that its links lead to, and those that their
// links lead to. Each is walked once, under its first link by name. A link to a folder around the
// repository, to a home folder or the like, or into installed code is not followed.
func (w *walker) followLinks(realRoot string) {
	f, s, walked := w.finder, w.finder.system, []string{realRoot}
	w.running.Wait()
	w.outside = true
	for len(w.links) > 0 {
		links := slices.Sorted(slices.Values(w.links))
		w.links = nil
		for _, link := range links {
			real := s.real(link)
			if s.contains(real, realRoot) || slices.ContainsFunc(walked, func(dir string) bool { return s.contains(dir, real) }) {
				continue
			}
			if target := f.folder(real, nil); !target.shared() && target.whyInstalled() == "" {
				walked = append(walked, real)
				w.enter(link, real, nil)
			}
		}
		w.running.Wait()
	}
}

// holdsStandardLibrary reports whether a folder has the landmark by which Python finds its own library.
func holdsStandardLibrary(entries []fs.DirEntry) bool {
	return hasEntry(entries, "os.py") && hasEntry(entries, "encodings")
}
