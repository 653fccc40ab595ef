package upgrade

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// SafeEdits returns the edits of the findings' safe fixes, in order, and the findings that have none,
// moved to where they are once the edits are applied.
func SafeEdits(findings []finding.Finding) (edits []text.Edit, left []finding.Finding) {
	for _, f := range findings {
		if len(f.Fixes) > 0 && f.Fixes[0].Safe {
			edits = append(edits, f.Fixes[0].Edits...)
		} else {
			left = append(left, f)
		}
	}
	slices.SortStableFunc(edits, text.CompareEdits)
	// One value can serve several places, and the indentation of a list's element can lie in what the
	// fix of a list inside it deletes.
	var merged []text.Edit
	for _, e := range slices.Compact(edits) {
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

// moved returns where a range is after the edits.
func moved(s text.Span, edits []text.Edit) text.Span {
	to := s
	for _, e := range edits {
		if e.Start <= s.Start && (e.Start < s.Start || e.End == e.Start) {
			to.Start += len(e.Text) - (min(e.End, s.Start) - e.Start)
		}
		if e.Start < s.End {
			to.End += len(e.Text) - (min(e.End, s.End) - e.Start)
		}
	}
	to.End = max(to.Start, to.End)
	return to
}
