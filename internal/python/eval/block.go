package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

func blockSpan(body []syntax.Stmt) text.Span {
	if len(body) == 0 {
		return text.Span{}
	}
	return text.Span{Start: body[0].Range().Start, End: body[len(body)-1].Range().End}
}

// BlockOf returns the list of statements that holds stmt.
func BlockOf(stmt syntax.Node) []syntax.Stmt {
	var blocks [3][]syntax.Stmt
	switch p := stmt.Parent().(type) {
	case *syntax.Module:
		return p.Body
	case *syntax.FuncDef:
		return p.Body
	case *syntax.ClassDef:
		return p.Body
	case *syntax.With:
		return p.Body
	case *syntax.Handler:
		return p.Body
	case *syntax.Case:
		return p.Body
	case *syntax.If:
		blocks = [3][]syntax.Stmt{p.Body, p.Else}
	case *syntax.For:
		blocks = [3][]syntax.Stmt{p.Body, p.Else}
	case *syntax.While:
		blocks = [3][]syntax.Stmt{p.Body, p.Else}
	case *syntax.Try:
		blocks = [3][]syntax.Stmt{p.Body, p.Else, p.Finally}
	}
	for _, block := range blocks {
		if len(block) > 0 && blockSpan(block).Covers(stmt.Range()) {
			return block
		}
	}
	return nil
}

// leaves reports whether running body never gets to the statement after it.
func leaves(body []syntax.Stmt) bool {
	if len(body) == 0 {
		return false
	}
	switch last := body[len(body)-1].(type) {
	case *syntax.Return:
		return true
	case *syntax.Simple:
		return last.Keyword == "raise" || last.Keyword == "continue" || last.Keyword == "break"
	case *syntax.If:
		return leaves(last.Body) && leaves(last.Else)
	case *syntax.With:
		return leaves(last.Body) && !slices.ContainsFunc(last.Items, suppresses)
	case *syntax.Try:
		falls := func(h *syntax.Handler) bool { return !leaves(h.Body) }
		return leaves(last.Finally) || (leaves(last.Body) || leaves(last.Else)) && !slices.ContainsFunc(last.Handlers, falls)
	case *syntax.Match:
		falls := func(c *syntax.Case) bool { return !leaves(c.Body) }
		return slices.ContainsFunc(last.Cases, matchesAnything) && !slices.ContainsFunc(last.Cases, falls)
	case *syntax.While:
		return isConst(last.Test, syntax.True) && !hasBreak(last)
	}
	return false
}

// matchesAnything recognises "case _:" and "case name:".
func matchesAnything(c *syntax.Case) bool {
	source := rootOf(c).(*syntax.Module).Source
	tokens := syntax.NewTokenizer(source, c.Start+len("case"))
	pattern, next := tokens.Next(), tokens.Next()
	return source[next.Start:next.End] == ":" && (source[pattern.Start:pattern.End] == "_" || len(c.Binds) == 1)
}

// suppresses recognises contextlib.suppress(...), after which an error goes on to the next statement.
func suppresses(item *syntax.WithItem) bool {
	call, ok := item.Context.(*syntax.Call)
	return ok && lastName(call.Func) == "suppress"
}

// hasBreak reports whether there is a break anywhere in loop, also one that ends only a loop inside it.
func hasBreak(loop *syntax.While) (found bool) {
	syntax.Inspect(loop, func(n syntax.Node) bool {
		simple, ok := n.(*syntax.Simple)
		found = found || ok && simple.Keyword == "break"
		return !found
	})
	return found
}
