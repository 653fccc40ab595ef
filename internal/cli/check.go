package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// CheckOptions is what "infra-lsp check" was asked to do.
type CheckOptions struct {
	Paths         []string
	Stdin         bool
	StdinName     string
	Fix, Unsafe   bool
	Diff          bool // print the fixes, and write nothing
	NoBaseline    bool
	WriteBaseline string // the file that is to accept the findings; may be empty
	Format        string // text, concise, json, sarif or github
	Version       string // of infra-lsp, for SARIF
}

func (o CheckOptions) usesBaseline() bool { return !o.NoBaseline && o.WriteBaseline == "" }

// checkReport is the JSON of "infra-lsp check".
type checkReport struct {
	Findings []Finding      `json:"findings"`
	Examined int            `json:"examined"`
	Fixed    []string       `json:"fixed"` // the files that --fix changed
	Diffs    []fileDiff     `json:"diffs,omitempty"`
	Baseline baselineReport `json:"baseline,omitzero"`
	Errors   []Message      `json:"errors"`
	Warnings []Message      `json:"warnings"`

	unsafe int // the findings that only --unsafe mends
}

type baselineReport struct {
	Hidden int `json:"hidden"` // findings
	Stale  int `json:"stale"`  // entries without a finding
}

// Check reports the findings in files, and returns the exit code.
func (r *Run) Check(o CheckOptions) int {
	r.stacks, r.halfTyped, r.readsBeyond = true, true, !o.Fix && !o.Diff
	c := r.checkFiles(r.loadToCheck(o), o)
	report := checkReport{Findings: []Finding{}, Fixed: []string{}, Examined: len(c.files)}
	var changes []*Change
	var notes []string
	switch {
	case o.Diff:
		changes, _ = r.mend(c, o)
		report.Diffs = r.diffsOf(changes)
	case o.Fix:
		changes, c = r.writeFixes(c, o)
		for _, change := range changes {
			report.Fixed = append(report.Fixed, r.Path(change.File.Path))
		}
		notes = formatterSteps(changes)
		if o.Unsafe && len(changes) > 0 {
			notes = append(notes, "These fixes may change what is deployed: review them, and run `pulumi preview`.")
		}
	case o.WriteBaseline != "":
		if entries, ok := r.writeBaseline(o.WriteBaseline, c); ok {
			notes = []string{fmt.Sprintf(`Wrote %s to %s. Name it with --baseline, or in the "baseline" setting.`, terminal.Count(entries, "finding"), o.WriteBaseline)}
		}
	}
	for i, result := range c.results {
		report.Findings = append(report.Findings, r.placeFindings(c.files[i], c.files[i].Text, result.Findings)...)
		report.Baseline.Hidden += result.Accepted
		report.Baseline.Stale += result.Stale
		report.unsafe += len(result.Sole)
	}
	r.reportLimit(c.results)
	r.reportUnjudged(c)
	report.Errors, report.Warnings = r.Errors, r.Warnings

	switch {
	case o.Format == "json":
		WriteJSON(r.Out, report)
	case o.Format == "sarif":
		r.printSARIF(report.Findings, rules.All, o.Version)
	case o.Format == "github":
		r.printAnnotations(report.Findings)
	case o.Diff:
		r.printFixes(changes, c)
		r.printCheckSummary(report, o)
	case o.Format == "concise":
		r.printConcise(report.Findings)
		r.printCheckSummary(report, o, notes...)
	default:
		r.printFindings(report.Findings)
		r.printCheckSummary(report, o, notes...)
	}
	return r.ExitCode(len(report.Diffs) > 0 || slices.ContainsFunc(report.Findings, Finding.fails))
}

func (r *Run) loadToCheck(o CheckOptions) (files []*workspace.File) {
	if !o.Stdin {
		files = r.loadToRead(o.Paths)
	} else if input := r.loadStdin(o.StdinName); input.File != nil {
		files = []*workspace.File{input.File}
	}
	r.reportOtherLanguages(files)
	for i, file := range files {
		if i > 0 && file.Project == files[i-1].Project {
			continue
		}
		r.reportProblems(append(service.UnknownRules(file.Project), file.Project.PinProblems()...))
		if o.usesBaseline() {
			r.reportProblems(service.BaselineProblems(r.Snapshot, file.Project))
		}
	}
	return files
}

func (r *Run) checkFiles(files []*workspace.File, o CheckOptions) checked {
	stop := r.progress.start("Checking", len(files))
	results, err := service.Check(r.ctx, files, service.CheckOptions{
		Fix: o.Fix || o.Diff, Unsafe: o.Unsafe, NoBaseline: !o.usesBaseline(), Done: func() { r.progress.done.Add(1) },
	})
	if stop(); err != nil {
		r.fail(Place{}, "%v", err)
		return checked{}
	}
	for i, result := range results {
		if result.Err != nil {
			r.fail(Place{Path: r.Path(files[i].Path)}, "passed over: %v", result.Err)
		}
	}
	return checked{files, results}
}

// reportLimit says once that a bound of the evaluation may have cost findings.
func (r *Run) reportLimit(found []service.Checked) {
	for _, result := range found {
		for _, limit := range result.Limits {
			if file, err := r.Snapshot.File(limit.Path); err == nil {
				r.warn(r.Place(file.Path, file.Text, limit.Span.Start), "%s", limit.Message)
				return
			}
		}
	}
}

func (r *Run) printCheckSummary(report checkReport, o CheckOptions, notes ...string) {
	if report.Examined == 0 {
		return
	}
	if len(report.Fixed) > 0 {
		r.Err.Printf("Fixed %s.\n", terminal.Count(len(report.Fixed), "file"))
	}
	var counts [finding.Hint + 1]int
	safe := 0
	for _, f := range report.Findings {
		counts[f.severity]++
		if len(f.Fixes) > 0 && f.Fixes[0].Safe || f.Rule == rules.ArgsClass {
			safe++
		}
	}
	var parts []string
	for severity, noun := range []string{"error", "warning", "note", "hint"} {
		if counts[severity] > 0 {
			parts = append(parts, terminal.Count(counts[severity], noun))
		}
	}
	none := "No findings"
	if report.Baseline.Hidden > 0 {
		none = "No new findings"
	}
	line := r.Err.Paint(terminal.Green, none+" in "+terminal.Count(report.Examined, "file")+".")
	if len(parts) > 0 {
		line = r.Err.Paint(terminal.Bold, fmt.Sprintf("Found %s in %s.", strings.Join(parts, ", "), terminal.Count(report.Examined, "file")))
	}
	if report.Baseline.Hidden > 0 {
		line += " The baseline hides " + terminal.Count(report.Baseline.Hidden, "finding") + "."
	}
	if len(r.Errors)+len(r.unchecked) > 0 {
		line += " " + r.Err.Paint(terminal.Red, "Not everything could be checked; see above.")
	}
	r.Err.Printf("%s\n", line)
	if report.Baseline.Stale > 0 {
		r.Err.Printf("The baseline still lists %s that the code no longer has; --write-baseline updates it.\n", terminal.Count(report.Baseline.Stale, "finding"))
	}
	if o.Diff {
		r.Err.Printf("The fixes would change %s. Nothing was written.\n", terminal.Count(len(report.Diffs), "file"))
	} else if safe > 0 {
		r.Err.Printf("--fix mends %s without changing what is deployed.\n", terminal.Count(safe, "finding"))
	}
	if report.unsafe > 0 && !o.Unsafe {
		r.Err.Printf("--fix --unsafe mends %s in ways that may change what is deployed.\n", terminal.Count(report.unsafe, "finding"))
	}
	for _, note := range notes {
		r.Err.Printf("%s\n", terminal.Line(note))
	}
}
