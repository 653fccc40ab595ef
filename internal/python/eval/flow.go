package eval

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

// Flow is everything that can happen to a value. Its fields must not be changed.
type Flow struct {
	Places   []Place   // where it is handed to an SDK
	Escapes  []Use     // every other use, but for tests against None
	Carriers []Carrier // the variables, parameters, results and attributes that it passes through
	Popped   bool      // pop takes it out of a dict, so it may not go to all the Places of that dict
	Guessed  bool      // it is stored in a dict or taken out by a computed key, which may never be its own

	loose []Place // its places in the Args objects that it is put in
}

// Use is something done with a value other than handing it on.
type Use struct {
	Kind UseKind
	// Node is the expression that is, or holds, the value. For some uses out of sight it is the
	// def, class or binding that is to blame.
	Node syntax.Node
}

// UseKind says what a Use does. A use of a container that the value lies in is UseUnknown,
// UseRead, UseExported or UseEnforced; the other kinds are uses of the value itself.
type UseKind uint8

// The kinds of Use.
const (
	UseUnknown   UseKind = iota // code out of sight gets it, and may change or keep it
	UseExported                 // it is a public name of an installable package
	UseEnforced                 // a field whose annotation is checked at run time gets it
	UseRead                     // it is printed, compared, copied or iterated
	UseTruth                    // if x, x or y
	UseTypeTest                 // isinstance(x, T), isinstance(y, x), or an annotation
	UseAttribute                // x.name, read or written
	UseItem                     // x[k], read or written
	UseExtend                   // x += y, x |= y
	UseCall                     // x(...)
	UseCallback                 // output.apply(x)
	UseMapper                   // map(x, items)
	UseFactory                  // field(default_factory=x)
	UseBase                     // class C(x)
	UseReference                // ResourceOptions(parent=x), and the like
)

// Flow follows the value of e through the program.
func (r *Resolver) Flow(e syntax.Expr) *Flow {
	type question struct{ syntax.Expr }
	flow, _ := once(r, r.memo, any(question{e}), any(&Flow{Escapes: []Use{{UseUnknown, e}}}), func() any {
		w := r.newWalk(e)
		w.push(e, state{direct: true})
		return w.run()
	})
	return flow.(*Flow)
}

// state is how the value relates to the expression that the walk has come to.
type state struct {
	path   *Step  // where in the expression's value it lies
	frame  *frame // the calls that it came in by, so that it returns to them alone
	direct bool   // it has passed through no carrier
}

type frame struct {
	fn    syntax.Node
	site  syntax.Expr
	outer *frame
	depth int
}

type visit struct {
	expr syntax.Expr
	state
}

// A value that a loop or a recursion wraps again and again has endless paths. These bounds end the
// walk; past the first two the value counts as out of sight.
const (
	maxPathLength = 32
	maxPathsAt    = 64
	maxFrames     = 3
)

// Thousands of values that each pass through thousands of places would take minutes. So the steps of
// a Resolver's long walks come out of one budget, and when that is spent the rest is out of sight.
const (
	freeSteps  = 64
	stepBudget = 500_000
)

// walk follows one value forwards, from each expression that has it to the next.
type walk struct {
	*Resolver
	origin   syntax.Node
	flow     *Flow
	results  *ownResults // set while the instances of a class are followed
	queue    []visit
	done     int          // how many of queue have been followed
	cut      bool         // the budget ran out
	seen     map[any]bool // visits, carriers, uses and bindings
	steps    map[Step]*Step
	frames   map[frame]*frame
	pathsAt  map[syntax.Expr]int
	surfaced syntax.Node // the first expression that is the value itself, out of any container

	byInstance bool // an attribute that a constructor sets is read on that instance alone
}

func (r *Resolver) newWalk(origin syntax.Node) *walk {
	return &walk{Resolver: r, origin: origin, flow: &Flow{}}
}

// first reports whether the walk meets key for the first time.
func (w *walk) first(key any) bool {
	if w.seen[key] {
		return false
	}
	if w.seen == nil {
		w.seen = map[any]bool{}
	}
	w.seen[key] = true
	return true
}

// push notes that e has the value.
func (w *walk) push(e syntax.Expr, s state) {
	if len(w.queue) >= freeSteps && !w.afford(e) {
		return
	}
	// Only a carrier or a store can lead back to an expression, and most values meet neither.
	if w.seen != nil && !w.admit(e, s) {
		return
	}
	if w.surfaced == nil && s.path == nil {
		w.surfaced = e
	}
	w.taken++
	w.queue = append(w.queue, visit{e, s})
}

func (w *walk) afford(e syntax.Expr) bool {
	if w.spent++; w.spent > stepBudget && !w.cut {
		w.cut = true
		w.cycles++ // as in a circle, the answer depends on which question came first
		w.use(UseUnknown, e)
	}
	return !w.cut
}

func (w *walk) admit(e syntax.Expr, s state) bool {
	if !w.first(visit{e, s}) {
		return false
	}
	type pathAt struct {
		expr syntax.Expr
		path *Step
	}
	if s.path == nil || !w.first(pathAt{e, s.path}) {
		return true
	}
	length := 0
	for step := s.path; step != nil; step = step.Next {
		length++
	}
	if w.pathsAt == nil {
		w.pathsAt = map[syntax.Expr]int{}
	}
	if w.pathsAt[e]++; length > maxPathLength || w.pathsAt[e] > maxPathsAt {
		w.use(UseUnknown, e)
		return false
	}
	return true
}

func (w *walk) run() *Flow {
	for ; w.done < len(w.queue); w.done++ {
		w.follow(w.queue[w.done].expr, w.queue[w.done].state)
	}
	return w.flow
}

func (w *walk) use(kind UseKind, n syntax.Node) {
	if w.taken++; w.first(Use{kind, n}) {
		w.flow.Escapes = append(w.flow.Escapes, Use{kind, n})
	}
}

// own records a use of the value itself. The same use of a container exposes all that is in it.
func (w *walk) own(kind UseKind, e syntax.Expr, s state) {
	if s.path != nil {
		kind = UseUnknown
	}
	w.use(kind, e)
}

// shallow records a use that looks no deeper than the outermost container.
func (w *walk) shallow(kind UseKind, e syntax.Expr, s state) {
	if s.path == nil {
		w.use(kind, e)
	}
}

// into returns s with the value one container deeper. Equal paths are one pointer.
func (w *walk) into(step Step, s state) state {
	if step.Kind == InOutput && s.path.is(InOutput) {
		return s
	}
	step.Next = s.path
	if w.steps == nil {
		w.steps = map[Step]*Step{}
	}
	if w.steps[step] == nil {
		w.steps[step] = &step
	}
	s.path = w.steps[step]
	return s
}

// out returns s with the outermost container taken off.
func (s state) out() state {
	s.path = s.path.Next
	return s
}

// reordered returns s for a new list with the same elements at unknown positions.
func (w *walk) reordered(s state) state { return w.into(*anyElement, s.out()) }

// follow hands the value from e to whatever e is a part of.
func (w *walk) follow(e syntax.Expr, s state) {
	switch p := e.Parent().(type) {
	case *syntax.Arg:
		w.argument(p, s)
	case *syntax.Call:
		w.own(UseCall, e, s)
	case *syntax.Seq, *syntax.Starred, *syntax.Item, *syntax.Comp:
		w.display(p, e, s)
	case *syntax.Attribute:
		w.attribute(p, s)
	case *syntax.Subscript:
		w.subscript(p, e, s)
	case *syntax.IfExp, *syntax.BoolOp, *syntax.Binary, *syntax.Unary, *syntax.Compare, *syntax.Await:
		w.operand(p, e, s)
	case *syntax.Walrus:
		w.assign(p.Target, s)
		w.push(p, s)
	case *syntax.Lambda:
		w.leave(p, s)
	case *syntax.Return:
		w.leave(w.enclosingFunction(p), s)
	case *syntax.Yield:
		w.yield(p, s)
	case *syntax.Clause:
		if e == p.Iter {
			w.iterate(p.Target, e, s)
		} else {
			w.shallow(UseTruth, e, s)
		}
	case *syntax.Param:
		if e == p.Default {
			s.frame = nil
			w.bind(p, s)
		} else {
			w.use(UseTypeTest, e)
		}
	case *syntax.Field:
		w.use(UseRead, e)
	default:
		w.statement(p, e, s)
	}
}

func (w *walk) statement(parent syntax.Node, e syntax.Expr, s state) {
	switch p := parent.(type) {
	case *syntax.ExprStmt:
	case *syntax.Assign:
		for _, target := range p.Targets {
			w.assign(target, s)
		}
	case *syntax.AnnAssign:
		if e == p.Value {
			w.assign(p.Target, s)
		} else {
			w.use(UseTypeTest, e)
		}
	case *syntax.AugAssign:
		w.augment(p, e, s)
	case *syntax.For:
		w.iterate(p.Target, e, s)
	case *syntax.If, *syntax.While:
		w.shallow(UseTruth, e, s)
	case *syntax.Simple:
		if p.Keyword == "assert" && e == p.Values[0] {
			w.shallow(UseTruth, e, s)
		} else {
			w.use(UseUnknown, e)
		}
	default:
		w.unknown(e)
	}
}

// unknown records a use out of sight, unless e only stands in an annotation.
func (w *walk) unknown(e syntax.Expr) {
	if InAnnotation(e) {
		w.use(UseTypeTest, e)
	} else {
		w.use(UseUnknown, e)
	}
}

func (w *walk) operand(parent syntax.Node, e syntax.Expr, s state) {
	switch p := parent.(type) {
	case *syntax.IfExp:
		if e == p.Test {
			w.shallow(UseTruth, e, s)
		} else {
			w.push(p, s)
		}
	case *syntax.BoolOp:
		last := e == p.Values[len(p.Values)-1]
		if !last {
			w.shallow(UseTruth, e, s)
		}
		// "x and y" gives x only when it is false. An Args object never is, but an empty list can be filled later.
		if last || p.Op == "or" || w.outermostArgs(s) == nil {
			w.push(p, s)
		}
	case *syntax.Unary:
		if p.Op == "not" {
			w.shallow(UseTruth, e, s)
		} else {
			w.use(UseRead, e)
		}
	case *syntax.Compare:
		w.compare(p, e, s)
	case *syntax.Await:
		if s.path.is(InOutput) {
			w.push(p, s.out())
		} else {
			w.use(UseUnknown, e)
		}
	case *syntax.Binary:
		switch {
		case s.path.is(InList) && (p.Op == "+" || p.Op == "*"):
			w.push(p, w.reordered(s))
		case p.Op == "|" && InAnnotation(p):
			w.use(UseTypeTest, e)
		case p.Op == "|":
			w.merge(p, e, s)
		default:
			w.use(UseRead, e)
		}
	}
}

func asExpr(n syntax.Node) syntax.Expr {
	e, _ := n.(syntax.Expr)
	return e
}

func (w *walk) compare(p *syntax.Compare, e syntax.Expr, s state) {
	if len(p.Ops) == 1 {
		switch op := p.Ops[0]; {
		case op == "is" || op == "is not":
			return
		case (op == "==" || op == "!=") && (IsNone(p.Operands[0]) || IsNone(p.Operands[1])):
			return
		case (op == "in" || op == "not in") && e == p.Operands[1] && s.path.is(InDict):
			return
		}
	}
	w.use(UseRead, e)
}
