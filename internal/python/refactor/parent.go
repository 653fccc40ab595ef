package refactor

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/preserve"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// Orphan is a call in a method of a component that makes a resource without a parent.
type Orphan struct {
	Call *syntax.Call
	// Self is what the method calls its instance.
	Self string
	// HandedDown names something that the resource would get from the component and does not have now, or is "".
	HandedDown string

	program   *eval.Program
	models    []*model.Program
	resources []*model.Resource
}

// OrphanAt returns the innermost such call around offset, or nil.
func OrphanAt(p *eval.Program, s *index.Source, offset int) *Orphan {
	for n := syntax.NodeAt(s.Tree, offset); n != nil; n = n.Parent() {
		var call *syntax.Call
		switch n := n.(type) {
		case *syntax.Call:
			call = n
		case *syntax.Assign:
			call, _ = n.Value.(*syntax.Call)
		case *syntax.AnnAssign:
			call, _ = n.Value.(*syntax.Call)
		}
		if o := orphan(p.With(s), s, call); o != nil {
			return o
		}
	}
	return nil
}

func orphan(p *eval.Program, s *index.Source, call *syntax.Call) *Orphan {
	if call == nil {
		return nil
	}
	method := enclosing[*syntax.FuncDef](call)
	for method != nil && syntax.ClassOf(method) == nil {
		method = enclosing[*syntax.FuncDef](method)
	}
	if method == nil || len(method.Params) == 0 || !p.IsComponent(syntax.ClassOf(method)) || slices.ContainsFunc(method.Decorators, func(d syntax.Expr) bool {
		return syntax.LastName(d) == "staticmethod" || syntax.LastName(d) == "classmethod"
	}) {
		return nil
	}
	o := &Orphan{Call: call, Self: method.Params[0].Name.Text, program: p, models: p.Models(s)}
	if !slices.Equal(s.BindingAt(o.Self, call).Binds, []syntax.Node{method.Params[0]}) {
		return nil
	}
	for _, m := range o.models {
		for _, r := range m.Resources {
			if r.Made.Node != any(call) {
				continue
			}
			if r.Within == nil || preserve.IsRead(r) || !r.Options.Option("parent").IsAbsent() {
				return nil
			}
			if o.resources = append(o.resources, r); o.HandedDown == "" {
				o.HandedDown = preserve.HandedDown(m, r.Within, r)
			}
		}
	}
	if o.resources == nil {
		return nil
	}
	return o
}

// Refusal returns why the resource cannot get the parent, as far as that shows without evaluating the result, or nil.
func (o *Orphan) Refusal() error {
	_, err := o.plan()
	return err
}

// Adopt returns the edits that make the component the parent, with the alias. It does not heed HandedDown.
func (o *Orphan) Adopt() (Edits, error) {
	p, err := o.plan()
	if err != nil {
		return nil, err
	}
	return p.finish()
}

func (o *Orphan) plan() (*plan, error) {
	if err := requireComplete(o.program, o.models); err != nil {
		return nil, err
	}
	p := newPlan(o.program)
	p.parent = func(r *model.Resource) bool { return r.Within != nil && urn.Parent(r) == r.Within }
	return p, p.adopt(o.resources, o.Self, p.writer(o.Call).NoParent(o.Call))
}

// adopt gives resources, which one call makes, a new parent and the alias with the old one.
func (p *plan) adopt(resources []*model.Resource, parent, oldParent string) error {
	var groups []*group
	for _, r := range resources {
		slot, err := spell.InstanceSlot(p.Program, r)
		if err != nil {
			return refuse(p.Program, spell.Node(r.Made), "%s needs a parent and an alias, but %s", preserve.Describe(r), err)
		}
		groups, p.aliased[identify(r)], p.adopted[identify(r)] = addTo(groups, slot, r), true, true
	}
	for _, g := range groups {
		aliases, err := p.withVariants(g, spell.Alias{Parent: oldParent}, false)
		if err != nil {
			return refuse(p.Program, g.slot.Call, "%s needs an alias, but %s", preserve.Describe(g.resources[0]), err)
		}
		p.writer(g.slot.Call).AddOptions(g.slot, spell.Options{Parent: parent, Aliases: aliases})
	}
	return checkTransformations(p.Program, p.Models(p.SourceOf(groups[0].slot.Call)), resources)
}
