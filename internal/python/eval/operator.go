package eval

import (
	"slices"
	"strconv"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func (ev *evaluator) unary(e *syntax.Unary) set {
	if e.Op == "not" {
		return ev.decide(e)
	}
	vals := ev.eval(e.Value)
	ev.inspect(vals, e.Value)
	if n, ok := only[scalar](vals); ok && n.kind == model.Number && n.known() && e.Op == "-" && n.text[0] != '-' && n.text != "0" {
		return set{scalar{kind: model.Number, text: "-" + n.text, at: e}}
	}
	return plain
}

var operatorHooks = map[string]string{"+": "add", "-": "sub", "*": "mul", "/": "truediv", "|": "or", "&": "and", "%": "mod", ">>": "rshift", "<<": "lshift"}

// operate applies a binary operator. An unknown operand beside a list or a dict is taken to be one too.
func (ev *evaluator) operate(op string, left, right set, leftAt, rightAt, at syntax.Expr) set {
	var result builder
	isList := func(v Value) bool { return typeName(v) == "list" || typeName(v) == "tuple" }
	isDict := func(v Value) bool { return typeName(v) == "dict" }
	either := func(test func(Value) bool) bool {
		return slices.ContainsFunc(left, test) || slices.ContainsFunc(right, test)
	}
	left, right = WithoutNone(left), WithoutNone(right)
	if either(func(v Value) bool { o, ok := v.(*object); return ok && o.kind == instanceKind }) {
		result.addSet(ev.overloaded("__"+operatorHooks[op]+"__", left, right, at))
		result.addSet(ev.overloaded("__r"+operatorHooks[op]+"__", right, left, at))
	}
	switch {
	case op == "+" && either(isList):
		k := listKind
		if either(func(v Value) bool { return typeName(v) == "tuple" }) {
			k = tupleKind
		}
		// In a + b + c nothing else has the sum of a and b, so that it can be added to.
		if sum, ok := only[*object](left); ok && isSum(leftAt) && len(sum.entries) > maxRounds && ev.summaries == nil && leftAt.Range().Covers(sum.at.Range()) {
			ev.push(sum, ev.iterate(right, rightAt)...)
			return left
		}
		result.add(ev.container(k, at, "", append(ev.iterate(left, leftAt), ev.iterate(right, rightAt)...)))
	case op == "*" && either(isList):
		repeated := union(ev.elements(filter(left, isList), leftAt), ev.elements(filter(right, isList), rightAt))
		result.add(ev.container(listKind, at, "", []item{anyNumberOf(repeated)}))
	case op == "|" && either(isDict):
		merged := ev.container(dictKind, at, "", append(ev.entriesOf(left, leftAt), ev.entriesOf(right, rightAt)...))
		result.add(merged.copiedFrom(union(left, right)))
	case either(func(v Value) bool { return typeName(v) == "set" }):
		result.add(ev.container(setKind, at, "", []item{anyNumberOf(union(ev.elements(left, leftAt), ev.elements(right, rightAt)))}))
	default:
		ev.inspect(left, leftAt)
		ev.inspect(right, rightAt)
		if len(result.list) == 0 && len(left) > 0 && len(right) > 0 {
			return ev.arithmetic(op, left, right, at)
		}
	}
	return ev.orMissing(result.list)
}

// overloaded calls the method of an operator on those of owners that are instances.
func (ev *evaluator) overloaded(name string, owners, operand set, at syntax.Expr) set {
	return ev.choose(owners, at, func(v Value) set {
		result, ok := ev.callHook(v, name, at, operand)
		if o, _ := v.(*object); !ok && o != nil && o.kind == instanceKind && o.class.foreign != nil {
			ev.escape(operand, at)
			return plain
		}
		return result
	})
}

func (ev *evaluator) arithmetic(op string, left, right set, at syntax.Expr) set {
	isString := func(v Value) bool { return typeName(v) == "str" }
	switch {
	case op == "+" && (slices.ContainsFunc(left, isString) || slices.ContainsFunc(right, isString)):
		return ev.strings(concatenated(textsOf(left), textsOf(right)), at)
	case op == "%" && slices.ContainsFunc(left, isString):
		return ev.percent(left, right, at)
	}
	a, aKnown := constantInt(left)
	b, bKnown := constantInt(right)
	const most = 1 << 31
	if aKnown && bKnown && ev.summaries == nil && -most < a && a < most && -most < b && b < most {
		switch {
		case op == "+":
			return integer(a+b, at)
		case op == "-":
			return integer(a-b, at)
		case op == "*":
			return integer(a*b, at)
		case op == "//" && a >= 0 && b > 0:
			return integer(a/b, at)
		case op == "%" && a >= 0 && b > 0:
			return integer(a%b, at)
		}
	}
	isOther := func(v Value) bool { return typeName(v) != "number" }
	if slices.ContainsFunc(left, isOther) || slices.ContainsFunc(right, isOther) {
		return plain
	}
	return set{scalar{kind: model.Number, at: at}}
}

// toInteger is int(x).
func toInteger(vals set, at syntax.Expr) set {
	if s, ok := only[scalar](vals); ok && s.known() {
		if n, err := strconv.Atoi(s.text); err == nil {
			return integer(n, at)
		}
	}
	return someNumber
}

func isSum(e syntax.Expr) bool {
	sum, ok := e.(*syntax.Binary)
	return ok && sum.Op == "+"
}
