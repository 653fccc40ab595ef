package syntax

// Inspect calls visit for n and all that is under it, parents first and in source order. Where
// visit returns false, that node's children are passed over.
func Inspect(n Node, visit func(Node) bool) {
	var walk func(Node)
	walk = func(n Node) {
		if visit(n) {
			Children(n, walk)
		}
	}
	walk(n)
}

// Children calls visit for each child of n, in source order.
func Children(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *Name, *Const, *Bad:
	case *Str:
		each(n.Fields, visit)
	case *Attribute:
		visit(n.Value)
	case *Call:
		visit(n.Func)
		each(n.Args, visit)
	case *Arg:
		visit(n.Value)
	case *Dict:
		each(n.Items, visit)
	case *Item:
		present(visit, n.Key, n.Value)
	case *Seq:
		each(n.Elems, visit)
	case *Field:
		visit(n.Value)
	case *Subscript:
		present(visit, n.Value, n.Index)
	case *Slice:
		present(visit, n.Lower, n.Upper, n.Step)
	case *Comp:
		present(visit, n.Key, n.Elem)
		each(n.Clauses, visit)
	case *Clause:
		present(visit, n.Target, n.Iter)
		each(n.Ifs, visit)
	case *Starred:
		visit(n.Value)
	case *Unary:
		visit(n.Value)
	case *Binary:
		present(visit, n.Left, n.Right)
	case *BoolOp:
		each(n.Values, visit)
	case *Compare:
		each(n.Operands, visit)
	case *IfExp:
		present(visit, n.Then, n.Test, n.Else)
	case *Lambda:
		each(n.Params, visit)
		visit(n.Body)
	case *Param:
		present(visit, n.Annotation, n.Default)
	case *Walrus:
		present(visit, n.Target, n.Value)
	case *Await:
		visit(n.Value)
	case *Yield:
		present(visit, n.Value)
	default:
		statementChildren(n, visit)
	}
}

func statementChildren(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *Module:
		each(n.Body, visit)
	case *ExprStmt:
		visit(n.Value)
	case *Assign:
		each(n.Targets, visit)
		visit(n.Value)
	case *AnnAssign:
		present(visit, n.Target, n.Annotation, n.Value)
	case *AugAssign:
		present(visit, n.Target, n.Value)
	case *Simple:
		each(n.Values, visit)
	case *Return:
		present(visit, n.Value)
	case *Import:
		each(n.Names, visit)
	case *TypeAlias:
		visit(n.Name)
		each(n.TypeParams, visit)
		visit(n.Value)
	default:
		blockChildren(n, visit)
	}
}

func blockChildren(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *If:
		visit(n.Test)
		each(n.Body, visit)
		each(n.Else, visit)
	case *While:
		visit(n.Test)
		each(n.Body, visit)
		each(n.Else, visit)
	case *For:
		present(visit, n.Target, n.Iter)
		each(n.Body, visit)
		each(n.Else, visit)
	case *With:
		each(n.Items, visit)
		each(n.Body, visit)
	case *WithItem:
		present(visit, n.Context, n.Target)
	case *Try:
		each(n.Body, visit)
		each(n.Handlers, visit)
		each(n.Else, visit)
		each(n.Finally, visit)
	case *Handler:
		present(visit, n.Type)
		if n.Name != nil {
			visit(n.Name)
		}
		each(n.Body, visit)
	case *Match:
		visit(n.Subject)
		each(n.Cases, visit)
	case *Case:
		patternChildren(n, visit)
		present(visit, n.Guard)
		each(n.Body, visit)
	case *FuncDef:
		each(n.Decorators, visit)
		each(n.TypeParams, visit)
		each(n.Params, visit)
		present(visit, n.Returns)
		each(n.Body, visit)
	case *ClassDef:
		each(n.Decorators, visit)
		each(n.TypeParams, visit)
		each(n.Bases, visit)
		each(n.Body, visit)
	}
}

// patternChildren merges what a pattern binds and reads into source order.
func patternChildren(c *Case, visit func(Node)) {
	binds := c.Binds
	for _, read := range c.Reads {
		for ; len(binds) > 0 && binds[0].End <= read.Range().Start; binds = binds[1:] {
			visit(binds[0])
		}
		visit(read)
	}
	each(binds, visit)
}

func each[T Node](nodes []T, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
	}
}

func present(visit func(Node), exprs ...Expr) {
	for _, e := range exprs {
		if e != nil {
			visit(e)
		}
	}
}
