package rules

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// unknownActions finds an action in a policy that its service lacks. The list of actions goes out of date, so
// only what looks like a typo is a warning.
func unknownActions(p *Pass) {
	eachDocument(p, nil, func(d documentPart, _ bool) bool {
		if action, known := d.Value.Constant(); known && d.shape.Words != nil && !d.Value.Secret && action != "*" {
			checkAction(p, d.pathEnd, action, d.shape.Words)
		}
		return true
	})
}

func checkAction(p *Pass, e pathEnd, action string, actions *knowledge.Words) {
	service, name, ok := strings.Cut(action, ":")
	if !ok {
		p.reportEnd(e, "The action %q must start with its service and a colon. The deployment fails.", action).Severity = finding.Error
		return
	}
	if strings.Contains(service, "*") || actions.Matching(service, name) != nil {
		return
	}
	f := p.reportEnd(e, "%q is no action that infra-lsp knows, and would cover nothing.", action)
	if meant := meantAction(service, name, actions); meant != "" {
		f.Message += " Did you mean " + quoted(meant) + "?"
		offerText(f, e, meant)
	} else {
		f.Severity = finding.Information
	}
}

// meantAction returns the known action that is a typo away, or "".
func meantAction(service, name string, actions *knowledge.Words) string {
	if actions.Title(service) == "" {
		for _, near := range actions.Prefixes() {
			if suggest.FoldedDistance(service, near) <= 1 && !strings.Contains(name, "*") && actions.Matching(near, name) != nil {
				return near + ":" + name
			}
		}
		return ""
	}
	var names []string
	for _, word := range actions.Under(service) {
		names = append(names, word.Name)
	}
	// Two edits turn one verb into another, as Get into Put.
	if near, ok := suggest.Best(name, names); ok && !strings.ContainsAny(name, "*?") && suggest.FoldedDistance(name, near) <= 1 {
		return service + ":" + near
	}
	return ""
}
