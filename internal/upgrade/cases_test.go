package upgrade_test

import (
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

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/python/upgradeimpact"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

var update = flag.Bool("update", false, "rewrite the expected files in testdata/upgrade")

// TestCases runs testdata/upgrade. A case compares the outlines "old" and "new", or the two pinned
// environments that "versions" names. Each line of its Python files that is affected says by what, as in
// "#@ property-removed"; "?" marks a warning. "changes", "messages" and "fixed/NAME" are expected
// results; a file without "fixed/NAME" must get no fix.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "upgrade", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) { runCase(t, path) })
	}
}

func runCase(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	must(t, err)
	parts, program := map[string]string{}, map[string]string{}
	for _, f := range archive.Files {
		if parts[f.Name] = string(f.Data); strings.HasSuffix(f.Name, ".py") && !strings.HasPrefix(f.Name, "fixed/") {
			program[f.Name] = string(f.Data)
		}
	}
	var d *upgrade.Diff
	if versions := strings.Fields(parts["versions"]); len(versions) == 2 {
		d = compareEnvs(t, versions[0], versions[1])
	} else {
		d, err = upgrade.Compare(release(t, "1.0.0", parts["old"]).Package, release(t, "2.0.0", parts["new"]).Package)
		must(t, err)
	}
	got := map[string]string{"changes": describe(d.Changes)}
	fixed := maps.Clone(program)
	for i, found := range impacts(d, program) {
		name := slices.Sorted(maps.Keys(program))[i]
		checkMarkers(t, name, program[name], found)
		got["messages"] += messages(name, program[name], found)
		fixed[name] = applyFixes(t, program[name], found)
		if got["fixed/"+name] = fixed[name]; fixed[name] != program[name] && parts["fixed/"+name] == "" {
			t.Errorf("%s is changed:\n%s", name, udiff.Unified("before", "after", program[name], fixed[name]))
		}
	}
	for _, found := range impacts(d, fixed) {
		if edits, _ := upgrade.SafeEdits(found); len(edits) > 0 {
			t.Errorf("a second run changes more: %v", edits)
		}
	}
	for i, f := range archive.Files {
		if text, isResult := got[f.Name]; isResult && *update {
			archive.Files[i].Data = []byte(text)
		} else if isResult && text != string(f.Data) {
			t.Errorf("%s differs:\n%s", f.Name, udiff.Unified("want", "got", string(f.Data), text))
		}
	}
	if *update {
		must(t, os.WriteFile(path, txtar.Format(archive), 0o600))
	}
}

// alone is a catalog of one package.
type alone struct{ pkg *catalog.Package }

func (c alone) Packages() []*catalog.Package { return []*catalog.Package{c.pkg} }

func (c alone) Package(name string) *catalog.Package {
	if name == c.pkg.Import {
		return c.pkg
	}
	return nil
}

func impacts(d *upgrade.Diff, files map[string]string) [][]finding.Finding {
	project := evaltest.New(alone{d.Old}, files)
	var targets []*index.Source
	for _, name := range slices.Sorted(maps.Keys(files)) {
		targets = append(targets, project.File(name))
	}
	return upgradeimpact.Files(d, project.Program, targets)
}

func describe(changes []upgrade.Change) string {
	var b strings.Builder
	for _, c := range changes {
		fmt.Fprintf(&b, "%s%s %s: %s\n", map[bool]string{true: "! "}[c.Breaking], c.Kind, c.Name, c.Message)
	}
	return b.String()
}

func checkMarkers(t *testing.T, name, content string, found []finding.Finding) {
	t.Helper()
	byLine := map[int][]string{}
	for _, f := range found {
		line, _ := text.NewLines(content).Position(f.Span.Start)
		byLine[line] = append(byLine[line], f.Rule+map[finding.Severity]string{finding.Warning: "?"}[f.Severity])
	}
	for i, line := range strings.Split(content, "\n") {
		if _, want, _ := strings.Cut(line, "#@"); !slices.Equal(strings.Fields(want), byLine[i+1]) {
			t.Errorf("%s:%d: got %q for: %s", name, i+1, byLine[i+1], line)
		}
	}
}

func messages(name, text string, found []finding.Finding) string {
	var b strings.Builder
	for _, f := range found {
		fmt.Fprintf(&b, "%s: %s: %s", name, text[f.Span.Start:f.Span.End], f.Message)
		for _, fix := range f.Fixes {
			fmt.Fprintf(&b, " [%s]", fix.Title)
		}
		b.WriteString("\n")
	}
	return b.String()
}

// applyFixes also checks that the findings which are left still start at the same text.
func applyFixes(t *testing.T, content string, found []finding.Finding) string {
	t.Helper()
	edits, left := upgrade.SafeEdits(found)
	fixed, err := text.Apply(content, edits)
	must(t, err)
	if faults := syntax.Parse(fixed).Errors; len(faults) > 0 {
		t.Errorf("%s in:\n%s", faults[0].Message, fixed)
	}
	unfixed := slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return len(f.Fixes) > 0 && f.Fixes[0].Safe })
	for i, f := range left {
		if was, is := content[unfixed[i].Span.Start:unfixed[i].Span.End], fixed[f.Span.Start:f.Span.End]; was != is {
			t.Errorf("a finding at %q has moved to %q", was, is)
		}
	}
	return fixed
}

func TestSharedTypesAreComparedOnce(t *testing.T) {
	// Each level holds the next twice, so 2^60 paths lead to the last.
	outline := "resource Tree\n  root L0\n"
	for i := range 60 {
		outline += fmt.Sprintf("type L%d\n  left L%d\n  right L%[2]d\n  up L0\n", i, i+1)
	}
	d, err := upgrade.Compare(release(t, "1", outline+"type L60\n  leaf string\n  kept string\n").Package, release(t, "2", outline+"type L60\n  kept string\n").Package)
	must(t, err)
	if want := "acme.Tree.root" + strings.Repeat(".left", 60) + ".leaf"; len(d.Changes) != 1 || d.Changes[0].Name != want {
		t.Errorf("got\n%s", describe(d.Changes))
	}
}
