package service

import (
	"context"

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

// Upgrade returns the impact on each of the files of one snapshot, by the diff that starts from its project's version.
// All diffs are of one provider. The fixes are for upgrade.Edits with the same value of unsafe.
func Upgrade(ctx context.Context, diffs []*upgrade.Diff, files []*workspace.File, unsafe bool) ([]UpgradeImpact, error) {
	type group struct {
		diff    *upgrade.Diff
		program *eval.Program
	}
	var groups []group
	var examined []int
	impacts, members := make([]UpgradeImpact, len(files)), map[group][]int{}
	for i, f := range files {
		at := diffFor(diffs, f)
		switch {
		case at < 0:
			for _, missing := range f.MissingImports() {
				if missing.Import == diffs[0].Old.Import {
					impacts[i].Missing = &missing
				}
			}
			continue
		case f.IsStack() && f.Project.Program.IsYAML():
			impacts[i].Findings = yamlImpacts(diffs[at], f)
		case f.IsStack():
			impacts[i].Findings = diffs[at].StackImpacts(stackOf(f), f.Ignores)
		default:
			g := group{diffs[at], f.Program}
			if members[g] = append(members[g], i); len(members[g]) == 1 {
				groups = append(groups, g)
			}
		}
		// Between a schema and an SDK, the rules differ by what each source knows.
		if diffs[at].Old.FromSchema == diffs[at].New.FromSchema {
			examined = append(examined, i)
		}
	}
	for _, g := range groups {
		if ctx.Err() != nil {
			break
		}
		sources := make([]*index.Source, len(members[g]))
		for n, i := range members[g] {
			sources[n] = files[i].Source
		}
		for n, found := range upgradeimpact.Files(g.diff, g.program, sources, unsafe) {
			impacts[members[g][n]].Findings = found
		}
	}
	if len(examined) > 0 && ctx.Err() == nil {
		if err := addNewlyChecked(ctx, diffs[0].New, files, impacts, examined, unsafe); err != nil {
			return nil, err
		}
	}
	return impacts, ended(ctx, files)
}
