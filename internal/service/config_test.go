package service

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

const configPrelude = "import contextlib, os, sys, pulumi; config, stack = pulumi.Config(), pulumi.get_stack()\n"

// configCases returns the files of testdata/config/NAME.txtar by their first folder, or by their name if they have none.
func configCases(t *testing.T, name string) map[string]map[string]string {
	archive, err := txtar.ParseFile(filepath.Join(testenv.Root(), "testdata", "config", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]map[string]string{}
	for _, f := range archive.Files {
		name, path, _ := strings.Cut(f.Name, "/")
		if cases[name] == nil {
			cases[name] = map[string]string{"Pulumi.yaml": "name: shop\nruntime: python\n", ".git/HEAD": ""}
		}
		if cases[name][path] = string(f.Data); strings.HasSuffix(path, "__main__.py") {
			cases[name][path] = configPrelude + string(f.Data)
		}
	}
	return cases
}

// checkFolder writes files into a new folder, and returns that with the findings of each file that check takes.
func checkFolder(t *testing.T, w *workspace.Workspace, files map[string]string) (string, map[*workspace.File][]finding.Finding) {
	dir, archive := t.TempDir(), &txtar.Archive{}
	for name, data := range files {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(data)})
	}
	tree, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	snapshot, found := w.Snapshot(t.Context()), map[*workspace.File][]finding.Finding{}
	for _, path := range snapshot.WalkWithStacks([]string{dir}).Files {
		f, err := snapshot.File(path)
		if err != nil {
			t.Fatal(err)
		}
		found[f] = check(f, CheckOptions{}).Findings
	}
	return dir, found
}

func workspaceWithSDKs(t *testing.T) *workspace.Workspace {
	return workspace.New(workspace.Options{Flags: project.Settings{SitePackages: []string{testenv.SitePackages(t, "current")}}})
}

func TestConfigRules(t *testing.T) {
	w := workspaceWithSDKs(t)
	for name, files := range configCases(t, "rules") {
		t.Run(name, func(t *testing.T) {
			// As Windows saves them, the files must give the same.
			for _, form := range [][2]string{{"", "\n"}, {"\uFEFF", "\r\n"}} {
				saved, markers := maps.Clone(files), 0
				for path, data := range files {
					saved[path], markers = form[0]+strings.ReplaceAll(data, "\n", form[1]), markers+strings.Count(data, "#! ")
				}
				_, found := checkFolder(t, w, saved)
				for f, findings := range found {
					markers -= strings.Count(f.Text, "#! ")
					compareWithMarkers(t, f, findings)
				}
				if markers != 0 {
					t.Errorf("%d markers are in files that were not checked", markers)
				}
			}
		})
	}
}

func compareWithMarkers(t *testing.T, f *workspace.File, findings []finding.Finding) {
	lines := text.NewLines(f.Text)
	for _, x := range findings {
		line := lines.Line(x.Span.Start)
		_, marker, _ := strings.Cut(f.Text[line.Start:line.End], "#! ")
		marker, fixed, hasFix := strings.Cut(marker, " => ")
		kind, message, _ := strings.Cut(marker, ": ")
		if kind != fmt.Sprint(x.Severity, " ", x.Rule) || !strings.Contains(x.Message, message) || strings.Contains(x.Message, "hunter2") {
			t.Errorf("%s\nhas %s %s: %s", f.Text[line.Start:line.End], x.Severity, x.Rule, x.Message)
		} else if hasFix {
			result, _ := text.Apply(f.Text, append(x.Fixes, finding.Fix{})[0].Edits)
			if strings.Count(result, fixed) <= strings.Count(f.Text, fixed) {
				t.Errorf("the fix for %q gives\n%s", x.Message, result)
			}
		}
	}
	if want := strings.Count(f.Text, "#! "); len(findings) != want {
		t.Errorf("%s has %d findings, want %d: %+v", filepath.Base(f.Path), len(findings), want, findings)
	}
}

func TestReadsAreAskedOfTheStacksThatReachThem(t *testing.T) {
	w, cases := workspaceWithSDKs(t), configCases(t, "reach")
	shared := cases["shared"]
	delete(cases, "shared")
	names, args := slices.Sorted(maps.Keys(cases)), []string{"-B", filepath.Join(testenv.Root(), "testdata", "config", "run.py")}
	var blamed [][]string
	for _, name := range names {
		shared["__main__.py"] = configPrelude + "import helpers\n" + cases[name][""]
		dir, found := checkFolder(t, w, shared)
		args, blamed = append(args, dir), append(blamed, stacksInErrors(slices.Concat(slices.Collect(maps.Values(found))...)))
	}
	python := exec.Command(testenv.Bin(t, "current", "python"), args...)
	python.Stderr = t.Output()
	output, err := python.Output()
	var raising [][]string
	if err != nil || json.Unmarshal(output, &raising) != nil || len(raising) != len(names) {
		t.Fatalf("got %s, %v", output, err)
	}
	for i, name := range names {
		if strings.HasPrefix(name, "unknown-") && blamed[i] == nil {
			continue
		}
		if strings.HasPrefix(name, "unknown-") || !slices.Equal(blamed[i], raising[i]) {
			t.Errorf("%s raises in %q, and has errors for %q", name, raising[i], blamed[i])
		}
	}
}

func stacksInErrors(findings []finding.Finding) (stacks []string) {
	for _, stack := range []string{"dev", "eu.prod"} {
		if slices.ContainsFunc(findings, func(x finding.Finding) bool {
			return x.Severity == finding.Error && (strings.Contains(x.Message, `"`+stack+`"`) || strings.Contains(x.Message, "no stack can"))
		}) {
			stacks = append(stacks, stack)
		}
	}
	return stacks
}
