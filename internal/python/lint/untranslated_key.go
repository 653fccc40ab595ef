package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
)

// untranslatedKeys finds snake_case under Provider(...) and in unions.
func untranslatedKeys(p *pass) {
	for _, rec := range p.records {
		i := slices.IndexFunc(rec.Places, isUntranslated)
		if i < 0 || rec.Callee != nil {
			continue
		}
		where := "in a union"
		if rec.Places[i].Provider {
			where = "in a provider's settings"
		}
		for _, f := range rec.Fields {
			if all(f.Properties, func(property *catalog.Property) bool {
				return f.Name != property.Wire && !strings.Contains(f.Name, "-")
			}) {
				wire := f.Properties[0].Wire
				found := p.report(f.Span, "%s may be sent as it is written %s. The provider expects %s.", quoted(f.Name), where, quoted(wire))
				if f.Text.End > 0 {
					offer(found, "Change to "+quoted(wire), replace(f.Text, wire))
				}
			}
		}
	}
}

// isUntranslated leaves out a function's arguments, where the SDKs' own examples use snake_case.
func isUntranslated(place eval.Place) bool {
	return place.Root != nil && !place.Translated && !place.Keywords && place.Callee.Kind != eval.FunctionCall
}
