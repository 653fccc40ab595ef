package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// Status is the environment and the SDKs that are in use, in the form that editors are sent.
type Status struct {
	Version     string          `json:"version"` // of infra-lsp; for the front end to fill in
	Root        string          `json:"root"`
	Environment string          `json:"environment"`
	Packages    []ReportPackage `json:"packages"`
	Missing     []ReportMissing `json:"missing"`
	Problems    []string        `json:"problems"` // with the settings
	UsesPulumi  bool            `json:"usesPulumi"`
	Report      string          `json:"report"` // the text of Details; for the front end to fill in
	Details     *Report         `json:"-"`
}

func statusOf(r *Report) Status {
	status := Status{
		Root: r.Root, Environment: r.Environment.Path, Packages: r.Packages, Missing: r.Missing,
		UsesPulumi: len(r.Packages) > 0 || r.ProgramFile != "", Details: r,
	}
	for _, problem := range r.Problems {
		status.Problems = append(status.Problems, problem.String())
	}
	return status
}

// Status describes the project of a path, with all of its SDKs.
func (a *Analysis) Status(path string) Status { return statusOf(Doctor(a.Snapshot, path)) }

// Status describes the document's project, with the SDKs that the document imports.
func (d *Document) Status() Status {
	f := d.file
	report := Doctor(f.Snapshot(), f.Path, f)
	if report.OutOfScope != "" {
		report.Missing = nil // nothing is reported about a file that is not the user's to work on
	}
	status := statusOf(report)
	if f.IsStack() {
		status.UsesPulumi = status.UsesPulumi && (f.YAML() != nil || !project.IsMainFile(f.Path))
		if p := f.YAML(); p != nil {
			status.Packages = slices.DeleteFunc(status.Packages, func(pkg ReportPackage) bool { return !p.UsesPackage(pkg.Name) })
		}
		return status
	}
	status.Packages = slices.DeleteFunc(status.Packages, func(p ReportPackage) bool { return !imports(f, p.Import) })
	status.UsesPulumi = len(status.Packages) > 0 || len(status.Missing) > 0 || imports(f, "pulumi")
	return status
}

func imports(f *workspace.File, name string) bool {
	return slices.ContainsFunc(f.Source.Imports(), func(ref index.ImportRef) bool { return ref.Name == name })
}
