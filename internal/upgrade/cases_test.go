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
	"github.com/infra-lsp/infra-lsp/internal/python/upgradeimpact"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

var update = flag.Bool("update", false, "rewrite the expected files in testdata/upgrade")

// TestCases runs testdata/upgrade. A case compares the outlines "old" and "new", or the two pinned environments that
// "versions" names, and then an SDK in them. Each line of its Python and YAML files that is affected says by what, as in
// "#@ property-removed"; "?" marks a warning. "changes", "messages", "fixed/NAME" and "unsafe/NAME" are expected
// results. A file without "fixed/NAME" must get no safe fix, and one without "unsafe/NAME" no other.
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
		if parts[f.Name] = string(f.Data); strings.Contains(f.Name, ".") && !strings.Contains(f.Name, "/") {
			program[f.Name] = string(f.Data)
		}
	}
	var before, after *catalog.Package
	got := map[string]string{}
	if versions := strings.Fields(parts["versions"]); len(versions) == 3 {
		before, after = evaltest.Catalog(t, versions[0]).Package(versions[2]), evaltest.Catalog(t, versions[1]).Package(versions[2])
	} else {
		before, after = release(t, "1.0.0", parts["old"]).Package, release(t, "2.0.0", parts["new"]).Package
		d, err := upgrade.Compare(before, after)
		must(t, err)
		got["changes"] = describe(d.Changes())
	}
	fixed, probable := maps.Clone(program), impacts(t, before, after, program, true)
	safe := impacts(t, before, after, program, false)
	for _, name := range slices.Sorted(maps.Keys(program)) {
		checkMarkers(t, name, program[name], safe[name])
		got["messages"] += messages(name, program[name], safe[name])
		fixed[name] = applyFixes(t, name, program[name], safe[name], false)
		got["fixed/"+name], got["unsafe/"+name] = fixed[name], applyFixes(t, name, program[name], probable[name], true)
		for result, from := range map[string]string{"fixed/" + name: program[name], "unsafe/" + name: fixed[name]} {
			if _, expected := parts[result]; got[result] != from && !expected {
				t.Errorf("there is no %s:\n%s", result, udiff.Unified("before", "after", from, got[result]))
			}
		}
	}
	for _, found := range impacts(t, before, after, fixed, false) {
		if edits, _ := upgrade.Edits(found, false); len(edits) > 0 {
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

func impacts(t *testing.T, before, after *catalog.Package, files map[string]string, unsafe bool) map[string][]finding.Finding {
	t.Helper()
	d, err := upgrade.Between(before, after)
	must(t, err)
	found, project := map[string][]finding.Finding{}, evaltest.New(alone{before}, files)
	var names []string
	var targets []*index.Source
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasSuffix(name, ".py") {
			names, targets = append(names, name), append(targets, project.File(name))
			continue
		}
		file := stack.File{Text: files[name], IsManifest: name == "Pulumi.yaml", Packages: []*catalog.Package{before}}
		found[name] = d.StackImpacts(file, func(int, string) bool { return false })
	}
	for i, there := range upgradeimpact.Files(d, project.Program, targets, unsafe) {
		found[names[i]] = there
	}
	return found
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
func applyFixes(t *testing.T, name, content string, found []finding.Finding, unsafe bool) string {
	t.Helper()
	edits, left := upgrade.Edits(found, unsafe)
	fixed, err := text.Apply(content, edits)
	must(t, err)
	if fault := workspace.FaultIn(name, fixed); fault != nil {
		t.Errorf("%s in:\n%s", fault.Message, fixed)
	}
	unfixed := slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return upgrade.IsFixed(f, unsafe) })
	for i, f := range left {
		if was, is := content[unfixed[i].Span.Start:unfixed[i].Span.End], fixed[f.Span.Start:f.Span.End]; was != is && unfixed[i].Rule != string(upgrade.APIChanged) {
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
	if want := "acme.Tree.root" + strings.Repeat(".left", 60) + ".leaf"; len(d.Changes()) != 1 || d.Changes()[0].Name != want {
		t.Errorf("got\n%s", describe(d.Changes()))
	}
}
