package syntax

func (p *parser) importModules() Stmt {
	s := &Import{}
	p.next()
	for more := true; more; more = p.eat(",") {
		s.Names = append(s.Names, p.alias(p.dottedName()))
	}
	return s
}

func (p *parser) importFrom() Stmt {
	s := &Import{From: true}
	for p.next(); p.at(".") || p.at("..."); p.next() {
		s.Level += len(p.tok.text)
	}
	if s.Level == 0 || !p.at("import") {
		s.Module = p.dottedName()
	}
	if !p.expect("import") {
		return s
	}
	add := func() { s.Names = append(s.Names, p.alias([]Ident{p.ident()})) }
	switch {
	case p.eat("*"):
		star := &Alias{Path: []Ident{{p.from(p.prevEnd - 1), "*"}}}
		star.Span = star.Path[0].Span
		s.Names = append(s.Names, star)
	case p.eat("("):
		if p.atEnd() {
			add()
		}
		p.commaList(add)
		p.closeBracket()
	default:
		for more := true; more; more = p.eat(",") {
			add()
		}
	}
	return s
}

func (p *parser) dottedName() []Ident {
	path := []Ident{p.ident()}
	for p.eat(".") {
		path = append(path, p.identAfterDot())
	}
	return path
}

func (p *parser) alias(path []Ident) *Alias {
	a := &Alias{Path: path}
	if p.eat("as") {
		a.As = p.ident()
	}
	a.Span = p.from(path[0].Start)
	return a
}

// checkFutures reports an unknown feature among the __future__ imports that open the module.
func (p *parser) checkFutures() {
	for i, s := range p.module.Body {
		if doc, ok := s.(*ExprStmt); ok && i == 0 {
			if _, ok := doc.Value.(*Str); ok {
				continue
			}
		}
		from, ok := s.(*Import)
		if !ok || from.Level > 0 || len(from.Module) != 1 || from.Module[0].Text != "__future__" {
			return
		}
		for _, alias := range from.Names {
			switch alias.Path[0].Text {
			case "", "absolute_import", "annotations", "barry_as_FLUFL", "division", "generator_stop",
				"generators", "nested_scopes", "print_function", "unicode_literals", "with_statement":
			default:
				p.report(alias.Span, "__future__ has no such feature")
			}
		}
	}
}
