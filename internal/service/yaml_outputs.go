package service

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/python/stackref"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/ide"
)

// outputSyntax implements outputs.Syntax for both languages.
type outputSyntax struct {
	stackref.Syntax
	snapshot *workspace.Snapshot // needed for Literal alone
}

func (s outputSyntax) Word(literal model.Location, word string) (text.Span, bool) {
	if yamlprogram.Has(literal) {
		return yamlprogram.Word(literal, word)
	}
	return s.Syntax.Word(literal, word)
}

func (s outputSyntax) Literal(entry, word string) model.Location {
	if f, err := s.snapshot.File(entry); err == nil && f.YAML() != nil {
		return f.YAML().Literal(word)
	}
	return s.Syntax.Literal(entry, word)
}

// modelsOf returns the programs that contain a file in either language, if it can have to do with Pulumi.
func modelsOf(f *workspace.File) []*model.Program {
	switch {
	case f.YAML() != nil:
		return []*model.Program{f.YAML().Model}
	case f.Source == nil || !f.Program.MeetsPulumi(f.Source):
		return nil
	}
	return f.Program.Models(f.Source)
}

// yamlModelsWith returns the YAML programs of f's repository that have one of words. f must be no preview.
func yamlModelsWith(f *workspace.File, words []string) (models []*model.Program) {
	for _, p := range configOf(f).all {
		if !p.IsYAML() {
			continue
		}
		source := textAt(f.Snapshot(), p.Entry)
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(source, word) }) {
			if entry := f.Snapshot().YAMLOf(p.Program); entry != nil {
				models = append(models, entry.YAML().Model)
			}
		}
	}
	return models
}

// isReadInFull reports whether the file at path is a YAML program whose model has all its reads of other stacks.
func isReadInFull(s *workspace.Snapshot, path string) bool {
	if !Reads(path, "") {
		return false
	}
	f, err := s.File(path)
	return err == nil && f.YAML() != nil && f.YAML().IsComplete()
}

// yamlStringAt is stringAt for a YAML program: a name that reads another stack, or a scalar.
func yamlStringAt(p *yamlprogram.Program, offset int) (stackref.Cursor, bool) {
	if use, i := ide.StepAt(p, offset); use != nil {
		if s := use.Steps[i]; s.Read != nil {
			return stackref.Cursor{Literal: s.Read.NameAt, Body: s.Span, Word: s.Span}, true
		}
		return stackref.Cursor{}, false
	}
	n := ide.ScalarAt(p, offset)
	if n == nil {
		return stackref.Cursor{}, false
	}
	before, after := p.Text[n.Span.Start:offset], p.Text[offset:n.Span.End]
	word := text.Span{Start: n.Span.Start + strings.LastIndexByte(before, '/') + 1, End: offset + strings.IndexByte(after+"/", '/')}
	return stackref.Cursor{Literal: p.At(n), Body: n.Span, Word: word, Slashes: strings.Count(before, "/")}, true
}

// completeYAMLOutputs answers where a YAML program names another stack, or an output of one.
func (d *Document) completeYAMLOutputs(c *ide.Cursor) (candidates.Result, bool) {
	cursor, ok := yamlStringAt(c.Program, c.Offset)
	i := slices.IndexFunc(c.Model.References, func(r *model.StackRead) bool { return r.NameAt == cursor.Literal })
	if !ok || i < 0 {
		return candidates.Result{}, false
	}
	f := d.whole().file
	repository := outputsOf(f)
	reads := slices.DeleteFunc(slices.Clone(repository.Reads(c.Model)), func(r *outputs.Read) bool { return r.StackRead != c.Model.References[i] })
	var items []candidates.Item
	switch word := cursor.Word; {
	case reads[0].Name != nil:
		items, cursor.Word = outputs.NameItems(reads, placeNamer(f)), cursor.Body
	case cursor.Slashes == int(outputs.ProjectPart):
		items = repository.ProjectItems(reads[0].From, placeNamer(f))
	case cursor.Slashes == int(outputs.StackPart):
		parts := strings.Split(c.Text[cursor.Body.Start:word.Start], "/")
		items = outputs.StackItems(repository.Named(parts[outputs.ProjectPart]))
	}
	listed := make([]candidates.Candidate, len(items))
	for i, item := range items {
		listed[i].Item = item
	}
	if s, isStep := cursor.Literal.Node.(*yamlprogram.Step); isStep {
		listed = ide.Spellable(s, listed)
	}
	return c.Rank(cursor.Word, listed), true
}
