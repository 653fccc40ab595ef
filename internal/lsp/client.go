package lsp

import (
	"encoding/json"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
)

// client is what the client can do, as far as it bears on our answers.
type client struct {
	encoding encoding

	answersConfiguration, registersConfiguration bool
	versionedEdits, progress, status             bool

	snippets, insertReplace, deprecatedTag, deprecatedFlag bool
	completionMarkdown, hoverMarkdown, signatureMarkdown   bool
	labelOffsets, definitionLinks, symbolTree              bool

	lazyActions, disabledActions           bool
	pullsDiagnostics, refreshesDiagnostics bool
	relatedInformation, preparesRename     bool
	refreshesLenses, hidesRefusals         bool

	appliesEdits, preferredActions, deprecatedDiagnostics bool
	suggestsValues                                        bool
	completionKinds, documentSymbolKinds                  valueSet
	workspaceSymbolKinds                                  valueSet
}

// readCapabilities takes a capability that is absent or ill-typed for one that the client lacks.
func readCapabilities(raw json.RawMessage) client {
	var c capabilityTree
	_ = json.Unmarshal(raw, &c.root)
	const item = "textDocument.completion.completionItem."
	const signature = "textDocument.signatureHelp.signatureInformation."
	var encodings []encoding
	for _, name := range c.strings("general.positionEncodings") {
		encodings = append(encodings, encoding(name))
	}
	return client{
		encoding:               chooseEncoding(encodings),
		answersConfiguration:   c.on("workspace.configuration"),
		registersConfiguration: c.on("workspace.didChangeConfiguration.dynamicRegistration"),
		versionedEdits:         c.on("workspace.workspaceEdit.documentChanges"),
		progress:               c.on("window.workDoneProgress"),
		status:                 c.on("experimental.infraLspStatus"),
		snippets:               c.on(item + "snippetSupport"),
		insertReplace:          c.on(item + "insertReplaceSupport"),
		deprecatedTag:          c.valueSet(item + "tagSupport").has(uint32(protocol.CompletionItemTagDeprecated)),
		deprecatedFlag:         c.on(item + "deprecatedSupport"),
		completionMarkdown:     c.prefersMarkdown(item + "documentationFormat"),
		hoverMarkdown:          c.prefersMarkdown("textDocument.hover.contentFormat"),
		signatureMarkdown:      c.prefersMarkdown(signature + "documentationFormat"),
		labelOffsets:           c.on(signature + "parameterInformation.labelOffsetSupport"),
		definitionLinks:        c.on("textDocument.definition.linkSupport"),
		symbolTree:             c.on("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
		preparesRename:         c.on("textDocument.rename.prepareSupport"),
		disabledActions:        c.on("textDocument.codeAction.disabledSupport"),
		lazyActions: c.on("textDocument.codeAction.dataSupport") &&
			slices.Contains(c.strings("textDocument.codeAction.resolveSupport.properties"), "edit"),
		pullsDiagnostics:     c.at("textDocument.diagnostic") != nil,
		relatedInformation:   c.on("textDocument.publishDiagnostics.relatedInformation") || c.on("textDocument.diagnostic.relatedInformation"),
		refreshesLenses:      c.on("workspace.codeLens.refreshSupport"),
		hidesRefusals:        c.on("experimental.infraLspShowRefusals"),
		refreshesDiagnostics: c.on("workspace.diagnostics.refreshSupport"),

		appliesEdits:     c.on("workspace.applyEdit"),
		preferredActions: c.on("textDocument.codeAction.isPreferredSupport"),
		deprecatedDiagnostics: c.valueSet("textDocument.publishDiagnostics.tagSupport").has(uint32(protocol.DiagnosticTagDeprecated)) ||
			c.valueSet("textDocument.diagnostic.tagSupport").has(uint32(protocol.DiagnosticTagDeprecated)),
		suggestsValues:       c.on("experimental.infraLspSuggestValues"),
		completionKinds:      c.valueSet("textDocument.completion.completionItemKind"),
		documentSymbolKinds:  c.valueSet("textDocument.documentSymbol.symbolKind"),
		workspaceSymbolKinds: c.valueSet("workspace.symbol.symbolKind"),
	}
}

// valueSet is the kinds or the tags that a client lists.
type valueSet []any

func (s valueSet) has(value uint32) bool { return slices.Contains(s, any(float64(value))) }

func (c capabilityTree) valueSet(path string) valueSet {
	list, _ := c.at(path + ".valueSet").([]any)
	return list
}

// capabilityTree looks up dotted paths in decoded JSON.
type capabilityTree struct{ root any }

func (c capabilityTree) at(path string) any {
	value := c.root
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

func (c capabilityTree) on(path string) bool { return c.at(path) == true }

func (c capabilityTree) strings(path string) []string {
	list, _ := c.at(path).([]any)
	var texts []string
	for _, value := range list {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// prefersMarkdown reads a list of formats, which is in the order of the client's liking.
func (c capabilityTree) prefersMarkdown(path string) bool {
	formats := c.strings(path)
	markdown, plain := slices.Index(formats, "markdown"), slices.Index(formats, "plaintext")
	return markdown >= 0 && (plain < 0 || markdown < plain)
}
