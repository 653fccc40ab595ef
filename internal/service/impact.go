package service

import (
	"context"
	"maps"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Impact is what the changes since a Revision would do to the stacks.
type Impact struct {
	Findings   []*ImpactFinding // the worst first
	Programs   []*ProgramImpact // those whose files differ
	Unchanged  int              // how many other programs there are
	Uncompared []*Uncompared
	Problems   []ProgramProblem
}

// ProgramImpact says how far a program was compared.
type ProgramImpact struct {
	Name   string // of the project; may be empty
	Path   string // of its Pulumi.yaml, or else its first file
	Status string // "changed", "moved", "renamed", "new", "gone" or "failed"
	Stacks []string
	// Compared and Uncompared count the old resources, once for each stack.
	Compared, Uncompared int
}

// ImpactOptions says what Compare does besides finding.
type ImpactOptions struct {
	Ignore []string // rules
	// Fix asks for the alias of every finding that can have one, tried on every stack that it could reach.
	Fix bool
}

// update is the comparison of one stack of a program.
type update struct {
	programPair
	report *ProgramImpact
	stack  string
	impact.Comparison
	// before is kept only if there are changes.
	before        impact.Version
	after         model.Deployment
	sharedAliases int
	removed       []removedExport
	err           error
}

// comparer is the work of Compare.
type comparer struct {
	*Revision
	Impact
	options ImpactOptions
	pairs   []programPair
	updates []*update
	history history
}

// Compare evaluates both versions of each program whose files differ, for each of its stacks.
func (r *Revision) Compare(ctx context.Context, o ImpactOptions) (*Impact, error) {
	c := &comparer{Revision: r, options: o, pairs: r.programs()}
	c.history = history{now: r.now, before: r.before}
	for _, p := range c.pairs {
		if stacks, differs := r.changedStacks(p); differs {
			c.addProgram(p, stacks)
		} else if p.new != nil && holds(r.scope, p.new.Dir) {
			c.Unchanged++
		}
	}
	parallel.For(len(c.updates), func(i int) {
		if u := c.updates[i]; ctx.Err() == nil {
			u.err = Guard(u.compare)
		}
	})
	err := Guard(func() {
		c.collect()
		c.findRemovedExports()
		c.finishFindings()
		c.addAliases()
		c.noteStrays()
	})
	if err == nil {
		err = ctx.Err()
	}
	return &c.Impact, err
}

func (c *comparer) addProgram(p programPair, stacks []string) {
	report := &ProgramImpact{Name: p.either().Name, Path: p.either().place(), Status: "changed", Stacks: []string{}}
	c.Programs = append(c.Programs, report)
	switch {
	case (p.old == nil || p.old.lacksEntry()) && (p.new == nil || p.new.lacksEntry()):
		report.Status = "failed"
		c.Problems = append(c.Problems, ProgramProblem{Path: report.Path, Message: "not compared: " + noEntry(p.either())})
		return
	case p.old == nil || p.old.lacksEntry():
		report.Status = "new"
		c.isReadable(p.new, "", nil)
		return
	case p.new == nil:
		report.Status = "gone"
	case p.old.Name != p.new.Name && p.old.Name != "" && p.new.Name != "":
		report.Status = "renamed"
	case p.old.Dir != p.new.Dir:
		report.Status = "moved"
	}
	if !p.old.isEvaluated() && p.old.Flaw == "" || p.new != nil && !p.new.isEvaluated() && p.new.Flaw == "" {
		report.Status = "failed"
		c.Problems = append(c.Problems, ProgramProblem{Path: report.Path, Message: "not compared: its program is neither in Python nor in Pulumi YAML"})
		return
	}
	if now, before := p.new == nil || c.isReadable(p.new, "", stacks), c.isReadable(p.old, "in the old version: ", stacks); !now || !before {
		report.Status = "failed"
		return
	}
	for _, path := range p.old.Files {
		if p.new != nil && p.new.stackFile(project.StackName(path)) == "" {
			c.Problems = append(c.Problems, ProgramProblem{Path: path, Message: "the file of this stack is gone, so the stack was not compared; what it has deployed stays"})
		}
	}
	for _, name := range stacks {
		if c.updates = append(c.updates, &update{programPair: p, report: report, stack: name}); name != "" {
			report.Stacks = append(report.Stacks, name)
		}
	}
}

// isReadable reports whether all the files of a program can be read and parsed. The model of any other program lacks
// resources, which would seem to be deleted. Those of a missing SDK are in neither model.
func (c *comparer) isReadable(d *deployable, side string, stacks []string) bool {
	problems, readable := d.problems(stacks, "its resources were not compared: ")
	c.Problems = withProblems(c.Problems, problems, side)
	return readable
}

func deploy(entry *workspace.File, d model.Deployment) impact.Version {
	return impact.Version{Deployment: d, Outcome: entry.Program.Deploy(entry.Source, d)}
}

func (d *deployable) version(in model.Deployment) impact.Version {
	return impact.Version{Deployment: in, Outcome: d.run(in)}
}

// versions evaluates both sides. If one raises, the files may not tell all that the stack sets.
func (u *update) versions() (before, after impact.Version) {
	was := u.old.deployment(u.stack)
	if u.new == nil {
		return u.old.version(was), impact.Version{Outcome: model.Outcome{Program: &model.Program{}}}
	}
	is := u.new.deployment(u.stack)
	before, after = u.old.version(was), u.new.version(is)
	if (before.Raises || after.Raises) && (was.Complete || is.Complete) {
		was.Complete, is.Complete = false, false
		return u.old.version(was), u.new.version(is)
	}
	return before, after
}

func (u *update) compare() {
	before, after := u.versions()
	after.Settings, before.HasSecret, after.HasSecret = u.new.settings(u.stack), u.old.hasSecret, u.new.hasSecret
	u.Comparison, u.after = impact.Compare(before, after, variableOf), after.Deployment
	if u.sharedAliases = impact.SharedAliases(after); len(u.Changes) > 0 {
		u.before = before
	}
	u.findRemovedExports(before, after)
}

// noteStrays mentions the changed files that make resources for no program that is known, as for the Automation API.
func (c *comparer) noteStrays() {
	used := map[string]bool{}
	for _, p := range c.pairs {
		for _, path := range slices.Concat(p.old.code(), p.new.code()) {
			real, _ := c.now.Disk().RealPath(path)
			used[path], used[real] = true, true
		}
	}
	for _, path := range slices.Sorted(maps.Keys(c.changed)) {
		if used[path] || c.changed[path] == nil || !holds(c.scope, path) || c.now.OutOfScope(path) != "" {
			continue
		}
		if f := pythonFile(c.now, path); f != nil && f.Program.MayRegister(f.Source) {
			c.Problems = append(c.Problems, ProgramProblem{Path: path, Message: "not compared: it has changed and uses Pulumi, but no project's program imports it"})
		}
	}
	if len(c.Programs)+c.Unchanged == 0 && !slices.ContainsFunc(c.pairs, func(p programPair) bool {
		return slices.ContainsFunc(p.new.code(), func(path string) bool { return holds(c.scope, path) })
	}) {
		c.Problems = append(c.Problems, ProgramProblem{Message: "no Pulumi program found"})
	}
}
