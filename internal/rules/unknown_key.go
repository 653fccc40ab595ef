package rules

// unknownKeys finds {"requestPth": "/"}, which an Args class would have refused.
func unknownKeys(p *Pass) {
	for _, e := range p.Entries {
		if !e.Owner.Keywords && e.IsUnknown() && !isOutput(e) {
			suggestKeys(p.ReportKey(e, "%s has no key %q.", e.Owner.Subject(), e.Key), e)
		}
	}
}
