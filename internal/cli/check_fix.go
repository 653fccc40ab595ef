package cli

import (
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// maxMendRounds bounds how often a fix may bring the next finding to light, as a corrected key does for those inside it.
const maxMendRounds = 8

// checked is files with what a check has for each.
type checked struct {
	files   []*workspace.File
	results []service.Checked
}

// mend applies the fixes of a check in memory, round by round. It returns the prepared changes to the files on
// disk, and the check of their result.
func (r *Run) mend(first checked, o CheckOptions) (changes []*Change, last checked) {
	last = first
	for round := 1; round <= maxMendRounds; round++ {
		var step []*Change
		for _, result := range last.results {
			if result.Fix != nil {
				step = append(step, &Change{Change: *result.Fix})
			}
		}
		if step = r.prepare(step); len(step) == 0 {
			break
		}
		for _, c := range step {
			r.workspace.SetOverlay(c.File.Path, c.Text)
		}
		last = r.checkAgain(last, o)
	}
	for i, file := range last.files {
		if original := first.files[i]; file.Text != original.Text {
			c := &Change{Change: service.Change{File: original}}
			for _, e := range udiff.Lines(original.Text, file.Text) {
				c.Edits = append(c.Edits, text.Edit{Span: text.Span{Start: e.Start, End: e.End}, Text: e.New})
			}
			changes = append(changes, c)
		}
	}
	return r.prepare(changes), last
}

// checkAgain checks the same files in a new snapshot.
func (r *Run) checkAgain(before checked, o CheckOptions) checked {
	r.Snapshot = r.workspace.Snapshot(r.ctx)
	files := slices.Clone(before.files)
	r.each("Reading", len(files), func(i int) {
		if file, err := r.Snapshot.File(files[i].Path); err == nil {
			files[i] = file
		}
	})
	return r.checkFiles(files, o)
}

// writeFixes writes what mend has made, and returns the changes that were written with the check of what is on disk.
func (r *Run) writeFixes(first checked, o CheckOptions) ([]*Change, checked) {
	changes, last := r.mend(first, o)
	written, lost := r.write(changes), false
	for i, file := range last.files {
		if file.Text != first.files[i].Text && !slices.ContainsFunc(written, func(c *Change) bool { return c.File == first.files[i] }) {
			r.workspace.DropOverlay(file.Path)
			lost = true
		}
	}
	if lost {
		last = r.checkAgain(last, o)
	}
	return written, last
}

// fileDiff is the patch for one file in the JSON of "check --diff".
type fileDiff struct {
	Path string `json:"path"`
	Diff string `json:"diff,omitempty"` // absent for a stack's file
}

func (r *Run) diffsOf(changes []*Change) (diffs []fileDiff) {
	for _, c := range changes {
		d := fileDiff{Path: r.Path(c.File.Path)}
		if !c.File.IsStack() {
			d.Diff = unified(d.Path, c.File.Text, c.Text, changedParts(c.File.Text, c.Edits))
		}
		diffs = append(diffs, d)
	}
	return diffs
}

// printFixes prints the patch. That of a stack's file would show its values, so its fixes are only listed.
func (r *Run) printFixes(changes []*Change, first checked) {
	for _, c := range changes {
		if !c.File.IsStack() {
			r.printPatch(c)
			continue
		}
		for _, x := range first.results[slices.Index(first.files, c.File)].Sole {
			at := r.Place(c.File.Path, c.File.Text, x.Span.Start)
			r.Err.Printf("%s %s (not in the patch, which would show the file's values)\n", terminal.Line(at.String()+":"), terminal.Line(x.Fixes[0].Title))
		}
	}
}
