package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// CheckOptions is what "infra-lsp check" was asked to do.
type CheckOptions struct {
	Paths     []string
	Stdin     bool
	StdinName string
	Fix       bool
	Format    string // text, json, sarif or github
	Version   string // of infra-lsp, for SARIF
}

// checkReport is the JSON of "infra-lsp check".
type checkReport struct {
	Findings []Finding `json:"findings"`
	Examined int       `json:"examined"`
	Fixed    []string  `json:"fixed"` // the files that --fix changed
	Errors   []Message `json:"errors"`
	Warnings []Message `json:"warnings"`
}

// Check reports the findings in files, and returns the exit code.
func (r *Run) Check(o CheckOptions) int {
	report := checkReport{Findings: []Finding{}, Fixed: []string{}}
	r.stacks, r.halfTyped, r.readsBeyond = true, true, !o.Fix
	files, found := r.findAll(o)
	if o.Fix {
		for _, c := range r.write(r.prepare(safeChanges(found))) {
			report.Fixed = append(report.Fixed, r.Path(c.File.Path))
		}
		if len(report.Fixed) > 0 {
			r.Snapshot, o.Fix = r.Snapshot.Renewed(), false
			files, found = r.findAll(o)
		}
	}
	for i, file := range files {
		report.Findings = append(report.Findings, r.placeFindings(file, file.Text, found[i].Findings)...)
	}
	r.reportLimit(found)
	report.Examined, report.Errors, report.Warnings = len(files), r.Errors, r.Warnings

	switch o.Format {
	case "json":
		WriteJSON(r.Out, report)
	case "sarif":
		r.printSARIF(report.Findings, rules.All, o.Version)
	case "github":
		r.printAnnotations(report.Findings)
	default:
		r.printFindings(report.Findings)
		r.printCheckSummary(report)
	}
	return r.ExitCode(slices.ContainsFunc(report.Findings, Finding.fails))
}

func (r *Run) findAll(o CheckOptions) (files []*workspace.File, found []service.Checked) {
	if !o.Stdin {
		files = r.loadToRead(o.Paths)
	} else if input := r.loadStdin(o.StdinName); input.File != nil {
		files = []*workspace.File{input.File}
	}
	r.reportOtherLanguages(files)
	for i, file := range files {
		if i == 0 || file.Project != files[i-1].Project {
			r.reportUnknownRules(file.Project)
		}
	}
	stop := r.progress.start("Checking", len(files))
	found, err := service.Check(r.ctx, files, service.CheckOptions{Fix: o.Fix, Done: func() { r.progress.done.Add(1) }})
	if stop(); err != nil {
		r.fail(Place{}, "%v", err)
		return nil, nil
	}
	for i, checked := range found {
		if checked.Err != nil {
			r.fail(Place{Path: r.Path(files[i].Path)}, "passed over: %v", checked.Err)
		}
	}
	return files, found
}

// reportLimit says once that a bound of the evaluation may have cost findings.
func (r *Run) reportLimit(found []service.Checked) {
	for _, checked := range found {
		for _, limit := range checked.Limits {
			if file, err := r.Snapshot.File(limit.Path); err == nil {
				r.warn(r.Place(file.Path, file.Text, limit.Span.Start), "%s", limit.Message)
				return
			}
		}
	}
}

func safeChanges(found []service.Checked) (changes []*Change) {
	for _, checked := range found {
		if checked.Fix != nil {
			changes = append(changes, &Change{Change: *checked.Fix})
		}
	}
	return changes
}

// reportUnknownRules fails for a misspelled selection, whose rule would otherwise seem to pass.
func (r *Run) reportUnknownRules(p *project.Project) {
	report := func(say func(Place, string, ...any), setting string, names []string) {
		for _, name := range names {
			if fault := rules.UnknownRule(name); fault != "" {
				say(Place{Path: r.Path(p.SettingsFile)}, "in %s: %s", setting, fault)
			}
		}
	}
	report(r.fail, "select", p.Settings.Select)
	report(r.warn, "ignore", p.Settings.Ignore)
}

func (r *Run) printCheckSummary(report checkReport) {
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
	line := r.Err.Paint(terminal.Green, "No findings in "+terminal.Count(report.Examined, "file")+".")
	if len(parts) > 0 {
		line = r.Err.Paint(terminal.Bold, fmt.Sprintf("Found %s in %s.", strings.Join(parts, ", "), terminal.Count(report.Examined, "file")))
	}
	if len(r.Errors) > 0 || r.partial {
		line += " " + r.Err.Paint(terminal.Red, "Not everything could be checked; see above.")
	}
	r.Err.Printf("%s\n", line)
	if safe > 0 {
		r.Err.Printf("--fix mends %s without changing what is deployed.\n", terminal.Count(safe, "finding"))
	}
}
