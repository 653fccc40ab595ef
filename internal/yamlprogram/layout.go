package yamlprogram

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// outer returns the text of a node with its quotes or brackets.
func (p *Program) outer(n *yaml.Node) text.Span {
	span := n.Span
	var last *yaml.Node
	switch {
	case n.Style == yaml.Quoted:
		return text.Span{Start: span.Start - 1, End: min(span.End+1, len(p.Text))}
	case len(n.Items) > 0:
		last = n.Items[len(n.Items)-1]
	case len(n.Pairs) > 0:
		last = cmp.Or(n.Pairs[len(n.Pairs)-1].Value, n.Pairs[len(n.Pairs)-1].Key)
	}
	if span.End = max(span.Start, span.End); last != nil {
		span.End = max(span.Start, p.outer(last).End)
	}
	if n.Style != yaml.Flow || span.Start == len(p.Text) || !strings.Contains("[{", p.Text[span.Start:span.Start+1]) {
		return span
	}
	for at := max(span.End, span.Start+1); at < len(p.Text); at++ {
		switch c := p.Text[at]; {
		case c == ']' || c == '}':
			return text.Span{Start: span.Start, End: at + 1}
		case c == '#':
			at = text.LineEnd(p.Text, at)
		case c > ' ' && c != ',' && c != ':':
			return span // The bracket is not closed.
		}
	}
	return span
}

// IsJSON reports whether the file must stay JSON.
func (p *Program) IsJSON() bool { return filepath.Ext(p.Path) == ".json" }

// InBrackets reports whether n is within a collection in brackets.
func (p *Program) InBrackets(n *yaml.Node) bool {
	parent := p.parents[n]
	return parent.Node != nil && parent.Style == yaml.Flow
}

func doubleQuoted(s string) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // Any string has a JSON text, which is YAML too.
	return strings.TrimSuffix(b.String(), "\n")
}

// Scalar writes a string, in quotes if it needs them.
func (p *Program) Scalar(s string, inBrackets bool) string {
	if !p.IsJSON() && s != "" && !strings.ContainsAny(s, "\r\n") && (!inBrackets || !strings.ContainsAny(s, "[]{},")) {
		// In quotes also what YAML 1.1 takes for a boolean, as other tools may.
		if n := yaml.Parse("k: " + s).Root.Get("k"); n != nil && n.Tag == "!!str" && n.Style == yaml.Plain && n.Value == s &&
			!slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(s)) {
			return s
		}
	}
	return doubleQuoted(s)
}

// Rewrite returns the edit that gives a scalar another text, in the same quotes if it can.
func (p *Program) Rewrite(n *yaml.Node, s string) text.Edit {
	switch {
	case n.Style != yaml.Quoted:
		return text.Edit{Span: n.Span, Text: p.Scalar(s, p.InBrackets(n))}
	case !strings.ContainsAny(s, "\"'\\\r\n"):
		return text.Edit{Span: n.Span, Text: s}
	}
	return text.Edit{Span: p.outer(n), Text: doubleQuoted(s)}
}

// Newline returns the line end that the file uses.
func (p *Program) Newline() string {
	end := text.LineEnd(p.Text, 0)
	return cmp.Or(p.Text[end:end+text.NewlineLen(p.Text, end)], "\n")
}

func (p *Program) lineStart(offset int) int {
	return max(strings.LastIndexAny(p.Text[:offset], "\r\n")+1, len(p.Text)-len(strings.TrimPrefix(p.Text, "\uFEFF")))
}

// isOnLine reports whether two offsets are on one line.
func (p *Program) isOnLine(a, b int) bool {
	return !strings.ContainsAny(p.Text[min(a, b):max(a, b)], "\r\n")
}

// Margin returns the spaces that lead to the column of a key or an item.
func (p *Program) Margin(n *yaml.Node) string {
	start := p.outer(n).Start
	return strings.Repeat(" ", max(0, start-p.lineStart(start)))
}

// Indent returns one level of the file's indentation.
func (p *Program) Indent() string {
	for _, d := range p.Definitions {
		if margin := p.Margin(d.Key); margin != "" && !p.InBrackets(d.Key) {
			return margin
		}
	}
	return "  "
}

// Entry is a key to add, with the text of its value or with entries under it.
type Entry struct {
	Key, Value string
	Entries    []Entry
}

// AddEntries returns the edits that add entries to a mapping or to an empty value, or nil if n is neither. They go after
// the key that is named, or else at the end; but before an entry that ends in a block of text which a line end would change.
func (p *Program) AddEntries(n *yaml.Node, after string, entries ...Entry) []text.Edit {
	switch {
	case n == nil:
		return nil
	case n.Kind == yaml.Null && n.Span.Start == n.Span.End && p.parents[n].Key != nil && !p.InBrackets(n):
		return []text.Edit{insert(text.LineEnd(p.Text, n.Span.Start), p.indented(entries, p.Margin(p.parents[n].Key)+p.Indent()))}
	case n.Kind != yaml.Mapping:
		return nil
	case len(n.Pairs) == 0:
		return []text.Edit{{Span: p.outer(n), Text: "{" + p.inBrackets(entries) + "}"}}
	}
	last := cmp.Or(Lookup(n, after), n.Pairs[len(n.Pairs)-1])
	end := p.Extent(last).End
	if n.Style != yaml.Flow {
		margin := p.Margin(last.Key)
		if p.endsInOpenText(last.Value) {
			lead := p.Newline() + margin
			return []text.Edit{insert(p.outer(last.Key).Start, strings.TrimPrefix(p.indented(entries, margin), lead)+lead)}
		}
		return []text.Edit{insert(text.LineEnd(p.Text, end), p.indented(entries, margin))}
	}
	gap := " "
	if start := p.outer(last.Key).Start; strings.TrimSpace(p.Text[p.lineStart(start):start]) == "" {
		gap = p.Newline() + p.Text[p.lineStart(start):start]
	}
	return []text.Edit{insert(end, ","+gap+p.inBrackets(entries))}
}

// ReplaceEntry returns the edit that writes entries in place of one whose value is a scalar. It is not ok for any other,
// and for one with a comment inside.
func (p *Program) ReplaceEntry(f *model.Field, entries ...Entry) (edit text.Edit, ok bool) {
	key, value := p.nodeAt(f.KeyAt), p.nodeAt(f.ValueAt)
	if key == nil || value == nil || p.parents[value].Key != key || value.Kind != yaml.Scalar || value.Style == yaml.Block {
		return edit, false
	}
	edit = text.Edit{Span: p.Extent(yaml.Pair{Key: key, Value: value}), Text: p.inBrackets(entries)}
	if !p.InBrackets(key) {
		edit.Text = strings.TrimPrefix(p.indented(entries, p.Margin(key)), p.Newline()+p.Margin(key))
	}
	return edit, !p.hasComment(edit.Span)
}

// endsInOpenText reports whether n ends in a block that keeps its empty lines, or in one at the very end of the file.
func (p *Program) endsInOpenText(n *yaml.Node) bool {
	switch {
	case n == nil:
		return false
	case len(n.Items) > 0:
		return p.endsInOpenText(n.Items[len(n.Items)-1])
	case len(n.Pairs) > 0:
		return p.endsInOpenText(n.Pairs[len(n.Pairs)-1].Value)
	}
	return n.Style == yaml.Block && (strings.HasSuffix(n.Value, "\n\n") || text.LineEnd(p.Text, n.Span.End) == len(p.Text))
}

// indented writes each entry after a line end.
func (p *Program) indented(entries []Entry, margin string) (s string) {
	for _, e := range entries {
		s += strings.TrimRight(p.Newline()+margin+p.Scalar(e.Key, false)+": "+e.Value, " ") + p.indented(e.Entries, margin+p.Indent())
	}
	return s
}

func (p *Program) inBrackets(entries []Entry) string {
	parts := make([]string, len(entries))
	for i, e := range entries {
		parts[i] = p.Scalar(e.Key, true) + ": " + cmp.Or(e.Value, "{"+p.inBrackets(e.Entries)+"}")
	}
	return strings.Join(parts, ", ")
}

// removeEntry deletes the entry of a key, unless that would take a comment with it or leave its mapping empty.
func (p *Program) removeEntry(key *yaml.Node) []text.Edit {
	mapping := p.parents[key].Node
	if mapping == nil || len(mapping.Pairs) < 2 {
		return nil
	}
	i := slices.IndexFunc(mapping.Pairs, func(pair yaml.Pair) bool { return pair.Key == key })
	span := p.Extent(mapping.Pairs[i])
	switch {
	case mapping.Style != yaml.Flow && strings.TrimSpace(p.Text[p.lineStart(span.Start):span.Start]) == "":
		span = text.Span{Start: p.lineStart(span.Start), End: text.NextLineStart(p.Text, span.End)}
	case i+1 < len(mapping.Pairs):
		span.End = p.outer(mapping.Pairs[i+1].Key).Start
	default:
		span.Start = p.Extent(mapping.Pairs[i-1]).End
	}
	if p.hasComment(span) {
		return nil
	}
	return []text.Edit{{Span: span}}
}

func (p *Program) hasComment(span text.Span) bool {
	i, _ := slices.BinarySearchFunc(p.Document.Comments, span.Start, func(c text.Span, start int) int { return c.Start - start })
	return i < len(p.Document.Comments) && p.Document.Comments[i].Start < span.End
}

func (p *Program) wrapInList(n *yaml.Node) []text.Edit {
	if n == nil || n.Style == yaml.Block {
		return nil
	}
	span, key := p.outer(n), p.parents[n].Key
	switch {
	case n.Kind == yaml.Mapping && n.Style != yaml.Flow:
		edits := []text.Edit{insert(span.Start, "- ")}
		for at := text.NextLineStart(p.Text, span.Start); at < span.End; at = text.NextLineStart(p.Text, at) {
			if text.LineEnd(p.Text, at) > at {
				edits = append(edits, insert(at, "  "))
			}
		}
		return edits
	case n.Style == yaml.Plain && n.Kind == yaml.Scalar && key != nil && !p.InBrackets(n) && p.isOnLine(key.Span.Start, span.End):
		gap := text.Span{Start: len(strings.TrimRight(p.Text[:span.Start], " \t")), End: span.Start}
		return []text.Edit{{Span: gap, Text: p.Newline() + p.Margin(key) + p.Indent() + "- "}}
	case n.Style != yaml.Plain || p.InBrackets(n) || n.Kind == yaml.Scalar && !strings.ContainsAny(n.Value, "[]{},"):
		return []text.Edit{insert(span.Start, "["), insert(span.End, "]")}
	}
	return nil
}

func (p *Program) unwrapList(n *yaml.Node) []text.Edit {
	if n == nil || len(n.Items) != 1 || p.parents[n].Key == nil || n.Items[0].Style == yaml.Block {
		return nil
	}
	item := n.Items[0]
	list, inner := p.outer(n), p.outer(item)
	before, after := text.Span{Start: list.Start, End: inner.Start}, text.Span{Start: inner.End, End: list.End}
	if p.hasComment(before) || p.hasComment(after) {
		return nil
	}
	if n.Style == yaml.Flow {
		return []text.Edit{{Span: before}, {Span: after}}
	}
	key := p.parents[n].Key
	if gap := (text.Span{Start: p.outer(key).End, End: inner.Start}); (item.Kind == yaml.Scalar || item.Style == yaml.Flow) && !p.hasComment(gap) {
		return []text.Edit{{Span: gap, Text: ": "}}
	}
	// Its lines move to the column of the dash, unless that is the column of the key.
	width := len(p.Margin(item)) - len(p.Margin(n))
	if len(p.Margin(n)) <= len(p.Margin(key)) || !p.isOnLine(list.Start, inner.Start) {
		return []text.Edit{{Span: text.Span{Start: list.Start, End: list.Start + 1}, Text: " "}}
	}
	edits := []text.Edit{{Span: before}}
	for at := text.NextLineStart(p.Text, inner.Start); at < inner.End; at = text.NextLineStart(p.Text, at) {
		if strings.HasPrefix(p.Text[at:], strings.Repeat(" ", width)) {
			edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + width}})
		}
	}
	return edits
}
