package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// invalidOptions finds options on which the pulumi package raises, or that it takes apart letter by letter.
func invalidOptions(p *Pass) {
	for _, r := range p.Program.Resources {
		c := optionCheck{p, &r.Site, r.Inputs, className(r)}
		c.checkOptions(r.Options, "ResourceOptions")
		if !isExact(&r.Site) {
			continue
		}
		if provider := r.Options.Option("provider"); isProvider(r) && provider.Resource() != nil && !p.Program.WireNames {
			c.reportOption(r.Options, "provider", "A provider cannot have the option \"provider\", so this call raises.")
		}
		if id := r.Options.Option("id"); r.Component && !id.Unset && lists.All(id.Values, func(v *model.Value) bool { return kindOf(v) == model.String }) {
			c.reportOption(r.Options, "id", "A component cannot be read by its \"id\", so this call raises.")
		}
	}
	for _, invoke := range p.Program.Invokes {
		if invoke.Function == nil {
			continue
		}
		c := optionCheck{p, &invoke.Site, invoke.Inputs, (&Call{in: p.Inputs, Member: invoke.Function, Invoke: invoke}).Name()}
		c.checkOptions(invoke.Options, "InvokeOptions", "InvokeOutputOptions")
		provider, pkg := invoke.Options.Option("provider").Resource(), catalog.PackageOf(invoke.Function)
		if provider != nil && pkg != nil && isProvider(provider) && packageName(provider) != pkg.Name && isExact(&invoke.Site) {
			c.reportOption(invoke.Options, "provider", "A provider of "+packageName(provider)+" does not know "+c.callee+", a function of "+pkg.Name+". The call fails.")
		}
	}
}

// optionCheck judges the options of one call.
type optionCheck struct {
	*Pass
	site   *model.Site
	inputs *model.Value // made by the whole call; may be nil
	callee string
}

func (c optionCheck) isInCall(at model.Location) bool {
	return c.inputs != nil && covers(c.inputs.At, at)
}

// report is quiet about a value that may be meant for another call.
func (c optionCheck) report(at model.Location, format string, args ...any) *Finding {
	if !isExact(c.site) && !c.isInCall(at) {
		return &Finding{}
	}
	f := c.Report(cmp.Or(at, c.site.At), format, args...)
	if at.Path != "" && !c.isInCall(at) {
		f.Relate(c.site.At, "It is passed to "+c.callee+" here.")
	}
	return f
}

// reportOption adds a finding at an option if the call spells it out, and else at the call, since the
// options may suit their other users.
func (c optionCheck) reportOption(options *model.Value, name, message string) *Finding {
	at := options.Cases()[0].Field(name)
	if at != nil && c.isInCall(at.KeyAt) {
		return c.Report(at.KeyAt, "%s", message)
	}
	f := c.Report(c.site.At, "%s", message)
	if at != nil {
		f.Relate(at.KeyAt, "The option is set here.")
	}
	return f
}

func (c optionCheck) checkOptions(options *model.Value, classes ...string) {
	isOther := func(v *model.Value) bool { return isCertain(v) && !slices.Contains(classes, v.Class) }
	if wrong := wrongCase(options, isOther); wrong != nil {
		at := c.site.At
		if c.isInCall(wrong.At) {
			at = wrong.At
		}
		f := c.report(at, "The options of %s must be an instance of %s, and are %s.", c.callee, classes[0], describe(wrong))
		if f.Head = true; at != wrong.At {
			f.Relate(wrong.At, "The value is made here.")
		} else if lists.All(wrong.Fields, func(f *model.Field) bool { return f.Key == "provider" || f.Key == "parent" }) && wrong.Class != "" {
			f.Offer("Change to "+quoted(classes[0]), RenameCallee{at, wrong.Class, classes[0]})
		}
		return
	}
	for _, one := range options.Cases() {
		for _, f := range one.Fields {
			if slices.Contains(classes, one.Class) {
				c.checkOption(f)
			}
		}
	}
}

// isCertain reports whether the program shows what v is.
func isCertain(v *model.Value) bool {
	return v.Kind == model.Opaque || (v.At.Path != "" || v.Resource != nil) && (v.Output || kindOf(v) != model.Unknown)
}

// wrongCase returns a value that v can have if all but null are wrong. If only some are, a test that is not
// understood may let only the others through.
func wrongCase(v *model.Value, isWrong func(*model.Value) bool) (wrong *model.Value) {
	for _, one := range v.Cases() {
		switch {
		case one.Kind == model.Null:
		case !isWrong(one):
			return nil
		case wrong == nil:
			wrong = one
		}
	}
	return wrong
}

// optionType is what an option, or each item of it, takes.
type optionType struct {
	name    string
	refuses func(*model.Value) bool
}

var (
	aResource = optionType{"a resource", func(v *model.Value) bool { return isCertain(v) && (v.Output || v.Kind != model.Reference) }}
	// A dependency may be an Output of a resource.
	aDependency = optionType{"a resource", func(v *model.Value) bool {
		return isCertain(v) && kindOf(v) != model.Unknown && v.Kind != model.Reference
	}}
	// An Output in its place is passed over, which ineffectiveOptions reports.
	aProvider = optionType{"a provider", func(v *model.Value) bool {
		if v.Kind == model.Reference {
			return !v.Output && v.Resource != nil && (v.Resource.Type != nil || v.Resource.Component) && !isProvider(v.Resource)
		}
		return isCertain(v) && !v.Output && !isEmpty(v)
	}}
	aFlag = optionType{"a plain boolean", func(v *model.Value) bool {
		return isCertain(v) && (v.Output || kindOf(v) != model.Bool && kindOf(v) != model.Number) && !isEmpty(v)
	}}
	aText = optionType{"a plain string", func(v *model.Value) bool {
		return isCertain(v) && (v.Output || kindOf(v) != model.String) && !isEmpty(v)
	}}
	theTimeouts = optionType{"an instance of CustomTimeouts", func(v *model.Value) bool { return isCertain(v) && kindOf(v) != model.Object && !isEmpty(v) }}
	anAlias     = optionType{"an Alias or a URN", func(v *model.Value) bool {
		return !v.Output && (v.Kind == model.Reference || v.Kind == model.List) && isCertain(v)
	}}
)

// isEmpty reports whether v may count as false, as which the pulumi package passes over many options.
func isEmpty(v *model.Value) bool {
	switch v.Kind {
	case model.List, model.Object:
		return !v.Output && v.Class == "" && len(v.Items)+len(v.Fields) == 0
	case model.String, model.Bool, model.Number:
		return !v.Output && v.Known && (v.Text == "" || v.Kind != model.String && (v.Text == "false" || v.Text == "0"))
	}
	return false
}

var (
	singleOptions = map[string]optionType{
		"parent": aResource, "deleted_with": aResource, "provider": aProvider, "import_": aText, "version": aText,
		"custom_timeouts": theTimeouts,
		"protect":         aFlag, "retain_on_delete": aFlag, "delete_before_replace": aFlag,
	}
	listOptions = map[string]optionType{
		"depends_on": aDependency, "replace_with": aResource, "providers": aProvider, "aliases": anAlias,
		"ignore_changes": aText, "replace_on_changes": aText, secretOutputs: aText, hideDiffs: aText,
	}
)

func (c optionCheck) checkOption(f *model.Field) {
	if t, ok := singleOptions[f.Key]; ok {
		if f.Key == "provider" && c.Program.WireNames && c.checkValue(quoted(f.Key), f.Value, f.ValueAt, aResource) {
			return
		}
		c.checkValue(quoted(f.Key), f.Value, f.ValueAt, t)
	}
	if f.Key == "custom_timeouts" {
		c.checkTimeouts(f.Value)
	}
	t, ok := listOptions[f.Key]
	if !ok {
		return
	}
	isSingle := func(v *model.Value) bool {
		return isCertain(v) && !v.Output && !isEmpty(v) && kindOf(v) != model.List && v.Text != "*" && (f.Key != "providers" || v.Kind != model.Object)
	}
	if f.Key == "depends_on" && !c.Program.WireNames { // an SDK takes one resource too
		if c.checkValue(quoted(f.Key), f.Value, f.ValueAt, optionType{"resources", func(v *model.Value) bool {
			return t.refuses(v) && kindOf(v) != model.List && !isEmpty(v)
		}}) {
			return
		}
	} else if single := wrongCase(f.Value, isSingle); single != nil && single.Kind != model.Opaque {
		found := c.report(cmp.Or(f.ValueAt, single.At), "%q takes a list, not %s", f.Key, describe(single))
		if kindOf(single) == model.String && !t.refuses(single) && !c.Program.WireNames {
			found.Severity = finding.Warning
			found.Message += ". Each letter counts as an item."
		} else {
			found.Message += ", so the program raises."
		}
		if !t.refuses(single) {
			found.Offer("Wrap it in a list", WrapInList{f.ValueAt})
		}
		return
	}
	for _, list := range f.Value.Cases() {
		for i, item := range list.Items {
			at := cmp.Or(c.options.Syntax.ItemAt(list, i), f.ValueAt)
			if item.Kind == model.Null && !item.Output && !item.Optional && (f.Key == "depends_on" || f.Key == "providers") && item.At.Path != "" {
				c.report(at, "An item of %q must be %s, and is None, so the program raises.", f.Key, t.name)
			} else if !item.Optional || covers(list.At, item.At) {
				c.checkValue("An item of "+quoted(f.Key), item, at, t)
			}
		}
	}
}

func (c optionCheck) checkTimeouts(timeouts *model.Value) {
	for _, f := range timeouts.Fields {
		if text, known := f.Value.Constant(); !known {
			c.checkValue(quoted(f.Key), f.Value, f.ValueAt, aText)
		} else if _, err := time.ParseDuration(text); err != nil && text != "" {
			c.report(cmp.Or(f.ValueAt, f.Value.At), "%q is no duration such as \"90s\" or \"1h30m\". The deployment fails.", text)
		}
	}
}

// checkValue judges v, which the expression at gives.
func (c optionCheck) checkValue(subject string, v *model.Value, at model.Location, t optionType) (reported bool) {
	wrong := wrongCase(v, t.refuses)
	if wrong == nil {
		return false
	}
	f := c.report(cmp.Or(at, wrong.At), "%s must be %s, and is %s, so the program raises.", subject, t.name, describe(wrong))
	if !covers(f.At, wrong.At) {
		f.Relate(wrong.At, "The value is made here.")
	}
	switch {
	case wrong.Kind == model.List && len(wrong.Items) == 1 && !t.refuses(wrong.Items[0]) && wrong.At == at:
		f.Offer("Take it out of the list", UnwrapList{at})
	case wrong.Output && wrong.Resource != nil && !t.refuses(&model.Value{Kind: model.Reference, Resource: wrong.Resource}):
		f.Offer("Pass the resource itself", ReplaceOutput{At: at, From: wrong.Property})
	}
	return true
}
