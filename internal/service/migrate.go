package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// MigrateOptions says what Migrate does besides the safe conversions.
type MigrateOptions struct {
	Rekey, Unsafe bool
	// Progress is called before each repository is planned, on the caller's goroutine. It may be nil.
	Progress func(done, total int)
}

// Migration is what a migration would change, and what it leaves alone. Nothing has been written.
type Migration struct {
	Examined int
	Changes  []Change       // by path
	Skipped  []migrate.Skip // by path and position
	Failures []Failure
}

// Failure is a fault in infra-lsp that keeps the files of a repository as they are.
type Failure struct {
	Repository string
	Err        error
}

// Migrate plans the conversion of the Args calls in Python files of one snapshot, and changes no other
// file. The files of a repository are planned together, since a value can pass from one to another.
func Migrate(ctx context.Context, files []*workspace.File, o MigrateOptions) (*Migration, error) {
	var programs []*eval.Program
	targets, fileOf := map[*eval.Program][]*index.Source{}, map[*index.Source]*workspace.File{}
	for _, f := range files {
		if f = f.WithoutSchemas(); fileOf[f.Source] == nil {
			if targets[f.Program] == nil {
				programs = append(programs, f.Program)
			}
			fileOf[f.Source], targets[f.Program] = f, append(targets[f.Program], f.Source)
		}
	}
	options := func(s *index.Source) migrate.Options {
		own := editorOptions(cmp.Or(fileOf[s], files[0]))
		own.Rekey, own.Unsafe = o.Rekey, o.Unsafe
		return own
	}
	m := &Migration{Examined: len(fileOf)}
	for i, p := range programs {
		if o.Progress != nil {
			o.Progress(i, len(programs))
		}
		var plan *migrate.Plan
		fault := Guard(func() { plan = migrate.Files(ctx, p, targets[p], options) })
		if err := ended(ctx, files); err != nil {
			return nil, err
		}
		if fault != nil {
			m.Failures = append(m.Failures, Failure{fileOf[targets[p][0]].Project.Repository().Root, fault})
		} else {
			m.add(plan, fileOf)
		}
	}
	slices.SortFunc(m.Changes, func(a, b Change) int { return cmp.Compare(a.File.Path, b.File.Path) })
	slices.SortStableFunc(m.Skipped, func(a, b migrate.Skip) int {
		return cmp.Or(cmp.Compare(a.Source.Path, b.Source.Path), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return m, nil
}

// add takes in one repository's plan, and keeps its groups apart from those of the others.
func (m *Migration) add(plan *migrate.Plan, fileOf map[*index.Source]*workspace.File) {
	groups := map[int]int{}
	for _, p := range plan.Files {
		if len(p.Edits) == 0 {
			continue
		}
		if p.Group != 0 && groups[p.Group] == 0 {
			groups[p.Group] = len(m.Changes) + 1
		}
		m.Changes = append(m.Changes, Change{fileOf[p.Source], p.Edits, groups[p.Group], p.Converted, p.Rekeyed})
	}
	m.Skipped = append(m.Skipped, plan.Skipped...)
}

// addReaching is add for a plan that edits whichever files it must. It refuses one that may not be rewritten.
func (m *Migration) addReaching(s *workspace.Snapshot, plan *migrate.Plan) error {
	fileOf := map[*index.Source]*workspace.File{}
	for _, p := range plan.Files {
		f, err := s.File(p.Source.Path)
		if err != nil {
			return err
		}
		if why := whyNoRewrite(f); why != "" && len(p.Edits) > 0 {
			return fmt.Errorf("%s would have to change, but %s", f.Path, why)
		}
		fileOf[p.Source] = f
	}
	m.add(plan, fileOf)
	return s.Err()
}
