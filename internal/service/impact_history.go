package service

import (
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// history leads from the places of the old version to those of the present one.
type history struct {
	now, before *workspace.Snapshot
	edits       memo.Map[string, []udiff.Edit]
}

func textIn(s *workspace.Snapshot, path string) string {
	if f, err := s.File(path); err == nil {
		return f.Text
	}
	return ""
}

// trace returns where an old place is now, and whether its line is gone. Then that is where the line was.
func (h *history) trace(at model.Location) (offset int, gone bool) {
	offset = at.Span.Start
	for _, e := range h.edits.Get(at.Path, func() []udiff.Edit { return udiff.Lines(textIn(h.before, at.Path), textIn(h.now, at.Path)) }) {
		switch {
		case e.End <= at.Span.Start:
			offset += len(e.New) - (e.End - e.Start)
		case e.Start <= at.Span.Start:
			return offset - (at.Span.Start - e.Start), true
		}
	}
	return offset, false
}

// removal returns the first of the old places whose line is gone, preferring one in a file that is still there.
// Failing that it returns the first place.
func (h *history) removal(places ...model.Location) model.Location {
	gone := slices.DeleteFunc(slices.Clone(places), func(at model.Location) bool {
		if at.Path == "" {
			return true
		}
		_, gone := h.trace(at)
		return !gone
	})
	if i := slices.IndexFunc(gone, func(at model.Location) bool { _, err := h.now.File(at.Path); return err == nil }); i >= 0 {
		return gone[i]
	}
	return append(gone, places[0])[0]
}

// present returns the file and the range that stand for an old place. That is the old file if there is no other.
func (h *history) present(at model.Location) (f *workspace.File, span text.Span, gone bool) {
	f, err := h.now.File(at.Path)
	if err != nil {
		f, _ = h.before.File(at.Path)
		return f, at.Span, true
	}
	offset, gone := h.trace(at)
	if !gone {
		return f, text.Span{Start: offset, End: min(offset+at.Span.End-at.Span.Start, text.LineEnd(f.Text, offset))}, false
	}
	if offset >= len(f.Text) {
		offset = text.NewLines(f.Text).Line(max(len(f.Text)-1, 0)).Start
	}
	return f, text.Span{Start: offset, End: offset}, true
}
