package syntax

// statements reads the lines that are deeper than outer, each of which should be at level.
func (p *parser) statements(outer int, level indent) []Stmt {
	mark := p.stmtList.begin()
	p.eachLine(outer, level, p.statement)
	return p.stmtList.end(mark)
}

// eachLine calls read at each line of a block. A line at a wrong level stays in the block.
func (p *parser) eachLine(outer int, level indent, read func()) {
	for last := level; p.indent.width > outer; read() {
		if p.indent != level && p.indent != last {
			p.fail(p.tok.Span, indentMessage(p.indent, level))
		}
		last = p.indent
	}
}

const mixedTabs = "tabs and spaces are mixed in the indentation"

func indentMessage(got, want indent) string {
	if got.width == want.width {
		return mixedTabs
	}
	return "the indentation matches no open block"
}

// colon takes the colon that ends the head of a block, and what is in its way.
func (p *parser) colon() {
	if !p.expect(":") {
		for !p.atLineEnd() && !p.eat(":") {
			p.skip()
		}
	}
}

// block reads a colon and the statements that it introduces.
func (p *parser) block() []Stmt {
	mark := p.stmtList.begin()
	if p.colon(); p.atLineEnd() {
		p.indented(p.statement)
	} else {
		p.simpleStatements()
	}
	return p.stmtList.end(mark)
}

// indented leaves the head of a block, and calls read at each of its lines.
func (p *parser) indented(read func()) {
	head, headFailed := p.indent, p.failed
	p.readLine()
	switch {
	case p.indent.width <= head.width:
		if !headFailed {
			p.report(Span{Start: p.prevEnd, End: p.prevEnd}, "expected an indented block")
		}
		return
	case p.indent.narrow <= head.narrow:
		p.fail(p.tok.Span, mixedTabs)
	case p.blocks == maxBlocks:
		p.fail(p.tok.Span, "blocks are nested too deeply")
		return
	}
	p.blocks++
	p.eachLine(head.width, p.indent, read)
	p.blocks--
}

// atClauseOf reports whether the line starts with keyword and goes on with the statement at head.
func (p *parser) atClauseOf(head indent, keyword string) bool {
	return p.at(keyword) && p.indent == head
}

// optionalBlock reads an "else" or "finally" of the statement at head, if there is one.
func (p *parser) optionalBlock(head indent, keyword string) []Stmt {
	if !p.atClauseOf(head, keyword) {
		return nil
	}
	p.next()
	return p.block()
}

// statement adds the statements that start on this line to the block.
func (p *parser) statement() {
	start := p.tok.Start
	s := p.compoundStatement()
	if s == nil {
		p.simpleStatements()
		return
	}
	s.base().Span = p.from(start)
	p.stmtList.add(s)
}

// compoundStatement returns nil if none starts here.
func (p *parser) compoundStatement() Stmt {
	keyword := p.tok.text
	if keyword == "async" {
		if keyword = p.peek(1).text; keyword != "def" && keyword != "for" && keyword != "with" {
			return nil
		}
	}
	switch keyword {
	case "if":
		return p.ifStatement()
	case "while":
		head := p.indent
		p.next()
		return &While{Test: p.namedExpression(), Body: p.block(), Else: p.optionalBlock(head, "else")}
	case "for":
		return p.forStatement()
	case "with":
		return p.withStatement()
	case "try":
		return p.tryStatement()
	case "def", "class", "@":
		return p.definition()
	case "elif", "else", "except", "finally":
		return p.strayClause()
	case "match":
		// No other statement that starts with a name ends in a colon.
		if p.tokens[len(p.tokens)-2].text == ":" {
			return p.matchStatement()
		}
	}
	return nil
}

// strayClause keeps the block of a clause whose statement is missing, as an If.
func (p *parser) strayClause() Stmt {
	p.fail(p.tok.Span, "'"+p.tok.text+"' continues no statement at this indentation")
	p.next()
	return &If{Test: p.namedExpression(), Body: p.block()}
}

func (p *parser) ifStatement() *If {
	head, start := p.indent, p.tok.Start
	p.next()
	s := &If{Test: p.namedExpression(), Body: p.block()}
	if !p.atClauseOf(head, "elif") {
		s.Else = p.optionalBlock(head, "else")
	} else if p.descend() {
		s.Else = []Stmt{p.ifStatement()}
		p.depth--
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) forStatement() Stmt {
	head, s := p.indent, &For{Async: p.eat("async")}
	p.next()
	s.Target = p.targets()
	p.expect("in")
	s.Iter, s.Body, s.Else = p.starExpressions(), p.block(), p.optionalBlock(head, "else")
	return s
}

func (p *parser) withStatement() Stmt {
	s := &With{Async: p.eat("async")}
	p.next()
	add := func() { s.Items = append(s.Items, p.withItem()) }
	// The parentheses of "with (a, b):" hold the items; those of "with (a, b) as c:" are a tuple's.
	parenthesized := p.at("(") && p.attempt(func() bool {
		p.next()
		p.commaList(add)
		p.closeBracket()
		return len(s.Items) > 0 && p.at(":")
	})
	if !parenthesized {
		s.Items = nil
		for more := true; more; more = p.eat(",") {
			add()
		}
	}
	s.Body = p.block()
	return s
}

func (p *parser) withItem() *WithItem {
	start := p.tok.Start
	item := &WithItem{Context: p.expression()}
	if p.eat("as") {
		item.Target = p.target()
	}
	item.Span = p.from(start)
	return item
}

func (p *parser) tryStatement() Stmt {
	head, keyword := p.indent, p.tok.Span
	p.next()
	s := &Try{Body: p.block()}
	for p.atClauseOf(head, "except") {
		if len(s.Handlers) > 0 && s.Handlers[0].Star != (p.peek(1).text == "*") {
			p.fail(p.tok.Span, "one 'try' cannot have both 'except' and 'except*'")
		}
		s.Handlers = append(s.Handlers, p.handler())
	}
	if len(s.Handlers) > 0 {
		s.Else = p.optionalBlock(head, "else")
	} else if !p.atClauseOf(head, "finally") {
		p.report(keyword, "'try' needs an 'except' or a 'finally'")
	}
	s.Finally = p.optionalBlock(head, "finally")
	return s
}

func (p *parser) handler() *Handler {
	start := p.tok.Start
	p.next()
	h := &Handler{Star: p.eat("*")}
	if h.Star || !p.at(":") {
		count := 0
		h.Type = p.bareTuple(func(p *parser) Expr {
			count++
			return p.expression()
		})
		bare := count > 1 || p.tokens[p.index-1].text == ","
		if p.eat("as") {
			if bare {
				p.fail(h.Type.Range(), "several exception types need parentheses before 'as'")
			}
			h.Name = p.name()
		}
	}
	h.Body = p.block()
	h.Span = p.from(start)
	return h
}
