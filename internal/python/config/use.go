package config

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
)

// UseOf tells what the code around a read takes its value for. It follows the value into one variable.
func (p *Program) UseOf(r *model.ConfigRead) stack.Use {
	call, ok := r.At.Node.(*syntax.Call)
	if !ok {
		return stack.UsedOtherwise
	}
	if use := conversionOf(p.program.SourceOf(call), withDefault(call)); use != stack.UsedOtherwise {
		return use
	}
	variable := variableOf(p.program.SourceOf(call), withDefault(call))
	if variable == nil {
		return useOf(call)
	}
	use := useOf(variable.Reads[0])
	if slices.ContainsFunc(variable.Reads, func(read *syntax.Name) bool { return useOf(read) != use }) {
		return stack.UsedOtherwise
	}
	return use
}

var conversions = map[string]stack.Use{"int": stack.UsedAsInteger, "float": stack.UsedAsNumber}

// conversionOf recognises int(e) and float(e).
func conversionOf(s *index.Source, e syntax.Expr) stack.Use {
	if call, ok := e.Parent().Parent().(*syntax.Call); ok && len(call.Args) == 1 && call.Args[0].Value == e {
		if name, ok := call.Func.(*syntax.Name); ok && conversions[name.Text] != stack.UsedOtherwise && len(s.Symbol(name).Binds) == 0 {
			return conversions[name.Text]
		}
	}
	return stack.UsedOtherwise
}

// withDefault returns "e or default" if e stands so, and else e.
func withDefault(e syntax.Expr) syntax.Expr {
	if either, ok := e.Parent().(*syntax.BoolOp); ok && either.Op == "or" && either.Values[0] == e {
		return either
	}
	return e
}

// variableOf returns the variable that is read somewhere, and only ever set to e; or nil.
func variableOf(s *index.Source, e syntax.Expr) *index.Symbol {
	var target syntax.Expr
	switch parent := e.Parent().(type) {
	case *syntax.Assign:
		if len(parent.Targets) == 1 {
			target = parent.Targets[0]
		}
	case *syntax.AnnAssign:
		target = parent.Target
	}
	if name, ok := target.(*syntax.Name); ok {
		if sym := s.Symbol(name); len(sym.Binds) == 1 && len(sym.Reads) > 0 && !sym.Scope.IsClass() {
			return sym
		}
	}
	return nil
}

func useOf(e syntax.Expr) stack.Use {
	if isTested(e) {
		return stack.UsedAsFlag
	}
	isData := false
	switch e = withDefault(e); parent := e.Parent().(type) {
	case *syntax.Compare:
		// In a chain of tests, another may be for the text.
		_, isChained := parent.Parent().(*syntax.BoolOp)
		if other, ok := parent.Operands[1].(*syntax.Const); ok && other.Kind == syntax.True && !isChained && slices.Contains([]string{"==", "!=", "is", "is not"}, parent.Ops[0]) {
			return stack.UsedAsTrue
		}
	case *syntax.For:
		isData = parent.Iter == e
	case *syntax.Clause:
		isData = parent.Iter == e
	case *syntax.Subscript:
		_, isSlice := parent.Index.(*syntax.Slice)
		isData = parent.Value == e && !isSlice
	case *syntax.Attribute:
		isData = slices.Contains([]string{"get", "items", "keys", "values"}, parent.Attr.Text)
	}
	if isData {
		return stack.UsedAsData
	}
	return stack.UsedOtherwise
}

// isTested reports whether nothing but the truth of e counts.
func isTested(e syntax.Expr) bool {
	switch parent := e.Parent().(type) {
	case *syntax.If:
		return true
	case *syntax.IfExp:
		return parent.Test == e
	case *syntax.Unary:
		return parent.Op == "not" && !isDemand(parent.Parent())
	case *syntax.BoolOp:
		return isTested(parent)
	case *syntax.Arg:
		call, _ := parent.Parent().(*syntax.Call)
		if call != nil {
			name, isName := call.Func.(*syntax.Name)
			return isName && name.Text == "bool"
		}
	}
	return false
}

// isDemand recognises "if not value: raise", which asks only that a key is set.
func isDemand(n syntax.Node) bool {
	test, ok := n.(*syntax.If)
	return ok && slices.ContainsFunc(test.Body, func(s syntax.Stmt) bool {
		simple, ok := s.(*syntax.Simple)
		return ok && simple.Keyword == "raise"
	})
}
