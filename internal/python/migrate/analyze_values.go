package migrate

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// fillDefaults does what the class's constructor would: it drops None, and puts in defaults and constants.
func (c *candidate) fillDefaults() *blocker {
	if c.form != asDict {
		return nil // the resource's constructor does all this itself
	}
	for _, p := range c.class.Properties {
		e := c.entry(p)
		unset := e == nil || syntax.IsNone(e.value)
		var h *blocker
		switch {
		case unset && p.EnvDefault:
			h = blocked(Default, nil, "the default of %s comes from the environment", p.Name)
		case e == nil && p.Default != "":
			c.defaults = append(c.defaults, p)
		case e == nil:
		case p.Const != "" && (p.Required || p.Default != "" || !unset):
			h = c.fillConstant(e)
		case unset:
			e.literal, e.dropped = p.Default, p.Default == ""
		case (p.Default != "" || p.EnvDefault) && !c.file.certain(e.value):
			h = blocked(Default, e.value, "%s has a default, and %s is not certainly other than None", p.Name, c.file.brief(e.value))
		}
		if h != nil {
			return h
		}
	}
	return nil
}

func (c *candidate) fillConstant(e *entry) *blocker {
	p := e.property
	switch {
	case !isInert(e.value):
		return blocked(Default, e.value, "the class sends %s for %s, and %s could not be left out", p.Const, p.Name, c.file.brief(e.value))
	case !p.Required && p.Default == "" && !c.file.certain(e.value):
		return blocked(Default, e.value, "the class sends %s for %s unless %s is None", p.Const, p.Name, c.file.brief(e.value))
	case !c.file.isLiteral(e.value, p.Const):
		e.literal = p.Const
	}
	return nil
}

// isLiteral reports whether e is the value that the Python source literal spells.
func (f *file) isLiteral(e syntax.Expr, literal string) bool {
	want, isText := literalText(literal)
	if got, ok := f.r.StringValue(e); ok || isText {
		return ok && isText && got == want
	}
	return f.r.SourceOf(e).Tree.Text(e) == literal
}

// literalText returns the value of a string literal.
func literalText(literal string) (string, bool) {
	if tree := syntax.Parse(literal); len(tree.Body) == 1 {
		if stmt, ok := tree.Body[0].(*syntax.ExprStmt); ok {
			if s, ok := stmt.Value.(*syntax.Str); ok {
				return tree.StringValue(s)
			}
		}
	}
	return "", false
}

// isInert reports whether evaluating e does nothing, so that it can be left out.
func isInert(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Const, *syntax.Name:
		return true
	case *syntax.Str:
		return len(e.Fields) == 0
	case *syntax.Attribute:
		return isInert(e.Value)
	}
	return false
}

// certain reports whether e is surely neither None nor an Output, which may resolve to None.
func (f *file) certain(e syntax.Expr) bool {
	values := f.r.Values(e)
	return len(values) > 0 && !slices.ContainsFunc(values, func(v eval.Value) bool {
		switch v.(type) {
		case eval.Literal:
			return eval.NoneOrigin(v) != nil
		case eval.Plain, eval.EnumMember, eval.Instance, eval.CoreInstance:
			return false
		}
		return true
	})
}

// noneOrigin returns the place that shows that e can be None, or an Output of None. It may be nil.
func (f *file) noneOrigin(e syntax.Expr) syntax.Node {
	for _, v := range f.r.Within(f.r.Values(e), &eval.Step{Kind: eval.InOutput}) {
		if origin := eval.NoneOrigin(v); origin != nil {
			return origin
		}
	}
	return nil
}

// checkNone blocks a call with a value that the class may leave out and a dict would send as null.
func (c *candidate) checkNone() *blocker {
	if c.form != asDict {
		return nil
	}
	provider := underProvider(c.flow)
	for _, e := range c.entries {
		if e.dropped || e.literal != "" || e.property.Const != "" {
			continue
		}
		if origin := c.file.noneOrigin(e.value); origin != nil && c.file.r.IsUnfollowed(origin) {
			return blocked(Limit, origin, "%s may be None, since the program is too large to follow from here", e.property.Name)
		} else if origin != nil {
			return blocked(MayBeNone, origin, "%s can be None, which a dict would send as null", e.property.Name)
		}
		if provider && !c.file.certain(e.value) {
			return blocked(MayBeNone, e.value, "%s is not certainly other than None, and a null would change the provider's JSON text", e.property.Name)
		}
	}
	return nil
}

func underProvider(flow *eval.Flow) bool {
	return slices.ContainsFunc(flow.Sinks, func(p eval.Sink) bool { return p.Provider })
}

// checkOrder sees to it that a provider's JSON text keeps its order.
func (c *candidate) checkOrder() *blocker {
	if c.form != asDict || !underProvider(c.flow) {
		return nil
	}
	c.ordered = true
	kept := c.kept()
	sorted := c.inClassOrder()
	moves := false
	for i, e := range kept {
		if sorted[i] == e.property {
			continue
		}
		moves = true
		if _, isKeyword := e.node.(*syntax.Arg); !isKeyword {
			return blocked(Splat, e.node, "keys that ** spreads cannot be put in the order that the provider's JSON text has")
		}
	}
	if !moves {
		return nil
	}
	if len(c.file.source.Tree.CommentsIn(c.call.Span)) > 0 {
		return blocked(ProviderOrder, nil, "putting its keys in the class's order would part them from a comment")
	}
	for _, e := range kept {
		if effect := c.file.firstEffect(e.value); effect != nil {
			return blocked(ProviderOrder, effect, "putting its keys in the class's order would move %s", c.file.brief(effect))
		}
	}
	return nil
}

func (c *candidate) kept() []entry {
	return slices.DeleteFunc(slices.Clone(c.entries), func(e entry) bool { return e.dropped })
}

// inClassOrder returns the properties that the dict will have.
func (c *candidate) inClassOrder() []*catalog.Property {
	return slices.DeleteFunc(slices.Clone(c.class.Properties), func(p *catalog.Property) bool {
		e := c.entry(p)
		return (e == nil || e.dropped) && !slices.Contains(c.defaults, p)
	})
}

// firstEffect returns a part of e that does something when it runs. An Args call does not.
func (f *file) firstEffect(e syntax.Expr) (effect syntax.Node) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			if f.r.ArgsClass(n) == nil && effect == nil {
				effect = n
			}
		case *syntax.Walrus, *syntax.Await, *syntax.Yield:
			effect = n
		}
		return effect == nil
	})
	return effect
}
