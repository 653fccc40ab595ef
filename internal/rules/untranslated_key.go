package rules

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
)

// untranslatedKeys finds snake_case under Provider(...) and in unions.
func untranslatedKeys(p *Pass) {
	for _, e := range p.Entries {
		if !e.Owner.isUntranslated() || strings.Contains(e.Key, "-") || !lists.All(e.Properties, func(property *catalog.Property) bool { return e.Key != property.Wire }) {
			continue
		}
		where, wire := "in a union", e.Property().Wire
		if e.Owner.Translation == InProvider {
			where = "in a provider's settings"
		}
		f := p.ReportKey(e, "%q may be sent as it is written %s. The provider expects %q.", e.Key, where, wire)
		f.Offer("Change to "+quoted(wire), RenameKey{e.Field, wire})
	}
}
