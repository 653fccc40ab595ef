package spell

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// addFields appends to a dict display or a call, on lines of their own if its last entry has one.
func addFields(to syntax.Node, fields []rules.NewField) []text.Edit {
	call, isCall := to.(*syntax.Call)
	if _, isDict := to.(*syntax.Dict); !isCall && !isDict {
		return nil
	}
	tree, opener := treeOf(to), to.Range().Start
	quote := quoteIn(tree, to)
	items := make([]string, len(fields))
	for i, f := range fields {
		if items[i] = f.Key + "=" + placeholder(f.Property, quote); !isCall {
			items[i] = syntax.Quote(f.Key, quote) + ": " + placeholder(f.Property, quote)
		}
	}
	if isCall {
		opener = call.Lparen
	}
	var last syntax.Node
	syntax.Children(to, func(child syntax.Node) {
		if child.Range().Start > opener {
			last = child
		}
	})
	if last == nil {
		return []text.Edit{insert(opener+1, strings.Join(items, ", "))}
	}
	gap := " "
	src := tree.Source
	if before := strings.TrimRight(src[:last.Range().Start], " \t"); strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") {
		gap = src[len(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")):last.Range().Start]
	}
	added, end := gap+strings.Join(items, ","+gap), last.Range().End
	comments := tree.CommentsIn(span(end, to.Range().End))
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
func quoteIn(tree *syntax.Module, n syntax.Node) byte {
	for ; n != nil; n = n.Parent() {
		source := tree.Text(n)
		if i := strings.IndexAny(source, `"'`); i >= 0 {
			return source[i]
		}
	}
	return '"'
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
