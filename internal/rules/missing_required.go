package rules

// missingRequired finds Bucket("b") without its location, and the same at any depth.
func missingRequired(p *Pass) {
	for _, o := range p.Objects {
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
