package lsptest

import (
	"encoding/json"
	"strings"

	"go.lsp.dev/protocol"
)

// Rich returns the capabilities of an editor that has every feature the server uses, but for pull
// diagnostics. Use With and Without to vary them.
func Rich() Object {
	c := Object{}
	for _, path := range []string{
		"workspace.applyEdit", "workspace.configuration", "workspace.workspaceFolders", "workspace.workspaceEdit.documentChanges",
		"window.workDoneProgress", "experimental.infraLspStatus",
		"textDocument.completion.completionItem.snippetSupport", "textDocument.completion.completionItem.insertReplaceSupport",
		"textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport",
		"textDocument.definition.linkSupport", "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport",
		"textDocument.codeAction.disabledSupport", "textDocument.codeAction.dataSupport", "textDocument.rename.prepareSupport",
		"textDocument.codeAction.isPreferredSupport",
	} {
		With(c, path, true)
	}
	for _, path := range []string{
		"textDocument.completion.completionItem.documentationFormat", "textDocument.hover.contentFormat",
		"textDocument.signatureHelp.signatureInformation.documentationFormat",
	} {
		With(c, path, []string{"markdown", "plaintext"})
	}
	kinds := make([]int, 26)
	for i := range kinds {
		kinds[i] = i + 1
	}
	for _, path := range []string{"textDocument.completion.completionItemKind", "textDocument.documentSymbol.symbolKind", "workspace.symbol.symbolKind"} {
		With(c, path+".valueSet", kinds)
	}
	With(c, "textDocument.publishDiagnostics.tagSupport.valueSet", []int{1, 2})
	With(c, "textDocument.completion.completionItem.tagSupport.valueSet", []int{1})
	return With(c, "textDocument.codeAction.resolveSupport.properties", []string{"edit"})
}

// With sets the value at a dotted path of o, and returns o.
func With(o Object, path string, value any) Object {
	key, rest, deeper := strings.Cut(path, ".")
	if deeper {
		inner, ok := o[key].(Object)
		if !ok {
			inner = Object{}
		}
		value = With(inner, rest, value)
	}
	o[key] = value
	return o
}

// Without clears the value at a dotted path of o, and returns o.
func Without(o Object, path string) Object { return With(o, path, nil) }

// WorkspaceEdit is the protocol's, with URIs as they were spelled.
type WorkspaceEdit struct {
	Changes         map[string][]protocol.TextEdit
	DocumentChanges []DocumentChange
}

// DocumentChange is the edits to one document.
type DocumentChange struct {
	TextDocument VersionedDocument
	Edits        []protocol.TextEdit
}

// VersionedDocument has no version if it is not open.
type VersionedDocument struct {
	URI     string
	Version *int
}

// CompletionItem is the protocol's. Its edit has either Range, or Insert and Replace.
type CompletionItem struct {
	Label, Detail, SortText, FilterText string
	Kind, InsertTextFormat              int
	Tags                                []int
	Documentation                       any
	TextEdit                            struct {
		NewText                string
		Range, Insert, Replace *protocol.Range
	}
	Data json.RawMessage
}

// Complete returns the items at a byte offset. The trigger is the character just typed, or "".
func (c *Client) Complete(uri string, offset int, trigger string) []CompletionItem {
	c.t.Helper()
	params := c.At(uri, offset)
	if trigger != "" {
		params["context"] = Object{"triggerKind": 2, "triggerCharacter": trigger}
	}
	var list struct{ Items []CompletionItem }
	c.Ask("textDocument/completion", params, &list)
	return list.Items
}

// Hover is the protocol's.
type Hover struct {
	Contents struct{ Kind, Value string }
	Range    protocol.Range
}

// Hover returns the hover at a byte offset, or nil.
func (c *Client) Hover(uri string, offset int) (hover *Hover) {
	c.t.Helper()
	c.Ask("textDocument/hover", c.At(uri, offset), &hover)
	return hover
}

// Location is the protocol's, with its URI as it was spelled.
type Location struct {
	URI   string
	Range protocol.Range
}

// References returns the places of the name at a byte offset, with its definitions.
func (c *Client) References(uri string, offset int) (found []Location) {
	c.t.Helper()
	c.Ask("textDocument/references", With(c.At(uri, offset), "context.includeDeclaration", true), &found)
	return found
}

// Rename returns the edit that renames what is at a byte offset, or nil if that is not the server's to rename.
func (c *Client) Rename(uri string, offset int, to string) (edit *WorkspaceEdit, err error) {
	err = c.Call("textDocument/rename", With(c.At(uri, offset), "newName", to), &edit)
	return edit, err
}

// Diagnostic is the protocol's.
type Diagnostic struct {
	Range    protocol.Range `json:"range"`
	Severity int            `json:"severity"`
	Code     string         `json:"code"`
	Source   string         `json:"source"`
	Message  string         `json:"message"`
	Tags     []int          `json:"tags"`
}

// Published is the params of textDocument/publishDiagnostics.
type Published struct {
	URI         string
	Version     int
	Diagnostics []Diagnostic
}

// Diagnostics waits for diagnostics to be published for a buffer's current version.
func (c *Client) Diagnostics(uri string) []Diagnostic {
	c.t.Helper()
	version := c.Version(uri)
	return Await(c, "textDocument/publishDiagnostics", func(p Published) bool { return p.URI == uri && p.Version == version }).Diagnostics
}

// CodeAction is the protocol's.
type CodeAction struct {
	Title, Kind string
	IsPreferred bool
	Disabled    *struct{ Reason string }
	Diagnostics []Diagnostic
	Edit        *WorkspaceEdit
	Data        json.RawMessage
}

// Actions returns the code actions for the bytes [start, end), of the given kinds or of all.
func (c *Client) Actions(uri string, start, end int, only ...string) (actions []CodeAction) {
	c.t.Helper()
	context := Object{"diagnostics": []Diagnostic{}}
	if len(only) > 0 {
		context["only"] = only
	}
	c.Ask("textDocument/codeAction", Object{"textDocument": Object{"uri": uri}, "range": c.Range(uri, start, end), "context": context}, &actions)
	return actions
}

// Resolve returns the edit of an action, and asks the server for it if it did not come with one.
func (c *Client) Resolve(a CodeAction) (*WorkspaceEdit, error) {
	if a.Edit != nil {
		return a.Edit, nil
	}
	err := c.Call("codeAction/resolve", Object{"title": a.Title, "kind": a.Kind, "data": a.Data}, &a)
	return a.Edit, err
}

// Command runs one of the server's commands.
func (c *Client) Command(name string, result any, arguments ...any) error {
	return c.Call("workspace/executeCommand", Object{"command": name, "arguments": arguments}, result)
}
