// Package navigate answers the editor's questions about calls and places: signature help,
// definitions in the SDK, and the resources of a file.
package navigate

import "github.com/infra-lsp/infra-lsp/internal/text"

// Signature is the parameters of the call around a cursor.
type Signature struct {
	Label  string
	Doc    string // Markdown, or plain text with docs.Options.Plain
	Params []Param
	Active int // index into Params; -1 when the cursor is at none of them
}

// Param is one parameter of a Signature.
type Param struct {
	Span text.Span // its bytes in Signature.Label
	Doc  string    // filled for the active parameter alone
}

// Target is the declaration of the code in Origin.
type Target struct {
	Origin text.Span
	Path   string
	// Line counts from 0. Column and EndColumn are byte offsets into LineText, which lets the caller
	// convert them without reading an SDK's large file again.
	Line, Column, EndColumn int
	LineText                string
}

// Symbol is a resource that a file declares.
type Symbol struct {
	Name      string    // its Pulumi name, as written
	Detail    string    // its type, and the variable that holds it
	Component bool      // a ComponentResource class of the user's, with its resources as Children
	Value     bool      // no resource, but a variable, a config key or an output of a YAML program
	Span      text.Span // the whole call or class
	Selection text.Span // the name, inside Span
	Children  []Symbol
}
