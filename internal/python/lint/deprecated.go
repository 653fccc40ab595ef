package lint

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// deprecations finds the resources, functions, inputs and outputs that the SDK marks as deprecated.
func deprecations(p *pass) {
	isDeprecated := func(property *catalog.Property) bool { return property != nil && property.Deprecated != "" }
	for _, rec := range p.records {
		for _, f := range rec.Fields {
			if all(f.Properties, isDeprecated) {
				p.reportDeprecated(f.Span, f.Name, f.Properties[0].Deprecated)
			}
		}
	}
	for _, e := range p.reads {
		attribute, isAttribute := e.(*syntax.Attribute)
		if _, isName := e.(*syntax.Name); !isName && !isAttribute {
			continue
		}
		at := e.Range()
		if isAttribute {
			at = attribute.Attr.Span
			if outputs, only := p.outputsAt(attribute.Value); only && len(outputs) == 1 && isDeprecated(outputs[0].ByName(attribute.Attr.Text)) {
				p.reportDeprecated(at, attribute.Attr.Text, outputs[0].ByName(attribute.Attr.Text).Deprecated)
			}
		}
		if m, ok := p.r.Value(e).(eval.Member); ok && m.Declared().Deprecated != "" {
			p.reportDeprecated(at, m.Declared().Name, m.Declared().Deprecated)
		}
	}
}

// maxReason is how many characters of an SDK's message a finding repeats.
const maxReason = 400

func (p *pass) reportDeprecated(at text.Span, name, reason string) {
	reason = doctext.Shorten(strings.Join(strings.Fields(doctext.Clean(reason).Plain(0)), " "), maxReason)
	p.report(at, "%s is deprecated: %s", quoted(name), reason).Deprecated = true
}
