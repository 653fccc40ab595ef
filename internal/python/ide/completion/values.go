package completion

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// valueContext is a string or a bare word where a value goes.
type valueContext struct{ value syntax.Expr }

func (ctx valueContext) complete(q *request) candidates.Result {
	var offered []candidates.Candidate
	seen := q.listedBeside(ctx.value)
	places := q.Expected(ctx.value)
	if arg, ok := ctx.value.Parent().(*syntax.Arg); ok && places == nil {
		if f, ok := lookup.KeywordField(q.Resolver, arg); ok { // an option of the core package
			places = []eval.Sink{{Type: f.Type, Property: f.Property, Owner: f.Owner}}
		}
	}
	if d, ok := lookup.DocumentAt(q.Resolver, ctx.value); ok {
		if subjects := d.Strings(q.typed()); subjects != nil {
			return q.documentStrings(subjects, seen)
		}
	}
	for _, place := range places {
		for _, choice := range docs.Choices(place.Type, place.Property) {
			source := choice.String()
			if slices.Contains(seen, source) || q.quote != "" && !choice.IsString {
				continue
			}
			seen = append(seen, source)
			item := candidates.Item{Label: choice.Text, Kind: candidates.Value}
			if choice.IsString {
				item.Text = q.stringText(choice.Text)
			}
			if p := place.Property; p != nil && place.Owner != nil {
				item.Doc = docs.Subject{Member: place.Owner, Property: p, Value: &choice}
				if p.Default != "" && docs.ChoiceOf(p.Default).String() == source {
					item.Detail = "default"
				}
			}
			if choice.Text != "" {
				offered = append(offered, candidates.Candidate{Item: item})
			}
		}
	}
	if q.quote == "" && q.typed() == "" && q.end == q.span.End && len(places) == 1 {
		offered = append(offered, q.valueTemplate(places[0], q.snakeIn(ctx.value))...)
	}
	return q.ranked(offered)
}

// documentStrings offers the strings of a JSON document that are not listed yet.
func (q *request) documentStrings(subjects []docs.Subject, listed []string) candidates.Result {
	var offered []candidates.Candidate
	growing := false
	for _, subject := range subjects {
		if value := subject.Value; !slices.Contains(listed, value.String()) {
			item := candidates.Item{Label: value.Text, Kind: candidates.Value, Detail: value.Doc.Text(), Text: q.stringText(value.Text), Doc: subject}
			offered, growing = append(offered, candidates.Candidate{Item: item}), growing || strings.HasSuffix(value.Text, ":")
		}
	}
	result := q.ranked(offered)
	result.Incomplete = result.Incomplete || growing // the editor must ask again after the colon
	return result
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
