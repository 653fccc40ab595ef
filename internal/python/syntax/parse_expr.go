package syntax

// atExpression reports whether an expression, starred or not, can start here.
func (p *parser) atExpression() bool {
	switch p.tok.Kind {
	case TokenName, TokenNumber, TokenString, TokenOpen, TokenInvalid:
		return true
	}
	switch p.tok.text {
	case "None", "True", "False", "not", "lambda", "await", "-", "+", "~", "*", "...":
		return true
	}
	return false
}

// missing returns the Bad that stands for an expression that is not there.
func (p *parser) missing() Expr {
	p.expected("an expression")
	return newBad(p.gap())
}

func newBad(s Span) *Bad {
	b := &Bad{}
	b.Span = s
	return b
}

// assignedValue reads what may stand to the right of "=".
func (p *parser) assignedValue() Expr {
	if !p.at("yield") {
		return p.starExpressions()
	}
	y, start := &Yield{}, p.tok.Start
	p.next()
	if y.From = p.eat("from"); y.From {
		y.Value = p.expression()
	} else if p.atExpression() {
		y.Value = p.starExpressions()
	}
	y.Span = p.from(start)
	return y
}

func (p *parser) starExpressions() Expr { return p.bareTuple((*parser).starExpression) }

// bareTuple reads one element, or a tuple of them without parentheses.
func (p *parser) bareTuple(element func(*parser) Expr) Expr {
	start := p.tok.Start
	first := element(p)
	if !p.at(",") {
		return first
	}
	mark := p.exprList.begin()
	p.exprList.add(first)
	for p.eat(",") && p.atExpression() {
		p.exprList.add(element(p))
	}
	return p.newSeq(Tuple, start, p.exprList.end(mark))
}

func (p *parser) starExpression() Expr {
	if p.at("*") {
		return p.starred((*parser).bitwiseOr)
	}
	return p.expression()
}

func (p *parser) starNamedExpression() Expr {
	if p.at("*") {
		return p.starred((*parser).bitwiseOr)
	}
	return p.namedExpression()
}

func (p *parser) starred(operand func(*parser) Expr) Expr {
	s, start := &Starred{}, p.tok.Start
	p.next()
	s.Value = operand(p)
	s.Span = p.from(start)
	return s
}

func (p *parser) atWalrus() bool { return p.tok.Kind == TokenName && p.peek(1).text == ":=" }

func (p *parser) namedExpression() Expr {
	if !p.atWalrus() {
		return p.expression()
	}
	w := &Walrus{Target: p.name()}
	p.next()
	w.Value = p.expression()
	w.Span = p.from(w.Target.Start)
	return w
}

func (p *parser) expression() Expr {
	if !p.descend() {
		return p.missing()
	}
	var e Expr
	if p.at("lambda") {
		e = p.lambda()
	} else {
		e = p.conditional()
	}
	p.depth--
	return e
}

func (p *parser) lambda() Expr {
	l, start, inCall := &Lambda{}, p.tok.Start, p.inCall
	p.next()
	p.inCall = false
	l.Params = p.lambdaParams()
	p.inCall = inCall
	if p.expect(":") {
		l.Body = p.expression()
	} else {
		l.Body = p.missing()
	}
	l.Span = p.from(start)
	return l
}

func (p *parser) conditional() Expr {
	start := p.tok.Start
	then := p.disjunction()
	if !p.eat("if") {
		return then
	}
	e := &IfExp{Then: then, Test: p.disjunction()}
	if p.expect("else") {
		e.Else = p.expression()
	} else {
		e.Else = p.missing()
	}
	e.Span = p.from(start)
	return e
}

// precedence says how tightly an operator binds.
type precedence uint8

const (
	precNone precedence = iota
	precOr
	precAnd
	precNot
	precCompare
	precBitOr
	precBitXor
	precBitAnd
	precShift
	precSum
	precProduct
	precSign
	precPower
)

// infix returns the precedence of the current token as an operator between two operands.
func (p *parser) infix() precedence {
	switch p.tok.text {
	case "or":
		return precOr
	case "and":
		return precAnd
	case "==", "!=", "<", "<=", ">", ">=", "in", "is":
		return precCompare
	case "not":
		if p.peek(1).text == "in" {
			return precCompare
		}
	case "|":
		return precBitOr
	case "^":
		return precBitXor
	case "&":
		return precBitAnd
	case "<<", ">>":
		return precShift
	case "+", "-":
		return precSum
	case "*", "/", "//", "%", "@":
		return precProduct
	case "**":
		return precPower
	}
	return precNone
}

func (p *parser) disjunction() Expr { return p.operators(precOr) }

func (p *parser) bitwiseOr() Expr { return p.operators(precBitOr) }

// operators reads an expression whose operators bind at least as tightly as lowest.
func (p *parser) operators(lowest precedence) Expr {
	if !p.descend() {
		return p.missing()
	}
	start := p.tok.Start
	left := p.prefixed(lowest)
	for prec := p.infix(); prec >= lowest; prec = p.infix() {
		switch prec {
		case precOr, precAnd:
			left = p.boolOp(start, left, prec)
		case precCompare:
			left = p.compare(start, left)
		default:
			left = p.binary(start, left, prec)
		}
	}
	p.depth--
	return left
}

func (p *parser) prefixed(lowest precedence) Expr {
	start := p.tok.Start
	switch p.tok.text {
	case "not":
		if lowest > precNot {
			p.fail(p.tok.Span, "'not' needs parentheses after an operator")
		}
		return p.unary(precNot)
	case "-", "+", "~":
		return p.unary(precSign)
	case "await":
		p.next()
		a := &Await{Value: p.primary()}
		a.Span = p.from(start)
		return a
	}
	return p.primary()
}

func (p *parser) unary(prec precedence) Expr {
	u, start := &Unary{Op: p.tok.text}, p.tok.Start
	p.next()
	u.Value = p.operators(prec)
	u.Span = p.from(start)
	return u
}

func (p *parser) binary(start int, left Expr, prec precedence) Expr {
	b := p.binaries.new()
	b.Op, b.Left = p.tok.text, left
	p.next()
	b.Right = p.operators(min(prec+1, precSign)) // "**" groups to the right, and takes a sign there
	b.Span = p.from(start)
	return b
}

func (p *parser) boolOp(start int, first Expr, prec precedence) Expr {
	b, mark := &BoolOp{Op: p.tok.text}, p.exprList.begin()
	p.exprList.add(first)
	for p.eat(b.Op) {
		p.exprList.add(p.operators(prec + 1))
	}
	b.Values, b.Span = p.exprList.end(mark), p.from(start)
	return b
}

func (p *parser) compare(start int, first Expr) Expr {
	c, mark := &Compare{}, p.exprList.begin()
	p.exprList.add(first)
	for p.infix() == precCompare {
		op := p.tok.text
		p.next()
		if op == "not" && p.eat("in") {
			op = "not in"
		} else if op == "is" && p.eat("not") {
			op = "is not"
		}
		c.Ops = append(c.Ops, op)
		p.exprList.add(p.bitwiseOr())
	}
	c.Operands, c.Span = p.exprList.end(mark), p.from(start)
	return c
}
