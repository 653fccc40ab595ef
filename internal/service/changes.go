package service

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Change is the edits to one file. They fit its Text and no other.
type Change struct {
	File  *workspace.File
	Edits []text.Edit
	// Group ties files together: those with one non-zero Group all change, or none does.
	Group              int
	Converted, Rekeyed int // the calls and the dicts of a migration
}

// Apply returns the edited text. It refuses edits that would break a file that was valid.
func (c Change) Apply() (string, error) {
	result, err := text.Apply(c.File.Text, c.Edits)
	if err != nil {
		return "", fmt.Errorf("%w"+bug, err)
	}
	if c.File.Fault != nil {
		return result, nil
	}
	if fault := workspace.FaultIn(c.File.Path, result); fault != nil {
		line, _ := text.NewLines(result).Position(fault.Offset)
		return "", fmt.Errorf("the result would have a syntax error in line %d (%s)"+bug, line, fault.Message)
	}
	return result, nil
}

// forEditor puts the edits of changes in order, and returns all of them or none, since the files may
// depend on each other.
func forEditor(changes ...Change) ([]Change, error) {
	for i, c := range changes {
		if _, err := c.Apply(); err != nil {
			return nil, fmt.Errorf("%s was left alone: %w", c.File.Path, err)
		}
		changes[i].Edits = slices.SortedStableFunc(slices.Values(c.Edits), text.CompareEdits)
	}
	return changes, nil
}

// changesOf returns the changes of a plan that was made for f, and that may reach into other files.
func changesOf(f *workspace.File, plan *migrate.Plan) ([]Change, error) {
	if plan == nil {
		return nil, errors.New("there is nothing to convert here")
	}
	var m Migration
	if err := m.addReaching(f.Snapshot(), plan); err != nil {
		return nil, err
	}
	return forEditor(m.Changes...)
}

// whyNoRewrite says what keeps an editor from rewriting the file, or returns "".
func whyNoRewrite(f *workspace.File) string {
	if f.IsStack() {
		return "it is not a Python file"
	}
	return whyNoEdit(f)
}

// whyNoEdit is whyNoRewrite for a file in any language.
func whyNoEdit(f *workspace.File) string {
	if f.Fault != nil {
		line, _ := text.NewLines(f.Text).Position(f.Fault.Offset)
		return fmt.Sprintf("there is a syntax error on line %d: %s", line, f.Fault.Message)
	}
	if why := f.Snapshot().OutOfScope(f.Path); why != "" {
		return "the file " + why
	}
	for _, problem := range f.Project.Problems() {
		if problem.Fatal {
			return problem.String()
		}
	}
	// Editors take a file that they open for an edit to be UTF-8, and would damage it on saving.
	if f.Form.Encoding != "" && strings.ContainsFunc(f.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return fmt.Sprintf("the file is in %s; open it in that encoding first, or run infra-lsp fix", f.Form.Encoding)
	}
	return ""
}
