package completion

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// keywordContext is the start of an argument.
type keywordContext struct {
	call *syntax.Call
	arg  *syntax.Arg
}

func (ctx keywordContext) complete(q *request) candidates.Result {
	params := lookup.ParamsOf(q.Resolver, ctx.call)
	if params == nil {
		return candidates.Result{}
	}
	passed := params.Passed(q.Resolver, ctx.call, ctx.arg)
	// The keywords of dict(...) are keys, and follow the rule for those.
	isDict := params.Member == nil && lookup.IsDictCall(q.Resolver, ctx.call)
	snake := q.SnakeKeys && translates(q.Callee(ctx.call))
	if isDict {
		snake = q.snakeIn(ctx.call)
	}
	var offered []candidates.Candidate
	for _, f := range params.Fields {
		name := f.Name
		if isDict {
			name = spell(f.Property, snake)
		}
		if passed[f.Name] || params.Own[f.Name] || wordLength(name) < len(name) {
			continue
		}
		c := candidates.OfField(f, candidates.Keyword, name)
		if !q.followedBy("=") {
			c.Text = name + "="
			c.Snippet = q.entrySnippet(c.Text, f.Type, snake)
			c.HasValues = candidates.HasValues(f)
		}
		offered = append(offered, c)
	}
	return q.ranked(offered)
}

// keyContext is a key of a dict, with or without quotes.
type keyContext struct{ dict, key syntax.Expr }

func (ctx keyContext) complete(q *request) candidates.Result {
	fields := lookup.Keys(q.Resolver, ctx.dict)
	if fields == nil {
		return candidates.Result{}
	}
	written := lookup.KeysIn(q.Resolver, ctx.dict)
	if own, ok := q.StringValue(ctx.key); ok {
		if i := slices.Index(written, own); i >= 0 {
			written = slices.Delete(written, i, i+1)
		}
	}
	snake := q.snakeIn(ctx.dict)
	_, subscript := ctx.key.Parent().(*syntax.Subscript)
	var offered []candidates.Candidate
	for _, f := range fields {
		if slices.Contains(written, f.Name) || slices.Contains(written, f.Wire) {
			continue
		}
		c := candidates.OfField(f, candidates.Key, spell(f.Property, snake))
		c.Text = q.stringText(c.Label)
		if !q.followedBy(":") && !subscript {
			c.HasValues = candidates.HasValues(f)
		}
		// An edit cannot reach past a closing quote that is already there: editors either ignore the
		// part after the cursor, or apply it to newer text.
		if (q.quote == "" || q.unclosed) && !q.followedBy(":") && !subscript {
			c.Text += ": "
			c.Snippet = q.entrySnippet(c.Text, f.Type, snake)
		}
		offered = append(offered, c)
	}
	return q.ranked(offered)
}

// stringText returns what to insert for the cursor's string to hold value, with the quotes that it lacks.
func (q *request) stringText(value string) string {
	literal := syntax.Quote(value, q.style)
	switch {
	case q.quote == "":
		return literal
	case q.unclosed:
		return literal[1:]
	}
	return literal[1 : len(literal)-1]
}

// pathContext is a property path in a resource's options.
type pathContext struct {
	paths   lookup.Paths
	element syntax.Expr
}

func (ctx pathContext) complete(q *request) candidates.Result {
	typed := q.typed()
	parent := typed[:strings.LastIndexByte(typed, '.')+1]
	fields, wireParent := ctx.paths.Below(parent)
	var written []string
	for _, other := range ctx.element.Parent().(*syntax.Seq).Elems {
		if text, ok := q.StringValue(other); ok && other != ctx.element {
			written = append(written, text)
		}
	}
	var offered []candidates.Candidate
	for _, f := range fields {
		if !slices.Contains(written, wireParent+f.Wire) && (parent != "" || !slices.Contains(written, f.Name)) {
			offered = append(offered, candidates.OfField(f, candidates.Value, f.Wire))
		}
	}
	// The whole path is replaced, which respells the steps that are already typed.
	result := q.result(candidates.Sort(typed[len(parent):], offered))
	for i := range result.Items {
		item := &result.Items[i]
		item.Label, item.Filter = wireParent+item.Label, parent+item.Filter
		item.Text = q.stringText(item.Label)
	}
	return result
}
