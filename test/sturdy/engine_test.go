package sturdy

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

var (
	rounds    = flag.Int("rounds", 1, "how often each sample program is mutated")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first round")
)

// FuzzEngine asks everything of a program, after the mutations that the seed stands for.
func FuzzEngine(f *testing.F) {
	for _, program := range samples(f) {
		f.Add(program.String(), uint64(0))
	}
	b := newBench(f)
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		if utf8.ValidString(text) && len(text) < 8<<10 {
			b.examine(t, parseFiles(text), seed)
		}
	})
}

func TestMutatedPrograms(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	eachRound(t, func(program files, seed uint64) { b.examine(t, program, seed) })
}

// Layout has no bearing on which calls are converted, and no comment is lost.
func TestLayoutDoesNotMatter(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	eachRound(t, func(program files, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		odd, o := files{}, migrate.Options{Keys: migrate.Style(r.IntN(2)), Rekey: r.IntN(2) == 0}
		for _, name := range program.names() {
			if odd[name] = program[name]; isValid(program[name]) && !strings.Contains(program[name], "infra-lsp: ignore") {
				odd[name] = relayout(r, program[name])
			}
		}
		defer reportPanic(t, odd)
		if strings.Contains(program.String(), "Provider") { // Its keys are sorted, unless a comment is among them.
			b.fixed(t, odd, o)
			return
		}
		want, got := b.fixed(t, program, o), b.fixed(t, odd, o)
		for name := range program {
			if !slices.Equal(words(got[name]), words(want[name])) {
				t.Errorf("with %+v, %s\n%s\nbecomes\n%s\nand in its usual layout\n%s", o, name, odd[name], got[name], want[name])
			}
		}
	})
}

// words returns the tokens that relayout neither adds nor removes.
func words(text string) (list []string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	bare := strings.NewReplacer("(", "", ")", "") // also inside a quoted annotation
	for _, token := range tokensOf(text) {
		list = append(list, bare.Replace(text[token.Start:token.End]))
	}
	return slices.DeleteFunc(list, func(word string) bool { return strings.Contains(",;\n", word) || word[0] == '#' || word == "pass" })
}

func eachRound(t *testing.T, test func(program files, seed uint64)) {
	programs := samples(t)
	for round := range uint64(*rounds) {
		for i, program := range programs {
			test(program, (*firstSeed+round)<<16+uint64(i))
		}
	}
}

// A bench holds one program at a time, in the buffers of a workspace that has the current SDKs.
type bench struct {
	workspace *workspace.Workspace
	dir       string
	open      files
}

func newBench(t testing.TB) *bench {
	dir := t.TempDir()
	flags := project.Settings{SitePackages: []string{testenv.SitePackages(t, "current")}}
	return &bench{dir: dir, workspace: workspace.New(workspace.Options{Dir: dir, Flags: flags, Folders: []project.Folder{{Path: dir}}})}
}

func (b *bench) load(program files) *service.Analysis {
	for name := range b.open {
		b.workspace.DropOverlay(name)
	}
	for name, text := range program {
		b.workspace.SetOverlay(name, text)
	}
	b.open = program
	return service.Analyze(b.workspace.Snapshot(context.Background()))
}

func reportPanic(t *testing.T, program files) {
	if cause := recover(); cause != nil {
		t.Errorf("panic: %v\n%s\nin\n%s", cause, debug.Stack(), program)
	}
}

// examine mutates one file of the program, unless the seed is 0.
func (b *bench) examine(t *testing.T, program files, seed uint64) {
	r := rand.New(rand.NewPCG(seed, uint64(len(program.String()))))
	program = maps.Clone(program)
	name := pick(r, program.names())
	if seed != 0 {
		program[name] = mutate(r, program[name])
	}
	defer reportPanic(t, program)
	for _, keys := range []migrate.Style{migrate.Camel, migrate.Snake} {
		b.fixed(t, program, migrate.Options{Keys: keys, Rekey: r.IntN(2) == 0, Unsafe: r.IntN(2) == 0})
	}
	d, err := b.load(program).Document(name)
	must(t, err)
	for _, finding := range d.Diagnostics() {
		if !fits(d.Text, finding.Span) {
			t.Errorf("%+v is outside\n%s", finding, d.Text)
		}
		for _, fix := range finding.Fixes {
			checkEdits(t, fix.Title, d.Text, fix.Edits)
		}
	}
	d.Symbols()
	offsets := []int{len(d.Text), r.IntN(len(d.Text) + 1), r.IntN(len(d.Text) + 1)}
	for _, spans := range [][]text.Span{nodesOf[*syntax.Dict](d.Text), nodesOf[*syntax.Call](d.Text), nodesOf[*syntax.Bad](d.Text)} {
		if len(spans) > 0 {
			s := pick(r, spans)
			offsets = append(offsets, s.Start+r.IntN(s.End-s.Start+1))
		}
	}
	for _, offset := range offsets {
		if fits(d.Text, text.Span{Start: offset, End: offset}) {
			askAt(t, r, d, offset)
		}
	}
}

func fits(text string, s text.Span) bool {
	starts := func(at int) bool { return at == len(text) || utf8.RuneStart(text[at]) }
	return 0 <= s.Start && s.Start <= s.End && s.End <= len(text) && starts(s.Start) && starts(s.End)
}

func askAt(t *testing.T, r *rand.Rand, d *service.Document, offset int) {
	list := d.Complete(offset, "")
	for _, item := range list.Items {
		if item.Span.End != offset || !fits(d.Text, item.Span) || !fits(d.Text, text.Span{Start: offset, End: item.ReplaceEnd}) {
			t.Errorf("at %d, %q replaces %v or up to %d in\n%s", offset, item.Label, item.Span, item.ReplaceEnd, d.Text)
			break
		}
	}
	list.Describe(r.IntN(len(list.Items)+1), false)
	if hover, ok := d.Hover(offset, r.IntN(2) == 0); ok && !fits(d.Text, hover.Span) {
		t.Errorf("the hover at %d covers %v in\n%s", offset, hover.Span, d.Text)
	}
	d.Signature(offset, false)
	d.Definition(offset)
	d.References(offset, true)
	_, _ = d.Rename(offset, "renamed")
	kinds := []service.ActionKind{service.ActionQuickFix, service.ActionRewrite, service.ActionFixAll}
	for _, action := range d.Actions(service.ActionQuery{Span: text.Span{Start: offset, End: offset}, Kinds: kinds}) {
		if action.Disabled != "" {
			continue
		}
		changes, err := action.Changes()
		if err != nil {
			t.Errorf("%q at %d: %v\n%s", action.Title, offset, err, d.Text)
		}
		for _, c := range changes {
			checkEdits(t, action.Title, c.File.Text, c.Edits)
		}
	}
}

// checkEdits returns the edited text, which must be valid if text was, and have all its comments.
func checkEdits(t *testing.T, what, content string, edits []text.Edit) string {
	edited, err := text.Apply(content, edits)
	if err != nil {
		t.Errorf("%s: %v in\n%s", what, err, content)
		return content
	}
	before, after := syntax.Parse(content), syntax.Parse(edited)
	if len(before.Errors) == 0 && (len(after.Errors) > 0 || len(after.Comments) < len(before.Comments)) {
		t.Errorf("%s breaks the syntax %v or drops a comment; it turns\n%s\ninto\n%s", what, after.Errors, content, edited)
		return content
	}
	return edited
}

// fixed returns the program after fix, which a second run must leave alone.
func (b *bench) fixed(t *testing.T, program files, o migrate.Options) files {
	once := b.fix(t, program, o)
	if maps.Equal(once, program) {
		return once
	}
	if twice := b.fix(t, once, o); !maps.Equal(once, twice) {
		t.Errorf("fix with %+v turns\n%s\ninto\n%s\nand then into\n%s", o, program, once, twice)
	}
	return once
}

func (b *bench) fix(t *testing.T, program files, o migrate.Options) files {
	snapshot := b.load(program)
	var whole *eval.Program
	var sources []*index.Source
	for _, name := range program.names() {
		file, err := snapshot.File(name)
		must(t, err)
		whole, sources = file.Program, append(sources, file.Source)
	}
	result := maps.Clone(program)
	for _, plan := range migrate.Files(t.Context(), whole, sources, func(*index.Source) migrate.Options { return o }).Files {
		name, err := filepath.Rel(b.dir, plan.Source.Path)
		must(t, err)
		result[filepath.ToSlash(name)] = checkEdits(t, fmt.Sprintf("fix with %+v", o), plan.Source.Tree.Source, plan.Edits)
	}
	return result
}
