package migrate_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

var update = flag.Bool("update", false, "rewrite the want sections of testdata/migrate")

// A testCase is the sections of an archive that share a first word: "NAME [OPTION...]" is its
// __main__.py, "NAME/PATH" another file, and "NAME want" the changed files and the calls left alone.
//
// The options are snake, unsafe, rekey, mid-2024, only-main (fix is given that file alone), document,
// call and reverse (the editor's actions, the last two at $0).
type testCase struct {
	name    string
	options []string
	files   map[string]string
	want    *txtar.File
}

func readCases(archive *txtar.Archive) []*testCase {
	var cases []*testCase
	for i, f := range archive.Files {
		words := strings.Fields(f.Name)
		name, path, isOther := strings.Cut(words[0], "/")
		if len(cases) == 0 || cases[len(cases)-1].name != name {
			cases = append(cases, &testCase{name: name, files: map[string]string{}})
		}
		switch c := cases[len(cases)-1]; {
		case isOther:
			c.files[path] = string(f.Data)
		case slices.Contains(words, "want"):
			c.want = &archive.Files[i]
		default:
			c.options, c.files["__main__.py"] = words[1:], string(f.Data)
		}
	}
	return cases
}

func (c *testCase) has(option string) bool { return slices.Contains(c.options, option) }

func (c *testCase) plan(t *testing.T, files map[string]string) *migrate.Plan {
	env, o := "current", migrate.Options{Unsafe: c.has("unsafe"), Rekey: c.has("rekey")}
	if c.has("mid-2024") {
		env = "mid-2024"
	}
	if c.has("snake") {
		o.Keys = migrate.Snake
	}
	files = maps.Clone(files)
	cursor := strings.Index(files["__main__.py"], "$0")
	files["__main__.py"] = strings.Replace(files["__main__.py"], "$0", "", 1)
	p := evaltest.New(evaltest.Catalog(t, env), files)
	main := p.File("__main__.py")
	switch {
	case c.has("call"):
		return migrate.Call(p.Program, main, cursor, o)
	case c.has("reverse"):
		return migrate.Reverse(p.Program, main, cursor)
	case c.has("document"):
		return migrate.Document(p.Program, main, o)
	}
	targets := []*index.Source{main}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name != "__main__.py" && !c.has("only-main") {
			targets = append(targets, p.File(name))
		}
	}
	return migrate.Files(t.Context(), p.Program, targets, func(*index.Source) migrate.Options { return o })
}

// run returns the report for the want section, and the files after the plan.
func (c *testCase) run(t *testing.T, files map[string]string) (string, map[string]string) {
	plan := c.plan(t, files)
	if plan == nil {
		return "nothing here\n", files
	}
	after := maps.Clone(files)
	var report strings.Builder
	for _, f := range plan.Files {
		text, err := text.Apply(f.Source.Tree.Source, f.Edits)
		if err != nil {
			t.Fatal(err)
		}
		if errors := syntax.Parse(text).Errors; len(errors) > 0 {
			t.Errorf("the result does not parse: %v\n%s", errors, text)
		}
		after[evaltest.Name(f.Source)] = text
		if len(files) > 1 {
			fmt.Fprintf(&report, "## %s, group %d\n", evaltest.Name(f.Source), f.Group)
		}
		report.WriteString(text)
	}
	for _, s := range plan.Skipped {
		fmt.Fprintf(&report, "## %s %s: %s", where(s.Source, s.Span), s.Reason, s.Message)
		if s.Cause.Source != nil {
			fmt.Fprintf(&report, " (%s)", where(s.Cause.Source, s.Cause.Span))
		}
		report.WriteString("\n")
	}
	return report.String(), after
}

func where(s *index.Source, span text.Span) string {
	line, _ := text.NewLines(s.Tree.Source).Position(span.Start)
	return fmt.Sprintf("%s:%d", evaltest.Name(s), line)
}

func (c *testCase) check(t *testing.T) {
	got, after := c.run(t, c.files)
	if *update {
		c.want.Data = []byte(got)
	} else if got != string(c.want.Data) {
		t.Errorf("got:\n%s\nwant:\n%s", got, c.want.Data)
	}
	if !c.has("call") && !c.has("reverse") {
		if again := c.plan(t, after); len(again.Files) > 0 {
			t.Errorf("a second run changes %s", again.Files[0].Source.Path)
		}
	}
	for _, lineEnd := range []string{"\r\n", "\r"} {
		other := map[string]string{}
		for name, text := range c.files {
			other[name] = strings.ReplaceAll(text, "\n", lineEnd)
		}
		_, otherAfter := c.run(t, other)
		for name, text := range after {
			if want := strings.ReplaceAll(text, "\n", lineEnd); otherAfter[name] != want {
				t.Errorf("with line end %q, %s is\n%q, want\n%q", lineEnd, name, otherAfter[name], want)
			}
		}
	}
}

func TestCases(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "migrate", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range readCases(archive) {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+c.name, c.check)
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestHintsMarkOutermostConvertibleCalls(t *testing.T) {
	p, s := evaltest.Single(evaltest.Catalog(t, "current"), `from pulumi_gcp.storage import *
Bucket("a", lifecycle_rules=[BucketLifecycleRuleArgs(action=BucketLifecycleRuleActionArgs(type="Delete"), condition={})])
Bucket("b", lifecycle_rules=[BucketLifecycleRuleArgs(condition=BucketLifecycleRuleConditionArgs(age=1))])
Bucket("c", BucketArgs(location="US"))
print(BucketWebsiteArgs())
`)
	var got []string
	for _, hint := range migrate.Hints(p, s, migrate.Options{}) {
		text := s.Tree.Source[hint.Callee.Start:hint.Callee.End]
		if hint.Keywords {
			text += " as keywords"
		}
		got = append(got, text)
	}
	if want := []string{"BucketLifecycleRuleArgs", "BucketLifecycleRuleConditionArgs", "BucketArgs as keywords"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCancelledPlanIsEmpty(t *testing.T) {
	p, s := evaltest.Single(evaltest.Catalog(t, "current"), `from pulumi_gcp.storage import *
Bucket("a", location="US", website=BucketWebsiteArgs())
print(BucketWebsiteArgs())
`)
	ctx, cancel := context.WithCancel(t.Context())
	plan := migrate.Files(ctx, p, []*index.Source{s}, func(*index.Source) migrate.Options {
		cancel()
		return migrate.Options{}
	})
	if len(plan.Files)+len(plan.Skipped) > 0 {
		t.Errorf("got %d files and %d skipped calls, want none", len(plan.Files), len(plan.Skipped))
	}
}

func TestAnEndlessRingOfClassesBlocksOnlyWhatMayBeNone(t *testing.T) {
	var ring strings.Builder
	const classes = 2000
	for i := range classes {
		fmt.Fprintf(&ring, "class C%d:\n    def __init__(self, owner):\n        self.owner, self.next = owner, C%d(self)\n", i, (i+1)%classes)
		ring.WriteString("    def name(self):\n        return self.next.owner.next.name()\n")
	}
	p, s := evaltest.Single(evaltest.Catalog(t, "current"), "from pulumi_gcp.storage import *\n"+ring.String()+`
Bucket("a", location="US", website=BucketWebsiteArgs(not_found_page=C0(None).name()))
def deploy(page):
    Bucket("b", location="US", website=BucketWebsiteArgs(not_found_page=page))
deploy(None)
Bucket("c", location="US", website=BucketWebsiteArgs(not_found_page="404.html"))
`)
	plan := migrate.Files(t.Context(), p, []*index.Source{s}, func(*index.Source) migrate.Options { return migrate.Options{} })
	if len(plan.Skipped) != 1 || plan.Skipped[0].Reason != migrate.MayBeNone || len(plan.Files) != 1 {
		t.Errorf("%d calls are left and %d files change, want the call that gets None alone to be left", len(plan.Skipped), len(plan.Files))
	}
}
