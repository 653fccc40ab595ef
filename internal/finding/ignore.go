package finding

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Ignores is the "infra-lsp: ignore" comments of a file, in order.
type Ignores []directive

// directive is one such comment. No rules means all of them.
type directive struct {
	line  text.Span
	rules []string
}

// ReadIgnores picks the directives among a file's comments, which start with "#" and are in order.
func ReadIgnores(source string, comments []text.Span) (found Ignores) {
	for _, comment := range comments {
		// The directive may follow another tool's: "# noqa  # infra-lsp: ignore".
		for part := range strings.SplitSeq(source[comment.Start:comment.End], "#") {
			if rules, ok := parseDirective(part); ok {
				start := strings.LastIndexAny(source[:comment.Start], "\r\n") + 1
				found = append(found, directive{text.Span{Start: start, End: comment.End}, rules})
				break
			}
		}
	}
	return found
}

// Silences reports whether a comment on the line at offset silences rule.
func (all Ignores) Silences(offset int, rule string) bool {
	i, found := all.find(offset)
	return found && (all[i].rules == nil || slices.Contains(all[i].rules, rule))
}

// OnLine reports whether the line at offset has an ignore comment, whatever rules it names.
func (all Ignores) OnLine(offset int) bool {
	_, found := all.find(offset)
	return found
}

func (all Ignores) find(offset int) (int, bool) {
	return slices.BinarySearchFunc(all, offset, func(d directive, offset int) int {
		if d.line.Contains(offset) {
			return 0
		}
		return d.line.Start - offset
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
