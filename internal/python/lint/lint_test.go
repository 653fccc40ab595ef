package lint_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Each archive in testdata/check is a project. A line with a finding ends in "#@ RULE TEXT", where TEXT
// is part of the message, and optionally " => LINE", the line after the first fix. Other lines have none.
// A line "off: RULE..." in the archive's comment switches rules off.
func TestMarkers(t *testing.T) {
	for _, name := range []string{"quiet", "findings", "evaluated", "calls", "resources", "cloud"} {
		archive := readArchive(t, "check", name+".txtar")
		files, markers := map[string]string{}, map[string]map[int]string{}
		for _, f := range archive.Files {
			files[f.Name], markers[f.Name] = stripMarkers(string(f.Data))
		}
		_, off, _ := strings.Cut(string(archive.Comment), "\noff: ")
		options := lint.Options{Enabled: func(rule string) bool { return !slices.Contains(strings.Fields(off), rule) }}
		p := evaltest.New(evaltest.Catalog(t, "current"), files)
		for _, f := range archive.Files {
			t.Run(name+"/"+f.Name, func(t *testing.T) { checkMarkers(t, p.Program, p.File(f.Name), options, markers[f.Name]) })
		}
	}
}

func stripMarkers(text string) (string, map[int]string) {
	lines, markers := strings.Split(text, "\n"), map[int]string{}
	for i, line := range lines {
		if code, marker, ok := strings.Cut(line, "  #@ "); ok {
			lines[i], markers[i+1] = code, marker
		}
	}
	return strings.Join(lines, "\n"), markers
}

func checkMarkers(t *testing.T, p *eval.Program, s *index.Source, options lint.Options, markers map[int]string) {
	lines := text.NewLines(s.Tree.Source)
	for _, f := range lint.File(p, s, options) {
		line, _ := lines.Position(f.Span.Start)
		marker, wantLine, hasFix := strings.Cut(markers[line], " => ")
		rule, text, _ := strings.Cut(marker, " ")
		if f.Rule != rule || !strings.Contains(f.Message, text) {
			t.Errorf("line %d: got %s: %s; want %q", line, f.Rule, f.Message, marker)
			continue
		}
		delete(markers, line)
		if hasFix {
			if got := strings.Split(fixed(t, s, f), "\n")[line-1]; got != wantLine {
				t.Errorf("line %d: the fix gives\n%s\nwant\n%s", line, got, wantLine)
			}
		}
	}
	for line, marker := range markers {
		t.Errorf("line %d: no finding, want %s", line, marker)
	}
}

// fixed returns the text of s after f's first fix.
func fixed(t *testing.T, s *index.Source, f finding.Finding) string {
	t.Helper()
	if len(f.Fixes) == 0 {
		t.Fatalf("no fix for: %s", f.Message)
	}
	text, err := text.Apply(s.Tree.Source, f.Fixes[0].Edits)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestOnlyFixesThatKeepTheRequestAreSafe(t *testing.T) {
	for call, want := range map[string]bool{
		`storage.Bucket("b", location="US", website={"notFoundPage": "a", "not_found_page": "b"})`: true,
		`storage.Bucket("b", location="US", website={"notFoundPage": f(), "not_found_page": "b"})`: false,
		`gcp.Provider("p", batching={"sendAfter": "a", "enableBatching": 1, "sendAfter": "b"})`:    false,
		`storage.Bucket("b", location="US", website={"notFoundPge": "a"})`:                         false,
		`storage.Bucket("b", location="US", forceDestroy=True)`:                                    false,
	} {
		p, s := evaltest.Single(evaltest.Catalog(t, "current"), "import pulumi_gcp as gcp\nfrom pulumi_gcp import storage\n"+call)
		findings := lint.File(p, s, lint.Options{})
		if len(findings) != 1 || len(findings[0].Fixes) == 0 || findings[0].Fixes[0].Safe != want {
			t.Errorf("%s: got %+v, want one fix with Safe = %v", call, findings, want)
		}
	}
}

// readArchive reads a file in a folder of testdata.
func readArchive(t *testing.T, folder, name string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(testenv.Root(), "testdata", folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}
