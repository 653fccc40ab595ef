package finding

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Ignores is the "infra-lsp: ignore" comments of a file, in order.
type Ignores []Directive

// Directive is one such comment.
type Directive struct {
	// Span runs from its "#" to the next one or the end of the line. Line is the whole line.
	Span, Line text.Span
	Rules      []string // none means all of them
}

// ReadIgnores picks the directives among a file's comments, which start with "#" and are in order.
func ReadIgnores(source string, comments []text.Span) (found Ignores) {
	for _, comment := range comments {
		// The directive may follow another tool's: "# noqa  # infra-lsp: ignore".
		at := comment.Start
		for part := range strings.SplitSeq(source[comment.Start+1:comment.End], "#") {
			if rules, ok := parseDirective(part); ok {
				line := text.Span{Start: strings.LastIndexAny(source[:comment.Start], "\r\n") + 1, End: comment.End}
				found = append(found, Directive{text.Span{Start: at, End: at + 1 + len(strings.TrimRight(part, " \t\r"))}, line, rules})
				break
			}
			at += 1 + len(part)
		}
	}
	return found
}

// Silences reports whether a comment on the line at offset silences rule.
func (all Ignores) Silences(offset int, rule string) bool {
	i, found := all.Find(offset)
	return found && (all[i].Rules == nil || slices.Contains(all[i].Rules, rule))
}

// OnLine reports whether the line at offset has an ignore comment, whatever rules it names.
func (all Ignores) OnLine(offset int) bool {
	_, found := all.Find(offset)
	return found
}

// Find returns the index of the comment on the line at offset.
func (all Ignores) Find(offset int) (int, bool) {
	return slices.BinarySearchFunc(all, offset, func(d Directive, offset int) int {
		if d.Line.Contains(offset) {
			return 0
		}
		return d.Line.Start - offset
	})
}

func parseDirective(text string) (rules []string, ok bool) {
	for _, word := range []string{"infra-lsp:", "ignore"} {
		if text, ok = strings.CutPrefix(strings.TrimSpace(text), word); !ok {
			return nil, false
		}
	}
	list, bracketed := strings.CutPrefix(strings.TrimLeft(text, " \t"), "[")
	if !bracketed {
		return nil, text == "" || strings.ContainsAny(text[:1], " \t:,;.")
	}
	list, _, _ = strings.Cut(list, "]")
	for rule := range strings.SplitSeq(list, ",") {
		rules = append(rules, strings.TrimSpace(rule))
	}
	return rules, true
}
