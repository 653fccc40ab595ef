package ide

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// Trigger is the character that opens a reference, after which an editor should ask for completions.
const Trigger = "{"

// placeholder is put in at the cursor, so that there is a word there even where nothing is typed.
const placeholder = "x"

// Cursor is a place in a program that is being typed. Its Program has a placeholder there.
type Cursor struct {
	*yamlprogram.Program
	Offset int
	Node   *yaml.Node // the scalar around it, or nil
}

// CursorAt reads the program again for the cursor at offset.
func CursorAt(p *yamlprogram.Program, offset int) *Cursor {
	source := p.Source
	source.Text = source.Text[:offset] + placeholder + source.Text[offset:]
	c := &Cursor{Program: yamlprogram.Read(source), Offset: offset}
	if n := ScalarAt(c.Program, offset); n != nil && offset < n.Span.End {
		c.Node = n
	}
	return c
}

// Complete lists what can be typed at the cursor, best first.
func (c *Cursor) Complete() candidates.Result {
	n := c.Node
	if n == nil {
		return candidates.Result{}
	}
	if use, i := StepAt(c.Program, c.Offset); use != nil {
		return c.Rank(use.Steps[i].Span, c.steps(use, i))
	}
	typed := c.Text[n.Span.Start:c.Offset]
	if n.Style == yaml.Block || strings.ContainsAny(typed, "\r\n") {
		return candidates.Result{}
	}
	if isKey(c.Program, n) {
		return c.rankKeys(placeOf(c.Program, c.ParentOf(n).Node), c.ParentOf(n).Node)
	}
	at := placeOf(c.Program, n)
	switch at.role {
	case resourceToken, functionToken:
		return c.tokens(at.role, "")
	case propertyPath:
		return c.paths(at)
	}
	if values := c.values(at); len(values) > 0 || !c.mayBeFirstKey() {
		return c.Rank(n.Span, values)
	}
	return c.rankKeys(at, nil)
}

// mayBeFirstKey reports whether the scalar at the cursor starts its line or its item, so that a colon would make a mapping of it.
func (c *Cursor) mayBeFirstKey() bool {
	return c.Node.Style == yaml.Plain && strings.Trim(c.beforeOnLine(), " \t-") == ""
}

// beforeOnLine returns the text between the start of its line and the scalar at the cursor.
func (c *Cursor) beforeOnLine() string {
	before := strings.TrimPrefix(c.Text[:c.Node.Span.Start], "\uFEFF")
	return before[strings.LastIndexAny(before, "\r\n")+1:]
}

// Rank sorts the candidates for a word that holds the placeholder.
func (c *Cursor) Rank(word text.Span, listed []candidates.Candidate) candidates.Result {
	typed := text.Span{Start: word.Start, End: c.Offset}
	query := c.Text[typed.Start:typed.End]
	end := min(word.End, text.LineEnd(c.Text, c.Offset)) - len(placeholder)
	return candidates.Finish(query, typed, end, candidates.Sort(query, listed))
}
