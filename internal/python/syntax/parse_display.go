package syntax

func (p *parser) newSeq(kind SeqKind, start int, elems []Expr) *Seq {
	s := p.seqs.new()
	s.Kind, s.Elems, s.Span = kind, elems, p.from(start)
	return s
}

// restOfList returns first and the elements that follow it in the innermost bracket.
func (p *parser) restOfList(first Expr, element func(*parser) Expr) []Expr {
	mark := p.exprList.begin()
	p.exprList.add(first)
	p.separator()
	p.commaList(func() { p.exprList.add(element(p)) })
	return p.exprList.end(mark)
}

// closeSeq takes the closer of the display that opened at start.
func (p *parser) closeSeq(kind SeqKind, start int, elems []Expr) Expr {
	open := p.closeBracket() == Unclosed
	s := p.newSeq(kind, start, elems)
	s.Open = open
	return s
}

// closeComp reads the clauses and the closer of the comprehension that opened at start.
func (p *parser) closeComp(kind SeqKind, start int, key, elem Expr) Expr {
	c := p.comprehension(kind, key, elem)
	p.closeBracket()
	c.Span = p.from(start)
	return c
}

func (p *parser) parenthesized() Expr {
	start := p.tok.Start
	p.next()
	if p.atEnd() {
		return p.closeSeq(Tuple, start, nil)
	}
	if p.at("yield") {
		return p.closeGroup(start, p.assignedValue())
	}
	first := p.starNamedExpression()
	switch {
	case p.atClause():
		return p.closeComp(Generator, start, nil, first)
	case p.atEnd():
		if _, starred := first.(*Starred); starred {
			p.fail(first.Range(), "a starred expression in parentheses needs a comma after it")
		}
		return p.closeGroup(start, first)
	}
	return p.closeSeq(Tuple, start, p.restOfList(first, (*parser).starNamedExpression))
}

func (p *parser) closeGroup(start int, e Expr) Expr {
	p.closeBracket()
	if p.module.grouped == nil {
		p.module.grouped = map[Expr]Span{}
	}
	p.module.grouped[e] = p.from(start)
	return e
}

func (p *parser) list() Expr {
	start := p.tok.Start
	p.next()
	if p.atEnd() {
		return p.closeSeq(List, start, nil)
	}
	first := p.starNamedExpression()
	if p.atClause() {
		return p.closeComp(List, start, nil, first)
	}
	return p.closeSeq(List, start, p.restOfList(first, (*parser).starNamedExpression))
}

// braces reads a dict, a set or a comprehension of either. One entry with a colon or "**" makes a
// dict, in which the others are keys that have no value yet.
func (p *parser) braces() Expr {
	start, mark := p.tok.Start, p.itemList.begin()
	p.next()
	isDict := p.atEnd()
	if !isDict {
		first := p.item()
		if p.atClause() {
			return p.braceComp(start, first)
		}
		p.itemList.add(first)
		p.separator()
		p.commaList(func() { p.itemList.add(p.item()) })
	}
	items := p.itemList.end(mark)
	for _, it := range items {
		isDict = isDict || it.Value != nil
	}
	if isDict {
		return p.closeDict(start, items)
	}
	elems := make([]Expr, len(items))
	for i, it := range items {
		elems[i] = it.Key
	}
	return p.closeSeq(Set, start, elems)
}

func (p *parser) braceComp(start int, first *Item) Expr {
	switch {
	case first.Value == nil:
		return p.closeComp(Set, start, nil, first.Key)
	case first.Key == nil:
		p.fail(first.Span, "a comprehension cannot unpack with '**'")
		first.Key = newBad(Span{Start: first.Start, End: first.Start})
	}
	return p.closeComp(DictComp, start, first.Key, first.Value)
}

func (p *parser) closeDict(start int, items []*Item) Expr {
	for _, it := range items {
		if it.Value == nil {
			p.fail(it.Span, "expected ':' and a value after the key")
			it.Value = newBad(Span{Start: it.End, End: it.End})
		}
	}
	d := p.dicts.new()
	d.Items, d.Rbrace = items, p.closeBracket()
	d.Span = p.from(start)
	return d
}

// item reads an entry in braces. One without a colon has only a Key.
func (p *parser) item() *Item {
	it, start := p.items.new(), p.tok.Start
	it.Colon = Unclosed
	if p.eat("**") {
		it.Value = p.bitwiseOr()
	} else {
		setOnly := p.at("*") || p.atWalrus()
		it.Key = p.starNamedExpression()
		if p.at(":") {
			if setOnly {
				p.fail(it.Key.Range(), "this expression cannot be a key")
			}
			it.Colon = p.tok.Start
			p.next()
			it.Value = p.itemValue()
		}
	}
	it.Span = p.from(start)
	return it
}

// itemValue reads the value of an Item, but leaves a string before a colon to be the next key:
// then the value or its comma is not typed yet.
func (p *parser) itemValue() Expr {
	n := 0
	for p.peek(n).Kind == TokenString {
		n++
	}
	switch {
	case n == 0 || p.peek(n).text != ":":
		return p.expression()
	case n == 1 && p.onNewLine():
		return p.missing()
	}
	return p.stringParts(max(n-1, 1))
}

func (p *parser) atClause() bool { return p.at("for") || p.at("async") && p.peek(1).text == "for" }

// comprehension reads the clauses after elem. The caller sets the range.
func (p *parser) comprehension(kind SeqKind, key, elem Expr) *Comp {
	if _, starred := elem.(*Starred); starred {
		p.fail(elem.Range(), "a comprehension cannot unpack with '*'")
	}
	comp := &Comp{Kind: kind, Key: key, Elem: elem}
	for p.atClause() {
		start := p.tok.Start
		c := &Clause{Async: p.eat("async")}
		p.next()
		c.Target = p.targets()
		p.expect("in")
		c.Iter = p.disjunction()
		for p.eat("if") {
			c.Ifs = append(c.Ifs, p.disjunction())
		}
		c.Span = p.from(start)
		comp.Clauses = append(comp.Clauses, c)
	}
	return comp
}
