package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Report is what was found for a path, and why.
type Report struct {
	Path         string                `json:"path"`
	Root         string                `json:"root"`
	Repository   string                `json:"repository"`
	ProgramFile  string                `json:"programFile,omitempty"` // Pulumi.yaml
	SettingsFile string                `json:"settingsFile,omitempty"`
	Settings     project.Settings      `json:"settings"`
	TypeChecker  *project.TypeChecker  `json:"typeChecker,omitempty"`
	OutOfScope   string                `json:"outOfScope,omitempty"` // why commands pass the path over
	Environment  *project.Environment  `json:"environment"`
	Packages     []ReportPackage       `json:"packages"`
	Schemas      []workspace.SchemaUse `json:"schemas,omitempty"`
	Missing      []ReportMissing       `json:"missing"`
	Mismatches   []Mismatch            `json:"mismatches,omitempty"`
	Unchecked    []string              `json:"unchecked,omitempty"` // what else no SDK is found for
	Problems     []project.Problem     `json:"problems"`
	Others       []ReportProject       `json:"otherProjects,omitempty"`
}

// ReportPackage is an SDK that was found, or a schema that stands in for one.
type ReportPackage struct {
	Name    string `json:"name"`
	Import  string `json:"import"`
	Version string `json:"version"`
	Path    string `json:"path"`
	// Schema is the schema that adds to the SDK. It equals Path where there is no SDK.
	Schema string `json:"schema,omitempty"`
}

// DescribePackage returns what reports say of a package.
func DescribePackage(pkg *catalog.Package) ReportPackage {
	described := ReportPackage{pkg.Name, pkg.Import, pkg.Version, pkg.Path, pkg.Schema}
	if pkg.FromSchema {
		described.Schema = pkg.Path
	}
	return described
}

// ReportProject is a project below the one that a report is about.
type ReportProject struct {
	Root        string `json:"root"`
	Environment string `json:"environment"` // empty if none holds an SDK
}

// ReportMissing is an imported package that was not found.
type ReportMissing struct {
	Import  string `json:"import"`
	Message string `json:"message"`
}

// Doctor reports on the project of a file or a folder. It reads none of an SDK's modules. The missing
// packages and the other projects are those of files; a caller may pass none.
func Doctor(s *workspace.Snapshot, path string, files ...*workspace.File) *Report {
	path = s.Abs(path)
	p := s.Project(path)
	r := &Report{
		Path: path, Root: p.Root, Repository: p.Repository().Root, SettingsFile: p.SettingsFile, Settings: p.Settings,
		TypeChecker: p.TypeChecker(), OutOfScope: s.OutOfScope(path), Environment: p.Environment(),
		Packages: []ReportPackage{}, Missing: []ReportMissing{}, Problems: append([]project.Problem{}, p.Problems()...),
	}
	if p.Program != nil {
		r.ProgramFile = p.Program.File
	}
	r.Schemas, r.Problems = s.SchemaUses(p), append(r.Problems, s.SchemaProblems(p)...)
	r.Problems = append(r.Problems, checkProblems(s, p)...)
	for _, pkg := range s.Packages(p) {
		r.Packages = append(r.Packages, DescribePackage(pkg))
		if pkg.FromSchema && !slices.ContainsFunc(r.Schemas, func(use workspace.SchemaUse) bool { return use.Path == pkg.Path }) {
			r.Schemas = append(slices.Clip(r.Schemas), workspace.SchemaUse{Name: pkg.Name, Version: pkg.Version, Path: pkg.Path, Use: "serves the YAML program"})
		}
	}
	r.Mismatches = mismatchesOf(s, p)
	seen := map[*project.Project]bool{p: true}
	for _, file := range files {
		if !seen[file.Project] {
			seen[file.Project], r.Mismatches = true, appendNew(r.Mismatches, mismatchesOf(s, file.Project)...)
		}
		for _, gap := range file.Gaps() {
			r.Unchecked = appendNew(r.Unchecked, gap.Message)
		}
		for _, problem := range file.MissingImports() {
			r.Missing = appendNew(r.Missing, ReportMissing{problem.Import, problem.Message})
		}
		if other := file.Project; other.Root != p.Root {
			r.Others = appendNew(r.Others, ReportProject{other.Root, other.Environment().Path})
			r.Problems = appendNew(r.Problems, other.Problems()...)
			r.Problems = appendNew(r.Problems, s.SchemaProblems(other)...)
			r.Problems = appendNew(r.Problems, checkProblems(s, other)...)
		}
	}
	return r
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Healthy reports whether there is an SDK to work with, and nothing is missing or broken.
func (r *Report) Healthy() bool {
	return r.HasSDK() && len(r.Missing) == 0 && !r.Broken()
}

// Broken reports whether the configuration has an error.
func (r *Report) Broken() bool {
	return slices.ContainsFunc(r.Problems, func(p project.Problem) bool { return p.Fatal })
}

// HasSDK reports whether the project, or one below it, has an SDK.
func (r *Report) HasSDK() bool {
	return len(r.Packages) > 0 || slices.ContainsFunc(r.Others, func(p ReportProject) bool { return p.Environment != "" })
}
