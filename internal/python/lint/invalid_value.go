package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// maxListed is how many allowed values a message spells out.
const maxListed = 8

// invalidValues finds a string outside an enum, or outside a list that the documentation gives.
func invalidValues(p *pass) {
	p.slots(func(s slot) {
		literal, _ := p.written(s.value).(*syntax.Str)
		if literal == nil {
			return
		}
		value, ok := p.tree.StringValue(literal)
		allowed, inProse := p.allowedValues(s)
		if !ok || value == "" || len(allowed) == 0 || slices.Contains(allowed, value) {
			return
		}
		found := p.report(s.value.Range(), "%s is not a value of %s.", quoted(value), quoted(s.field.Name))
		if inProse {
			found.Severity = finding.Information
			found.Message = quoted(value) + " is not among the values that the documentation of " + quoted(s.field.Name) + " lists."
		} else if s.field.Properties[0].Const == "" && slices.ContainsFunc(allowed, func(other string) bool { return strings.EqualFold(other, value) }) {
			found.Severity = finding.Information // many providers ignore case
			found.Message = quoted(value) + " differs in case from a value of " + quoted(s.field.Name) + "."
		}
		var text text.Span
		if len(literal.Parts) == 1 && !slices.ContainsFunc(allowed, needsEscapes) {
			text = literal.Parts[0].Body
		}
		if suggestNames(found, value, allowed, text); len(found.Fixes) == 0 && len(allowed) <= maxListed {
			names := make([]string, len(allowed))
			for i, name := range allowed {
				names[i] = quoted(name)
			}
			found.Message += " It takes " + list(names, "or") + "."
		}
	})
}

func needsEscapes(value string) bool {
	return syntax.Quote(value, '"') != `"`+value+`"` || syntax.Quote(value, '\'') != "'"+value+"'"
}

// allowedValues returns the strings that the slot can take, or nothing if it can take any.
func (p *pass) allowedValues(s slot) (values []string, inProse bool) {
	// A class replaces a constant whatever is passed; a dict sends what is written.
	if all(s.field.Properties, func(property *catalog.Property) bool { return property.Const != "" }) {
		for _, property := range s.field.Properties {
			if choice := docs.ChoiceOf(property.Const); choice.IsString && s.rec.Callee == nil {
				values = append(values, choice.Text)
			}
		}
		return values, false
	}
	for _, t := range s.types {
		switch {
		case t.Enum() != nil:
			for _, member := range t.Enum().Values {
				values = append(values, docs.ChoiceOf(member.Literal).Text)
			}
		case t.Kind == catalog.KindString && len(s.types) == 1 && s.field.Properties[0].Type.Kind != catalog.KindMap:
			return p.prose(s.field.Properties[0]).values, true
		case rules.ShapeOf(t) == rules.Scalar || rules.ShapeOf(t) == rules.AnyShape:
			return nil, false
		}
	}
	return values, false
}
