package service

import (
	"context"
	"maps"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Plan is the changes of a migration, by path, without the snapshot that they were worked out in.
type Plan map[string]plannedFile

type plannedFile struct {
	text  string
	edits []text.Edit
}

// Plan returns what Holds needs of m.
func (m *EditorMigration) Plan() Plan {
	plan := Plan{}
	for _, c := range m.Changes {
		plan[c.File.Path] = plannedFile{c.File.Text, c.Edits}
	}
	return plan
}

// Holds reports whether MigrateAll would make the same plan again, given the texts that the plan's own
// files had then. So it may have been applied since; what counts is every other file, setting and SDK.
func (a *Analysis) Holds(ctx context.Context, roots []string, plan Plan) (bool, error) {
	texts := map[string]string{}
	for path, f := range plan {
		texts[path] = f.text
	}
	m, err := Analyze(a.Overlaid(texts)).MigrateAll(ctx, roots, func(int, string) {})
	if err != nil {
		return false, err
	}
	return maps.EqualFunc(plan, m.Plan(), func(old, now plannedFile) bool { return slices.Equal(old.edits, now.edits) }), nil
}
