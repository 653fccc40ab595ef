package rules

import (
	"runtime"
	"strings"
	"sync"
	"weak"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// prose is what only a property's documentation says.
type prose struct {
	outputOnly bool
	takesText  bool // its string is a document, such as JSON
}

// proseCache spares each keystroke from reading the SDK's files again. An entry goes with its catalog.
var proseCache sync.Map // weak.Pointer[catalog.Property] → *prose

func proseOf(property *catalog.Property) *prose {
	key := weak.Make(property)
	found, ok := proseCache.Load(key)
	if !ok {
		if found, ok = proseCache.LoadOrStore(key, readProse(property)); !ok {
			runtime.AddCleanup(property, proseCache.Delete, any(key))
		}
	}
	return found.(*prose)
}

func readProse(property *catalog.Property) *prose {
	text := property.Doc.Text()
	found := &prose{outputOnly: strings.HasPrefix(strings.TrimSpace(text), "(Output)") && !property.Required, takesText: text == ""}
	lower := strings.ToLower(property.Name + " " + text)
	for _, word := range []string{"json", "yaml", "policy", "document", "contents of"} {
		found.takesText = found.takesText || strings.Contains(lower, word)
	}
	return found
}
