package syntax

import "strings"

// maxIntegerDigits is CPython's limit on a decimal integer.
const maxIntegerDigits = 4300

// primary reads an atom with its attributes, calls and subscripts.
func (p *parser) primary() Expr {
	start := p.tok.Start
	e := p.atom()
	for {
		switch p.tok.text {
		case ".":
			e = p.attribute(start, e)
		case "(":
			c := p.calls.new()
			c.Func, c.Lparen = e, p.tok.Start
			c.Args, c.Rparen = p.arguments(true)
			c.Span = p.from(start)
			e = c
		case "[":
			e = p.subscript(start, e)
		default:
			return e
		}
	}
}

func (p *parser) atom() Expr {
	switch p.tok.Kind {
	case TokenName:
		if p.atNextKeywordArgument() {
			return p.missing()
		}
		return p.name()
	case TokenString:
		return p.strings()
	case TokenNumber:
		return p.number()
	case TokenInvalid:
		b := newBad(p.tok.Span)
		p.expected("an expression")
		p.next()
		return b
	}
	switch p.tok.text {
	case "(":
		return p.parenthesized()
	case "[":
		return p.list()
	case "{":
		return p.braces()
	case "None":
		return p.constant(None)
	case "True":
		return p.constant(True)
	case "False":
		return p.constant(False)
	case "...":
		return p.constant(Ellipsis)
	}
	return p.missing()
}

func (p *parser) constant(kind ConstKind) Expr {
	c := p.consts.new()
	c.Span, c.Kind = p.tok.Span, kind
	p.next()
	return c
}

func (p *parser) number() Expr {
	if text := p.tok.text; len(text) > maxIntegerDigits && text[0] != '0' && !strings.ContainsAny(text, ".eEjJ") &&
		len(text)-strings.Count(text, "_") > maxIntegerDigits {
		p.fail(p.tok.Span, "the integer has too many digits")
	}
	return p.constant(Number)
}

func (p *parser) attribute(start int, value Expr) Expr {
	p.next()
	a := p.attributes.new()
	a.Value, a.Attr = value, p.identAfterDot()
	a.Span = p.from(start)
	return a
}

// arguments reads a parenthesized list of arguments. A call, unlike a class, may share its
// parentheses with a generator.
func (p *parser) arguments(isCall bool) (args []*Arg, rparen int) {
	lparen, mark, inCall := p.tok.Start, p.argList.begin(), p.inCall
	p.next()
	p.inCall = true
	var shared *Arg
	p.commaList(func() {
		first := p.argList.begin() == mark
		a := p.argument()
		if p.atClause() {
			c := p.comprehension(Generator, nil, a.Value)
			a.Value, a.Span = c, p.from(a.Start)
			c.Span = p.from(c.Elem.Range().Start)
			if isCall && first && p.atEnd() && a.Stars == 0 && a.Keyword.Text == "" {
				shared = a
			} else {
				p.fail(c.Span, "a generator needs its own parentheses here")
			}
		}
		p.argList.add(a)
	})
	p.inCall = inCall
	args, rparen = p.argList.end(mark), p.closeBracket()
	if shared != nil {
		shared.Span = p.from(lparen)
		shared.Value.base().Span = shared.Span
	}
	p.checkArgumentOrder(args)
	return args, rparen
}

func (p *parser) argument() *Arg {
	a, start := p.args.new(), p.tok.Start
	switch {
	case p.at("*") || p.at("**"):
		a.Stars = len(p.tok.text)
		p.next()
		a.Value = p.expression()
	case p.peek(1).text == "=" && (p.tok.Kind == TokenName || p.tok.Kind == tokenKeyword):
		if p.tok.Kind == tokenKeyword {
			p.fail(p.tok.Span, "'"+p.tok.text+"' is reserved, and cannot name an argument")
			a.Keyword = Ident{p.tok.Span, p.tok.text}
			p.next()
		} else {
			a.Keyword = p.ident()
		}
		a.Equals = p.tok.Start
		p.next()
		a.Value = p.expression()
	default:
		a.Value = p.namedExpression()
	}
	a.Span = p.from(start)
	return a
}

func (p *parser) checkArgumentOrder(args []*Arg) {
	keyword, unpacked := false, false
	for _, a := range args {
		switch {
		case a.Keyword.Text != "":
			keyword = true
		case a.Stars == 2:
			unpacked = true
		case unpacked:
			p.fail(a.Span, "a positional argument cannot follow '**'")
		case keyword && a.Stars == 0:
			p.fail(a.Span, "a positional argument cannot follow a keyword argument")
		}
	}
}

func (p *parser) subscript(start int, value Expr) Expr {
	p.next()
	s, first := p.subscripts.new(), p.tok.Start
	s.Value, s.Index = value, p.slice()
	if _, starred := s.Index.(*Starred); starred || !p.atEnd() {
		elems := p.restOfList(s.Index, (*parser).slice)
		s.Index = p.newSeq(Tuple, first, elems)
	}
	p.closeBracket()
	s.Span = p.from(start)
	return s
}

func (p *parser) slice() Expr {
	if p.at("*") {
		return p.starred((*parser).expression)
	}
	if p.atWalrus() {
		return p.namedExpression()
	}
	start := p.tok.Start
	var lower Expr
	if !p.at(":") {
		if lower = p.expression(); !p.at(":") {
			return lower
		}
	}
	p.next()
	s := &Slice{Lower: lower, Upper: p.optionalExpression()}
	if p.eat(":") {
		s.Step = p.optionalExpression()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) optionalExpression() Expr {
	if p.atExpression() {
		return p.expression()
	}
	return nil
}
