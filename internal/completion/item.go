// Package completion lists what can be typed at a cursor. It works in two steps: it classifies the
// cursor into a context, then lists and ranks the candidates of that context.
package completion

import (
	"github.com/infra-lsp/infra-lsp/internal/hover"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Options are the settings that bear on completion.
type Options struct {
	// SnakeKeys is the configured key style. The spelling of the enclosing dicts outranks it.
	SnakeKeys bool
	// Trigger is the character whose typing caused the request, or "" when the user asked or typed a letter.
	Trigger string
}

// TriggerCharacters returns the characters after which an editor should ask for completions.
func TriggerCharacters() []string { return []string{".", `"`, "'"} }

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
	// Doc is the handle that hover.Describe turns into documentation.
	Doc hover.Subject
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
