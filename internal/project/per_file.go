package project

import (
	"maps"
	"slices"
	"strings"
)

// perFileIgnore is one entry of the per-file-ignores setting.
type perFileIgnore struct {
	files   *ruleSet
	negated bool // it holds for the files that do not match
	rules   []string
}

func (l layer) perFileIgnores() (ignores []perFileIgnore, problems []Problem) {
	for _, written := range slices.Sorted(maps.Keys(l.PerFileIgnores)) {
		pattern, negated := strings.CutPrefix(written, "!")
		files, faults := l.patterns("per-file-ignores", pattern)
		ignores, problems = append(ignores, perFileIgnore{files, negated, l.PerFileIgnores[written]}), append(problems, faults...)
	}
	return ignores, problems
}

// IgnoresIn reports whether per-file-ignores turns a rule off for the file at an absolute path.
func (p *Project) IgnoresIn(path, rule string) bool {
	s := p.folder.system
	return slices.ContainsFunc(p.perFile, func(entry perFileIgnore) bool {
		if entry.files == nil || !slices.Contains(entry.rules, rule) {
			return false
		}
		matches := entry.files.matches(s, path, false)
		for dir := s.dir(path); !matches && len(dir) > len(entry.files.dir); dir = s.dir(dir) {
			matches = entry.files.matches(s, dir, true)
		}
		return matches != entry.negated
	})
}
