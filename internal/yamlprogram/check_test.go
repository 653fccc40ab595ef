package yamlprogram_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/yamltest"
)

var update = flag.Bool("update", false, "rewrite the findings in testdata/yaml/check.txtar")

func check(p *yamlprogram.Program) []finding.Finding {
	found := p.Check(yamlprogram.CheckOptions{HasStacks: true})
	slices.SortStableFunc(found, func(a, b finding.Finding) int { return a.Span.Start - b.Span.Start })
	return found
}

func report(t *testing.T, name, source string) string {
	var b strings.Builder
	p := yamltest.Read(t, name, source)
	for _, f := range check(p) {
		line, _ := text.NewLines(source).Position(f.Span.Start)
		fmt.Fprintf(&b, "%d «%s» %s[%s] %s\n", line, source[f.Span.Start:f.Span.End], f.Severity, f.Rule, f.Message)
		for _, fix := range f.Fixes {
			fixed, err := text.Apply(source, fix.Edits)
			if err != nil || p.Document.Error == nil && yaml.Parse(fixed).Error != nil {
				t.Errorf("%q breaks the file: %v\n%s", fix.Title, err, fixed)
			}
			fmt.Fprintf(&b, "    %s\n", fix.Title)
			for _, changed := range strings.Split(udiff.Unified("", "", source, fixed), "\n")[2:] {
				if strings.HasPrefix(changed, "+") {
					fmt.Fprintf(&b, "    %s\n", strings.TrimSuffix(changed, "\r"))
				}
			}
			if strings.Contains(source, "\r") && strings.Count(fixed, "\r\n") != strings.Count(fixed, "\n") {
				t.Errorf("%q mixes line ends", fix.Title)
			}
		}
	}
	for _, m := range p.Missing {
		fmt.Fprintln(&b, m.Message)
	}
	return b.String()
}

func cases(t *testing.T) *txtar.Archive {
	archive, err := txtar.ParseFile(yamltest.Path("check.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestFindings(t *testing.T) {
	archive := cases(t)
	for i := 0; i < len(archive.Files); i += 2 {
		name, source, want := archive.Files[i].Name, string(archive.Files[i].Data), &archive.Files[i+1].Data
		if *update {
			*want = []byte(report(t, name, source))
		}
		for _, saved := range []string{source, "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")} {
			if got := report(t, name, saved); got != string(*want) {
				t.Errorf("%s:\n%s", name, udiff.Unified("want", "got", string(*want), got))
			}
		}
	}
	if *update {
		if err := os.WriteFile(yamltest.Path("check.txtar"), txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// TestHalfTyped cuts each program short at every third character.
func TestHalfTyped(t *testing.T) {
	for _, f := range cases(t).Files {
		for end := 0; !strings.HasSuffix(f.Name, ".out") && end < len(f.Data); end += 3 {
			source := string(f.Data[:end])
			for _, found := range check(yamltest.Read(t, f.Name, source)) {
				if found.Span.Start < 0 || found.Span.End < found.Span.Start || found.Span.End > end {
					t.Fatalf("%+v lies outside\n%s", found, source)
				}
			}
		}
	}
}

func TestNamesThatAreNotDeclared(t *testing.T) {
	const none = finding.Hint
	for _, c := range []struct {
		reference          string
		stacks, unseenKeys bool
		want               finding.Severity
	}{
		{"zone", true, false, finding.Error},
		{"zone", true, true, none},
		{"zone", false, false, finding.Information},
		{"zone.id", false, false, finding.Warning},
		{"HOME", false, false, finding.Warning},
		{"domian", false, false, finding.Error},
		{"domian", true, true, finding.Warning},
		{"shop:region", false, false, none},
	} {
		p := yamltest.Read(t, "Main.yaml", "variables:\n  domain: a\n  b: ${"+c.reference+"}\n")
		got := append(p.Check(yamlprogram.CheckOptions{HasStacks: c.stacks, MaySet: func(string) bool { return c.unseenKeys }}), finding.Finding{Severity: none})
		if got[0].Severity != c.want {
			t.Errorf("%+v gives %+v", c, got[0])
		}
	}
}

func TestBounds(t *testing.T) {
	chain := func(n int, value string) string {
		source := "outputs:\n  o: {fn::toJSON: \"${v0}\"}\nvariables:\n"
		for i := range n {
			source += fmt.Sprintf("  v%d: %s\n", i, strings.ReplaceAll(value, "NEXT", fmt.Sprintf("${v%d}", i+1)))
		}
		return source + fmt.Sprintf("  v%d: some text\n", n)
	}
	for name, source := range map[string]string{
		"lists that double": chain(100, `["NEXT", "NEXT"]`),
		"text that doubles": chain(100, "NEXTNEXT"),
		"a long chain":      chain(2000, "NEXT"),
		"deep lists":        "variables:\n  v: " + strings.Repeat("[", 2000) + strings.Repeat("]", 2000),
	} {
		if p := yamltest.Read(t, "Main.yaml", source); p.Model.Limit == nil || len(check(p)) > 0 {
			t.Errorf("%s: the limit is %v, with the findings %v", name, p.Model.Limit, check(p))
		}
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	for value, want := range map[string]string{
		"[" + strings.Repeat("a,", 500_000) + "]":                 "more than the limit",
		strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000): "deeper than the limit",
		strings.Repeat("a", yaml.MaxSize):                         "larger than the limit",
	} {
		p := yamltest.Read(t, "Main.yaml", "variables:\n  v: "+value)
		if fault := p.Document.Error; fault == nil || !strings.Contains(fault.Message, want) || p.IsComplete() {
			t.Errorf("the error is %v, want %q", fault, want)
		}
	}
}

func TestModelInAStack(t *testing.T) {
	p := yamltest.Read(t, "Pulumi.yaml", `
config:
  aisle: {default: a}
  floor: {default: "1"}
resources:
  shelf:
    type: shop:store:Shelf
    name: rack
    properties:
      aisleName: ${pulumi.stack}-${aisle}-${floor}
    options: {parent: "${till}"}
  till: {type: "shop:Till"}
`)
	in := p.In(model.Deployment{Stack: "dev", Complete: true, Config: map[string]*model.Value{"site:aisle": {Kind: model.String, Text: "b", Known: true}}})
	for program, want := range map[*yamlprogram.Program]string{p: "{stack}-{config:aisle}-{config:floor}", in: "dev-b-1"} {
		till, shelf := program.Model.Resources[0], program.Model.Resources[1]
		if got := shelf.Inputs.Field("aisleName").Value.Pattern(); got != want || shelf.Name.Text != "rack" || shelf.Parent != till {
			t.Errorf("the shelf is %+v with the aisle %q, want %q", shelf, got, want)
		}
	}
}
