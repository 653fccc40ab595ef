package spell

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Writing an expression a second time.

// pureCalls are the functions and methods that give the same result each time, and change nothing.
var pureCalls = []string{
	"get_stack", "get_project", "get_organization", "Config", "get", "get_int", "require", "require_int", "getenv",
	"str", "int", "len", "format", "join", "lower", "upper", "title", "capitalize", "replace", "split", "rsplit", "partition",
	"strip", "lstrip", "rstrip", "removeprefix", "removesuffix", "zfill", "basename",
}

// IsRepeatable reports whether evaluating e again gives the same value, and does nothing else. Without
// a resolver, it goes by the names of the functions alone.
func IsRepeatable(r *eval.Resolver, e syntax.Expr) bool {
	repeatable := true
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			repeatable = repeatable && slices.Contains(pureCalls, syntax.LastName(n.Func)) &&
				(r == nil || !slices.ContainsFunc(r.Values(n.Func), isUserFunc))
		case *syntax.Attribute:
			repeatable = repeatable && (r == nil || !mayRunCode(r, n))
		case *syntax.Walrus, *syntax.Await, *syntax.Yield, *syntax.Lambda, *syntax.Comp, *syntax.Starred, *syntax.Bad:
			repeatable = false
		}
		return repeatable
	})
	return repeatable
}

func isUserFunc(v eval.Value) bool {
	_, is := v.(eval.UserFunc)
	return is
}

// mayRunCode reports whether a reads a property that does more than return a repeatable expression.
func mayRunCode(r *eval.Resolver, a *syntax.Attribute) bool {
	for _, owner := range r.Values(a.Value) {
		instance, ok := owner.(eval.UserInstance)
		if !ok {
			continue
		}
		for _, class := range r.MRO(instance.Def) {
			for _, stmt := range class.Body {
				if def, ok := stmt.(*syntax.FuncDef); ok && def.Name.Text == a.Attr.Text {
					result, _ := def.Body[len(def.Body)-1].(*syntax.Return)
					return result == nil || result.Value == nil || !IsRepeatable(nil, result.Value) || len(def.Body) > 1 && !startsWithDocstring(def.Body) || len(def.Body) > 2
				}
			}
		}
	}
	return false
}

func startsWithDocstring(body []syntax.Stmt) bool {
	first, ok := body[0].(*syntax.ExprStmt)
	if ok {
		_, ok = first.Value.(*syntax.Str)
	}
	return ok
}

// Source returns the text of e, fit to be an argument.
func Source(e syntax.Expr) string { return treeOf(e).Text(e) }

// Operand returns the text of e, fit to stand beside a comparison or a "+".
func Operand(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name, *syntax.Attribute, *syntax.Subscript, *syntax.Call, *syntax.Str:
		return Source(e)
	case *syntax.Binary:
		if strings.Contains("+%", e.Op) {
			return Source(e)
		}
	}
	return "(" + Source(e) + ")"
}
