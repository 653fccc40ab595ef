package constraints

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
)

const (
	count      = `(\d+(?:,\d{3})?)`
	characters = ` (?:unicode |utf-8 )?(?:characters|chars)(?: long| in length)?(?:,? inclusive| \(inclusive\))?`
)

var (
	// predicate is where the subject of a sentence ends.
	predicate = pattern(`\b(?:must|can|cannot|may|has|is limited|is restricted)\b`)
	// lengthStatement is a sentence with no such verb, as in "Maximum length of 64".
	lengthStatement = pattern(`^(?:the )?(?:(max|min)(?:imum)? (?:length(?: is| of|:)? ` + count + `(?:` + characters + `)?|of ` + count + characters + `)` +
		`|(?:up to|limited to|restricted to) ` + count + characters + `)$`)
	verb = pattern(`^(?:(must not|may not|cannot|can't|can not|not)|(must|can|may))\b ?`)
	// joint is what stands between two clauses.
	joint = pattern(`^(?:[,;]? (?:and|or) |[,;] )(?:it )?`)

	lengthBetween = pattern(`^(?:be|have|contain|consist of) (?:between |from )?` + count + `(?: and | to | ?- ?)` + count + characters)
	lengthAtMost  = pattern(`^(?:(?:be|have|has|contain) (?:a (?:maximum|max)(?: length)? of|at most|up to|no (?:more|longer) than|less than or equal to)|is (?:limited|restricted) to) ` + count + characters)
	lengthOver    = pattern(`^(?:exceed|be (?:more|longer) than) ` + count + characters)
	lengthAtLeast = pattern(`^(?:be|have|contain) (?:at least|a minimum of) ` + count + characters)
	onlyClass     = pattern(`^(?:(?:(?:contain|include|use) only|only (?:contain|include|use|consist of)|consist (?:only )?of(?: only)?) (.+)|(?:contain|use) (.+) only)`)
	edgeClass     = pattern(`^(?:(?:start|begin)( (?:and|or) end)?|(end)) with (.+)`)
	// label is the sentence beside a regular expression that generators garble.
	label = pattern(`the first character must be a lowercase letter, and all following characters must be a dash, lowercase letter, or digit, except the last character, which cannot be a dash$`)
	// harmless are the clauses that say nothing of one text alone, or more than is read here.
	harmless     = pattern(`^(?:be unique[\w ]*?(?:$|, | and )|comply with \[?rfc ?\d+\]?|contain (?:two )?consecutive hyphens)`)
	anyLength    = pattern(count + `[ -](?:\w+ )?char`)
	classElement = pattern(`^(?:an? |the )?(?:ascii )?(?:(upper(?:-| ?case)? (?:and|or) lower[- ]?case |lower(?:-| ?case)? (?:and|or) upper[- ]?case )|(lower[- ]?case )|(upper[- ]?case ))?` +
		`(letter|alphanumeric character|alphanumeric|number|digit|numeral|hyphen|dash|underscore|period|dot|space)(?:e?s)?(?: characters?)?(?: ?\((?:a-z, a-z|a-z|0-9|[-_.])\))?`)
)

var classes = map[string]string{
	"number": "0-9", "digit": "0-9", "numeral": "0-9", "hyphen": "-", "dash": "-", "underscore": "_", "period": ".", "dot": ".", "space": " ",
}

func readFormat(name, doc string) *knowledge.Format {
	// Where a value is a path, the rules are often those of its last part. A key's are not the value's.
	if mentions(doc, "projects/", "/{", "/<", "key-value", "JSON") {
		return nil
	}
	var f knowledge.Format
	var rest []string
	for _, sentence := range sentences(doc) {
		sentence = strings.TrimPrefix(simplify(sentence), "specifically, ")
		next := f
		if readSentence(&next, name, sentence) {
			f = next
		} else {
			rest = append(rest, sentence)
		}
	}
	// What is not understood may allow more.
	for _, sentence := range rest {
		for _, m := range anyLength().FindAllStringSubmatch(sentence, -1) {
			if n := parseCount(m[1]); n > f.Max {
				f.Max = 0
			}
		}
		if mentions(sentence, "can also", "may also", "wildcard", "except", "alternatively", "/", "*") && !strings.Contains(sentence, "http") {
			f.Chars, f.First, f.Last = "", "", ""
		}
	}
	// Such texts copy the rules of an id, and examples of them have spaces.
	if strings.Contains(name, "display") {
		f.Chars = ""
	}
	if f.Min <= 1 {
		f.Min = 0
	}
	if f.Max > 0 && f.Min > f.Max || f.Min == 0 && f.Max == 0 && f.Chars+f.First+f.Last == "" {
		return nil
	}
	return &f
}

func parseCount(text string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	return n
}

// readSentence adds to f, and reports whether it understood all of the sentence.
func readSentence(f *knowledge.Format, name, sentence string) bool {
	if m := lengthStatement().FindStringSubmatch(sentence); m != nil {
		if n := parseCount(m[2] + m[3] + m[4]); m[1] == "min" {
			f.Min = n
		} else {
			f.Max = max(f.Max, n)
		}
		return true
	}
	at := predicate().FindStringIndex(sentence)
	if at == nil || !isAbout(sentence[:at[0]], name) {
		return false
	}
	rest, negated := sentence[at[0]:], false
	for {
		if m := verb().FindStringSubmatch(rest); m != nil {
			rest, negated = rest[len(m[0]):], m[1] != ""
		}
		if strings.HasPrefix(rest, "match the regular expression") && label().MatchString(rest) {
			f.Chars, f.First, f.Last = "a-z0-9-", "a-z", "a-z0-9"
			return true
		}
		after, ok := readClause(f, rest, negated)
		if !ok || after == "" {
			return ok
		}
		// "or" joins what is forbidden, and between demands offers a way out.
		gap := joint().FindString(after)
		if gap == "" || strings.Contains(gap, "or") && !negated {
			return false
		}
		rest = after[len(gap):]
	}
}

// readClause reads the clause that text starts with.
func readClause(f *knowledge.Format, text string, negated bool) (rest string, ok bool) {
	if m := harmless().FindString(text); m != "" {
		return text[len(strings.TrimSuffix(strings.TrimSuffix(m, ", "), " and ")):], true
	}
	if m := edgeClass().FindStringSubmatch(text); m != nil {
		class, rest := readClass(m[3])
		if negated {
			class = "^" + class
		}
		if m[2] == "" {
			f.First = cmp.Or(f.First, class)
		}
		if m[1]+m[2] != "" {
			f.Last = cmp.Or(f.Last, class)
		}
		return rest, rest != m[3] && (negated || !strings.Contains(m[1], "or"))
	}
	if negated {
		m := lengthOver().FindStringSubmatch(text)
		if m == nil {
			return "", false
		}
		f.Max = max(f.Max, parseCount(m[1]))
		return text[len(m[0]):], true
	}
	if m := lengthBetween().FindStringSubmatch(text); m != nil {
		f.Min, f.Max = parseCount(m[1]), max(f.Max, parseCount(m[2]))
		return text[len(m[0]):], true
	}
	if m := lengthAtMost().FindStringSubmatch(text); m != nil {
		f.Max = max(f.Max, parseCount(m[1]))
		return text[len(m[0]):], true
	}
	if m := lengthAtLeast().FindStringSubmatch(text); m != nil {
		f.Min = parseCount(m[1])
		return text[len(m[0]):], true
	}
	m := onlyClass().FindStringSubmatch(text)
	if m == nil {
		return "", false
	}
	if f.Chars, rest = readClass(m[1] + m[2]); m[2] != "" {
		return text[len(m[0]):], rest == ""
	}
	return rest, f.Chars != ""
}

// readClass reads a list such as "lowercase letters, numbers and hyphens" as a class of a regular expression.
func readClass(text string) (class, rest string) {
	var parts []string
	rest = text
	for m := classElement().FindStringSubmatch(text); m != nil; m = classElement().FindStringSubmatch(text) {
		letters := []string{"A-Z", "a-z"}
		if m[2] != "" {
			letters = letters[1:]
		} else if m[3] != "" {
			letters = letters[:1]
		}
		switch {
		case m[4] == "letter":
			parts = append(parts, letters...)
		case strings.HasPrefix(m[4], "alphanumeric"):
			parts = append(append(parts, letters...), "0-9")
		default:
			parts = append(parts, classes[m[4]])
		}
		rest = text[len(m[0]):]
		gap := joint().FindString(rest)
		if gap == "" {
			break
		}
		text = rest[len(gap):]
	}
	// The hyphen comes last, where it is no range.
	for _, part := range []string{"A-Z", "a-z", "0-9", " ", ".", "_", "-"} {
		if slices.Contains(parts, part) {
			class += part
		}
	}
	return class, rest
}
