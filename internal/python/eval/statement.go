package eval

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

// exits collects the states in which the running function returns, and its innermost loop is left or continued.
type exits struct {
	returns           []outcome
	breaks, continues []state
	yields            *object
	pauses            []state // of a generator that may not be run to its end
}

func (ev *evaluator) block(body []syntax.Stmt) {
	for i, stmt := range body {
		before := ev.state
		if ev.execute(stmt); !ev.reachable() {
			if rest := body[i+1:]; len(rest) > 0 {
				ev.deadBlock(state{ev.loaded, before.when, before.dead}, rest)
			}
			return
		}
	}
}

// deadBlock evaluates statements that nothing leads to, for the sake of queries about them.
func (ev *evaluator) deadBlock(from state, body []syntax.Stmt) {
	outer := ev.exits
	ev.exits, from.dead = &exits{}, from.dead+1
	ev.branchBlock(from, 0, body)
	ev.exits, ev.state = outer, state{}
}

// branchBlock runs body from a state. One that is deader than base is evaluated only the first time.
func (ev *evaluator) branchBlock(from state, base int, body []syntax.Stmt) state {
	if !from.reachable() || len(body) > 0 && ev.isSpent(from, base, body[0]) {
		return state{}
	}
	ev.restore(from)
	ev.block(body)
	return ev.state
}

// isSpent reports whether n is ruled out in s and has been evaluated before, and notes that it has now.
func (ev *evaluator) isSpent(s state, base int, n syntax.Node) bool {
	mark := &ev.frame.file.marks[n.Serial()]
	seen := mark.ran
	mark.ran = seen || !ev.silent
	return s.dead > base && (seen || ev.silent)
}

func (ev *evaluator) execute(stmt syntax.Stmt) {
	ev.step(stmt)
	ev.depth++
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		if _, isString := s.Value.(*syntax.Str); !isString || len(s.Value.(*syntax.Str).Fields) > 0 {
			ev.eval(s.Value)
		}
	case *syntax.Assign:
		vals := ev.eval(s.Value)
		for _, target := range s.Targets {
			ev.assign(target, vals, s.Value)
		}
	case *syntax.AnnAssign:
		if s.Value != nil {
			ev.assign(s.Target, ev.withDeclared(ev.eval(s.Value), s.Annotation), s.Value)
		}
	case *syntax.AugAssign:
		ev.augment(s)
	case *syntax.Return:
		vals := none(s)
		if s.Value != nil {
			vals = ev.eval(s.Value)
		}
		ev.exits.returns, ev.state = append(ev.exits.returns, outcome{ev.state, vals}), state{}
	case *syntax.Simple:
		ev.simple(s)
	case *syntax.Import:
		ev.importStatement(s)
	case *syntax.FuncDef:
		ev.defineFunction(s)
	case *syntax.ClassDef:
		ev.defineClass(s)
	case *syntax.TypeAlias:
		ev.bind(s.Name, unknown)
	case *syntax.If:
		ev.ifStatement(s)
	case *syntax.For:
		ev.forStatement(s)
	case *syntax.While:
		ev.whileStatement(s)
	case *syntax.Try:
		ev.try(s)
	case *syntax.With:
		ev.with(s)
	case *syntax.Match:
		ev.match(s)
	}
	ev.depth--
}

func (ev *evaluator) raise() {
	if ev.tries == 0 && ev.dead == 0 {
		ev.when.raises()
	}
	ev.state = state{}
}

func (ev *evaluator) simple(s *syntax.Simple) {
	switch s.Keyword {
	case "break":
		ev.exits.breaks, ev.state = append(ev.exits.breaks, ev.state), state{}
	case "continue":
		ev.exits.continues, ev.state = append(ev.exits.continues, ev.state), state{}
	case "raise":
		for _, e := range s.Values {
			ev.escape(ev.eval(e), e)
		}
		ev.noteSystemExit(s)
		ev.raise()
	case "assert":
		if len(s.Values) == 0 {
			return
		}
		holds, fails := ev.branch(s.Values[0])
		ev.restore(fails)
		for _, message := range s.Values[1:] {
			ev.inspect(ev.eval(message), message)
		}
		ev.raise()
		ev.restore(holds)
	case "del":
		for _, target := range s.Values {
			ev.delete(target)
		}
	}
}

func (ev *evaluator) delete(target syntax.Expr) {
	switch t := target.(type) {
	case *syntax.Name:
		if sym := ev.symbol(t); sym != nil {
			ev.store(ev.variable(sym), nil, absent, false)
		}
	case *syntax.Seq:
		for _, elem := range t.Elems {
			ev.delete(elem)
		}
	case *syntax.Attribute:
		owners := ev.eval(t.Value)
		ev.use(owners, UseAttribute, t.Value)
		ev.remove(owners, str(t.Attr.Text, nil), t)
	case *syntax.Subscript:
		owners := ev.eval(t.Value)
		ev.use(owners, UseItem, t.Value)
		ev.remove(owners, ev.eval(t.Index), t)
	}
}

// ifStatement joins all the arms of an if, elif and else at once.
func (ev *evaluator) ifStatement(s *syntax.If) {
	base := ev.dead
	ends := make([]state, 0, 2)
	for {
		body := s.Body
		if syntax.LastName(s.Test) == "TYPE_CHECKING" { // its imports would run modules in an order that Python never does
			body = nil
		}
		yes, no := ev.branch(s.Test)
		if len(body) > 0 {
			ends = append(ends, ev.branchBlock(yes, base, body))
		}
		var next *syntax.If
		if len(s.Else) == 1 {
			next, _ = s.Else[0].(*syntax.If)
		}
		if next == nil {
			ev.join(append(ends, ev.branchBlock(no, base, s.Else))...)
			return
		}
		ev.restore(no)
		s = next
	}
}

func (ev *evaluator) match(s *syntax.Match) {
	base, subject := ev.dead, ev.probe(s.Subject)
	var ends []state
	for _, c := range s.Cases {
		if !ev.reachable() {
			break
		}
		yes, no := ev.matchCase(c, subject)
		ev.restore(yes)
		for _, name := range c.Binds {
			if c.Destructures {
				ev.bind(name, union(unknown, ev.nonesIn(subject.vals)))
			} else {
				ev.bind(name, subject.vals)
			}
		}
		if c.Guard != nil {
			var refused state
			yes, refused = ev.branch(c.Guard)
			ev.join(no, refused)
			no = ev.state
		} else {
			yes = ev.state
		}
		ends = append(ends, ev.branchBlock(yes, base, c.Body))
		ev.restore(no)
	}
	ev.join(append(ends, ev.state)...)
}

func (ev *evaluator) matchCase(c *syntax.Case, s subject) (yes, no state) {
	patterns := each(c.Reads, ev.eval)
	switch {
	case c.Irrefutable:
		return ev.state, state{}
	case c.Destructures:
		ev.escape(s.vals, s.expr)
		return ev.fork(c, true, true)
	}
	ev.inspect(s.vals, s.expr)
	return ev.test(c, s, func(v Value) (yes, no bool) { return isAmong(v, patterns) })
}

func (ev *evaluator) augment(s *syntax.AugAssign) {
	var owners, keys, old set
	switch t := s.Target.(type) {
	case *syntax.Attribute:
		owners = ev.eval(t.Value)
		ev.use(owners, UseAttribute, t.Value)
		old = ev.attributes(owners, t.Attr.Text, t)
	case *syntax.Subscript:
		owners, keys = ev.eval(t.Value), ev.eval(t.Index)
		old = ev.getItems(t, owners, keys)
	default:
		old = ev.eval(t)
	}
	operand := ev.eval(s.Value)
	ev.use(old, UseExtend, s.Target)
	vals := ev.choose(WithoutNone(old), s, func(v Value) set {
		switch o, _ := v.(*object); {
		case o != nil && o.kind == listKind && s.Op == "+":
			ev.push(o, ev.iterate(operand, s.Value)...)
		case o != nil && o.kind == dictKind && s.Op == "|":
			ev.update(o, operand, s.Value)
		case o != nil && o.kind == listKind:
			ev.loosen(o)
			ev.mark(o, reordered)
		case isOpaque(v):
			ev.storeOutside(s.Target, slot{}, ev.nonesIn(operand))
			ev.escape(operand, s.Value)
			return unknown
		default:
			return ev.operate(s.Op, set{v}, operand, s.Target, s.Value, s.Value)
		}
		return set{v}
	})
	switch t := s.Target.(type) {
	case *syntax.Attribute:
		ev.setAttribute(owners, named(t.Attr.Text, vals), t)
	case *syntax.Subscript:
		ev.setItem(t, owners, keys, vals, nil)
	default:
		ev.assign(t, vals, nil)
	}
}
