package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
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
			// The catalog has no methods, so a call is never judged.
			if call, ok := e.Parent().(*syntax.Call); !ok || call.Func != syntax.Expr(e) {
				p.checkOutput(e, e.Value, e.Attr.Text, e.Attr.Span, (*catalog.Object).ByName)
			}
		case *syntax.Subscript:
			if key, ok := p.r.StringValue(e.Index); ok && len(e.Index.(*syntax.Str).Parts) == 1 {
				p.checkOutput(e, e.Value, key, e.Index.(*syntax.Str).Parts[0].Body, (*catalog.Object).ByKey)
			}
		}
	}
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
			rules.ByComputedName(o, name) != nil {
			return
		}
		for _, property := range o.Properties {
			names = append(names, property.Name)
		}
		if o.Owner != nil {
			names = append(names, "id", "urn")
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
	suggestNames(p.report(at, "%s has no output %q.", subject, name), name, names, at)
}

func isDef(n syntax.Node) bool {
	_, ok := n.(*syntax.FuncDef)
	return ok
}

// isInherited leaves out id and urn for what is no resource.
func (p *pass) isInherited(owner syntax.Expr, name string) bool {
	if name == "id" || name == "urn" {
		return slices.ContainsFunc(present(p.r, owner), func(v eval.Value) bool { return eval.ResourceOf(v) != nil })
	}
	return slices.Contains(inherited, name)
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
