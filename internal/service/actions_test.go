package service

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

func documentWith(t *testing.T, text string) *Document {
	t.Helper()
	w, path := workspace.New(workspace.Options{}), filepath.Join(t.TempDir(), "a.py")
	w.SetOverlay(path, text)
	d, err := Analyze(w.Snapshot(t.Context())).Document(path)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func diagnosticWithFix(start, end int, replacement string, safe bool) finding.Finding {
	span := text.Span{Start: start, End: end}
	return finding.Finding{Span: span, Fixes: []finding.Fix{{Title: replacement, Safe: safe, Edits: []text.Edit{{Span: span, Text: replacement}}}}}
}

func resultOf(t *testing.T, a Action) string {
	t.Helper()
	changes, err := a.Changes()
	if err != nil {
		return err.Error()
	}
	text, err := text.Apply(changes[0].File.Text, changes[0].Edits)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestFixesOfDiagnostics(t *testing.T) {
	d := documentWith(t, "aa; bb; cc")
	diagnostics := []finding.Finding{
		diagnosticWithFix(8, 10, "safe", true),
		diagnosticWithFix(4, 6, "unsafe", false),
		diagnosticWithFix(0, 2, "first", true),
		diagnosticWithFix(1, 2, "overlapping", true),
	}
	if got := resultOf(t, d.fixAll(diagnostics)[0]); got != "first; bb; safe" {
		t.Errorf("fix-all gave %q", got)
	}
	fixes := d.quickFixes(diagnostics, text.Span{Start: 6, End: 6})
	if len(fixes) != 1 || resultOf(t, fixes[0]) != "aa; unsafe; cc" {
		t.Errorf("the quick fixes are %+v", fixes)
	}
	if got := documentWith(t, "aa; bb; cc(").fixAll(diagnostics); got != nil {
		t.Errorf("in a file with a syntax error, fix-all gave %+v", got)
	}
}

func TestFixThatBreaksTheSyntaxIsRefused(t *testing.T) {
	fix := documentWith(t, "aa").quickFixes([]finding.Finding{diagnosticWithFix(0, 2, "(", true)}, text.Span{})[0]
	if got := resultOf(t, fix); !strings.Contains(got, "would have a syntax error") {
		t.Errorf("got %q", got)
	}
}
