package completion

import (
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup/markertest"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func labelsOf(r candidates.Result) []string {
	var labels []string
	for _, item := range r.Items {
		labels = append(labels, item.Label)
	}
	return labels
}

// TestMarkers runs testdata/completion. Its verbs:
//
//	none                       nothing is offered
//	only, first, last LABEL... the whole list, its start or its end
//	has, lacks LABEL...
//	accept LABEL => TEXT       after accepting, the file holds TEXT; snippet and replace are its other ways
//	detail, filter, doc LABEL => TEXT
//	incomplete
func TestMarkers(t *testing.T) {
	markertest.Run(t, "completion", func(t *testing.T, c markertest.Case) {
		result := At(c.Program, c.Source, c.Offset, Options{SnakeKeys: c.Options["keys"] == "snake", Trigger: c.Options["trigger"]})
		checkRanges(t, c.Source.Tree.Source, c.Offset, result)
		labels := labelsOf(result)
		offered := func(label string) bool { return slices.Contains(labels, label) }
		for _, m := range c.Markers {
			want, ok := strings.Fields(m.Argument), false
			n := min(len(want), len(labels))
			switch m.Verb {
			case "none", "only":
				ok = slices.Equal(labels, want)
			case "first":
				ok = slices.Equal(labels[:n], want)
			case "last":
				ok = slices.Equal(labels[len(labels)-n:], want)
			case "has":
				ok = len(slices.DeleteFunc(want, offered)) == 0
			case "lacks":
				ok = len(labels) > 0 && !slices.ContainsFunc(want, offered)
			case "incomplete":
				ok = result.Incomplete
			default:
				label, text, _ := strings.Cut(m.Argument, " => ")
				if ok = offered(label); ok {
					if got := aspect(t, m.Verb, c.Source.Tree.Source, result.Items[slices.Index(labels, label)]); !strings.Contains(got, text) {
						t.Errorf("%s %s, but got\n%s", m.Verb, m.Argument, got)
					}
				}
			}
			if !ok {
				t.Errorf("%s %s, but got %q", m.Verb, m.Argument, labels[:min(len(labels), 40)])
			}
		}
	})
}

func aspect(t *testing.T, verb, src string, item candidates.Item) string {
	switch verb {
	case "accept":
		return src[:item.Span.Start] + item.Text + src[item.Span.End:]
	case "replace":
		return src[:item.Span.Start] + item.Text + src[item.ReplaceEnd:]
	case "snippet":
		return src[:item.Span.Start] + item.Snippet + src[item.Span.End:]
	case "detail":
		return item.Detail
	case "filter":
		return item.Filter
	case "doc":
		return docs.Describe(item.Doc, docs.Options{})
	}
	t.Fatalf("unknown verb %q", verb)
	return ""
}

func checkRanges(t *testing.T, src string, offset int, result candidates.Result) {
	t.Helper()
	for _, item := range result.Items {
		if item.Span.End != offset || item.ReplaceEnd < offset || strings.ContainsAny(src[item.Span.Start:item.ReplaceEnd]+item.Text, "\r\n") {
			t.Fatalf("at %d, %q has the range %v to %d and the text %q", offset, item.Label, item.Span, item.ReplaceEnd, item.Text)
		}
	}
}

// TestWhileTyping asks at each keystroke of a program, and at each place of the finished one.
func TestWhileTyping(t *testing.T) {
	const program = "import pulumi, pulumi_gcp.storage as s  # größe\r\nfrom pulumi_gcp import (compute as c, storage)\r\n" +
		"class A(pulumi.ComponentResource):\r\n  def __init__(self, n, *a, **k): self.b = s.Bucket(f'{n!r:>{1}}', **k, cors=[{'methods': ['a' 'b']}])\r\n" +
		`x = A("é\n", website=dict(main_page_suffix="""i"""), opts=pulumi.ResourceOptions(ignore_changes=["cors[0].origins"])).b.website.apply(lambda w: w.x)`
	sdks, offered := evaltest.Catalog(t, "current"), 0
	for offset := range len(program) + 1 {
		for _, text := range []string{program[:offset], program} {
			p, s := evaltest.Single(sdks, text)
			result := At(p, s, offset, Options{})
			checkRanges(t, text, offset, result)
			offered += min(len(result.Items), 1)
		}
	}
	if offered < 100 {
		t.Errorf("only %d places have candidates", offered)
	}
}

// TestTemplatesAreValidCode accepts the template of each resource of a module.
func TestTemplatesAreValidCode(t *testing.T) {
	sdks := evaltest.Catalog(t, "current")
	for _, entry := range sdks.Package("pulumi_gcp").Root.Lookup("storage").(*catalog.Module).Entries() {
		if entry.Kind != catalog.ResourceEntry {
			continue
		}
		text := "import pulumi_gcp as gcp\ngcp.storage." + entry.Name
		p, s := evaltest.Single(sdks, text)
		items := At(p, s, len(text), Options{}).Items
		at := slices.IndexFunc(items, func(item candidates.Item) bool { return item.Label == entry.Name+"(…)" })
		if at < 0 {
			t.Fatalf("%s has no template", entry.Name)
		}
		if accepted := aspect(t, "accept", text, items[at]); len(syntax.Parse(accepted).Errors) > 0 {
			t.Errorf("not valid Python: %s", accepted)
		}
	}
}

func TestSnippetsEscapeNames(t *testing.T) {
	tpl := &template{quote: '"'}
	tpl.object(&catalog.Object{Properties: []*catalog.Property{
		{Name: "ref", Wire: `$ref}"`, Type: catalog.String, Required: true},
		{Name: "kind", Wire: "kind", Type: catalog.String, Required: true, Const: `'${1:x}'`},
	}}, false)
	if got, want := tpl.snippet.String(), "{\n\t"+`"\$ref\}\\"": "$1",`+"\n\t"+`"kind": "\${1:x\}",`+"\n\\}"; got != want {
		t.Errorf("snippet\n%s\nwant\n%s", got, want)
	}
	if got, want := tpl.plain.String(), `{"$ref}\"": "", "kind": "${1:x}"}`; got != want {
		t.Errorf("plain text %s, want %s", got, want)
	}
}
