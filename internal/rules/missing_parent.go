package rules

import (
	"github.com/infra-lsp/infra-lsp/internal/finding"
)

// missingParents finds a resource that a component's constructor makes without the option parent. Its fix
// needs an alias and a look at every program, so an editor gets it as an action of its own.
func missingParents(p *Pass) {
	for _, r := range p.Program.Resources {
		// A class of the program that passes no options on would not heed a parent.
		if r.Within == nil || r.Read || isProvider(r) || r.Type == nil && r.Options == nil {
			continue
		}
		if !r.Options.Option("parent").IsAbsent() || r.Options != nil && !isExact(&r.Site) {
			p.Allow(r.Made)
			continue
		}
		f := p.Report(r.Made, "%s makes this %s without the option \"parent\", so it inherits no provider or protection, and is not waited for with the component.",
			className(r.Within), className(r))
		f.Head = true
		meant, _ := ProviderOf(r.Within, packageName(r))
		if own, certain := ProviderOf(r, packageName(r)); meant != nil && own == nil && certain {
			f.Severity = finding.Warning
			f.Message += " It gets the default provider in place of the component's."
			f.Relate(meant.At, "The component's provider is made here.")
		}
		f.Message += " If it is deployed already, add an alias with the parent."
	}
}
