package service

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// What ruleFindings has for a file, in any language, takes one way to the user: fileFindings adds what pins and
// ignore comments call for, unsilenced applies the comments and the settings, and newFindings the baseline.

// fileFindings returns what the rules find in a file, in the light of its project's pins, and its unused ignore comments.
func fileFindings(f *workspace.File) []finding.Finding {
	found := ruleFindings(f)
	doubt(f, found)
	return slices.Concat(found, pinFindings(f), unusedIgnores(f, found), configGaps(f, found))
}

// unsilenced sorts findings, drops those that a comment or the settings silence, and gives the others the
// severity that the settings choose. A second call changes nothing.
func unsilenced(f *workspace.File, found []finding.Finding) []finding.Finding {
	found = slices.DeleteFunc(found, func(x finding.Finding) bool {
		return !isOn(f, x.Rule) || x.Rule != rules.UnusedIgnore && f.Ignores(x.Span.Start, x.Rule)
	})
	for i, x := range found {
		if severity, ok := finding.ParseSeverity(f.Project.Settings.Severity[x.Rule]); ok {
			found[i].Severity = severity
		}
	}
	slices.SortStableFunc(found, func(a, b finding.Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// isOn reports whether the settings let a rule's findings in f be shown. A selection does not hide a missing
// SDK, without which its rules would pass in silence, and one that names no rule that exists hides nothing.
func isOn(f *workspace.File, rule string) bool {
	s := f.Project.Settings
	selected := slices.Contains(s.Select, rule) || rule == rules.MissingSDK || !slices.ContainsFunc(s.Select, isRule)
	return selected && !slices.Contains(s.Ignore, rule) && s.Severity[rule] != project.Off && !f.Project.IgnoresIn(f.Path, rule)
}

// reports says whether a rule has to run on f. All do where ignore comments are judged.
func reports(f *workspace.File, rule string) bool { return isOn(f, rule) || judgesIgnores(f) }

func isRule(name string) bool {
	return slices.ContainsFunc(rules.All, func(rule rules.Rule) bool { return rule.Name == name })
}

// UnknownRules returns the names in a project's settings that are no rule's. One in "select" is Fatal to a
// check, since its rule would otherwise seem to pass.
func UnknownRules(p *project.Project) (problems []project.Problem) {
	s := p.Settings
	perFile := slices.Concat(slices.Collect(maps.Values(s.PerFileIgnores))...)
	for _, setting := range []struct {
		name  string
		rules []string
	}{
		{"select", s.Select}, {"ignore", s.Ignore}, {"severity", slices.Sorted(maps.Keys(s.Severity))},
		{"per-file-ignores", slices.Sorted(slices.Values(perFile))},
	} {
		for _, name := range setting.rules {
			if isRule(name) || name == limitCode && setting.name != "select" {
				continue
			}
			problem := project.Problem{Path: p.FileOf(setting.name), Message: fmt.Sprintf("in %s: %s", setting.name, rules.UnknownRule(name))}
			if problem.Path == "" {
				problem.Message = "editor settings: " + problem.Message
			}
			if problem.Fatal = setting.name == "select"; problem.Fatal && !slices.ContainsFunc(s.Select, isRule) {
				problem.Message += " All rules are checked instead."
			}
			problems = appendNew(problems, problem)
		}
	}
	return problems
}

// checkProblems returns what is wrong with the settings that only bear on findings, and so stop no rewrite.
func checkProblems(s *workspace.Snapshot, p *project.Project) []project.Problem {
	problems := slices.Concat(UnknownRules(p), p.PinProblems(), BaselineProblems(s, p))
	if p.Program != nil && p.Program.Flaw != "" {
		problems = append(problems, project.Problem{Path: p.Program.File, Message: p.Program.Flaw})
	}
	for i := range problems {
		problems[i].Fatal = false
	}
	return problems
}
