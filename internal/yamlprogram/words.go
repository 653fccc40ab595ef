package yamlprogram

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Has reports whether a place is in a Pulumi YAML program.
func Has(at model.Location) bool {
	switch at.Node.(type) {
	case *yaml.Node, *Use, *Step, inputsAt:
		return true
	}
	return false
}

// Word returns where a string spells word letter for letter, as all its text or between slashes.
func Word(literal model.Location, word string) (text.Span, bool) {
	switch n := literal.Node.(type) {
	case *Step:
		return n.Span, n.IsVerbatim && n.Name == word && n.Span.End-n.Span.Start == len(word)
	case *yaml.Node:
		if i := strings.Index("/"+n.Value+"/", "/"+word+"/"); i >= 0 && n.Kind == yaml.Scalar && n.Span.End-n.Span.Start == len(n.Value) {
			return text.Span{Start: n.Span.Start + i, End: n.Span.Start + i + len(word)}, true
		}
	}
	return text.Span{}, false
}

// Literal returns the first string of the program that has such a word, or no place.
func (p *Program) Literal(word string) (first model.Location) {
	for n := range p.values {
		if _, ok := Word(p.At(n), word); ok && (first.Path == "" || n.Span.Start < first.Span.Start) {
			first = p.At(n)
		}
	}
	return first
}

// CanSpell reports whether name can stand wherever the name of an output does, without quotes or brackets.
func CanSpell(name string) bool { return IsPlainName(name) && new(Program).Scalar(name, true) == name }
