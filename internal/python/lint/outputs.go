package lint

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// What the rules ask about an expression that may be an Output.

// isOutput reports whether e is an Output whenever it is not None.
func (p *pass) isOutput(e syntax.Expr) bool {
	return lists.All(present(p.r, e), eval.IsOutput)
}

// getsOutput reports whether e is an Output on some call path, as in a helper that one caller gives one.
func (p *pass) getsOutput(e syntax.Expr) bool { return p.occasion(e, eval.IsOutput) != nil }

// occasion returns what e is on a call path on which all that it can be passes the test, None aside, or nil.
func (p *pass) occasion(e syntax.Expr, test func(eval.Value) bool) []eval.Value {
	if !slices.ContainsFunc(p.r.Values(e), test) {
		return nil
	}
	for _, values := range p.r.Occasions(e) {
		if values = atTheirWord(values); lists.All(values, test) {
			return values
		}
	}
	return nil
}

// spellsOutput reports whether the text of e, and of the variables in it, shows that it is an Output. One that
// is passed in may be None or a marker for another caller, so a test of it can be meant.
func (p *pass) spellsOutput(e syntax.Expr) bool {
	if !lists.All(p.r.Values(e), eval.IsOutput) {
		return false
	}
	switch e := p.definition(e).(type) {
	case *syntax.Attribute:
		if owner, ok := p.r.Value(e.Value).(eval.UserInstance); ok {
			return p.isSetToOutput(owner.Def, e)
		}
		return lists.All(present(p.r, e.Value), func(v eval.Value) bool { return eval.ResourceOf(v) != nil }) || p.spellsOutput(e.Value)
	case *syntax.Subscript:
		return p.spellsOutput(e.Value)
	case *syntax.Call:
		f, isCore := p.r.Value(e.Func).(eval.Core)
		return isCore && !strings.HasPrefix(f.Name, "Config.get") || p.r.Callee(e) != nil || p.appliedTo(e) != nil
	}
	return false
}

// isSetToOutput reports whether the constructor of class sets an attribute, which is set nowhere else, to an output of a resource.
func (p *pass) isSetToOutput(class *syntax.ClassDef, e *syntax.Attribute) bool {
	s := p.r.SourceOf(class)
	stores := s.Stores(e.Attr.Text)
	if len(stores) != 1 || s.ScopeIn(class).Symbols[e.Attr.Text] != nil || len(p.r.MRO(class)) > 1 {
		return false
	}
	set, _ := stores[0].Parent().(*syntax.Assign)
	if set == nil || set.Parent() != syntax.Node(p.r.Constructor(class)) {
		return false
	}
	read, _ := set.Value.(*syntax.Attribute)
	return read != nil && eval.ResourceOf(p.r.Value(read.Value)) != nil
}

// appliedTo returns the Output whose apply is called, or nil.
func (p *pass) appliedTo(call *syntax.Call) syntax.Expr {
	if method, ok := call.Func.(*syntax.Attribute); ok && method.Attr.Text == "apply" && p.getsOutput(method.Value) {
		return method.Value
	}
	return nil
}

// definition returns the expression that a variable is set to, if it is set once, and else e.
func (p *pass) definition(e syntax.Expr) syntax.Expr {
	for range maxLeafDepth {
		if walrus, ok := e.(*syntax.Walrus); ok {
			e = walrus.Value
		}
		name, _ := e.(*syntax.Name)
		if name == nil {
			break
		}
		binds := p.r.SourceOf(name).Binding(name).Binds
		if len(binds) != 1 {
			break
		}
		switch setter := binds[0].Parent().(type) {
		case *syntax.Assign:
			e = setter.Value
		case *syntax.AnnAssign:
			e = setter.Value
		case *syntax.WithItem:
			e = setter.Context
		default:
			return e
		}
	}
	return e
}

// relate adds a place, in any file, to f.
func (p *pass) relate(f *finding.Finding, n syntax.Node, message string) {
	if s := p.r.SourceOf(n); s != nil {
		f.Related = append(f.Related, finding.Related{Path: s.Path, Span: n.Range(), Message: message})
	}
}

// relateOutput shows where the Output that e is comes from, if that is known and somewhere else.
func (p *pass) relateOutput(f *finding.Finding, e syntax.Expr) {
	made := syntax.Node(p.definition(e))
	if _, isName := made.(*syntax.Name); isName || made == syntax.Node(e) {
		made = nil
		for _, v := range p.occasion(e, eval.IsOutput) {
			if output, ok := v.(eval.AnyOutput); ok {
				made = output.At
			}
		}
	}
	if made != nil && made != syntax.Node(e) {
		p.relate(f, made, "The Output is made here.")
	}
}

// callOf returns the call that has e as an argument, or nil.
func callOf(e syntax.Node) *syntax.Call {
	if arg, ok := e.Parent().(*syntax.Arg); ok {
		call, _ := arg.Parent().(*syntax.Call)
		return call
	}
	return nil
}

// isCalled reports whether e is the function of a call.
func isCalled(e syntax.Expr) bool {
	call, _ := e.Parent().(*syntax.Call)
	return call != nil && call.Func == e
}

// functionOf returns the innermost def or lambda whose body has n, or the module.
func (p *pass) functionOf(n syntax.Node) syntax.Node {
	scope := p.r.SourceOf(n).ScopeOf(n).Frame
	for scope.IsClass() {
		scope = scope.Parent.Frame
	}
	return scope.Node
}

// encloses reports whether n is outer or a part of it.
func encloses(outer, n syntax.Node) bool {
	for ; n != nil; n = n.Parent() {
		if n == outer {
			return true
		}
	}
	return false
}
