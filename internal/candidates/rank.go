package candidates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Candidate is an Item before it is ranked.
type Candidate struct {
	Item
	// Alias is another spelling that the user may be typing, or "".
	Alias string
	// Priority orders candidates that match equally well; lower comes first.
	Priority int

	tier, score int
}

// How well a candidate matches what is typed.
const (
	exact = iota
	prefix
	scattered
)

// maxQuery keeps the fuzzy library's score, which grows exponentially, from overflowing.
const maxQuery = 32

// Sort drops the candidates that do not match typed, and sorts the others: deprecated ones last, then
// by how well they match, then by priority. With nothing typed, equal ones keep their order.
func Sort(typed string, candidates []Candidate) []*Candidate {
	query := suggest.Fold(typed)
	var kept, rest []*Candidate
	for i := range candidates {
		c := &candidates[i]
		if query == "" {
			c.tier, kept = prefix, append(kept, c)
			continue
		}
		switch label, alias := suggest.Fold(c.Label), suggest.Fold(c.Alias); {
		case label == query || alias == query:
			c.tier, kept = exact, append(kept, c)
		case strings.HasPrefix(label, query) || strings.HasPrefix(alias, query):
			c.tier, c.score, kept = prefix, -len(label), append(kept, c)
		default:
			rest = append(rest, c)
		}
	}
	for _, m := range fuzzy.FindFromNoSort(query[:min(len(query), maxQuery)], labels(rest)) {
		c := rest[m.Index]
		c.tier, c.score, kept = scattered, m.Score, append(kept, c)
	}
	slices.SortStableFunc(kept, func(a, b *Candidate) int {
		return cmp.Or(a.lateness()-b.lateness(), a.tier-b.tier, a.Priority-b.Priority, cmp.Compare(b.score, a.score))
	})
	return kept
}

// DeprecatedLast restores the order of sorted candidates after some turned out to be deprecated.
func DeprecatedLast(sorted []*Candidate) {
	slices.SortStableFunc(sorted, func(a, b *Candidate) int { return a.lateness() - b.lateness() })
}

// lateness puts what is deprecated last, unless the user has typed its whole name.
func (c *Candidate) lateness() int {
	if c.Deprecated && c.tier != exact {
		return 1
	}
	return 0
}

type labels []*Candidate

func (l labels) String(i int) string { return l[i].Label }
func (l labels) Len() int            { return len(l) }

// maxItems bounds the size of an answer; the editor asks again as the user types on.
const maxItems = 1000

// Finish turns sorted candidates into items that replace span, or the word up to end. typed is the text of span.
func Finish(typed string, span text.Span, end int, ranked []*Candidate) Result {
	result := Result{Incomplete: len(ranked) > maxItems}
	result.Items = slices.Grow(result.Items, min(len(ranked), maxItems))
	for _, c := range ranked[:min(len(ranked), maxItems)] {
		item := c.Item
		item.Span, item.ReplaceEnd = span, end
		item.Text = cmp.Or(item.Text, item.Label)
		if item.Filter == "" {
			item.Filter = item.Label
			// An editor would not match request_p with requestPath.
			if strings.Contains(typed, "_") && strings.Contains(c.Alias, "_") {
				item.Filter = c.Alias
			}
		}
		item.Label, item.Detail = doctext.Printable(item.Label), doctext.Printable(item.Detail)
		result.Items = append(result.Items, item)
	}
	return result
}

// Rank is Sort and Finish for items of one priority. They replace
// what is typed in text, or, for editors that overwrite, the word up to end.
func Rank(text string, typed text.Span, end int, items []Item) Result {
	candidates := make([]Candidate, len(items))
	for i, item := range items {
		candidates[i].Item = item
	}
	word := text[typed.Start:typed.End]
	return Finish(word, typed, end, Sort(word, candidates))
}
