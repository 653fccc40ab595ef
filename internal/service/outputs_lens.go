package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/python/stackref"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// exportAnchor returns the argument that names an export: that of pulumi.export, or of the helper that calls it.
func exportAnchor(e *model.Export) model.Location {
	return stackref.Syntax{}.Argument(e.Site, e.NameAt)
}

// Exports returns the places in the document that name an export, in order. A preview will do for it.
func (d *Document) Exports() (spans []text.Span) {
	f := d.file
	if d.outOfScope() {
		return nil
	}
	for _, m := range modelsOf(f) {
		for _, e := range m.Exports {
			if at := exportAnchor(e); at.Path == f.Path && !m.Test && !slices.Contains(spans, at.Span) {
				spans = append(spans, at.Span)
			}
		}
	}
	slices.SortFunc(spans, func(a, b text.Span) int { return a.Start - b.Start })
	return spans
}

// maxReaders is how many projects the summary of an export's readers names.
const maxReaders = 3

// Readers returns a line that says who reads the export which is named at offset, and where they do.
func (d *Document) Readers(offset int) (summary string, references []Reference) {
	f := d.whole().file
	if f.Source == nil && f.YAML() == nil {
		return "", nil
	}
	symbols, isComputed := d.exportedAt(offset)
	if symbols == nil && isComputed {
		return "Its name is computed", nil
	} else if symbols == nil {
		return "No project is seen to export it", nil
	}
	uses := append(outputUses(f, symbols, nil), configuredUses(f, symbols)...)
	projects, others := outputs.Readers(uses)
	switch {
	case projects != nil:
		summary = "Read by " + outputs.List(projects, maxReaders)
	case others > 0:
		summary = "Read only by code that no project runs"
	default:
		summary = "No reader found in this repository"
	}
	if len(symbols) > 1 {
		summary = fmt.Sprintf("%s (%d outputs)", summary, len(symbols))
	}
	return summary, d.open(sortedPlaces(outputPlaces(uses)))
}

// configuredUses returns the reads whose name is a value in a stack's file. It evaluates the projects that have such a file.
func configuredUses(f *workspace.File, symbols []outputs.Symbol) (uses []outputs.Use) {
	repository := outputsOf(f)
	for _, s := range symbols {
		for _, p := range repository.Projects {
			hasName := func(path string) bool { return strings.Contains(textAt(f.Snapshot(), path), s.Name()) }
			if hasName(p.File) || slices.ContainsFunc(p.Stacks, func(stack outputs.Stack) bool { return hasName(stack.File) }) {
				programs, _ := p.Load()
				uses = append(uses, repository.ConfiguredUses(s, programs)...)
			}
		}
	}
	return uses
}

// exportedAt returns the outputs that the argument at offset names, or that a helper's parameter there does.
func (d *Document) exportedAt(offset int) (symbols []outputs.Symbol, isComputed bool) {
	f := d.whole().file
	isHere := func(at model.Location) bool { return at.Path == f.Path && at.Span.Start == offset }
	for _, m := range modelsOf(f) {
		for _, e := range m.Exports {
			if !isHere(exportAnchor(e)) && !isHere(e.NameAt) {
				continue
			}
			for _, p := range outputsOf(f).ProjectsOf(m) {
				for _, v := range e.Name.Cases() {
					name, known := v.Constant()
					if isComputed = isComputed || !known; known {
						symbols = outputs.WithSymbol(symbols, outputs.Symbol{Project: p, Path: outputs.Path{name}})
					}
				}
			}
		}
	}
	return symbols, isComputed
}
