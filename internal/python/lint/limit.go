package lint

import (
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
)

// Limits returns the places, in any file, from which a program that contains s was not evaluated in
// full, so that findings may be missing.
func Limits(program *eval.Program, s *index.Source) (limits []finding.Related) {
	if r := program.Resolver(s); isUnrelated(r) {
		return nil
	}
	for _, m := range program.Models(s) {
		if m.Limit != nil {
			cause := "The program is too large or too deeply nested to follow in full from here"
			if m.Unordered {
				cause = "This code runs at a time that is not known, and changes what other code reads"
			}
			limits = append(limits, finding.Related{Path: m.Limit.Path, Span: spell.Range(*m.Limit, true), Message: cause + ", so some mistakes may be missed."})
		}
	}
	return limits
}
