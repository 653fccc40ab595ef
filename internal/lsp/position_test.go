package lsp

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

func TestPositions(t *testing.T) {
	const text = "aé😀b\r\nc\rd\n\ne"
	for _, c := range []struct {
		encoding   encoding
		line, char uint32
		before     string
		exact      bool
	}{
		{"utf-8", 0, 7, "aé😀", true},
		{"utf-16", 0, 4, "aé😀", true},
		{"utf-32", 0, 3, "aé😀", true},
		{"utf-8", 0, 2, "a", false},      // inside a character
		{"utf-16", 0, 3, "aé", false},    // inside a surrogate pair
		{"utf-16", 0, 99, "aé😀b", false}, // past the line
		{"utf-16", 1, 0, "aé😀b\r\n", true},
		{"utf-16", 2, 1, "aé😀b\r\nc\rd", true},
		{"utf-16", 3, 1<<32 - 1, "aé😀b\r\nc\rd\n", false},
		{"utf-16", 4, 1, text, true},
		{"utf-16", 1<<32 - 1, 0, text, false}, // past the text
	} {
		m, p := newMapper(text, c.encoding), protocol.Position{Line: c.line, Character: c.char}
		if got := text[:m.offset(p)]; got != c.before {
			t.Errorf("%s %v comes after %q, want %q", c.encoding, p, got, c.before)
		}
		if got := m.position(len(c.before)); (got == p) != c.exact {
			t.Errorf("%s: the position after %q is %v; asked for %v", c.encoding, c.before, got, p)
		}
	}
}

func TestPositionsRoundTrip(t *testing.T) {
	testenv.SeedRapid()
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("a\r\né€😀\u2028\f"))).Draw(t, "text")
		m := newMapper(text, rapid.SampledFrom([]encoding{"utf-8", "utf-16", "utf-32"}).Draw(t, "encoding"))
		for offset := range text + "." {
			want := offset
			if offset > 0 && strings.HasPrefix(text[offset-1:], "\r\n") {
				want--
			}
			if got := m.offset(m.position(offset)); got != want {
				t.Fatalf("offset %d came back as %d", offset, got)
			}
		}
	})
}

func TestPositionsOnLongLines(t *testing.T) {
	for _, e := range []encoding{"utf-8", "utf-16", "utf-32"} {
		for indent := range 11 { // moves the marks through each byte of the pattern
			line := strings.Repeat(" ", indent) + strings.Repeat("aé€😀\xff", markGap/4)
			m := newMapper("é\n"+line, e)
			for column := range line + "." {
				want := protocol.Position{Line: 1, Character: m.measure(line[:column])}
				if got := m.position(len("é\n") + column); got != want {
					t.Fatalf("%s: byte %d of %q is at %v, want %v", e, column, line, got, want)
				}
			}
		}
	}
}

func TestReplacedKeepsTheLines(t *testing.T) {
	texts := rapid.StringOf(rapid.RuneFrom([]rune("a\r\n")))
	testenv.SeedRapid()
	rapid.Check(t, func(t *rapid.T) {
		content := texts.Draw(t, "content")
		start := rapid.IntRange(0, len(content)).Draw(t, "start")
		span := text.Span{Start: start, End: rapid.IntRange(start, len(content)).Draw(t, "end")}
		m := newMapper(content, "utf-8").replaced(span, texts.Draw(t, "insert"))
		if got, want := m.starts(), newMapper(m.text, "utf-8").starts(); !slices.Equal(got, want) {
			t.Fatalf("the lines of %q start at %v, want %v", m.text, got, want)
		}
	})
}
