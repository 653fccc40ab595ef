package syntax

import "strings"

func (p *parser) matchStatement() Stmt {
	p.next()
	s := &Match{Subject: p.bareTuple((*parser).starNamedExpression)}
	if _, starred := s.Subject.(*Starred); starred {
		p.fail(s.Subject.Range(), "a starred subject needs a comma after it")
	}
	if p.colon(); !p.atLineEnd() {
		p.expected("the end of the line")
	}
	p.indented(func() { s.Cases = append(s.Cases, p.caseBlock()) })
	return s
}

func (p *parser) caseBlock() *Case {
	c, start := &Case{}, p.tok.Start
	if p.expect("case") {
		p.casePatterns(c)
		if p.eat("if") {
			c.Guard = p.namedExpression()
		}
		c.Body = p.block()
	} else {
		// A statement where a case should be is kept as the body of one.
		mark := p.stmtList.begin()
		p.statement()
		c.Body = p.stmtList.end(mark)
	}
	c.Span = p.from(start)
	return c
}

// casePatterns reads one pattern, or a sequence of them without brackets.
func (p *parser) casePatterns(c *Case) {
	starred := p.at("*")
	p.sequenceEntry(c)
	if starred && !p.at(",") {
		p.expected("',' after a starred pattern")
	}
	c.Destructures = c.Destructures || p.at(",")
	for p.eat(",") && !p.at(":") && !p.at("if") {
		p.sequenceEntry(c)
	}
	c.Irrefutable = c.Irrefutable && !c.Destructures
}

func (p *parser) sequenceEntry(c *Case) {
	if !p.eat("*") {
		p.pattern(c)
	} else if !p.eat("_") {
		p.capture(c)
	}
}

func (p *parser) pattern(c *Case) {
	for more := true; more; more = p.eat("|") {
		p.closedPattern(c)
	}
	if p.eat("as") {
		p.capture(c)
	}
}

func (p *parser) capture(c *Case) {
	if p.at("_") {
		p.fail(p.tok.Span, "'_' cannot be bound here")
	}
	c.Binds = append(c.Binds, p.name())
}

func (p *parser) closedPattern(c *Case) {
	switch {
	case p.eat("_"):
		c.Irrefutable = true
	case p.tok.Kind == TokenName:
		if next := p.peek(1).text; next != "." && next != "(" {
			c.Irrefutable = true
			p.capture(c)
			return
		}
		c.Reads = append(c.Reads, p.dottedValue())
		if p.at("(") {
			p.classPattern(c)
		}
	case p.at("(") || p.at("["):
		p.sequencePattern(c)
	case p.at("{"):
		p.mappingPattern(c)
	default:
		p.literalPattern(c)
	}
}

func (p *parser) dottedValue() Expr {
	start := p.tok.Start
	var e Expr = p.name()
	for p.at(".") {
		e = p.attribute(start, e)
	}
	return e
}

func (p *parser) sequencePattern(c *Case) {
	c.Destructures = true
	needsComma := p.at("(") && p.peek(1).text == "*"
	p.next()
	p.commaList(func() {
		p.sequenceEntry(c)
		if needsComma && !p.at(",") {
			p.expected("',' after a starred pattern")
		}
		needsComma = false
	})
	p.closeBracket()
}

func (p *parser) classPattern(c *Case) {
	c.Destructures = true
	p.next()
	keywords := false
	p.commaList(func() {
		if p.peek(1).text == "=" && p.tok.Kind == TokenName {
			keywords = true
			p.ident()
			p.next()
		} else if keywords {
			p.fail(p.tok.Span, "a positional pattern cannot follow a keyword pattern")
		}
		p.pattern(c)
	})
	p.closeBracket()
}

func (p *parser) mappingPattern(c *Case) {
	c.Destructures = true
	p.next()
	rest := false
	p.commaList(func() {
		if rest {
			p.fail(p.tok.Span, "nothing can follow the '**' pattern")
		}
		if rest = p.eat("**"); rest {
			p.capture(c)
			return
		}
		if p.tok.Kind == TokenName && p.peek(1).text == "." {
			c.Reads = append(c.Reads, p.dottedValue())
		} else {
			p.literalPattern(c)
		}
		if p.expect(":") {
			p.pattern(c)
		}
	})
	p.closeBracket()
}

func (p *parser) literalPattern(c *Case) {
	switch {
	case p.tok.Kind == TokenString || p.at("None") || p.at("True") || p.at("False"):
		c.Reads = append(c.Reads, p.atom())
	case p.tok.Kind == TokenNumber || p.at("-"):
		c.Reads = append(c.Reads, p.numberPattern())
	default:
		p.expected("a pattern")
	}
}

// numberPattern reads a number with an optional sign, or a complex one such as -1+2j.
func (p *parser) numberPattern() Expr {
	start := p.tok.Start
	negative := p.eat("-")
	e, imaginary := p.patternNumber()
	if negative {
		e = &Unary{Op: "-", Value: e}
		e.base().Span = p.from(start)
	}
	if !p.at("+") && !p.at("-") {
		return e
	}
	sum := &Binary{Op: p.tok.text, Left: e}
	p.next()
	right, rightImaginary := p.patternNumber()
	sum.Right, sum.Span = right, p.from(start)
	if imaginary || !rightImaginary {
		p.fail(sum.Span, "a complex pattern is a real number and then an imaginary one")
	}
	return sum
}

func (p *parser) patternNumber() (e Expr, imaginary bool) {
	if p.tok.Kind != TokenNumber {
		p.expected("a number")
		return p.missing(), false
	}
	imaginary = strings.ContainsAny(p.tok.text, "jJ")
	return p.number(), imaginary
}
