package cli

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Installed is the OLD that stands for the version which each project has.
const Installed = "installed"

// DiffOptions is what "infra-lsp diff" was asked to do.
type DiffOptions struct {
	Old, New string
	Paths    []string // none means that no program is examined
	Fix      bool
	Unsafe   bool   // with Fix, make the probable changes too
	Format   string // text, json, sarif, github or markdown
	Version  string // of infra-lsp, for SARIF
}

// diffReport is the JSON of "infra-lsp diff".
type diffReport struct {
	Old     []service.ReportPackage `json:"old"` // several if the projects have different versions installed
	New     service.ReportPackage   `json:"new"`
	Changes []upgrade.Change        `json:"changes"`
	// Partial says that Changes has only those to what the program uses.
	Partial  bool      `json:"partial"`
	Guide    string    `json:"guide,omitempty"` // the provider's page, across a major version
	Findings []Finding `json:"findings"`
	Examined int       `json:"examined"`
	Fixed    []string  `json:"fixed"` // the files that --fix changed
	Errors   []Message `json:"errors"`
	Warnings []Message `json:"warnings"`

	hasProgram bool
}

// Diff compares two versions of a provider, reports what that means for the files, and returns the exit code.
func (r *Run) Diff(o DiffOptions) int {
	report := diffReport{Old: []service.ReportPackage{}, Changes: []upgrade.Change{}, Findings: []Finding{}, Fixed: []string{}, hasProgram: len(o.Paths) > 0}
	r.missingIsMinor, r.rewriting, r.stacks = true, true, true
	compared := r.diff(o, &report)
	report.Errors, report.Warnings = r.Errors, r.Warnings
	r.printDiff(report, o, compared)
	if report.hasProgram {
		return r.ExitCode(slices.ContainsFunc(report.Findings, isBreaking))
	}
	return r.ExitCode(countBreaking(report.Changes) > 0)
}

func isBreaking(f Finding) bool { return f.severity == finding.Error }

// diff fills the report, and tells whether the versions could be compared.
func (r *Run) diff(o DiffOptions, report *diffReport) bool {
	releases := r.openReleases(o)
	defer func() {
		for _, release := range releases {
			_ = release.Close() // Its faults are reported below, before anything is written.
		}
	}()
	if len(r.Errors) > 0 {
		return false
	}
	after := releases[len(releases)-1].Package
	report.New = service.DescribePackage(after)

	var olds []*catalog.Package
	if o.Old != Installed {
		olds = []*catalog.Package{releases[0].Package}
		r.Snapshot = r.Snapshot.With(olds[0])
	} else if olds = r.installedVersions(after, o.Paths); len(olds) == 0 {
		return false
	}
	diffs := make([]*upgrade.Diff, len(olds))
	for i, before := range olds {
		var err error
		if diffs[i], err = upgrade.Between(before, after); err != nil {
			r.fail(Place{}, "%v", err)
			return false
		}
	}
	var files []*workspace.File
	if report.hasProgram {
		files = r.loadToRead(o.Paths)
	}
	var impacts []service.UpgradeImpact
	var err error
	if r.during("Checking", func() { impacts, err = service.Upgrade(r.ctx, diffs, files, o.Unsafe) }); err != nil {
		r.fail(Place{}, "%v", err)
		return false
	}
	for i, impact := range impacts {
		if m := impact.Missing; m != nil {
			r.fail(r.Place(files[i].Path, files[i].Text, m.Span.Start), "not examined: its project does not have %s installed", m.Import)
		}
	}
	// JSON has every change unless that takes too long. The other formats list no change where they list lines.
	report.Partial = report.hasProgram && (o.Format != "json" || slices.ContainsFunc(diffs, (*upgrade.Diff).IsLarge))
	for i, d := range diffs {
		if !report.Partial {
			r.during("Comparing", func() { diffs[i], _ = upgrade.Compare(d.Old, d.New) }) // Between has accepted them.
		}
	}
	for _, release := range releases {
		if err := release.Err(); err != nil {
			r.fail(Place{}, "%v", err)
			return false
		}
	}
	for _, d := range diffs {
		report.Old, report.Changes = append(report.Old, service.DescribePackage(d.Old)), append(report.Changes, d.Changes()...)
		report.Guide = cmp.Or(report.Guide, d.RegistryPage())
		if unread := d.Unread(); len(unread) > 0 {
			r.fail(Place{}, "%s could not be compared, since one version's code is damaged or not the generator's; the first is %s",
				terminal.Count(len(unread), "name"), unread[0])
		}
	}
	report.Changes, report.Examined = upgrade.Sort(report.Changes), len(files)
	r.placeImpacts(report, files, impacts, o)
	return true
}

// openReleases opens OLD, unless that is what is installed, and NEW.
func (r *Run) openReleases(o DiffOptions) (releases []*upgrade.Release) {
	paths := []string{o.Old, o.New}
	if o.Old == Installed {
		paths = paths[1:]
	}
	opened, errs := make([]*upgrade.Release, len(paths)), make([]error, len(paths))
	r.each("Opening", len(paths), func(i int) { opened[i], errs[i] = upgrade.Open(paths[i]) })
	for i, err := range errs {
		if err != nil {
			r.fail(Place{}, "%v", err)
		} else {
			releases = append(releases, opened[i])
		}
	}
	return releases
}

// installedVersions returns each version of a provider that the projects at and below paths have.
func (r *Run) installedVersions(like *catalog.Package, paths []string) (versions []*catalog.Package) {
	projects := []*project.Project{}
	for _, path := range paths {
		below, _ := r.survey(path)
		projects = append(projects, below...)
	}
	if len(paths) == 0 {
		projects = append(projects, r.Snapshot.Project("."))
	}
	for _, p := range projects {
		if !r.CheckProject(p) {
			continue
		}
		if pkg := r.Snapshot.SDKs(p).Package(like.Import); pkg != nil && !slices.Contains(versions, pkg) {
			versions = append(versions, pkg)
		}
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	versions, err := service.WithYAMLVersions(r.Snapshot, paths, like.Name, versions)
	if err != nil {
		r.fail(Place{}, "%v", err)
	}
	if len(versions) == 0 && len(r.Errors) == 0 {
		r.fail(Place{}, "%s", projects[0].Missing(like.Import))
	}
	return versions
}

// placeImpacts adds the findings to the report. With Fix, it first fixes what it can, and adds the rest.
func (r *Run) placeImpacts(report *diffReport, files []*workspace.File, impacts []service.UpgradeImpact, o DiffOptions) {
	var changes []*Change
	left, written := make([][]finding.Finding, len(files)), map[*workspace.File]*Change{}
	for i, file := range files {
		if edits, rest := upgrade.Edits(impacts[i].Findings, o.Unsafe); o.Fix && len(edits) > 0 {
			// A value in one file and the keyword that takes it in another must change together.
			changes, left[i] = append(changes, &Change{Change: service.Change{File: file, Edits: edits, Group: 1}}), rest
		}
	}
	for _, c := range r.write(r.prepare(changes)) {
		report.Fixed, written[c.File] = append(report.Fixed, r.Path(c.File.Path)), c
	}
	for i, file := range files {
		content, found := file.Text, impacts[i].Findings
		if c := written[file]; c != nil {
			content, found = c.Text, left[i]
		}
		report.Findings = append(report.Findings, r.placeFindings(file, content, found)...)
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(a.severity, b.severity) })
}
