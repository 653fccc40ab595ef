package hover

import (
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/doctext/doctexttest"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup/markertest"
)

// TestMarkers runs testdata/hover. Its verbs are none, on TEXT (what the hover covers), says TEXT and omits TEXT.
func TestMarkers(t *testing.T) {
	markertest.Run(t, "hover", func(t *testing.T, c markertest.Case) {
		result, found := At(c.Program, c.Source, c.Offset, Options(c.Options["keys"] == "snake", c.Options["format"] == "plain"))
		covered := c.Source.Tree.Source[result.Span.Start:result.Span.End]
		for _, m := range c.Markers {
			holds := map[string]bool{
				"none":  !found,
				"on":    covered == m.Argument,
				"says":  strings.Contains(result.Text, m.Argument),
				"omits": found && !strings.Contains(result.Text, m.Argument),
			}
			if !holds[m.Verb] {
				t.Errorf("%s %s, but the hover on %q is\n%s", m.Verb, m.Argument, covered, result.Text)
			}
		}
	})
}

// debrisIn returns the first mark of a generator that text holds, or "".
func debrisIn(text string) string {
	text = "\n" + strings.ToLower(text) + "\n"
	for _, mark := range []string{
		"structure is documented", "structure is defined below", "structure documented", "- - -", "\n***\n", `\*\*\*` + "\n",
		"<a name", "</a>", "(output)", "(output,", "pulumicodechooser", "{{% ", "pulumi-lang-", `\"\"\"`,
		"import {", "`terraform import` command", "\n:param ", "\n## import", "\n## example",
		"whether terraform will", "in terraform state", "terraform destroy", "terraform-provider-google-beta provider",
	} {
		if strings.Contains(text, mark) {
			return mark
		}
	}
	return ""
}

// TestNoDebris describes everything in an old and a new SDK.
func TestNoDebris(t *testing.T) {
	for _, env := range []string{"gcp-7.1.0", "gcp-10.2.0"} {
		t.Run(env, func(t *testing.T) {
			seen, dirty := map[string]bool{}, 0
			check := func(name string, raw catalog.Doc, describe func(raw string) string) {
				text := raw.Text()
				if seen[text] {
					return
				}
				seen[text] = true
				if debrisIn(text) != "" {
					dirty++
				}
				markdown := describe(text)
				if mark := debrisIn(markdown); mark != "" {
					t.Errorf("%s: %q in\n%s", name, mark, markdown)
				}
				if err := doctexttest.Active(markdown); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}

			visit := func(m catalog.Member) {
				check(m.Declared().Name, m.Declared().Doc, func(string) string { return docs.Describe(docs.Subject{Member: m}, Options(false, false)) })
				for _, f := range catalog.FieldsOf(objectsOf(m)...) {
					check(m.Declared().Name+"."+f.Name, f.Doc, func(raw string) string { return doctext.Clean(raw).Markdown() })
				}
			}
			pkg := evaltest.Catalog(t, env).Package("pulumi_gcp")
			catalog.Walk(pkg, func(m catalog.Member) {
				if visit(m); len(objectsOf(m)) > 1 {
					for _, o := range objectsOf(m) {
						visit(o)
					}
				}
			})
			if t.Logf("%d different docstrings, %d with debris", len(seen), dirty); dirty < 2000 {
				t.Error("too few docstrings with debris were read")
			}
		})
	}
}

func objectsOf(m catalog.Member) (objects []*catalog.Object) {
	var all []*catalog.Object
	switch m := m.(type) {
	case *catalog.Object:
		all = []*catalog.Object{m}
	case *catalog.Resource:
		all = []*catalog.Object{m.Inputs, m.Getter().State, m.Outputs}
	case *catalog.Function:
		all = []*catalog.Object{m.Inputs, m.Result.Object()}
	}
	for _, o := range all {
		if o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}
