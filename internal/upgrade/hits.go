package upgrade

import (
	"cmp"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Hits returns, for each of the targets, the places that the changes hit, in order. The program must
// resolve the provider to d.Old. What breaks is an error, and the rest a warning. A safe fix is a
// mechanical change between a list and a single value.
func (d *Diff) Hits(program *eval.Program, targets []*eval.Source) [][]finding.Finding {
	index := make(map[*eval.Source]int, len(targets))
	for i, s := range targets {
		index[s] = i
	}
	byTarget := make([][]*hit, len(targets))
	parallel.For(len(targets), func(i int) {
		r := program.Resolver(targets[i])
		s := &scan{Diff: d, r: r, uses: lint.UsesOf(r), targets: index}
		s.scanRecords()
		s.scanNames()
		s.scanOutputs()
		byTarget[i] = s.hits
	})
	hits := slices.Concat(byTarget...)
	withholdTied(hits)
	found := make([][]finding.Finding, len(targets))
	for _, h := range hits {
		if !h.isIgnored() {
			found[index[h.source]] = append(found[index[h.source]], h.Finding)
		}
	}
	for i := range found {
		slices.SortStableFunc(found[i], func(a, b finding.Finding) int {
			return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
		})
		found[i] = slices.CompactFunc(found[i], func(a, b finding.Finding) bool { return a.Span == b.Span && a.Message == b.Message })
	}
	return found
}

// scan is the search from one file. A value that the file uses may be hit in another.
type scan struct {
	*Diff
	r       *eval.Resolver
	uses    *lint.Uses
	targets map[*eval.Source]int
	hits    []*hit
	// doomed holds the ranges of the file that must go as a whole, so that what is in them needs no word.
	doomed []text.Span
}

type hit struct {
	finding.Finding
	source *eval.Source
	// values are those that its fix gives a new shape, or needs in that shape. Fixes that share one go together.
	values []syntax.Expr
}

func (h *hit) isIgnored() bool { return h.source.Ignored(h.Span.Start, h.Rule) }

// withholdTied takes away the fixes that would be half of a change, because a comment silences the other half.
func withholdTied(hits []*hit) {
	byValue := map[syntax.Expr][]*hit{}
	var queue []*hit
	for _, h := range hits {
		for _, e := range h.values {
			byValue[e] = append(byValue[e], h)
		}
		if h.isIgnored() {
			queue = append(queue, h)
		}
	}
	for i := 0; i < len(queue); i++ {
		queue[i].Fixes = nil
		for _, e := range queue[i].values {
			queue = append(queue, byValue[e]...)
			delete(byValue, e)
		}
	}
}

// report adds a finding at a range in the file of n, which must be a target.
func (s *scan) report(n syntax.Node, at text.Span, v verdict, subject string) *hit {
	h := &hit{source: s.r.SourceOf(n), Finding: finding.Finding{
		Span: at, Rule: string(v.kind), Severity: finding.Warning, Message: v.about(subject), Deprecated: v.kind == NewlyDeprecated,
	}}
	if v.breaking {
		h.Severity = finding.Error
	}
	s.hits = append(s.hits, h)
	return h
}

func (h *hit) offer(title string, safe bool, edits ...text.Edit) {
	if len(edits) > 0 {
		h.Fixes = append(h.Fixes, finding.Fix{Title: title, Safe: safe, Edits: edits})
	}
}

// suggest offers another name, if there is a range to put it in.
func (h *hit) suggest(at text.Span, name string) {
	if at != (text.Span{}) {
		h.offer("Change to "+quoted(name), false, text.Edit{Span: at, Text: name})
	}
}

func (s *scan) isTarget(n syntax.Node) bool {
	_, ok := s.targets[s.r.SourceOf(n)]
	return ok
}

func within(spans []text.Span, n syntax.Node) bool {
	return slices.ContainsFunc(spans, func(outer text.Span) bool { return outer.Covers(n.Range()) })
}

// all reports whether list has elements and each passes the test.
func all[T any](list []T, test func(T) bool) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(v T) bool { return !test(v) })
}

// located is a delta with the pair that it belongs to.
type located struct {
	*delta
	pair *pair
}

func (l located) subject() string { return l.pair.subject(l.delta) }

// agreed returns the deltas that pass the test and that each of the pairs has in some form. Where a
// type has several successors, a line is only hit by what holds for all of them.
func agreed(pairs []*pair, test func(*delta) bool) (found []located) {
	if len(pairs) == 0 {
		return nil
	}
	for _, d := range pairs[0].deltas {
		alike := func(other *delta) bool {
			return other.kind == d.kind && other.name() == d.name() && other.value == d.value
		}
		if test(d) && all(pairs, func(p *pair) bool { return slices.ContainsFunc(p.deltas, alike) }) {
			found = append(found, located{d, pairs[0]})
		}
	}
	return found
}
