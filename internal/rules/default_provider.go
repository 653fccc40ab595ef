package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// packageUse is the resources of one package in a program, by the provider that they get.
type packageUse struct {
	providers, byDefault []*model.Resource
	explicit             map[*model.Resource]*model.Resource // their providers
	uncertain            bool                                // some may get any
}

// defaultProviders finds a resource without the explicit provider of the resources that it builds on, and
// an explicit provider that nothing gets.
func defaultProviders(p *Pass) {
	if !slices.ContainsFunc(p.Program.Resources, isProvider) {
		return
	}
	var uses []*packageUse
	byPackage := map[string]*packageUse{}
	for _, r := range p.Program.Resources {
		pkg := packageName(r)
		if r.Type == nil || pkg == "" {
			continue
		}
		use := byPackage[pkg]
		if use == nil {
			use = &packageUse{explicit: map[*model.Resource]*model.Resource{}}
			byPackage[pkg], uses = use, append(uses, use)
		}
		switch provider, certain := ProviderOf(r, pkg); {
		case r.Type.Provider:
			use.providers = append(use.providers, r)
		case !certain || !isExact(&r.Site):
			use.uncertain = true
		case provider != nil:
			use.explicit[r] = provider
		default:
			use.byDefault = append(use.byDefault, r)
		}
	}
	for _, use := range uses {
		for _, r := range use.byDefault {
			checkForgotten(p, r, use)
		}
		for _, provider := range use.providers {
			checkUnused(p, provider, use)
		}
	}
}

// checkForgotten gives only information where resources of two providers can work together, as in two regions.
func checkForgotten(p *Pass, r *model.Resource, use *packageUse) {
	isolated := knowledge.ProviderOf(r.Type).Isolated
	if len(use.explicit) == 0 || !isolated && len(use.byDefault) > len(use.explicit) {
		return
	}
	var base *model.Resource
	seen := map[*model.Value]bool{}
	for _, v := range append([]*model.Value{r.Inputs, r.Args}, r.Options.Option("depends_on").Values...) {
		walk(v, seen, func(v *model.Value) bool {
			if base == nil && use.explicit[v.Resource] != nil {
				base = v.Resource
			}
			return base == nil
		})
	}
	if base == nil {
		return
	}
	f := p.Report(r.At, "This %s gets the default provider, but builds on %s, which has an explicit one.", r.Type.Name, base.Type.Name)
	if isolated {
		f.Message += " The two may end up in different places."
	} else {
		f.Severity = finding.Information
	}
	f.Relate(base.At, base.Type.Name+" is made here.")
	f.Relate(use.explicit[base].At, "Its provider is made here.")
}

func checkUnused(p *Pass, provider *model.Resource, use *packageUse) {
	if p.Program.Partial || use.uncertain || provider.Escaped || !isExact(&provider.Site) || p.mentions(provider) {
		p.Allow(provider.At)
		return
	}
	if len(use.byDefault) == 0 {
		return
	}
	f := p.Report(provider.At, "Nothing gets this provider, so its settings do not apply. Pass it in the option \"provider\".")
	f.Relate(use.byDefault[0].At, "This gets the default provider.")
	if len(use.explicit) > 0 || provider.Within != nil {
		f.Severity = finding.Information // the program knows how to pass one, or a component offers it to its users
	}
}

// mentions reports whether some options or exports may hold provider.
func (p *Pass) mentions(provider *model.Resource) (found bool) {
	seen := map[*model.Value]bool{}
	look := func(v *model.Value) {
		walk(v, seen, func(v *model.Value) bool {
			found = found || v.Resource == provider && v.Kind == model.Reference
			return !found
		})
	}
	isOpen := func(options *model.Value) bool {
		o := options.Option("provider")
		return o.Unknown || slices.ContainsFunc(o.Values, func(v *model.Value) bool { return v.Resource == nil })
	}
	for _, r := range p.Program.Resources {
		found = found || isOpen(r.Options)
		look(r.Options)
		look(r.Inputs)
	}
	for _, invoke := range p.Program.Invokes {
		found = found || isOpen(invoke.Options)
		look(invoke.Options)
	}
	for _, export := range p.Program.Exports {
		look(export.Value)
	}
	return found
}
