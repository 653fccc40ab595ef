package rules

import "github.com/infra-lsp/infra-lsp/internal/model"

// unknownArguments finds Bucket("b", locaton="US") and Bucket("b", forceDestroy=True).
func unknownArguments(p *Pass) {
	for _, c := range p.Calls {
		if len(c.Args) > 0 && !c.strict {
			checkOwnArgs(p, c)
		}
	}
	for _, e := range p.Entries {
		o := e.Owner
		// With its own Args, a resource ignores every other keyword.
		if !o.Keywords || !e.IsUnknown() || isOutput(e) || o.IsCall() && len(o.Call.Args) > 0 {
			continue
		}
		// An attribute that is set on an Args object is no argument.
		if !o.IsCall() && o.Call.Site != nil && !covers(o.Value.At, e.KeyAt) {
			continue
		}
		f := p.ReportKey(e, "%s takes no argument %q.", o.Subject(), e.Key)
		if meant := o.Candidates[0].ByKey(e.Key); meant != nil && meant.Name != e.Key && !p.Program.WireNames {
			f.Message += " Keywords are snake_case."
		}
		suggestKeys(f, e)
	}
}

// checkOwnArgs finds a dict, or the Args of another resource, in place of the resource's own.
func checkOwnArgs(p *Pass, c *Call) {
	own := c.Resource.Type.Inputs
	isOther := func(v *model.Value) bool {
		return v.Kind == model.Object && v.At.Path != "" && (v.Args == nil || v.Args.Name != own.Name)
	}
	if other := wrongCase(c.Resource.Args, isOther); other != nil {
		p.Report(c.Site.At, "%s takes its inputs as keywords or as one %s, and not as %s.", c.Name(), own.Name, describe(other))
	}
}
