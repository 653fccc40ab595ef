package syntax

// targets reads what "for" binds. It stops before "in", which an expression would take.
func (p *parser) targets() Expr { return p.bareTuple((*parser).target) }

func (p *parser) target() Expr {
	var e Expr
	if p.at("*") {
		e = p.starred((*parser).bitwiseOr)
	} else {
		e = p.bitwiseOr()
	}
	p.checkTarget(e, "assign to")
	return e
}

const deleteVerb = "delete"

// checkTarget reports the part of e that cannot be assigned to or deleted, as verb says.
func (p *parser) checkTarget(e Expr, verb string) {
	switch e := e.(type) {
	case *Name, *Attribute, *Subscript:
		return
	case *Starred:
		if verb != deleteVerb {
			p.checkTarget(e.Value, verb)
			return
		}
	case *Seq:
		if e.Kind != Set {
			for _, elem := range e.Elems {
				p.checkTarget(elem, verb)
			}
			return
		}
	}
	p.fail(e.Range(), "cannot "+verb+" "+describe(e))
}

// checkSingleTarget is checkTarget where nothing can be unpacked.
func (p *parser) checkSingleTarget(e Expr, verb string) {
	if !isSingleTarget(e) {
		p.fail(e.Range(), "cannot "+verb+" "+describe(e))
	}
}

// checkAnnotated is checkSingleTarget with a quirk of CPython's grammar: in "(a).b: T" it takes
// "(a)" for the whole target.
func (p *parser) checkAnnotated(target Expr) {
	p.checkSingleTarget(target, "annotate")
	for e := target; p.module.Outer(target) == target.Range(); {
		left := leftOperand(e)
		if left == nil {
			return
		}
		if e = *left; p.module.Outer(e) != e.Range() {
			if isSingleTarget(e) {
				p.fail(target.Range(), "cannot annotate a target that starts with one in parentheses")
			}
			return
		}
	}
}

func isSingleTarget(e Expr) bool {
	switch e.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

func describe(e Expr) string {
	switch e := e.(type) {
	case *Call:
		return "a call"
	case *Const, *Str:
		return "a literal"
	case *Dict:
		return "a dict"
	case *Seq:
		return [...]string{List: "a list", Tuple: "a tuple", Set: "a set"}[e.Kind]
	case *Comp:
		return "a comprehension"
	case *Compare:
		return "a comparison"
	case *Starred:
		return "a starred expression"
	}
	return "this expression"
}
