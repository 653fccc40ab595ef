package yaml

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// outline spells a tree in flow style, from the text at its spans.
func outline(source string, n *Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, outline(source, item))
	}
	for _, pair := range n.Pairs {
		part := outline(source, pair.Key)
		if pair.Value != nil {
			part += "=" + outline(source, pair.Value)
		}
		parts = append(parts, part)
	}
	switch n.Kind {
	case Sequence:
		return "[" + strings.Join(parts, " ") + "]"
	case Mapping:
		return "{" + strings.Join(parts, " ") + "}"
	}
	return source[n.Span.Start:n.Span.End]
}

var cases = []struct{ source, want, fault string }{
	{"", "", ""},
	{"\uFEFFa:\r\n  é:b: ü\r\n  c:\r\n", "{a={é:b=ü c=}}", ""},
	{"---\n'a''s' : \"x\\\" #y\"\nb: it's\n", `{a''s=x\" #y b=it's}`, ""},
	{"a: &one\n  c: !!str &two 1\nd:\n  <<: *one\n", "{a={c=1} d={<<=*one}}", ""},
	{"a: >-\n  c: d\n\n  # e\nf: g\n  h\n", "{a=\n  c: d\n\n  # e f=g\n  h}", ""},
	{"a: \"\u2028\"\nb: {c, d: , \"e\":[1]}", "{a=\u2028 b={c d= e=[1]}}", ""},

	{"a:\n  b\n  c: 1\nd: 2", "{a={b c=1} d=2}", "2: a key needs a colon and a space after it"},
	{"a: \"x\nb: \"y\"\n", "{a=x b=y}", "1: a quote is not closed"},
	{"a:\n  b: {c: 1, d # e\n  f: [{g: 'h\n  i: 2", "{a={b={c=1 d} f=[{g=h}] i=2}}", "2: a bracket is not closed"},
	{"a: {\n  b: 1,\n  c\nd: 2", "{a={b=1 c} d=2}", "1: a bracket is not closed"},
	{"a:\n- b: 1\n  c\n- d: 2\ne: 3", "{a=[{b=1 c} {d=2}] e=3}", "3: a key needs a colon and a space after it"},
	{"a: &x 1\nb: *x\nc: *y\nd: 1", "{a=1 b=*x c= d=1}", "3: a value that starts with * names no anchor"},
	{"a: |\n  b: [\nc: @x\nd: e: f\ng: ]", "{a=\n  b: [ c= d= g=}", "3: this line is not valid YAML"},
	{"a:\n    b: 1\n  c: 2", "{a={b=1 c=2}}", "3: this line is not indented like those before it"},
	{"a: 1\n  b: 2\nc: 3", "{a=1 c=3}", "2: this line is indented under a key that has a value"},
	{"a:\n\tb: 1", "{a={b=1}}", "2: a tab cannot indent a line"},
	{"a: 1\nb: \xff\n", "{a=1 b=}", "2: this line is not valid YAML"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		d, fault := Parse(c.source), ""
		if d.Error != nil {
			fault = fmt.Sprintf("%d: %s", 1+strings.Count(c.source[:d.Error.Offset], "\n"), d.Error.Message)
		}
		if got := outline(c.source, d.Root); got != c.want || fault != c.fault {
			t.Errorf("%q:\n got %q, %q\nwant %q, %q", c.source, got, fault, c.want, c.fault)
		}
	}
}

func TestComments(t *testing.T) {
	const valid = "# 1\na: b#c # 2\nd: \"e # f\"\ng: | # 3\n  # h\n  h\ni: [j, # 4\n  k]\n"
	for _, source := range []string{valid + "l: # 5", valid + "l: [ # 5"} {
		var got []string
		for _, span := range Parse(source).Comments {
			got = append(got, source[span.Start:span.End])
		}
		if want := []string{"# 1", "# 2", "# 3", "# 4", "# 5"}; !slices.Equal(got, want) {
			t.Errorf("%q has the comments %q", source, got)
		}
	}
}

func TestGet(t *testing.T) {
	root := Parse("a: &a {x: 1, y: 2, <<: *a}\nb: {<<: [*a], y: 3}\nc: *a").Root
	if x, y, z := root.Get("b").Get("x"), root.Get("b").Get("y"), root.Get("c").Get("z"); x.Value != "1" || y.Value != "3" || z != nil {
		t.Errorf("got %v, %v and %v", x, y, z)
	}
}

func TestBrokenLineCostsOnlyItself(t *testing.T) {
	testenv.SeedRapid()
	rapid.Check(t, func(t *rapid.T) {
		var valid strings.Builder
		encoder := yaml.NewEncoder(&valid)
		encoder.SetIndent(rapid.IntRange(2, 4).Draw(t, "indent"))
		if err := encoder.Encode(map[string]any{"top": drawNode(t, yaml.MappingNode, 3)}); err != nil {
			t.Fatal(err)
		}
		broken := rapid.SampledFrom([]string{`x: "`, "x: {", "x: [", "x: '"}).Draw(t, "line") + "\n" + valid.String()
		if d := Parse(broken); d.Error != nil {
			got, want := outline(broken, d.Root.Get("top")), outline(valid.String(), Parse(valid.String()).Root.Get("top"))
			if got != want {
				t.Fatalf("\n got %q\nwant %q in\n%s", got, want, broken)
			}
		}
	})
}

func drawNode(t *rapid.T, kind yaml.Kind, depth int) *yaml.Node {
	if kind == yaml.ScalarNode || depth == 0 {
		return &yaml.Node{
			Kind: yaml.ScalarNode, Tag: "!!str",
			Value: rapid.SampledFrom([]string{"x", "", "a: b", "c: d\ne: f\n", "g #", "it's", `"h": {`, "- i", `j\`, "k, l]"}).Draw(t, "text"),
			Style: rapid.SampledFrom([]yaml.Style{0, yaml.DoubleQuotedStyle, yaml.LiteralStyle}).Draw(t, "style"),
		}
	}
	n := &yaml.Node{Kind: kind, Style: rapid.SampledFrom([]yaml.Style{0, 0, yaml.FlowStyle}).Draw(t, "style")}
	for i := range rapid.IntRange(0, 3).Draw(t, "length") {
		if kind == yaml.MappingNode {
			n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint("p:key", i)})
		}
		inner := rapid.SampledFrom([]yaml.Kind{yaml.ScalarNode, yaml.MappingNode, yaml.SequenceNode}).Draw(t, "kind")
		n.Content = append(n.Content, drawNode(t, inner, depth-1))
	}
	return n
}

// FuzzParse checks that every span lies in the text. The seeds are cut short, as they are while they are typed.
func FuzzParse(f *testing.F) {
	for _, c := range cases {
		for end := len(c.source); end >= 0; end -= 3 {
			f.Add(c.source[:end])
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		d := Parse(source)
		outline(source, d.Root)
		for _, span := range d.Comments {
			if !strings.HasPrefix(source[span.Start:span.End], "#") {
				t.Errorf("%v is no comment in %q", span, source)
			}
		}
		if d.Error != nil && d.Error.Offset > len(source) {
			t.Errorf("the error at %d is not in %q", d.Error.Offset, source)
		}
	})
}
