package eval

import (
	"maps"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// names is what one file says about its own names.
type names struct {
	module  *scope
	scopes  map[syntax.Node]*scope // by the node that opens each
	symbols map[syntax.ID]*symbol  // by each read and each binding
	imports []*syntax.Import
	stars   []*syntax.Import
	calls   []*syntax.Call
	stores  map[string][]*syntax.Attribute // the attributes that are assigned to, by name
}

// scope is a module, function, lambda, class or comprehension.
type scope struct {
	node     syntax.Node
	parent   *scope
	symbols  map[string]*symbol
	declared map[string]*syntax.Declare
	// exposed is a use of locals(), eval() or the like, through which any name here can be read.
	exposed syntax.Expr
	exits   []syntax.Node // the Return and Yield nodes of a function
}

// symbol is one variable.
type symbol struct {
	name   string
	scope  *scope
	source *Source
	// binds holds the *Name targets, *Alias, *FuncDef, *ClassDef and *Param nodes that set it.
	// A module-level symbol with none is a builtin, or comes from a star import.
	binds       []syntax.Node
	reads       []*syntax.Name
	annotations []syntax.Expr
	deleted     bool
	// foreign holds the reads and bindings that stand in another scope, and so run at any time.
	foreign map[syntax.Node]bool

	ordering sync.Once
	order    *order
}

func (s *scope) isClass() bool {
	_, ok := s.node.(*syntax.ClassDef)
	return ok
}

func (s *scope) isComprehension() bool {
	_, ok := s.node.(*syntax.Comp)
	return ok
}

// lookup returns the symbol that name means in s, or nil.
func (s *scope) lookup(name string) *symbol {
	for at := s; at != nil; at = at.parent {
		if at != s && at.isClass() {
			continue
		}
		if d := at.declared[name]; d != nil && !d.Nonlocal {
			for at.parent != nil {
				at = at.parent
			}
		}
		if sym := at.symbols[name]; sym != nil {
			return sym
		}
	}
	return nil
}

// scopeOf returns the scope in which n is evaluated.
func (ns *names) scopeOf(n syntax.Node) *scope {
	for child, parent := n, n.Parent(); parent != nil; child, parent = parent, parent.Parent() {
		s := ns.scopes[parent]
		if s == nil {
			continue
		}
		// Decorators, defaults, annotations and bases belong to the scope outside.
		_, isStmt := child.(syntax.Stmt)
		_, isParam := child.(*syntax.Param)
		_, isLambda := parent.(*syntax.Lambda)
		if isStmt || s.isComprehension() || isLambda && !isParam {
			return s
		}
	}
	return ns.module
}

// NamesAt returns the names that the program has bound and that are in scope at offset, sorted.
func (r *Resolver) NamesAt(offset int) []string {
	ns := r.home.names()
	inner := ns.module
	if n := syntax.NodeAt(r.home.Tree, offset); n != nil {
		if inner = ns.scopes[n]; inner == nil {
			inner = ns.scopeOf(n)
		}
	}
	found := map[string]bool{}
	for s := inner; s != nil; s = s.parent {
		for name, sym := range s.symbols {
			if len(sym.binds) > 0 && (s == inner || !s.isClass()) {
				found[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// Binding describes the variable that a name stands for.
type Binding struct {
	Binds    []syntax.Node  // the targets, aliases, defs, classes and parameters that set it
	Reads    []*syntax.Name // in this file
	TopLevel bool
	Exposed  bool // globals(), eval() or the like can read it by name
	Deleted  bool // a del statement names it
}

// Binding returns the variable that n reads or binds. n is a *Name, *Alias, *FuncDef, *ClassDef or *Param.
func (s *Source) Binding(n syntax.Node) Binding {
	return s.names().symbols[syntax.IDOf(n)].binding()
}

// BindingAt returns the variable that name would mean where n stands.
func (s *Source) BindingAt(name string, n syntax.Node) Binding {
	return s.names().scopeOf(n).lookup(name).binding()
}

func (sym *symbol) binding() Binding {
	if sym == nil {
		return Binding{}
	}
	return Binding{sym.binds, sym.reads, sym.scope.parent == nil, sym.scope.exposed != nil, sym.deleted}
}

func (r *Resolver) symbolOf(n syntax.Node) *symbol {
	return r.SourceOf(n).names().symbols[syntax.IDOf(n)]
}

// scopeIn returns the scope that a def, lambda or class opens.
func (r *Resolver) scopeIn(n syntax.Node) *scope { return r.SourceOf(n).names().scopes[n] }

// enclosingFunction returns the def or lambda whose body holds n, or nil.
func (r *Resolver) enclosingFunction(n syntax.Node) syntax.Node {
	for s := r.SourceOf(n).names().scopeOf(n); s != nil; s = s.parent {
		switch s.node.(type) {
		case *syntax.FuncDef, *syntax.Lambda:
			return s.node
		}
	}
	return nil
}
