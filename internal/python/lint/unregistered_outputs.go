package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// unregisteredOutputs finds a component class that loses something because no instance calls register_outputs. It
// offers no fix, since a second call, as from a subclass elsewhere, fails the deployment.
func unregisteredOutputs(p *pass) {
	for _, call := range p.baseCalls() {
		class := syntax.ClassOf(call.init)
		if call.props < 0 || syntax.Argument(call.Call, call.opts+1, "remote") != nil || !p.r.IsComponent(class) ||
			!p.isPlainClass(class, "ComponentResource") || slices.ContainsFunc(p.r.MRO(class), mentionsRegistering) {
			continue
		}
		instances := p.registeredBy(call.Call)
		if len(instances) == 0 || slices.ContainsFunc(instances, func(r *model.Resource) bool { return r.Completed || r.Escaped }) {
			continue
		}
		if slices.ContainsFunc(instances, func(r *model.Resource) bool { return len(r.Options.Option("hooks").Values) > 0 }) {
			p.report(class.Name.Span, "%s never calls register_outputs, so its after_create and after_update hooks do not run.", class.Name.Text)
		} else if output := p.outputSetIn(call.init); output != nil {
			f := p.report(class.Name.Span, "%s never calls register_outputs, so the state has none of its outputs, such as %q.", class.Name.Text, output.Attr.Text)
			p.relate(f, output, "It is set here.")
		}
	}
}

// mentionsRegistering also holds for a method that is not seen to run, and for a slip that unknown-attribute reports.
func mentionsRegistering(class *syntax.ClassDef) (found bool) {
	syntax.Inspect(class, func(n syntax.Node) bool {
		if e, ok := n.(*syntax.Attribute); ok && isCalled(e) {
			found = found || suggest.FoldedDistance(e.Attr.Text, "register_outputs") <= 2
		}
		return !found
	})
	return found
}

// registeredBy returns the resources that a call of a base class's __init__ registers, in the programs that are deployed.
func (p *pass) registeredBy(call *syntax.Call) (made []*model.Resource) {
	for _, m := range p.r.Models(p.r.Source()) {
		for _, r := range m.Resources {
			if !m.Partial && !m.Test && spell.Node(r.At) == syntax.Node(call) {
				made = append(made, r)
			}
		}
	}
	return made
}

// outputSetIn returns the first public attribute of self that a constructor sets to an Output, or nil.
func (p *pass) outputSetIn(init *syntax.FuncDef) (output *syntax.Attribute) {
	syntax.Inspect(init, func(n syntax.Node) bool {
		if e, ok := n.(*syntax.Attribute); ok && output == nil && syntax.LastName(e.Value) == "self" && !strings.HasPrefix(e.Attr.Text, "_") && syntax.IsTarget(e) {
			if value := syntax.AssignedValue(e.Parent()); value != nil && p.spellsOutput(value) {
				output = e
			}
		}
		return output == nil
	})
	return output
}
