package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/upgradeimpact"
)

// WithYAMLVersions adds to versions each one of a provider that the YAML programs at and below paths use. A schema is
// read whole, as a comparison needs it.
func WithYAMLVersions(s *workspace.Snapshot, paths []string, name string, versions []*catalog.Package) ([]*catalog.Package, error) {
	for _, path := range s.WalkWithStacks(paths).Files {
		pkg := yamlPackage(s.YAMLOf(s.Project(path).Program), name)
		if pkg == nil || slices.ContainsFunc(versions, func(other *catalog.Package) bool { return other.Path == pkg.Path }) {
			continue
		}
		if pkg.FromSchema {
			whole, err := upgrade.Open(pkg.Path) // Only a wheel needs closing.
			if err != nil {
				return nil, err
			}
			pkg = whole.Package
		}
		versions = append(versions, pkg)
	}
	return versions, nil
}

// yamlPackage returns the provider of a name that a YAML program uses, or nil. entry may be nil.
func yamlPackage(entry *workspace.File, name string) *catalog.Package {
	if entry != nil {
		for _, pkg := range entry.YAML().UsedPackages() {
			if pkg.Name == name {
				return pkg
			}
		}
	}
	return nil
}

// diffFor returns the index of the diff that starts from the version which a file's project has, or -1.
func diffFor(diffs []*upgrade.Diff, f *workspace.File) int {
	return slices.IndexFunc(diffs, func(d *upgrade.Diff) bool {
		if entry := f.Snapshot().YAMLOf(f.Project.Program); entry != nil && f.IsStack() {
			pkg := yamlPackage(entry, d.Old.Name)
			return pkg != nil && pkg.Path == d.Old.Path
		}
		return f.Catalog().Package(d.Old.Import) == d.Old
	})
}

// yamlImpacts returns those on a file of a project whose program is in YAML.
func yamlImpacts(d *upgrade.Diff, f *workspace.File) (found []finding.Finding) {
	f, err := f.Snapshot().With(d.Old).File(f.Path)
	if err != nil {
		return nil // It has just been read.
	}
	if !project.IsMainFile(f.Path) {
		found = d.StackImpacts(stackOf(f), f.Ignores)
	}
	if p := f.YAML(); p != nil {
		found = append(found, upgradeimpact.Program(d, p.Program, f.Ignores)...)
	}
	return found
}
