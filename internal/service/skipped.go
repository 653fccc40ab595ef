package service

import (
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// SkippedCall is an Args call that the rules leave alone.
type SkippedCall struct {
	At                      Location
	Reason, Message, Advice string
	Unsafe                  bool      // the unsafe rewrite converts it
	Cause                   *Location // what holds it back, if that is elsewhere
}

// Location is a span of a file's text.
type Location struct {
	Path, Text   string
	Span         text.Span
	Line, Column int // of its start; from 1, in characters
}

// SkippedCalls returns the calls that are left alone. Their locations are in the text after the Changes
// if applied is set, and else in the text before.
func (m *EditorMigration) SkippedCalls(applied bool) []SkippedCall {
	l := locator{edits: map[string][]text.Edit{}, texts: map[*index.Source]string{}, lines: map[*index.Source]*text.Lines{}}
	if applied {
		for _, c := range m.Changes {
			l.edits[c.File.Path] = c.Edits
		}
	}
	calls := make([]SkippedCall, len(m.Skipped))
	for i, skip := range m.Skipped {
		calls[i] = SkippedCall{
			At:     l.locate(skip.Source, skip.Span),
			Reason: string(skip.Reason), Message: skip.Message, Advice: skip.Advice, Unsafe: skip.Reason.Unsafe(),
		}
		if skip.Cause.Source != nil {
			calls[i].Cause = new(l.locate(skip.Cause.Source, skip.Cause.Span))
		}
	}
	return calls
}

// A locator follows spans through edits.
type locator struct {
	edits map[string][]text.Edit // by path
	texts map[*index.Source]string
	lines map[*index.Source]*text.Lines
}

func (l locator) locate(s *index.Source, span text.Span) Location {
	edits := l.edits[s.Path]
	if l.lines[s] == nil {
		l.texts[s], _ = text.Apply(s.Tree.Source, edits) // a Change has been tried already
		l.lines[s] = text.NewLines(l.texts[s])
	}
	at := Location{Path: s.Path, Text: l.texts[s], Span: text.Span{Start: shifted(span.Start, edits), End: shifted(span.End, edits)}}
	at.Line, at.Column = l.lines[s].Position(at.Span.Start)
	return at
}

// shifted returns where offset is after edits, which are in order. Inside one, it goes to its start.
func shifted(offset int, edits []text.Edit) int {
	growth := 0
	for _, e := range edits {
		if e.End > offset {
			return min(offset, e.Start) + growth
		}
		growth += len(e.Text) - (e.End - e.Start)
	}
	return offset + growth
}
