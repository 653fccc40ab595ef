package lint_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

var update = flag.Bool("update", false, "rewrite docs/rules from testdata/rules")

// elsewhere says where the manual describes the rules that other packages find.
var elsewhere = map[string]string{
	rules.UnknownConfig: "../stack-configuration.md",
	rules.MissingSDK:    "../configuration.md#missing-packages",
	rules.PinMismatch:   "../configuration.md#pins",
	rules.UnusedIgnore:  "../adopting.md#unused-ignore-comments",
	rules.ArgsClass:     "../migration.md",
}

// TestManual runs the example of each rule, and checks that docs/rules is made from those examples.
func TestManual(t *testing.T) {
	index := "# Rules\n\n[`infra-lsp check`](../cli.md#check) and the editor report the same findings. Errors and warnings fail a check.\n" +
		"The exception is `missing-sdk`: `check` reports it as an error, exits with 2, and does not let `--ignore` silence it.\n" +
		"Code that only a test runs is not checked by the rules about deployments, such as those on names, URNs and providers.\n\n" +
		"| Rule | Severity | Finds |\n|---|---|---|\n"
	for _, rule := range rules.All {
		link := elsewhere[rule.Name]
		if link == "" {
			link = rule.Name + ".md"
			t.Run(rule.Name, func(t *testing.T) { checkPage(t, link, rulePage(t, rule)) })
		}
		index += fmt.Sprintf("| [`%s`](%s) | %s | %s |\n", rule.Name, link, rule.Severity, rule.Summary)
	}
	checkPage(t, "README.md", index)
}

func rulePage(t *testing.T, rule rules.Rule) string {
	archive := readArchive(t, "rules", rule.Name+".txtar")
	wrong, right := string(archive.Files[0].Data), string(archive.Files[1].Data)
	// Further files of the archive lie beside the program. With a Pulumi.yaml they are a repository, which the page shows.
	// An example in wrong.yaml is a stack's file.
	check, beside, language, name := checkProgram, "", "python", "__main__.py"
	if filepath.Ext(archive.Files[0].Name) == ".yaml" {
		language, name = "yaml", "Pulumi.dev.yaml"
	}
	// One in wrong/Pulumi.yaml is a YAML program.
	if filepath.Base(archive.Files[0].Name) == "Pulumi.yaml" {
		check, name = checkRepository, "Pulumi.yaml"
	}
	if slices.ContainsFunc(archive.Files, func(f txtar.File) bool { return f.Name == "Pulumi.yaml" }) {
		check = checkRepository
		for _, f := range archive.Files[2:] {
			language := map[string]string{".py": "python", ".yaml": "yaml"}[filepath.Ext(f.Name)]
			beside += fmt.Sprintf("```%s\n# %s\n%s```\n\n", language, f.Name, f.Data)
		}
	}
	if findings := check(t, name, right, archive.Files[2:]); len(findings) > 0 {
		t.Errorf("right.py has findings: %+v", findings)
	}
	findings := check(t, name, wrong, archive.Files[2:])
	if len(findings) != 1 || findings[0].Rule != rule.Name || findings[0].Severity != rule.Severity {
		t.Fatalf("wrong.py has the findings %+v, want one %s", findings, rule.Severity)
	}
	remedy := "Write instead:"
	if f := findings[0]; len(f.Fixes) > 0 {
		remedy = "The quick fix gives:"
		if got, _ := text.Apply(wrong, f.Fixes[0].Edits); got != right {
			t.Errorf("the fix gives\n%s\nwant\n%s", got, right)
		}
	}
	return fmt.Sprintf("# %s\n\n%s\n\n%s```%s\n%s```\n\n```text\n%s: %s\n```\n\n%s\n\n```%s\n%s```\n\n%s\n",
		rule.Name, rule.Summary, beside, language, wrong, rule.Severity, findings[0].Message, remedy, language, right, strings.TrimSpace(string(archive.Comment)))
}

func checkProgram(t *testing.T, _, source string, beside []txtar.File) []finding.Finding {
	disk := fstest.MapFS{}
	for _, f := range beside {
		disk[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	p, s := evaltest.Single(evaltest.Catalog(t, "current"), source)
	return lint.File(p, s, lint.Options{Files: evaltest.Disk{MapFS: disk}})
}

// checkRepository checks source as a file of a folder, for the rules that look beyond one program.
func checkRepository(t *testing.T, name, source string, beside []txtar.File) []finding.Finding {
	dir := t.TempDir()
	files, err := txtar.FS(&txtar.Archive{Files: append(slices.Clip(beside), txtar.File{Name: name, Data: []byte(source)})})
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	f, err := workspace.New(workspace.Options{Dir: dir}).Snapshot(t.Context()).File(name)
	if err != nil {
		t.Fatal(err)
	}
	checked, err := service.Check(t.Context(), []*workspace.File{f}, service.CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return checked[0].Findings
}

func checkPage(t *testing.T, name, text string) {
	text = "<!-- Made from testdata/rules by: go test ./internal/python/lint -run Manual -update -->\n" + text
	path := filepath.Join(testenv.Root(), "docs", "rules", name)
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); string(got) != text {
		t.Errorf("docs/rules/%s is out of date; run this test with -update", name)
	}
}
