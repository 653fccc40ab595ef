package lookup

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Choice is one of the values that a place is known to take.
type Choice struct {
	Text     string // the text of a string, or else Python source
	IsString bool
	Doc      catalog.Doc // only an enum's members have any
}

// Source returns c as a Python literal.
func (c Choice) Source(quote byte) string {
	if c.IsString {
		return syntax.Quote(c.Text, quote)
	}
	return c.Text
}

// ChoiceOf returns the choice that a Python literal stands for.
func ChoiceOf(literal string) Choice {
	t := syntax.NewTokenizer(literal, 0)
	if tok := t.Next(); tok.Kind == syntax.TokenString {
		if text, ok := syntax.TokenValue(literal, tok); ok {
			return Choice{Text: text, IsString: true}
		}
	}
	return Choice{Text: literal}
}

// EnumChoice returns the choice that a member of an enum is.
func EnumChoice(v catalog.EnumValue) Choice {
	c := ChoiceOf(v.Literal)
	c.Doc = v.Doc
	return c
}

// Choices returns the values of a place of type t in p, which may be nil: a constant, the members
// of an enum, True and False, or those that the documentation lists.
func Choices(t *catalog.Type, p *catalog.Property) []Choice {
	if p != nil && p.Const != "" {
		return []Choice{ChoiceOf(p.Const)}
	}
	var choices []Choice
	add := func(c Choice) {
		if !slices.ContainsFunc(choices, func(other Choice) bool { return other.Text == c.Text && other.IsString == c.IsString }) {
			choices = append(choices, c)
		}
	}
	for _, alternative := range t.Alternatives() {
		if enum := alternative.Enum(); enum != nil {
			for _, v := range enum.Values {
				add(EnumChoice(v))
			}
		}
		if alternative.Kind == catalog.KindBool {
			add(Choice{Text: "True"})
			add(Choice{Text: "False"})
		}
	}
	isNumber := t.Kind == catalog.KindInt || t.Kind == catalog.KindNumber
	if p != nil && (t.Kind == catalog.KindString || isNumber) {
		for _, text := range doctext.Values(p.Doc.Text()).Values {
			if _, err := strconv.ParseUint(text, 10, 64); err == nil || !isNumber {
				add(Choice{Text: text, IsString: !isNumber})
			}
		}
	}
	return choices
}
