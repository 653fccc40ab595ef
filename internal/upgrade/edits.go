package upgrade

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Edits returns the edits of the findings' safe fixes, or with unsafe of all their fixes, in order. It also returns
// the other findings, moved to where they are once the edits are applied.
func Edits(findings []finding.Finding, unsafe bool) (edits []text.Edit, left []finding.Finding) {
	taken := map[text.Edit]bool{}
	for _, f := range findings {
		if !IsFixed(f, unsafe) {
			left = append(left, f)
			continue
		}
		// One value or one import can serve several places.
		for _, e := range f.Fixes[0].Edits {
			if !taken[e] {
				edits, taken[e] = append(edits, e), true
			}
		}
	}
	slices.SortStableFunc(edits, text.CompareEdits)
	// The indentation of a list's element can lie in what the fix of a list inside it deletes.
	var merged []text.Edit
	for _, e := range edits {
		if last := len(merged) - 1; last >= 0 && e.Start < merged[last].End && e.Text+merged[last].Text == "" {
			merged[last].End = max(merged[last].End, e.End)
		} else {
			merged = append(merged, e)
		}
	}
	for i := range left {
		left[i].Span, left[i].Fixes = moved(left[i].Span, merged), slices.Clone(left[i].Fixes)
		for j, fix := range left[i].Fixes {
			left[i].Fixes[j].Edits = slices.Clone(fix.Edits)
			for k, e := range fix.Edits {
				left[i].Fixes[j].Edits[k].Span = moved(e.Span, merged)
			}
		}
	}
	return merged, left
}

// IsFixed reports whether Edits has the fix of f.
func IsFixed(f finding.Finding, unsafe bool) bool {
	return len(f.Fixes) > 0 && (f.Fixes[0].Safe || unsafe)
}

// Original returns where a range of an edited text was before the edits, which are in order. What an edit wrote lies
// at what it replaced.
func Original(s text.Span, edits []text.Edit) text.Span {
	undo, shift := make([]text.Edit, len(edits)), 0
	for i, e := range edits {
		undo[i] = text.Edit{Span: text.Span{Start: e.Start + shift, End: e.Start + shift + len(e.Text)}, Text: strings.Repeat(" ", e.End-e.Start)}
		shift += len(e.Text) - (e.End - e.Start)
	}
	return moved(s, undo)
}

// moved returns where a range is after the edits.
func moved(s text.Span, edits []text.Edit) text.Span {
	start, end := s.Start, s.End
	for _, e := range edits {
		growth := len(e.Text) - (e.End - e.Start)
		switch {
		case e.End <= s.Start:
			start += growth
		case e.Start < s.Start:
			start -= s.Start - e.Start
		}
		switch {
		case e.Start >= s.End:
		case e.End <= s.End:
			end += growth
		default:
			end += e.Start + len(e.Text) - s.End
		}
	}
	return text.Span{Start: start, End: max(start, end)}
}
