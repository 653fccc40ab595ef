package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

func kindOf(n Node) string { return strings.TrimPrefix(fmt.Sprintf("%T", n), "*syntax.") }

// label names a node, with "…" if it is still open.
func label(m *Module, n Node) string {
	open := map[bool]string{true: "…"}
	switch n := n.(type) {
	case *Call:
		return "Call:" + m.Text(n.Func) + open[n.Rparen == Unclosed]
	case *Arg:
		return strings.TrimSuffix("Arg:"+n.Keyword.Text, ":")
	case *Dict:
		return fmt.Sprint("Dict:", len(n.Items), open[n.Rbrace == Unclosed])
	case *Item:
		return "Item" + open[n.Colon == Unclosed]
	case *Seq:
		return cpythonKind(n) + open[n.Open]
	case *Str:
		return "Str" + open[n.Parts[0].Open]
	case *Attribute:
		return "Attribute:" + n.Attr.Text
	case *Alias:
		return fmt.Sprint("Alias:", len(n.Path))
	}
	return kindOf(n)
}

func chainAt(m *Module, offset int) string {
	var chain []string
	for n := NodeAt(m, offset); n != Node(m); n = n.Parent() {
		chain = append(chain, label(m, n))
	}
	slices.Reverse(chain)
	return strings.Join(chain, " ")
}

func TestRecovery(t *testing.T) {
	for _, c := range txtar.Parse(readFile(t, "testdata/recovery.txtar")).Files {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			t.Run(c.Name, func(t *testing.T) {
				marked, want, _ := strings.Cut(string(c.Data), "\n=> ")
				marked = strings.ReplaceAll(marked, "\n", newline)
				checkCursors(t, marked, strings.Split(strings.TrimSpace(want), "\n=> "))
			})
		}
	}
}

func checkCursors(t *testing.T, marked string, chains []string) {
	pieces := strings.Split(marked, "‸")
	m := Parse(strings.Join(pieces, ""))
	if fault := treeFault(m); fault != "" || len(m.Errors) == 0 {
		t.Errorf("got fault %q and errors %v", fault, m.Errors)
	}
	var got []string
	offset := 0
	for _, piece := range pieces[:len(pieces)-1] {
		offset += len(piece)
		got = append(got, chainAt(m, offset))
	}
	if !slices.Equal(got, chains) {
		t.Errorf("%q\ngot  %q\nwant %q", marked, got, chains)
	}
}

// treeFault describes a breach of what every tree promises, or returns "".
func treeFault(m *Module) (fault string) {
	for _, e := range m.Errors {
		if e.Start > e.End || !m.Covers(e.Span) || e.Message == "" {
			return fmt.Sprint("malformed error ", e)
		}
	}
	for i, c := range m.Comments {
		if m.Source[c.Start] != '#' || i > 0 && m.Comments[i-1].End > c.Start {
			return fmt.Sprint("misplaced comment ", c)
		}
	}
	Inspect(m, func(parent Node) bool {
		end := 0
		Children(parent, func(n Node) {
			s := n.Range()
			_, isField := n.(*Field)
			switch {
			case n.Parent() != parent:
				fault = fmt.Sprint(kindOf(n), s, " has the wrong parent")
			case s.Start > s.End || !parent.Range().Covers(s):
				fault = fmt.Sprint(kindOf(n), s, " is not within ", kindOf(parent), parent.Range())
			case s.Start < end && !isField:
				fault = fmt.Sprint(kindOf(n), s, " overlaps the node before it")
			}
			end = s.End
		})
		return fault == ""
	})
	return fault
}

func validExamples(t testing.TB) (sources []string) {
	for _, path := range pythonFiles(t, testenv.Examples(t, "gcp-7.29.0"), "invalid") {
		sources = append(sources, string(readFile(t, path)))
	}
	return sources
}

func TestDamagedProgramsGiveSoundTrees(t *testing.T) {
	sources := validExamples(t)
	for _, c := range syntaxCases(t) {
		sources = append(sources, c.src)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, src := range sources {
		for range 8 {
			from := random.IntN(len(src))
			to := min(from+1+random.IntN(12), len(src))
			for _, damaged := range []string{src[:from], src[:from] + src[to:]} {
				if fault := treeFault(Parse(damaged)); fault != "" {
					t.Fatalf("%s in %q", fault, damaged)
				}
			}
		}
	}
}

// Typing a statement from left to right must never disturb the one below it.
func TestHalfTypedStatementSparesTheNext(t *testing.T) {
	const next = `after = make("a", b={"c": 1})`
	random := rand.New(rand.NewPCG(3, 4))
	for _, src := range validExamples(t) {
		for range 4 {
			typed := src[:random.IntN(len(src))]
			if strings.Contains(typed, `"""`) || strings.HasSuffix(typed, `\`) {
				continue
			}
			m := Parse(typed + "\n" + next + "\n")
			if last := m.Body[len(m.Body)-1]; m.Text(last) != next {
				t.Fatalf("after %q the last statement is %q", typed, m.Text(last))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range syntaxCases(f) {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		m := Parse(src)
		if fault := treeFault(m); fault != "" {
			t.Fatal(fault)
		}
		Inspect(m, func(n Node) bool {
			if s, ok := n.(*Str); ok {
				m.StringValue(s)
				ParseExpr(src, s.Parts[0].Body)
			}
			return true
		})
	})
}

func BenchmarkParse(b *testing.B) {
	sources := validExamples(b)
	b.SetBytes(int64(len(strings.Join(sources, ""))))
	b.ReportAllocs()
	for b.Loop() {
		for _, src := range sources {
			Parse(src)
		}
	}
}
