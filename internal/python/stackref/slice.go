package stackref

import (
	"bytes"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Slice returns a file with nothing in it but the calls that read outputs by these literals, and the statements
// that set the variables which those need. All of it is at the same offsets. That evaluates in a hundredth of the
// time of a large program, and tells which stacks are read.
//
// It returns nil unless each literal is the argument of a getter at the top level, and the variables are only
// ever set by assignment.
func Slice(source *index.Source, literals []model.Location) *index.Source {
	if len(source.Tree.Errors) > 0 || len(source.StarImports()) > 0 {
		return nil
	}
	s := slicer{source: source, text: bytes.Repeat([]byte("\n"), len(source.Tree.Source)), seen: map[any]bool{}}
	for _, literal := range literals {
		call, _ := literal.Node.(syntax.Node).Parent().Parent().(*syntax.Call)
		if call == nil || !slices.Contains(getters, syntax.LastName(call.Func)) || source.ScopeOf(call) != source.Globals() || !s.keep(call) {
			return nil
		}
	}
	tree := syntax.Parse(string(s.text))
	if len(tree.Errors) > 0 {
		return nil
	}
	return index.NewSource(source.Path, tree)
}

type slicer struct {
	source *index.Source
	text   []byte
	seen   map[any]bool // statements and symbols
}

// keep copies n and what it depends on, and reports whether that is all known.
func (s *slicer) keep(n syntax.Node) bool {
	if s.seen[n] {
		return true
	}
	s.seen[n] = true
	copy(s.text[n.Range().Start:], s.source.Tree.Text(n))
	ok := true
	syntax.Inspect(n, func(inner syntax.Node) bool {
		if name, isName := inner.(*syntax.Name); isName && ok {
			ok = s.keepVariable(s.source.Symbol(name))
		}
		return ok
	})
	return ok
}

func (s *slicer) keepVariable(sym *index.Symbol) bool {
	if s.seen[sym] || sym.Scope != s.source.Globals() {
		return true
	}
	s.seen[sym] = true
	for _, read := range sym.Reads {
		if part, ok := read.Parent().(syntax.Expr); ok && syntax.IsTarget(part) {
			return false
		}
	}
	for _, bind := range sym.Binds {
		if assign, ok := bind.Parent().(*syntax.Assign); ok && isContainer(assign.Value) {
			return false
		}
		stmt := bind
		for stmt.Parent() != syntax.Node(s.source.Tree) {
			if _, isFunction := stmt.Parent().(*syntax.FuncDef); isFunction {
				return false
			}
			stmt = stmt.Parent()
		}
		if !s.keep(stmt) {
			return false
		}
	}
	return true
}

// isContainer recognises a value that other statements are likely to fill.
func isContainer(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Dict, *syntax.Seq, *syntax.Comp:
		return true
	}
	return false
}
