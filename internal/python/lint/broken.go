package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// brokenSpans returns the statements that are half typed. The parser has had to guess what is
// inside what there, so nothing in them is reported.
func brokenSpans(tree *syntax.Module) []text.Span {
	if len(tree.Errors) == 0 {
		return nil
	}
	var spans []text.Span
	add := func(n syntax.Node) {
		for ; n != nil; n = n.Parent() {
			if stmt, ok := n.(syntax.Stmt); ok {
				spans = append(spans, ownSpan(stmt))
				return
			}
		}
	}
	lines := text.NewLines(tree.Source)
	for _, err := range tree.Errors {
		add(syntax.NodeAt(tree, err.Start))
		if stmt := continued(tree, lines, err.Start); stmt != nil {
			add(stmt)
		}
	}
	syntax.Inspect(tree, func(n syntax.Node) bool {
		if isUnfinished(n) {
			add(n)
		}
		return true
	})
	return spans
}

// continued returns the statement that the line at offset is indented under, although it opens no
// block. Such a statement has yet to get its opening bracket.
func continued(tree *syntax.Module, lines *text.Lines, offset int) (found syntax.Stmt) {
	syntax.Inspect(tree, func(n syntax.Node) bool {
		if stmt, ok := n.(syntax.Stmt); ok && stmt.Range().Start < lines.Line(offset).Start {
			found = stmt
		}
		return n.Range().Start < offset
	})
	indent := func(offset int) int {
		line := tree.Source[lines.Line(offset).Start:]
		return len(line) - len(strings.TrimLeft(line, " \t"))
	}
	if found == nil || ownSpan(found) != found.Range() || strings.HasSuffix(tree.Text(found), ")") ||
		indent(offset) <= indent(found.Range().Start) {
		return nil
	}
	return found
}

// isBroken reports whether at starts in a statement that is half typed.
func (u *Uses) isBroken(at text.Span) bool {
	return slices.ContainsFunc(u.broken, func(s text.Span) bool { return s.Contains(at.Start) })
}

// restsOnBroken reports whether e is, or is an attribute of, a variable that a half-typed statement sets.
func (u *Uses) restsOnBroken(e syntax.Expr) bool {
	name := syntax.RootName(e)
	return len(u.broken) > 0 && name != nil &&
		slices.ContainsFunc(u.r.Source().Binding(name).Binds, func(bind syntax.Node) bool { return u.isBroken(bind.Range()) })
}

func isUnfinished(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Bad:
		return true
	case *syntax.Call:
		return n.Rparen == syntax.Unclosed
	case *syntax.Dict:
		return n.Rbrace == syntax.Unclosed
	case *syntax.Seq:
		return n.Open
	}
	return false
}

// ownSpan returns the part of a statement that comes before the statements inside it.
func ownSpan(stmt syntax.Stmt) text.Span {
	s := stmt.Range()
	syntax.Children(stmt, func(child syntax.Node) {
		if _, ok := child.(syntax.Stmt); ok {
			s.End = min(s.End, child.Range().Start-1)
		}
	})
	return s
}
