package rules

// unknownArguments finds Bucket("b", locaton="US") and Bucket("b", forceDestroy=True).
func unknownArguments(p *Pass) {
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
		if meant := o.Candidates[0].ByKey(e.Key); meant != nil && meant.Name != e.Key {
			f.Message += " Keywords are snake_case."
		}
		suggestKeys(f, e)
	}
}
