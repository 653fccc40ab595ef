package cli

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// unified returns the difference between two versions of a file as "git apply" and "patch -p1" read it.
// The library gives up on a text with many changes, so it gets one changed part at a time.
func unified(path, before, after string, parts []part) string {
	label := func(prefix string) string {
		name := path
		if !filepath.IsAbs(path) {
			name = prefix + path
		}
		if terminal.Line(name) != name || strings.ContainsAny(name, "\t\"\\") {
			return strconv.Quote(name)
		}
		if strings.Contains(name, " ") {
			return name + "\t" // patch would end the name at the space
		}
		return name
	}
	from, to := lineStarts(before), lineStarts(after)
	var edits []udiff.Edit
	for _, p := range parts {
		start := from[p.before.Start]
		for _, e := range udiff.Lines(before[start:from[p.before.End]], after[to[p.after.Start]:to[p.after.End]]) {
			edits = append(edits, udiff.Edit{Start: start + e.Start, End: start + e.End, New: e.New})
		}
	}
	patch, _ := udiff.ToUnified(label("a/"), label("b/"), before, edits, udiff.DefaultContextLines) // The edits are its own.
	return patch
}

// part is a range of lines that edits change, counted from 0, and the range that it becomes. The lines
// are the same in a file's bytes as in its text.
type part struct{ before, after text.Span }

// changedParts returns the parts that edits change, with an untouched line between any two.
func changedParts(content string, edits []text.Edit) (parts []part) {
	line, at, added := 0, 0, 0
	for _, e := range slices.SortedStableFunc(slices.Values(edits), text.CompareEdits) {
		line += strings.Count(content[at:e.Start], "\n")
		if len(parts) == 0 || line > parts[len(parts)-1].before.End {
			parts = append(parts, part{text.Span{Start: line}, text.Span{Start: line + added}})
		}
		removed := strings.Count(content[e.Start:e.End], "\n")
		line, at, added = line+removed, e.End, added+strings.Count(e.Text, "\n")-removed
		last := &parts[len(parts)-1]
		last.before.End, last.after.End = line+1, line+1+added
	}
	return parts
}

// lineStarts returns the offset of each line, the one after the last line end included, and then the length.
func lineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return append(starts, len(text))
}

// printPatch prints a prepared change. A pipe gets the exact bytes, so that the patch applies; a terminal
// gets decoded text in colour, with control characters spelled out.
func (r *Run) printPatch(c *Change) {
	path := r.Path(c.File.Path)
	parts := changedParts(c.File.Text, c.Edits)
	if !r.Out.Terminal {
		r.Out.Printf("%s", unified(path, c.File.Disk.Data, string(c.Data), parts))
		return
	}
	for i, line := range strings.Split(strings.TrimSuffix(unified(path, c.File.Text, c.Text, parts), "\n"), "\n") {
		style := terminal.Plain
		switch {
		case i < 2:
			style = terminal.Bold
		case strings.HasPrefix(line, "@"):
			style = terminal.Cyan
		case strings.HasPrefix(line, "-"):
			style = terminal.Red
		case strings.HasPrefix(line, "+"):
			style = terminal.Green
		}
		r.Out.Printf("%s\n", r.Out.Paint(style, strings.TrimSuffix(line, "\r")))
	}
}

// printSource prints a file's bytes: as they are to a pipe, and with control characters spelled out to a terminal.
func (r *Run) printSource(data []byte) {
	if r.Out.Terminal {
		data = []byte(terminal.Text(strings.ReplaceAll(string(data), "\r\n", "\n")))
	}
	r.Out.Printf("%s", data)
}
