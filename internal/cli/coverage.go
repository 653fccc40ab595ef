package cli

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// passOver warns of something that goes unchecked, so that a summary does not call the run clean.
func (r *Run) passOver(at Place, format string, args ...any) {
	before := len(r.Warnings)
	r.warn(at, format, args...)
	r.unchecked = append(r.unchecked, r.Warnings[before:]...)
}

// reachBeyond adds to a selection the program and the stacks that its projects keep outside the named paths. A
// command that writes touches only what was named, so it says what it leaves out.
func (r *Run) reachBeyond(selection *project.Selection, walk func([]string) project.Selection) {
	for _, part := range selection.Beyond {
		if !r.readsBeyond {
			r.passOver(Place{Path: r.Path(part.Program.File)}, "passed over %s, which is part of this project; name that folder too", r.Path(part.Dir))
			continue
		}
		more := walk([]string{part.Dir})
		selection.Errors = append(selection.Errors, more.Errors...)
		for _, file := range more.Files {
			if owner := r.Snapshot.Project(file).Program; owner != nil && (owner.Main == part.Dir || owner.StackDir == part.Dir) {
				selection.Files = append(selection.Files, file)
			}
		}
	}
	slices.Sort(selection.Files)
	selection.Files = slices.Compact(selection.Files)
}

// reportGaps names what goes unchecked in files, each cause once. A missing import has been reported by then.
func (r *Run) reportGaps(results []loaded) {
	said := r.gaps
	for _, result := range results {
		for _, missing := range result.missing {
			said[missing.Message] = true
		}
	}
	for _, result := range results {
		for _, gap := range result.gaps {
			if said[gap.Message] {
				continue
			}
			said[gap.Message] = true
			report := r.passOver
			if gap.Certain && !r.missingIsMinor {
				report = r.fail
			}
			report(r.Place(result.file.Path, result.file.Text, gap.Span.Start), "%s", gap.Message)
		}
	}
}

// reportUnjudged is reportGaps for what only the check itself has shown.
func (r *Run) reportUnjudged(c checked) {
	for i, result := range c.results {
		for _, gap := range result.Gaps {
			if !r.gaps[gap.Message] {
				r.gaps[gap.Message] = true
				r.passOver(r.Place(c.files[i].Path, c.files[i].Text, gap.Span.Start), "%s", gap.Message)
			}
		}
	}
}

// reportFlaws names the project files of a selection that keep their programs from being read.
func (r *Run) reportFlaws(selection project.Selection) {
	for _, p := range selection.Programs {
		owns := func(file string) bool { return r.Snapshot.Project(file).Program == p }
		switch at := (Place{Path: r.Path(p.File)}); {
		case p.Flaw == "":
		case len(selection.Files) == 0 && len(selection.Programs) == 1:
			r.fail(at, "%s", p.Flaw)
		// Its files are taken for Python all the same; or, if it cannot be parsed, loading them reports that.
		case (p.IsPython() || p.IsYAML()) && slices.ContainsFunc(selection.Files, owns):
		default:
			r.passOver(at, "%s", p.Flaw)
		}
	}
}

// reportNothingFound says why a walk has found no file.
func (r *Run) reportNothingFound(programs []*project.Program) {
	if slices.ContainsFunc(programs, func(p *project.Program) bool { return p.Flaw != "" }) {
		return
	}
	if len(programs) != 1 {
		r.warn(Place{}, "no Python files found")
		return
	}
	cause := "its program, " + r.Path(programs[0].Entry) + ", is missing or left out"
	switch p := programs[0]; {
	case p.Runtime == "":
		cause = "it names no runtime"
	case !p.IsPython():
		cause = fmt.Sprintf("its runtime is %q", p.Runtime)
	}
	r.warn(Place{Path: r.Path(programs[0].File)}, "no Python files found: %s", cause)
}

// reportOtherLanguages says once that the stacks of programs in other languages are not checked.
func (r *Run) reportOtherLanguages(files []*workspace.File) {
	foreign := slices.DeleteFunc(slices.Clone(files), func(f *workspace.File) bool {
		p := f.Project.Program
		return !f.IsStack() || p == nil || p.IsPython() || p.Runtime == "yaml" || p.Flaw != "" && r.reported[Message{Place{Path: r.Path(p.File)}, p.Flaw}]
	})
	if len(foreign) == 0 {
		return
	}
	more := ""
	if len(foreign) > 1 {
		more = "; the same goes for " + terminal.Count(len(foreign)-1, "other file")
	}
	r.passOver(Place{Path: r.Path(foreign[0].Path)}, "its keys are not checked, because its program is not in Python%s", more)
}

// reportMismatches warns once of each SDK that files import and that is outside its pin.
func (r *Run) reportMismatches(files []*workspace.File) {
	said := map[string]bool{}
	for _, f := range files {
		for _, x := range service.PinWarnings(f) {
			if !said[x.Message] {
				said[x.Message] = true
				r.warn(r.Place(f.Path, f.Text, x.Span.Start), "%s", x.Message)
			}
		}
	}
}
