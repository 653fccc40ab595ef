package cli

import (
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
	said := map[string]bool{}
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

// reportOtherLanguages says once that the stacks of programs in other languages are not checked.
func (r *Run) reportOtherLanguages(files []*workspace.File) {
	foreign := slices.DeleteFunc(slices.Clone(files), func(f *workspace.File) bool {
		p := f.Project.Program
		return !f.IsStack() || p == nil || p.IsPython() || p.Runtime == "yaml"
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
