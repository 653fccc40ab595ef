package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// inherited lists what resources, Outputs and dicts have from their base classes, and is not always called.
var inherited = []string{
	"id", "urn", "pulumi_resource_name", "pulumi_resource_type", "package",
	"apply", "future", "is_known", "is_secret", "resources", "get", "items", "keys", "values",
}

// unknownAttributes finds bucket.self_lnk and vm.boot_disk.auto_delte, also as vm.boot_disk["auto_delte"].
func unknownAttributes(p *pass) {
	for _, e := range p.Reads {
		switch e := e.(type) {
		case *syntax.Attribute:
			p.checkComponentAttribute(e)
			if e.Attr.Text == "apply" {
				p.checkApplyOfResult(e)
				p.checkApplyOfPlain(e)
			}
			if !isCalled(e) || p.hasListedMethods(e.Value) {
				p.checkOutput(e, e.Value, e.Attr.Text, e.Attr.Span, (*catalog.Object).ByName)
			}
		case *syntax.Subscript:
			if p.hasListedMethods(e.Value) && len(present(p.r, e.Value)) > 0 && !hasFallback(e) && !p.isTypeTested(e.Value) {
				p.report(e.Index.Range(), "A resource has no items, so this raises. Its outputs are attributes.")
			} else if key, ok := p.r.StringValue(e.Index); ok && len(e.Index.(*syntax.Str).Parts) == 1 {
				p.checkOutput(e, e.Value, key, e.Index.(*syntax.Str).Parts[0].Body, (*catalog.Object).ByKey)
			}
		}
	}
}

// checkApplyOfResult finds get_x().apply, where the plain form of a function has given its result already.
func (p *pass) checkApplyOfResult(e *syntax.Attribute) {
	call, _ := p.definition(e.Value).(*syntax.Call)
	if call == nil || p.r.Callee(call) == nil || p.IsExpectedToFail(e, e.Attr.Text) {
		return
	}
	if f, ok := p.r.Callee(call).Member.(*catalog.Function); ok && !f.OutputForm && f.Result != nil && f.Result.Object() != nil {
		p.report(e.Attr.Span, "%s gives a plain value and no Output, so it has no apply. Use the value as it is.", f.Name)
	}
}

// checkApplyOfPlain finds config.require("name").apply and [a.id, b.id].apply.
func (p *pass) checkApplyOfPlain(e *syntax.Attribute) {
	if !isCalled(e) || p.r.InTest() || !p.isPlainData(e.Value) || p.isTypeTested(e.Value) || p.IsExpectedToFail(e, e.Attr.Text) {
		return
	}
	advice := "Use the value as it is."
	if p.isList(e.Value) {
		advice = "Output.all makes one Output of several."
	}
	p.report(e.Attr.Span, "This is a plain value and no Output, so it has no apply. %s", advice)
}

// isPlainData reports whether e is always a value of one of Python's own types. One that is passed in may be
// tested by the caller, and so does not count.
func (p *pass) isPlainData(e syntax.Expr) bool {
	switch made := p.definition(e).(type) {
	case *syntax.Str, *syntax.Seq, *syntax.Dict, *syntax.Comp:
		return lists.All(p.r.Values(e), isPlain)
	case *syntax.Attribute:
		return lists.All(p.r.Values(e), func(v eval.Value) bool {
			data, ok := v.(eval.Data)
			return ok && !data.Output && (data.Type.Kind == catalog.KindString || data.Type.Kind == catalog.KindList)
		}) && p.parameter(syntax.RootName(made)) == nil
	case *syntax.Call:
		f, _ := p.r.Value(made.Func).(eval.Core)
		isRead := strings.HasPrefix(f.Name, "Config.require") || strings.HasPrefix(f.Name, "Config.get") && len(made.Args) == 1
		return isRead && !strings.Contains(f.Name, "secret") || f.Name == "get_stack" || f.Name == "get_project"
	}
	return false
}

// hasListedMethods reports whether e is a resource that is made in sight, and so of no subclass, by an installed SDK.
func (p *pass) hasListedMethods(e syntax.Expr) bool {
	return lists.All(present(p.r, e), func(v eval.Value) bool {
		resource, _ := v.(eval.Instance)
		return resource.Call != nil && !isComputed(resource.Resource)
	})
}

func (p *pass) checkOutput(e, owner syntax.Expr, name string, at text.Span, find func(*catalog.Object, string) *catalog.Property) {
	objects, only := OutputsAt(p.r, owner)
	if name == "" || strings.HasPrefix(name, "_") || !only || p.isInherited(owner, name) {
		return
	}
	var names []string
	for _, o := range objects {
		// A resource has an attribute for each input, even without a getter.
		if find(o, name) != nil || o.Irregular || o.Owner != nil && o.Owner.Inputs != nil && find(o.Owner.Inputs, name) != nil ||
			o.Owner != nil && slices.Contains(o.Owner.Methods, name) || rules.ByComputedName(o, name) != nil {
			return
		}
		for _, property := range o.Properties {
			names = append(names, property.Name)
		}
		if o.Owner != nil {
			for _, property := range core.Inherited(o.Owner).Properties {
				names = append(names, property.Name)
			}
		}
	}
	if p.IsExpectedToFail(e, name) {
		return
	}
	// A helper may serve several kinds of resource, of which only one is passed in sight.
	own := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(inherited, name) })
	if param := p.parameter(owner); param != nil && param.Annotation == nil && isDef(param.Parent()) && len(suggest.Nearest(name, own, 1)) == 0 {
		return
	}
	subject := objects[0].Name
	if objects[0].Owner != nil {
		subject = objects[0].Owner.Name
	}
	switch {
	case name == "id" && objects[0].Owner != nil:
		p.report(at, "%s is a component, and has no \"id\". Use an output of one of its resources.", subject)
	case name == "apply":
		p.report(at, "%s is a resource and no Output, so it has no apply. Use that of one of its outputs.", subject)
	case isCalled(e):
		p.report(at, "%s has no method %q.", subject, name)
	default:
		suggestNames(p.report(at, "%s has no output %q.", subject, name), name, names, at)
	}
}

func isDef(n syntax.Node) bool {
	_, ok := n.(*syntax.FuncDef)
	return ok
}

// isInherited reports whether owner may have name from its base class. A component has no id.
func (p *pass) isInherited(owner syntax.Expr, name string) bool {
	return slices.ContainsFunc(present(p.r, owner), func(v eval.Value) bool {
		class := eval.ResourceOf(v)
		switch made, _ := v.(eval.Instance); {
		case name == "id" || name == "urn":
			return class != nil && core.Inherited(class).ByName(name) != nil
		case made.Call != nil:
			return slices.Contains(core.Members("Resource"), name) || name == "get" || name == "package" || name == "register_outputs" && class.Component
		}
		return slices.Contains(inherited, name)
	})
}

// parameter returns the parameter that e names, or nil if there is none or it is assigned to.
func (p *pass) parameter(e syntax.Expr) *syntax.Param {
	name, _ := e.(*syntax.Name)
	if name == nil {
		return nil
	}
	binds := p.r.Source().Binding(name).Binds
	if len(binds) != 1 {
		return nil
	}
	param, _ := binds[0].(*syntax.Param)
	return param
}
