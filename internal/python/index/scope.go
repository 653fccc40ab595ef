package index

import (
	"maps"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

type names struct {
	module    *Scope
	scopes    map[syntax.Node]*Scope // by the node that opens each
	symbols   []*Symbol              // by the serial of each read and each binding
	imports   []*syntax.Import
	stars     []*syntax.Import
	calls     []*syntax.Call
	functions []*syntax.FuncDef
	stores    map[string][]*syntax.Attribute
	sysPaths  []*syntax.Attribute // each x.path, which may be that of sys
	mainTest  bool                // __name__ is compared with something
}

// Scope is a module, function, lambda, class or comprehension.
type Scope struct {
	Node    syntax.Node
	Parent  *Scope
	Symbols map[string]*Symbol
	// Frame is the scope whose activation keeps the variables: s itself, or what a comprehension stands in.
	Frame *Scope
	// Variables are those of a Frame, each at its Slot.
	Variables []*Symbol
	Generator bool // it has a yield

	exposed  bool // locals(), eval() or the like can read any name here
	declared map[string]*syntax.Declare
}

// Symbol is one variable.
type Symbol struct {
	Name  string
	Scope *Scope
	Slot  int
	// Binds holds the *Name targets, *Alias, *FuncDef, *ClassDef and *Param nodes that set it. A
	// module-level symbol with none is a builtin, or comes from a star import.
	Binds       []syntax.Node
	Reads       []*syntax.Name
	Annotations []syntax.Expr
	Deleted     bool // a del statement names it
	Captured    bool // a function inside its scope uses it
	Lazy        bool // a generator expression inside its scope reads it
}

// IsClass reports whether s is the body of a class.
func (s *Scope) IsClass() bool {
	_, ok := s.Node.(*syntax.ClassDef)
	return ok
}

// Lookup returns the symbol that name means in s, or nil.
func (s *Scope) Lookup(name string) *Symbol {
	for at := s; at != nil; at = at.Parent {
		if at != s && at.IsClass() {
			continue
		}
		if d := at.declared[name]; d != nil && !d.Nonlocal {
			for at.Parent != nil {
				at = at.Parent
			}
		}
		if sym := at.Symbols[name]; sym != nil {
			return sym
		}
	}
	return nil
}

// Globals returns the scope of the module.
func (s *Source) Globals() *Scope { return s.names().module }

// Symbols returns the variable of each *Name, *Alias, *FuncDef, *ClassDef and *Param, by the node's serial.
func (s *Source) Symbols() []*Symbol { return s.names().symbols }

// Symbol returns the variable that n reads or binds, or nil. n must be a node of s.
func (s *Source) Symbol(n syntax.Node) *Symbol { return s.Symbols()[n.Serial()] }

// ScopeIn returns the scope that a def, lambda, class or comprehension opens.
func (s *Source) ScopeIn(n syntax.Node) *Scope { return s.names().scopes[n] }

// ScopeOf returns the scope in which n is evaluated.
func (s *Source) ScopeOf(n syntax.Node) *Scope { return s.names().scopeOf(n) }

func (ns *names) scopeOf(n syntax.Node) *Scope {
	for child, parent := n, n.Parent(); parent != nil; child, parent = parent, parent.Parent() {
		// Decorators, defaults, annotations and bases belong to the scope outside.
		inside := false
		switch p := parent.(type) {
		case *syntax.FuncDef, *syntax.ClassDef:
			_, inside = child.(syntax.Stmt)
		case *syntax.Lambda:
			inside = child == syntax.Node(p.Body)
		case *syntax.Comp:
			inside = true
		}
		if inside {
			return ns.scopes[parent]
		}
	}
	return ns.module
}

// NamesAt returns the names that the program has bound and that are in scope at offset, sorted.
func (s *Source) NamesAt(offset int) []string {
	n := syntax.NodeAt(s.Tree, offset)
	inner := s.ScopeIn(n)
	if inner == nil {
		inner = s.ScopeOf(n)
	}
	found := map[string]bool{}
	for scope := inner; scope != nil; scope = scope.Parent {
		for name, sym := range scope.Symbols {
			if len(sym.Binds) > 0 && (scope == inner || !scope.IsClass()) {
				found[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// Binding describes the variable that a name stands for. It is zero for a name that the file does not have.
type Binding struct {
	Binds    []syntax.Node  // the targets, aliases, defs, classes and parameters that set it
	Reads    []*syntax.Name // in this file
	TopLevel bool
	Exposed  bool // globals(), eval() or the like can read it by name
	Deleted  bool // a del statement names it
}

// Binding returns the variable that n reads or binds. n is a *Name, *Alias, *FuncDef, *ClassDef or *Param.
func (s *Source) Binding(n syntax.Node) Binding {
	if syntax.Root(n) != syntax.Node(s.Tree) {
		return Binding{}
	}
	return s.Symbol(n).binding()
}

// BindingAt returns the variable that name would mean where n stands.
func (s *Source) BindingAt(name string, n syntax.Node) Binding {
	return s.ScopeOf(n).Lookup(name).binding()
}

func (sym *Symbol) binding() Binding {
	if sym == nil {
		return Binding{}
	}
	return Binding{sym.Binds, sym.Reads, sym.Scope.Parent == nil, sym.Scope.exposed, sym.Deleted}
}
