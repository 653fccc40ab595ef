package upgradeimpact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// scanTokens finds the type token of what moves, by which a transformation or a mock may know it.
func (s *scan) scanTokens() {
	for _, literal := range s.texts {
		token := s.tokenIn(literal)
		if token == "" {
			continue
		}
		effect, changed := s.diff.OfToken(token)
		if !changed {
			continue
		}
		storage := literal.Parent()
		if list, inList := storage.(*syntax.Seq); inList {
			if slices.ContainsFunc(list.Elems, func(e syntax.Expr) bool { return s.tokenIn(e) == effect.To }) {
				continue // it is written for both
			}
			storage = storage.Parent()
		}
		found := s.report(literal.Span, effect)
		switch storage.(type) {
		case *syntax.Compare, *syntax.Case:
			found.offer("Change to "+strconv.Quote(effect.To), effect.Certain, text.Edit{Span: literal.Parts[0].Body, Text: effect.To})
		}
	}
}

// tokenIn returns the type token that e spells, or "". One in an alias does not count, since it stays right.
func (f *file) tokenIn(e syntax.Expr) string {
	literal, ok := e.(*syntax.Str)
	if !ok || len(literal.Parts) != 1 {
		return ""
	}
	body := literal.Parts[0].Body
	token := f.r.Source().Tree.Source[body.Start:body.End]
	if arg, ok := literal.Parent().(*syntax.Arg); ok && arg.Keyword.Text == "type_" || strings.Count(token, ":") != 2 {
		return ""
	}
	return token
}
