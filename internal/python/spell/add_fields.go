package spell

import (
	"cmp"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// addFields appends to a dict display or a call.
func addFields(to syntax.Node, fields []rules.NewField) []text.Edit {
	_, isCall := to.(*syntax.Call)
	if _, isDict := to.(*syntax.Dict); !isCall && !isDict {
		return nil
	}
	quote := QuoteIn(to)
	items := make([]string, len(fields))
	for i, f := range fields {
		if items[i] = f.Key + "=" + placeholder(f.Property, quote); !isCall {
			items[i] = syntax.Quote(f.Key, quote) + ": " + placeholder(f.Property, quote)
		}
	}
	return appendItems(to, items...)
}

// appendItems adds to the brackets of a call or a display, on lines of their own if its last item has one.
func appendItems(to syntax.Node, items ...string) []text.Edit {
	tree, opener := treeOf(to), to.Range().Start
	if call, ok := to.(*syntax.Call); ok {
		opener = call.Lparen
	}
	var last text.Span
	syntax.Children(to, func(child syntax.Node) {
		if child.Range().Start <= opener {
			return
		}
		last = child.Range()
		if e, ok := child.(syntax.Expr); ok {
			last = tree.Outer(e)
		}
	})
	if last.End == 0 {
		return []text.Edit{insert(opener+1, strings.Join(items, ", "))}
	}
	gap := " "
	src := tree.Source
	if before := strings.TrimRight(src[:last.Start], " \t"); strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") {
		gap = src[len(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r")):last.Start]
	}
	added := gap + strings.Join(items, ","+gap)
	comments := tree.CommentsIn(span(last.End, to.Range().End))
	if len(comments) == 0 || gap == " " {
		return []text.Edit{insert(last.End, ","+added)}
	}
	// A comment stays on its line.
	if strings.Contains(src[last.End:comments[0].Start], ",") {
		return []text.Edit{insert(comments[0].End, added+",")}
	}
	return []text.Edit{insert(last.End, ","), insert(comments[0].End, added)}
}

// QuoteIn returns the quote mark of the first string in n, or else in the nearest node around it. A docstring does not count.
func QuoteIn(n syntax.Node) (quote byte) {
	for ; n != nil && quote == 0; n = n.Parent() {
		syntax.Inspect(n, func(inner syntax.Node) bool {
			if s, ok := inner.(*syntax.Str); ok && quote == 0 && len(s.Parts[0].Quote) == 1 {
				quote = s.Parts[0].Quote[0]
			}
			return quote == 0
		})
	}
	return cmp.Or(quote, '"')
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
