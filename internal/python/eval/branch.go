package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// verdict says whether a test can be true for a value, and whether it can be false.
type verdict func(Value) (yes, no bool)

func (test verdict) negated() verdict {
	return func(v Value) (yes, no bool) {
		no, yes = test(v)
		return yes, no
	}
}

// over returns the verdict on all of vals. An object from code that cannot run has no say.
func (test verdict) over(vals set) (yes, no bool) {
	for _, v := range vals {
		if o, ok := v.(*object); !ok || !o.dead && o.kind != tracerKind || len(vals) == 1 {
			y, n := test(v)
			yes, no = yes || y, no || n
		}
	}
	return yes || !no, no || !yes
}

// fork returns the states after a test that can be true, can be false, or both.
func (ev *evaluator) fork(test syntax.Node, canBeTrue, canBeFalse bool) (yes, no state) {
	yes, no = ev.save(), ev.state
	switch {
	case canBeTrue == canBeFalse || ev.region != nil:
		yes.when, no.when = ev.when.split(test)
	case canBeTrue:
		no.dead++
	default:
		yes.dead++
	}
	return yes, no
}

// test forks by a verdict on a subject, and narrows that in each state.
func (ev *evaluator) test(at syntax.Node, s subject, test verdict) (yes, no state) {
	canBeTrue, canBeFalse := test.over(s.vals)
	yes, no = ev.fork(at, canBeTrue, canBeFalse)
	return ev.narrowed(yes, s, test), ev.narrowed(no, s, test.negated())
}

// branch evaluates a test, and returns the states in which it is true and false. Both are reachable.
func (ev *evaluator) branch(e syntax.Expr) (yes, no state) {
	ev.step(e)
	ev.depth++
	defer func() { ev.depth-- }()
	switch t := e.(type) {
	case *syntax.Unary:
		if t.Op == "not" {
			no, yes = ev.branch(t.Value)
			return yes, no
		}
	case *syntax.BoolOp:
		var decided []state
		for _, operand := range t.Values {
			if yes, no = ev.branch(operand); t.Op == "or" {
				yes, no = no, yes
			}
			decided = append(decided, no)
			ev.restore(yes)
		}
		if ev.join(decided...); t.Op == "or" {
			return ev.state, yes
		}
		return yes, ev.state
	case *syntax.Compare:
		s, test := ev.comparison(t)
		return ev.test(e, s, test)
	case *syntax.Call:
		if s, test := ev.typeTest(t); test != nil {
			return ev.test(e, s, test)
		}
	}
	if syntax.LastName(e) == "TYPE_CHECKING" {
		return ev.fork(e, false, true)
	}
	typeTests := ev.typeTests
	s := ev.probe(e)
	ev.use(s.vals, UseTruth, e)
	if call, ok := e.(*syntax.Call); ok && (ev.typeTests > typeTests || slices.ContainsFunc(s.vals, IsUnknown)) {
		ev.doubtOutputs(call)
	}
	return ev.test(e, s, ev.truthOf(s.vals, e))
}

// doubtOutputs stops taking a variable for an Output once a test such as is_output(x) may have told it from other values.
func (ev *evaluator) doubtOutputs(test *syntax.Call) {
	for _, arg := range test.Args {
		if name, ok := arg.Value.(*syntax.Name); ok {
			if c := ev.variable(ev.symbol(name)); slices.ContainsFunc(c.vals, isOutput) && ev.isStrong(c) {
				ev.write(c, content{union(c.vals, unknown), c.flags, c.since})
			}
		}
	}
}

// truthOf returns the truth test for vals, after running what Python would run for it.
func (ev *evaluator) truthOf(vals set, at syntax.Node) verdict {
	for _, v := range vals {
		if _, ok := ev.callHook(v, "__bool__", at); !ok {
			ev.callHook(v, "__len__", at)
		}
	}
	return ev.truth
}

func (ev *evaluator) truth(v Value) (yes, no bool) {
	switch v := v.(type) {
	case Optional:
		return false, true
	case scalar:
		return v.truth()
	case bound, method:
		return true, false
	case *object:
		switch v.kind {
		case listKind, tupleKind, setKind, dictKind:
			for it := range ev.eachItem(v) {
				if !it.optional {
					return true, false
				}
				yes = yes || !allDead(it.vals)
			}
			return yes, true
		case instanceKind:
			c := v.class
			return true, c.foreign != nil || c.namedTuple || c.enum || ev.classHas(c, "__bool__") || ev.classHas(c, "__len__")
		case iteratorKind, tracerKind, outputKind:
			return true, true
		}
		return true, false
	}
	return true, true
}

func undecided(Value) (yes, no bool) { return true, true }

// comparison evaluates the operands, and returns the one that the result tells about.
func (ev *evaluator) comparison(c *syntax.Compare) (subject, verdict) {
	if s, test := ev.classComparison(c); test != nil {
		return s, test
	}
	left := ev.probe(c.Operands[0])
	if len(c.Ops) != 1 {
		ev.inspect(left.vals, c.Operands[0])
		for _, operand := range c.Operands[1:] {
			ev.inspect(ev.eval(operand), operand)
		}
		return subject{vals: unknown}, undecided
	}
	right, op := ev.probe(c.Operands[1]), c.Ops[0]
	s, test := left, verdict(undecided)
	switch op {
	case "is", "is not", "==", "!=":
		if _, isConstant := constantKey(left.vals); isConstant && !isConstantExpr(right.expr) {
			s, right = right, left
		}
		if _, againstNone := only[Optional](right.vals); !againstNone && op[0] != 'i' {
			ev.inspect(s.vals, s.expr)
			ev.inspect(right.vals, right.expr)
		} else if !isConstantSet(right.vals) { // pydantic copies a dict, and keeps an Args object
			ev.use(s.vals, UseRead, s.expr)
			ev.use(right.vals, UseRead, right.expr)
		}
		test = func(v Value) (yes, no bool) {
			yes, no = equals(v, right.vals)
			return yes, no || op[0] == 'i' && !isNone(v) && !isBool(v) // equal strings and numbers need not be one object
		}
	case "in", "not in":
		s, test = ev.membership(left, right)
	default:
		ev.inspect(left.vals, left.expr)
		ev.inspect(right.vals, right.expr)
		if b, ok := constantInt(right.vals); ok {
			test = func(v Value) (yes, no bool) {
				a, known := constantInt(set{v})
				yes = a < b && op[0] == '<' || a > b && op[0] == '>' || a == b && len(op) == 2
				return yes || !known, !yes || !known
			}
		}
	}
	if op == "is not" || op == "!=" || op == "not in" {
		return s, test.negated()
	}
	return s, test
}

// classComparison evaluates "type(x) is T" and its like, and returns no verdict for another comparison.
func (ev *evaluator) classComparison(c *syntax.Compare) (subject, verdict) {
	call, _ := c.Operands[0].(*syntax.Call)
	if call == nil || len(c.Ops) != 1 || len(call.Args) != 1 || call.Args[0].Position() != 0 || syntax.LastName(call.Func) != "type" ||
		!slices.Equal(ev.eval(call.Func), set{External{"type"}}) {
		return subject{}, nil
	}
	s := ev.probe(call.Args[0].Value)
	ev.use(s.vals, UseTypeTest, s.expr)
	isInstance := ev.instanceTest(ev.eval(c.Operands[1]))
	test := verdict(func(v Value) (yes, no bool) {
		yes, _ = isInstance(v)
		return yes, true
	})
	if op := c.Ops[0]; op == "is not" || op == "!=" || op == "not in" {
		return s, test.negated()
	}
	return s, test
}

func isConstantExpr(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Const, *syntax.Str:
		return true
	}
	return false
}

func isBool(v Value) bool {
	s, ok := v.(scalar)
	return ok && s.kind == model.Bool
}

func constantKey(vals set) (string, bool) {
	if len(vals) != 1 {
		return "", false
	}
	return keyOf(vals[0])
}

// equals compares v with what may be any of others.
func equals(v Value, others set) (yes, no bool) {
	for _, other := range others {
		a, aKnown := keyOf(v)
		b, bKnown := keyOf(other)
		switch {
		case aKnown && bKnown:
			yes, no = yes || a == b, no || a != b
		case isNone(v) && isNeverNone(other), isNone(other) && isNeverNone(v):
			no = true
		default:
			yes, no = yes || !bKnown || mayBeKey(set{v}, b), true
		}
	}
	return yes || !no, no || !yes
}

func isNeverNone(v Value) bool {
	switch v := v.(type) {
	case *object:
		return v.kind != tracerKind
	case scalar, Plain, EnumMember, bound:
		return true
	case data:
		return v.Output
	}
	return false
}

// isAmong tests whether v equals one of the patterns of a case.
func isAmong(v Value, patterns set) (yes, no bool) {
	yes, _ = equals(v, patterns)
	return yes, true
}

// membership returns the test "needle in haystack", which tells about a dict if the needle is a constant.
func (ev *evaluator) membership(needle, haystack subject) (subject, verdict) {
	ev.inspect(needle.vals, needle.expr)
	ev.use(ev.testStackKeys(haystack.vals, needle), UseRead, haystack.expr)
	for _, v := range haystack.vals {
		if o, ok := v.(*object); ok && o.kind != dictKind {
			if _, hooked := ev.callHook(v, "__contains__", haystack.expr, needle.vals); !hooked {
				ev.inspect(set{v}, haystack.expr)
			}
		}
	}
	contains := func(container, v Value) (yes, no bool) {
		key, known := keyOf(v)
		switch c := container.(type) {
		case scalar:
			if known && c.known() {
				return strings.Contains(c.text, key), !strings.Contains(c.text, key)
			}
		case *object:
			if c.kind == dictKind && known {
				return ev.hasKey(c, key)
			}
			if c.sequence && (known || len(c.entries) <= maxRounds) {
				no = true
				for it := range ev.eachItem(c) {
					y, n := equals(v, it.vals)
					yes, no = yes || y, no && (n || it.optional)
				}
				return yes, no
			}
		}
		return true, true
	}
	if _, isConstant := constantKey(needle.vals); isConstant {
		return haystack, func(v Value) (yes, no bool) { return contains(v, needle.vals[0]) }
	}
	return needle, func(v Value) (yes, no bool) {
		return verdict(func(container Value) (yes, no bool) { return contains(container, v) }).over(haystack.vals)
	}
}
