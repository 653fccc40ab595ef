package constraints

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Range is the numbers from Min to Max. Either may be infinite.
type Range struct {
	Min, Max float64
	also     []float64 // numbers with a meaning of their own, such as -1 for "never"
}

// Allows reports whether n is in r. Zero is, since providers often take it for no value.
func (r *Range) Allows(n float64) bool {
	return n == 0 || r.Min <= n && n <= r.Max || slices.Contains(r.also, n)
}

// String words r as in "from 1 to 9" or "at least 1".
func (r *Range) String() string {
	low, high := strconv.FormatFloat(r.Min, 'f', -1, 64), strconv.FormatFloat(r.Max, 'f', -1, 64)
	switch {
	case math.IsInf(r.Max, 1):
		return "at least " + low
	case math.IsInf(r.Min, -1):
		return "at most " + high
	}
	return "from " + low + " to " + high
}

const (
	number   = `([-+]?\d+(?:,\d{3})*(?:\.\d+)?)`
	quantity = number + `(?: ?(%|[a-z]+))??(?: \((?:inclusive|seconds|\d+ [a-z]+)\))?`
	interval = `(?:between |from |in (?:the )?range (?:of |from )?)?\[?` + quantity + `(?: and | to | through | ?- ?|, )` + quantity + `\]?(?:,? inclusive)?$`
)

var (
	bothBounds = pattern(`^(?:([\w ]*?) ?(?:must|can) (?:be|range)(?: (?:an?|any) (?:\w+ )?(?:integer|number|value|float))?` +
		`|(?:the )?(?:valid|allowed|acceptable|accepted|possible|supported) (?:values?|range)(?: (?:are|is|ranges?))?(?: (?:an integer|integers))?|(?:the )?range(?: is)?` +
		`|valid|(?:an )?integer(?: representing [a-z]+,)?):? ` + interval)
	oneBound = pattern(`^(?:(?:the )?(minimum|maximum|min|max)(?: allowed)?(?: value)?(?: is| of|:)` +
		`|([\w ]*?) ?must be (at least|at most|greater than or equal to|less than or equal to)) ` + quantity + `$`)
	anyNumber = pattern(`-?\b\d+(?:,\d{3})*(?:\.\d+)?`)
)

func parseNumber(text string) float64 {
	n, _ := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	return n
}

func readRange(name, doc string) *Range {
	if !mentions(doc, "etween", "ange", "rom ", "inimum", "aximum", "Min", "Max", "ust be", "alues") {
		return nil
	}
	r := &Range{Min: math.Inf(-1), Max: math.Inf(1)}
	var rest []string
	for _, sentence := range sentences(doc) {
		sentence = simplify(sentence)
		if !hasDigit(sentence) {
			continue
		}
		low, high, ok := bounds(name, sentence)
		if !ok {
			rest = append(rest, sentence)
			continue
		}
		if !math.IsInf(low, 0) && !math.IsInf(r.Min, 0) && low != r.Min || !math.IsInf(high, 0) && !math.IsInf(r.Max, 0) && high != r.Max {
			return nil
		}
		r.Min, r.Max = max(r.Min, low), min(r.Max, high)
	}
	if r.Min >= r.Max || math.IsInf(r.Min, 0) && math.IsInf(r.Max, 0) {
		return nil
	}
	// Another number outside the range is a default, or the bound of some other case.
	for _, text := range anyNumber().FindAllString(strings.Join(rest, " "), -1) {
		switch n := parseNumber(text); {
		case r.Allows(n):
		case n == 1 || n == -1:
			r.also = append(r.also, n)
		default:
			return nil
		}
	}
	return r
}

// bounds reads a sentence that gives one bound or both.
func bounds(name, sentence string) (low, high float64, ok bool) {
	if m := bothBounds().FindStringSubmatch(sentence); m != nil {
		// "1 and 2" and "1, 2" are lists.
		isList := mentions(sentence, " and ", ", ") && !mentions(sentence, "between", "range", " to ")
		return parseNumber(m[2]), parseNumber(m[4]), !isList && isAbout(m[1], name) && isOwnUnit(m[3], name) && isOwnUnit(m[5], name)
	}
	m := oneBound().FindStringSubmatch(sentence)
	if m == nil || !isAbout(m[2], name) || !isOwnUnit(m[5], name) {
		return 0, 0, false
	}
	if mentions(m[1]+m[3], "min", "least", "greater") {
		return parseNumber(m[4]), math.Inf(1), true
	}
	return math.Inf(-1), parseNumber(m[4]), true
}

// isOwnUnit reports whether a bound has no unit, or that in the property's name. A bound of "1 hour" says
// nothing of a number of seconds.
func isOwnUnit(unit, name string) bool {
	return unit == "" || unit == "inclusive" || slices.Contains(strings.Split(name, "_"), unit)
}
