package syntax

// Setter returns the node that assigns to or deletes e, or nil when e is only read.
func Setter(e Expr) Node {
	is := func(target Expr) bool { return target == e }
	sets := false
	switch p := e.Parent().(type) {
	case *Seq:
		return Setter(p)
	case *Starred:
		return Setter(p)
	case *Assign:
		sets = !is(p.Value)
	case *AnnAssign:
		sets = is(p.Target)
	case *AugAssign:
		sets = is(p.Target)
	case *For:
		sets = is(p.Target)
	case *Clause:
		sets = is(p.Target)
	case *WithItem:
		sets = is(p.Target)
	case *Walrus:
		sets = is(p.Target)
	case *TypeAlias:
		sets = is(p.Name)
	case *Handler:
		sets = p.Name != nil && is(p.Name)
	case *Simple:
		sets = p.Keyword == "del"
	case *Case:
		for _, name := range p.Binds {
			sets = sets || is(name)
		}
	}
	if sets {
		return e.Parent()
	}
	return nil
}

// AssignedValue returns the right side of an assignment, with an annotation or without. For anything else it is nil.
func AssignedValue(stmt Node) Expr {
	switch stmt := stmt.(type) {
	case *Assign:
		return stmt.Value
	case *AnnAssign:
		return stmt.Value
	}
	return nil
}

// IsTarget reports whether e is assigned to or deleted, as opposed to only read.
func IsTarget(e Expr) bool { return Setter(e) != nil }

// IsNone reports whether e is the literal None.
func IsNone(e Expr) bool {
	c, ok := e.(*Const)
	return ok && c.Kind == None
}

// InAnnotation reports whether e is, or is part of, an annotation.
func InAnnotation(e Expr) bool {
	for {
		switch p := e.Parent().(type) {
		case *Subscript, *Seq, *Binary, *Attribute:
			e = p.(Expr)
		case *Param:
			return p.Annotation == e
		case *AnnAssign:
			return p.Annotation == e
		case *FuncDef:
			return p.Returns == e
		default:
			return false
		}
	}
}

// RootName returns a in a.b.c, or nil.
func RootName(e Expr) *Name {
	for {
		switch n := e.(type) {
		case *Name:
			return n
		case *Attribute:
			e = n.Value
		default:
			return nil
		}
	}
}

// LastName returns the name that e ends in, or "".
func LastName(e Expr) string {
	switch e := e.(type) {
	case *Name:
		return e.Text
	case *Attribute:
		return e.Attr.Text
	}
	return ""
}

// BoundName returns the name that an import's alias sets.
func BoundName(alias *Alias) string {
	if alias.As.Text != "" || len(alias.Path) == 0 {
		return alias.As.Text
	}
	return alias.Path[0].Text
}

// Texts returns the parts of a dotted name.
func Texts(idents []Ident) []string {
	texts := make([]string, len(idents))
	for i, ident := range idents {
		texts[i] = ident.Text
	}
	return texts
}

// Argument returns the value passed at a position or under a keyword, or nil. Either may be left
// out: an index of -1 or an empty keyword matches nothing.
func Argument(call *Call, index int, keyword string) Expr {
	for i, arg := range call.Args {
		if arg.Stars == 1 {
			index = -1
		}
		if arg.Stars == 0 && (arg.Keyword.Text == "" && i == index || keyword != "" && arg.Keyword.Text == keyword) {
			return arg.Value
		}
	}
	return nil
}

// Position returns the index of a positional argument of a call, or -1 for a keyword or after a star.
func (arg *Arg) Position() int {
	if call, ok := arg.Parent().(*Call); ok {
		for i, other := range call.Args {
			if other.Stars != 0 || other.Keyword.Text != "" {
				break
			}
			if other == arg {
				return i
			}
		}
	}
	return -1
}

// ParamsOf returns the parameters of a def or a lambda.
func ParamsOf(fn Node) []*Param {
	switch fn := fn.(type) {
	case *FuncDef:
		return fn.Params
	case *Lambda:
		return fn.Params
	}
	return nil
}

// ClassOf returns the class whose body holds the def fn, or nil.
func ClassOf(fn Node) *ClassDef {
	if _, isDef := fn.(*FuncDef); !isDef {
		return nil
	}
	for n := fn.Parent(); n != nil; n = n.Parent() {
		switch n := n.(type) {
		case *ClassDef:
			return n
		case *FuncDef:
			return nil
		}
	}
	return nil
}

// Root returns the top of the tree that n is in.
func Root(n Node) Node {
	for parent := n.Parent(); parent != nil; parent = n.Parent() {
		n = parent
	}
	return n
}

// BlockOf returns the list of statements that holds stmt.
func BlockOf(stmt Node) []Stmt {
	var blocks [3][]Stmt
	switch p := stmt.Parent().(type) {
	case *Module:
		return p.Body
	case *FuncDef:
		return p.Body
	case *ClassDef:
		return p.Body
	case *With:
		return p.Body
	case *Handler:
		return p.Body
	case *Case:
		return p.Body
	case *If:
		blocks = [3][]Stmt{p.Body, p.Else}
	case *For:
		blocks = [3][]Stmt{p.Body, p.Else}
	case *While:
		blocks = [3][]Stmt{p.Body, p.Else}
	case *Try:
		blocks = [3][]Stmt{p.Body, p.Else, p.Finally}
	}
	for _, block := range blocks {
		if blockCovers(block, stmt) {
			return block
		}
	}
	return nil
}

func blockCovers(block []Stmt, n Node) bool {
	return len(block) > 0 && block[0].Range().Start <= n.Range().Start && n.Range().End <= block[len(block)-1].Range().End
}

// AlwaysBefore reports whether the import, def, class or assignment that bind is part of stands before
// n, in a block that n is in. An import under "if TYPE_CHECKING:" does not.
func AlwaysBefore(bind, n Node) bool {
	stmt := bind
	switch bind := bind.(type) {
	case *Param:
		return true
	case *Alias:
		stmt = bind.Parent()
	case *Name:
		stmt = Setter(bind)
	}
	return stmt != nil && stmt.Range().End <= n.Range().Start && blockCovers(BlockOf(stmt), n)
}
