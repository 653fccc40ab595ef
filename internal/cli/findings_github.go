package cli

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// printAnnotations writes findings, and what could not be done, as GitHub Actions workflow commands.
func (r *Run) printAnnotations(findings []Finding) {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	annotate := func(level, title string, at Place, extent, message string) {
		properties := "title=" + property.Replace(title)
		if at.Path != "" {
			properties += ",file=" + property.Replace(terminal.Line(at.Path))
		}
		if at.Line > 0 {
			properties += fmt.Sprintf(",line=%d%s", at.Line, extent)
		}
		r.Out.Printf("::%s %s::%s\n", level, properties, data.Replace(terminal.Line(message)))
	}
	for _, m := range r.messagesFromRoot() {
		annotate(m.level, "infra-lsp", m.Place, "", m.Message.Message)
	}
	for _, f := range r.findingsFromRoot(findings) {
		extent := fmt.Sprintf(",endLine=%d", f.EndLine)
		if f.EndLine == f.Line { // GitHub takes columns only within one line
			extent += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.EndColumn)
		}
		annotate([...]string{"error", "warning", "notice", "notice"}[f.severity], "infra-lsp ("+f.Rule+")", f.Place, extent, f.Message)
	}
}
