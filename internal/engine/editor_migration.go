package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
)

// Migration is the outcome of migrating a file or a workspace for an editor. Nothing has been written.
type Migration struct {
	Changes   []Change
	Converted int
	Errors    []string // files that could not be migrated and packages that are missing

	skipped []migrate.Skip
	checker string // the type checker for whose sake snake_case was chosen
}

// MigrateFile converts the Args calls of one file, and what is tied to them in others.
func (s *Snapshot) MigrateFile(path string) (*Migration, error) {
	f, err := s.File(path)
	if err != nil {
		return nil, err
	}
	if why := f.whyNoRewrite(); why != "" {
		return nil, fmt.Errorf("%s was not migrated: %s", f.Source.Path, why)
	}
	m, f := &Migration{}, f.WithoutSchemas()
	m.noteMissing(f)
	return m, m.add(s, migrate.Document(f.Program, f.Source, f.editorOptions()))
}

// MigrateAll converts the Args calls of the files under roots. A file that cannot be migrated does
// not stop the others. It calls progress on the caller's goroutine, with a percentage below 100.
func (s *Snapshot) MigrateAll(ctx context.Context, roots []string, progress func(percent int, message string)) (*Migration, error) {
	m := &Migration{}
	selection := s.selectWithOverlays(roots)
	for _, err := range selection.Errors {
		m.noteError(err.Error())
	}
	var programs []*eval.Program
	targets := map[*eval.Program][]*eval.Source{}
	options := map[*eval.Source]migrate.Options{}
	for i, path := range selection.Files {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		progress(50*(i+1)/len(selection.Files), fmt.Sprintf("Reading %d of %d files", i+1, len(selection.Files)))
		if f := m.target(s, path); f != nil {
			if targets[f.Program] == nil {
				programs = append(programs, f.Program)
			}
			targets[f.Program], options[f.Source] = append(targets[f.Program], f.Source), f.editorOptions()
		}
	}
	for i, p := range programs {
		progress(51+48*i/len(programs), "Converting")
		plan := migrate.Files(ctx, p, targets[p], func(s *eval.Source) migrate.Options { return options[s] })
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := m.add(s, plan); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// target returns the file at path if it can be migrated. If not, it notes why, unless the file has
// nothing to do with Pulumi.
func (m *Migration) target(s *Snapshot, path string) *File {
	f, err := s.File(path)
	if err != nil {
		m.noteError(err.Error())
		return nil
	}
	f = f.WithoutSchemas()
	why := f.whyNoRewrite()
	if why == "" {
		m.noteMissing(f)
		return f
	}
	if strings.Contains(f.Source.Tree.Source, "pulumi") {
		m.noteError(fmt.Sprintf("%s was not migrated: %s", f.Source.Path, why))
	}
	return nil
}

func (m *Migration) noteMissing(f *File) {
	for _, problem := range f.MissingImports() {
		m.noteError(problem.Message)
	}
}

func (m *Migration) noteError(message string) {
	if !slices.Contains(m.Errors, message) {
		m.Errors = append(m.Errors, message)
	}
}

func (m *Migration) add(s *Snapshot, plan *migrate.Plan) error {
	changes, err := s.changesOf(plan)
	if err != nil {
		return err
	}
	m.Changes = append(m.Changes, changes...)
	for _, p := range plan.Files {
		m.Converted += p.Converted
		if f, err := s.File(p.Source.Path); err == nil && p.Converted > 0 {
			if _, refusal := f.KeyStyle(); refusal != nil {
				m.checker = f.Project.TypeChecker().Name
			}
		}
	}
	m.skipped = append(m.skipped, plan.Skipped...)
	return nil
}

// Summary tells the user what the migration does, in a few sentences.
func (m *Migration) Summary() string {
	text := "No Args call to convert"
	if m.Converted > 0 {
		text = fmt.Sprintf("Converted %s in %s", counted(m.Converted, "call"), counted(len(m.Changes), "file"))
	}
	if m.checker != "" {
		text += ", with snake_case keys because Pulumi runs " + m.checker
	}
	if len(m.skipped) > 0 {
		text += fmt.Sprintf("; %d left alone", len(m.skipped))
	}
	text += "."
	if len(m.Errors) > 0 {
		text += " " + sentence(m.Errors[0])
	}
	if len(m.Errors) > 1 {
		text += fmt.Sprintf(" (%s in all.)", counted(len(m.Errors), "problem"))
	}
	if m.Converted > 0 {
		text += " Confirm with `pulumi preview --expect-no-changes`."
	}
	return text
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
