package text

import (
	"fmt"
	"strings"
	"testing"
)

func TestApply(t *testing.T) {
	got, err := Apply("abcd", []Edit{{Span{3, 4}, ""}, {Span{1, 2}, "B"}, {Span{1, 1}, "1"}, {Span{1, 1}, "2"}, {Span{2, 2}, "3"}})
	if got != "a12B3c" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, spans := range [][2]Span{{{0, 2}, {1, 3}}, {{0, 2}, {1, 1}}, {{0, 1}, {0, 1}}, {{0, 1}, {3, 5}}, {{0, 1}, {3, 2}}} {
		if _, err := Apply("abcd", []Edit{{Span: spans[0]}, {Span: spans[1]}}); err == nil {
			t.Errorf("%v: no error", spans)
		}
	}
}

func TestLines(t *testing.T) {
	const src = "a\r\né😀b\rc\n\nd"
	lines := NewLines(src)
	for offset, want := range map[int]string{-1: "1:1 a", 1: "1:2 a", 9: "2:3 é😀b", 11: "3:1 c", 13: "4:1 ", 99: "5:2 d"} {
		line, column := lines.Position(offset)
		s := lines.Line(offset)
		if got := fmt.Sprintf("%d:%d %s", line, column, src[s.Start:s.End]); got != want {
			t.Errorf("%d: got %q, want %q", offset, got, want)
		}
	}
}

func TestColumnsOnALongLine(t *testing.T) {
	const before = "é\n"
	src := before + strings.Repeat("aé😀", 300)
	lines, want := NewLines(src), 1
	for offset := range src[len(before):] + " " {
		if line, column := lines.Position(len(before) + offset); line != 2 || column != want {
			t.Fatalf("byte %d is at %d:%d, want 2:%d", offset, line, column, want)
		}
		want++
	}
}
