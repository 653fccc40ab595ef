package text

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// Lines maps offsets to lines, which end in LF, CRLF or CR. An offset outside the text counts as
// its nearest end.
type Lines struct {
	src    string
	starts []int
	// counts is the number of characters before every countStep-th byte, so that thousands of places on
	// one long line are not each counted from its start.
	counts memo.Value[[]int]
}

const countStep = 256

// NewLines indexes src.
func NewLines(src string) *Lines {
	starts := []int{0}
	for i := LineEnd(src, 0); i < len(src); i = LineEnd(src, i) {
		i += NewlineLen(src, i)
		starts = append(starts, i)
	}
	return &Lines{src: src, starts: starts}
}

// Position returns the line and column of offset, both from 1. Columns count characters.
func (l *Lines) Position(offset int) (line, column int) {
	offset = min(max(offset, 0), len(l.src))
	i := l.index(offset)
	if start := l.starts[i]; offset-start > countStep {
		return i + 1, l.charactersBefore(offset) - l.charactersBefore(start) + 1
	}
	return i + 1, characters(l.src[l.starts[i]:offset]) + 1
}

func (l *Lines) charactersBefore(offset int) int {
	counts := l.counts.Get(func() []int {
		counts := []int{0}
		for end := countStep; end <= len(l.src); end += countStep {
			counts = append(counts, counts[len(counts)-1]+characters(l.src[end-countStep:end]))
		}
		return counts
	})
	return counts[offset/countStep] + characters(l.src[offset-offset%countStep:offset])
}

// characters counts the characters that start in text, which may be cut inside one.
func characters(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}

// Line returns the line around offset, without its line end.
func (l *Lines) Line(offset int) Span {
	i := l.index(max(offset, 0))
	if i+1 == len(l.starts) {
		return Span{l.starts[i], len(l.src)}
	}
	return Span{l.starts[i], newlineStart(l.src, l.starts[i+1])}
}

func (l *Lines) index(offset int) int { return sort.SearchInts(l.starts, offset+1) - 1 }

// NextLineStart returns where the line after the one at offset starts, or the end of src.
func NextLineStart(src string, offset int) int {
	end := LineEnd(src, offset)
	return end + NewlineLen(src, end)
}

// newlineStart returns where the line end before lineStart begins.
func newlineStart(src string, lineStart int) int {
	if lineStart >= 2 && src[lineStart-2:lineStart] == "\r\n" {
		return lineStart - 2
	}
	return lineStart - 1
}

// NewlineLen returns the length of the line end at offset, or 0 if there is none.
func NewlineLen(src string, offset int) int {
	switch {
	case offset >= len(src) || src[offset] != '\n' && src[offset] != '\r':
		return 0
	case strings.HasPrefix(src[offset:], "\r\n"):
		return 2
	}
	return 1
}

// LineEnd returns the offset of the first line end from offset on, or len(src).
func LineEnd(src string, offset int) int {
	for offset < len(src) && src[offset] != '\n' && src[offset] != '\r' {
		offset++
	}
	return offset
}
