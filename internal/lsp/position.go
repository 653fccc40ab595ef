package lsp

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// encoding is the unit in which the client counts columns.
type encoding = protocol.PositionEncodingKind

// chooseEncoding takes the client's favourite among those that the protocol defines.
func chooseEncoding(offered []encoding) encoding {
	known := []encoding{protocol.PositionEncodingKindUTF8, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32}
	for _, e := range offered {
		if slices.Contains(known, e) {
			return e
		}
	}
	return protocol.PositionEncodingKindUTF16
}

// A mapper converts between byte offsets and protocol positions in one text. Lines end at LF, CRLF
// or CR. It is safe for concurrent use.
type mapper struct {
	text     string
	encoding encoding
	starts   func() []int // the offset of each line
	marks    func() []mark
}

// A mark is the length of the text before an offset, in the client's units. There is one about every
// markGap bytes, so that thousands of places on one long line are not each measured from its start.
type mark struct {
	offset int
	units  uint32
}

const markGap = 256

func newMapper(text string, e encoding) *mapper {
	m := &mapper{text: text, encoding: e}
	m.starts = sync.OnceValue(func() []int { return appendLineStarts([]int{0}, text, 0, len(text)) })
	m.marks = sync.OnceValue(m.placeMarks)
	return m
}

// placeMarks puts mark i at the start of the character that holds byte i*markGap.
func (m *mapper) placeMarks() []mark {
	var marks []mark
	for at := (mark{}); at.offset <= len(m.text); {
		r, size := utf8.DecodeRuneInString(m.text[at.offset:])
		size = max(size, 1) // the end of the text may need a mark too
		if at.offset+size > len(marks)*markGap {
			marks = append(marks, at)
		}
		at = mark{at.offset + size, at.units + m.width(r, size)}
	}
	return marks
}

// appendLineStarts appends the start of each line that follows a line end in text[from:to].
func appendLineStarts(starts []int, text string, from, to int) []int {
	for i := from; i < to; i++ {
		if c := text[i]; c == '\n' || c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// replaced returns the mapper of the text with insert in place of span. It scans only the new part,
// because a migration comes back from the editor as thousands of changes in one message.
func (m *mapper) replaced(span text.Span, insert string) *mapper {
	text, old := m.text[:span.Start]+insert+m.text[span.End:], m.starts()
	from := max(0, span.Start-1) // the change may join or split a CRLF
	starts := append(make([]int, 0, len(old)+1), old[:sort.SearchInts(old, from+1)]...)
	starts = appendLineStarts(starts, text, from, span.Start+len(insert))
	for _, start := range old[sort.SearchInts(old, span.End+1):] {
		starts = append(starts, start+len(text)-len(m.text))
	}
	changed := newMapper(text, m.encoding)
	changed.starts = func() []int { return starts }
	return changed
}

// width is the number of columns of r, which takes size bytes.
func (m *mapper) width(r rune, size int) uint32 {
	switch {
	case m.encoding == protocol.PositionEncodingKindUTF8:
		return uint32(size)
	case m.encoding == protocol.PositionEncodingKindUTF16 && r > 0xFFFF:
		return 2
	}
	return 1
}

// offset never fails: past the end of its line or of the text, p means that end, and inside a
// character it means the character's start.
func (m *mapper) offset(p protocol.Position) int {
	starts := m.starts()
	if uint64(p.Line) >= uint64(len(starts)) {
		return len(m.text)
	}
	at := starts[p.Line]
	for left := p.Character; at < len(m.text); {
		r, size := utf8.DecodeRuneInString(m.text[at:])
		if r == '\n' || r == '\r' || m.width(r, size) > left {
			break
		}
		left -= m.width(r, size)
		at += size
	}
	return at
}

func (m *mapper) position(offset int) protocol.Position {
	offset = max(0, min(offset, len(m.text)))
	starts := m.starts()
	line := sort.SearchInts(starts, offset+1) - 1
	head := strings.TrimSuffix(m.text[starts[line]:offset], "\r") // offset may split a CRLF
	if len(head) <= markGap {                                     // most texts never need their marks
		return protocol.Position{Line: uint32(line), Character: m.measure(head)}
	}
	return protocol.Position{Line: uint32(line), Character: m.units(starts[line]+len(head)) - m.units(starts[line])}
}

// units is the length of the text before offset, line ends included.
func (m *mapper) units(offset int) uint32 {
	offset = min(offset, len(m.text))
	from := m.marks()[offset/markGap]
	return from.units + m.measure(m.text[from.offset:offset])
}

func (m *mapper) measure(text string) (columns uint32) {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		columns += m.width(r, size)
		text = text[size:]
	}
	return columns
}

// span takes the ends of r in either order.
func (m *mapper) span(r protocol.Range) text.Span {
	a, b := m.offset(r.Start), m.offset(r.End)
	return text.Span{Start: min(a, b), End: max(a, b)}
}

func (m *mapper) rangeOf(s text.Span) protocol.Range {
	return protocol.Range{Start: m.position(s.Start), End: m.position(s.End)}
}
