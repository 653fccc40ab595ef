package cli

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

type listedPackage struct {
	service.ReportPackage
	Resources int `json:"resources"`
	Functions int `json:"functions"`
}

// Catalog lists the SDKs that the projects at and below path use, and returns the exit code.
func (r *Run) Catalog(path string, asJSON bool) int {
	projects, _ := r.survey(path)
	var packages []*catalog.Package
	for _, p := range projects {
		if !r.CheckProject(p) {
			continue
		}
		for _, pkg := range r.Snapshot.Packages(p) {
			if !slices.ContainsFunc(packages, func(known *catalog.Package) bool { return known.Path == pkg.Path }) {
				packages = append(packages, pkg)
			}
		}
	}
	if len(packages) == 0 && len(r.Errors) == 0 {
		r.fail(Place{}, "no Pulumi SDK found: %s. %s", projects[0].Environment().Looked(), project.InstallAdvice)
	}
	slices.SortStableFunc(packages, func(a, b *catalog.Package) int { return cmp.Compare(a.Name, b.Name) })

	listed := make([]listedPackage, len(packages))
	r.each("Counting", len(packages), func(i int) {
		counts := catalog.Count(packages[i])
		listed[i] = listedPackage{service.DescribePackage(packages[i]), counts.Resources, counts.Functions}
	})
	if asJSON {
		WriteJSON(r.Out, map[string]any{"packages": listed})
	} else if len(listed) > 0 {
		rows := [][]string{{"NAME", "VERSION", "RESOURCES", "FUNCTIONS", "PATH"}}
		for _, pkg := range listed {
			rows = append(rows, []string{pkg.Name, cmp.Or(pkg.Version, "unknown"), strconv.Itoa(pkg.Resources), strconv.Itoa(pkg.Functions), r.sources(pkg)})
		}
		r.Out.Printf("%s", terminal.Table("", rows))
	}
	return r.ExitCode(false)
}

// sources says where a package is read from.
func (r *Run) sources(pkg listedPackage) string {
	switch pkg.Schema {
	case "":
		return r.Path(pkg.Path)
	case pkg.Path:
		return r.Path(pkg.Path) + " (schema only)"
	}
	return r.Path(pkg.Path) + " (with the schema " + r.Path(pkg.Schema) + ")"
}
