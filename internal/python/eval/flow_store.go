package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// assign follows the value into the target of an assignment or a loop.
func (w *walk) assign(target syntax.Expr, s state) {
	switch t := target.(type) {
	case *syntax.Name:
		w.bind(t, s)
	case *syntax.Seq:
		w.unpack(t, s)
	case *syntax.Subscript:
		if _, sliced := t.Index.(*syntax.Slice); sliced {
			w.use(UseUnknown, t)
			return
		}
		for _, origin := range w.containers(t.Value) {
			step := *anyElement
			if w.isDict(origin) {
				step = w.entry(t.Index)
			}
			w.store(origin, w.into(step, s))
		}
		if w.containers(t.Value) == nil {
			w.use(UseUnknown, t)
		}
	case *syntax.Attribute:
		for _, v := range orUnknown(WithoutNone(w.Values(t.Value))) {
			if instance, ok := v.(UserInstance); ok {
				w.setField(instance.Def, w.constructing(t.Value, s.frame), t.Attr.Text, s)
			} else {
				w.use(UseUnknown, t)
			}
		}
	default:
		w.use(UseUnknown, target)
	}
}

func (w *walk) unpack(targets *syntax.Seq, s state) {
	if !s.path.is(InList) {
		w.iterated(targets, s)
		return
	}
	for _, target := range targets.Elems {
		if rest, ok := target.(*syntax.Starred); ok {
			w.assign(rest.Value, w.reordered(s))
		} else if s.path.mayBe(Step{Index: position(targets, target)}) {
			w.assign(target, s.out())
		}
	}
}

// bind follows the value from a binding to every read that can see it, in any file.
func (w *walk) bind(bind syntax.Node, s state) {
	sym := w.symbolOf(bind)
	if sym == nil {
		w.use(UseUnknown, bind)
		return
	}
	if def, ok := sym.scope.node.(*syntax.ClassDef); ok {
		if s.path == nil && w.ArgsClass(asExpr(w.origin)) != nil && w.isDataclassDefault(def) && !w.isFactoryMade(bind) {
			w.use(UseUnknown, bind) // a dataclass refuses a dict as a default
		}
		w.setField(def, nil, sym.name, s)
		s.direct = false
	} else {
		s = w.carry(Holder{Kind: Variable, Node: sym.binds[0], Name: sym.name}, s)
	}
	w.readLocally(sym, bind, s)
	if sym.scope.parent == nil && !w.isSealed(sym.source) {
		s.frame = nil
		w.export(export{sym.source, sym.name}, bind, s)
	}
}

// isDataclassDefault reports whether a dataclass may take a variable in def's body for a field's default.
func (w *walk) isDataclassDefault(def *syntax.ClassDef) bool {
	return slices.ContainsFunc(w.family(def), func(actual *syntax.ClassDef) bool { return w.class(actual).dataclass })
}

// isFactoryMade recognises x: T = field(default_factory=f).
func (w *walk) isFactoryMade(bind syntax.Node) bool {
	stmt, _ := bind.Parent().(*syntax.AnnAssign)
	if stmt == nil {
		return false
	}
	call, _ := stmt.Value.(*syntax.Call)
	return call != nil && w.Value(call.Func) == External{"dataclasses.field"}
}

func (w *walk) readLocally(sym *symbol, bind syntax.Node, s state) {
	if sym.scope.exposed != nil {
		w.use(UseUnknown, sym.scope.exposed)
	}
	for _, read := range sym.reached(bind) {
		at := s
		if sym.foreign[bind] || sym.foreign[read] && !w.readsInline(read, sym) {
			at.frame = nil
		}
		w.push(read, at)
	}
}

// readsInline reports whether only comprehensions lie between read and the function that owns sym.
func (w *walk) readsInline(read *syntax.Name, sym *symbol) bool {
	return w.enclosingFunction(read) == sym.scope.node
}

// export follows a module-level name into the files that import it.
func (w *walk) export(e export, at syntax.Node, s state) {
	type exportVisit struct {
		export
		state
	}
	if !w.first(exportVisit{e, s}) {
		return
	}
	if !strings.HasPrefix(e.name, "_") && w.host.Installable(e.source.Path) {
		w.use(UseExported, at)
	}
	l := w.links()
	if loose := l.loose[e.source]; loose != nil {
		w.use(UseUnknown, loose)
	}
	for _, alias := range l.aliases[e] {
		w.bind(alias, s)
	}
	for _, attribute := range l.attributes[e] {
		if !isOverwritten(attribute) {
			w.push(attribute, s)
		}
	}
	for _, importer := range l.stars[e.source] {
		if sym := importer.names().module.symbols[e.name]; sym != nil {
			for _, read := range sym.reads {
				w.push(read, s)
			}
		}
		w.export(export{importer, e.name}, at, s)
	}
}

// setField follows the value from an attribute of a class or its instances to every read of it.
// made is the call that gives the instance, or nil.
func (w *walk) setField(def *syntax.ClassDef, made *syntax.Call, name string, s state) {
	if !w.byInstance {
		made = nil
	}
	s = w.carry(Holder{Kind: Field, Node: def, Name: name}, s)
	s.frame = nil
	type fieldVisit struct {
		def  *syntax.ClassDef
		made *syntax.Call
		name string
		state
	}
	if !w.first(fieldVisit{def, made, name, s}) {
		return
	}
	uses := w.instanceUses(def)
	reads := uses.attributes[name]
	if made != nil {
		reads = w.readsOn(made, def, reads)
	}
	for _, use := range uses.escapesFor(name) {
		w.blame(use)
	}
	for _, actual := range w.family(def) {
		reads = append(reads[:len(reads):len(reads)], w.classUses(actual).attributes[name]...)
		reads = append(reads, w.superAttributes(actual, name)...)
		if w.class(actual).enforced {
			w.use(UseEnforced, actual)
		}
		if sym := w.inherited(actual, name); sym != nil {
			if setter, ok := sym.binds[len(sym.binds)-1].(*syntax.FuncDef); ok {
				w.use(UseUnknown, setter) // a property intercepts the store
			}
		}
	}
	for _, read := range reads {
		if !isOverwritten(read) {
			w.push(read, s)
		}
	}
}
