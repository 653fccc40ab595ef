package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func firstValue(m *Module) Expr { return m.Body[0].(*ExprStmt).Value }

func texts(src string, spans []Span) (list []string) {
	for _, s := range spans {
		list = append(list, src[s.Start:s.End])
	}
	return list
}

func TestArgumentsKeepTheirPunctuation(t *testing.T) {
	m := Parse("f (ﬁle = ((a + b)), *c)")
	call := firstValue(m).(*Call)
	arg := call.Args[0]
	got := texts(m.Source, []Span{
		{Start: call.Lparen, End: call.Rparen + 1}, arg.Span, arg.Keyword.Span, {Start: arg.Equals, End: arg.Equals + 1},
		arg.Value.Range(), m.Outer(arg.Value), m.Outer(call.Args[1].Value),
	})
	want := []string{"(ﬁle = ((a + b)), *c)", "ﬁle = ((a + b))", "ﬁle", "=", "a + b", "((a + b))", "c"}
	if !slices.Equal(got, want) || arg.Keyword.Text != "file" {
		t.Errorf("got %q and keyword %q", got, arg.Keyword.Text)
	}
}

func TestParameterKinds(t *testing.T) {
	var got []ParamKind
	for _, param := range Parse("def f(a, /, b, *c, d, **e): pass").Body[0].(*FuncDef).Params {
		got = append(got, param.Kind)
	}
	if want := []ParamKind{PositionalOnly, Ordinary, VarArgs, KeywordOnly, VarKeywords}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPatternsBindAndRead(t *testing.T) {
	m := Parse("match x:\n case A(b, c=[_, *d]) | {e.f: 1, **g} as h: pass")
	c := m.Body[0].(*Match).Cases[0]
	var binds, reads []string
	for _, n := range c.Binds {
		binds = append(binds, n.Text)
	}
	for _, e := range c.Reads {
		reads = append(reads, m.Text(e))
	}
	if got := fmt.Sprint(binds, reads); got != "[b d g h] [A e.f 1]" {
		t.Error(got)
	}
}

func TestFields(t *testing.T) {
	m := Parse(`f"{a=!r:>{b}} {{c}}"`)
	fields := firstValue(m).(*Str).Fields
	got := texts(m.Source, []Span{fields[0].Span, fields[0].Spec, fields[1].Span})
	if !slices.Equal(got, []string{"{a=!r:>{b}}", ">{b}", "{b}"}) || !fields[0].Debug || fields[0].Conversion != 'r' {
		t.Errorf("got %q and %+v", got, fields[0])
	}
	if n := NodeAt(m, strings.Index(m.Source, "b")); m.Text(n) != "b" {
		t.Errorf("the node in the spec is %q", m.Text(n))
	}
}

func TestComments(t *testing.T) {
	m := Parse("# a\nwith (f'{x # b\n}', '# no' # c\r\n) as y: pass # d")
	if got := texts(m.Source, m.Comments); !slices.Equal(got, []string{"# a", "# b", "# c", "# d"}) {
		t.Errorf("all: %q", got)
	}
	if got := texts(m.Source, m.CommentsIn(m.Body[0].Range())); !slices.Equal(got, []string{"# b", "# c"}) {
		t.Errorf("in the statement: %q", got)
	}
}

func TestParseExpr(t *testing.T) {
	for body, want := range map[string]bool{"a.B[c] | None": true, " a[\nb]\n| c ": true, "": false, "a b": false, "a[": false, "a)": false} {
		src := `x: """` + body + `"""`
		e, ok := ParseExpr(src, Span{Start: 6, End: 6 + len(body)})
		if s := e.Range(); ok != want || ok && src[s.Start:s.End] != strings.TrimSpace(body) {
			t.Errorf("%q: got %v at %v", body, ok, s)
		}
	}
}

func TestStringValue(t *testing.T) {
	const unknown = "?"
	for src, want := range map[string]string{
		`"a" 'b' r"\n"`: `ab\n`, `"\x41\101\u00e9\q"`: `AAé\q`, `f"{{a}}"`: "{a}", `"re`: "re", "'''a\r\nb'''": "a\nb",
		`b"a"`: unknown, `f"{a}"`: unknown, `"\ud800"`: unknown, `"\N{BULLET}"`: unknown, `"\x4"`: unknown,
	} {
		m := Parse(src)
		got, ok := m.StringValue(firstValue(m).(*Str))
		if !ok {
			got = unknown
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", src, got, want)
		}
	}
}

func TestQuoteReadsBack(t *testing.T) {
	for _, value := range []string{"", `a'b"c\`, "\n\r\t\x00\x7f\u0085\u2028é😀\U000e0001", "{a}"} {
		for _, quote := range []byte(`'"`) {
			m := Parse(Quote(value, quote))
			if got, _ := m.StringValue(firstValue(m).(*Str)); got != value || len(m.Errors) > 0 || m.Source[0] != quote {
				t.Errorf("%q: %s reads as %q, errors %v", value, m.Source, got, m.Errors)
			}
		}
	}
}

func TestIsIdentifier(t *testing.T) {
	for text, want := range map[string]bool{"a_1": true, "größe": true, "match": true, "": false, "1a": false, "a-b": false, "from": false} {
		if IsIdentifier(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
