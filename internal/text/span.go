// Package text has the spans, edits and lines of a file in any language. Positions are byte offsets into UTF-8.
package text

// Span is the half-open byte range [Start, End).
type Span struct{ Start, End int }

// Contains reports whether offset lies in s or touches its end, as a cursor does.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset <= s.End }

// Covers reports whether inner lies wholly in s.
func (s Span) Covers(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }
