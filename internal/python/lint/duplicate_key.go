package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// duplicateKeys finds {"aB": 1, "a_b": 2}, where the last silently wins.
func duplicateKeys(p *pass) {
	for _, rec := range p.records {
		for i, f := range rec.Fields {
			first := slices.IndexFunc(rec.Fields[:i], func(other Field) bool {
				sameProperty := len(f.Properties) > 0 && slices.Contains(other.Properties, f.Properties[0])
				return other.Node.Parent() == f.Node.Parent() && (other.Name == f.Name || sameProperty)
			})
			if first < 0 {
				continue
			}
			earlier := rec.Fields[first]
			if earlier.Name == f.Name {
				p.offerRemoval(p.report(f.Span, "%s is given twice, and only the last counts.", quoted(f.Name)), rec, earlier, f)
			} else {
				p.offerRemoval(p.report(f.Span, "%s and %s are one property, and only the last counts.", quoted(earlier.Name), quoted(f.Name)), rec, earlier, f)
			}
		}
	}
}

// offerRemoval offers to delete the item that is overridden. That changes nothing if its value does
// nothing, both keys arrive as one, and neither the order of keys nor the dict itself is looked at.
func (p *pass) offerRemoval(found *finding.Finding, rec *Record, dead, live Field) {
	dict, ok := rec.Node.(*syntax.Dict)
	item, isItem := dead.Node.(*syntax.Item)
	if !ok || !isItem || item.Parent() != syntax.Node(dict) {
		return
	}
	gap := span(item.Start, dict.Items[slices.Index(dict.Items, item)+1].Start)
	if len(p.tree.CommentsIn(gap)) > 0 {
		return
	}
	_, isConst := item.Value.(*syntax.Const)
	_, isText := p.r.StringValue(item.Value)
	safe := (isConst || isText) && len(p.r.Flow(dict).Escapes) == 0 && !p.isTransformed(rec) &&
		all(rec.Places, func(place eval.Place) bool { return place.Translated || dead.Name == live.Name && !place.Provider })
	found.Fixes = []finding.Fix{{Title: "Remove the first, which has no effect", Safe: safe, Edits: []text.Edit{replace(gap, "")}}}
}
