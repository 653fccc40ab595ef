package migrate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// vertex is a candidate or a constraint in the graph along which blockers spread.
type vertex struct {
	self       any // the *candidate or *constraint
	blocker    *blocker
	dependents []*vertex // what cannot convert unless this does
}

// constraint is something that calls share, such as a variable or an annotation. They convert together
// or not at all, and its changes are made with them.
type constraint struct {
	vertex
	what    string // "the variable rules"
	members []*candidate
	has     map[*candidate]bool
	changes []change
	// typing marks a constraint that exists only for the sake of type checkers.
	typing bool
}

// change is an edit outside the converted calls.
type change struct {
	file  *file
	apply func(*writer)
}

// constraint adds c to the constraint for key. fresh says that the constraint is new, and is the caller's to fill.
func (pl *planner) constraint(key any, what string, c *candidate) (k *constraint, fresh bool) {
	if k = pl.constraints[key]; k == nil {
		k, fresh = &constraint{what: what, has: map[*candidate]bool{}}, true
		k.self = k
		pl.constraints[key] = k
		pl.vertices = append(pl.vertices, &k.vertex)
	}
	k.add(c)
	return k, fresh
}

func (k *constraint) add(c *candidate) {
	if !k.has[c] {
		k.has[c] = true
		k.members = append(k.members, c)
		k.dependents = append(k.dependents, &c.vertex)
		c.dependents = append(c.dependents, &k.vertex)
	}
}

func (v *vertex) block(h *blocker) {
	if h.outranks(v.blocker) {
		v.blocker = h
	}
}

// addPeers adds to k the Args calls among values.
func (pl *planner) addPeers(k *constraint, by *candidate, values []eval.Value) {
	for _, v := range values {
		if literal, ok := v.(eval.Literal); ok && by.file.r.ArgsClass(literal.Expr) != nil {
			call := literal.Expr.(*syntax.Call)
			if peer := pl.peer(by, call); peer != nil {
				k.add(peer)
			} else {
				k.block(blocked(OtherFile, call, "it shares %s with a call in a file that is not being changed", k.what))
			}
		}
	}
}

// peer returns the candidate for an Args call anywhere, or nil if its file may not be edited.
func (pl *planner) peer(by *candidate, call *syntax.Call) *candidate {
	f := pl.editable(call, by.file.options)
	if f == nil {
		return nil
	}
	c := f.consider(call)
	pl.enqueue(f)
	return c
}

// change has k edit the file of n, or blocks it if that file may not be edited.
func (pl *planner) change(k *constraint, by *candidate, n syntax.Node, apply func(*writer)) {
	if f := pl.editable(n, by.file.options); f != nil {
		k.changes = append(k.changes, change{f, apply})
	} else {
		k.block(blocked(OtherFile, n, "%s would have to change with it, in a file that is not being changed", k.what))
	}
}

// constrain connects c to everything that must convert with it.
func (pl *planner) constrain(c *candidate) {
	pl.vertices = append(pl.vertices, &c.vertex)
	for _, flowStep := range c.flow.Steps {
		// Inside another Args object, the value has no say in how that object is kept or declared.
		switch {
		case flowStep.Path.Passes(eval.InArgs):
		case c.file.r.IsValidated(flowStep.Storage):
			pl.widenField(c, flowStep)
		default:
			pl.constrainFlowStep(c, flowStep)
			pl.constrainAnnotations(c, flowStep)
		}
	}
	if c.form == asSplat {
		for _, place := range c.flow.Sinks {
			pl.constrainSplat(c, place)
		}
	}
	if c.isChecked() {
		pl.constrainNesting(c)
	}
}

func (pl *planner) constrainFlowStep(c *candidate, flowStep eval.FlowStep) {
	type key struct {
		eval.Storage
		shape string
	}
	if k, fresh := pl.constraint(key{flowStep.Storage, flowStep.Path.Shape()}, describeStorage(flowStep.Storage), c); fresh {
		pl.addPeers(k, c, c.file.heldAt(flowStep.Storage, flowStep.Path))
	}
}

// heldAt returns every value that h has at path.
func (f *file) heldAt(h eval.Storage, path *eval.Step) []eval.Value {
	return f.r.Within(f.r.Held(h), path)
}

func describeStorage(h eval.Storage) string {
	switch n := h.Node.(type) {
	case *syntax.Param:
		return "the parameter " + h.Name
	case *syntax.Lambda:
		return "the result of a lambda"
	case *syntax.FuncDef:
		if h.Kind == eval.Result {
			return "the result of " + n.Name.Text
		}
	case *syntax.ClassDef:
		if h.Kind != eval.Variable {
			return "the field " + strings.TrimSuffix(n.Name.Text+"."+h.Name, ".")
		}
	}
	return "the variable " + h.Name
}

// constrainSplat turns the argument through which a resource gets its own Args into a ** argument.
func (pl *planner) constrainSplat(c *candidate, place eval.Sink) {
	k, fresh := pl.constraint(place.Arg, "the argument "+c.file.brief(place.Arg), c)
	if !fresh {
		return
	}
	values := c.file.r.Values(place.Arg.Value)
	pl.addPeers(k, c, values)
	for _, v := range values {
		if literal, _ := v.(eval.Literal); c.file.r.ArgsClass(literal.Expr) != c.class {
			k.block(blocked(Mixed, place.Arg, "%s can also be something other than a %s", c.file.brief(place.Arg.Value), c.class.Name))
		}
	}
	pl.change(k, c, place.Arg, func(w *writer) { w.spread(place.Arg) })
}

func hasUnknown(values []eval.Value) bool {
	return slices.ContainsFunc(values, eval.IsUnknown)
}

// spread blocks everything that depends on something that is blocked. A call keeps a reason of
// its own, unless only the inherited one stands in the way of --unsafe.
func spread(vertices []*vertex) {
	var queue []*vertex
	for _, v := range vertices {
		if v.blocker != nil {
			queue = append(queue, v)
		}
	}
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		for _, to := range from.dependents {
			if h := inherit(from, to); h.outranks(to.blocker) {
				to.blocker = h
				queue = append(queue, to)
			}
		}
	}
}

// inherit words the blocker that to gets from from. It keeps pointing at the place that started it.
func inherit(from, to *vertex) *blocker {
	c, ok := from.self.(*candidate)
	if !ok {
		return from.blocker
	}
	h := *c.blocker
	if h.cause == nil {
		h.cause = c.call.Func
	}
	h.root = cmp.Or(h.root, h.message)
	if k, ok := to.self.(*constraint); ok && !k.typing {
		h.message = "it shares " + k.what + " with a call that stays: " + h.root
	} else {
		h.reason, h.advice, h.typing = Annotated, cmp.Or(h.advice, h.reason.Advice()), true
		h.message = "a type checker accepts it only together with a " + c.class.Name + ", which stays: " + h.root
	}
	return &h
}
