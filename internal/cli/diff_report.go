package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

func (r *Run) printDiff(report diffReport, o DiffOptions, compared bool) {
	findings := report.Findings
	if !report.hasProgram {
		findings = changesAsFindings(report.Changes)
	}
	switch {
	case o.Format == "json":
		WriteJSON(r.Out, report)
	case o.Format == "sarif":
		kinds := upgrade.Rules()
		r.subject = o.New
		for _, rule := range rules.All {
			if slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule == rule.Name }) {
				kinds = append(kinds, rule)
			}
		}
		r.printSARIF(findings, kinds, o.Version)
	case o.Format == "github":
		r.printAnnotations(findings)
	case o.Format == "markdown":
		r.Out.Printf("%s", report.markdown(compared))
	case !compared:
	case report.hasProgram:
		r.printFindings(findings)
		r.printDiffSummary(report)
	default:
		r.printChanges(report.Changes)
		r.printDiffSummary(report)
	}
}

// changesAsFindings serves the formats that know only findings. These have no place.
func changesAsFindings(changes []upgrade.Change) []Finding {
	findings := make([]Finding, len(changes))
	for i, c := range changes {
		findings[i] = Finding{Rule: string(c.Kind), Message: c.Name + ": " + c.Message, severity: finding.Information}
		if c.Breaking {
			findings[i].severity = finding.Error
		}
	}
	return findings
}

// sections cuts sorted changes into the runs that go under one heading.
func sections(changes []upgrade.Change) (runs [][]upgrade.Change) {
	for len(changes) > 0 {
		first := changes[0]
		n := slices.IndexFunc(changes, func(c upgrade.Change) bool { return c.Kind != first.Kind || c.Breaking != first.Breaking })
		if n < 0 {
			n = len(changes)
		}
		runs, changes = append(runs, changes[:n]), changes[n:]
	}
	return runs
}

// detail returns what a change's message says beyond its heading.
func detail(c upgrade.Change) string {
	for _, obvious := range []string{"It is added.", "It is removed.", "It is required.", "It is deprecated."} {
		if rest, ok := strings.CutPrefix(c.Message, obvious); ok {
			return strings.TrimSpace(rest)
		}
	}
	return c.Message
}

func (r *Run) printChanges(changes []upgrade.Change) {
	for _, run := range sections(changes) {
		heading := r.Out.Paint(terminal.Bold, fmt.Sprintf("%s (%d)", run[0].Kind.Title(), len(run)))
		if run[0].Breaking {
			heading = r.Out.Paint(terminal.Red, "Breaking:") + " " + heading
		}
		r.Out.Printf("%s\n", heading)
		for _, c := range run {
			r.Out.Printf("  %s\n", terminal.Line(c.Name))
			if text := detail(c); text != "" {
				r.Out.Printf("      %s\n", r.Out.Paint(terminal.Faint, text))
			}
		}
		r.Out.Printf("\n")
	}
}

func (r *Run) printDiffSummary(report diffReport) {
	if report.hasProgram {
		r.Err.Printf("%s\n%s\n", r.Err.Paint(terminal.Bold, report.title()), report.outcome())
	} else {
		r.Err.Printf("%s\n", r.Err.Paint(terminal.Bold, report.title()+": "+report.tally()))
	}
	if report.Guide != "" {
		r.Err.Printf("%s %s\n", guideAdvice, report.Guide)
	}
}

const guideAdvice = "This is another major version, so the provider's upgrade guide may have steps of its own:"

func countBreaking(changes []upgrade.Change) (n int) {
	for _, c := range changes {
		if c.Breaking {
			n++
		}
	}
	return n
}

// title names the versions. It holds their own text.
func (d diffReport) title() string {
	var olds []string
	for _, old := range d.Old {
		if version := cmp.Or(old.Version, old.Path); !slices.Contains(olds, version) {
			olds = append(olds, version)
		}
	}
	return fmt.Sprintf("%s %s → %s", d.New.Name, strings.Join(olds, ", "), cmp.Or(d.New.Version, d.New.Path))
}

func (d diffReport) tally() string {
	if len(d.Changes) == 0 {
		return "no changes."
	}
	return fmt.Sprintf("%s, %d breaking.", terminal.Count(len(d.Changes), "change"), countBreaking(d.Changes))
}

// outcome says what the changes mean for the program.
func (d diffReport) outcome() string {
	broken, fixable, probable := 0, 0, 0
	for _, f := range d.Findings {
		if isBreaking(f) {
			broken++
		}
		if len(f.Fixes) > 0 && f.Fixes[0].Safe {
			fixable++
		} else if len(f.Fixes) > 0 {
			probable++
		}
	}
	var parts []string
	if len(d.Fixed) > 0 {
		parts = append(parts, "Fixed "+terminal.Count(len(d.Fixed), "file")+".")
	}
	if files := terminal.Count(d.Examined, "file"); len(d.Findings) == 0 {
		parts = append(parts, "Nothing to change in "+files+".")
	} else {
		parts = append(parts, fmt.Sprintf("Found %s and %s in %s.", terminal.Count(broken, "error"), terminal.Count(len(d.Findings)-broken, "warning"), files))
	}
	if fixable > 0 {
		parts = append(parts, fmt.Sprintf("--fix mends %d of them.", fixable))
	}
	if probable > 0 && len(d.Fixed) == 0 { // A later run does not see into what has moved.
		parts = append(parts, fmt.Sprintf("--fix --unsafe also makes %s.", terminal.Count(probable, "probable change")))
	}
	if len(d.Errors) > 0 {
		parts = append(parts, "Not everything could be done; see the errors.")
	}
	return strings.Join(parts, " ")
}
