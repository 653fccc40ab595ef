package yamlprogram

import (
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

func TestAnAddedEntryKeepsABlockOfText(t *testing.T) {
	for _, block := range []string{"|\n      x", "|\n      x\n", ">\n      x", "|+\n      x\n\n\n", "|+\n      x\nnext: 1\n", "|-\n      x"} {
		source := "a:\n  inputs:\n    script: " + block
		p := &Program{Document: yaml.Parse(source)}
		p.Text = source
		edited, err := text.Apply(source, p.AddEntries(p.Document.Root.Get("a"), "", Entry{Key: "options", Entries: []Entry{{Key: "protect", Value: "true"}}}))
		before, after := p.Document.Root.Get("a"), yaml.Parse(edited).Root.Get("a")
		if err != nil || after.Get("options").Get("protect") == nil || after.Get("inputs").Get("script").Value != before.Get("inputs").Get("script").Value {
			t.Errorf("%q becomes %q (%v)", source, edited, err)
		}
	}
}
