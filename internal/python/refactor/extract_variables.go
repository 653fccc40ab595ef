package refactor

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// variables are those that pass between the selected statements and the code around them.
type variables struct {
	inputs, outputs []string
	// unset are the outputs that the statements may leave without a value. They start as None.
	unset []string
	// outerSelf is what a variable "self" of the statements is called in the new constructor.
	outerSelf string
}

// inside returns a dotted name as it is written in the new constructor.
func (v *variables) inside(path string) string {
	if rest, ok := strings.CutPrefix(path, "self"); ok && (rest == "" || rest[0] == '.') {
		return v.outerSelf + rest
	}
	return path
}

// take makes an input of the variable that a dotted name starts with, and reports whether it is set by then.
func (v *variables) take(x *Selection, path string) bool {
	name, _, _ := strings.Cut(path, ".")
	if s := x.scope().Lookup(name); s == nil || !x.isSetBefore(s) || slices.ContainsFunc(s.Binds, x.contains) {
		return false
	}
	if !slices.Contains(v.inputs, name) {
		v.inputs = append(v.inputs, name)
	}
	return true
}

// symbols returns every variable that the statements read or bind, in order.
func (x *Selection) symbols() (symbols []*index.Symbol) {
	for _, stmt := range x.statements {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			if s := x.source.Symbol(n); s != nil && !slices.Contains(symbols, s) {
				symbols = append(symbols, s)
			}
			return true
		})
	}
	return symbols
}

func (x *Selection) variables() (v variables, err error) {
	for _, s := range x.symbols() {
		if s.Scope.Node != syntax.Node(x.source.Tree) && x.contains(s.Scope.Node) && s.Scope != x.scope() {
			if s.Name == "self" {
				return v, refuse(x.program, s.Scope.Node, "a function with its own \"self\" cannot move into a constructor")
			}
			continue // of a comprehension or a function among the statements
		}
		if slices.ContainsFunc(s.Binds, x.contains) {
			err = x.addAssigned(&v, s)
		} else {
			err = x.addRead(&v, s)
		}
		if err != nil {
			return v, err
		}
	}
	return v, nil
}

// addRead makes a parameter of a variable that the statements only read. Imports, functions and classes of the
// module stay global, and so does a variable of it that a parameter would not be right for.
func (x *Selection) addRead(v *variables, s *index.Symbol) error {
	isGlobal := s.Scope.Parent == nil
	if isGlobal && s.Name != "self" && (x.scope().Parent != nil || !slices.ContainsFunc(s.Binds, isAssignment)) {
		return nil
	}
	switch fits := x.isSetBefore(s) && !x.changesUnseen(s); {
	case fits:
		v.inputs = append(v.inputs, s.Name)
	case !isGlobal || s.Name == "self":
		return refuse(x.program, x.statements[0], "%q may not be set yet, or changes later", s.Name)
	}
	return nil
}

func isAssignment(bind syntax.Node) bool {
	_, is := bind.(*syntax.Name)
	return is
}

func (x *Selection) addAssigned(v *variables, s *index.Symbol) error {
	binding := x.source.Binding(s.Binds[0])
	if s.Scope != x.scope() || binding.Exposed || s.Deleted || s.Name == "self" || x.changesUnseen(s) {
		return refuse(x.program, s.Binds[0], "%q is also changed or read in a way that cannot follow it into the component", s.Name)
	}
	isNeeded := s.Scope.Parent == nil && !imports.IsMain(x.source.Path) && x.program.IsExported(x.source, s.Name)
	for _, read := range s.Reads {
		if x.contains(read) {
			continue
		}
		isNested := x.source.ScopeOf(read).Frame != s.Scope
		if isNested && read.Start < x.lines.Start {
			return refuse(x.program, read, "a function that is defined earlier reads %q, which would be set only after the component is made", s.Name)
		}
		isNeeded = isNeeded || read.Start > x.lines.End
	}
	isNeeded = isNeeded || slices.ContainsFunc(s.Binds, func(bind syntax.Node) bool { return isUpdate(bind) && bind.Range().Start > x.lines.End })
	isCertain := sets(x.statements, s, x.source)
	isReadFirst := slices.ContainsFunc(s.Binds, func(bind syntax.Node) bool { return x.contains(bind) && isUpdate(bind) }) ||
		slices.ContainsFunc(s.Reads, func(read *syntax.Name) bool { return x.contains(read) && !x.isSetInside(s, read) })
	hasEarlierValue := slices.ContainsFunc(s.Binds, func(bind syntax.Node) bool { return bind.Range().Start < x.lines.Start })
	switch {
	case hasEarlierValue && (isReadFirst || isNeeded && !isCertain):
		if !x.isSetBefore(s) {
			return refuse(x.program, x.statements[0], "%q may not be set yet", s.Name)
		}
		v.inputs = append(v.inputs, s.Name)
	case isNeeded && !isCertain:
		v.unset = append(v.unset, s.Name)
	}
	if isNeeded {
		v.outputs = append(v.outputs, s.Name)
	}
	return nil
}

func isUpdate(bind syntax.Node) bool {
	_, is := bind.Parent().(*syntax.AugAssign)
	return is
}

// changesUnseen reports whether a copy of s could go stale: another function sets s, or a function
// among the statements reads it and it is set again afterwards.
func (x *Selection) changesUnseen(s *index.Symbol) bool {
	isCaptured := slices.ContainsFunc(s.Reads, func(read *syntax.Name) bool {
		return x.contains(read) && (s.Lazy || x.source.ScopeOf(read).Frame != x.scope())
	})
	return slices.ContainsFunc(s.Binds, func(bind syntax.Node) bool {
		return isAssignment(bind) && x.source.ScopeOf(bind).Frame != s.Scope || isCaptured && bind.Range().Start > x.lines.End
	})
}

// isSetBefore reports whether s has a value whenever the statements start.
func (x *Selection) isSetBefore(s *index.Symbol) bool {
	return !s.Deleted && (slices.ContainsFunc(s.Binds, func(bind syntax.Node) bool { _, is := bind.(*syntax.Param); return is }) ||
		isSetAt(s, x.statements[0], 0, x.source))
}

// isSetInside reports whether the statements themselves have set s by the time of read.
func (x *Selection) isSetInside(s *index.Symbol, read syntax.Node) bool {
	return isSetAt(s, read, x.lines.Start, x.source)
}

// isSetAt reports whether the code from an offset on has certainly set s when it comes to n.
func isSetAt(s *index.Symbol, n syntax.Node, from int, source *index.Source) bool {
	for ; n.Parent() != nil && n.Range().Start >= from; n = n.Parent() {
		stmt, ok := n.(syntax.Stmt)
		if !ok {
			continue
		}
		block := syntax.BlockOf(stmt)
		earlier := block[:slices.Index(block, stmt)]
		if sets(slices.DeleteFunc(slices.Clone(earlier), func(other syntax.Stmt) bool { return other.Range().Start < from }), s, source) {
			return true
		}
		if loop, ok := n.Parent().(*syntax.For); ok && loop.Start >= from && slices.Contains(loop.Body, stmt) && bindsIn(loop.Target, s) {
			return true
		}
		if with, ok := n.Parent().(*syntax.With); ok && with.Start >= from && slices.ContainsFunc(with.Items, func(item *syntax.WithItem) bool { return bindsIn(item.Target, s) }) {
			return true
		}
	}
	return false
}

// sets reports whether each way through block that comes to its end sets s.
func sets(block []syntax.Stmt, s *index.Symbol, source *index.Source) bool {
	return slices.ContainsFunc(block, func(stmt syntax.Stmt) bool {
		switch stmt := stmt.(type) {
		case *syntax.Assign:
			return slices.ContainsFunc(stmt.Targets, func(target syntax.Expr) bool { return bindsIn(target, s) })
		case *syntax.AnnAssign:
			return stmt.Value != nil && bindsIn(stmt.Target, s)
		case *syntax.FuncDef, *syntax.ClassDef:
			return source.Symbol(stmt) == s
		case *syntax.Import:
			return bindsIn(stmt, s)
		case *syntax.If:
			return sets(stmt.Body, s, source) && sets(stmt.Else, s, source)
		case *syntax.With:
			return sets(stmt.Body, s, source) || slices.ContainsFunc(stmt.Items, func(item *syntax.WithItem) bool { return bindsIn(item.Target, s) })
		case *syntax.Simple:
			return stmt.Keyword == "raise"
		}
		return false
	})
}

// bindsIn reports whether a binding of s lies in n, which may be nil.
func bindsIn(n syntax.Node, s *index.Symbol) bool {
	return slices.ContainsFunc(s.Binds, func(bind syntax.Node) bool { return within(bind, n) })
}
