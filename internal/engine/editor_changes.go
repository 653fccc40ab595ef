package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// editorOptions is MigrateOptions for an editor, which offers snake_case where the command line
// refuses to choose.
func (f *File) editorOptions() migrate.Options {
	o, _ := f.MigrateOptions()
	return o
}

// whyNoRewrite says what keeps an editor from rewriting the file, or returns "".
func (f *File) whyNoRewrite() string {
	if f.IsStack() {
		return "it is not a Python file"
	}
	tree := f.Source.Tree
	if len(tree.Errors) > 0 {
		line, _ := text.NewLines(tree.Source).Position(tree.Errors[0].Start)
		return fmt.Sprintf("there is a syntax error on line %d: %s", line, tree.Errors[0].Message)
	}
	if why := f.snapshot.OutOfScope(f.Source.Path); why != "" {
		return "the file " + why
	}
	for _, problem := range f.Project.Problems() {
		if problem.Fatal {
			return problem.String()
		}
	}
	// Editors take a file that they open for an edit to be UTF-8, and would damage it on saving.
	if f.Form.Encoding != "" && strings.ContainsFunc(tree.Source, func(r rune) bool { return r > unicode.MaxASCII }) {
		return fmt.Sprintf("the file is in %s; open it in that encoding first, or run infra-lsp fix", f.Form.Encoding)
	}
	return ""
}

// change puts edits in order, and refuses them if they would break a file that was valid.
func (f *File) change(edits []Edit) (Change, error) {
	tree := f.Source.Tree
	result, err := text.Apply(tree.Source, edits)
	if err == nil && len(tree.Errors) == 0 && len(parse(f.Source.Path, result).Tree.Errors) > 0 {
		err = errors.New("the result would have a syntax error")
	}
	if err != nil {
		return Change{}, fmt.Errorf("%s was left alone because of a fault in infra-lsp: %w", f.Source.Path, err)
	}
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, text.CompareEdits)
	return Change{Path: f.Source.Path, Text: tree.Source, Edits: edits}, nil
}

// changesOf returns all of a plan's edits or none, since its files may depend on each other.
func (s *Snapshot) changesOf(plan *migrate.Plan) ([]Change, error) {
	if plan == nil {
		return nil, errors.New("there is nothing to convert here")
	}
	var changes []Change
	for _, p := range plan.Files {
		if len(p.Edits) == 0 {
			continue
		}
		f, err := s.File(p.Source.Path)
		if err != nil {
			return nil, err
		}
		if why := f.whyNoRewrite(); why != "" {
			return nil, fmt.Errorf("%s would have to change, but %s", p.Source.Path, why)
		}
		c, err := f.change(p.Edits)
		if err != nil {
			return nil, err
		}
		changes = append(changes, c)
	}
	return changes, nil
}
