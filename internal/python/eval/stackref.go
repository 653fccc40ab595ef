package eval

import "github.com/infra-lsp/infra-lsp/internal/model"

// newStackReference also registers the read, which has a URN as any other.
func newStackReference(ev *evaluator, c call) set {
	r := registration{at: c.at, token: str("pulumi:pulumi:StackReference", nil), name: c.arg(0, "name"), opts: c.arg(2, "opts")}
	if m := siteOf(ev, c.at, nil, func(p *model.Program) *[]*model.Resource { return &p.Resources }); m != nil {
		*m = model.Resource{Read: true, Made: ev.calleeLocation(c.at)}
		ev.describeResource(m, r)
	}
	return newCoreObject("StackReference", "name", "stack_name", "opts")(ev, c)
}

func readStack(required bool) handler {
	return func(ev *evaluator, c call) set {
		if r := siteOf(ev, c.at, nil, func(p *model.Program) *[]*model.StackRead { return &p.References }); r != nil {
			stack := WithoutNone(ev.fieldOf(c.arg(0, ""), "stack_name"))
			if len(stack) == 0 {
				stack = ev.fieldOf(c.arg(0, ""), "name")
			}
			*r = model.StackRead{Site: ev.site(c.at), Stack: ev.snapshotOf(stack, false), Name: ev.snapshotOf(c.arg(1, "name"), false), Required: required}
		}
		return set{ev.output(unknown, c.at, false)}
	}
}

func export(ev *evaluator, c call) set {
	name, value := c.item(0, "name"), c.item(1, "value")
	ev.inspect(name.vals, c.blame(name))
	ev.inspectAttributes(value.vals, c.blame(value))
	if e := siteOf(ev, c.at, nil, func(p *model.Program) *[]*model.Export { return &p.Exports }); e != nil {
		e.Site, e.Name = ev.site(c.at), ev.snapshotOf(name.vals, false)
		ev.later(c.at, func() { e.Value = ev.snapshotOf(value.vals, false) })
	}
	return none(c.at)
}
