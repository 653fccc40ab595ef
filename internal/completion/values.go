package completion

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/hover"
	"github.com/infra-lsp/infra-lsp/internal/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// valueContext is a string or a bare word where a value goes.
type valueContext struct{ value syntax.Expr }

func (ctx valueContext) complete(q *request) Result {
	var candidates []candidate
	seen := q.listedBeside(ctx.value)
	places := q.Expected(ctx.value)
	if arg, ok := ctx.value.Parent().(*syntax.Arg); ok && places == nil {
		if f, ok := lookup.KeywordField(q.Resolver, arg); ok { // an option of the core package
			places = []eval.Place{{Type: f.Type, Property: f.Property, Owner: f.Owner}}
		}
	}
	for _, place := range places {
		for _, choice := range lookup.Choices(place.Type, place.Property) {
			source := choice.Source('"')
			if slices.Contains(seen, source) || q.quote != "" && !choice.IsString {
				continue
			}
			seen = append(seen, source)
			item := Item{Label: choice.Text, Kind: Value}
			if choice.IsString {
				item.Text = q.stringText(choice.Text)
			}
			if p := place.Property; p != nil && place.Owner != nil {
				item.Doc = hover.Subject{Member: place.Owner, Property: p, Value: &choice}
				if p.Default != "" && lookup.ChoiceOf(p.Default).Source('"') == source {
					item.Detail = "default"
				}
			}
			if choice.Text != "" {
				candidates = append(candidates, candidate{Item: item})
			}
		}
	}
	if q.quote == "" && q.typed() == "" && q.end == q.span.End && len(places) == 1 {
		candidates = append(candidates, q.valueTemplate(places[0], q.snakeIn(ctx.value))...)
	}
	return q.ranked(candidates)
}

// listedBeside returns the other strings of the list that e is an element of, as source.
func (q *request) listedBeside(e syntax.Expr) []string {
	var listed []string
	if list, ok := e.Parent().(*syntax.Seq); ok {
		for _, other := range list.Elems {
			if text, ok := q.StringValue(other); ok && other != e {
				listed = append(listed, syntax.Quote(text, '"'))
			}
		}
	}
	return listed
}
