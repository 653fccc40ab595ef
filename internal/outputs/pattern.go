package outputs

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// pattern is a string with a mark in place of each part that is not known.
type pattern string

const (
	someName = "\x00" // stands for text without a slash, such as the name of a stack
	someText = "\x01"
)

// patternOf spells a string. known gives the text of a symbol if it can, and may be nil.
func patternOf(v *model.Value, known func(symbol string) (string, bool)) pattern {
	if text, ok := v.Constant(); ok {
		return pattern(text)
	}
	if v.Kind != model.String || len(v.Parts) == 0 {
		return someText
	}
	var b strings.Builder
	for _, part := range v.Parts {
		text, ok := part.Text, part.Known
		if !ok && known != nil {
			text, ok = known(part.Symbol)
		}
		switch {
		case ok:
			b.WriteString(text)
		case part.Symbol == "stack" || part.Symbol == "project" || part.Symbol == "organization":
			b.WriteString(someName)
		default:
			b.WriteString(someText)
		}
	}
	return pattern(b.String())
}

func (p pattern) isKnown() bool { return !strings.ContainsAny(string(p), someName+someText) }

func (p pattern) hasText() bool { return strings.Trim(string(p), someName+someText) != "" }

// matches reports whether p can stand for name.
func (p pattern) matches(name string) bool {
	pieces := strings.Split(strings.ReplaceAll(string(p), someName, someText), someText)
	rest, ok := strings.CutPrefix(name, pieces[0])
	if !ok || len(pieces) == 1 {
		return ok && rest == ""
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		if _, rest, ok = strings.Cut(rest, piece); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, pieces[len(pieces)-1])
}
