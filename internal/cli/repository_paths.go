package cli

import (
	"path/filepath"
	"slices"
)

// fromRoot returns a path that Path has given, as code hosts want it: from the root of its repository. Outside
// git, a root counts only if the working folder is in it too.
func (r *Run) fromRoot(shown string) string {
	if shown == "" {
		return ""
	}
	path := r.Snapshot.Abs(filepath.FromSlash(shown))
	root := r.Snapshot.Project(path).Repository().Root
	if _, err := r.Snapshot.Disk().Stat(filepath.Join(root, ".git")); err != nil {
		root = r.Snapshot.Project(r.dir).Repository().Root
	}
	if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return shown
}

// findingsFromRoot returns copies of findings with each path fromRoot.
func (r *Run) findingsFromRoot(findings []Finding) []Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		f := &findings[i]
		f.Path, f.Related, f.Fixes = r.fromRoot(f.Path), slices.Clone(f.Related), slices.Clone(f.Fixes)
		for n := range f.Related {
			f.Related[n].Path = r.fromRoot(f.Related[n].Path)
		}
		for n := range f.Fixes {
			f.Fixes[n].Path = r.fromRoot(f.Fixes[n].Path)
		}
	}
	return findings
}

// leveled is a Message with its level, as annotations and SARIF name it.
type leveled struct {
	Message
	level string
}

// messagesFromRoot returns the errors and then what went unchecked, with each path fromRoot.
func (r *Run) messagesFromRoot() (messages []leveled) {
	for i, m := range slices.Concat(r.Errors, r.unchecked) {
		m.Path = r.fromRoot(m.Path)
		if messages = append(messages, leveled{m, "error"}); i >= len(r.Errors) {
			messages[i].level = "warning"
		}
	}
	return messages
}

// projectPlace returns where to put a finding that is about no file: the working folder's list of dependencies,
// which an upgrade edits, or else its project file, or else what the command has named as its subject.
func (r *Run) projectPlace() Place {
	p := r.Snapshot.Project(r.dir)
	candidates := []string{filepath.Join(p.Root, "requirements.txt"), filepath.Join(p.Root, "pyproject.toml")}
	if p.Program != nil {
		candidates = append(candidates, p.Program.File)
	}
	for _, path := range candidates {
		if _, err := r.Snapshot.Disk().Stat(path); err == nil {
			return Place{r.fromRoot(r.Path(path)), 1, 1}
		}
	}
	return Place{r.fromRoot(r.Path(r.Snapshot.Abs(r.subject))), 1, 1}
}
