package migrate

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// bracket is an opening bracket whose contents span lines.
type bracket struct {
	inner text.Span // between it and its closer
	// aligned is the column of its first element if that is on its own line and a later line starts
	// under it; else -1.
	aligned int
	outdent int
	shift   int // how far the lines that follow it move; known once its own line is done
}

// realign moves the lines that are aligned under an opening bracket as far as the edits move that
// bracket. The edits must be sorted.
func (w *writer) realign() {
	a := aligner{writer: w, base: w.edits, shifts: map[int]int{}}
	a.block(w.tree)
	for i, e := range a.base {
		// Lines that an edit adds follow the line that they are added to.
		if shift := a.shifts[w.lineStart(e.Start)]; shift != 0 && strings.ContainsAny(e.Text, "\r\n") && e.Start == e.End {
			indent := w.newline(e.Start) + w.indentAt(e.Start)
			w.edits[i].Text = strings.ReplaceAll(e.Text, indent, shifted(indent, shift))
		}
	}
}

type aligner struct {
	*writer
	base   []text.Edit // the edits before any line is moved
	shifts map[int]int // by the start of each line
}

// block aligns the edited statements in n.
func (a *aligner) block(n syntax.Node) {
	syntax.Children(n, func(child syntax.Node) {
		if s := child.Range(); len(a.editsIn(s)) > 0 && !a.sameLine(s.Start, s.End) {
			if _, isExpr := child.(syntax.Expr); isExpr {
				a.expression(child)
			} else {
				a.block(child)
			}
		}
	})
}

// editsIn returns the edits that touch s.
func (a *aligner) editsIn(s text.Span) []text.Edit {
	// A statement's value also moves with an annotation that is added before it on its line.
	start := a.lineStart(s.Start)
	first, _ := slices.BinarySearchFunc(a.base, start, func(e text.Edit, at int) int { return e.End - at })
	last, _ := slices.BinarySearchFunc(a.base, s.End+1, func(e text.Edit, at int) int { return e.Start - at })
	return a.base[first:max(first, last)]
}

func (a *aligner) expression(e syntax.Node) {
	var brackets []*bracket
	var texts []text.Span
	syntax.Inspect(e, func(n syntax.Node) bool {
		if s := n.Range(); a.sameLine(s.Start, s.End) {
			return false
		}
		if s, ok := n.(*syntax.Str); ok {
			for _, part := range s.Parts {
				texts = append(texts, part.Span)
			}
			return false
		}
		if b := a.bracketOf(n); b != nil {
			brackets = append(brackets, b)
		}
		return true
	})
	slices.SortFunc(brackets, func(x, y *bracket) int { return x.inner.Start - y.inner.Start })

	var open []*bracket
	for line := a.lineStart(e.Range().Start); ; {
		next := a.nextLine(line)
		for ; len(brackets) > 0 && brackets[0].inner.Start <= a.lineEnd(line); brackets = brackets[1:] {
			b := brackets[0]
			if b.shift = a.shifts[line] - b.outdent; b.aligned >= 0 {
				b.shift = a.newColumn(a.skipBlanks(b.inner.Start)) - b.aligned
			}
			open = append(open, b)
		}
		if line = next; line >= e.Range().End {
			return
		}
		start := a.skipBlanks(line)
		open = slices.DeleteFunc(open, func(b *bracket) bool { return b.inner.End < start })
		inText := slices.ContainsFunc(texts, func(s text.Span) bool { return s.Start < line && line < s.End })
		if len(open) > 0 && !inText && !a.endsLine(line) {
			a.move(line, open[len(open)-1])
		}
	}
}

// bracketOf returns the bracket that n opens, if its contents span lines.
func (a *aligner) bracketOf(n syntax.Node) *bracket {
	b := &bracket{aligned: -1}
	switch n := n.(type) {
	case *syntax.Call:
		b.inner, b.outdent = span(n.Lparen+1, n.Rparen), a.outdents[n]
	case *syntax.Dict, *syntax.Comp, *syntax.Seq:
		if s := n.Range(); strings.Contains("([{", a.src[s.Start:s.Start+1]) {
			b.inner = span(s.Start+1, s.End-1)
		}
	}
	if b.inner.End <= b.inner.Start || a.sameLine(b.inner.Start, b.inner.End) {
		return nil
	}
	first := a.skipBlanks(b.inner.Start)
	if a.endsLine(first) || a.src[first] == '#' {
		return b
	}
	column := a.column(first)
	for line := a.nextLine(first); line < b.inner.End; line = a.nextLine(line) {
		if start := a.skipBlanks(line); start-line == column && isDirectlyIn(n, start) {
			b.aligned = column
			break
		}
	}
	return b
}

// isDirectlyIn reports whether offset lies in n, but in no bracket inside it.
func isDirectlyIn(n syntax.Node, offset int) bool {
	direct := true
	syntax.Inspect(n, func(inner syntax.Node) bool {
		if s := inner.Range(); s.Start >= offset || s.End <= offset {
			return false
		}
		switch inner.(type) {
		case *syntax.Call, *syntax.Dict, *syntax.Comp, *syntax.Seq, *syntax.Str:
			direct = direct && inner == n
		}
		return direct
	})
	return direct
}

// newColumn returns the column that the text at offset has after the edits.
func (a *aligner) newColumn(offset int) int {
	line := a.lineStart(offset)
	column := a.column(offset) + a.shifts[line]
	for _, e := range a.editsIn(span(offset, offset)) {
		switch {
		case e.End > offset || e.End < line || e.Start == offset:
		case e.Start < line && !strings.ContainsAny(e.Text, "\r\n"): // it joins this line to an earlier one
			column = a.newColumn(e.Start) + utf8.RuneCountInString(e.Text) + a.column(offset) - a.column(e.End)
		case e.Start >= line:
			column += utf8.RuneCountInString(e.Text) - utf8.RuneCountInString(a.src[e.Start:e.End])
		}
	}
	return column
}

// move shifts the line, which starts inside b.
func (a *aligner) move(line int, b *bracket) {
	start := a.skipBlanks(line)
	shift := b.shift
	switch indent := start - line; {
	case indent < b.aligned && (start < b.inner.End || indent < b.aligned-1):
		shift = a.shifts[a.lineStart(b.inner.Start)]
	case start == b.inner.End:
		shift += b.outdent
	}
	for _, e := range a.editsIn(span(line, start)) {
		if e.Start < start && e.End > line {
			// An edit has taken the indentation, and moved the first keyword to where its call began.
			if b.outdent != 0 && e.Start < b.inner.Start {
				a.shifts[line] = shift
			}
			return
		}
	}
	indent := a.src[line:start]
	moved := shifted(indent, shift)
	if a.shifts[line] = len(moved) - len(indent); shift > 0 {
		a.insert(line+len(strings.TrimRight(indent, " ")), moved[len(indent):])
	} else {
		a.remove(line+len(moved), start)
	}
}

// shifted adds spaces to an indentation, or takes blanks off its end.
func shifted(indent string, by int) string {
	if by > 0 {
		return indent + strings.Repeat(" ", by)
	}
	return indent[:max(len(indent)+by, len(strings.TrimRight(indent, " \t")))]
}
