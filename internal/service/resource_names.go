package service

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/refactor"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// resourceNames are the names of resources, and the type tokens of components.
var resourceNames = nameKind{at: resourceNameAt}

func resourceNameAt(d *Document, offset int) *ownName {
	if d.file.Source == nil || d.file.IsStack() {
		return nil
	}
	name := refactor.NameAt(d.file.Program, d.file.Source, offset)
	if name == nil {
		return nil
	}
	refused := func(err error) error {
		if err == nil {
			return nil
		}
		return fmt.Errorf("%q cannot be renamed safely: %w", d.Text[name.Span.Start:name.Span.End], err)
	}
	return &ownName{
		span:        name.Span,
		hover:       func(plain bool) string { return docs.URNs(d.urnsOf(name), plain) },
		definitions: func() []Place { return []Place{{d.file.Path, name.Span}} },
		uses: func() (places []Place) {
			for _, at := range name.Calls() {
				places = append(places, Place{at.Path, at.Span})
			}
			return places
		},
		refusal: func() error { return refused(name.Refusal()) },
		rename: func(to string) (map[string][]text.Edit, error) {
			edits, err := name.Rename(to)
			return edits, refused(err)
		},
	}
}

// urnsOf spells the URNs that have name, each with the project of its program.
func (d *Document) urnsOf(name *refactor.Name) (urns []string) {
	for _, found := range name.URNs() {
		project := d.projectName(found.Entry)
		spelled := found.Substitute(func(symbol string) urn.Pattern {
			if urn.Symbol(symbol) == urn.ThisProject && project != "" {
				return urn.Literal(project)
			}
			return urn.Symbol(symbol)
		}).String()
		if !slices.Contains(urns, spelled) {
			urns = append(urns, spelled)
		}
	}
	return urns
}

// projectName returns the name in the Pulumi.yaml of the file at path, or "".
func (d *Document) projectName(path string) string {
	if f, err := d.file.Snapshot().File(path); err == nil && f.Project.Program != nil {
		return f.Project.Program.Name
	}
	return ""
}
