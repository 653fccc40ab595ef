package syntax

import (
	"cmp"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// AddImport returns the edit that puts statement on a line of its own, after the last top-level
// import that comes before use, or else before the top-level statement that holds use.
func AddImport(m *Module, statement string, use Node) text.Edit {
	at, newline := 0, "\n"
	if i := strings.IndexAny(m.Source, "\r\n"); i >= 0 {
		newline = m.Source[i:text.NextLineStart(m.Source, i)]
	}
	// Semicolons, backslashes and brackets join lines, and nothing can go between those.
	line, end, imports := 0, 0, false
	for _, stmt := range m.Body {
		for gap := NewTokenizer(m.Source[:stmt.Range().Start], end); gap.Offset() < stmt.Range().Start; {
			if token := gap.Next(); token.Kind == TokenNewline {
				if line = token.End; imports {
					at, imports = line, false
				}
			}
		}
		if end = stmt.Range().End; end >= use.Range().End {
			break
		}
		_, isImport := stmt.(*Import)
		imports = imports || isImport
	}
	at = cmp.Or(at, line)
	return text.Edit{Span: Span{Start: at, End: at}, Text: statement + newline}
}
