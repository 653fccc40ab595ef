package stack

import (
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

var samples = []string{
	"\uFEFFconfig:\r\n  a:b: 1\r\n  a:c:\r\n    d: 2\r\n",
	"---\nconfig: # c: d\n  # e: f\n  'a:b': \"x: #y\"\n  a:c : it's\n",
	"config:\n  a:b: &one\n    c: !!str 1\n  a:d:\n    <<: *one\n",
	"config:\n  a:b: >-\n    c: d\n\n    # e\n  a:f: \"g\n    h: i\"\n  a:j:\n    \"k\n    l: m\"\n  a:n: 1\n",
	"config:\n  a:b:\n  - c: 1\n    d: 2\n  - - e: 3\n  - |\n    f: 4\n  -\n    g: 5\n  a:h: 6\n",
	"{\"config\": {\"a:b\":{\"c\":[{\"d\":1},2]},\n\"a:e\": 3}}",
	"config:\n  a:b: {\n    c: 1, # d: 2\n    e: [x, {f: http://y}]\n  }\n  a:g:\n    {h: 1}\n  a:i: 2",
}

type noMembers struct{}

func (noMembers) Lookup(string) catalog.Member { return nil }
func (noMembers) Entries() []catalog.Entry     { return nil }

func provider() []*catalog.Package {
	p := &catalog.Package{Name: "a"}
	p.Root = &catalog.Module{Package: p, Members: noMembers{}}
	config := &catalog.Object{Properties: []*catalog.Property{{Wire: "c", Type: catalog.Bool}, {Wire: "b"}, {Wire: "l"}}}
	config.Properties[1].Type = catalog.TypeOf(config)
	config.Properties[2].Type = &catalog.Type{Kind: catalog.KindList, Elem: catalog.TypeOf(config)}
	p.Config = func() *catalog.Object { return config }
	return []*catalog.Package{p}
}

func TestHalfTypedFilesComplete(t *testing.T) {
	for typed, want := range map[string]string{
		"config:\n  |":                            "a:c",
		"config:\n  a:|\n":                        "a:c",
		"config:\n  word\n  a:|\n":                "a:c",
		"config:\n  'a:|'\n":                      "a:c",
		"config:\n  x: \"\n  a:c: t|\n":           "true",
		"config:\n  a:b:\n    |\n  x: 1":          "c",
		"config:\n  a:b: {b: {|\n  x: 1":          "c",
		"config:\n  a:l:\n  - |":                  "c",
		"config:\n  a:l:\n  - b: {}\n    |\n":     "c",
		"config:\r\n  a:b: {\r\n    |\r\n  }\r\n": "c",
	} {
		before, after, _ := strings.Cut(typed, "|")
		items := Complete(File{Text: before + after, Packages: provider()}, len(before)).Items
		if !slices.ContainsFunc(items, func(item candidates.Item) bool { return item.Label == want }) {
			t.Errorf("%q does not offer %q", typed, want)
		}
	}
}

// FuzzFile checks that every answer about any text lies in that text. The seeds are cut short,
// as they would be while they are typed.
func FuzzFile(f *testing.F) {
	for _, text := range samples {
		for end := len(text); end >= 0; end -= 3 {
			f.Add(text[:end])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := File{Text: text, Packages: provider()}
		inText := func(start, end int) {
			if start < 0 || end < start || end > len(text) {
				t.Fatalf("%d to %d is not in %q", start, end, text)
			}
		}
		for _, finding := range Check(file) {
			inText(finding.Span.Start, finding.Span.End)
		}
		for offset := range min(len(text), 200) + 1 {
			result, _ := Hover(file, offset, false)
			inText(result.Span.Start, result.Span.End)
			for _, item := range Complete(file, offset).Items {
				inText(item.Span.Start, item.Span.End)
				inText(offset, item.ReplaceEnd)
			}
		}
	})
}
