package docs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// Choice is one of the values that a place is known to take.
type Choice struct {
	Text     string // the text of a string, or else the literal as the catalog has it
	IsString bool
	Doc      catalog.Doc // only an enum's members have any
}

// String returns c as a literal, in double quotes if it is a string.
func (c Choice) String() string {
	if c.IsString {
		return strconv.Quote(c.Text)
	}
	return c.Text
}

// WireText returns the text of a string, or else the literal as JSON has it.
func (c Choice) WireText() string {
	if c.IsString {
		return c.Text
	}
	return strings.ToLower(c.Text)
}

// ChoiceOf returns the choice that a literal of the catalog stands for. A string is in either kind of quotes,
// and a backslash that starts no escape is itself.
func ChoiceOf(literal string) Choice {
	if len(literal) < 2 || !strings.ContainsAny(literal[:1], `"'`) || literal[0] != literal[len(literal)-1] {
		return Choice{Text: literal}
	}
	var text strings.Builder
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		char, _, tail, err := strconv.UnquoteChar(rest, 0)
		switch {
		case strings.HasPrefix(rest, `\"`), strings.HasPrefix(rest, `\'`):
			char, tail = rune(rest[1]), rest[2:]
		case err != nil:
			char, tail = rune(rest[0]), rest[1:]
		}
		text.WriteRune(char)
		rest = tail
	}
	return Choice{Text: text.String(), IsString: true}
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
