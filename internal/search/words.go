package search

import (
	"slices"
	"strings"
	"unicode"
)

// fillers are the words of a question that say nothing about its answer.
var fillers = strings.Fields("a an and for in of on the to with")

// split returns the words of a name or a query, in lower case: "IAMMember" and "iam_member" give the same two.
func split(text string) (words []string) {
	start := 0
	flush := func(end int) {
		if end > start {
			words = append(words, strings.ToLower(text[start:end]))
		}
	}
	for i, c := range text {
		switch {
		case !unicode.IsLetter(c) && !unicode.IsDigit(c):
			flush(i)
			start = i + len(string(c))
		case unicode.IsUpper(c) && i > start && (!isUpper(text[i-1]) || i+1 < len(text) && isLower(text[i+1])):
			flush(i)
			start = i
		}
	}
	flush(len(text))
	return words
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// stem returns what the singular and the plural of a word both start with.
func stem(word string) string {
	for _, ending := range []string{"ies", "y", "s"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) > 3 && !strings.HasSuffix(word, "ss") {
			return rest
		}
	}
	return word
}

// isEnding reports whether text only makes a stem a whole word.
func isEnding(text string) bool { return slices.Contains([]string{"", "s", "es", "y", "ies"}, text) }

// How well a word of the query matches in one place.
const (
	whole        = 1.0
	compound     = 0.9 // it is one of several words that are written as one
	abbreviation = 0.7 // one of the two is the start of the other
)

// inName returns how well a stem matches the words of a name, and marks the words that it covers.
func inName(stem string, words []string, covered []bool) (best float64) {
	for i, word := range words {
		quality, end := 0.0, i+1
		for ; len(word) < len(stem) && end < len(words) && strings.HasPrefix(stem, word+words[end][:1]); end++ {
			word += words[end] // "configmap" for ConfigMap
		}
		switch rest, starts := strings.CutPrefix(word, stem); {
		case starts && isEnding(rest):
			quality = whole
		case starts && len(stem) > 3, len(word) > 3 && strings.HasPrefix(stem, word):
			quality = abbreviation
		}
		if quality > 0 && (quality > best || quality == best && !covered[i]) {
			for best = quality; i < end; i++ {
				covered[i] = true
			}
		}
	}
	return best
}

// isAcronym reports whether a stem is the first letters of all the words of a name, as "pvc" is of PersistentVolumeClaim.
func isAcronym(stem string, words []string) bool {
	for i, word := range words {
		if len(stem) != len(words) || stem[i] != word[0] {
			return false
		}
	}
	return len(words) > 1
}

// inModule returns how well a stem matches the name of a module, which runs its words together.
func inModule(stem, module string) float64 {
	for part := range strings.SplitSeq(module, ".") {
		before, after, found := strings.Cut(strings.TrimSuffix(part, "_"), stem)
		switch {
		case found && before == "" && isEnding(after):
			return whole
		case found && (len(stem) > 3 || len(stem) > 1 && (before == "" || after == "" || strings.HasPrefix(after, "v"))):
			return compound
		}
	}
	return 0
}

// spelling returns the run of stems that is all of a module's name, apart from a version: written as one, as in
// "cloud run" for cloudrunv2, or by their initials, as in "load balancer" for lb. It is empty if there is none.
func spelling(stems []string, module string) (from, to int) {
	module = strings.TrimSuffix(module, "_")
	if bare := strings.TrimRight(module, "0123456789"); bare != module && len(bare) > 1 {
		if name, ok := strings.CutSuffix(bare, "v"); ok {
			module = name
		}
	}
	for from := range stems {
		rest, initials := module, module
		for to := from; to < len(stems); to++ {
			if after, ok := strings.CutPrefix(rest, stems[to]); ok && isEnding(after) {
				return from, to + 1
			} else if rest = ""; ok {
				rest = after
			}
			if after, ok := strings.CutPrefix(initials, stems[to][:1]); ok && after == "" && to > from {
				return from, to + 1
			} else if initials = ""; ok {
				initials = after
			}
		}
	}
	return 0, 0
}

// inProse reports whether a word of text, which is in lower case, is stem or its plural.
func inProse(stem, text string) bool {
	for rest := text; ; {
		before, after, found := strings.Cut(rest, stem)
		if !found {
			return false
		}
		end := strings.IndexFunc(after+" ", func(c rune) bool { return !unicode.IsLetter(c) })
		if (before == "" || !isLower(before[len(before)-1])) && isEnding(after[:end]) {
			return true
		}
		rest = after
	}
}
