package lint

import (
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// unknownOptions finds ResourceOptions(ignoreChanges=...). The options are not read from the installed
// pulumi package, which may have newer ones, so only a slip of one letter or of case is reported.
func unknownOptions(p *pass) {
	for _, call := range p.Calls {
		if p.r.Value(call.Func) == (eval.Core{Name: "ResourceOptions"}) && !hasFallback(call) {
			p.checkOptions(call)
		}
	}
}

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
			suggestNames(p.report(name.Span, "%s takes no argument %q.", options.Name, name.Text), name.Text, near, name.Span)
		}
	}
}
