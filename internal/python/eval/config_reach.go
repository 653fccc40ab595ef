package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// The ways in which a run succeeds without coming to code that stands under no test.

// noteExit takes the status of sys.exit. Pulumi deploys what a program has registered when it exits with 0 or None.
func (ev *evaluator) noteExit(status set) {
	maySucceed := len(status) == 0 || slices.ContainsFunc(status, func(v Value) bool {
		s, ok := v.(scalar)
		return !ok || s.kind != model.String && slices.Contains([]string{"", "0", "false"}, s.text)
	})
	ev.exited = ev.exited || maySucceed && ev.dead == 0 && !ev.hypothetical && !ev.silent
}

// noteSystemExit is noteExit for a raise statement.
func (ev *evaluator) noteSystemExit(s *syntax.Simple) {
	if len(s.Values) == 0 {
		return
	}
	class, status := s.Values[0], set(nil)
	if call, ok := class.(*syntax.Call); ok {
		class = call.Func
		switch code := syntax.Argument(call, 0, "").(type) {
		case *syntax.Str:
			status = someString
		case *syntax.Const:
			status = ev.eval(code)
		}
	}
	if syntax.LastName(class) == "SystemExit" {
		ev.noteExit(status)
	}
}

// isAvoidable reports whether the running code at a node, or a call that leads there, is in a generator or a coroutine
// that may not run to its end, or behind a statement of a try that recovers.
func (ev *evaluator) isAvoidable(at syntax.Node) bool {
	if ev.exited || ev.mayBePassedBy(at) {
		return true
	}
	for c := ev.context; c != nil; c = c.outer {
		if c.callee == nil || c.callee.function == nil {
			continue
		}
		f := c.callee.function
		def, _ := f.def.(*syntax.FuncDef)
		switch {
		case f.scope != nil && f.scope.Generator && !ev.isExhausted(c.at), ev.mayBePassedBy(c.at):
			return true
		case def != nil && def.Async && isDropped(c.at):
			return true
		}
	}
	return false
}

// mayBePassedBy is isAvoidable within one function.
func (ev *evaluator) mayBePassedBy(n syntax.Node) bool {
	// As in map(config.require, keys), where it is map that makes the call.
	if call, ok := n.(*syntax.Call); ok && isLazyCall(call) && !ev.isExhausted(call) {
		return true
	}
	for start := n.Range(); n != nil; n = n.Parent() {
		switch outer := n.Parent().(type) {
		case *syntax.FuncDef, *syntax.Lambda:
			return false
		case *syntax.Comp:
			if outer.Kind == syntax.Generator && !outer.Clauses[0].Iter.Range().Covers(start) && !ev.isExhausted(outer) {
				return true
			}
		case *syntax.Try:
			if stmt, ok := n.(syntax.Stmt); ok && slices.Index(outer.Body, stmt) > 0 && slices.ContainsFunc(outer.Handlers, mayGoOn) {
				return true
			}
		}
	}
	return false
}

func isLazyCall(call *syntax.Call) bool {
	name, ok := call.Func.(*syntax.Name)
	return ok && slices.Contains([]string{"map", "filter", "enumerate"}, syntax.LastName(name))
}

// isDropped reports whether a coroutine is made by a statement that neither awaits it nor hands it on.
func isDropped(call syntax.Node) bool {
	switch call.Parent().(type) {
	case *syntax.ExprStmt, *syntax.Assign, *syntax.AnnAssign:
		return true
	}
	return false
}

// isExhausted reports whether all items of an iterator are certain to be taken, where it is made or from the
// variable that it is put in.
func (ev *evaluator) isExhausted(iterator syntax.Node) bool {
	switch p := iterator.Parent().(type) {
	case *syntax.Starred, *syntax.WithItem:
		return true
	case *syntax.Yield:
		return p.From
	case *syntax.For:
		return !mayLeave(p.Body)
	case *syntax.Clause:
		outer := p.Parent().(*syntax.Comp)
		return p.Iter == iterator && (outer.Kind != syntax.Generator || ev.isExhausted(outer))
	case *syntax.Arg:
		call, ok := p.Parent().(*syntax.Call)
		if !ok || p.Stars == 1 {
			return ok
		}
		name := syntax.LastName(call.Func)
		return slices.Contains(consumers, name) && !slices.Contains([]string{"all", "any", "next"}, name) || isLazyCall(call) && ev.isExhausted(call)
	case *syntax.Assign:
		_, isUnpacked := p.Targets[0].(*syntax.Seq)
		return isUnpacked || ev.isExhaustedAfter(p)
	}
	return false
}

// isExhaustedAfter looks for a later statement of the block that exhausts the variable, under no test.
func (ev *evaluator) isExhaustedAfter(s *syntax.Assign) bool {
	target, ok := s.Targets[0].(*syntax.Name)
	if !ok || ev.fileAt(s) == nil {
		return false
	}
	variable, block := ev.fileAt(s).source.Symbol(target), syntax.BlockOf(s)
	if variable == nil || len(variable.Binds) != 1 {
		return false
	}
	return slices.ContainsFunc(variable.Reads, func(read *syntax.Name) bool {
		for n := syntax.Node(read); n != nil; n = n.Parent() {
			switch n := n.(type) {
			case *syntax.IfExp, *syntax.BoolOp, *syntax.Lambda:
				return false
			case syntax.Stmt:
				from, to := slices.Index(block, syntax.Stmt(s)), slices.Index(block, n)
				return from >= 0 && from < to && !mayLeave(block[from:to]) && ev.isExhausted(read)
			}
		}
		return false
	})
}

// mayLeave reports whether statements have a break or a return.
func mayLeave(block []syntax.Stmt) (found bool) {
	for _, stmt := range block {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.FuncDef:
				return false
			case *syntax.Return:
				found = true
			case *syntax.Simple:
				found = found || n.Keyword == "break"
			}
			return !found
		})
	}
	return found
}
