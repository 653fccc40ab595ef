package syntax

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

func TestTokenizer(t *testing.T) {
	const src = "skipped def(**= 1.5e3 \\\n f\"{a[\"b\"]}\" r'''\\'''' ] ? # c\r\n'open\n"
	type word struct {
		kind TokenKind
		text string
	}
	var got []word
	tokens := NewTokenizer(src, len("skipped"))
	for tok := tokens.Next(); tok.Kind != TokenEOF; tok = tokens.Next() {
		got = append(got, word{tok.Kind, src[tok.Start:tok.End]})
	}
	want := []word{
		{TokenName, "def"}, {TokenOpen, "("}, {TokenOperator, "**="}, {TokenNumber, "1.5e3"},
		{TokenString, `f"{a["b"]}"`}, {TokenString, `r'''\''''`}, {TokenClose, "]"}, {TokenInvalid, "?"},
		{TokenComment, "# c"}, {TokenNewline, "\r\n"}, {TokenString, "'open"}, {TokenNewline, "\n"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if n := testing.AllocsPerRun(10, func() { tokenize(src) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func tokenize(src string) {
	for t := NewTokenizer(src, 0); t.Next().Kind != TokenEOF; {
	}
}

func BenchmarkTokenizeSDK(b *testing.B) {
	src := string(readFile(b, filepath.Join(testenv.SitePackages(b, "gcp-7.29.0"), "pulumi_gcp", "compute", "_inputs.py")))
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		tokenize(src)
	}
}
