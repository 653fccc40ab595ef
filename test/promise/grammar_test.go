package promise

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// grammar holds the productions of each rule of testdata/promise/grammar.txtar, which describes the notation.
type grammar map[string][]production

type production struct {
	weight int
	needs  string // "loop", "try", "return" or ""
	text   string
	call   string // an expression that uses what text defines, or ""
}

func loadGrammar(t *testing.T) grammar {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(testenv.Root(), "testdata", "promise", "grammar.txtar"))
	must(t, err)
	g := grammar{}
	for _, rule := range archive.Files {
		for _, entry := range strings.Split("\n"+strings.TrimSpace(string(rule.Data)), "\n*")[1:] {
			end := strings.IndexAny(entry, " \n")
			number, needs, _ := strings.Cut(entry[:end], ",")
			weight, err := strconv.Atoi(number)
			must(t, err)
			text, call, _ := strings.Cut(entry[end+1:], "\n=> ")
			g[rule.Name] = append(g[rule.Name], production{weight, needs, text, call})
		}
	}
	return g
}

var unknownCode = sync.OnceValue(func() string {
	text, err := os.ReadFile(filepath.Join(testenv.Root(), "testdata", "promise", "outside.py"))
	if err != nil {
		panic(err)
	}
	return string(text)
})

// withUnknownCode adds the module outside, which programs may import and fix never sees.
func withUnknownCode(program files) files {
	all := maps.Clone(program)
	all["outside.py"] = unknownCode()
	return all
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// startsWith reports whether the code on a line starts with one of the prefixes.
func startsWith(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line[indentOf(line):], prefix) })
}
