package knowledge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Format is a set of texts. Whatever is zero does not restrict it.
type Format struct {
	Min, Max int
	// Chars, First and Last are what stands between the brackets of a regular expression's class.
	Chars, First, Last string
	Without            []string // what it may not contain
	NotStarting        []string `yaml:"not starting"`
	Reserved           []string
	Pattern            string // a regular expression for the whole
	// Wants describes Pattern, or Chars if there is none.
	Wants string
}

// Text is a text of which only pieces may be known. Something unknown, which may be empty, lies between
// each two pieces, so a text that is known has one piece.
type Text []string

// Fault says what keeps text out of f, whatever its unknown parts are, as in `has 70 characters, and at most
// 63 are allowed`. It returns "" if nothing does. The empty text stands for no value, and passes.
func (f *Format) Fault(text Text) string {
	known := strings.Join(text, "")
	if known == "" {
		return ""
	}
	return cmp.Or(f.characterFault(text, known), f.lengthFault(text, known), f.wordFault(text))
}

func (f *Format) characterFault(text Text, known string) string {
	if f.Chars != "" {
		if bad := compiled(outside(f.Chars)).FindString(known); bad != "" {
			if f.Wants != "" && f.Pattern == "" {
				return fmt.Sprintf("has %q, and must be %s", bad, f.Wants)
			}
			return fmt.Sprintf("has %q, %s", bad, allowed(f.Chars))
		}
	}
	if first, size := utf8.DecodeRuneInString(text[0]); size > 0 && isOutside(f.First, first) {
		return fmt.Sprintf("starts with %q, %s there", string(first), allowed(f.First))
	}
	if last, size := utf8.DecodeLastRuneInString(text[len(text)-1]); size > 0 && isOutside(f.Last, last) {
		return fmt.Sprintf("ends with %q, %s there", string(last), allowed(f.Last))
	}
	return ""
}

func (f *Format) lengthFault(text Text, known string) string {
	switch length := utf8.RuneCountInString(known); {
	case f.Max > 0 && length > f.Max && len(text) > 1:
		return fmt.Sprintf("has at least %d characters, and at most %d are allowed", length, f.Max)
	case f.Max > 0 && length > f.Max:
		return fmt.Sprintf("has %d characters, and at most %d are allowed", length, f.Max)
	case length < f.Min && len(text) == 1:
		return fmt.Sprintf("is shorter than the %d characters that are needed", f.Min)
	}
	return ""
}

func (f *Format) wordFault(text Text) string {
	for _, word := range f.Without {
		if slices.ContainsFunc(text, func(piece string) bool { return strings.Contains(piece, word) }) {
			return fmt.Sprintf("has %q, which is not allowed", word)
		}
	}
	for _, start := range f.NotStarting {
		if strings.HasPrefix(text[0], start) {
			return fmt.Sprintf("starts with %q, which is reserved", start)
		}
	}
	switch {
	case len(text) > 1:
	case slices.Contains(f.Reserved, text[0]):
		return "is reserved"
	case f.Pattern != "" && !compiled(f.whole()).MatchString(text[0]):
		return "must be " + f.Wants
	}
	return ""
}

func (f *Format) whole() string { return `^(?:` + f.Pattern + `)$` }

// outside returns a regular expression for the characters that are not in class.
func outside(class string) string {
	if rest, negated := strings.CutPrefix(class, "^"); negated {
		return "[" + rest + "]"
	}
	return "[^" + class + "]"
}

func isOutside(class string, r rune) bool {
	return class != "" && compiled(outside(class)).MatchString(string(r))
}

func allowed(class string) string {
	switch {
	case strings.HasPrefix(class, "^") || strings.Contains(class, `\`):
		return "which is not allowed"
	case len(class) == 1:
		return fmt.Sprintf("and only %q is allowed", class)
	}
	return "and only [" + class + "] is allowed"
}
