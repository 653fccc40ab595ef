package completion

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/hover"
	"github.com/infra-lsp/infra-lsp/internal/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// fieldCandidate returns f under label, which is one of its spellings.
func fieldCandidate(f lookup.Field, kind Kind, label string) candidate {
	c := candidate{alias: f.Name, priority: 1, Item: Item{
		Label: label, Kind: kind, Detail: f.Type.String(), Deprecated: f.Deprecated != "", Doc: hover.FieldSubject(f),
	}}
	if label == f.Name {
		c.alias = f.Wire
	}
	if hover.Status(f) == "required" && kind != Value {
		c.priority = 0
		c.Detail += ", required"
	}
	if f.Secret {
		c.Detail += ", secret"
	}
	// What only the prose says is in the documentation, which is not read for a whole list.
	if f.Replaces && f.Owner.Role != catalog.Output {
		c.Detail += ", changing this replaces the resource"
	}
	return c
}

// keywordContext is the start of an argument.
type keywordContext struct {
	call *syntax.Call
	arg  *syntax.Arg
}

func (ctx keywordContext) complete(q *request) Result {
	params := lookup.ParamsOf(q.Resolver, ctx.call)
	if params == nil {
		return Result{}
	}
	passed := params.Passed(q.Resolver, ctx.call, ctx.arg)
	// The keywords of dict(...) are keys, and follow the rule for those.
	isDict := params.Member == nil && lookup.IsDictCall(q.Resolver, ctx.call)
	snake := q.SnakeKeys && translates(q.Callee(ctx.call))
	if isDict {
		snake = q.snakeIn(ctx.call)
	}
	var candidates []candidate
	for _, f := range params.Fields {
		name := f.Name
		if isDict {
			name = spell(f.Property, snake)
		}
		if passed[f.Name] || params.Own[f.Name] || wordLength(name) < len(name) {
			continue
		}
		c := fieldCandidate(f, Keyword, name)
		if !q.followedBy("=") {
			c.Text = name + "="
			c.Snippet = q.entrySnippet(c.Text, f.Type, snake)
		}
		candidates = append(candidates, c)
	}
	return q.ranked(candidates)
}

// keyContext is a key of a dict, with or without quotes.
type keyContext struct{ dict, key syntax.Expr }

func (ctx keyContext) complete(q *request) Result {
	fields := lookup.Keys(q.Resolver, ctx.dict)
	if fields == nil {
		return Result{}
	}
	written := lookup.KeysIn(q.Resolver, ctx.dict)
	if own, ok := q.StringValue(ctx.key); ok {
		if i := slices.Index(written, own); i >= 0 {
			written = slices.Delete(written, i, i+1)
		}
	}
	snake := q.snakeIn(ctx.dict)
	_, subscript := ctx.key.Parent().(*syntax.Subscript)
	var candidates []candidate
	for _, f := range fields {
		if slices.Contains(written, f.Name) || slices.Contains(written, f.Wire) {
			continue
		}
		c := fieldCandidate(f, Key, spell(f.Property, snake))
		c.Text = q.stringText(c.Label)
		// An edit cannot reach past a closing quote that is already there: editors either ignore the
		// part after the cursor, or apply it to newer text.
		if (q.quote == "" || q.unclosed) && !q.followedBy(":") && !subscript {
			c.Text += ": "
			c.Snippet = q.entrySnippet(c.Text, f.Type, snake)
		}
		candidates = append(candidates, c)
	}
	return q.ranked(candidates)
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

func (ctx pathContext) complete(q *request) Result {
	typed := q.typed()
	parent := typed[:strings.LastIndexByte(typed, '.')+1]
	fields, wireParent := ctx.paths.Below(parent)
	var written []string
	for _, other := range ctx.element.Parent().(*syntax.Seq).Elems {
		if text, ok := q.StringValue(other); ok && other != ctx.element {
			written = append(written, text)
		}
	}
	var candidates []candidate
	for _, f := range fields {
		if !slices.Contains(written, wireParent+f.Wire) && (parent != "" || !slices.Contains(written, f.Name)) {
			candidates = append(candidates, fieldCandidate(f, Value, f.Wire))
		}
	}
	// The whole path is replaced, which respells the steps that are already typed.
	result := q.result(rank(typed[len(parent):], candidates))
	for i := range result.Items {
		item := &result.Items[i]
		item.Label, item.Filter = wireParent+item.Label, parent+item.Filter
		item.Text = q.stringText(item.Label)
	}
	return result
}
