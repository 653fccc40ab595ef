package constraints

import (
	"slices"
	"strings"
	"unicode"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// Values is a list of strings that the documentation gives.
type Values struct {
	Listed []string
	// Mentioned are the other words in code font, which may be values too.
	Mentioned []string
	// Closed says that the list claims to be whole. It may still lag behind the cloud.
	Closed bool
}

const value = "(?:`\"?[\\w.:/+-]+\"?`|\"[\\w.:/+-]+\"|'[\\w.:/+-]+'|[A-Z][A-Za-z0-9_]+)(?: \\((?:the )?[dD]efault\\))?"

// wholeList is a sentence that lists two or more values, and nothing else.
var wholeList = pattern(`^(?:(?:The )?(?:[Vv]alid|[Pp]ossible|[Aa]llowed|[Aa]ccepted|[Aa]vailable|[Ss]upported) (?:values|options)(?: are:?|:)|(?:Must be one of|One of):?) ` +
	value + `(?:(?:,? (?:and|or) |, | \| )` + value + `)+$`)

func readValues(doc string) *Values {
	list := doctext.Values(doc)
	// A value such as "4XX" stands for many.
	if len(list.Values) == 0 || slices.ContainsFunc(list.Values, func(v string) bool { return len(v) == 3 && strings.HasSuffix(v, "XX") }) {
		return nil
	}
	v := &Values{Listed: list.Values, Closed: list.Closed}
	if !v.Closed && !mentions(doc, "comma", "Comma", "combination", "ARN", "custom", "Custom", "can also", "may also", "other value") {
		v.Closed = slices.ContainsFunc(sentences(doc), wholeList().MatchString)
	}
	// A value that is named elsewhere, as the default may be, is one too.
	for i, quoted := range strings.Split(doc, "`") {
		if quoted = strings.Trim(quoted, `"'`); i%2 == 1 && !list.Closed && !slices.Contains(v.Listed, quoted) {
			v.Mentioned = append(v.Mentioned, quoted)
		}
	}
	return v
}

// Misspelled returns the listed value that text is surely meant to be: it differs only in the marks between
// its words, by one letter in a long word, or by two letters that are swapped. Values that differ in a digit or in an abbreviation, as
// "gp2" and "gp3" do, are often both right.
func Misspelled(text string, listed []string) (meant string, ok bool) {
	const longWord = 6
	words := func(s string) []string {
		return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return strings.ContainsRune("_-. ", r) })
	}
	typed := words(text)
	for _, candidate := range listed {
		known := words(candidate)
		if strings.EqualFold(text, candidate) {
			continue
		}
		// A dot between digits is part of a version.
		if strings.Join(typed, "") == strings.Join(known, "") && strings.Count(text, ".") == strings.Count(candidate, ".") {
			return candidate, true
		}
		if len(typed) != len(known) || suggest.Distance(strings.Join(typed, " "), strings.Join(known, " ")) != 1 {
			continue
		}
		for i, word := range typed {
			isLetters := !strings.ContainsFunc(word+known[i], func(r rune) bool { return !unicode.IsLetter(r) })
			if word != known[i] && isLetters && (len(known[i]) >= longWord || len(word) > 3 && isAnagram(word, known[i])) {
				return candidate, true
			}
		}
	}
	return "", false
}

func isAnagram(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
