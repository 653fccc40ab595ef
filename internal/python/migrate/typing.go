package migrate

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// This file keeps a program that passed a type checker passing with snake_case keys. A checker takes
// a dict for a TypedDict only where it expects one as it reads the dict.

// checkInference blocks a call whose dict would stand where a type checker expects nothing of it.
func (c *candidate) checkInference() *blocker {
	if !c.isChecked() {
		return nil
	}
	for _, e := range c.entries {
		if _, spread := e.node.(*syntax.Item); spread {
			return blocked(Annotated, e.node, "a type checker does not take a dict with ** in it for a TypedDict")
		}
	}
	if n := c.blindSpot(c.call); n != nil {
		return blocked(Annotated, n, "a type checker would not take it for a %s inside %s", c.class.TypedDict, c.file.brief(n))
	}
	return nil
}

// blindSpot returns the first node around e that does not hand an expected type down to it, or nil.
func (c *candidate) blindSpot(e syntax.Node) syntax.Node {
	switch p := e.Parent().(type) {
	case *syntax.Seq, *syntax.Item, *syntax.Dict, *syntax.IfExp, *syntax.BoolOp:
		return c.blindSpot(p)
	case *syntax.Comp:
		if p.Kind != syntax.Generator {
			return c.blindSpot(p)
		}
	case *syntax.Assign, *syntax.AnnAssign, *syntax.Return, *syntax.Yield, *syntax.Param, *syntax.For, *syntax.Clause:
		return nil
	case *syntax.Arg:
		call := p.Parent().(*syntax.Call)
		switch c.file.r.Value(call.Func).(type) {
		case eval.Core, eval.External:
			return call
		}
		if p.Stars == 0 {
			return nil
		}
	}
	return e.Parent()
}

// declare annotates the first storage of a dict, since a type checker would infer dict[str, ...] for it.
func (pl *planner) declare(c *candidate, flowStep eval.FlowStep) {
	if _, isParam := flowStep.Node.(*syntax.Param); isParam && !c.isReturned() {
		return // a parameter without an annotation accepts anything, and is accepted anywhere
	}
	type key struct{ eval.Storage }
	k, fresh := pl.constraint(key{flowStep.Storage}, describeStorage(flowStep.Storage), c)
	if !fresh {
		return
	}
	pl.addPeers(k, c, c.file.heldAt(flowStep.Storage, flowStep.Path))
	at := c.file.r.Declarable(flowStep.Storage)
	if at == nil {
		k.block(blocked(Annotated, flowStep.Node, "a type checker needs an annotation on %s, which cannot have one", k.what))
		return
	}
	typedDict, named := c.typedDictName(c.call.Func, c.call)
	text, fits := c.spell(c.file.r.Held(flowStep.Storage), flowStep.Path, typedDict.prefix+typedDict.name, at)
	if !named || !fits || !c.isVisibleAt(at) {
		k.block(blocked(Annotated, at, "a type checker needs an annotation on %s, and none can be derived", k.what))
		return
	}
	pl.change(k, c, at, func(w *writer) { w.annotate(at, text, c.call.Func, typedDict) })
}

func (c *candidate) isReturned() bool {
	for _, flowStep := range c.flow.Steps {
		if flowStep.Kind == eval.Result {
			return true
		}
	}
	return false
}

// isVisibleAt reports whether the name that c is called by means the same, and is already set, at n.
func (c *candidate) isVisibleAt(n syntax.Node) bool {
	root := syntax.RootName(c.call.Func)
	if root == nil || c.file.r.SourceOf(n) != c.file.source {
		return false
	}
	here, there := c.file.source.Binding(root), c.file.source.BindingAt(root.Text, n)
	if len(here.Binds) == 0 {
		return len(there.Binds) == 0
	}
	return len(there.Binds) > 0 && here.Binds[0] == there.Binds[0] && here.Binds[0].Range().End <= n.Range().Start
}

// spell returns the annotation for values that have c's class at path, if they are all of that shape.
func (c *candidate) spell(values []eval.Value, path *eval.Step, typedDict string, at syntax.Node) (text string, ok bool) {
	r := c.file.r
	optional := false
	generic := ""
	for _, v := range values {
		literal, _ := v.(eval.Literal)
		kind := containerKind(r, literal.Expr)
		switch {
		case eval.NoneOrigin(v) != nil:
			optional = true
		case path == nil && r.ArgsClass(literal.Expr) == c.class:
		case path == nil || kind == "" || generic != "" && generic != kind || (kind == "dict") != (path.Kind == eval.InDict):
			return "", false
		default:
			generic = kind
		}
	}
	text = typedDict
	if path != nil {
		step := eval.Step{Kind: path.Kind, Index: -1}
		if generic == "" || path.Kind == eval.InOutput || len(c.file.source.BindingAt(generic, at).Binds) > 0 {
			return "", false
		}
		if text, ok = c.spell(r.Within(values, &step), path.Next, typedDict, at); !ok {
			return "", false
		}
		text = map[string]string{"list": "list[" + text + "]", "tuple": "tuple[" + text + ", ...]", "dict": "dict[str, " + text + "]"}[generic]
	}
	if optional {
		text += " | None"
	}
	return text, true
}

// containerKind returns the builtin type of a list, tuple or dict with string keys, or "".
func containerKind(r *eval.Resolver, e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Seq:
		return map[syntax.SeqKind]string{syntax.List: "list", syntax.Tuple: "tuple"}[e.Kind]
	case *syntax.Comp:
		return map[syntax.SeqKind]string{syntax.List: "list"}[e.Kind]
	case *syntax.Binary:
		if e.Op == "+" {
			return containerKind(r, e.Right)
		}
	case *syntax.Dict:
		for _, item := range e.Items {
			if _, isText := item.Key.(*syntax.Str); !isText {
				return ""
			}
		}
		return "dict"
	case *syntax.Call:
		if f, _ := r.Value(e.Func).(eval.External); f.Name == "list" && len(e.Args) == 0 {
			return f.Name
		}
	}
	return ""
}

// isChecked reports whether the call's dict must pass a type checker.
func (c *candidate) isChecked() bool { return c.file.options.Keys == Snake && c.class.TypedDict != "" }

// constrainNesting keeps objects and dicts apart: an Args class accepts no TypedDict for a field, and a
// TypedDict no Args object.
func (pl *planner) constrainNesting(c *candidate) {
	for _, place := range c.flow.Sinks {
		if place.Within == nil || place.Type.Kind == catalog.KindAny {
			continue
		}
		outer := pl.peer(c, place.Within)
		if outer == nil {
			c.block(blocked(OtherFile, place.Within, "it is part of a call in a file that is not being changed"))
			continue
		}
		if outer.form == asKeywords { // keywords take either, so only the inner call depends on the outer
			outer.dependents = append(outer.dependents, &c.vertex)
			continue
		}
		pl.nest(outer).add(c)
	}
	for _, e := range c.entries {
		path, isObject := objectPath(e.property.Type)
		if !isObject {
			continue
		}
		values := c.file.r.Within(c.file.r.Values(e.value), path)
		pl.addPeers(pl.nest(c), c, values)
		if hasUnknown(values) {
			c.block(blocked(Annotated, e.value, "%s may be an Args object, which a TypedDict does not accept", c.file.brief(e.value)))
		}
	}
}

func (pl *planner) nest(outer *candidate) *constraint {
	k, _ := pl.constraint(outer.call, "a "+outer.class.Name, outer)
	k.typing = true
	return k
}

// objectPath returns where in a value of t its objects are, if it has any.
func objectPath(t *catalog.Type) (path *eval.Step, ok bool) {
	step := eval.Step{Kind: eval.InList, Index: -1}
	switch t.Kind {
	case catalog.KindMap:
		step = eval.Step{Kind: eval.InDict}
	case catalog.KindList:
	default:
		for _, alternative := range t.Alternatives() {
			ok = ok || alternative.Kind == catalog.KindObject
		}
		return &eval.Step{Kind: eval.InOutput}, ok
	}
	step.Next, ok = objectPath(t.Elem)
	return &eval.Step{Kind: eval.InOutput, Next: &step}, ok
}
