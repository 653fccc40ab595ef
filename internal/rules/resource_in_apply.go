package rules

// resourcesInApply finds an apply whose callback makes a resource, itself or through a helper. That is
// advice, since a resource for each item of an Output can be made in no other way.
func resourcesInApply(p *Pass) {
	for _, r := range p.Program.Resources {
		if r.Deferred == nil || r.Read || !isExact(&r.Site) || r.Within != nil && r.Within.Deferred != nil {
			continue
		}
		f := p.Report(*r.Deferred, "This callback makes a resource. While the value is unknown, a preview leaves it out or shows it as deleted."+
			" Make the resource outside, and pass it the Output.")
		f.Head = true
		f.Relate(r.At, className(r)+" is made here.")
	}
}
