package rules

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/lists"
)

// deprecatedInputs finds the inputs that the SDK marks as deprecated. Names and outputs are the language's to find.
func deprecatedInputs(p *Pass) {
	for _, e := range p.Entries {
		if lists.All(e.Properties, func(property *catalog.Property) bool { return property.Deprecated != "" }) {
			p.ReportKey(e, "%s", Deprecation(e.Key, e.Property().Deprecated)).Deprecated = true
		}
	}
}

// maxReason is how many characters of an SDK's message a finding repeats.
const maxReason = 400

// Deprecation returns the message for a use of name, which the SDK deprecates for a reason.
func Deprecation(name, reason string) string {
	return quoted(name) + " is deprecated: " + doctext.Shorten(strings.Join(strings.Fields(doctext.Clean(reason).Plain(0)), " "), maxReason)
}
