package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// missingRequired finds Bucket("b") without its location, and the same at any depth.
func missingRequired(p *pass) {
	for _, rec := range p.records {
		missing := rec.missing()
		if len(missing) == 0 || !p.isComplete(rec) {
			continue
		}
		spell := p.speller(rec, "")
		names := make([]string, len(missing))
		for i, property := range missing {
			names[i] = quoted(spell(property))
		}
		at := span(rec.Node.Range().Start, rec.Node.Range().Start+1)
		if call, ok := rec.Node.(*syntax.Call); ok {
			at = call.Func.Range()
		}
		found := p.report(at, "%s requires %s.", rec.subject(), list(names, "and"))
		offer(found, "Add "+list(names, "and"), p.insertFields(rec, missing, spell)...)
	}
}

// isComplete reports whether a property that rec lacks is really not given, for something that is managed.
func (p *pass) isComplete(rec *Record) bool {
	if !rec.IsCall() && (p.isPlaceholder(rec) || p.isInEntry(rec.Node, p.replaces)) {
		return false
	}
	return !rec.open && (!rec.IsCall() || !rec.hasPositionalInputs()) && !p.hasOwnArgs(rec) && !p.isOnlyRead(rec) && !p.isTransformed(rec)
}

// missing returns the required properties that rec lacks whichever of its types it is meant to be.
// One that a misspelled field is probably meant for is left to that field's finding.
func (rec *Record) missing() []*catalog.Property {
	var missing []*catalog.Property
	for i, o := range rec.Objects {
		lacking := slices.DeleteFunc(slices.Clone(o.Properties), func(p *catalog.Property) bool { return !rec.requires(p) || rec.has(p) })
		if i == 0 {
			missing = lacking
		}
		missing = slices.DeleteFunc(missing, func(p *catalog.Property) bool {
			return !slices.ContainsFunc(lacking, func(other *catalog.Property) bool { return other.Wire == p.Wire })
		})
	}
	return slices.DeleteFunc(missing, func(p *catalog.Property) bool {
		return slices.ContainsFunc(rec.Fields, func(f Field) bool { return rec.isUnknown(f) && f.misspells(p) })
	})
}

func (f Field) misspells(p *catalog.Property) bool {
	return suggest.FoldedDistance(f.Name, p.Name) <= min(2, len(p.Name)/3)
}

func (rec *Record) requires(p *catalog.Property) bool {
	switch {
	case !p.Required:
		return false
	case rec.Callee != nil && rec.Callee.Kind == eval.ArgsCall:
		return true
	case rec.Callee != nil && p.Const != "":
		return false
	}
	return p.Default == "" && !p.EnvDefault
}

// hasPositionalInputs reports whether a call passes by position what no field stands for.
func (rec *Record) hasPositionalInputs() bool {
	index := map[eval.CallKind]int{eval.ResourceCall: 2, eval.GetCall: 3, eval.ArgsCall: 0}
	i, ok := index[rec.Callee.Kind]
	return ok && eval.Argument(rec.Node.(*syntax.Call), i, "") != nil
}

// isOnlyRead reports whether rec is, or may be part of, a resource that is looked up and not managed.
func (p *pass) isOnlyRead(rec *Record) bool {
	places := rec.Places
	if rec.IsCall() {
		places = []eval.Place{{Root: rec.Node.(*syntax.Call), Callee: rec.Callee}}
	}
	return slices.ContainsFunc(places, func(place eval.Place) bool {
		if place.Callee == nil || place.Callee.Kind != eval.ResourceCall {
			return place.Callee != nil && place.Callee.Kind == eval.GetCall
		}
		return p.r.MayOnlyRead(place.Root)
	})
}

// isTransformed reports whether a transformation may fill in the dict.
func (p *pass) isTransformed(rec *Record) bool {
	return slices.ContainsFunc(rec.Places, func(place eval.Place) bool { return place.Input != nil && p.r.Transformer(place) != nil })
}

// insertFields returns the edits that add properties to rec, each with an empty value of its shape.
func (p *pass) insertFields(rec *Record, properties []*catalog.Property, spell func(*catalog.Property) string) []text.Edit {
	items := make([]string, len(properties))
	quote := p.quoteIn(rec.Node)
	for i, property := range properties {
		if items[i] = spell(property) + "=" + placeholder(property, quote); !isCallNode(rec.Node) {
			items[i] = syntax.Quote(spell(property), quote) + ": " + placeholder(property, quote)
		}
	}
	var last syntax.Node
	opener := rec.Node.Range().Start
	if call, ok := rec.Node.(*syntax.Call); ok {
		opener = call.Lparen
	}
	syntax.Children(rec.Node, func(child syntax.Node) {
		if child.Range().Start > opener {
			last = child
		}
	})
	if last == nil {
		return []text.Edit{insert(opener+1, strings.Join(items, ", "))}
	}
	gap := " "
	src := p.tree.Source
	if before := strings.TrimRight(src[:last.Range().Start], " \t"); strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") {
		gap = src[len(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")):last.Range().Start]
	}
	added, end := gap+strings.Join(items, ","+gap), last.Range().End
	comments := p.tree.CommentsIn(span(end, rec.Node.Range().End))
	if len(comments) == 0 || gap == " " {
		return []text.Edit{insert(end, ","+added)}
	}
	// A comment stays on its line.
	if strings.Contains(src[end:comments[0].Start], ",") {
		return []text.Edit{insert(comments[0].End, added+",")}
	}
	return []text.Edit{insert(end, ","), insert(comments[0].End, added)}
}

// quoteIn returns the first quote mark in n, or else in the nearest node around it.
func (p *pass) quoteIn(n syntax.Node) byte {
	for ; n != nil; n = n.Parent() {
		text := p.tree.Text(n)
		if i := strings.IndexAny(text, `"'`); i >= 0 {
			return text[i]
		}
	}
	return '"'
}

func isCallNode(e syntax.Expr) bool {
	_, ok := e.(*syntax.Call)
	return ok
}

func placeholder(p *catalog.Property, quote byte) string {
	if p.Const != "" {
		return p.Const
	}
	switch p.Type.Alternatives()[0].Kind {
	case catalog.KindList:
		return "[]"
	case catalog.KindMap, catalog.KindObject:
		return "{}"
	case catalog.KindInt, catalog.KindNumber:
		return "0"
	case catalog.KindBool:
		return "False"
	}
	return syntax.Quote("", quote)
}
