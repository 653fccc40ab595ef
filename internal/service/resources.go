package service

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/inventory"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Listing is what programs would deploy.
type Listing struct {
	Programs []*inventory.Program // by path
	Problems []ProgramProblem
}

// ListResources lists the programs in the folder at path. If that has none, or is a file, they are the programs that
// run its code. With a stack, they are those that have its file or no stack's file at all, evaluated for that stack.
func ListResources(ctx context.Context, s *workspace.Snapshot, path, stack string) (*Listing, error) {
	if _, err := s.Disk().Stat(s.Abs(path)); err != nil {
		if _, unsaved := s.File(path); unsaved != nil {
			return nil, fmt.Errorf("%s: %w", path, fserror.Cause(err))
		}
	}
	l := newLister(s, s.Abs(path))
	chosen, err := withStack(l.programs(), stack)
	if err != nil {
		return nil, err
	}
	l.list(ctx, chosen, stack)
	return &l.Listing, cmp.Or(ctx.Err(), s.Err())
}

// Graph is one of the programs that run a document.
type Graph struct {
	Listing // of at most one program
	Choices []ProgramChoice
}

// ProgramChoice is a program that a Graph can show, with the stacks that have files.
type ProgramChoice struct {
	Name, Path string
	Stacks     []string
}

// Graph lists the program whose path is given, if that runs the document, and else the nearest that does. stack may be "".
func (d *Document) Graph(ctx context.Context, program, stack string) *Graph {
	l, g := newLister(d.file.Snapshot(), d.file.Path), &Graph{}
	all := l.programs()
	for _, one := range all {
		stacks := slices.DeleteFunc(one.stackNames(), func(name string) bool { return name == "" })
		g.Choices = append(g.Choices, ProgramChoice{one.title(), one.place(), stacks})
	}
	i := slices.IndexFunc(all, func(one *deployable) bool { return one.place() == program })
	if i < 0 {
		i = max(slices.IndexFunc(all, func(one *deployable) bool { return one.Dir == d.file.Project.Root }), 0)
	}
	l.list(ctx, all[i:min(i+1, len(all))], stack)
	g.Listing = l.Listing
	return g
}

// lister is the work of ListResources.
type lister struct {
	Listing
	snapshot   *workspace.Snapshot
	scope      string
	all        []*deployable
	repository *outputs.Repository
	projects   map[*deployable]*outputs.Project
}

func newLister(s *workspace.Snapshot, scope string) *lister {
	l := &lister{snapshot: s, scope: scope, all: deployablesIn(s, s.Project(scope).Repository())}
	slices.SortFunc(l.all, func(a, b *deployable) int { return cmp.Compare(a.place(), b.place()) })
	l.repository, l.projects = repositoryOf(l.all)
	return l
}

// programs returns those that the scope stands for, and notes how many are in a language that is not read.
func (l *lister) programs() (found []*deployable) {
	inScope := func(path string) bool { return path != "" && holds(l.scope, path) }
	for _, wanted := range []func(*deployable) bool{
		func(d *deployable) bool {
			return inScope(d.place()) || inScope(d.Entry) || slices.Contains(d.Files, l.scope)
		},
		func(d *deployable) bool { return slices.ContainsFunc(d.code(), inScope) },
		// A folder of a project stands for the project, whatever is in it.
		func(d *deployable) bool {
			return pythonFile(l.snapshot, l.scope) == nil && l.snapshot.Project(l.scope).Root == d.Dir
		},
	} {
		found = slices.DeleteFunc(slices.Clone(l.all), func(d *deployable) bool { return l.snapshot.OutOfScope(d.place()) != "" || !wanted(d) })
		if len(found) > 0 {
			break
		}
	}
	var foreign []string
	found = slices.DeleteFunc(found, func(d *deployable) bool {
		isForeign := !d.isEvaluated() && d.Flaw == ""
		if isForeign {
			foreign = append(foreign, d.title())
		}
		return isForeign
	})
	if foreign != nil {
		l.Problems = append(l.Problems, ProgramProblem{Message: "not listed, since the language is not read: " + listed(foreign)})
	}
	return found
}

func withStack(programs []*deployable, stack string) ([]*deployable, error) {
	var others []string
	chosen := slices.DeleteFunc(slices.Clone(programs), func(d *deployable) bool {
		others = append(others, d.stackNames()...)
		return stack != "" && len(d.Files) > 0 && d.stackFile(stack) == ""
	})
	if len(chosen) == 0 && len(programs) > 0 {
		return nil, fmt.Errorf("no program has a file for the stack %q, only for %s", stack, listed(slices.Compact(slices.Sorted(slices.Values(others)))))
	}
	return chosen, nil
}

func (l *lister) list(ctx context.Context, programs []*deployable, stack string) {
	programs = slices.DeleteFunc(programs, func(d *deployable) bool {
		if d.lacksEntry() {
			l.Problems = append(l.Problems, ProgramProblem{Path: d.place(), Message: "not listed: " + noEntry(d)})
			return true
		}
		problems, _ := d.problems([]string{stack}, "its resources are not listed: ")
		l.Problems = withProblems(l.Problems, problems, "")
		return !d.isRunnable()
	})
	results, faults := make([]*inventory.Program, len(programs)), make([]error, len(programs))
	parallel.For(len(programs), func(i int) {
		if ctx.Err() == nil {
			faults[i] = Guard(func() { results[i] = l.listOne(programs[i], stack) })
		}
	})
	for i, result := range results {
		if result != nil {
			l.Programs = append(l.Programs, result)
		} else if faults[i] != nil {
			l.Problems = append(l.Problems, ProgramProblem{Path: programs[i].place(), Message: fmt.Sprintf("not listed: %v", faults[i]), Fatal: true})
		}
	}
	if len(programs) == 0 {
		l.listScripts(ctx)
	}
}

func (l *lister) listOne(d *deployable, stack string) *inventory.Program {
	in := d.deployment(stack)
	in.Stack = stack
	o := d.run(in)
	if o.Raises && in.Complete { // The files may not tell all that the stack sets.
		in.Complete = false
		o = d.run(in)
	}
	p := inventory.List(o, in, l.lineFinder())
	p.Name, p.Path, p.Reads = d.title(), d.place(), inventory.ReadsOf(o.Program, l.repository, l.projects[d])
	return p
}

// listScripts lists what the Python files in the scope make where no project runs them, as with the Automation API. Code
// that nothing is seen to call counts only for a single file.
func (l *lister) listScripts(ctx context.Context) {
	seen := map[*model.Program]bool{}
	paths, isFile := []string{l.scope}, pythonFile(l.snapshot, l.scope) != nil
	if !isFile {
		paths = l.snapshot.Walk(paths).Files
	}
	for _, path := range paths {
		f := pythonFile(l.snapshot, path)
		if f == nil || ctx.Err() != nil || !f.Program.MayRegister(f.Source) {
			continue
		}
		l.Problems = withProblems(l.Problems, fileProblems(l.snapshot, path, "its resources are not listed: "), "")
		for _, m := range f.Program.Models(f.Source) {
			if seen[m] || m.Test || m.Partial && (!isFile || m.Entry != f.Path) || isFile && len(l.Programs) > 0 {
				continue
			}
			seen[m] = true
			if p := inventory.List(model.Outcome{Program: m}, model.Deployment{}, l.lineFinder()); len(p.Resources) > 0 {
				p.Name, p.Path = strings.TrimSuffix(filepath.Base(m.Entry), ".py"), m.Entry
				p.Reads, l.Programs = inventory.ReadsOf(m, l.repository, nil), append(l.Programs, p)
			}
		}
	}
	slices.SortStableFunc(l.Programs, func(a, b *inventory.Program) int { return cmp.Compare(a.Path, b.Path) })
}

// lineFinder returns a function, for one goroutine, that tells the line of a location.
func (l *lister) lineFinder() func(model.Location) int {
	lines := map[string]*text.Lines{}
	return func(at model.Location) int {
		if lines[at.Path] == nil {
			lines[at.Path] = text.NewLines(textIn(l.snapshot, at.Path))
		}
		line, _ := lines[at.Path].Position(at.Span.Start)
		return line
	}
}
