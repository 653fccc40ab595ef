package index

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

// binder builds a file's scopes. It notes every binding first and resolves the reads afterwards,
// because a binding anywhere in a function makes the name local to all of it.
type binder struct {
	*names
	binds []binding
	reads []read
}

type binding struct {
	name       string
	node       syntax.Node
	scope      *Scope
	annotation syntax.Expr
	valueless  bool // "x: T" and "del x" make a name local without setting it
	deletes    bool
}

type read struct {
	name  *syntax.Name
	scope *Scope
}

func bindNames(tree *syntax.Module) *names {
	b := &binder{names: &names{
		scopes: map[syntax.Node]*Scope{}, stores: map[string][]*syntax.Attribute{}, symbols: make([]*Symbol, tree.Size),
	}}
	b.reads = make([]read, 0, tree.Size/4)
	b.module = b.open(tree, nil)
	b.children(tree, b.module)

	for _, m := range b.binds {
		if m.scope.declared[m.name] == nil {
			declare(m.scope, m.name)
		}
	}
	for _, m := range b.binds {
		sym := b.resolve(m.name, m.node, m.scope)
		if m.annotation != nil {
			sym.Annotations = append(sym.Annotations, m.annotation)
		}
		sym.Deleted = sym.Deleted || m.deletes
		if !m.valueless {
			sym.Binds = append(sym.Binds, m.node)
		}
	}
	for _, r := range b.reads {
		b.resolveRead(r)
	}
	return b.names
}

func (b *binder) open(n syntax.Node, parent *Scope) *Scope {
	s := &Scope{Node: n, Parent: parent}
	s.Frame = s
	if _, inline := n.(*syntax.Comp); inline {
		s.Frame = parent.Frame
	}
	b.scopes[n] = s
	return s
}

func declare(s *Scope, name string) *Symbol {
	sym := s.Symbols[name]
	if sym == nil {
		if s.Symbols == nil {
			s.Symbols = map[string]*Symbol{}
		}
		sym = &Symbol{Name: name, Scope: s, Slot: len(s.Frame.Variables)}
		s.Symbols[name], s.Frame.Variables = sym, append(s.Frame.Variables, sym)
	}
	return sym
}

func (b *binder) resolve(name string, n syntax.Node, from *Scope) *Symbol {
	sym := from.Lookup(name)
	if sym == nil {
		sym = declare(b.module, name)
	}
	b.symbols[n.Serial()] = sym
	sym.Captured = sym.Captured || sym.Scope.Frame != from.Frame
	for s := from; s != sym.Scope && s != s.Frame; s = s.Parent {
		sym.Lazy = sym.Lazy || s.Node.(*syntax.Comp).Kind == syntax.Generator
	}
	return sym
}

func (b *binder) resolveRead(r read) {
	sym := b.resolve(r.name.Text, r.name, r.scope)
	sym.Reads = append(sym.Reads, r.name)
	if sym.Scope.IsClass() {
		// A class body that reads its own name before setting it gets the global one.
		global := declare(b.module, sym.Name)
		global.Reads = append(global.Reads, r.name)
	}
	if len(sym.Binds) > 0 {
		return
	}
	switch s := r.scope; sym.Name {
	case "__name__":
		_, compared := r.name.Parent().(*syntax.Compare)
		b.mainTest = b.mainTest || compared
	case "globals":
		b.module.exposed = true
	case "vars", "locals":
		if call, ok := r.name.Parent().(*syntax.Call); !ok || len(call.Args) == 0 {
			s.exposed, s.Frame.exposed = true, true
		}
	case "eval", "exec":
		for ; s != nil; s = s.Parent {
			s.exposed = true
		}
	}
}

func (b *binder) bind(name string, n syntax.Node, s *Scope, annotation syntax.Expr) {
	b.binds = append(b.binds, binding{name: name, node: n, scope: s, annotation: annotation})
}

func (b *binder) children(n syntax.Node, s *Scope) {
	syntax.Children(n, func(child syntax.Node) { b.visit(child, s) })
}

// visit notes the names in n and below it. It skips nil expressions.
func (b *binder) visit(n syntax.Node, s *Scope) {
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
		b.functions = append(b.functions, n)
		b.bind(n.Name.Text, n, s, nil)
		b.nested(n, s, isStatement)
	case *syntax.ClassDef:
		b.bind(n.Name.Text, n, s, nil)
		b.nested(n, s, isStatement)
	case *syntax.Lambda:
		b.nested(n, s, func(child syntax.Node) bool { return child == syntax.Node(n.Body) })
	case *syntax.Comp:
		b.comprehension(n, s)
	default:
		b.note(n, s)
		b.children(n, s)
	}
}

func isStatement(n syntax.Node) bool {
	_, ok := n.(syntax.Stmt)
	return ok
}

func (b *binder) note(n syntax.Node, s *Scope) {
	switch n := n.(type) {
	case *syntax.Call:
		b.calls = append(b.calls, n)
	case *syntax.Attribute:
		if syntax.IsTarget(n) {
			b.stores[n.Attr.Text] = append(b.stores[n.Attr.Text], n)
		}
		if n.Attr.Text == "path" {
			b.sysPaths = append(b.sysPaths, n)
		}
	case *syntax.Yield:
		s.Frame.Generator = true
	}
}

// nested visits a def, class or lambda, whose children are evaluated inside it or outside.
func (b *binder) nested(n syntax.Node, outer *Scope, isInside func(syntax.Node) bool) {
	inner := b.open(n, outer)
	for _, p := range syntax.ParamsOf(n) {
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

func (b *binder) comprehension(n *syntax.Comp, outer *Scope) {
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

func (b *binder) importNames(n *syntax.Import, s *Scope) {
	b.imports = append(b.imports, n)
	for _, alias := range n.Names {
		switch name := syntax.BoundName(alias); name {
		case "":
		case "*":
			b.stars = append(b.stars, n)
		default:
			b.bind(name, alias, s, nil)
		}
	}
}

func (b *binder) name(n *syntax.Name, s *Scope) {
	m := binding{name: n.Text, node: n, scope: s}
	switch by := syntax.Setter(n).(type) {
	case nil:
		b.reads = append(b.reads, read{n, s})
		return
	case *syntax.AugAssign:
		b.reads = append(b.reads, read{n, s})
	case *syntax.AnnAssign:
		m.annotation, m.valueless = by.Annotation, by.Value == nil
	case *syntax.Simple:
		m.valueless, m.deletes = true, true
	case *syntax.Walrus:
		m.scope = s.Frame
	}
	b.binds = append(b.binds, m)
}
