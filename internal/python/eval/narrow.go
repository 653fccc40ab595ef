package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// narrowed drops None from the values of read where a test on the way rules it out:
//
//	x if x else y        if x is not None: ...        if not x: raise ...
//
// bind is the binding that the values come from; it is nil for an attribute or an item.
func (r *Resolver) narrowed(read syntax.Expr, bind syntax.Node, values []Value) []Value {
	present := WithoutNone(values)
	if len(present) == len(values) {
		return values
	}
	if name, ok := read.(*syntax.Name); ok {
		// A function that declares the name global or nonlocal can change it after any test.
		if sym := r.symbolOf(name); slices.ContainsFunc(sym.binds, func(b syntax.Node) bool { return sym.foreign[b] }) {
			return values
		}
	}
	n := narrowing{tree: r.SourceOf(read).Tree, read: read, bind: bind}
	n.text = n.tree.Text(read)
	if root := ownerName(read); root != nil && r.symbolOf(root) != nil {
		n.rootBinds = r.symbolOf(root).reaching(root)
	}
	for child := syntax.Node(read); child.Parent() != nil; child = child.Parent() {
		if n.guardedIn(child.Parent(), child) {
			return present
		}
		switch child.(type) {
		case *syntax.FuncDef, *syntax.Lambda:
			return values
		}
	}
	return values
}

// ownerName returns the x of x.name or x[key], at any depth, or nil.
func ownerName(e syntax.Expr) *syntax.Name {
	var owner syntax.Expr
	switch e := e.(type) {
	case *syntax.Attribute:
		owner = e.Value
	case *syntax.Subscript:
		owner = e.Value
	default:
		return nil
	}
	if name, ok := owner.(*syntax.Name); ok {
		return name
	}
	return ownerName(owner)
}

type narrowing struct {
	tree *syntax.Module
	read syntax.Expr
	text string
	bind syntax.Node
	// rootBinds can set the x of a read such as x.name or x[key].
	rootBinds []syntax.Node
}

// guardedIn reports whether parent lets child run only when the value is not None.
func (n narrowing) guardedIn(parent, child syntax.Node) bool {
	if stmt, ok := child.(syntax.Stmt); ok && n.guardedBefore(stmt) {
		return true
	}
	switch p := parent.(type) {
	case *syntax.IfExp:
		return child != syntax.Node(p.Test) && n.proves(p.Test, child == syntax.Node(p.Then))
	case *syntax.If:
		return child != syntax.Node(p.Test) && n.proves(p.Test, blockSpan(p.Body).Covers(child.Range()))
	case *syntax.BoolOp:
		return slices.ContainsFunc(p.Values, func(e syntax.Expr) bool {
			return e.Range().End <= child.Range().Start && n.proves(e, p.Op == "and")
		})
	case *syntax.Comp:
		_, isClause := child.(*syntax.Clause)
		return !isClause && slices.ContainsFunc(p.Clauses, func(c *syntax.Clause) bool {
			return slices.ContainsFunc(c.Ifs, func(e syntax.Expr) bool { return n.proves(e, true) })
		})
	}
	return false
}

// guardedBefore looks for an assert, or an if that leaves or sets the name when it is None.
func (n narrowing) guardedBefore(stmt syntax.Stmt) bool {
	for _, earlier := range BlockOf(stmt) {
		if earlier == stmt {
			break
		}
		switch s := earlier.(type) {
		case *syntax.Simple:
			if s.Keyword == "assert" && len(s.Values) > 0 && n.proves(s.Values[0], true) {
				return true
			}
		case *syntax.If:
			if n.ends(s.Body) && n.proves(s.Test, false) || n.ends(s.Else) && n.proves(s.Test, true) {
				return true
			}
		}
	}
	return false
}

// ends reports whether the binding's value cannot get past body.
func (n narrowing) ends(body []syntax.Stmt) bool {
	return leaves(body) || n.bind != nil && slices.ContainsFunc(body, func(s syntax.Stmt) bool {
		assign, ok := s.(*syntax.Assign)
		return ok && len(assign.Targets) == 1 && n.is(assign.Targets[0])
	})
}

// proves reports whether the value is not None when test comes out as outcome.
func (n narrowing) proves(test syntax.Expr, outcome bool) bool {
	if n.bind != nil && boundAt(n.bind) > test.Range().End {
		return false // it is set after the test
	}
	if slices.ContainsFunc(n.rootBinds, func(b syntax.Node) bool { return test.Range().End < boundAt(b) && boundAt(b) <= n.read.Range().Start }) {
		return false
	}
	if n.bind == nil && n.storedAfter(test) {
		return false
	}
	switch t := test.(type) {
	case *syntax.Unary:
		return t.Op == "not" && n.proves(t.Value, !outcome)
	case *syntax.BoolOp:
		return (t.Op == "and") == outcome && slices.ContainsFunc(t.Values, func(e syntax.Expr) bool { return n.proves(e, outcome) })
	case *syntax.Compare:
		if len(t.Ops) != 1 || !n.is(t.Operands[0]) || !IsNone(t.Operands[1]) {
			return false
		}
		op := t.Ops[0]
		return outcome && (op == "is not" || op == "!=") || !outcome && (op == "is" || op == "==")
	}
	return outcome && n.is(test)
}

func (n narrowing) is(e syntax.Expr) bool {
	if walrus, ok := e.(*syntax.Walrus); ok {
		e = walrus.Target
	}
	return n.tree.Text(e) == n.text
}

// storedAfter reports whether the attribute or item is assigned between test and the read.
func (n narrowing) storedAfter(test syntax.Expr) (found bool) {
	syntax.Inspect(n.tree, func(node syntax.Node) bool {
		if node.Range().End < test.Range().End || node.Range().Start >= n.read.Range().Start {
			return false
		}
		e, ok := node.(syntax.Expr)
		found = found || ok && IsTarget(e) && n.is(e)
		return !found
	})
	return found
}
