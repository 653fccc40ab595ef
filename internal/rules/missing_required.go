package rules

// missingRequired finds Bucket("b") without its location, and the same at any depth.
func missingRequired(p *Pass) {
	for _, o := range p.Objects {
		nullRequired(p, o)
		missing := o.Missing()
		if len(missing) == 0 || !o.IsComplete() {
			continue
		}
		spell := o.Speller("")
		keys, fields := make([]string, len(missing)), make([]NewField, len(missing))
		for i, property := range missing {
			keys[i] = spell(property)
			fields[i] = NewField{keys[i], property}
		}
		f := p.ReportObject(o, "%s requires %s.", o.Subject(), quotedList(keys, "and"))
		if !p.options.Syntax.IsMerged(o) {
			f.Offer("Add "+quotedList(keys, "and"), AddFields{o.Value.At, fields})
		} else if site := o.Call.Site; site != nil && len(site.Callers) > 0 {
			// Other callers may pass the key, so it is for this one to add.
			f.Relate(site.Callers[len(site.Callers)-1], "It is missing in this call.")
		}
	}
}

// nullRequired finds Bucket("b", location=None).
func nullRequired(p *Pass, o *Object) {
	if !o.IsCall() || o.Call.Resource == nil || !o.IsComplete() || o.Call.Transformed || !isExact(o.Call.Site) {
		return
	}
	for _, e := range o.Entries {
		if property := e.Property(); property != nil && e.Certain && e.IsNull() && o.requires(property) {
			p.ReportKey(e, "%s requires %q, which has no value here.", o.Subject(), e.Key)
		}
	}
}
