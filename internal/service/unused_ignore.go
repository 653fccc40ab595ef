package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

func judgesIgnores(f *workspace.File) bool {
	return !f.IsPreview() && f.Fault == nil && strings.Contains(f.Text, "infra-lsp:") && isOn(f, rules.UnusedIgnore)
}

// unusedIgnores reports the ignore comments, and the rules in them, that silence none of found. Where a finding
// may be absent only because an SDK is not the right one, or because of a bound, it reports nothing.
func unusedIgnores(f *workspace.File, found []finding.Finding) (unused []finding.Finding) {
	if !judgesIgnores(f) || !isFullyChecked(f) || len(limits(f)) > 0 || len(mismatchesOf(f.Snapshot(), f.Project)) > 0 {
		return nil
	}
	comments := f.IgnoreComments()
	onLine := make([][]string, len(comments))
	note := func(offset int, rule string) {
		if i, ok := comments.Find(offset); ok {
			onLine[i] = append(onLine[i], rule)
		}
	}
	for _, x := range found {
		note(x.Span.Start, x.Rule)
	}
	if f.Source != nil && f.Program.MeetsPulumi(f.Source) {
		r := f.Program.Resolver(f.Source)
		for _, call := range f.Source.Calls() {
			if comments.OnLine(call.Start) && r.ArgsClass(call) != nil {
				note(call.Start, rules.ArgsClass) // The comment keeps fix off it.
			}
		}
	}
	for i, c := range comments {
		idle := slices.DeleteFunc(slices.Clone(c.Rules), func(rule string) bool { return slices.Contains(onLine[i], rule) || isJudgedElsewhere(rule) })
		if slices.Contains(c.Rules, rules.UnusedIgnore) || len(idle) == 0 && (c.Rules != nil || onLine[i] != nil) {
			continue
		}
		x := finding.Finding{Span: c.Span, Rule: rules.UnusedIgnore, Severity: finding.Information, Message: whyUnused(f.Text, c, idle)}
		switch misspelled := slices.ContainsFunc(idle, func(rule string) bool { return !isRule(rule) }); {
		case misspelled:
		case len(idle) < len(c.Rules):
			x.Fixes = []finding.Fix{{Title: "Remove the unused rules", Edits: []text.Edit{withoutRules(f.Text, c, idle)}}}
		case !slices.Contains(onLine[i], rules.ArgsClass):
			x.Fixes = []finding.Fix{{Title: "Remove the comment", Edits: []text.Edit{withoutComment(f.Text, c)}}}
		}
		unused = append(unused, x)
	}
	return unused
}

// isFullyChecked reports whether f has no syntax error, and all the SDKs that it needs.
func isFullyChecked(f *workspace.File) bool {
	return f.Fault == nil && len(f.MissingImports()) == 0 && len(f.Gaps()) == 0
}

// isJudgedElsewhere reports whether a rule is another command's, or depends on the machine.
func isJudgedElsewhere(name string) bool {
	return name == rules.MissingSDK || name == rules.PinMismatch || name == limitCode ||
		slices.ContainsFunc(impact.Rules, func(rule rules.Rule) bool { return rule.Name == name }) ||
		!isRule(name) && slices.ContainsFunc(upgrade.Kinds, func(h upgrade.Heading) bool { return string(h.Kind) == name })
}

func whyUnused(source string, c finding.Directive, idle []string) string {
	message := "This comment silences nothing."
	if len(idle) < len(c.Rules) {
		message = fmt.Sprintf("This comment silences no finding of %s.", strings.Join(idle, ", "))
	}
	for _, rule := range idle {
		if fault := rules.UnknownRule(rule); fault != "" {
			return message + " " + fault
		}
	}
	if strings.TrimSpace(source[c.Line.Start:c.Span.Start]) == "" {
		message += " It counts only on the line where a finding starts."
	}
	return message
}

func withoutRules(source string, c finding.Directive, idle []string) text.Edit {
	written := source[c.Span.Start:c.Span.End]
	list := text.Span{Start: c.Span.Start + strings.Index(written, "[") + 1, End: c.Span.End}
	if end := strings.Index(written, "]"); end >= 0 {
		list.End = c.Span.Start + end
	}
	kept := slices.DeleteFunc(slices.Clone(c.Rules), func(rule string) bool { return slices.Contains(idle, rule) })
	return text.Edit{Span: list, Text: strings.Join(kept, ", ")}
}

// withoutComment keeps another tool's comment on the line, and takes a line along that has nothing else.
func withoutComment(source string, c finding.Directive) text.Edit {
	if rest := strings.TrimLeft(source[c.Span.End:c.Line.End], " \t\r"); rest != "" {
		return text.Edit{Span: text.Span{Start: c.Span.Start, End: c.Line.End - len(rest)}}
	}
	gone := text.Span{Start: len(strings.TrimRight(source[:c.Span.Start], " \t")), End: text.LineEnd(source, c.Span.End)}
	if gone.Start == c.Line.Start {
		gone.End = len(source) - len(strings.TrimPrefix(strings.TrimPrefix(source[gone.End:], "\r"), "\n"))
	}
	return text.Edit{Span: gone}
}
