package syntax

import "sync/atomic"

var trees atomic.Uint32 // how many have been linked

// link sets the parents and the numbers under root, and cuts off what lies too deep.
func (p *parser) link(root Node) {
	var parent Node
	var walk func(Node)
	depth, cut, tree := 0, false, trees.Add(1)
	walk = func(n Node) {
		if depth >= maxDepth && cutChain(n) && !cut {
			cut = true
			p.report(n.Range(), tooDeep)
		}
		self, outer := n.base(), parent
		self.parent, parent = outer, n
		self.number, self.tree = int32(p.module.Size), tree
		p.module.Size++
		depth++
		Children(n, walk)
		depth--
		parent = outer
		if len(p.module.Errors) > 0 && outer != nil {
			// A missing first operand lies before the token that its parent starts with.
			around := outer.base()
			around.Start = min(around.Start, self.Start)
		}
	}
	walk(root)
}

// leftOperand returns the field that holds the rest of a chain such as a+b+c or a.b.c, or nil.
// Chains are read in a loop, so they alone can grow deeper than the parser's recursion may.
func leftOperand(n Node) *Expr {
	switch n := n.(type) {
	case *Binary:
		return &n.Left
	case *Attribute:
		return &n.Value
	case *Subscript:
		return &n.Value
	case *Call:
		return &n.Func
	}
	return nil
}

// cutChain replaces the left operand of n, if it has one, by a Bad.
func cutChain(n Node) bool {
	left := leftOperand(n)
	if left != nil {
		*left = newBad((*left).Range())
	}
	return left != nil
}
