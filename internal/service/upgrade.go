package service

import (
	"context"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/upgradeimpact"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// UpgradeImpact is what an upgrade means for one file.
type UpgradeImpact struct {
	Findings []finding.Finding
	// Missing is the file's import of the provider if its project lacks that, so that it could not be examined.
	Missing *workspace.MissingImport
}

// Upgrade returns the impact on each of the files of one snapshot, by the diff that starts from its
// project's version. All diffs are of one provider.
func Upgrade(ctx context.Context, diffs []*upgrade.Diff, files []*workspace.File) ([]UpgradeImpact, error) {
	type group struct {
		diff    *upgrade.Diff
		program *eval.Program
	}
	impacts, groups := make([]UpgradeImpact, len(files)), map[group][]int{}
	for i, f := range files {
		at := slices.IndexFunc(diffs, func(d *upgrade.Diff) bool { return f.Catalog().Package(d.Old.Import) == d.Old })
		switch {
		case at < 0:
			for _, missing := range f.MissingImports() {
				if missing.Import == diffs[0].Old.Import {
					impacts[i].Missing = &missing
				}
			}
		case f.IsStack():
			ignored := func(x finding.Finding) bool { return f.Ignores(x.Span.Start, x.Rule) }
			impacts[i].Findings = slices.DeleteFunc(diffs[at].StackImpacts(stackOf(f)), ignored)
		default:
			g := group{diffs[at], f.Program}
			groups[g] = append(groups[g], i)
		}
	}
	for g, members := range groups {
		if ctx.Err() != nil {
			break
		}
		sources := make([]*index.Source, len(members))
		for n, i := range members {
			sources[n] = files[i].Source
		}
		for n, found := range upgradeimpact.Files(g.diff, g.program, sources) {
			impacts[members[n]].Findings = found
		}
	}
	return impacts, ended(ctx, files)
}
