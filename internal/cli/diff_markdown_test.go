package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

func TestProseStaysText(t *testing.T) {
	for text, want := range map[string]string{
		`It is "gone" (since 1.2).`:     `It is "gone" (since 1.2).`,
		"<img src=x> [a](b) ![c](d)":    "`<img` `src=x>` `[a](b)` `![c](d)`",
		"@team, #1, :+1: and GH-2":      "`@team`, `#1`, `:+1`: and `GH-2`",
		"1. a\n# b ``c` https://d.test": "`1`. `a\\n#` b ``` ``c` ``` `https://d.test`",
	} {
		if got := prose(text); got != want {
			t.Errorf("prose(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	var report diffReport
	for i := range 10_000 {
		report.Changes = append(report.Changes, upgrade.Change{Kind: upgrade.ResourceAdded, Name: fmt.Sprint("acme.Shed", i)})
	}
	text := report.markdown(true)
	if want := fmt.Sprintf("And %d more", 10_000-strings.Count(text, "\n- ")); len(text) > 65_536 || !strings.Contains(text, want) {
		t.Errorf("%d bytes, ending in %q; want %q", len(text), text[len(text)-80:], want)
	}
}
