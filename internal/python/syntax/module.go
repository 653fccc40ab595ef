package syntax

import "sort"

// Text returns the source of n.
func (m *Module) Text(n Node) string {
	s := n.Range()
	return m.Source[s.Start:s.End]
}

// Outer returns the range of e with all the parentheses that only group it.
func (m *Module) Outer(e Expr) Span {
	if s, ok := m.grouped[e]; ok {
		return s
	}
	return e.Range()
}

// CommentsIn returns the comments that start in s. The result is part of m.Comments.
func (m *Module) CommentsIn(s Span) []Span {
	from := func(offset int) int {
		return sort.Search(len(m.Comments), func(i int) bool { return m.Comments[i].Start >= offset })
	}
	first, end := from(s.Start), from(max(s.Start, s.End))
	return m.Comments[first:end:end]
}

// NodeAt returns the innermost node that contains or touches offset, or m if there is none. Of two
// that meet at offset it takes the first, which is the one being typed.
func NodeAt(m *Module, offset int) Node {
	for n := Node(m); ; {
		var inner Node
		Children(n, func(child Node) {
			// A field in a format spec lies within the field before it.
			if s := child.Range(); s.Contains(offset) && (inner == nil || s.Start < offset) {
				inner = child
			}
		})
		if inner == nil {
			return n
		}
		n = inner
	}
}
