package lint_test

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var pythonRules = []string{
	rules.OutputAsValue, rules.OutputInString, rules.ConcatType, rules.InvalidCallback, rules.LateCallback, rules.InvalidComponent,
	rules.DroppedOptions, rules.UnknownName, rules.UnknownAttribute, rules.UnknownArgument, rules.MissingRequired, rules.IneffectiveOption,
	rules.UnregisteredOutputs,
}

// TestPythonRules checks the markers of each program in testdata/check/python.txtar, and runs it under the real pulumi
// package, with mocks for the engine. A program must raise if it has an error, and must not if it has no finding.
func TestPythonRules(t *testing.T) {
	archive := readArchive(t, "check", "python.txtar")
	runner, prelude := string(archive.Files[0].Data), string(archive.Files[1].Data)
	var programs []string
	for _, f := range archive.Files[2:] {
		programs = append(programs, strings.Split(string(f.Data), "\n\n")...)
	}
	output, err := exec.Command(testenv.Bin(t, "current", "python"), append([]string{"-c", runner, prelude}, programs...)...).Output()
	verdicts := strings.Fields(string(output))
	if err != nil || len(verdicts) != len(programs) {
		t.Fatalf("got %d verdicts for %d programs: %v", len(verdicts), len(programs), err)
	}
	options := lint.Options{Enabled: func(rule string) bool { return slices.Contains(pythonRules, rule) }}
	for i, program := range programs {
		t.Run("", func(t *testing.T) {
			source, markers := stripMarkers(prelude + program + "\n")
			p, s := evaltest.Single(evaltest.Catalog(t, "current"), source)
			findings := lint.File(p, s, options)
			hasError := slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity == finding.Error })
			if raises := verdicts[i] == "raises"; hasError && !raises || len(findings) == 0 && raises {
				t.Errorf("it %s, and has the findings %+v", verdicts[i], findings)
			}
			if checkMarkers(t, p, s, options, markers); t.Failed() {
				t.Log(program)
			}
		})
	}
}

func TestCoreMembersAreThoseOfThePackage(t *testing.T) {
	const script = `
import pulumi, pulumi.automation, pulumi.dynamic, pulumi.provider, importlib.metadata
print(importlib.metadata.version("pulumi"))
for owner in pulumi, pulumi.Output, pulumi.Config("a"), pulumi.Resource:
    print(*(name for name in dir(owner) if name[0] != "_"))`
	output, err := exec.Command(testenv.Bin(t, "current", "python"), "-c", script).Output()
	lines := strings.Split(string(output), "\n")
	if err != nil || lines[0] != core.Version {
		t.Fatalf("got version %s, want %s: %v", lines[0], core.Version, err)
	}
	for i, owner := range []string{"", "Output", "Config", "Resource"} {
		if got, want := slices.Sorted(slices.Values(core.Members(owner))), strings.Fields(lines[i+1]); !slices.Equal(got, want) {
			t.Errorf("%q has\n%q, want\n%q", owner, got, want)
		}
	}
}

func TestCoreSignaturesAreThoseOfThePackage(t *testing.T) {
	const script = `
import inspect, pulumi
for owner in pulumi, pulumi.Config, pulumi.Output, pulumi.StackReference:
    for name, f in inspect.getmembers(owner, inspect.isfunction):
        params = [p for p in inspect.signature(f).parameters.values() if p.name != "self"]
        print(f.__qualname__, sum(p.default is p.empty for p in params), *(p.name for p in params))`
	output, err := exec.Command(testenv.Bin(t, "current", "python"), "-c", script).Output()
	compared := 0
	for line := range strings.Lines(string(output)) {
		words := strings.Fields(line)
		if s, listed := core.SignatureOf(words[0]); listed {
			if compared++; words[1] != strconv.Itoa(s.Required) || !slices.Equal(words[2:], s.Names) {
				t.Errorf("got %v, and the package has %s", s, line)
			}
		}
	}
	if err != nil || compared < 29 {
		t.Errorf("compared %d signatures: %v", compared, err)
	}
}
