package refactor

import (
	"errors"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// former returns an expression for what the resources of g were named, or for their type. With it comes the
// test under which that holds, if the call can also make resources that do not change.
func (rn *renaming) former(g *group, isToken bool) (old, when string, err error) {
	e, valueOf := g.slot.Name, func(r *model.Resource) *model.Value { return r.Name }
	if isToken {
		e, valueOf = g.slot.Token, func(r *model.Resource) *model.Value { return r.Token }
	}
	if e != nil {
		u := &undoing{renaming: rn, at: g.slot.Call}
		if old, ok := u.expression(e); ok {
			return old, strings.Join(u.guards, " and "), nil
		}
	}
	// Failing that, all of them have one name that is known.
	w, value := rn.writer(g.slot.Call), valueOf(g.resources[0])
	if !slices.ContainsFunc(g.resources, func(r *model.Resource) bool { return valueOf(r).Pattern() != value.Pattern() }) {
		old = w.String(unmark(value), g.slot.Call)
	}
	switch {
	case old == "":
		return "", "", errors.New("its old name cannot be written there")
	case e == nil || !rn.mayDiffer(e):
		return old, "", nil
	}
	if now := w.String(rn.renamed(value), g.slot.Call); now != "" && rn.isRepeatable(e) {
		return old, spell.Operand(e) + " == " + now, nil
	}
	return "", "", errors.New("it cannot be told from the other resources that are made there")
}

func (p *plan) isRepeatable(e syntax.Expr) bool {
	return spell.IsRepeatable(p.Resolver(p.SourceOf(e)), e)
}

// mayDiffer reports whether e can be something else than a marked string: in these programs, or for another caller.
func (rn *renaming) mayDiffer(e syntax.Expr) bool {
	if c := rn.marking.FlowStep(e); c == nil || c.Unmarked {
		return true
	}
	source, differs := rn.SourceOf(e), false
	syntax.Inspect(e, func(n syntax.Node) bool {
		if part, ok := n.(syntax.Expr); ok && rn.marking.FlowStep(part) != nil && syntax.RootName(part) != nil {
			scope := source.Symbol(syntax.RootName(part)).Scope.Frame
			differs = differs || scope.Parent != nil && !within(rn.literal, scope.Node)
		}
		return !differs
	})
	return differs
}

// renamed returns a marked string as it will be, or nil if that is not known.
func (rn *renaming) renamed(v *model.Value) *model.Value {
	old, now := rn.written(), rn.edit.Text
	if v.Kind != model.String || strings.ContainsAny(old+now, `\{}`) {
		return nil
	}
	parts := urn.PatternOf(v).Parts()
	inside, marked, changed := false, 0, 0
	for i, part := range parts {
		parts[i].Text = ""
		for rest := part.Text; rest != ""; {
			mark := map[bool]string{false: eval.MarkStart, true: eval.MarkEnd}[inside]
			piece, after, found := strings.Cut(rest, mark)
			if inside {
				changed += strings.Count(piece, old)
				piece = strings.ReplaceAll(piece, old, now)
			} else if found {
				marked++
			}
			parts[i].Text, rest, inside = parts[i].Text+piece, after, inside != found
		}
	}
	if changed != marked {
		return nil // a field has the same text
	}
	if v.Known {
		return &model.Value{Kind: model.String, Known: true, Text: parts[0].Text}
	}
	return &model.Value{Kind: model.String, Parts: parts}
}

// undoing rewrites an expression so that it gives, after the rename, what it gave before.
type undoing struct {
	*renaming
	at     *syntax.Call // where the result is written
	guards []string
	depth  int
}

// maxInlined is how many variables deep an expression is written out.
const maxInlined = 4

func (u *undoing) expression(e syntax.Expr) (string, bool) {
	if !u.isRepeatable(e) || !u.meansSameAt(e, u.at) {
		return "", false
	}
	if s, ok := e.(*syntax.Str); ok && len(s.Fields) > 0 {
		return u.formatted(s)
	}
	if u.marking.FlowStep(e) == nil || e == syntax.Expr(u.literal) {
		return spell.Source(e), true
	}
	switch e.(type) {
	case *syntax.Name, *syntax.Attribute:
		return u.variable(e)
	case *syntax.Subscript, *syntax.Call:
		if !u.isComputed(e) {
			return u.variable(e)
		}
	}
	var edits []text.Edit
	ok := true
	var visit func(syntax.Node)
	visit = func(n syntax.Node) {
		part, isExpr := n.(syntax.Expr)
		method, _ := n.(*syntax.Attribute)
		switch {
		case !isExpr || method != nil && u.marking.FlowStep(part) == nil || u.isTest(n):
			if !u.isTest(n) {
				syntax.Children(n, visit)
			}
		case u.marking.FlowStep(part) != nil:
			old, undone := u.expression(part)
			ok = ok && undone
			edits = append(edits, text.Edit{Span: span(n.Range().Start-e.Range().Start, n.Range().End-e.Range().Start), Text: old})
		}
	}
	syntax.Children(e, visit)
	old, err := text.Apply(spell.Source(e), edits)
	return old, ok && err == nil
}

// isTest reports whether n is the test of a conditional expression, whose truth no rename changes.
func (*undoing) isTest(n syntax.Node) bool {
	choice, ok := n.Parent().(*syntax.IfExp)
	return ok && n == syntax.Node(choice.Test)
}

// isComputed tells name[:8] and "{}".format(name) from names[0], which only reads what is stored.
func (u *undoing) isComputed(e syntax.Expr) bool {
	if item, ok := e.(*syntax.Subscript); ok {
		owner := u.marking.FlowStep(item.Value)
		return owner != nil && !owner.Inside
	}
	if method, ok := e.(*syntax.Call).Func.(*syntax.Attribute); ok {
		owner := u.marking.FlowStep(method.Value)
		return owner == nil || !owner.Inside
	}
	return true
}

// variable puts the old value in place of something that holds the text, or else what it is assigned.
func (u *undoing) variable(e syntax.Expr) (string, bool) {
	value := u.assigned(e)
	if c := u.marking.FlowStep(e); value == nil || len(c.Texts) == 1 && c.Texts[0].Known {
		return u.constant(e)
	}
	u.depth++
	defer func() { u.depth-- }()
	old, ok := u.expression(value)
	if _, isArgument := e.Parent().(*syntax.Arg); !isArgument && spell.Operand(value) != spell.Source(value) || !isArgument && isSum(value) {
		old = "(" + old + ")"
	}
	return old, ok
}

func isSum(e syntax.Expr) bool {
	_, is := e.(*syntax.Binary)
	return is
}

// constant spells the one marked string that e can be, and notes the test that tells it from the others.
func (u *undoing) constant(e syntax.Expr) (string, bool) {
	c, w := u.marking.FlowStep(e), u.writer(u.at)
	if c.Inside || len(c.Texts) != 1 {
		return "", false
	}
	if u.mayDiffer(e) {
		now := w.String(u.renamed(c.Texts[0]), u.at)
		if now == "" {
			return "", false
		}
		if guard := spell.Operand(e) + " == " + now; !slices.Contains(u.guards, guard) {
			u.guards = append(u.guards, guard)
		}
	}
	old := w.String(unmark(c.Texts[0]), u.at)
	return old, old != ""
}

// assigned returns the one expression that a variable of this file is given, if none of its own variables changes later.
func (u *undoing) assigned(e syntax.Expr) syntax.Expr {
	name, ok := e.(*syntax.Name)
	if !ok || u.depth == maxInlined {
		return nil
	}
	source := u.SourceOf(name)
	binds := source.Binding(name).Binds
	if len(binds) != 1 {
		return nil
	}
	value := syntax.AssignedValue(binds[0].Parent())
	if value == nil {
		return nil
	}
	stable := true
	syntax.Inspect(value, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			stable = stable && !slices.ContainsFunc(source.Binding(n).Binds, func(bind syntax.Node) bool {
				return bind.Range().Start > value.Range().Start || !within(binds[0], loopOf(bind)) && loopOf(bind) != nil || within(binds[0], loopOf(bind)) && !within(u.at, loopOf(bind))
			})
		case *syntax.Attribute:
			stable = stable && !slices.ContainsFunc(source.Stores(n.Attr.Text), func(store *syntax.Attribute) bool {
				return store.Start > value.Range().Start && store.Start < u.at.Start
			})
		}
		return stable
	})
	if !stable {
		return nil
	}
	return value
}

// loopOf returns the innermost for statement around n, or nil.
func loopOf(n syntax.Node) syntax.Node {
	if loop := enclosing[*syntax.For](n); loop != nil {
		return loop
	}
	return nil
}

// meansSameAt reports whether each name in e is the same variable where the result is written.
func (p *plan) meansSameAt(e syntax.Expr, at syntax.Node) bool {
	source, same := p.SourceOf(at), true
	syntax.Inspect(e, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Name); ok {
			same = same && p.SourceOf(name) == source && source.ScopeOf(at).Lookup(name.Text) == source.Symbol(name)
		}
		return same
	})
	return same
}

// formatted undoes the fields of an f-string. One whose old value is a string is merged into the text around it.
func (u *undoing) formatted(s *syntax.Str) (string, bool) {
	var edits []text.Edit
	fields := 0
	for _, f := range s.Fields {
		if fields++; u.marking.FlowStep(f.Value) == nil {
			continue
		}
		part := s.Parts[slices.IndexFunc(s.Parts, func(part syntax.StrPart) bool { return part.Covers(f.Span) })]
		old, ok := u.expression(f.Value)
		if !ok || f.Debug || part.Raw {
			return "", false
		}
		whole := span(f.Start-s.Start, f.End-s.Start)
		if body, ownFields, ok := spliced(old, part.Quote[0]); ok && f.Conversion == 0 && f.Spec == (text.Span{}) {
			edits, fields = append(edits, text.Edit{Span: whole, Text: body}), fields-1+ownFields
			continue
		}
		// Before Python 3.12 a field can have neither the quote of its string nor a backslash.
		if old = requoted(old, part.Quote[0]); old == "" {
			return "", false
		}
		edits = append(edits, text.Edit{Span: span(f.Value.Range().Start-s.Start, f.Value.Range().End-s.Start), Text: old})
	}
	old, err := text.Apply(spell.Source(s), edits)
	if fields == 0 && len(s.Parts) == 1 && !strings.ContainsAny(old, "{}") {
		old = strings.TrimLeft(old, "fF")
	}
	return old, err == nil
}

// spliced returns a string literal as it is written inside an f-string with this quote, and counts its fields.
func spliced(literal string, quote byte) (body string, fields int, ok bool) {
	tree := syntax.Parse("(" + literal + ")")
	if len(tree.Errors) > 0 {
		return "", 0, false
	}
	s, ok := tree.Body[0].(*syntax.ExprStmt).Value.(*syntax.Str)
	if !ok {
		return "", 0, false
	}
	tree.Pieces(s, func(value string, known bool) {
		body, ok = body+spell.InFormat(value, quote), ok && known
	}, func(f *syntax.Field) {
		field := requoted(tree.Text(f), quote)
		body, fields, ok = body+field, fields+1, ok && field != ""
	})
	return body, fields, ok
}

// requoted returns code with the other quote mark in place of quote, or "" if it cannot stand in a field.
func requoted(code string, quote byte) string {
	other := strings.Trim(`"'`, string(quote))
	if strings.ContainsAny(code, "\\\r\n#") || strings.Contains(code, other) && strings.Contains(code, string(quote)) {
		return ""
	}
	return strings.ReplaceAll(code, string(quote), other)
}
