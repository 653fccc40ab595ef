package lint_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// TestErrorsAreWhatTheRuntimeRaises runs each line of testdata/check/runtime.txtar under the real pulumi
// package, with mocks for the engine. A line must get an error if it raises there, and only then.
func TestErrorsAreWhatTheRuntimeRaises(t *testing.T) {
	archive := readArchive(t, "check", "runtime.txtar")
	runner, prelude, lines := string(archive.Files[0].Data), string(archive.Files[1].Data), string(archive.Files[2].Data)
	output, err := exec.Command(testenv.Bin(t, "current", "python"), "-c", runner, prelude, lines).Output()
	verdicts, cases := strings.Fields(string(output)), slices.Collect(strings.Lines(lines))
	if err != nil || len(verdicts) != len(cases) {
		t.Fatalf("got %d verdicts for %d lines: %v", len(verdicts), len(cases), err)
	}
	for i, line := range cases {
		p, s := evaltest.Single(evaltest.Catalog(t, "current"), prelude+line)
		findings := lint.File(p, s, lint.Options{})
		hasError := slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity == finding.Error })
		if hasError != (verdicts[i] == "raises") {
			t.Errorf("%s%s, and has the findings %+v", line, verdicts[i], findings)
		}
	}
}
