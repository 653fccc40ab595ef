package migrate

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// writer gathers the edits to one file, and keeps to that file's habits.
type writer struct {
	*file
	tree  *syntax.Module
	src   string
	lines *text.Lines
	edits []text.Edit

	habit byte // the quote that the file mostly uses; 0 until it is asked for
	// released holds the names that edits take away, by the place where each stood, and wanted
	// the variables that new text reads. They decide which imports go.
	released map[text.Span]releasedName
	wanted   map[syntax.Node]bool
	imports  map[*syntax.Alias][]string // the names to import beside each alias
	// outdents holds the calls whose brackets go away, with how far left their lines move.
	outdents map[*syntax.Call]int
	widened  map[text.Span]bool
}

type releasedName struct {
	text string
	at   syntax.Node // a node in the scope where it stood
}

func newWriter(f *file) *writer {
	return &writer{file: f, tree: f.source.Tree, src: f.source.Tree.Source, lines: text.NewLines(f.source.Tree.Source)}
}

func (w *writer) replace(span text.Span, with string) {
	if w.src[span.Start:span.End] != with {
		w.edits = append(w.edits, text.Edit{Span: span, Text: with})
	}
}

func (w *writer) insert(offset int, text string) { w.replace(span(offset, offset), text) }

func (w *writer) remove(start, end int) { w.replace(span(start, end), "") }

func span(start, end int) text.Span { return text.Span{Start: start, End: end} }

// take removes the edits inside s from the list, and returns the text of s with them made.
func (w *writer) take(s text.Span) string {
	var inside []text.Edit
	w.edits = slices.DeleteFunc(w.edits, func(e text.Edit) bool {
		if s.Covers(e.Span) {
			inside = append(inside, text.Edit{Span: span(e.Start-s.Start, e.End-s.Start), Text: e.Text})
		}
		return s.Covers(e.Span)
	})
	text, err := text.Apply(w.src[s.Start:s.End], inside)
	if err != nil {
		panic(err) // the edits of one call never overlap
	}
	return text
}

// quoteHabit returns the quote of most of the file's one-line strings, or a double one in a tie.
func (w *writer) quoteHabit() byte {
	if w.habit == 0 {
		lead := 0
		syntax.Inspect(w.tree, func(n syntax.Node) bool {
			s, ok := n.(*syntax.Str)
			if ok && len(s.Parts) > 0 && len(s.Parts[0].Quote) == 1 {
				// A string with the other kind of quote inside had no choice.
				if part := s.Parts[0]; !strings.ContainsAny(w.src[part.Body.Start:part.Body.End], `"'`) {
					lead += map[string]int{`"`: 1, `'`: -1}[part.Quote]
				}
			}
			return !ok
		})
		if w.habit = '"'; lead < 0 {
			w.habit = '\''
		}
	}
	return w.habit
}

// respell replaces the text of a key, and keeps its quotes.
func (w *writer) respell(r respelling) {
	if len(r.key.Parts) == 1 {
		w.replace(r.key.Parts[0].Body, r.text)
	} else {
		w.replace(r.key.Span, syntax.Quote(r.text, r.key.Parts[0].Quote[0]))
	}
}

func (w *writer) lineStart(offset int) int { return w.lines.Line(offset).Start }

// lineEnd returns where the line at offset ends, before its line break.
func (w *writer) lineEnd(offset int) int { return max(offset, w.lines.Line(offset).End) }

func (w *writer) nextLine(offset int) int { return text.NextLineStart(w.src, offset) }

// newline returns the line break in use near offset.
func (w *writer) newline(offset int) string {
	for _, at := range []int{offset, 0} {
		if text := w.src[w.lineEnd(at):w.nextLine(at)]; text != "" {
			return text
		}
	}
	return "\n"
}

// skipBlanks returns the first offset from here on that is no space or tab.
func (w *writer) skipBlanks(offset int) int {
	for offset < len(w.src) && (w.src[offset] == ' ' || w.src[offset] == '\t') {
		offset++
	}
	return offset
}

// backBlanks returns where the spaces and tabs before offset start.
func (w *writer) backBlanks(offset int) int { return len(strings.TrimRight(w.src[:offset], " \t")) }

func (w *writer) startsLine(offset int) bool { return w.backBlanks(offset) == w.lineStart(offset) }

func (w *writer) endsLine(offset int) bool { return w.skipBlanks(offset) == w.lineEnd(offset) }

func (w *writer) sameLine(a, b int) bool { return b <= w.lineEnd(a) }

func (w *writer) indentAt(offset int) string {
	start := w.lineStart(offset)
	return w.src[start:w.skipBlanks(start)]
}

func (w *writer) hasComment(start, end int) bool { return len(w.tree.CommentsIn(span(start, end))) > 0 }

// commaAfter returns the offset of the comma that follows an element ending at offset, or -1.
func (w *writer) commaAfter(offset int) int {
	for offset < len(w.src) {
		switch w.src[offset] {
		case ',':
			return offset
		case '#':
			offset = w.lineEnd(offset)
		case ' ', '\t', '\f', '\r', '\n', '\\':
			offset++
		default:
			return -1
		}
	}
	return -1
}

// commentsOf returns the comments in s, each followed by a line break, for text that replaces s.
func (w *writer) commentsOf(s text.Span) string {
	var b strings.Builder
	for _, comment := range w.tree.CommentsIn(s) {
		b.WriteString("  " + w.src[comment.Start:comment.End] + w.newline(comment.Start) + w.indentAt(s.End))
	}
	return b.String()
}

// dropElements removes some of the comma-separated elements in inner, which is the text between two
// brackets. Comments stay.
func (w *writer) dropElements(elements []text.Span, drop []bool, inner text.Span) {
	lastKept := len(elements) - 1
	for lastKept >= 0 && drop[lastKept] {
		lastKept--
	}
	tail := lastKept + 1 // where the run of dropped elements at the end starts
	switch {
	case tail == len(elements):
	case lastKept < 0 && !w.hasComment(inner.Start, inner.End):
		w.remove(inner.Start, inner.End)
		return
	case lastKept >= 0 && !w.hasComment(elements[lastKept].End, inner.End):
		w.remove(elements[lastKept].End, elements[len(elements)-1].End)
		elements = elements[:tail]
	}
	for i, element := range elements {
		switch {
		case !drop[i]:
		case i < lastKept && !w.hasComment(element.Start, elements[lastKept].Start):
			w.remove(element.Start, elements[i+1].Start)
		default:
			w.dropAmongComments(element)
		}
	}
}

func (w *writer) dropAmongComments(element text.Span) {
	end, edited := element.End, w.editedUpTo(element.Start)
	if comma := w.commaAfter(end); comma >= 0 && w.sameLine(end, comma) {
		end = comma + 1
	} else if comma >= 0 {
		w.remove(comma, comma+1)
	}
	switch {
	case w.hasComment(element.Start, end):
		w.replace(span(element.Start, end), strings.TrimLeft(w.commentsOf(element), " "))
	case w.startsLine(element.Start) && w.endsLine(end):
		w.remove(w.lineStart(element.Start), w.nextLine(end))
	case w.startsLine(element.Start):
		w.remove(element.Start, w.skipBlanks(end))
	default:
		w.remove(max(w.backBlanks(element.Start), edited), end)
	}
}

// editedUpTo returns the end of the last edit if it stops at offset, and else 0.
func (w *writer) editedUpTo(offset int) int {
	if n := len(w.edits); n > 0 && w.edits[n-1].End == offset {
		return offset
	}
	return 0
}
