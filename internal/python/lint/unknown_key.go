package lint

// unknownKeys finds {"requestPth": "/"}, which an Args class would have refused.
func unknownKeys(p *pass) {
	for _, rec := range p.records {
		for _, f := range rec.Fields {
			if rec.Callee == nil && rec.isUnknown(f) && !p.isOutputOnly(rec, f) {
				p.suggestFields(p.report(f.Span, "%s has no key %s.", rec.subject(), quoted(f.Name)), rec, f)
			}
		}
	}
}
