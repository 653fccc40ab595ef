package outputs

import (
	"regexp"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

// readsOutputs matches a text that reads some stack's outputs: with the command line, as a step of a workflow, with
// the Automation API, or with a StackReference in any language.
var readsOutputs = regexp.MustCompile(`(?i)stack["',\s]+output|pulumi/actions|StackReference|pulumi-stacks|pulumi[./]automation|/auto"`)

// Mention returns where a script, or a program that is not evaluated, may read s.
func (s Symbol) Mention(source string) (text.Span, bool) {
	if !strings.Contains(source, s.Path[0]) || !readsOutputs.MatchString(source) {
		return text.Span{}, false
	}
	var found []int
	for _, name := range []string{s.Path[0], s.Name()} {
		// In a script, a name is an argument, a string, or a step of a path such as .vpc.id or outputs["vpc"].
		word := regexp.MustCompile(`(?m)(?:["'.]|output\b.*[ \t])(` + regexp.QuoteMeta(name) + `)(?:[^\w-]|$)`)
		if found = word.FindStringSubmatchIndex(source); found == nil {
			return text.Span{}, false
		}
	}
	return text.Span{Start: found[2], End: found[3]}, true
}
