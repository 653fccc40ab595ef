package rules

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// prose is what only a property's documentation says.
type prose struct {
	outputOnly bool
	takesText  bool // its string is a document, such as JSON
}

// proseCache spares each keystroke from reading the SDK's files again. An entry goes with its catalog.
var proseCache memo.Weak[catalog.Property, *prose]

func proseOf(property *catalog.Property) *prose { return proseCache.Get(property, readProse) }

func readProse(property *catalog.Property) *prose {
	text := property.Doc.Text()
	found := &prose{outputOnly: strings.HasPrefix(strings.TrimSpace(text), "(Output)") && !property.Required, takesText: text == ""}
	lower := strings.ToLower(property.Name + " " + text)
	for _, word := range []string{"json", "yaml", "policy", "document", "contents of"} {
		found.takesText = found.takesText || strings.Contains(lower, word)
	}
	return found
}
