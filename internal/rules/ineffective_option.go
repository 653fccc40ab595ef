package rules

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// customOptions are those that the engine applies only to a resource which a provider manages, and that no child inherits.
var customOptions = []string{"ignore_changes", "replace_on_changes", "delete_before_replace", "custom_timeouts", "import_", secretOutputs}

// ineffectiveOptions finds an option that is passed over. Options are often shared, and handed on by a
// component, so one need work for only one of its resources.
func ineffectiveOptions(p *Pass) {
	for _, r := range p.Program.Resources {
		for _, options := range r.Options.Cases() {
			for _, f := range options.Fields {
				switch {
				case options.Class == "" || isNull(f.Value) || lists.All(f.Value.Cases(), isEmpty):
				case slices.Contains(customOptions, f.Key):
					checkCustomOption(p, r, f)
				case f.Key == "aliases":
					checkAliases(p, f)
				case f.Key == "provider":
					checkProviderOption(p, r, f)
				}
			}
		}
	}
	for _, invoke := range p.Program.Invokes {
		for _, options := range invoke.Options.Cases() {
			switch f := options.Field("depends_on"); {
			case f == nil || options.Class != "InvokeOutputOptions" || isNull(f.Value):
			case invoke.Function == nil || invoke.Function.OutputForm:
				p.Allow(f.KeyAt)
			case isExact(&invoke.Site):
				p.Report(f.KeyAt, "%s does not wait for %q. Only its _output form does.", invoke.Function.Name, f.Key).Relate(invoke.At, "It is called here.")
			}
		}
	}
}

func checkAliases(p *Pass, f *model.Field) {
	for _, alias := range f.Value.Items {
		if text, known := alias.Constant(); known && text != "" && !strings.HasPrefix(text, "urn:") {
			p.Report(alias.At, "A string among the aliases is a whole URN, so %q matches no resource. For an earlier name, use Alias.", text)
		}
	}
}

func checkCustomOption(p *Pass, r *model.Resource, f *model.Field) {
	if !r.Component || r.Type == nil && p.mayHandOn(r, f) {
		p.Allow(f.KeyAt)
	} else if isExact(&r.Site) && !r.Transformed {
		found := p.Report(f.KeyAt, "%q does nothing on a component, and its children do not inherit it. Set it on them, with a transform if need be.", f.Key)
		if r.Inputs == nil || !covers(r.Inputs.At, f.KeyAt) {
			found.Relate(r.At, "The component is made here.")
		}
	}
}

// mayHandOn reports whether a component of the program may give its children the option f in some way.
func (p *Pass) mayHandOn(component *model.Resource, f *model.Field) bool {
	return component.Escaped || slices.ContainsFunc(p.Program.Resources, func(r *model.Resource) bool {
		return r.Within == component && !r.Options.Option(f.Key).IsAbsent()
	})
}

func checkProviderOption(p *Pass, r *model.Resource, f *model.Field) {
	if output := wrongCase(f.Value, func(v *model.Value) bool { return v.Output && isCertain(v) }); output != nil && isExact(&r.Site) && !p.Program.WireNames {
		p.Report(f.KeyAt, "\"provider\" gets an Output, which is passed over, so the default provider is used. Make the provider from the Output instead.")
		return
	}
	provider, pkg := r.Options.Option("provider").Resource(), packageName(r)
	isParent := func(other *model.Resource) bool { return other.Parent == r }
	if provider == nil || r.Component || r.Type == nil || isProvider(r) || !isProvider(provider) || packageName(provider) == pkg ||
		slices.ContainsFunc(p.Program.Resources, isParent) {
		p.Allow(f.KeyAt)
		return
	}
	if !isExact(&r.Site) {
		return
	}
	found := p.Report(f.KeyAt, "A provider of %s does nothing for %s, which belongs to %s.", packageName(provider), r.Type.Name, pkg)
	found.Relate(provider.At, "The provider is made here.")
	i := slices.IndexFunc(p.Program.Resources, func(other *model.Resource) bool { return isProvider(other) && packageName(other) == pkg })
	if own, certain := ProviderOf(r, pkg); i >= 0 && own == nil && certain {
		found.Message += " It gets the default provider."
		found.Relate(p.Program.Resources[i].At, "This one is of "+pkg+".")
	} else {
		found.Severity = finding.Information // it is of no use, and does no harm
	}
}
