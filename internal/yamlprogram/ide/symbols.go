package ide

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// Symbol is a definition or an output.
type Symbol struct {
	Name, Detail    string
	IsResource      bool
	Span, Selection text.Span // all of its entry, and its key
}

// Symbols returns those of a program, in the order of the text.
func Symbols(p *yamlprogram.Program) (symbols []Symbol) {
	add := func(pair yaml.Pair, detail string, isResource bool) {
		if name := doctext.Printable(pair.Key.Value); name != "" {
			symbols = append(symbols, Symbol{name, doctext.Printable(detail), isResource, p.Extent(pair), pair.Key.Span})
		}
	}
	for _, d := range p.Definitions {
		add(d.Pair, detailOf(d), d.Kind == yamlprogram.Resource)
	}
	for _, pair := range cmp.Or(yamlprogram.Lookup(p.Document.Root, "outputs").Value, &yaml.Node{}).Pairs {
		add(pair, "output", false)
	}
	slices.SortFunc(symbols, func(a, b Symbol) int { return a.Span.Start - b.Span.Start })
	return symbols
}
