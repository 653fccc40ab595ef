// Package finding has what a rule reports, in any language.
package finding

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Severity is how much a Finding matters.
type Severity uint8

// The severities, worst first. Errors and warnings fail a check.
const (
	Error Severity = iota
	Warning
	Information
	Hint
)

var severityNames = []string{"error", "warning", "information", "hint"}

// String returns the severity's name in reports.
func (s Severity) String() string { return severityNames[s] }

// ParseSeverity returns the severity with this name.
func ParseSeverity(name string) (Severity, bool) {
	i := slices.Index(severityNames, name)
	return Severity(max(i, 0)), i >= 0
}

// Finding is something to mark in a file.
type Finding struct {
	Span       text.Span
	Rule       string
	Severity   Severity
	Message    string
	Deprecated bool  // an editor strikes it through
	Fixes      []Fix // best first
	Related    []Related
}

// Related is another place that a Finding is about, in any file.
type Related struct {
	Path    string
	Span    text.Span
	Message string
}

// Fix is edits to the file of its Finding.
type Fix struct {
	Title string
	// Safe means that it does not change what is deployed, so it may be applied unasked.
	Safe bool
	// Manual means that only a person may choose it: it leaves a value to fill in, or rests on a doubtful SDK.
	Manual bool
	Edits  []text.Edit
}
