package cli

import (
	"bytes"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// signalling tells when something has been written to it.
type signalling struct {
	bytes.Buffer
	written chan struct{}
}

func (s *signalling) Write(data []byte) (int, error) {
	select {
	case s.written <- struct{}{}:
	default:
	}
	return s.Buffer.Write(data)
}

func TestProgressIsDrawnAndErased(t *testing.T) {
	screen := &signalling{written: make(chan struct{}, 1)}
	p := &progress{stream: terminal.NewStream(screen)}
	p.stream.Live = true
	stop := p.start("Reading", 3)
	<-screen.written
	stop()
	if got := screen.String(); !strings.Contains(got, "Reading 0/3") || !strings.HasSuffix(got, eraseLine) {
		t.Errorf("got %q", got)
	}
}

func TestUnifiedNames(t *testing.T) {
	for path, want := range map[string]string{"a.py": "--- a/a.py\n", "my app/a.py": "--- a/my app/a.py\t\n", "a\n.py": `--- "a/a\n.py"` + "\n"} {
		if got := unified(path, "a\n", "b\n", []part{{text.Span{End: 1}, text.Span{End: 1}}}); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to start with %q", got, want)
		}
	}
}

func TestUnifiedShowsOnlyWhatChanges(t *testing.T) {
	const block, blocks = "call(\n    old,\n    older,\n)\nkept\n", 500
	before := strings.Repeat(block, blocks) + "old"
	edits := []text.Edit{{Span: text.Span{Start: len(before) - 3, End: len(before)}, Text: "new\nlast"}}
	for i := range blocks {
		at := i*len(block) + strings.Index(block, "old")
		edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + len("old,\n    older")}, Text: "new"})
	}
	changed, _ := text.Apply(before, edits)
	patch := unified("a.py", before, changed, changedParts(before, edits))
	if want := "-    old,\n-    older,\n+    new,\n )\n kept\n"; strings.Count(patch, want) != blocks || !strings.Contains(patch, "+new\n+last\n\\ No newline") {
		t.Errorf("got\n%s", patch)
	}
}
