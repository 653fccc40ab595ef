package eval

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

// binder builds a file's scopes. It notes every read and binding first and ties them to symbols
// afterwards, because a binding anywhere in a function makes the name local to all of it.
type binder struct {
	*names
	source       *Source
	binds, reads []mention
}

type mention struct {
	name       string
	node       syntax.Node
	scope      *scope
	annotation syntax.Expr
	valueless  bool // "x: T" and "del x" make a name local without setting it
	deletes    bool
}

func bindNames(s *Source) *names {
	b := &binder{source: s, names: &names{scopes: map[syntax.Node]*scope{}}}
	b.module = b.open(s.Tree, nil)
	b.block(s.Tree.Body, b.module)

	b.symbols = make(map[syntax.ID]*symbol, len(b.binds)+len(b.reads))
	for _, m := range b.binds {
		if m.scope.declared[m.name] == nil {
			b.declare(m.scope, m.name)
		}
	}
	for _, m := range b.binds {
		sym := b.tie(m)
		if m.annotation != nil {
			sym.annotations = append(sym.annotations, m.annotation)
		}
		sym.deleted = sym.deleted || m.deletes
		if !m.valueless {
			sym.binds = append(sym.binds, m.node)
		}
	}
	for _, m := range b.reads {
		b.tieRead(m)
	}
	return b.names
}

func (b *binder) open(n syntax.Node, parent *scope) *scope {
	s := &scope{node: n, parent: parent}
	b.scopes[n] = s
	return s
}

func (b *binder) declare(s *scope, name string) *symbol {
	if s.symbols == nil {
		s.symbols = map[string]*symbol{}
	}
	if s.symbols[name] == nil {
		s.symbols[name] = &symbol{name: name, scope: s, source: b.source}
	}
	return s.symbols[name]
}

func (b *binder) find(s *scope, name string) *symbol {
	if sym := s.lookup(name); sym != nil {
		return sym
	}
	return b.declare(b.module, name)
}

func (b *binder) tie(m mention) *symbol {
	sym := b.find(m.scope, m.name)
	b.symbols[syntax.IDOf(m.node)] = sym
	if sym.scope != m.scope {
		sym.markForeign(m.node)
	}
	return sym
}

func (sym *symbol) markForeign(n syntax.Node) {
	if sym.foreign == nil {
		sym.foreign = map[syntax.Node]bool{}
	}
	sym.foreign[n] = true
}

func (b *binder) tieRead(m mention) {
	name := m.node.(*syntax.Name)
	sym := b.tie(m)
	sym.reads = append(sym.reads, name)
	if sym.scope.isClass() {
		// A class body that reads its own name before setting it gets the global one.
		global := b.declare(b.module, m.name)
		global.reads = append(global.reads, name)
		global.markForeign(name)
	}
	if len(sym.binds) == 0 {
		b.noteExposure(name, m.scope)
	}
}

// noteExposure marks the scopes whose variables a builtin such as locals can read by name.
func (b *binder) noteExposure(name *syntax.Name, s *scope) {
	switch name.Text {
	case "globals":
		b.module.exposed = name
	case "vars":
		if call, ok := name.Parent().(*syntax.Call); !ok || len(call.Args) == 0 {
			s.exposed = name
		}
	case "locals", "eval", "exec":
		for ; s != nil; s = s.parent {
			if s.parent != nil || name.Text != "locals" || b.scopeOf(name) == s {
				s.exposed = name
			}
		}
	}
}

func (b *binder) bind(name string, n syntax.Node, s *scope, annotation syntax.Expr) {
	b.binds = append(b.binds, mention{name: name, node: n, scope: s, annotation: annotation})
}

func (b *binder) block(body []syntax.Stmt, s *scope) {
	for _, stmt := range body {
		b.visit(stmt, s)
	}
}

// visit notes the names in n and below it. It skips nil expressions.
func (b *binder) visit(n syntax.Node, s *scope) {
	switch n := n.(type) {
	case nil:
	case *syntax.Name:
		b.name(n, s)
	case *syntax.Import:
		b.importNames(n, s)
	case *syntax.Declare:
		if s.declared == nil {
			s.declared = map[string]*syntax.Declare{}
		}
		for _, name := range n.Names {
			s.declared[name.Text] = n
		}
	case *syntax.FuncDef:
		b.bind(n.Name.Text, n, s, nil)
		b.nested(n, s, func(child syntax.Node) bool { _, ok := child.(syntax.Stmt); return ok })
	case *syntax.ClassDef:
		b.bind(n.Name.Text, n, s, nil)
		b.nested(n, s, func(child syntax.Node) bool { _, ok := child.(syntax.Stmt); return ok })
	case *syntax.Lambda:
		b.nested(n, s, func(child syntax.Node) bool { return child == syntax.Node(n.Body) })
	case *syntax.Comp:
		b.comprehension(n, s)
	default:
		b.note(n, s)
		syntax.Children(n, func(child syntax.Node) { b.visit(child, s) })
	}
}

func (b *binder) note(n syntax.Node, s *scope) {
	switch n := n.(type) {
	case *syntax.Call:
		b.calls = append(b.calls, n)
	case *syntax.Attribute:
		if IsTarget(n) {
			if b.stores == nil {
				b.stores = map[string][]*syntax.Attribute{}
			}
			b.stores[n.Attr.Text] = append(b.stores[n.Attr.Text], n)
		}
	case *syntax.Return, *syntax.Yield:
		s.exits = append(s.exits, n)
	}
}

// nested visits a def, class or lambda, whose children are evaluated inside it or outside.
func (b *binder) nested(n syntax.Node, outer *scope, isInside func(syntax.Node) bool) {
	inner := b.open(n, outer)
	for _, p := range paramsOf(n) {
		b.bind(p.Name.Text, p, inner, p.Annotation)
	}
	syntax.Children(n, func(child syntax.Node) {
		if isInside(child) {
			b.visit(child, inner)
		} else {
			b.visit(child, outer)
		}
	})
}

func (b *binder) comprehension(n *syntax.Comp, outer *scope) {
	inner := b.open(n, outer)
	for i, clause := range n.Clauses {
		syntax.Children(clause, func(child syntax.Node) {
			if i == 0 && child == syntax.Node(clause.Iter) {
				b.visit(child, outer)
			} else {
				b.visit(child, inner)
			}
		})
	}
	b.visit(n.Key, inner)
	b.visit(n.Elem, inner)
}

func (b *binder) importNames(n *syntax.Import, s *scope) {
	b.imports = append(b.imports, n)
	for _, alias := range n.Names {
		switch name := BoundName(alias); name {
		case "":
		case "*":
			b.stars = append(b.stars, n)
		default:
			b.bind(name, alias, s, nil)
		}
	}
}

// BoundName returns the name that an import's alias sets.
func BoundName(alias *syntax.Alias) string {
	if alias.As.Text != "" || len(alias.Path) == 0 {
		return alias.As.Text
	}
	return alias.Path[0].Text
}

func (b *binder) name(n *syntax.Name, s *scope) {
	m := mention{name: n.Text, node: n, scope: s}
	switch by := setter(n).(type) {
	case nil:
		b.reads = append(b.reads, m)
		return
	case *syntax.AugAssign:
		b.reads = append(b.reads, m)
	case *syntax.AnnAssign:
		m.annotation, m.valueless = by.Annotation, by.Value == nil
	case *syntax.Simple:
		m.valueless, m.deletes = true, true
	case *syntax.Walrus:
		for m.scope.isComprehension() {
			m.scope = m.scope.parent
		}
		if m.scope != s {
			defer func() { b.declare(m.scope, m.name).markForeign(n) }()
		}
	}
	b.binds = append(b.binds, m)
}

// setter returns the node that assigns to or deletes e, or nil when e is only read.
func setter(e syntax.Expr) syntax.Node {
	is := func(target syntax.Expr) bool { return target == e }
	sets := false
	switch p := e.Parent().(type) {
	case *syntax.Seq:
		return setter(p)
	case *syntax.Starred:
		return setter(p)
	case *syntax.Assign:
		sets = !is(p.Value)
	case *syntax.AnnAssign:
		sets = is(p.Target)
	case *syntax.AugAssign:
		sets = is(p.Target)
	case *syntax.For:
		sets = is(p.Target)
	case *syntax.Clause:
		sets = is(p.Target)
	case *syntax.WithItem:
		sets = is(p.Target)
	case *syntax.Walrus:
		sets = is(p.Target)
	case *syntax.TypeAlias:
		sets = is(p.Name)
	case *syntax.Handler:
		sets = p.Name != nil && is(p.Name)
	case *syntax.Simple:
		sets = p.Keyword == "del"
	case *syntax.Case:
		for _, name := range p.Binds {
			sets = sets || is(name)
		}
	}
	if sets {
		return e.Parent()
	}
	return nil
}

// IsTarget reports whether e is assigned to or deleted, as opposed to only read.
func IsTarget(e syntax.Expr) bool { return setter(e) != nil }

func paramsOf(fn syntax.Node) []*syntax.Param {
	switch fn := fn.(type) {
	case *syntax.FuncDef:
		return fn.Params
	case *syntax.Lambda:
		return fn.Params
	}
	return nil
}
