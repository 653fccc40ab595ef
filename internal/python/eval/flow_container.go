package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// display puts the value in the list, tuple or dict that e is written in.
func (w *walk) display(parent syntax.Node, e syntax.Expr, s state) {
	switch p := parent.(type) {
	case *syntax.Seq:
		switch {
		case p.Kind == syntax.Set || InAnnotation(p):
			w.unknown(e)
		case p.Kind == syntax.Tuple:
			w.push(p, w.into(Step{Kind: InList, Index: position(p, e)}, s))
		default:
			w.push(p, w.into(*anyElement, s))
		}
	case *syntax.Starred:
		if seq, ok := p.Parent().(*syntax.Seq); ok && seq.Kind != syntax.Set && s.path.is(InList) {
			w.push(seq, w.reordered(s))
		} else {
			w.iterated(e, s)
		}
	case *syntax.Item:
		dict := p.Parent().(*syntax.Dict)
		switch {
		case e == p.Key:
			w.use(UseUnknown, e)
		case p.Key == nil:
			w.merge(dict, e, s)
		default:
			step := w.entry(p.Key)
			step.In = dict
			w.push(dict, w.into(step, s))
		}
	case *syntax.Comp:
		switch {
		case e == p.Key || p.Kind == syntax.Set:
			w.use(UseUnknown, e)
		case p.Kind == syntax.DictComp:
			w.push(p, w.into(*anyEntry, s))
		default:
			w.push(p, w.into(*anyElement, s))
		}
	}
}

// merge copies the entries of the dict e into another. When the value is that dict itself, the
// copy is followed too, since the same keys are expected of both.
func (w *walk) merge(into, e syntax.Expr, s state) {
	if !s.path.is(InDict) {
		w.use(UseRead, e)
	}
	if s.path == nil || s.path.is(InDict) {
		w.push(into, s)
	}
}

// iterated records an iteration that is not followed. That of a dict gives only its keys.
func (w *walk) iterated(e syntax.Expr, s state) {
	switch {
	case s.path == nil:
		w.use(UseRead, e)
	case !s.path.is(InDict):
		w.use(UseUnknown, e)
	}
}

func (w *walk) iterate(target, e syntax.Expr, s state) {
	if s.path.is(InList) {
		w.assign(target, s.out())
	} else {
		w.iterated(e, s)
	}
}

func (w *walk) subscript(p *syntax.Subscript, e syntax.Expr, s state) {
	_, sliced := p.Index.(*syntax.Slice)
	switch {
	case e != p.Value || InAnnotation(p):
		w.unknown(e)
	case s.path == nil && subclassOf(e) != nil:
		w.use(UseBase, e)
	case s.path == nil:
		w.use(UseItem, e)
	case !s.path.is(InList) && !s.path.is(InDict):
		w.use(UseUnknown, e)
	case isOverwritten(p):
		if s.path.is(InList) && s.path.Index >= 0 {
			w.use(UseUnknown, e) // del shifts the positions
		}
	case sliced:
		w.push(p, w.reordered(s))
	case s.path.is(InDict):
		w.lookUp(p, p.Index, s)
	case s.path.mayBe(w.element(p.Index)):
		w.push(p, s.out())
	}
}

// lookUp gives result the value, and reports that, if key can be the one that it has in its dict.
func (w *walk) lookUp(result, key syntax.Expr, s state) bool {
	step := w.entry(key)
	if !s.path.mayBe(step) {
		return false
	}
	w.flow.Guessed = w.flow.Guessed || !step.Known || !s.path.Known
	w.push(result, s.out())
	return true
}

// isOverwritten reports whether e is a target that is not read first, as that of "+=" is.
func isOverwritten(e syntax.Expr) bool {
	by := setter(e)
	_, augmented := by.(*syntax.AugAssign)
	return by != nil && !augmented
}

func (w *walk) attribute(p *syntax.Attribute, s state) {
	switch call := calledAs(p); {
	case s.path == nil:
		w.use(UseAttribute, p.Value)
		// As for merge, the same keys are expected of a dict and of its copy.
		if origin := asExpr(w.origin); call != nil && p.Attr.Text == "copy" && origin != nil && w.Value(origin) == (Literal{origin}) && w.isDict(origin) {
			w.push(call, s)
		}
	case s.path.is(InArgs):
		w.argsField(p, s)
	case call == nil || !w.method(call, s):
		w.use(UseUnknown, p.Value)
	}
}

// argsField follows an attribute of an Args object that holds the value. That object is never
// converted, so only the field with the value matters.
func (w *walk) argsField(p *syntax.Attribute, s state) {
	class := w.ArgsClass(s.path.In)
	switch name := p.Attr.Text; {
	case name == s.path.Key && !isOverwritten(p):
		w.push(p, s.out())
	case class == nil || class.ByName(name) == nil:
		w.use(UseUnknown, p.Value)
	}
}

// method follows a method call on a container that holds the value, and reports whether it knows the method.
func (w *walk) method(call *syntax.Call, s state) bool {
	switch name := methodName(call); {
	case s.path.is(InOutput):
		return name == "apply" && w.callback(call, s.out())
	case name == "copy":
		w.push(call, s)
	case s.path.is(InList) && s.path.Index >= 0:
		return false // a list from Output.all, whose positions the method may shift
	case s.path.is(InList):
		if name == "pop" {
			w.push(call, s.out())
			return true
		}
		return slices.Contains([]string{"append", "extend", "insert", "clear", "reverse"}, name)
	case name == "get" || name == "pop" || name == "setdefault":
		if w.lookUp(call, Argument(call, 0, ""), s) && name == "pop" {
			w.flow.Popped = true
		}
	case name == "values":
		w.push(call, w.into(*anyElement, s.out()))
	case name == "items":
		w.push(call, w.inPairs(1, s.out()))
	default:
		return name == "keys" || name == "update" || name == "clear"
	}
	return true
}

// inPairs puts the value at index in a list of tuples.
func (w *walk) inPairs(index int, s state) state {
	return w.into(*anyElement, w.into(Step{Kind: InList, Index: index}, s))
}

// mutation follows the value as an argument of a method that stores it in a list or dict. It
// reports whether call is such a method.
func (w *walk) mutation(call *syntax.Call, arg *syntax.Arg, s state) bool {
	name, index := methodName(call), argIndex(arg)
	if !slices.Contains([]string{"append", "insert", "extend", "update", "setdefault", "get", "pop"}, name) || arg.Stars == 1 {
		return false
	}
	receiver := receiverOf(call)
	if w.containers(receiver) == nil {
		return false
	}
	switch {
	case name == "append" && index == 0, name == "insert" && index == 1:
		w.store(receiver, w.into(*anyElement, s))
	case name == "extend" && s.path.is(InList):
		w.store(receiver, w.reordered(s))
	case name == "update" && arg.Keyword.Text != "":
		w.store(receiver, w.into(Step{Kind: InDict, Key: arg.Keyword.Text, Known: true}, s))
	case name == "update" && s.path.is(InDict):
		w.store(receiver, s)
	case (name == "extend" || name == "update") && s.path == nil:
		w.use(UseRead, arg.Value)
	case name == "setdefault" && index == 1:
		w.store(receiver, w.into(w.entry(call.Args[0].Value), s))
		w.push(call, s)
	case (name == "get" || name == "pop") && index == 1:
		w.push(call, s)
	default:
		return false
	}
	return true
}

// containers returns where each list or dict that e can be is made, or nil if e can be anything else.
func (w *walk) containers(e syntax.Expr) []syntax.Expr {
	var found []syntax.Expr
	for _, v := range WithoutNone(w.Values(e)) {
		literal, ok := v.(Literal)
		if !ok || isScalar(v) || w.ArgsClass(literal.Expr) != nil {
			return nil
		}
		found = append(found, literal.Expr)
	}
	return found
}

// store notes that the list or dict e now holds the value, as s says. Every other name for that
// container holds it too, so the walk goes on from where the container is made.
func (w *walk) store(e syntax.Expr, s state) {
	origins := w.containers(e)
	if origins == nil {
		w.use(UseUnknown, e)
	}
	s.frame = nil
	type storeVisit visit
	if w.first(storeVisit{e, s}) {
		for _, origin := range origins {
			w.push(origin, s)
		}
	}
}

// augment follows either side of "target += value" or "target |= value".
func (w *walk) augment(p *syntax.AugAssign, e syntax.Expr, s state) {
	if p.Op == "+" && s.path.is(InList) {
		s = w.reordered(s)
	} else if s.path != nil && (p.Op != "|" || !s.path.is(InDict)) {
		w.use(UseUnknown, e)
		return
	}
	switch {
	case e == p.Target:
		w.shallow(UseExtend, e, s)
		w.assign(p.Target, s)
	case s.path == nil:
		w.use(UseRead, e)
	default:
		w.store(p.Target, s)
	}
}
