package lint

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// deprecatedNames finds the resources, functions and outputs that the SDK marks as deprecated.
func deprecatedNames(p *pass) {
	isDeprecated := func(property *catalog.Property) bool { return property != nil && property.Deprecated != "" }
	for _, e := range p.Reads {
		attribute, isAttribute := e.(*syntax.Attribute)
		if _, isName := e.(*syntax.Name); !isName && !isAttribute {
			continue
		}
		at := e.Range()
		if isAttribute {
			at = attribute.Attr.Span
			if outputs, only := OutputsAt(p.r, attribute.Value); only && len(outputs) == 1 && isDeprecated(outputs[0].ByName(attribute.Attr.Text)) {
				p.reportDeprecated(at, attribute.Attr.Text, outputs[0].ByName(attribute.Attr.Text).Deprecated)
			}
		}
		if m, ok := p.r.Value(e).(eval.Member); ok && m.Declared().Deprecated != "" {
			p.reportDeprecated(at, m.Declared().Name, m.Declared().Deprecated)
		}
	}
}

func (p *pass) reportDeprecated(at text.Span, name, reason string) {
	p.report(at, "%s", rules.Deprecation(name, reason)).Deprecated = true
}
