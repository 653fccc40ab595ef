//go:build linux

// Command bench runs infra-lsp and its peers on the same work, checks their answers, and writes
// docs/performance.md. It reads memory figures from /proc, so it needs Linux.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

const product = "infra-lsp"

// suite is a kind of work, and a section of the page.
type suite struct {
	name string
	run  func(*bench)
}

var suites = []suite{
	{"start", (*bench).start},
	{"unused", (*bench).unused},
	{"yaml", (*bench).startYAML},
	{"edit", (*bench).edit},
	{"typing", (*bench).typing},
	{"others", (*bench).others},
	{"idle", (*bench).idle},
	{"repository", (*bench).checkRepository},
	{"fix", (*bench).fix},
	{"check", (*bench).check},
	{"diff", (*bench).diff},
	{"scale", (*bench).scale},
	{"data", (*bench).data},
}

// bench is one run of the benchmarks.
type bench struct {
	binary   string
	scratch  string
	checkout string   // of the large repository; may be empty
	skipped  []string // peers
	timeout  time.Duration
	report
}

// Helper and Fatalf implement testenv.Failer. Only setting up is fatal: a tool that fails is a result.
func (b *bench) Helper() {}

func (b *bench) Fatalf(format string, args ...any) {
	_ = os.RemoveAll(b.scratch)
	log.Fatalf(format, args...)
}

func (b *bench) must(err error) {
	if err != nil {
		b.Fatalf("%v", err)
	}
}

func main() {
	log.SetFlags(log.Ltime)
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	b := &bench{}
	only := flag.String("only", "", "run only these `suites` and keep the figures of the others; of "+strings.Join(names, ","))
	skip := flag.String("skip", "", "leave out these `peers`, which implies -print; of ty,pyrefly,pyright,ruff")
	flag.StringVar(&b.binary, "binary", filepath.Join(testenv.Root(), "bin", product), "the `path` of infra-lsp")
	flag.StringVar(&b.checkout, "repository", "", "a `checkout` of "+repositoryName+" at "+repositoryCommit[:12]+" (default: clone it into the tool cache)")
	printOnly := flag.Bool("print", false, "print the tables, and leave docs/performance.md alone")
	flag.DurationVar(&b.timeout, "timeout", 90*time.Second, "how long a tool may take for one answer")
	flag.Parse()
	chosen := choose(*only, names)
	b.skipped = choose(*skip, []string{"ty", "pyrefly", "pyright", "ruff"})

	var err error
	b.binary, err = filepath.Abs(b.binary)
	b.must(err)
	b.scratch, err = os.MkdirTemp("", "infra-lsp-bench-")
	b.must(err)
	defer os.RemoveAll(b.scratch)

	docs := filepath.Join(testenv.Root(), "docs")
	pagePath := filepath.Join(docs, "performance.md")
	for _, s := range suites {
		if len(chosen) > 0 && !slices.Contains(chosen, s.name) {
			continue
		}
		log.Print(s.name)
		b.suite, b.conditions = s.name, b.describeMachine()
		s.run(b)
		fmt.Println(b.sections[len(b.sections)-1])
		// Each suite is saved at once, so that one that cannot be set up costs no other's figures.
		if !*printOnly && len(b.skipped) == 0 {
			b.must(os.WriteFile(pagePath, []byte(b.page(b.read(pagePath), b.describeTools())), 0o644))
			if s.name == "start" {
				b.must(os.WriteFile(filepath.Join(docs, chartName), []byte(chart(b.starts)), 0o644))
			}
		}
	}
}

// choose returns the items of a comma-separated list, and ends the program if one is not known.
func choose(list string, known []string) []string {
	items := strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
	for _, item := range items {
		if !slices.Contains(known, item) {
			log.Fatalf("%q is not one of %s", item, strings.Join(known, ", "))
		}
	}
	return items
}
