package navigate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup/markertest"
)

// TestMarkers runs testdata/navigate. Each verb names an answer, and its argument is a part of that
// answer, or "-" where there is to be none. Lists of symbols must match in full.
func TestMarkers(t *testing.T) {
	markertest.Run(t, "navigate", func(t *testing.T, c markertest.Case) {
		for _, m := range c.Markers {
			got := answer(t, c, m.Verb)
			whole := m.Verb == "symbols" || m.Verb == "matching" || m.Argument == "-"
			if whole && got != m.Argument || !strings.Contains(got, m.Argument) {
				t.Errorf("%s %s, but got %s", m.Verb, m.Argument, got)
			}
		}
	})
}

func answer(t *testing.T, c markertest.Case, verb string) string {
	switch verb {
	case "symbols":
		return outline(t, Symbols(c.Program, c.Source))
	case "matching":
		return outline(t, Matching(Symbols(c.Program, c.Source), c.Options["query"]))
	case "definition":
		return definition(t, c)
	}
	signature, ok := SignatureAt(c.Program, c.Source, c.Offset, docs.Options{})
	switch {
	case ok && verb == "signature":
		return signature.Label + "\n" + signature.Doc
	case ok && verb == "active" && signature.Active >= 0:
		param := signature.Params[signature.Active]
		return "<" + signature.Label[param.Span.Start:param.Span.End] + "> " + param.Doc
	}
	return "-"
}

// definition returns "file: line" with the name in angle brackets, once it has found that line in the file.
func definition(t *testing.T, c markertest.Case) string {
	target, ok := Definition(c.Program, c.Source, c.Offset)
	if !ok {
		return "-"
	}
	data, err := os.ReadFile(target.Path)
	if err != nil {
		t.Fatal(err)
	}
	line := strings.Split(string(data), "\n")[target.Line]
	if line != target.LineText {
		t.Errorf("line %d is %q, not %q", target.Line, line, target.LineText)
	}
	marked := line[:target.Column] + "<" + line[target.Column:target.EndColumn] + ">" + line[target.EndColumn:]
	return filepath.Base(target.Path) + ": " + strings.TrimSpace(marked)
}

func outline(t *testing.T, symbols []Symbol) string {
	var parts []string
	for _, s := range symbols {
		if !s.Span.Covers(s.Selection) {
			t.Errorf("%s: the selection %v is outside %v", s.Name, s.Selection, s.Span)
		}
		part := fmt.Sprintf("%s (%s)", s.Name, s.Detail)
		if s.Children != nil {
			part += " [" + outline(t, s.Children) + "]"
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return "-"
	}
	return strings.Join(parts, ", ")
}
