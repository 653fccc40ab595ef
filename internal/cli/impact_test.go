package cli

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

var update = flag.Bool("update", false, "rewrite what testdata/impact expects")

// impactPrelude is the first line of each Python file in testdata/impact.
const impactPrelude = "import pulumi, pulumi_aws as aws, pulumi_gcp as gcp; from pulumi import Alias, ResourceOptions\n"

// impactCase is two versions of a folder.
type impactCase struct{ old, new map[string]string }

// readImpactCase takes the files below name. A line that starts with "<" is only in the old version, and one with ">"
// only in the new. A file of which one version has no line is not in that version.
func readImpactCase(archive *txtar.Archive, name string) impactCase {
	c := impactCase{map[string]string{}, map[string]string{}}
	for _, f := range archive.Files {
		path, ok := strings.CutPrefix(f.Name, name+"/")
		if !ok || path == "want" {
			continue
		}
		for mark, version := range map[string]map[string]string{"<": c.old, ">": c.new} {
			for line := range strings.Lines(string(f.Data)) {
				if rest, isOwn := strings.CutPrefix(line, mark); isOwn || !strings.ContainsAny(line[:1], "<>") {
					version[path] += rest
				}
			}
			if version[path] != "" && strings.HasSuffix(path, ".py") {
				version[path] = impactPrelude + version[path]
			}
		}
	}
	return c
}

// write returns the folder of the new version, which has the old one beside it.
func (c impactCase) write(t *testing.T) string {
	root := t.TempDir()
	for side, files := range map[string]map[string]string{"old": c.old, "new": c.new} {
		for name, text := range files {
			path := filepath.Join(root, side, filepath.FromSlash(name))
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	return filepath.Join(root, "new")
}

func runIn(t *testing.T, dir string, out *bytes.Buffer) *Run {
	o := workspace.Options{Dir: dir, Flags: project.Settings{SitePackages: []string{testenv.SitePackages(t, "current")}}}
	return NewRun(t.Context(), o, []string{"."}, nil, terminal.NewStream(out), terminal.NewStream(new(bytes.Buffer)))
}

func impactOf(t *testing.T, dir string, fix bool) (report impactReport) {
	var out bytes.Buffer
	runIn(t, dir, &out).Impact(ImpactOptions{Old: "../old", Path: ".", Fix: fix, Format: "json"})
	if err := json.Unmarshal(out.Bytes(), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

func (d impactReport) summary() string {
	var b strings.Builder
	for _, m := range slices.Concat(d.Errors, d.Warnings) {
		fmt.Fprintf(&b, "%s: %s\n", m.Place, strings.SplitAfter(m.Message, " is not installed")[0])
	}
	for _, f := range d.Findings {
		fmt.Fprintf(&b, "%s:%d: %s[%s] %s\n", f.Path, f.Line, f.Severity, f.Rule, f.Message)
		for _, related := range f.Related {
			fmt.Fprintf(&b, "  %s:%d: %s\n", related.Path, related.Line, related.Message)
		}
		if f.NoFix != "" {
			fmt.Fprintf(&b, "  no fix: %s\n", f.NoFix)
		}
	}
	for _, u := range d.Unknown {
		fmt.Fprintf(&b, "not compared: %s\n", u)
	}
	fmt.Fprintf(&b, "%d compared\n", d.Compared)
	return b.String()
}

// eachImpactCase runs test on each case in testdata/impact, with its "want" file.
func eachImpactCase(t *testing.T, test func(t *testing.T, c impactCase, want *txtar.File)) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "impact", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, f := range archive.Files {
			if name, ok := strings.CutSuffix(f.Name, "/want"); ok {
				t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+name, func(t *testing.T) { test(t, readImpactCase(archive, name), &archive.Files[i]) })
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// TestImpact compares the report, and if there is a fix the lines that it writes and the report after it.
func TestImpact(t *testing.T) {
	eachImpactCase(t, func(t *testing.T, c impactCase, want *txtar.File) {
		dir := c.write(t)
		report := impactOf(t, dir, false)
		got := report.summary()
		if slices.ContainsFunc(report.Findings, func(f impactFinding) bool { return len(f.Fixes) > 0 }) {
			after := impactOf(t, dir, true)
			for _, name := range slices.Sorted(maps.Keys(c.new)) {
				fixed, _ := os.ReadFile(filepath.Join(dir, name))
				for _, e := range udiff.Lines(c.new[name], string(fixed)) {
					for line := range strings.Lines(e.New) {
						got += "fix in " + name + ": " + line
					}
				}
			}
			got += after.summary()
		}
		if *update {
			want.Data = []byte(got)
		} else if got != string(want.Data) {
			t.Error(udiff.Unified("want", "got", string(want.Data), got))
		}
	})
}
