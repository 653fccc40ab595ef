package upgradeimpact

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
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
			blocked[r] = a.files[a.targets[found.path]].lineAt(found.Span)
		} else if path := a.outsider(r); path != "" {
			blocked[r] = filepath.Base(path)
		} else if line := a.doubt(r, impacts); line != "" {
			blocked[r] = line
		}
	}
	return blocked
}

func (f *file) lineAt(at text.Span) string {
	line, _ := text.NewLines(f.r.Source().Tree.Source).Position(at.Start)
	return fmt.Sprintf("line %d of %s", line, filepath.Base(f.r.Source().Path))
}

// doubt returns a line that no fix mends, and that may work otherwise once r has moved; or "". With unsafe there is none.
func (a *search) doubt(r *catalog.Resource, impacts []*impact) string {
	lost, other := a.diff.LostByMove(r), a.diff.MergedWith(r)
	for _, f := range a.files {
		if a.unsafe || !f.runsWith(r) {
			continue
		}
		unmended := slices.DeleteFunc(f.blindUses(lost), func(at text.Span) bool {
			return slices.ContainsFunc(impacts, func(found *impact) bool { return found.path == f.r.Source().Path && found.Span.Covers(at) })
		})
		if places := append(unmended, f.typeTests(r, other)...); len(places) > 0 {
			return f.lineAt(places[0])
		}
	}
	return ""
}

func (f *file) runsWith(r *catalog.Resource) bool {
	return slices.ContainsFunc(f.programs, func(program *model.Program) bool { return makes(program, r) })
}

func makes(program *model.Program, r *catalog.Resource) bool {
	return slices.ContainsFunc(program.Resources, func(made *model.Resource) bool { return made.Type == r })
}

// blindUses returns where one of the names is asked for, or is read or set on a value that is out of sight.
func (f *file) blindUses(names []string) (places []text.Span) {
	tree := f.r.Source().Tree
	if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(tree.Source, name) }) {
		return nil
	}
	syntax.Inspect(tree, func(n syntax.Node) bool {
		e, _ := n.(syntax.Expr)
		owner, name := partsOfRead(f.r, e)
		call, _ := n.(*syntax.Call)
		asks := call != nil && isCallOf(call, "hasattr")
		if asks {
			owner, name = withLiteralKey(f.r, syntax.Argument(call, 0, ""), syntax.Argument(call, 1, ""))
		}
		if owner != nil && slices.Contains(names, name.Text) && (asks || slices.ContainsFunc(f.r.Values(owner), isUnknown)) {
			places = append(places, name.Span)
		}
		return true
	})
	return places
}

func isUnknown(v eval.Value) bool {
	_, unknown := v.(eval.Unknown)
	return unknown
}

// typeTests returns the tests that tell r from other, which it becomes one with, by class or by token. other may be nil.
func (f *file) typeTests(r, other *catalog.Resource) (places []text.Span) {
	if other == nil {
		return nil
	}
	tokens, classes := map[string][]text.Span{}, map[catalog.Member][]text.Span{}
	for _, literal := range f.texts {
		tokens[f.tokenIn(literal)] = append(tokens[f.tokenIn(literal)], literal.Span)
	}
	for _, call := range f.uses.Calls {
		tested := syntax.Argument(call, 1, "")
		if tested == nil || !isCallOf(call, "isinstance") {
			continue
		}
		for _, m := range f.mentions {
			if tested.Range().Covers(m.expr.Range()) {
				classes[memberOf(m.value)] = append(classes[memberOf(m.value)], m.expr.Range())
			}
		}
	}
	if tokens[r.Token] == nil {
		places = tokens[other.Token]
	} else if tokens[other.Token] == nil && f.runsWith(other) {
		places = tokens[r.Token]
	}
	if classes[r] == nil {
		places = append(places, classes[other]...)
	} else if classes[other] == nil && f.runsWith(other) {
		places = append(places, classes[r]...)
	}
	return places
}

// outsider returns a file that is no target, runs with the resource r, and spells a property that r's move changes; or "".
func (a *search) outsider(r *catalog.Resource) string {
	names := a.diff.ChangedByMove(r)
	seen := map[string]bool{}
	for _, program := range a.models {
		if len(names) == 0 || !makes(program, r) {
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
