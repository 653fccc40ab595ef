package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// The parts of unknown-argument and missing-required that are about the functions of the pulumi package.

// eachCoreCall visits the calls of those whose parameters are listed, where all arguments are spelled out.
func (p *pass) eachCoreCall(visit func(call *syntax.Call, name string, s core.Signature)) {
	for _, call := range p.Calls {
		f, _ := p.r.Value(call.Func).(eval.Core)
		s, listed := core.SignatureOf(f.Name)
		if !listed || hasFallback(call) || slices.ContainsFunc(call.Args, func(arg *syntax.Arg) bool { return arg.Stars > 0 }) {
			continue
		}
		// A method may also be that of a subclass, or be called on its class with self written out.
		owner, method, isMethod := strings.Cut(f.Name, ".")
		if attribute, _ := call.Func.(*syntax.Attribute); isMethod && owner != "Output" && (attribute == nil || !p.isMadeInSight(attribute.Value)) {
			continue
		}
		if !isMethod || slices.Contains(core.Members(owner), method) {
			visit(call, f.Name, s)
		}
	}
}

func (p *pass) isMadeInSight(e syntax.Expr) bool {
	return lists.All(p.r.Values(e), func(v eval.Value) bool { made, _ := v.(eval.CoreInstance); return made.Call != nil })
}

// surplusCoreArguments finds config.require("size", default=1) and reference.get_output("id", "").
func surplusCoreArguments(p *pass) {
	p.eachCoreCall(func(call *syntax.Call, name string, s core.Signature) {
		for i, arg := range call.Args {
			keyword := arg.Keyword.Text
			if keyword == "" && i < len(s.Names) || slices.Contains(s.Names, keyword) {
				continue
			}
			switch optional, isRequire := strings.CutPrefix(name, "Config.require"); {
			case isRequire && (keyword == "default" || keyword == ""):
				p.report(arg.Span, "%s takes no default, so this call raises. Use %s.", name, "get"+optional)
			case keyword != "":
				suggestNames(p.report(arg.Keyword.Span, "%s takes no argument %q.", name, keyword), keyword, s.Names, arg.Keyword.Span)
			default:
				p.report(arg.Span, "%s takes no further argument, so this call raises.", name)
			}
			return
		}
	})
}

// missingCoreArguments finds pulumi.export({"id": bucket.id}).
func missingCoreArguments(p *pass) {
	p.eachCoreCall(func(call *syntax.Call, name string, s core.Signature) {
		if len(call.Args) >= s.Required {
			return
		}
		for i, param := range s.Names {
			if syntax.Argument(call, i, param) == nil {
				p.report(call.Func.Range(), "%s requires %q, so this call raises.", name, param)
				return
			}
		}
	})
}

// droppedMerges is the part of ineffective-option that finds options.merge(more) as a statement.
func droppedMerges(p *pass) {
	for _, call := range p.Calls {
		if _, isStatement := call.Parent().(*syntax.ExprStmt); isStatement && p.r.Value(call.Func) == (eval.Core{Name: "ResourceOptions.merge"}) {
			p.report(call.Func.Range(), "merge returns new options and changes none, so these have no effect. Use its result.")
		}
	}
}
