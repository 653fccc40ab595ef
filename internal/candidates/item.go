// Package candidates has the items of a completion list, and ranks them against what is typed. It knows
// no language.
package candidates

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Result is the candidates at a cursor, best first.
type Result struct {
	Items []Item
	// Incomplete says that the list was cut short, so the editor must ask again as the user types on.
	Incomplete bool
}

// Item is one candidate.
type Item struct {
	Label  string
	Kind   Kind
	Detail string // one short line, such as "str, required"
	// Filter is what the editor should match the text of Span against.
	Filter     string
	Deprecated bool
	// Span is the text that accepting replaces. It ends at the cursor and lies on one line.
	Span text.Span
	// ReplaceEnd is the end of the word under the cursor, for editors that overwrite it.
	ReplaceEnd int
	Text       string // what to insert, as plain text
	Snippet    string // the same with tab stops, in the snippet syntax of LSP; empty when it has none
	// HasValues is set for a key or a keyword whose value is yet to be typed, and reports whether there are
	// values to offer for it. It may read documentation.
	HasValues func() bool
	// Doc is the handle that docs.Describe turns into documentation.
	Doc docs.Subject
	// Describe stands in for Doc where the item is a name of the project's own. It may be nil.
	Describe func(plain bool) string
}

// Kind says what an Item is.
type Kind uint8

// The kinds of Item.
const (
	Module     Kind = iota
	Resource        // a resource class
	Function        // a provider function, or a method
	Class           // an Args class, a TypedDict or an output class
	Enum            // an enum class
	EnumMember      // one of its members
	Keyword         // a keyword argument
	Key             // a dict key
	Output          // an attribute of a resource or of a result
	Value           // a string, a boolean or a property path
	Template        // a resource or an object with its required fields
)

// OfField returns f under label, which is one of its spellings.
func OfField(f catalog.Field, kind Kind, label string) Candidate {
	c := Candidate{Alias: f.Name, Priority: 1, Item: Item{
		Label: label, Kind: kind, Detail: f.Type.String(), Deprecated: f.Deprecated != "", Doc: docs.FieldSubject(f),
	}}
	if label == f.Name {
		c.Alias = f.Wire
	}
	if docs.Status(f) == "required" && kind != Value {
		c.Priority = 0
		c.Detail += ", required"
	}
	if f.Secret {
		c.Detail += ", secret"
	}
	// What only the prose says is in the documentation, which is not read for a whole list.
	if f.Replaces && f.Owner.Role != catalog.Output {
		c.Detail += ", changing this replaces the resource"
	}
	return c
}

// HasValues returns the Item.HasValues of f.
func HasValues(f catalog.Field) func() bool {
	return func() bool { return len(docs.Choices(f.Type, f.Property)) > 0 }
}
