package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// configFindings returns what the rules that join a program with its configuration find in f. A preview has none,
// since they need the other files of each project.
func configFindings(f *workspace.File) (spelled []finding.Finding) {
	if f.IsPreview() || f.Fault != nil || !slices.ContainsFunc(rules.ConfigRules, func(rule string) bool { return reports(f, rule) }) {
		return nil
	}
	var found []*stack.Finding
	if f.IsStack() {
		for _, p := range configOf(f).projectsAt(f.Path) {
			found = append(found, p.findings()...)
		}
		for _, x := range stack.In(f.Path, found) {
			spelled = append(spelled, stack.Spell(x))
		}
		return spelled
	}
	for _, m := range readersIn(f) {
		projects := configOf(f).projectsOf([]*model.Program{m})
		if len(projects) == 0 {
			found = append(found, stack.CheckKeys(m, "")...)
		}
		for _, p := range projects {
			found = slices.Concat(found, stack.CheckKeys(m, p.Name), p.findings())
		}
	}
	for _, x := range stack.In(f.Path, found) {
		spelled = append(spelled, spell.Finding(x))
	}
	return spelled
}

// readersIn returns the programs that read configuration in a Python file, or with a key or a namespace from there.
func readersIn(f *workspace.File) []*model.Program {
	if !f.Program.MeetsPulumi(f.Source) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.Program.Models(f.Source)), func(m *model.Program) bool {
		type query *model.Program
		return len(m.Config) == 0 || !eval.Cached(f.Program, query(m), func() map[string]bool { return filesOfReads(m) })[f.Path]
	})
}

func filesOfReads(m *model.Program) map[string]bool {
	paths := map[string]bool{}
	for _, r := range m.Config {
		paths[r.At.Path] = true
		for _, v := range slices.Concat(r.Key.Cases(), r.Namespace.Cases()) {
			paths[v.At.Path] = true
		}
	}
	return paths
}
