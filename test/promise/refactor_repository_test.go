package promise

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	python "github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var (
	repository    = flag.String("repository", "", "the absolute path of the programs for TestRenameEveryName and TestResourcesOfARepository, in place of examples/demo")
	repositoryEnv = flag.String("env", "current", "the virtualenv that they need")
	everyNth      = flag.Int("every", 1, "try only each nth name")
)

// TestRenameEveryName appends "x" to the name of each resource in a repository, one at a time. Where the program
// runs under the monitor, it must find its stack again. With -v the test lists and counts the outcomes.
func TestRenameEveryName(t *testing.T) {
	t.Parallel()
	root := *repository
	if root == "" {
		root = readFiles(t, filepath.Join(testenv.Root(), "examples", "demo")).write(t)
	}
	monitor, e := newMonitor(t, *repositoryEnv), newEditor(t, *repositoryEnv)
	counts, seen := map[string]int{}, 0
	must(t, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".py" || !d.Type().IsRegular() {
			if d != nil && d.IsDir() && (d.Name() == "sdks" || d.Name() == "tests" || d.Name() == "venv" || strings.HasPrefix(d.Name(), ".")) {
				return fs.SkipDir
			}
			return err
		}
		data, err := os.ReadFile(path)
		must(t, err)
		uri, text := lsptest.URI(path), strings.TrimPrefix(string(data), "\uFEFF")
		if !strings.Contains(text, "pulumi") {
			return nil
		}
		e.Open(uri, text)
		defer e.Close(uri)
		runner := programRunner{monitor: monitor, dir: programDir(root, path)}
		for _, name := range e.resourceNames(uri, text) {
			if seen++; seen%*everyNth != 0 {
				continue
			}
			outcome := "the name has no literal in the call"
			if name.text != (python.Span{}) {
				outcome = runner.rename(t, e, uri, name.text)
			}
			t.Logf("%s:%d: %s", strings.TrimPrefix(path, root), strings.Count(text[:name.call], "\n")+1, outcome)
			counts[particulars.ReplaceAllString(outcome, "")]++
		}
		return nil
	}))
	for _, outcome := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return counts[b] - counts[a] }) {
		t.Logf("%5d %s", counts[outcome], outcome)
	}
	if counts[proved] == 0 && *repository == "" {
		t.Errorf("no rename was proved: %v", counts)
	}
}

const proved = "renamed, and proved by a run"

var particulars = regexp.MustCompile(`^".*" cannot be renamed safely: | \(\S+:\d+\)$| (of )?the \w+ "[^"]*"|^the \w+ "[^"]*"| "[^"]*"`)

// resourceName is the call of a resource, and the last text in a literal of its name. That is zero if there is none.
type resourceName struct {
	call int
	text python.Span
}

// resourceNames goes by the outline of the file.
func (e editor) resourceNames(uri, text string) (names []resourceName) {
	type symbol struct {
		lsptest.Location
		Children []symbol
	}
	var symbols []symbol
	e.Ask("textDocument/documentSymbol", lsptest.Document(uri), &symbols)
	tree := python.Parse(text)
	for i := 0; i < len(symbols); i++ {
		symbols = append(symbols, symbols[i].Children...)
		start, end := e.Offsets(uri, symbols[i].Range)
		python.Inspect(tree, func(n python.Node) bool {
			call, ok := n.(*python.Call)
			if ok && call.Start == start && call.End == end {
				names = append(names, resourceName{start, lastText(call)})
			}
			return n.Range().Start <= start && end <= n.Range().End
		})
	}
	return names
}

func lastText(call *python.Call) (text python.Span) {
	name := python.Argument(call, 0, "resource_name")
	if name == nil {
		name = python.Argument(call, -1, "name")
	}
	if name == nil {
		return text
	}
	python.Inspect(name, func(n python.Node) bool {
		switch n := n.(type) {
		case *python.Str:
			run := n.Parts[len(n.Parts)-1].Body
			for _, f := range slices.Backward(n.Fields) {
				if f.End == run.End {
					run.End = f.Start
				} else if run.Start < f.End && f.End < run.End {
					run.Start = f.End
				}
			}
			if run.Start < run.End {
				text = run
			}
			return false
		case *python.Call:
			if method, ok := n.Func.(*python.Attribute); ok {
				if template, ok := method.Value.(*python.Str); ok && method.Attr.Text == "format" {
					text = template.Parts[0].Body
				}
			}
			return false
		case *python.Subscript:
			return false
		}
		return true
	})
	return text
}

// programDir returns the nearest folder above path with a __main__.py, or "".
func programDir(root, path string) string {
	for dir := filepath.Dir(path); strings.HasPrefix(dir, root); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, entry)); err == nil {
			return dir
		}
	}
	return ""
}

// programRunner runs copies of one program.
type programRunner struct {
	monitor *monitor
	dir     string // may be empty
	files   files
	before  recording
	copy    string
}

// run records the program with some files replaced, always in one folder, since its path may be in an input.
func (p *programRunner) run(t *testing.T, edited files) recording {
	for name, text := range p.files.with(edited) {
		must(t, os.WriteFile(filepath.Join(p.copy, name), []byte(text), 0o644))
	}
	return p.monitor.record(t, p.copy)
}

func (p *programRunner) rename(t *testing.T, e editor, uri string, at python.Span) (outcome string) {
	edit, err := e.edit(uri, refactoring{Start: at.Start, To: e.Text(uri)[at.Start:at.End] + "x"})
	if errors.Is(err, errNotOffered) {
		return "not taken for a name"
	} else if err != nil {
		return err.Error()
	}
	if p.files == nil && p.dir != "" {
		p.files = readFiles(t, p.dir)
		p.copy = p.files.write(t)
		// A program that differs from itself, by a time or a random number, proves nothing.
		if p.before = p.run(t, nil); p.before.Exception == "" && p.before.losses(t, p.run(t, nil)) != nil {
			p.before.Exception = "differs"
		}
	}
	if p.dir == "" || p.before.Exception != "" {
		return "renamed; the program does not run"
	}
	texts, err := e.Preview(edit)
	must(t, err)
	edited := files{}
	for name := range p.files {
		if text, ok := texts[lsptest.URI(filepath.Join(p.dir, name))]; ok {
			edited[name] = text
		}
	}
	after := p.run(t, edited)
	if losses := p.before.losses(t, after); losses != nil {
		t.Errorf("%s:\n%s\n%s", uri, strings.Join(losses, "\n"), p.files.diff(p.files.with(edited)))
		return fmt.Sprint("HARMED ", len(losses))
	}
	if p.before.diff(after) == "" {
		return "renamed; the run does not reach it"
	}
	return proved
}
