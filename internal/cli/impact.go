package cli

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// ImpactOptions is what "infra-lsp impact" was asked to do.
type ImpactOptions struct {
	Old, Path string
	Ignore    []string
	Fix       bool
	Verbose   bool
	Format    string // text, json, sarif, github or markdown
	Version   string // of infra-lsp, for SARIF
}

// impactReport is the JSON of "infra-lsp impact".
type impactReport struct {
	Old      string          `json:"old"`
	Commit   string          `json:"commit,omitempty"`
	Findings []impactFinding `json:"findings"`
	Programs []impactProgram `json:"programs"` // those whose files differ
	// Unchanged counts the other programs. Compared and NotCompared count resources, once for each stack.
	Unchanged   int          `json:"unchanged"`
	Compared    int          `json:"compared"`
	NotCompared int          `json:"notCompared"`
	Unknown     []unknownRow `json:"unknown"`
	Fixed       []string     `json:"fixed"` // the files that --fix changed
	Errors      []Message    `json:"errors"`
	Warnings    []Message    `json:"warnings"`

	opened bool
}

type impactFinding struct {
	Finding
	Was      *Place      `json:"was,omitempty"` // in the old version, for what is gone
	Programs []impactHit `json:"programs"`
	NoFix    string      `json:"noFix,omitempty"`
}

type impactHit struct {
	Name   string   `json:"name"`
	Path   string   `json:"path"`
	Stacks []string `json:"stacks"`
}

type impactProgram struct {
	impactHit
	Status      string `json:"status"`
	Compared    int    `json:"compared"`
	NotCompared int    `json:"notCompared"`
}

// unknownRow is a call in the old version whose resources could not be compared.
type unknownRow struct {
	Place
	Resource string `json:"resource"`
	Reason   string `json:"reason"`
	Count    int    `json:"count"`
}

// maxFixRounds bounds --fix. An alias that has to wait for another in the same call takes a further round.
const maxFixRounds = 20

// Impact reports what the changes since a revision would do to the stacks, and returns the exit code.
func (r *Run) Impact(o ImpactOptions) int {
	report := impactReport{Old: o.Old, Findings: []impactFinding{}, Programs: []impactProgram{}, Unknown: []unknownRow{}, Fixed: []string{}}
	found := r.compare(o, &report)
	for round := 0; found != nil && o.Fix && round < maxFixRounds; round++ {
		written := r.write(r.prepare(aliasChanges(found.Findings)))
		if len(written) == 0 {
			break
		}
		for _, c := range written {
			if path := r.Path(c.File.Path); !slices.Contains(report.Fixed, path) {
				report.Fixed = append(report.Fixed, path)
			}
		}
		r.Snapshot = r.Snapshot.Renewed()
		found = r.compare(o, &report)
	}
	if report.opened = found != nil; report.opened {
		r.placeImpact(&report, found)
	}
	report.Errors, report.Warnings = r.Errors, r.Warnings
	findings := report.plainFindings()
	switch o.Format {
	case "json":
		WriteJSON(r.Out, report)
	case "sarif":
		r.printSARIF(findings, impact.Rules, o.Version)
	case "github":
		r.printAnnotations(findings)
		r.printImpactSummary(report, false)
	case "markdown":
		r.Out.Printf("%s", report.markdown())
	default:
		r.printFindings(findings)
		r.printImpactSummary(report, o.Verbose)
	}
	return r.ExitCode(slices.ContainsFunc(findings, isBreaking))
}

// compare returns nil if nothing could be compared.
func (r *Run) compare(o ImpactOptions, report *impactReport) (found *service.Impact) {
	var err error
	r.during("Comparing", func() {
		var revision *service.Revision
		if revision, err = service.OpenRevision(r.ctx, r.Snapshot, o.Old, o.Path); err == nil {
			report.Commit = revision.Commit
			found, err = revision.Compare(r.ctx, service.ImpactOptions{Ignore: o.Ignore, Fix: o.Fix})
		}
	})
	if err != nil {
		r.fail(Place{}, "%v", err)
		return nil
	}
	if !r.CheckProject(r.Snapshot.Project(o.Path)) && len(found.Programs) == 0 {
		return nil
	}
	return found
}

// aliasChanges joins the fixes for each file. It leaves out one that touches another, unless both make the same edit, as
// for an import.
func aliasChanges(findings []*service.ImpactFinding) (changes []*Change) {
	byFile := map[string]*Change{}
	for _, f := range findings {
		if f.Alias == nil {
			continue
		}
		c := byFile[f.Alias.File.Path]
		if c == nil {
			c = &Change{Change: service.Change{File: f.Alias.File}}
			byFile[c.File.Path], changes = c, append(changes, c)
		}
		added := slices.DeleteFunc(slices.Clone(f.Alias.Edits), func(e text.Edit) bool { return slices.Contains(c.Edits, e) })
		if !slices.ContainsFunc(added, func(e text.Edit) bool {
			return slices.ContainsFunc(c.Edits, func(other text.Edit) bool { return e.Start <= other.End && other.Start <= e.End })
		}) {
			c.Edits = append(c.Edits, added...)
		}
	}
	return changes
}

func (r *Run) reportProgramProblems(problems []service.ProgramProblem) {
	for _, p := range problems {
		var at Place
		if p.File != nil {
			at = r.Place(p.Path, p.File.Text, p.Offset)
		} else if p.Path != "" {
			at.Path = r.Path(p.Path)
		}
		if p.Fatal {
			r.fail(at, "%s", p.Message)
		} else {
			r.warn(at, "%s", p.Message)
		}
	}
}

func (r *Run) placeImpact(report *impactReport, found *service.Impact) {
	r.reportProgramProblems(found.Problems)
	report.Unchanged = found.Unchanged
	for _, p := range found.Programs {
		report.Programs = append(report.Programs, impactProgram{impactHit{p.Name, r.Path(p.Path), p.Stacks}, p.Status, p.Compared, p.Uncompared})
		report.Compared += p.Compared
		report.NotCompared += p.Uncompared
	}
	for _, u := range found.Uncompared {
		report.Unknown = append(report.Unknown, unknownRow{r.Place(u.File.Path, u.File.Text, u.Span.Start), u.Resource, u.Reason, u.Count})
	}
	for _, f := range found.Findings {
		report.Findings = append(report.Findings, r.placeImpactFinding(f))
	}
}

func (r *Run) placeImpactFinding(f *service.ImpactFinding) impactFinding {
	plain := f.Finding
	plain.Related = nil
	placed := impactFinding{Finding: r.placeOne(f.File, plain), NoFix: f.NoAlias}
	for _, related := range f.Related {
		if file, err := r.Snapshot.File(related.Path); err == nil {
			at := r.placeEdit(file, text.Edit{Span: related.Span})
			placed.Related = append(placed.Related, Related{Place{r.Path(file.Path), at.Line, at.Column}, at.EndLine, at.EndColumn, related.Message})
		}
	}
	if f.Was != nil {
		plain.Span = f.Was.Span
		old := r.placeOne(f.Was.File, plain)
		placed.Was, placed.excerpt, placed.removed = &old.Place, old.excerpt, true
	}
	for _, h := range f.Hits {
		placed.Programs = append(placed.Programs, impactHit{h.Name, r.Path(h.Path), h.Stacks})
	}
	if f.Alias != nil {
		fix := OfferedFix{Title: "Add an alias for the old URN", Safe: true}
		if f.Alias.File.Path != f.File.Path {
			fix.Path = r.Path(f.Alias.File.Path)
		}
		for _, e := range f.Alias.Edits {
			fix.Edits = append(fix.Edits, r.placeEdit(f.Alias.File, e))
		}
		placed.Fixes = []OfferedFix{fix}
	}
	return placed
}

func (r *Run) placeOne(file *workspace.File, f finding.Finding) Finding {
	return r.placeFindings(file, file.Text, []finding.Finding{f})[0]
}

func (r *Run) placeEdit(file *workspace.File, e text.Edit) PlacedEdit {
	start, end := r.Place(file.Path, file.Text, e.Start), r.Place(file.Path, file.Text, e.End)
	return PlacedEdit{start.Line, start.Column, end.Line, end.Column, e.Text}
}
