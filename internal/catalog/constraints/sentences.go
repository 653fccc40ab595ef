package constraints

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// pattern compiles a regular expression on first use, which keeps it out of the start-up time.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

func mentions(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// sentences splits documentation into sentences without their full stops, and without the marks of notes.
// The items of a list are sentences only under a lead that makes them rules, such as "with the following
// restrictions:". Under any other they may each be about a case, and stay with it.
func sentences(doc string) (all []string) {
	var open []string
	end := func() {
		if len(open) > 0 {
			all, open = append(all, strings.TrimSuffix(strings.Join(open, " "), ".")), nil
		}
	}
	inItem, areRules := false, false
	for line := range strings.Lines(doc) {
		words := strings.Fields(line)
		if len(words) == 0 {
			if len(open) > 0 && !strings.HasSuffix(open[len(open)-1], ":") {
				end()
				inItem = false
			}
			continue
		}
		if words[0] == "*" || words[0] == "-" {
			if !inItem {
				lead := strings.ToLower(strings.Join(open, " "))
				areRules = strings.HasSuffix(lead, "restrictions:") && !mentions(" "+lead, " if ", " when ", " for ", " key")
			}
			if inItem = true; areRules {
				end()
				words = words[1:]
			}
		}
		for _, word := range words {
			if n := len(open); n > 0 && endsSentence(open[n-1], word) && (areRules || !inItem) {
				end()
			}
			if len(open) > 0 || !isNoteMark(word) {
				open = append(open, word)
			}
		}
	}
	end()
	return all
}

func endsSentence(word, next string) bool {
	return strings.HasSuffix(word, ".") && word != "e.g." && word != "i.e." && (next[0] < 'a' || next[0] > 'z')
}

func isNoteMark(word string) bool {
	return word == ">" || strings.Contains(word, ":") && strings.EqualFold(strings.Trim(word, "*:"), "note") || word == "(Optional)" || word == "(Required)"
}

// simplify lowers a sentence, and drops the marks around its numbers.
func simplify(sentence string) string {
	return strings.ToLower(strings.ReplaceAll(sentence, "`", ""))
}

// isAbout reports whether the subject of a sentence, in lower case, is the value of the property name.
func isAbout(subject, name string) bool {
	words := strings.Fields(strings.ReplaceAll(subject, "_", " "))
	if len(words) > 0 && (words[0] == "the" || words[0] == "this" || words[0] == "a" || words[0] == "an") {
		words = words[1:]
	}
	if len(words) == 0 {
		return true
	}
	if len(words) > 4 || slices.ContainsFunc(words, func(w string) bool {
		return slices.Contains([]string{"if", "when", "for", "each", "of", "in", "and", "or", "otherwise", "total", "default", "all"}, w)
	}) {
		return false
	}
	last := words[len(words)-1]
	if len(words) == 1 && slices.Contains([]string{"it", "value", "field", "argument", "string", "number", "integer"}, last) {
		return true
	}
	own := name[strings.LastIndexByte(name, '_')+1:]
	identifies := func(w string) bool { return w == "name" || w == "id" || w == "identifier" }
	return last == own || last == own+"s" || len(words) == 1 && identifies(last) && identifies(own) || strings.Join(words, "") == strings.ReplaceAll(name, "_", "")
}
