package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// fixReport is the JSON of "infra-lsp fix". It counts what was written or, in a dry run, would be.
type fixReport struct {
	Converted int           `json:"converted"`
	Rekeyed   int           `json:"rekeyed"`
	Examined  int           `json:"examined"`
	Files     []fixedFile   `json:"files"`
	Skipped   []skippedCall `json:"skipped"`
	Errors    []Message     `json:"errors"`
	Warnings  []Message     `json:"warnings"`
	Notes     []string      `json:"notes,omitempty"` // on the project's formatter and type checker
}

type fixedFile struct {
	Path      string `json:"path"`
	Converted int    `json:"converted"`
	Rekeyed   int    `json:"rekeyed"`
	Diff      string `json:"diff,omitempty"`
}

type skippedCall struct {
	Place
	Reason  migrate.Reason `json:"reason"`
	Message string         `json:"message"`
	Advice  string         `json:"advice"`
	Unsafe  bool           `json:"unsafe"` // --unsafe converts it
	Cause   Place          `json:"cause,omitzero"`
}

func (r *Run) fixReport(m *service.Migration, changes []*Change, o FixOptions) *fixReport {
	report := &fixReport{Examined: m.Examined, Files: []fixedFile{}, Skipped: []skippedCall{}, Errors: r.Errors, Warnings: r.Warnings}
	for _, c := range changes {
		file := fixedFile{Path: r.Path(c.File.Path), Converted: c.Converted, Rekeyed: c.Rekeyed}
		if o.Diff && o.JSON {
			file.Diff = unified(file.Path, c.File.Text, c.Text, changedParts(c.File.Text, c.Edits))
		}
		report.Files = append(report.Files, file)
		report.Converted += c.Converted
		report.Rekeyed += c.Rekeyed
	}
	for _, skip := range m.Skipped {
		call := skippedCall{
			Place: r.Place(skip.Source.Path, skip.Source.Tree.Source, skip.Span.Start), Reason: skip.Reason, Message: skip.Message,
			Advice: skip.Advice, Unsafe: skip.Reason.Unsafe(),
		}
		if skip.Cause.Source != nil {
			call.Cause = r.Place(skip.Cause.Source.Path, skip.Cause.Source.Tree.Source, skip.Cause.Span.Start)
		}
		report.Skipped = append(report.Skipped, call)
	}
	if !o.dryRun() && !o.Stdin {
		report.Notes = formatterSteps(changes)
	}
	report.Notes = append(report.Notes, r.checkerNotes(changes, o)...)
	return report
}

// printFixResults writes standard output: the diff, or a line for each file.
func (r *Run) printFixResults(report *fixReport, changes []*Change, o FixOptions) {
	for i, file := range report.Files {
		if o.Diff {
			r.printPatch(changes[i])
		} else if !o.Stdin || o.Check {
			r.Out.Printf("%s: %s\n", r.Out.Paint(terminal.Bold, file.Path), work(file.Converted, file.Rekeyed, o.Check))
		}
	}
}

// work words what was done or would be, such as "converted 2 calls".
func work(converted, rekeyed int, would bool) string {
	prefix, convert, respell, update := "", "converted ", "respelled ", "updated annotations or imports"
	if would {
		prefix, convert, respell, update = "would ", "convert ", "respell ", "update annotations or imports"
	}
	var parts []string
	if converted > 0 {
		parts = append(parts, convert+terminal.Count(converted, "call"))
	}
	if rekeyed > 0 {
		parts = append(parts, respell+terminal.Count(rekeyed, "dict"))
	}
	return prefix + cmp.Or(strings.Join(parts, " and "), update)
}

func (r *Run) printFixSummary(report *fixReport, changes []*Change, o FixOptions) {
	if report.Examined == 0 {
		return
	}
	r.printSkipped(report.Skipped)

	total, style := "Nothing was converted in "+terminal.Count(report.Examined, "file")+".", terminal.Bold
	if len(report.Files) > 0 {
		done := work(report.Converted, report.Rekeyed, o.dryRun())
		total = fmt.Sprintf("%s%s in %d of %s.", strings.ToUpper(done[:1]), done[1:], len(report.Files), terminal.Count(report.Examined, "file"))
		style = terminal.Green
	} else if len(report.Skipped)+len(r.Errors) == 0 {
		total = "Nothing to convert in " + terminal.Count(report.Examined, "file") + "."
	}
	line := r.Err.Paint(style, total)
	if len(report.Skipped) > 0 {
		line += " " + r.Err.Paint(terminal.Yellow, fmt.Sprintf("Left %s alone.", terminal.Count(len(report.Skipped), "call")))
	}
	if len(r.Errors) > 0 {
		line += " " + r.Err.Paint(terminal.Red, terminal.Count(len(r.Errors), "error")+", listed above.")
	}
	if len(report.Skipped) > 0 {
		line = "\n" + line
	}
	r.Err.Printf("%s\n", line)
	for _, step := range r.nextSteps(report, changes, o) {
		r.Err.Printf("%s\n", terminal.Line(step))
	}
	for _, note := range report.Notes {
		r.Err.Printf("%s\n", r.Err.Paint(terminal.Yellow, terminal.Line(note)))
	}
}

// rootCause is what keeps some calls as they are. at is zero for those that each have a cause of their own.
type rootCause struct {
	at     Place
	reason migrate.Reason
	advice string
	calls  []skippedCall
}

// byRootCause groups calls by the place that blocks them, largest first. The calls that share theirs with
// no other come last, by reason.
func byRootCause(skipped []skippedCall) []*rootCause {
	counts := map[Place]int{}
	for _, call := range skipped {
		counts[cmp.Or(call.Cause, call.Place)]++
	}
	type key struct {
		at     Place
		advice string
	}
	var causes []*rootCause
	byKey := map[key]*rootCause{}
	for _, call := range skipped {
		k := key{cmp.Or(call.Cause, call.Place), call.Advice}
		if counts[k.at] == 1 {
			k.at = Place{}
		}
		if byKey[k] == nil {
			byKey[k] = &rootCause{at: k.at, reason: call.Reason, advice: call.Advice}
			causes = append(causes, byKey[k])
		}
		byKey[k].calls = append(byKey[k].calls, call)
	}
	isShared := func(c *rootCause) int { return min(1, len(c.at.Path)) }
	slices.SortStableFunc(causes, func(a, b *rootCause) int {
		return cmp.Or(isShared(b)-isShared(a), len(b.calls)-len(a.calls), cmp.Compare(a.reason, b.reason))
	})
	return causes
}

// printSkipped lists the calls that stay, under their root causes.
func (r *Run) printSkipped(skipped []skippedCall) {
	for _, root := range byRootCause(skipped) {
		heading := fmt.Sprintf("Left alone: %s (%s)", root.reason, terminal.Count(len(root.calls), "call"))
		if root.at.Path != "" {
			heading += ", because of " + root.at.String()
		}
		r.Err.Printf("\n%s\n", r.Err.Paint(terminal.Yellow, heading))
		for _, call := range root.calls {
			cause := ""
			if call.Cause.Path != "" && call.Cause != call.Place && call.Cause != root.at {
				cause = " " + r.Err.Paint(terminal.Faint, "(see "+call.Cause.String()+")")
			}
			r.Err.Printf("  %s %s%s\n", r.Err.Paint(terminal.Bold, fmt.Sprintf("%v:", call.Place)), terminal.Line(call.Message), cause)
		}
		r.Err.Printf("  %s\n", r.Err.Paint(terminal.Cyan, root.advice))
	}
}

func (r *Run) nextSteps(report *fixReport, changes []*Change, o FixOptions) (steps []string) {
	unsafe := 0
	for _, call := range report.Skipped {
		if call.Unsafe {
			unsafe++
		}
	}
	if unsafe > 0 && !o.Unsafe {
		steps = append(steps, fmt.Sprintf("--unsafe lifts the reason for %s, and may change what the program sends.", terminal.Count(unsafe, "call")))
	}
	switch {
	case len(changes) == 0:
	case o.dryRun():
		steps = append(steps, "Nothing was written. Run `infra-lsp fix` without --diff or --check, then `pulumi preview --expect-no-changes`.")
	default:
		steps = append(steps, "Next: review the changes, then confirm each stack with `pulumi preview --expect-no-changes`.")
	}
	return steps
}

// formatterSteps names the formatters of the Python files that were changed, whose lines may now be too long or too short.
func formatterSteps(changes []*Change) (steps []string) {
	seen := map[*project.Project]bool{}
	for _, c := range changes {
		if p := c.File.Project; !seen[p] && c.File.Source != nil {
			seen[p] = true
			if command := p.Formatter(); command != "" {
				steps = append(steps, fmt.Sprintf("Run the project's formatter, `%s`, on the changed files.", command))
			}
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// checkerNotes names each type checker that will see camelCase keys which nobody asked for. It also repeats that
// one has kept files from being converted, since a long list may stand between that error and the summary.
func (r *Run) checkerNotes(changes []*Change, o FixOptions) (notes []string) {
	how := "--keys snake writes keys that it accepts"
	if !o.dryRun() && !o.Stdin {
		how = "`infra-lsp fix --rekey --keys snake` respells them"
	}
	var said []string
	for _, c := range changes {
		if p := c.File.Project; p.Settings.Keys == "" && p.TypeChecker() != nil && !slices.Contains(said, p.TypeChecker().Name) {
			checker := p.TypeChecker()
			said = append(said, checker.Name)
			notes = append(notes, fmt.Sprintf("%s configures %s, which rejects camelCase keys: %s.%s", r.Path(checker.File), checker.Name, how, checker.Caveat()))
		}
	}
	if r.refused > 0 {
		notes = append(notes, fmt.Sprintf("Left %s as before, because Pulumi runs a type checker there: choose --keys snake or --keys camel.", terminal.Count(r.refused, "file")))
	}
	return notes
}
