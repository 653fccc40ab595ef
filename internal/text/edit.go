package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Edit replaces a range of the source by Text. An empty range inserts.
type Edit struct {
	Span
	Text string
}

// CompareEdits orders edits by their place. Sort stably, so that insertions at one offset keep their order.
func CompareEdits(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

// Apply returns src with the edits made. They may come in any order; insertions at one offset keep
// theirs, and go before a replacement that starts there. Edits that overlap or leave src are an error.
func Apply(src string, edits []Edit) (string, error) {
	sorted := slices.Clone(edits)
	slices.SortStableFunc(sorted, CompareEdits)
	var b strings.Builder
	b.Grow(len(src))
	done := 0
	for _, e := range sorted {
		if e.Start < 0 || e.End < e.Start || e.End > len(src) {
			return "", fmt.Errorf("an edit of bytes %d to %d lies outside the %d bytes of the text", e.Start, e.End, len(src))
		}
		if e.Start < done {
			return "", fmt.Errorf("two edits overlap at byte %d", e.Start)
		}
		b.WriteString(src[done:e.Start])
		b.WriteString(e.Text)
		done = e.End
	}
	b.WriteString(src[done:])
	return b.String(), nil
}
