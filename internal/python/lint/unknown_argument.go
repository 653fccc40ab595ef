package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// unknownArguments finds Bucket("b", locaton="US") and Bucket("b", forceDestroy=True).
func unknownArguments(p *pass) {
	for _, rec := range p.records {
		// With its own Args, a resource ignores every other keyword.
		if rec.Callee == nil || p.hasOwnArgs(rec) {
			continue
		}
		for _, f := range rec.Fields {
			if !rec.isUnknown(f) || p.isOutputOnly(rec, f) {
				continue
			}
			found := p.report(f.Span, "%s takes no argument %s.", rec.subject(), quoted(f.Name))
			if slices.ContainsFunc(rec.Objects, func(o *catalog.Object) bool { p := o.ByKey(f.Name); return p != nil && p.Name != f.Name }) {
				found.Message += " Keywords are snake_case."
			}
			p.suggestFields(found, rec, f)
		}
	}
	for _, call := range p.calls {
		if p.r.Value(call.Func) == (eval.Core{Name: "ResourceOptions"}) && !p.hasFallback(call) {
			p.checkOptions(call)
		}
	}
}

// checkOptions finds ResourceOptions(ignoreChanges=...). The options are not read from the installed
// pulumi package, which may have newer ones, so only a slip of one letter or of case is reported.
func (p *pass) checkOptions(call *syntax.Call) {
	options := lookup.ParamsOf(p.r, call)
	for _, arg := range call.Args {
		name := arg.Keyword
		if name.Text == "" || options.Index(arg) >= 0 {
			continue
		}
		var near []string
		for _, option := range options.Fields {
			if suggest.FoldedDistance(name.Text, option.Name) <= 1 {
				near = append(near, option.Name)
			}
		}
		if len(near) > 0 {
			suggestNames(p.report(name.Span, "%s takes no argument %s.", options.Name, quoted(name.Text)), name.Text, near, name.Span)
		}
	}
}

// hasOwnArgs reports whether rec is a resource that may get its inputs as one Args object.
func (p *pass) hasOwnArgs(rec *Record) bool {
	if !rec.IsCall() || rec.Callee.Kind != eval.ResourceCall {
		return false
	}
	return slices.ContainsFunc(p.r.ArgumentValues(rec.Node.(*syntax.Call), 1, "args"), func(v eval.Value) bool {
		literal, _ := v.(eval.Literal)
		return v == eval.Unknown{} || p.r.ArgsClass(literal.Expr) == rec.Objects[0]
	})
}
