package docs

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// maxURNs is how many a hover lists.
const maxURNs = 10

// URNs describes the URNs that a name or a type token is in, each with its unknown parts in braces.
func URNs(urns []string, plain bool) string {
	title := "URN"
	if len(urns) > 1 {
		title = fmt.Sprintf("%d URNs", len(urns))
	}
	shown := make([]string, min(len(urns), maxURNs))
	for i := range shown {
		shown[i] = doctext.OneLine(urns[i])
	}
	list := strings.Join(shown, "\n")
	doc := doctext.Doc{doctext.Line(doctext.Bold(title)), doctext.Source("text", list)}
	if more := len(urns) - len(shown); more > 0 {
		doc = append(doc, doctext.Line(doctext.Text(fmt.Sprintf("And %d more.", more))))
	}
	if strings.Contains(list, "{}") {
		doc = append(doc, doctext.Line(doctext.Code("{}"), doctext.Text(" is known only when the program runs.")))
	}
	return doc.Render(plain)
}
