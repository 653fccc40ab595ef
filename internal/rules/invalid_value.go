package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// maxListed is how many allowed values a message spells out.
const maxListed = 8

// invalidValues finds a string outside an enum, or outside a list that the documentation gives.
func invalidValues(p *Pass) {
	for _, s := range p.Slots {
		value, _ := s.Value.Constant()
		// A member of an enum has a Type.
		if value == "" || s.Value.Secret || s.Value.Type != nil || s.Entry == nil || s.Entry.Property() == nil {
			continue
		}
		allowed, takesAny := allowedValues(s)
		if takesAny {
			checkDocumentedValue(p, s, value)
		}
		if len(allowed) == 0 || slices.Contains(allowed, value) {
			continue
		}
		// One of several values that is nothing like those allowed may never come this way.
		if _, near := suggest.Best(value, allowed); s.Alternative && !s.IsLiteral() && !near {
			continue
		}
		key := s.Entry.Key
		f := p.ReportValue(s, func(other *Slot) bool { return other.Value.Text == value }, "%q is not a value of %q.", value, key)
		if s.isTypeChecked() && s.IsLiteral() && s.Entry.Property().Const == "" {
			f.Severity = finding.Error
		} else if s.Entry.Property().Const == "" && slices.ContainsFunc(allowed, func(other string) bool { return strings.EqualFold(other, value) }) {
			f.Severity = finding.Information // many providers ignore case
			f.Message = quoted(value) + " differs in case from a value of " + quoted(key) + "."
		}
		if !f.Suggest(value, allowed, func(near string) Change { return ReplaceString{s.Value.At, near} }) && len(allowed) <= maxListed {
			f.Message += " It takes " + quotedList(allowed, "or") + "."
		}
	}
}

// allowedValues returns the strings that the slot can take. There are none if its type is any string.
func allowedValues(s *Slot) (values []string, takesAny bool) {
	e := s.Entry
	// A class replaces a constant whatever is passed; a dict sends what is written.
	if lists.All(e.Properties, func(property *catalog.Property) bool { return property.Const != "" }) {
		for _, property := range e.Properties {
			if choice := docs.ChoiceOf(property.Const); choice.IsString && !e.Owner.Keywords {
				values = append(values, choice.Text)
			}
		}
		return values, false
	}
	for _, t := range s.Types {
		switch {
		case t.Enum() != nil:
			for _, member := range t.Enum().Values {
				values = append(values, docs.ChoiceOf(member.Literal).Text)
			}
		case t.Kind == catalog.KindString:
			return nil, true
		case ShapeOf(t) == Scalar || ShapeOf(t) == AnyShape:
			return nil, false
		}
	}
	return values, false
}
