package spell

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

func renameKey(key syntax.Node, to string) []text.Edit {
	switch key := key.(type) {
	case *syntax.Arg:
		if key.Keyword.Text != "" {
			return []text.Edit{replace(key.Keyword.Span, to)}
		}
	case *syntax.Attribute:
		return []text.Edit{replace(key.Attr.Span, to)}
	case *syntax.Str:
		return replaceString(key, to)
	}
	return nil
}

// replaceString keeps the prefix and the quotes of a string, where the new text needs no escapes.
func replaceString(literal syntax.Node, with string) []text.Edit {
	switch literal := literal.(type) {
	case *syntax.Const:
		return []text.Edit{replace(literal.Span, syntax.Quote(with, '"'))}
	case *syntax.Str:
		if len(literal.Fields) > 0 || len(treeOf(literal).CommentsIn(literal.Span)) > 0 {
			return nil
		}
		part := literal.Parts[0]
		quoted := syntax.Quote(with, part.Quote[0])
		if len(literal.Parts) == 1 && !part.Format && len(quoted) == len(with)+2 {
			return []text.Edit{replace(part.Body, with)}
		}
		return []text.Edit{replace(literal.Span, quoted)}
	}
	return nil
}

// removeItem deletes an item of a dict display that is not its last, unless a comment would be lost.
func removeItem(entry syntax.Node) []text.Edit {
	item, ok := entry.(*syntax.Item)
	if !ok {
		return nil
	}
	items := item.Parent().(*syntax.Dict).Items
	next := slices.Index(items, item) + 1
	if next == len(items) {
		return nil
	}
	gap := span(item.Start, items[next].Start)
	if len(treeOf(item).CommentsIn(gap)) > 0 {
		return nil
	}
	return []text.Edit{replace(gap, "")}
}

func wrap(e syntax.Expr) []text.Edit {
	if e == nil {
		return nil
	}
	outer := treeOf(e).Outer(e)
	return []text.Edit{insert(outer.Start, "["), insert(outer.End, "]")}
}

// unwrap turns [x] into x, unless a comment would be lost.
func unwrap(e syntax.Expr) []text.Edit {
	seq, ok := e.(*syntax.Seq)
	if !ok || len(seq.Elems) != 1 || seq.Open || isStarred(seq.Elems[0]) {
		return nil
	}
	tree := treeOf(seq)
	inner := tree.Outer(seq.Elems[0])
	before, after := span(seq.Start, inner.Start), span(inner.End, seq.End)
	if len(tree.CommentsIn(before))+len(tree.CommentsIn(after)) > 0 {
		return nil
	}
	return []text.Edit{replace(before, ""), replace(after, "")}
}
