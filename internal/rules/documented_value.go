package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/constraints"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// checkDocumentedValue judges a string that its type allows, by the documentation's list and by the enum
// that the type offers beside any string.
func checkDocumentedValue(p *Pass, s *Slot, value string) {
	var listed []string
	for _, t := range s.Types {
		if t.Enum() != nil {
			for _, member := range t.Enum().Values {
				listed = append(listed, docs.ChoiceOf(member.Literal).Text)
			}
		}
	}
	closed := false
	if prose := s.limits().Values; prose != nil {
		if slices.Contains(prose.Mentioned, value) {
			return
		}
		for _, other := range prose.Listed {
			if !slices.Contains(listed, other) {
				listed = append(listed, other)
			}
		}
		closed = prose.Closed
	}
	if slices.Contains(listed, value) {
		return
	}
	report := func(severity finding.Severity, format string) *Finding {
		f := p.ReportValue(s, func(other *Slot) bool { return other.Value.Text == value }, format, value, s.Entry.Key)
		f.Severity = severity
		return f
	}
	replace := func(near string) Change { return ReplaceString{s.Value.At, near} }
	const unlisted = "%q is not among the values that the documentation of %q lists."
	meant, misspelled := constraints.Misspelled(value, listed)
	switch i := slices.IndexFunc(listed, func(other string) bool { return strings.EqualFold(other, value) }); {
	case i >= 0: // many providers ignore case
		report(finding.Information, "%q differs in case from a value of %q.").Suggest(value, listed[i:i+1], replace)
	case misspelled:
		f := report(finding.Information, unlisted)
		if f.Suggest(value, []string{meant}, replace); closed {
			f.Severity = finding.Warning
		}
	case (closed || isNear(value, listed)) && (!s.Alternative || s.IsLiteral()):
		if f := report(finding.Information, unlisted); !f.Suggest(value, listed, replace) && len(listed) <= maxListed {
			f.Message += " It takes " + quotedList(listed, "or") + "."
		}
	}
}

// isNear reports whether value is one letter away from a listed one, or is its start.
func isNear(value string, listed []string) bool {
	return len(listed) > 2 && slices.ContainsFunc(listed, func(other string) bool {
		return len(value) > 2 && suggest.Distance(value, other) == 1 || len(value) > 3 && strings.HasPrefix(other, value)
	})
}
