package lookup

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// DependsOnUsers reports whether what can be written at offset may depend on code that uses s: on what a
// function is given, or on where a dict or a string ends up.
func DependsOnUsers(p *eval.Program, s *index.Source, offset int) bool {
	// A bracket that is not closed yet may end before the blanks that lead to the cursor.
	at := syntax.NodeAt(s.Tree, len(strings.TrimRight(s.Tree.Source[:offset], " \t\r\n")))
	r := p.Resolver(s)
	_, isValue := at.(*syntax.Str)
	for n := at; n != nil; n = n.Parent() {
		switch n := n.(type) {
		case *syntax.Attribute:
			return mayBeGiven(r, n.Value)
		case *syntax.Call:
			if offset > n.Lparen {
				return isValue && !isLibrary(r, n.Func) || IsDictCall(r, n) || mayBeGiven(r, n.Func)
			}
		case *syntax.Dict, *syntax.Subscript:
			isValue = true
		case *syntax.Seq:
			isValue = isValue || n.Kind == syntax.Set
		case *syntax.Return, *syntax.Assign, *syntax.AnnAssign:
			return isValue
		case syntax.Stmt:
			return false
		}
	}
	return false
}

// mayBeGiven reports whether e is in a function, and may be a value that s does not show.
func mayBeGiven(r *eval.Resolver, e syntax.Expr) bool {
	for n := e.Parent(); n != nil; n = n.Parent() {
		if _, ok := n.(*syntax.FuncDef); ok {
			values := r.Values(e)
			return len(values) == 0 || slices.ContainsFunc(values, func(v eval.Value) bool { _, ok := v.(eval.Unknown); return ok })
		}
	}
	return false
}

// isLibrary reports whether a callee is certainly not the user's, so that s alone shows what it takes.
func isLibrary(r *eval.Resolver, callee syntax.Expr) bool {
	switch v := r.Value(callee).(type) {
	case eval.Member:
		return true
	case eval.External:
		return v.Name != "dict"
	}
	return false
}
