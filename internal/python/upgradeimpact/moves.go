package upgradeimpact

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

// blockedMoves returns the deprecated resources that the fixes would move only in part, and so break, each with a place
// that cannot follow. Names alone can change one by one, but an input or an output goes with all the names.
func (a *search) blockedMoves(impacts []*impact) map[*catalog.Resource]string {
	moves, coupled, unfixed := map[*catalog.Resource]bool{}, map[*catalog.Resource]bool{}, map[*catalog.Resource]*impact{}
	for _, found := range impacts {
		r := found.effect.Move
		if r == nil {
			continue
		}
		moves[r], coupled[r] = true, coupled[r] || !found.isName
		if unfixed[r] == nil && (found.ignored || !upgrade.IsFixed(found.Finding, a.unsafe)) {
			unfixed[r] = found
		}
	}
	blocked := map[*catalog.Resource]string{}
	for r := range moves {
		if found := unfixed[r]; coupled[r] && found != nil {
			line, _ := text.NewLines(a.files[a.targets[found.path]].r.Source().Tree.Source).Position(found.Span.Start)
			blocked[r] = fmt.Sprintf("line %d of %s", line, filepath.Base(found.path))
		} else if path := a.outsider(r); path != "" {
			blocked[r] = filepath.Base(path)
		}
	}
	return blocked
}

// outsider returns a file that is no target, runs with the resource r, and spells a property that r's move changes; or "".
func (a *search) outsider(r *catalog.Resource) string {
	names := a.diff.ChangedByMove(r)
	seen := map[string]bool{}
	for _, program := range a.models {
		if len(names) == 0 || !slices.ContainsFunc(program.Resources, func(made *model.Resource) bool { return made.Type == r }) {
			continue
		}
		var places []model.Location
		for _, made := range program.Resources {
			places = append(append(places, made.At), made.Callers...)
		}
		for _, export := range program.Exports {
			places = append(places, export.At)
		}
		for _, at := range places {
			if seen[at.Path] || a.isTarget(at.Path) || spell.Node(at) == nil {
				continue
			}
			seen[at.Path] = true
			tree, _ := syntax.Root(spell.Node(at)).(*syntax.Module)
			if tree != nil && slices.ContainsFunc(names, func(name string) bool { return strings.Contains(tree.Source, name) }) {
				return at.Path
			}
		}
	}
	return ""
}
