package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// EditorMigration is a Migration whose changes have been tried, with what an editor tells the user.
type EditorMigration struct {
	Migration
	Errors []string // files that could not be migrated and packages that are missing
}

// MigrateFile converts the Args calls of one file, and what is tied to them in others.
func (a *Analysis) MigrateFile(path string) (*EditorMigration, error) {
	f, err := a.File(path)
	if err != nil {
		return nil, err
	}
	if why := whyNoRewrite(f); why != "" {
		return nil, fmt.Errorf("%s was not migrated: %s", f.Path, why)
	}
	m, f := &EditorMigration{}, f.WithoutSchemas()
	m.noteMissing(f)
	if err := m.addReaching(a.Snapshot, migrate.Document(f.Program, f.Source, editorOptions(f))); err != nil {
		return nil, err
	}
	m.Changes, err = forEditor(m.Changes...)
	return m, err
}

// MigrateAll is Migrate for the files under roots. A file that cannot be migrated does not stop the
// others. It calls progress on the caller's goroutine, with a percentage below 100.
func (a *Analysis) MigrateAll(ctx context.Context, roots []string, progress func(percent int, message string)) (*EditorMigration, error) {
	m, selection := &EditorMigration{}, a.WalkWithOverlays(roots)
	for _, err := range selection.Errors {
		m.noteError(err.Error())
	}
	var files []*workspace.File
	for i, path := range selection.Files {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		progress(50*(i+1)/len(selection.Files), fmt.Sprintf("Reading %d of %d files", i+1, len(selection.Files)))
		if f := m.target(a.Snapshot, path); f != nil {
			files = append(files, f)
		}
	}
	planned, err := Migrate(ctx, files, MigrateOptions{Progress: func(done, total int) { progress(51+48*done/total, "Converting") }})
	if err != nil {
		return nil, err
	}
	m.Migration = *planned
	for _, failure := range m.Failures {
		m.noteError(fmt.Sprintf("%s was not migrated: %v", failure.Repository, failure.Err))
	}
	m.Changes, err = forEditor(m.Changes...)
	return m, err
}

// target returns the file at path if it can be migrated. If not, it notes why, unless the file has
// nothing to do with Pulumi.
func (m *EditorMigration) target(s *workspace.Snapshot, path string) *workspace.File {
	f, err := s.File(path)
	if err != nil {
		if !errors.Is(err, workspace.ErrData) {
			m.noteError(err.Error())
		}
		return nil
	}
	why := whyNoRewrite(f)
	if why == "" {
		m.noteMissing(f.WithoutSchemas())
		return f
	}
	if strings.Contains(f.Text, "pulumi") {
		m.noteError(fmt.Sprintf("%s was not migrated: %s", f.Path, why))
	}
	return nil
}

// Converted returns the number of calls that are converted.
func (m *EditorMigration) Converted() (calls int) {
	for _, c := range m.Changes {
		calls += c.Converted
	}
	return calls
}

// checker returns the type checker for whose sake snake_case was chosen, or "".
func (m *EditorMigration) checker() string {
	for _, c := range m.Changes {
		if _, refusal := keyStyle(c.File); c.Converted > 0 && refusal != nil {
			return c.File.Project.TypeChecker().Name
		}
	}
	return ""
}

func (m *EditorMigration) noteMissing(f *workspace.File) {
	for _, problem := range f.MissingImports() {
		m.noteError(problem.Message)
	}
}

func (m *EditorMigration) noteError(message string) {
	if !slices.Contains(m.Errors, message) {
		m.Errors = append(m.Errors, message)
	}
}

// Summary tells the user what the migration does, in a few sentences.
func (m *EditorMigration) Summary() string {
	summary := "No Args call to convert"
	switch {
	case m.Converted() > 0:
		summary = fmt.Sprintf("Converted %s in %s", counted(m.Converted(), "call"), counted(len(m.Changes), "file"))
	case len(m.Skipped)+len(m.Errors) > 0:
		summary = "Nothing was converted"
	}
	if checker := m.checker(); checker != "" {
		summary += ", with snake_case keys because Pulumi runs " + checker
	}
	if len(m.Skipped) > 0 {
		summary += fmt.Sprintf("; %d left alone", len(m.Skipped))
	}
	summary += "."
	if len(m.Errors) > 0 {
		summary += " " + sentence(m.Errors[0])
	}
	if len(m.Errors) > 1 {
		summary += fmt.Sprintf(" (%s in all.)", counted(len(m.Errors), "problem"))
	}
	return summary
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
