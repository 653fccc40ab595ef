// Package completion lists what can be typed at a cursor in a Python file. It works in two steps: it
// classifies the cursor into a context, then lists and ranks the candidates of that context.
package completion

import (
	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Options are the settings that bear on completion.
type Options struct {
	// SnakeKeys is the configured key style. The spelling of the enclosing dicts outranks it.
	SnakeKeys bool
	// Trigger is the character whose typing caused the request, or "" when the user asked or typed a letter.
	Trigger string
}

// TriggerCharacters returns the characters after which an editor should ask for completions.
func TriggerCharacters() []string { return []string{".", `"`, "'"} }

// At returns what can be typed at offset in s.
func At(p *eval.Program, s *index.Source, offset int, o Options) candidates.Result {
	c := cursorAt(p, s, offset)
	if c == nil || o.Trigger != "" && o.Trigger != "." && c.quote == "" {
		return candidates.Result{}
	}
	ctx := classify(c)
	if ctx == nil {
		return candidates.Result{}
	}
	return ctx.complete(&request{c, o, c.quoteStyle()})
}

// request is a cursor and the settings that it is completed under.
type request struct {
	*cursor
	Options
	style byte // the quote that new strings get
}

// result turns ranked candidates into items that replace what is typed.
func (q *request) result(ranked []*candidates.Candidate) candidates.Result {
	return candidates.Finish(q.typed(), q.span, q.end, ranked)
}

// ranked is the usual way from candidates to a result.
func (q *request) ranked(offered []candidates.Candidate) candidates.Result {
	return q.result(candidates.Sort(q.typed(), offered))
}

// context is a kind of place that has candidates.
type context interface {
	complete(*request) candidates.Result
}

// classify returns the kind of place that c is at, or nil.
func classify(c *cursor) context {
	if _, isString := c.node.(*syntax.Str); isString != (c.quote != "") {
		return nil
	}
	switch n := c.node.(type) {
	case *syntax.Attribute: // bucket.|
		return attributeContext{n}
	case *syntax.Import: // from pulumi_x.| import y
		if n.Level == 0 {
			return importPath(c, n.Module)
		}
	case *syntax.Alias:
		if stmt := n.Parent().(*syntax.Import); !stmt.From { // import pulumi_x.|
			return importPath(c, n.Path)
		} else if n.Path[0].Contains(c.span.End) { // from pulumi_x import |
			return importNameContext{stmt}
		}
	case *syntax.Arg: // Bucket("b", |=1)
		if call, ok := n.Parent().(*syntax.Call); ok && n.Keyword.Contains(c.span.End) {
			return keywordContext{call, n}
		}
	case *syntax.Name, *syntax.Str:
		return classifyExpr(c, n.(syntax.Expr))
	}
	return nil
}

func classifyExpr(c *cursor, e syntax.Expr) context {
	if dict := lookup.DictOf(c.Resolver, e); dict != nil { // {"|"} or {|}
		return keyContext{dict, e}
	}
	if arg, ok := e.Parent().(*syntax.Arg); ok && c.quote == "" && arg.Keyword.Text == "" && arg.Stars == 0 { // Bucket("b", |)
		if call, ok := arg.Parent().(*syntax.Call); ok {
			return keywordContext{call, arg}
		}
	}
	if paths, ok := lookup.PathsAt(c.Resolver, e); ok { // ignore_changes=["|"]
		return pathContext{paths, e}
	}
	if _, isReceiver := e.Parent().(*syntax.Attribute); isReceiver {
		return nil
	}
	return valueContext{e}
}
