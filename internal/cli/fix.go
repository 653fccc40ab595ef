package cli

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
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

	var files []*workspace.File
	var input Stdin
	switch {
	case o.Stdin:
		if input = r.loadStdin(o.StdinName); input.File != nil {
			files = []*workspace.File{input.File}
		}
	case o.dryRun():
		files = r.loadToRead(o.Paths)
	default:
		files = r.loadToWrite(o.Paths)
	}
	r.reportMismatches(files)
	m := r.plan(files, o)
	changes := make([]*Change, len(m.Changes))
	for i, c := range m.Changes {
		changes[i] = &Change{Change: c}
	}
	changes = r.prepare(changes)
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

// plan reports the files that cannot be migrated, and returns the migration of the others.
func (r *Run) plan(files []*workspace.File, o FixOptions) *service.Migration {
	files = slices.DeleteFunc(files, func(f *workspace.File) bool {
		refusal := service.KeyStyleRefusal(f)
		if refusal != nil {
			r.fail(Place{}, "%v", refusal)
			r.refused++
		}
		return refusal != nil || f.IsStack()
	})
	var m *service.Migration
	var err error
	r.during("Planning", func() {
		m, err = service.Migrate(r.ctx, files, service.MigrateOptions{Rekey: o.Rekey, Unsafe: o.Unsafe})
	})
	if err != nil {
		r.fail(Place{}, "%v", err)
		return &service.Migration{}
	}
	for _, failure := range m.Failures {
		r.fail(Place{Path: r.Path(failure.Repository)}, "no file in it is changed: %v", failure.Err)
	}
	return m
}
