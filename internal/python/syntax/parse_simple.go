package syntax

import "strings"

// simpleStatements adds the statements of the rest of the line to the block, and reads the next line.
func (p *parser) simpleStatements() {
	for !p.atLineEnd() {
		before := p.index
		s := p.simpleStatement()
		if p.index == before {
			p.skip()
			continue
		}
		p.stmtList.add(s)
		if !p.eat(";") && !p.atLineEnd() {
			p.expected("the end of the statement")
		}
	}
	p.readLine()
}

func (p *parser) simpleStatement() Stmt {
	start := p.tok.Start
	var s Stmt
	switch p.tok.text {
	case "pass", "break", "continue", "del", "raise", "assert":
		s = p.keywordStatement()
	case "return":
		r := &Return{}
		if p.next(); p.atExpression() {
			r.Value = p.starExpressions()
		}
		s = r
	case "global", "nonlocal":
		s = p.declare()
	case "import":
		s = p.importModules()
	case "from":
		s = p.importFrom()
	default:
		if p.at("type") && p.peek(1).Kind == TokenName {
			s = p.typeAlias()
		} else {
			s = p.assignmentOrExpression()
		}
	}
	s.base().Span = p.from(start)
	return s
}

func (p *parser) keywordStatement() Stmt {
	s, mark := &Simple{Keyword: p.tok.text}, p.exprList.begin()
	p.next()
	switch s.Keyword {
	case "del":
		for more := true; more; more = p.eat(",") && p.atExpression() {
			target := p.starExpression()
			p.checkTarget(target, deleteVerb)
			p.exprList.add(target)
		}
	case "raise":
		if p.atExpression() {
			p.oneOrTwoValues("from")
		}
	case "assert":
		p.oneOrTwoValues(",")
	}
	s.Values = p.exprList.end(mark)
	return s
}

func (p *parser) oneOrTwoValues(separator string) {
	p.exprList.add(p.expression())
	if p.eat(separator) {
		p.exprList.add(p.expression())
	}
}

func (p *parser) declare() Stmt {
	d := &Declare{Nonlocal: p.at("nonlocal")}
	p.next()
	for more := true; more; more = p.eat(",") {
		d.Names = append(d.Names, p.ident())
	}
	return d
}

func (p *parser) typeAlias() Stmt {
	p.next()
	t := &TypeAlias{Name: p.name(), TypeParams: p.typeParams()}
	p.expect("=")
	t.Value = p.expression()
	return t
}

func (p *parser) assignmentOrExpression() Stmt {
	first := p.assignedValue()
	switch p.tok.text {
	case "=":
		return p.assignment(first)
	case ":":
		p.checkAnnotated(first)
		p.next()
		s := &AnnAssign{Target: first, Annotation: p.expression()}
		if p.eat("=") {
			s.Value = p.assignedValue()
		}
		return s
	case "+=", "-=", "*=", "/=", "//=", "%=", "@=", "&=", "|=", "^=", "<<=", ">>=", "**=":
		p.checkSingleTarget(first, "update")
		op := strings.TrimSuffix(p.tok.text, "=")
		p.next()
		return &AugAssign{Op: op, Target: first, Value: p.assignedValue()}
	}
	s := p.exprStmts.new()
	s.Value = first
	return s
}

func (p *parser) assignment(first Expr) Stmt {
	s, mark := p.assigns.new(), p.exprList.begin()
	for s.Value = first; p.eat("="); s.Value = p.assignedValue() {
		p.checkTarget(s.Value, "assign to")
		p.exprList.add(s.Value)
	}
	s.Targets = p.exprList.end(mark)
	return s
}
