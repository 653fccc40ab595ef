package eval

import (
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// frame is one activation of a module, a class body or a function.
type frame struct {
	scope  *index.Scope
	file   *file
	parent *frame // the one that it is defined in
	vars   []*cell
	born   int32
	dead   int // how dead the code was that started it
	// shared keeps the variables that inner functions use; for a module, all of them.
	shared *object
	class  *object // what a class body becomes
	self   set     // the first argument of a function
	facts  map[string]*fact
}

// newFrame returns a frame for the scope that n opens. On the way to a fixed point there is one for each call path.
func (ev *evaluator) newFrame(n syntax.Node, scope *index.Scope, f *file, parent *frame) *frame {
	key := allocation{at: n, context: ev.context, parent: parent}
	if ev.summaries != nil && ev.summaries.frames[key] != nil {
		return ev.summaries.frames[key]
	}
	made := &frame{scope: scope, file: f, parent: parent, vars: make([]*cell, len(scope.Variables)), born: ev.tick(), dead: ev.dead}
	for _, sym := range scope.Variables {
		if sym.Captured && scope.Parent != nil {
			made.shared = &object{cells: &cells{multiple: ev.summaries != nil}}
			made.shared.own = cell{content: content{flags: alive}, owner: made.shared.cells, born: made.born}
			ev.repeats(&made.shared.multiple)
			break
		}
	}
	if ev.summaries != nil {
		ev.summaries.frames[key] = made
	}
	return made
}

// variable returns the cell that sym has for the running code.
func (ev *evaluator) variable(sym *index.Symbol) *cell {
	f := ev.frame
	for f.scope != sym.Scope.Frame {
		f = f.parent
	}
	if c := f.vars[sym.Slot]; c != nil {
		return c
	}
	c := &cell{content: content{flags: absent, since: f.born}, born: f.born}
	switch {
	case sym.Scope.Parent == nil:
		c = &ev.entryAt(f.shared, sym.Name).cell
	case sym.Captured:
		c.owner = f.shared.cells
	default:
		c.local = sym.Scope != f.scope || !sym.Lazy
	}
	f.vars[sym.Slot] = c
	return c
}

func (ev *evaluator) symbol(n syntax.Node) *index.Symbol { return ev.frame.file.symbols[n.Serial()] }

func (ev *evaluator) name(n *syntax.Name) set {
	sym := ev.symbol(n)
	if sym == nil {
		return unknown
	}
	if sym.Scope.Parent == nil {
		return ev.global(sym)
	}
	v := ev.read(ev.variable(sym))
	if !v.present() && sym.Scope.IsClass() {
		return union(v.vals, ev.global(ev.frame.file.source.Globals().Symbols[sym.Name]))
	}
	return ev.orMissing(v.vals)
}

func (ev *evaluator) global(sym *index.Symbol) set {
	c := ev.variable(sym)
	module := ev.globals()
	vals := ev.read(c).vals
	if len(module.computed) > 0 {
		vals = ev.lookup(module, sym.Name).vals
	}
	if len(vals) > 0 {
		return ev.withOutsideStores(module, sym.Name, vals)
	}
	if starred := ev.starred(module, sym.Name); starred != nil {
		return starred
	}
	if module.module.IsPackage() && len(sym.Binds) == 0 {
		if c := ev.modules[ev.program.imports.Submodule(module.module.Module, sym.Name).Path]; c != nil && len(ev.current(c).vals) > 0 {
			return ev.current(c).vals
		}
	}
	switch {
	case sym.Name == "__name__" && ev.job.deployment != nil && module.module.Source == ev.job.source:
		return str("__main__", nil)
	case sym.Name == "__file__":
		return str(symbolic(fileSymbol+module.module.Source.Path), nil)
	case sym.Name == "__name__" || sym.Name == "__package__":
		return str(symbolic(sym.Name+":"+module.module.Path), nil)
	case len(sym.Binds) == 0 && module.escapedBy.Node != nil && library[sym.Name] == nil:
		return unknown
	case len(sym.Binds) == 0 || library[sym.Name] != nil:
		return set{External{sym.Name}}
	}
	return ev.missing()
}

// globals returns the module of the running code.
func (ev *evaluator) globals() *object {
	f := ev.frame
	for f.parent != nil {
		f = f.parent
	}
	return f.shared
}

// bind sets the variable that a *Name, *Alias, *FuncDef, *ClassDef or *Param names.
func (ev *evaluator) bind(n syntax.Node, vals set) {
	sym := ev.symbol(n)
	if sym == nil {
		return
	}
	switch n.(type) {
	case *syntax.Name, *syntax.Param, *syntax.Alias:
		ev.record(n, vals)
		if len(sym.Binds) > 0 && !sym.Scope.IsClass() && !ev.isSecondName(sym, vals) {
			ev.hold(Storage{Variable, sym.Binds[0], sym.Name}, vals, sym.Annotations...)
		}
	}
	c := ev.variable(sym)
	if sym.Scope.Parent == nil {
		ev.storeInto(ev.globals(), sym.Name, vals)
	}
	ev.store(c, vals, 0, false)
}

// isSecondName recognises a global that only ever names a list or dict of another file, as after "from shared import
// rules". It adds nothing to the flow of what is in that, and each of a thousand modules may have one.
func (ev *evaluator) isSecondName(sym *index.Symbol, vals set) bool {
	o, ok := only[*object](vals)
	return ok && o.held && o.kind <= dictKind && o.file != ev.frame.file && ev.context == nil && !ev.repeated &&
		sym.Scope.Parent == nil && len(sym.Binds) == 1 && len(sym.Annotations) == 0
}

// assign stores vals in a target. value is the expression that they come from, or nil.
func (ev *evaluator) assign(target syntax.Expr, vals set, value syntax.Expr) {
	switch t := target.(type) {
	case *syntax.Name:
		ev.bind(t, vals)
	case *syntax.Attribute:
		owners := ev.eval(t.Value)
		ev.use(owners, UseAttribute, t.Value)
		ev.record(t, vals)
		it := named(t.Attr.Text, vals)
		it.keyAt, it.valueAt = t, value
		ev.setAttribute(owners, it, t)
	case *syntax.Subscript:
		ev.setItem(t, ev.eval(t.Value), ev.eval(t.Index), vals, value)
	case *syntax.Seq:
		ev.unpack(t, vals)
	case *syntax.Starred:
		ev.assign(t.Value, vals, nil)
	default:
		ev.escape(vals, target)
	}
}

// unpack assigns to "a, *rest, z".
func (ev *evaluator) unpack(targets *syntax.Seq, vals set) {
	n, star := len(targets.Elems), -1
	for i, target := range targets.Elems {
		if _, ok := target.(*syntax.Starred); ok {
			star = i
		}
	}
	parts := make([]builder, n)
	for _, v := range vals {
		items := ev.iterate(set{v}, targets)
		for i := range parts {
			switch {
			case i == star:
				parts[i].addSet(valuesOf(items))
			case star >= 0 && i > star:
				parts[i].addSet(itemAt(items, i-n))
			default:
				parts[i].addSet(itemAt(items, i))
			}
		}
	}
	for i, target := range targets.Elems {
		if i == star {
			ev.assign(target, set{ev.container(listKind, target, "rest", []item{anyNumberOf(parts[i].list)})}, nil)
		} else {
			ev.assign(target, ev.orMissing(parts[i].list), nil)
		}
	}
}

// locals returns the variables of the running frame, as locals() does.
func (ev *evaluator) locals(at syntax.Node) *object {
	if ev.frame.parent == nil {
		return ev.attributesOf(ev.globals(), at)
	}
	var items []item
	for f := ev.frame; f.parent != nil; f = f.parent {
		for _, sym := range f.scope.Variables {
			if vals := ev.read(ev.variable(sym)).vals; len(vals) > 0 && (f == ev.frame || sym.Captured) {
				it := named(sym.Name, vals)
				it.optional = true
				items = append(items, it)
			}
		}
	}
	return ev.container(dictKind, at, "locals", items)
}

// retire lets joins pass over the variables of a call that has returned.
func (f *frame) retire() {
	for _, c := range f.vars {
		if c != nil && c.local {
			c.retired = true
		}
	}
}
