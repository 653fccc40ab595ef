package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// The part of late-callback that is about what a callback changes outside itself.

// maxCallDepth is how many calls are followed from a callback, and back from its apply.
const maxCallDepth = 3

var fillers = []string{"add", "append", "extend", "insert", "setdefault", "update"}

// effect is a change that a callback makes to a container, a variable or an attribute.
type effect struct {
	target syntax.Expr
	// sees reports whether an expression reads what is changed.
	sees func(syntax.Expr) bool
	// made is the expression that makes the container, or nil.
	made syntax.Expr
}

// effectsOf returns those of a function and of the functions that it calls.
func (p *pass) effectsOf(function syntax.Node) (effects []effect) {
	functions := []syntax.Node{function}
	var filled, set []syntax.Expr
	for start, depth := 0, 0; depth < maxCallDepth; depth++ {
		level := functions[start:]
		start = len(functions)
		for _, f := range level {
			syntax.Inspect(f, func(n syntax.Node) bool {
				switch n := n.(type) {
				case *syntax.Call:
					method, _ := n.Func.(*syntax.Attribute)
					if called, ok := p.r.Value(n.Func).(eval.UserFunc); ok && p.r.SourceOf(called.Def) == p.r.Source() && !slices.Contains(functions, called.Def) {
						functions = append(functions, called.Def)
					} else if method != nil && slices.Contains(fillers, method.Attr.Text) {
						filled = append(filled, method.Value)
					}
				case *syntax.Subscript:
					if syntax.IsTarget(n) {
						filled = append(filled, n.Value)
					}
				case *syntax.Name, *syntax.Attribute:
					if e := n.(syntax.Expr); syntax.IsTarget(e) {
						set = append(set, e)
					}
				}
				return true
			})
		}
	}
	for _, e := range filled {
		effects = append(effects, p.filling(e, functions)...)
	}
	for _, e := range set {
		effects = append(effects, p.setting(e, functions)...)
	}
	return effects
}

func isInAny(functions []syntax.Node, n syntax.Node) bool {
	return slices.ContainsFunc(functions, func(f syntax.Node) bool { return encloses(f, n) })
}

// filling returns the effect of adding to container, unless one of the functions of the callback makes that, or
// gets it as the value of the Output.
func (p *pass) filling(container syntax.Expr, functions []syntax.Node) []effect {
	made, ok := p.r.Value(container).(eval.Literal)
	if !ok || isInAny(functions, made.Expr) || len(functions) > 0 && p.isFromValue(container, functions[0]) {
		return nil
	}
	return []effect{{container, func(e syntax.Expr) bool { return p.r.Value(e) == eval.Value(made) && !p.isOnlyHandled(e) }, made.Expr}}
}

// isFromValue reports whether e is, or is a part of, the first parameter of a callback.
func (p *pass) isFromValue(e syntax.Expr, callback syntax.Node) bool {
	for range maxLeafDepth {
		switch part := p.definition(e).(type) {
		case *syntax.Attribute:
			e = part.Value
		case *syntax.Subscript:
			e = part.Value
		case *syntax.Name:
			binds, params := p.r.SourceOf(part).Binding(part).Binds, syntax.ParamsOf(callback)
			if len(params) > 0 && syntax.ClassOf(callback) != nil {
				params = params[1:]
			}
			return slices.ContainsFunc(binds, func(bind syntax.Node) bool {
				param, isParam := bind.(*syntax.Param)
				return encloses(callback, bind) && (!isParam || len(params) > 0 && param == params[0])
			})
		default:
			return false
		}
	}
	return false
}

// isOnlyHandled reports whether the container e is added to, or handed to code of the program, and not looked into.
func (p *pass) isOnlyHandled(e syntax.Expr) bool {
	switch use := e.Parent().(type) {
	case *syntax.Attribute:
		return slices.Contains(fillers, use.Attr.Text)
	case *syntax.Subscript:
		return syntax.IsTarget(use)
	case *syntax.Assign, *syntax.AnnAssign, *syntax.Param:
		return true
	}
	if call := callOf(e); call != nil {
		_, isOwn := p.r.Value(call.Func).(eval.UserFunc)
		return isOwn
	}
	return false
}

// setting returns the effect of assigning to a variable or an attribute that outlives the functions of the callback.
func (p *pass) setting(target syntax.Expr, functions []syntax.Node) []effect {
	switch target := target.(type) {
	case *syntax.Name:
		if variable := p.r.SourceOf(target).Symbol(target); variable != nil && !isInAny(functions, variable.Scope.Node) {
			return []effect{{target: target, sees: func(e syntax.Expr) bool { name, _ := e.(*syntax.Name); return slices.Contains(variable.Reads, name) }}}
		}
	case *syntax.Attribute:
		if owner, ok := p.r.Value(target.Value).(eval.UserInstance); ok && !p.isFromValue(target.Value, functions[0]) {
			return []effect{{target: target, sees: func(e syntax.Expr) bool {
				read, _ := e.(*syntax.Attribute)
				return read != nil && read.Attr.Text == target.Attr.Text && p.r.Value(read.Value) == eval.Value(owner)
			}}}
		}
	}
	return nil
}

// checkEffects reports the first of the effects that code after apply reads without waiting for it.
func (p *pass) checkEffects(apply *syntax.Call, effects []effect) {
	if len(effects) == 0 {
		return
	}
	reads := p.readsAfter(apply, 0)
	for _, change := range effects {
		var read syntax.Node
		if i := slices.IndexFunc(reads, change.sees); i >= 0 {
			read = reads[i]
		} else {
			read = p.readElsewhere(change.made)
		}
		if read != nil {
			at := change.target
			if !encloses(apply, at) {
				at = syntax.Argument(apply, 0, "func")
			}
			f := p.report(at.Range(), "This callback changes %s later, when the code that reads it has already run. Use the Output that apply returns.", p.r.SourceOf(change.target).Tree.Text(change.target))
			p.relate(f, read, "It is read here.")
			return
		}
	}
}

// readElsewhere returns a place at the top level of another file that looks into or sends a list or a dict, or nil.
func (p *pass) readElsewhere(made syntax.Expr) syntax.Node {
	if made == nil || !p.isCollection(eval.Literal{Expr: made}) {
		return nil
	}
	isElsewhere := func(n syntax.Node) bool {
		s := p.r.SourceOf(n)
		return s != nil && s != p.r.Source() && p.functionOf(n) == syntax.Node(s.Tree)
	}
	flow := p.r.Flow(made)
	for _, place := range flow.Sinks {
		if place.Root != nil && isElsewhere(place.Root) {
			return place.Root.Func
		}
	}
	for _, use := range flow.Escapes {
		if (use.Kind == eval.UseRead || use.Kind == eval.UseTruth) && isElsewhere(use.Node) {
			return use.Node
		}
	}
	return nil
}

// readsAfter returns what is read after call in its function, which must not await, and in the callers that the file has.
func (p *pass) readsAfter(call *syntax.Call, depth int) (reads []syntax.Expr) {
	function := p.functionOf(call)
	if def, ok := function.(*syntax.FuncDef); ok && def.Async {
		return nil
	}
	for _, e := range p.Reads {
		if e.Range().Start >= call.End && function.Range().Contains(e.Range().Start) && p.functionOf(e) == function && !areAlternatives(call, e) {
			reads = append(reads, e)
		}
	}
	if depth == maxCallDepth || function == syntax.Node(p.tree) {
		return reads
	}
	for _, caller := range p.Calls {
		if p.runs(caller) == function {
			reads = append(reads, p.readsAfter(caller, depth+1)...)
		}
	}
	return reads
}

// areAlternatives reports whether a and b are in different branches of one if.
func areAlternatives(a, b syntax.Node) bool {
	for n := a; n.Parent() != nil; n = n.Parent() {
		if branch, ok := n.Parent().(*syntax.If); ok && n != syntax.Node(branch.Test) && len(branch.Else) > 0 && n.Range().Start < branch.Else[0].Range().Start &&
			encloses(branch, b) && b.Range().Start >= branch.Else[0].Range().Start {
			return true
		}
	}
	return false
}

// runs returns the function or the constructor of the program that call certainly runs, or nil.
func (p *pass) runs(call *syntax.Call) syntax.Node {
	switch f := p.r.Value(call.Func).(type) {
	case eval.UserFunc:
		return f.Def
	case eval.UserClass:
		if init := p.r.Constructor(f.Def); init != nil {
			return init
		}
	}
	return nil
}
