package service

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Baseline is what the full analysis of a document leaves for the previews of its later versions: what
// to evaluate, and what the rest changed about the findings of that. It is immutable.
type Baseline struct {
	extent           eval.Extent
	text             string // that the spans are in
	added, withdrawn []finding.Finding
}

// Preview returns the document as one program shows it, which needs no look at the rest of the repository.
// b is from an earlier version and has followed the edits since, or is nil. Actions are the full document's.
func (d *Document) Preview(b *Baseline) *Document {
	if b == nil {
		b = &Baseline{text: d.Text}
	}
	// Only diagnostics can be brief, since only they have a baseline to make up for it.
	preview := *d.narrowed(eval.Extent{Entry: b.extent.Entry})
	preview.findings, preview.full, preview.baseline = d.narrowed(b.extent).findings, d, b.Follow(d.Text)
	return &preview
}

func (d *Document) narrowed(extent eval.Extent) *Document {
	return d.previews.Get(extent, func() *Document { return newDocument(d.file.Preview(extent)) })
}

// Baseline analyses the whole document. last is the baseline that its previews had, or nil.
func (d *Document) Baseline(last *Baseline) *Baseline {
	b := &Baseline{text: d.Text}
	if d.outOfScope() {
		return b
	}
	if !d.file.IsStack() {
		b.extent = d.file.Program.ExtentOf(d.file.Source)
	}
	full, preview := d.findings(), d.Preview(b).findings()
	b.added, b.withdrawn = without(full, preview, wording), without(preview, full, placement)
	if d.file.Fault != nil && last != nil {
		// Broken code gets fewer findings, and those that were withdrawn must stay so when it is fixed.
		b.withdrawn = append(b.withdrawn, without(last.Follow(d.Text).withdrawn, slices.Concat(full, preview), placement)...)
	}
	return b
}

type findingKey struct {
	span          text.Span
	rule, message string
}

func placement(x finding.Finding) findingKey { return findingKey{x.Span, x.Rule, ""} }
func wording(x finding.Finding) findingKey   { return findingKey{x.Span, x.Rule, x.Message} }

// without returns the findings of list whose keys none of the others has.
func without(list, others []finding.Finding, key func(finding.Finding) findingKey) []finding.Finding {
	known := make(map[findingKey]bool, len(others))
	for _, x := range others {
		known[key(x)] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(x finding.Finding) bool { return known[key(x)] })
}

// correct makes a preview's findings what the full analysis would presumably make of them.
func (b *Baseline) correct(found []finding.Finding) []finding.Finding {
	return append(without(found, slices.Concat(b.withdrawn, b.added), placement), b.added...)
}

// Follow returns the baseline for an edited text. Everything between the first and the last difference
// counts as changed, so call it for each edit. A nil baseline stays nil.
func (b *Baseline) Follow(edited string) *Baseline {
	if b == nil || b.text == edited {
		return b
	}
	moved := &Baseline{extent: b.extent, text: edited}
	if len(b.added)+len(b.withdrawn) == 0 {
		return moved
	}
	change := difference(b.text, edited)
	for _, x := range b.withdrawn {
		if span, ok := follow(x.Span, change); ok {
			moved.withdrawn = append(moved.withdrawn, finding.Finding{Span: span, Rule: x.Rule})
		}
	}
	for _, x := range b.added {
		// An edit inside one word or string may well be its fix, unlike one somewhere in a longer piece of code.
		marked := b.text[x.Span.Start:x.Span.End]
		if span, ok := follow(x.Span, change); ok && (edited[span.Start:span.End] == marked || strings.ContainsAny(marked, " \n")) {
			x.Span, x.Fixes, x.Related = span, nil, nil
			moved.added = append(moved.added, x)
		}
	}
	return moved
}

// difference returns the one edit that turns before into after. Of several that do, it is one that starts
// at the start of a word: a line that is put in above a similar line must not look like an edit inside that.
func difference(before, after string) text.Edit {
	start, shorter := 0, min(len(before), len(after))
	for start < shorter && before[start] == after[start] {
		start++
	}
	kept := 0
	for kept < shorter && before[len(before)-1-kept] == after[len(after)-1-kept] {
		kept++
	}
	if earliest := shorter - kept; earliest < start {
		if gap := strings.LastIndexAny(before[max(earliest-1, 0):start], " \t\n"); gap >= 0 {
			start = max(earliest-1, 0) + gap + 1
		} else {
			start = earliest
		}
		kept = shorter - start
	}
	return text.Edit{Span: text.Span{Start: start, End: len(before) - kept}, Text: after[start : len(after)-kept]}
}

// follow returns where span is after an edit, unless the edit removes one of its ends.
func follow(span text.Span, e text.Edit) (text.Span, bool) {
	growth := len(e.Text) - (e.End - e.Start)
	switch {
	case e.End <= span.Start:
		return text.Span{Start: span.Start + growth, End: span.End + growth}, true
	case span.End <= e.Start:
		return span, true
	}
	return text.Span{Start: span.Start, End: span.End + growth}, span.Covers(e.Span) && span != e.Span
}

// ask answers a query about the code at offset. A preview that has no answer leaves it to the full
// document, if another program could tell more.
func ask[T any](d *Document, offset int, query func(*eval.Program) (T, bool)) (T, bool) {
	f := d.file
	answer, ok := query(f.Program)
	if !ok && d.full != nil && d.baseline.extent.Entry != f.Path && filepath.Base(f.Path) != "__main__.py" && lookup.DependsOnUsers(f.Program, f.Source, offset) {
		return query(d.full.file.Program)
	}
	return answer, ok
}
