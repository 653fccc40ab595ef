package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// wrongConcats finds Output.concat(host, ":", port). Though its documentation has that very example, it
// calls "".join on the values.
func wrongConcats(p *pass) {
	for _, call := range p.Calls {
		if p.r.Value(call.Func) != (eval.Core{Name: "Output.concat"}) {
			continue
		}
		for _, arg := range call.Args {
			if arg.Stars == 0 {
				p.checkConcatTerm(arg.Value)
			}
		}
	}
}

func (p *pass) checkConcatTerm(e syntax.Expr) {
	var kind string
	if values := p.occasion(e, func(v eval.Value) bool { return otherThanText(v) != "" }); values != nil {
		kind = otherThanText(values[0])
	} else if p.isNumber(e) {
		kind = aNumber
	} else if syntax.IsNone(e) {
		kind = "None"
	} else {
		return
	}
	f := p.report(e.Range(), "Output.concat takes only strings, and this is %s, so it raises once the values are known.", kind)
	switch source := p.sources([]syntax.Expr{e})[0]; {
	case !strings.HasSuffix(kind, aNumber):
	case p.isOutput(e) && isPrimary(e):
		offer(f, "Convert it to a string", insert(e.Range().End, ".apply(str)"))
	case p.isNumber(e):
		offer(f, "Convert it to a string", replace(p.tree.Outer(e), "str("+source+")"))
	}
}

const aNumber = "a number"

// otherThanText says what v is if it is certainly no string, nor an Output of one, and else returns "".
func otherThanText(v eval.Value) string {
	switch v := v.(type) {
	case eval.Instance:
		return "a resource"
	case eval.Data:
		kind := map[catalog.Kind]string{
			catalog.KindInt: aNumber, catalog.KindNumber: aNumber, catalog.KindBool: "a boolean",
			catalog.KindList: "a list", catalog.KindMap: "a dict", catalog.KindObject: "an object",
		}[v.Type.Kind]
		if kind != "" && v.Output {
			return "an Output of " + kind
		}
		return kind
	case eval.Literal:
		switch e := v.Expr.(type) {
		case *syntax.Const:
			return map[syntax.ConstKind]string{syntax.Number: aNumber, syntax.True: "a boolean", syntax.False: "a boolean"}[e.Kind]
		case *syntax.Seq, *syntax.Dict, *syntax.Comp:
			return "a collection"
		}
	}
	return ""
}

// isNumber reports whether e is certainly a plain number.
func (p *pass) isNumber(e syntax.Expr) bool {
	if call, ok := p.definition(e).(*syntax.Call); ok {
		switch f := p.r.Value(call.Func).(type) {
		case eval.External:
			return slices.Contains([]string{"int", "float", "len"}, f.Name)
		case eval.Core:
			return slices.Contains([]string{"Config.require_int", "Config.require_float", "Config.get_int", "Config.get_float"}, f.Name) && len(call.Args) == 1
		}
	}
	return lists.All(p.r.Values(e), func(v eval.Value) bool { return otherThanText(v) == aNumber })
}

// isPrimary reports whether a dot after e applies to all of it.
func isPrimary(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript, *syntax.Call:
		return true
	}
	return false
}
