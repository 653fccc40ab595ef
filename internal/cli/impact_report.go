package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// impactCaveat ends each report. The command sees neither the state nor a provider's own comparison.
const impactCaveat = "This is what the code shows; only a preview has the state and the providers' own rules."

func (d impactReport) plainFindings() []Finding {
	findings := make([]Finding, len(d.Findings))
	for i, f := range d.Findings {
		findings[i] = f.Finding
	}
	return findings
}

// outcome counts the findings.
func (d impactReport) outcome() string {
	var counts [finding.Hint + 1]int
	fixable := 0
	for _, f := range d.Findings {
		counts[f.severity]++
		fixable += len(f.Fixes)
	}
	var found, parts []string
	for severity, noun := range []string{"error", "warning", "note"} {
		if counts[severity] > 0 {
			found = append(found, terminal.Count(counts[severity], noun))
		}
	}
	if len(d.Fixed) > 0 {
		parts = append(parts, "Added aliases to "+terminal.Count(len(d.Fixed), "file")+".")
	}
	if parts = append(parts, "No findings."); found != nil {
		parts[len(parts)-1] = "Found " + strings.Join(found, ", ") + "."
	}
	if fixable > 0 {
		parts = append(parts, fmt.Sprintf("--fix adds the alias for %d of them.", fixable))
	}
	if len(d.Errors) > 0 {
		parts = append(parts, "Not everything could be compared; see the errors.")
	}
	return strings.Join(parts, " ")
}

// coverage says what was compared, and what was not.
func (d impactReport) coverage() string {
	if len(d.Programs) == 0 {
		return fmt.Sprintf("No code and no stack's file of a program differs, in %s. Other files are not read.", terminal.Count(d.Unchanged, "program"))
	}
	var notes []string
	compared := 0
	for _, p := range d.Programs {
		switch name := cmp.Or(p.Name, p.Path); p.Status {
		case "failed":
			notes = append(notes, name+" was not compared.")
		case "new":
			notes = append(notes, name+" is new.")
		case "changed":
			compared++
		default:
			compared++
			notes = append(notes, name+" is "+p.Status+".")
		}
	}
	if len(notes) > maxNotes {
		notes = append(notes[:maxNotes], fmt.Sprintf("--format json has %d more such programs.", len(notes)-maxNotes))
	}
	line := fmt.Sprintf("Compared %s in %s; %d could not be compared.", terminal.Count(d.Compared, "resource"), terminal.Count(compared, "changed program"), d.NotCompared)
	return strings.Join(append([]string{line}, notes...), " ")
}

const maxNotes = 10

func (u unknownRow) String() string { return fmt.Sprintf("%s, because %s", u.Resource, u.Reason) }

func (r *Run) printImpactSummary(d impactReport, verbose bool) {
	if !d.opened {
		return
	}
	coverage := d.coverage()
	for _, f := range d.Findings {
		if f.NoFix != "" {
			r.Err.Printf("%s: no alias is offered: %s\n", terminal.Line(f.String()), terminal.Line(f.NoFix))
		}
	}
	if verbose {
		for _, u := range d.Unknown {
			r.Err.Printf("%s (old): not compared: %s\n", terminal.Line(u.Place.String()), terminal.Line(u.String()))
		}
	} else if d.NotCompared > 0 {
		coverage += " --verbose lists the resources."
	}
	r.Err.Printf("%s\n%s\n%s\n", r.Err.Paint(terminal.Bold, d.outcome()), terminal.Line(coverage), impactCaveat)
}

// markdown returns the report as a pull request's comment.
func (d impactReport) markdown() string {
	var c comment
	if d.opened {
		fmt.Fprintf(&c, "## Impact on the stacks since %s\n\n%s\n%s\n%s\n", code(d.Old), d.outcome(), prose(d.coverage()), impactCaveat)
	} else {
		c.WriteString("## The impact on the stacks could not be worked out\n")
	}
	messages := func(all []Message) (items []string) {
		for _, m := range all {
			items = append(items, placed(m.Place, m.Message))
		}
		return items
	}
	c.list("Errors", messages(d.Errors))
	for severity, heading := range []string{"Changes that break or destroy", "Changes to look at", "Notes"} {
		var items []string
		for _, f := range d.Findings {
			if int(f.severity) == severity {
				items = append(items, "**"+f.Rule+"** "+placed(f.Place, f.Message))
			}
		}
		c.list(heading, items)
	}
	c.list("Warnings", messages(d.Warnings))
	var unknown []string
	for _, u := range d.Unknown[:min(len(d.Unknown), maxNotes)] {
		unknown = append(unknown, placed(u.Place, u.String()))
	}
	c.list("Not compared, by their old places", unknown)
	if c.omitted += len(d.Unknown) - len(unknown); c.omitted > 0 {
		fmt.Fprintf(&c, "\nAnd %d more, which `--verbose` lists.\n", c.omitted)
	}
	return c.String()
}
