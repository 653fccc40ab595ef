package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// checkComponentAttribute is the part of unknown-attribute that is about the program's own components. It finds
// component.id, which is None, a misspelled attribute or register_outputs, and an output that is registered but is no attribute.
func (p *pass) checkComponentAttribute(e *syntax.Attribute) {
	component, ok := p.r.Value(e.Value).(eval.UserInstance)
	name := e.Attr.Text
	isSlip := ok && len(nearCoreNames(name, []string{"register_outputs"})) > 0
	if !ok || !isSlip && !lists.All(p.r.Values(e), eval.IsUnknown) || !p.r.IsComponent(component.Def) || !p.isPlainClass(component.Def, "ComponentResource") ||
		p.isTypeTested(e.Value) || p.IsExpectedToFail(e, name) {
		return
	}
	var registered syntax.Node
	var own []string
	for _, class := range p.r.MRO(component.Def) {
		if p.mayDefine(class, name) {
			return
		}
		own = append(own, p.attributesSetIn(class)...)
		if key := p.registeredKey(class, name); key != nil {
			registered = key
		}
	}
	switch class := component.Def.Name.Text; {
	case isSlip:
		suggestNames(p.report(e.Attr.Span, "%s has no method %q.", class, name), name, []string{"register_outputs"}, e.Attr.Span)
	case name == "id":
		p.report(e.Attr.Span, "%s is a component, whose \"id\" is always None. Use an output of one of its resources.", class).Severity = finding.Warning
	case registered != nil && name != "urn":
		f := p.report(e.Attr.Span, "%s has no attribute %q. register_outputs sets none, so set self.%[2]s as well.", class, name)
		p.relate(f, registered, "It is registered here.")
	case len(nearCoreNames(name, own)) > 0 && !slices.Contains(core.Members("Resource"), name) && !strings.HasPrefix(name, "_"):
		suggestNames(p.report(e.Attr.Span, "%s has no attribute %q.", class, name), name, nearCoreNames(name, own), e.Attr.Span)
	}
}

// attributesSetIn returns the names that the methods of class set on self.
func (p *pass) attributesSetIn(class *syntax.ClassDef) (names []string) {
	syntax.Inspect(class, func(n syntax.Node) bool {
		if e, ok := n.(*syntax.Attribute); ok && syntax.IsTarget(e) && syntax.LastName(e.Value) == "self" && !slices.Contains(names, e.Attr.Text) {
			names = append(names, e.Attr.Text)
		}
		return true
	})
	return names
}

// mayDefine reports whether the body of class may give its instances an attribute: by name, by reflection, or among
// the props of the resource.
func (p *pass) mayDefine(class *syntax.ClassDef, name string) (found bool) {
	s := p.r.SourceOf(class)
	if variable := s.ScopeIn(class).Symbols[name]; s.Assigns(name) || variable != nil && len(variable.Binds) > 0 {
		return true
	}
	syntax.Inspect(class, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FuncDef:
			found = found || n.Name.Text == "__getattr__" || n.Name.Text == "__getattribute__"
		case *syntax.Call:
			if syntax.LastName(n.Func) == "__init__" && name != "id" {
				found = found || p.mayHaveProps(n)
			}
		case syntax.Expr:
			found = found || slices.Contains([]string{"setattr", "__setattr__", "__dict__", "vars"}, syntax.LastName(n))
		}
		return !found
	})
	return found
}

func (p *pass) mayHaveProps(init *syntax.Call) bool {
	props := syntax.Argument(init, 2, "props")
	dict, _ := props.(*syntax.Dict)
	return slices.ContainsFunc(init.Args, func(arg *syntax.Arg) bool { return arg.Stars > 0 }) ||
		props != nil && !syntax.IsNone(props) && (dict == nil || len(dict.Items) > 0)
}

// registeredKey returns the key with this name that class writes in a call of register_outputs, or nil.
func (p *pass) registeredKey(class *syntax.ClassDef, name string) (key syntax.Node) {
	for _, call := range p.r.SourceOf(class).Calls() {
		if syntax.LastName(call.Func) != "register_outputs" || !encloses(class, call) {
			continue
		}
		if outputs, ok := p.definition(syntax.Argument(call, 0, "outputs")).(*syntax.Dict); ok {
			for _, item := range outputs.Items {
				if text, _ := p.r.StringValue(item.Key); text == name {
					key = item.Key
				}
			}
		}
	}
	return key
}

// isTypeTested reports whether the function of e asks isinstance about it.
func (p *pass) isTypeTested(e syntax.Expr) bool {
	return slices.ContainsFunc(p.Calls, func(call *syntax.Call) bool {
		asked := syntax.Argument(call, 0, "")
		return syntax.LastName(call.Func) == "isinstance" && asked != nil && p.tree.Text(asked) == p.tree.Text(e) && encloses(p.functionOf(call), e)
	})
}
