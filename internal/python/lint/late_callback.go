package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// lateCallbacks finds a callback of apply that is written as if it ran at once. It runs when the program next
// waits, at the earliest.
func lateCallbacks(p *pass) {
	callbacks := p.callbacks()
	for _, c := range callbacks {
		if p.r.SourceOf(c.Def) == p.r.Source() {
			p.checkCaptures(c)
		}
	}
	// A test runs the event loop itself, and then reads what its callbacks have kept.
	if p.r.InTest() {
		return
	}
	for _, c := range callbacks {
		p.checkEffects(c.apply, p.effectsOf(c.Def))
	}
	for _, call := range p.Calls {
		if method, ok := syntax.Argument(call, 0, "func").(*syntax.Attribute); ok && slices.Contains(fillers, method.Attr.Text) && p.appliedTo(call) != nil {
			p.checkEffects(call, p.filling(method.Value, nil))
		}
	}
}

// checkCaptures reports the first variable that c reads and that a loop around its apply sets in each round.
func (p *pass) checkCaptures(c callback) {
	var captured []*syntax.Name
	syntax.Inspect(c.Def, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok && !syntax.IsTarget(name) && encloses(c.Def, p.r.Source().ScopeOf(name).Node) &&
			!slices.ContainsFunc(captured, func(other *syntax.Name) bool { return other.Text == name.Text }) && p.changesBetweenRounds(name, c) {
			captured = append(captured, name)
		}
		return true
	})
	if len(captured) == 0 {
		return
	}
	first := captured[0]
	f := p.report(first.Span, "This callback runs after the loop has moved on, so %q has the value of a later round. Bind it as a default: %s=%[2]s.", first.Text, first.Text)
	p.relate(f, p.r.Source().Binding(first).Binds[0], "It is set here.")
	params, defaults := syntax.ParamsOf(c.Def), ""
	for _, name := range captured {
		// A default is evaluated where the function is made.
		if !lists.All(p.r.Source().Binding(name).Binds, func(bind syntax.Node) bool { return isSetBefore(bind, c.Def) || !encloses(p.loopOf(c.apply), bind) }) {
			return
		}
		defaults += ", " + name.Text + "=" + name.Text
	}
	if len(params) > 0 && params[len(params)-1].Kind != syntax.VarKeywords && encloses(p.loopOf(c.apply), c.Def) {
		offer(f, "Bind it as a default", insert(params[len(params)-1].End, defaults))
	}
}

func isSetBefore(bind, n syntax.Node) bool {
	if target, ok := bind.(*syntax.Name); ok {
		switch syntax.Setter(target).(type) {
		case *syntax.For, *syntax.Clause:
			return true
		}
	}
	return syntax.AlwaysBefore(bind, n)
}

// loopOf returns the innermost loop or comprehension of its function that repeats n, or nil.
func (p *pass) loopOf(n syntax.Node) syntax.Node {
	for ; n.Parent() != nil; n = n.Parent() {
		stmt, _ := n.(syntax.Stmt)
		switch outer := n.Parent().(type) {
		case *syntax.FuncDef, *syntax.Lambda, *syntax.ClassDef:
			return nil
		case *syntax.For:
			if slices.Contains(outer.Body, stmt) {
				return outer
			}
		case *syntax.While:
			if slices.Contains(outer.Body, stmt) {
				return outer
			}
		case *syntax.Comp:
			if n != syntax.Node(outer.Clauses[0]) {
				return outer
			}
		}
	}
	return nil
}

func (p *pass) changesBetweenRounds(name *syntax.Name, c callback) bool {
	binds := p.r.Source().Binding(name).Binds
	if slices.ContainsFunc(binds, func(bind syntax.Node) bool { return encloses(c.Def, bind) }) {
		return false
	}
	for loop := p.loopOf(c.apply); loop != nil; loop = p.loopOf(loop) {
		if !p.runsOnce(loop, c.apply) && slices.ContainsFunc(binds, func(bind syntax.Node) bool { return p.variesIn(loop, bind, 0) }) {
			return true
		}
	}
	return false
}

// variesIn reports whether loop sets a variable at bind, to something that may depend on the round.
func (p *pass) variesIn(loop, bind syntax.Node, depth int) (varies bool) {
	target, _ := bind.(*syntax.Name)
	if target == nil || !encloses(loop, bind) || depth > maxCallDepth {
		return false
	}
	value := syntax.AssignedValue(syntax.Setter(target))
	if value == nil {
		return true
	}
	if values := p.r.Values(target); len(values) > 1 && !slices.ContainsFunc(values, eval.IsUnknown) {
		return true
	}
	syntax.Inspect(value, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			varies = varies || slices.ContainsFunc(p.r.Source().Binding(name).Binds, func(other syntax.Node) bool {
				return !encloses(value, other) && (other == bind || p.variesIn(loop, other, depth+1))
			})
		}
		return !varies
	})
	return varies
}

// runsOnce reports whether no round of loop follows the one that comes to n.
func (p *pass) runsOnce(loop, n syntax.Node) bool {
	var iterable syntax.Expr
	switch loop := loop.(type) {
	case *syntax.For:
		iterable = loop.Iter
	case *syntax.Comp:
		if len(loop.Clauses) == 1 {
			iterable = loop.Clauses[0].Iter
		}
	}
	if seq, ok := iterable.(*syntax.Seq); ok && len(seq.Elems) == 1 && unpacked(seq.Elems[0]) == nil {
		return true
	}
	for ; n != loop; n = n.Parent() {
		if _, isStmt := n.(syntax.Stmt); isStmt {
			block := syntax.BlockOf(n)
			switch last := block[len(block)-1].(type) {
			case *syntax.Return:
				return true
			case *syntax.Simple:
				if last.Keyword == "break" && p.loopOf(last) == loop {
					return true
				}
			}
		}
	}
	return false
}
