package refactor

import (
	"cmp"
	"errors"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/preserve"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// withVariants spells the new alias of g, and one more for each alias that its resources have and that leaves out
// what changes. The engine does not combine aliases, so a stack that still needs such an alias would not be found.
// The result is guarded if it is written under a test.
func (p *plan) withVariants(g *group, added spell.Alias, guarded bool) ([]string, error) {
	w := p.writer(g.slot.Call)
	aliases := []string{w.Alias(added, g.slot.Call)}
	done := map[model.Location]bool{}
	for _, r := range g.resources {
		for _, alias := range preserve.Aliases(r) {
			if alias.Class != "Alias" || done[alias.At] || !leavesOut(alias, added) {
				continue
			}
			done[alias.At] = true
			// An alias that only some of the resources have gets its variant where it stands.
			at, beside := syntax.Node(g.slot.Call), listOf(alias, r)
			if isCommon(alias, g) {
				beside = nil
			} else if beside != nil && !within(beside, at) {
				at = beside
			}
			variant, ok := p.variant(alias, added, at)
			if !ok || !isCommon(alias, g) && (beside == nil || guarded && at != beside || at == beside && !isConstant(added.Name+added.Type)) {
				return nil, errors.New("the alias that it has cannot be repeated with the old name, type or parent; remove that one once all stacks are updated")
			}
			if spelled := p.writer(at).Alias(variant, at); beside != nil {
				p.writer(at).Append(beside, spelled)
			} else if !slices.Contains(aliases, spelled) {
				aliases = append(aliases, spelled)
			}
		}
	}
	return aliases, nil
}

func leavesOut(alias *model.Value, added spell.Alias) bool {
	isOmitted := func(key string) bool {
		f := alias.Field(key)
		return f == nil || key != "parent" && f.Value.Kind == model.Null
	}
	return added.Name != "" && isOmitted("name") || added.Type != "" && isOmitted("type_") || added.Parent != "" && isOmitted("parent")
}

// isCommon reports whether every resource of g has alias, under no test.
func isCommon(alias *model.Value, g *group) bool {
	if written := spell.Node(alias.At); written == nil || alias.Optional || enclosing[*syntax.IfExp](written) != nil {
		return false
	}
	return !slices.ContainsFunc(g.resources, func(r *model.Resource) bool {
		return !slices.ContainsFunc(preserve.Aliases(r), func(other *model.Value) bool { return other.At == alias.At })
	})
}

// listOf returns the list that alias is written in, if that is in one of the calls that make r, or nil.
func listOf(alias *model.Value, r *model.Resource) *syntax.Seq {
	written := spell.Node(alias.At)
	if !within(written, spell.Node(r.Made)) && !within(written, spell.Node(r.At)) {
		return nil
	}
	list, _ := written.Parent().(*syntax.Seq)
	return list
}

func isConstant(code string) bool {
	token := new(syntax.NewTokenizer(code, 0)).Next()
	if token.Kind != syntax.TokenString || token.End != len(code) {
		return false
	}
	_, ok := syntax.TokenValue(code, token)
	return ok
}

// variant returns added with the fields of alias, spelled for the place at.
func (p *plan) variant(alias *model.Value, added spell.Alias, at syntax.Node) (variant spell.Alias, ok bool) {
	w, ok := p.writer(at), !alias.Open
	field := func(key string) string {
		f := alias.Field(key)
		if f == nil || key != "parent" && f.Value.Kind == model.Null {
			return ""
		}
		written := spell.Expr(f.ValueAt)
		if eval.IsMarked(f.Value) {
			ok = false
		} else if written != nil && p.meansSameAt(written, at) && p.isRepeatable(written) && within(written, at) {
			return p.copy(written)
		} else if f.Value.Kind == model.Null || written != nil && syntax.LastName(written) == "ROOT_STACK_RESOURCE" {
			return w.NoParent(at)
		} else if known := w.String(f.Value, at); known != "" {
			return known
		} else if written != nil && p.meansSameAt(written, at) && p.isRepeatable(written) {
			return p.copy(written)
		}
		ok = false
		return ""
	}
	variant = spell.Alias{
		Name: cmp.Or(field("name"), added.Name), Type: cmp.Or(field("type_"), added.Type), Parent: cmp.Or(field("parent"), added.Parent),
		Stack: field("stack"), Project: field("project"),
	}
	return variant, ok
}
