package batch

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/engine"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
)

// FixOptions is what "infra-lsp fix" was asked to do.
type FixOptions struct {
	Paths         []string
	Stdin         bool   // read standard input in place of Paths, and write standard output
	StdinName     string // the file that standard input stands for; may be empty
	Diff, Check   bool   // write nothing
	Rekey, Unsafe bool
	JSON          bool
}

func (o FixOptions) dryRun() bool { return o.Diff || o.Check }

// Fix migrates files, prints the results and returns the exit code.
func (r *Run) Fix(o FixOptions) int {
	// When standard output carries the program, the JSON report takes standard error.
	filter := o.Stdin && !o.dryRun()
	r.silent, r.rewriting = filter && o.JSON, true

	var files []*engine.File
	var input Stdin
	switch {
	case o.Stdin:
		if input = r.loadStdin(o.StdinName); input.File != nil {
			files = []*engine.File{input.File}
		}
	case o.dryRun():
		files = r.loadToRead(o.Paths)
	default:
		files = r.loadToWrite(o.Paths)
	}
	m := r.plan(files, o)
	changes := r.prepare(m.changes)
	switch {
	case filter && len(changes) == 0:
		r.printSource(input.Data) // An editor that pipes its buffer through gets it back, whatever went wrong.
	case filter:
		r.printSource(changes[0].Data)
	case !o.dryRun():
		changes = r.write(changes)
	}

	report := r.fixReport(m, changes, o)
	switch {
	case r.silent:
		WriteJSON(r.Err, report)
	case o.JSON:
		WriteJSON(r.Out, report)
	default:
		r.printFixResults(report, changes, o)
		r.printFixSummary(report, changes, o)
	}
	return r.ExitCode(o.dryRun() && len(changes) > 0)
}

// migration is the plans for all the files of a run.
type migration struct {
	examined int
	changes  []*Change
	plans    map[*Change]*migrate.FilePlan
	skipped  []migrate.Skip
}

// plan plans each repository's files together, since a value can pass from one to another.
func (r *Run) plan(files []*engine.File, o FixOptions) *migration {
	m := &migration{plans: map[*Change]*migrate.FilePlan{}}
	var programs []*eval.Program
	targets := map[*eval.Program][]*eval.Source{}
	fileOf := map[*eval.Source]*engine.File{}
	options := map[*eval.Source]migrate.Options{}
	for _, file := range files {
		own, err := file.MigrateOptions()
		if err != nil {
			r.fail(Place{}, "%v", err)
			continue
		}
		if fileOf[file.Source] != nil {
			continue
		}
		if targets[file.Program] == nil {
			programs = append(programs, file.Program)
		}
		own.Rekey, own.Unsafe = o.Rekey, o.Unsafe
		fileOf[file.Source], options[file.Source] = file, own
		targets[file.Program] = append(targets[file.Program], file.Source)
		m.examined++
	}
	faults := map[*eval.Source]error{}
	r.during("Planning", func() {
		for _, program := range programs {
			m.add(planGuarded(program, targets[program], func(s *eval.Source) migrate.Options { return options[s] }, faults), fileOf)
		}
	})
	for _, file := range files {
		if err := faults[file.Source]; err != nil {
			r.fail(Place{Path: r.Path(file.Source.Path)}, "not changed: %v", err)
		}
	}
	slices.SortFunc(m.changes, func(a, b *Change) int { return cmp.Compare(a.File.Source.Path, b.File.Source.Path) })
	slices.SortStableFunc(m.skipped, func(a, b migrate.Skip) int {
		return cmp.Or(cmp.Compare(a.Source.Path, b.Source.Path), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return m
}

// add takes in one repository's plan, and keeps its groups apart from those of the others.
func (m *migration) add(plan *migrate.Plan, fileOf map[*eval.Source]*engine.File) {
	groups := map[int]int{}
	for _, file := range plan.Files {
		if len(file.Edits) == 0 {
			continue
		}
		if file.Group != 0 && groups[file.Group] == 0 {
			groups[file.Group] = len(m.changes) + 1
		}
		change := &Change{File: fileOf[file.Source], Edits: file.Edits, Group: groups[file.Group]}
		m.changes, m.plans[change] = append(m.changes, change), file
	}
	m.skipped = append(m.skipped, plan.Skipped...)
}
