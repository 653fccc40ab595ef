package syntax

// definition reads a def or a class, with its decorators.
func (p *parser) definition() Stmt {
	head := p.indent
	var decorators []Expr
	for p.indent == head && p.eat("@") {
		decorators = append(decorators, p.namedExpression())
		if !p.atLineEnd() {
			p.expected("the end of the decorator")
		}
		p.readLine()
	}
	switch {
	case p.indent != head:
	case p.at("class"):
		return p.classDef(decorators)
	case p.at("def") || p.at("async") && p.peek(1).text == "def":
		return p.funcDef(decorators)
	}
	end := Span{Start: p.prevEnd, End: p.prevEnd}
	p.report(end, "expected 'def' or 'class' after the decorator")
	return &FuncDef{Decorators: decorators, Name: Ident{Span: end}}
}

func (p *parser) classDef(decorators []Expr) Stmt {
	p.next()
	c := &ClassDef{Decorators: decorators, Name: p.ident(), TypeParams: p.typeParams()}
	if p.at("(") {
		c.Bases, _ = p.arguments(false)
	}
	c.Body = p.block()
	return c
}

func (p *parser) funcDef(decorators []Expr) Stmt {
	f := &FuncDef{Decorators: decorators, Async: p.eat("async")}
	p.next()
	f.Name, f.TypeParams = p.ident(), p.typeParams()
	if p.expect("(") {
		list := signature{mark: p.paramList.begin(), annotated: true}
		p.commaList(func() { p.signatureEntry(&list) })
		f.Params = p.endSignature(&list)
		p.closeBracket()
	}
	if p.eat("->") {
		f.Returns = p.expression()
	}
	f.Body = p.block()
	return f
}

func (p *parser) lambdaParams() []*Param {
	list := signature{mark: p.paramList.begin()}
	for more := true; more && !p.at(":") && !p.atEnd(); more = p.eat(",") {
		p.signatureEntry(&list)
	}
	return p.endSignature(&list)
}

// signature is what has been seen of a list of parameters.
type signature struct {
	mark                                int
	annotated                           bool // a def's, not a lambda's
	slash, star, doubleStar, hasDefault bool
	bareStar                            Span // a "*" that no parameter follows yet
}

// signatureEntry reads a parameter, "/" or "*".
func (p *parser) signatureEntry(s *signature) {
	if s.doubleStar {
		p.fail(p.tok.Span, "nothing can follow the '**' parameter")
	}
	if p.at("/") {
		p.slash(s)
		return
	}
	if p.at("*") {
		if s.star {
			p.fail(p.tok.Span, "'*' can appear only once among the parameters")
		}
		s.star = true
		if p.peek(1).Kind != TokenName {
			s.bareStar = p.tok.Span
			p.next()
			return
		}
	}
	param := p.param(s.annotated)
	switch {
	case param.Kind != Ordinary:
		s.doubleStar = s.doubleStar || param.Kind == VarKeywords
		if param.Default != nil {
			p.fail(param.Span, "a '*' or '**' parameter cannot have a default")
		}
	case s.star:
		param.Kind, s.bareStar = KeywordOnly, Span{}
	case param.Default != nil:
		s.hasDefault = true
	case s.hasDefault:
		p.fail(param.Span, "a parameter without a default cannot follow one with a default")
	}
	p.paramList.add(param)
}

func (p *parser) slash(s *signature) {
	if before := p.paramList.stack[s.mark:]; s.slash || s.star || len(before) == 0 {
		p.fail(p.tok.Span, "'/' can appear once, after a parameter and before '*'")
	} else {
		for _, param := range before {
			param.Kind = PositionalOnly
		}
	}
	s.slash = true
	p.next()
}

func (p *parser) endSignature(s *signature) []*Param {
	if s.bareStar != (Span{}) {
		p.fail(s.bareStar, "a named parameter must follow a bare '*'")
	}
	return p.paramList.end(s.mark)
}

// param reads "name: annotation = default", which may start with stars.
func (p *parser) param(annotated bool) *Param {
	param, start := p.params.new(), p.tok.Start
	value := (*parser).expression
	if p.eat("*") {
		param.Kind, value = VarArgs, (*parser).starExpression
	} else if p.eat("**") {
		param.Kind = VarKeywords
	}
	param.Name = p.ident()
	if annotated && p.eat(":") {
		param.Annotation = value(p)
	}
	if p.eat("=") {
		param.Default = value(p)
	}
	param.Span = p.from(start)
	return param
}

// typeParams reads [T, *Ts, **P] if it is there.
func (p *parser) typeParams() []*Param {
	if !p.eat("[") {
		return nil
	}
	if p.atEnd() {
		p.expected("a type parameter")
	}
	mark := p.paramList.begin()
	p.commaList(func() {
		param := p.param(true)
		if param.Kind != Ordinary && param.Annotation != nil {
			p.fail(param.Span, "a '*' or '**' type parameter cannot have a bound")
		}
		p.paramList.add(param)
	})
	p.closeBracket()
	return p.paramList.end(mark)
}
