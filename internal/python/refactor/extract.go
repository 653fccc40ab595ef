package refactor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/preserve"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// Selection is statements of one block that make resources, and that may be moved into a new component.
type Selection struct {
	program    *eval.Program
	source     *index.Source
	statements []syntax.Stmt
	// lines are those of the statements, with the selected comments above them and without the last line break.
	lines  text.Span
	models []*model.Program
	// made are the resources that come from the statements, by any number of calls.
	made []*model.Resource
}

// Select returns the statements that at touches, if it holds the callee of a call that makes a resource. Otherwise it returns nil.
func Select(p *eval.Program, s *index.Source, at text.Span) *Selection {
	statements := statementsIn(s.Tree, at)
	for len(statements) > 0 && isPreamble(statements[0]) {
		at.Start, statements = text.NextLineStart(s.Tree.Source, statements[0].Range().End), statements[1:]
	}
	if len(statements) == 0 {
		return nil
	}
	x := &Selection{program: p.With(s), source: s, statements: statements}
	first, last := statements[0].Range(), statements[len(statements)-1].Range()
	if !slices.ContainsFunc(s.Calls(), func(call *syntax.Call) bool { return at.Covers(call.Span) }) {
		return nil
	}
	lines := text.NewLines(s.Tree.Source)
	x.lines = span(lines.Line(first.Start).Start, lines.Line(last.End).End)
	if above := s.Tree.CommentsIn(span(at.Start, first.Start)); len(above) > 0 {
		if start := lines.Line(above[0].Start).Start; strings.TrimSpace(s.Tree.Source[start:above[0].Start]) == "" {
			x.lines.Start = start
		}
	}
	x.models = x.program.Models(s)
	for _, m := range x.models {
		for _, r := range m.Resources {
			if (!m.Partial || !x.isInDefinition(r.Made)) && slices.ContainsFunc(append(slices.Clip(r.Callers), r.At), x.holds) {
				x.made = append(x.made, r)
			}
		}
	}
	if !slices.ContainsFunc(x.made, func(r *model.Resource) bool {
		return x.holds(r.Made) && !x.isInDefinition(r.Made) && at.Covers(r.Made.Span)
	}) {
		return nil
	}
	return x
}

// statementsIn returns those that at touches, of the innermost block that has all of it but for blanks and comments.
func statementsIn(tree *syntax.Module, at text.Span) (touched []syntax.Stmt) {
	for n := syntax.Node(tree); ; n = touched[0] {
		var inner []syntax.Stmt
		var visit func(syntax.Node)
		visit = func(child syntax.Node) {
			switch child := child.(type) {
			case syntax.Stmt:
				if s := child.Range(); s.Start < at.End && at.Start < s.End {
					inner = append(inner, child)
				}
			case *syntax.Handler, *syntax.Case:
				syntax.Children(child, visit)
			}
		}
		syntax.Children(n, visit)
		if len(inner) == 0 || !slices.Contains(syntax.BlockOf(inner[0]), inner[len(inner)-1]) {
			return touched
		}
		if touched = inner; len(touched) > 1 || at.Start <= touched[0].Range().Start {
			return touched
		}
	}
}

// isPreamble recognises the imports and the docstring, which stay when a whole file is selected.
func isPreamble(stmt syntax.Stmt) bool {
	if e, ok := stmt.(*syntax.ExprStmt); ok {
		_, ok = e.Value.(*syntax.Str)
		return ok
	}
	_, ok := stmt.(*syntax.Import)
	return ok
}

func (x *Selection) holds(at model.Location) bool {
	return at.Path == x.source.Path && x.lines.Covers(at.Span)
}

func (x *Selection) contains(n syntax.Node) bool { return x.lines.Covers(n.Range()) }

// scope is where the statements run.
func (x *Selection) scope() *index.Scope { return x.source.ScopeOf(x.statements[0]) }

// isInDefinition reports whether at lies in a function, a lambda or a class that the statements define.
func (x *Selection) isInDefinition(at model.Location) bool {
	return x.holds(at) && x.source.ScopeOf(spell.Node(at)).Frame != x.scope()
}

// Refusal returns why the statements cannot be moved, as far as that shows without evaluating the result, or nil.
func (x *Selection) Refusal() error {
	_, _, err := x.plan("")
	return err
}

// Extract returns the edits that move the statements into a new component, whose type token starts with pkg.
func (x *Selection) Extract(pkg string) (Edits, error) {
	p, c, err := x.plan(pkg)
	if err != nil {
		return nil, err
	}
	edits, err := x.write(p, c)
	if err != nil {
		return nil, err
	}
	p.added = func(r *model.Resource) bool { token, _ := r.Token.Constant(); return token == c.token }
	p.parent = func(r *model.Resource) bool { return urn.Parent(r) != nil && p.added(urn.Parent(r)) }
	return edits, p.verify(edits)
}

// component is the class that is written.
type component struct {
	variables
	class, variable, name, token string
	namePrefix                   string // a variable, or ""
	// self, nameParam and optsParam are the constructor's own parameters.
	self, nameParam, optsParam string
	parent                     string // of the instance, or ""
}

func (x *Selection) plan(pkg string) (*plan, *component, error) {
	if err := requireComplete(x.program, x.models); err != nil {
		return nil, nil, err
	}
	if err := x.checkStatements(); err != nil {
		return nil, nil, err
	}
	vars, err := x.variables()
	if err != nil {
		return nil, nil, err
	}
	p, c := newPlan(x.program), x.name(pkg, vars)
	p.copy = c.copy
	tops, parent, err := x.topResources()
	if err != nil {
		return nil, nil, err
	}
	first := spell.Node(tops[0].Made).(*syntax.Call)
	w := p.writer(first)
	var oldParent string
	if parent == nil {
		oldParent = w.NoParent(x.top())
	} else if c.parent = w.Variable(parent, first); c.parent == "" || !c.take(x, c.parent) {
		return nil, nil, refuse(x.program, first, "no variable holds the parent that the resources have now")
	} else if slices.ContainsFunc(tops, func(r *model.Resource) bool { return w.Variable(urn.Parent(r), first) != c.parent }) {
		return nil, nil, refuse(x.program, first, "the resources have different parents")
	} else {
		oldParent = c.inside(c.parent)
	}
	return p, c, p.adopt(tops, c.self, oldParent)
}

// top returns the statement of the module that has the selection, before which the class goes.
func (x *Selection) top() syntax.Node {
	n := syntax.Node(x.statements[0])
	for n.Parent().Parent() != nil {
		n = n.Parent()
	}
	return n
}

// topResources returns the resources that become the component's children: those without a parent, or if there
// are none, those that have one parent from outside the selection. That is returned too.
func (x *Selection) topResources() (tops []*model.Resource, parent *model.Resource, err error) {
	var placed []*model.Resource
	for _, r := range x.made {
		switch option := r.Options.Option("parent"); {
		case preserve.IsRead(r) || slices.Contains(x.made, r.Within) && !x.holds(r.Made):
		case len(option.Values) > 0 && !option.Unset && !slices.ContainsFunc(option.Values, func(v *model.Value) bool { return !slices.Contains(x.made, v.Resource) }):
		case !x.holds(r.Made) || x.isInDefinition(r.Made):
			return nil, nil, refuse(x.program, spell.Node(r.Made), "%s is made in another function, where it cannot be given the parent", preserve.Describe(r))
		case option.IsAbsent():
			tops = append(tops, r)
		case urn.Parent(r) != nil:
			placed = append(placed, r)
		default:
			return nil, nil, refuse(x.program, spell.Node(r.Made), "the parent of %s is not known", preserve.Describe(r))
		}
	}
	if tops == nil && placed != nil {
		tops, parent = placed, urn.Parent(placed[0])
	}
	if tops == nil {
		return nil, nil, errors.New("the resources are only looked up")
	}
	for _, r := range x.made {
		if !slices.Contains(tops, r) && slices.ContainsFunc(tops, func(top *model.Resource) bool { return top.Made == r.Made }) {
			return nil, nil, refuse(x.program, spell.Node(r.Made), "the resources have different parents")
		}
	}
	return tops, parent, nil
}

// checkStatements refuses what would not do the same in a constructor, or would make the component twice.
func (x *Selection) checkStatements() (err error) {
	first, last := x.statements[0], x.statements[len(x.statements)-1]
	src, scope := x.source.Tree.Source, x.scope()
	lineStart := text.NewLines(src).Line(first.Range().Start).Start
	if after := strings.TrimSpace(src[last.Range().End:x.lines.End]); strings.TrimSpace(src[lineStart:first.Range().Start]) != "" || after != "" && after[0] != '#' {
		return errors.New("the statements share a line with others")
	}
	if scope.IsClass() {
		return errors.New("the statements are in the body of a class")
	}
	for n := first.Parent(); n != scope.Node; n = n.Parent() {
		switch n.(type) {
		case *syntax.For, *syntax.While:
			return refuse(x.program, n, "each round of the loop would make a component of the same name; select the whole loop")
		case *syntax.Try:
			return refuse(x.program, n, "the variables would not be set if a statement raises")
		}
	}
	if scope.Parent != nil && slices.ContainsFunc(x.made, func(r *model.Resource) bool { return r.Deferred != nil && x.holds(r.Made) }) {
		return errors.New("the statements run in the callback of an apply")
	}
	for _, stmt := range x.statements {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			if what := x.obstacle(n); what != "" && err == nil {
				err = refuse(x.program, n, "%s cannot move into a constructor", what)
			}
			return err == nil
		})
	}
	return err
}

func (x *Selection) obstacle(n syntax.Node) string {
	own := x.source.ScopeOf(n).Frame == x.scope()
	switch n := n.(type) {
	case *syntax.Import:
		return "an import"
	case *syntax.ClassDef:
		return "a class"
	case *syntax.Declare:
		return "a global or nonlocal statement"
	case *syntax.Return, *syntax.Yield, *syntax.Await:
		if own {
			return "a return, yield or await"
		}
	case *syntax.For:
		if own && n.Async {
			return "an async for"
		}
	case *syntax.With:
		if own && n.Async {
			return "an async with"
		}
	case *syntax.Name:
		if slices.Contains([]string{"super", "locals", "globals", "vars", "eval", "exec"}, n.Text) && len(x.source.Binding(n).Binds) == 0 {
			return n.Text + "()"
		}
		return mangled(n.Text)
	case *syntax.Attribute:
		return mangled(n.Attr.Text)
	}
	return ""
}

// mangled describes a name that Python spells differently in each class, or returns "".
func mangled(name string) string {
	if strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__") {
		return "the private name " + name
	}
	return ""
}

// name chooses names that nothing in the file, and no other component, has.
func (x *Selection) name(pkg string, vars variables) *component {
	c := &component{variables: vars}
	for i := 1; c.class == "" || x.isTaken(c); i++ {
		c.class, c.variable, c.name = "NewComponent", "new_component", "new-component"
		if i > 1 {
			c.class, c.variable, c.name = fmt.Sprint(c.class, i), fmt.Sprint(c.variable, "_", i), fmt.Sprint(c.name, "-", i)
		}
		c.token = pkg + ":index:" + c.class
	}
	// A function that names its resources after a parameter can then be called more than once.
	for _, param := range syntax.ParamsOf(x.scope().Node) {
		if param.Name.Text == "name" || param.Name.Text == "resource_name" {
			c.namePrefix = param.Name.Text
		}
	}
	c.self, c.nameParam, c.optsParam = "self", x.unused("name", "resource_name"), x.unused("opts", "component_opts")
	c.outerSelf = x.unused("owner", "outer")
	return c
}

func (x *Selection) isTaken(c *component) bool {
	return strings.Contains(x.source.Tree.Source, c.class) || strings.Contains(x.source.Tree.Source, c.variable) ||
		slices.ContainsFunc(x.models, func(m *model.Program) bool {
			return slices.ContainsFunc(m.Resources, func(r *model.Resource) bool { return r.Token.Pattern() == c.token })
		})
}

// unused returns the first of two names that the statements do not have, or the second with underscores after it.
func (x *Selection) unused(name, otherwise string) string {
	for ; ; name, otherwise = otherwise, otherwise+"_" {
		if !slices.ContainsFunc(x.symbols(), func(s *index.Symbol) bool { return s.Name == name }) {
			return name
		}
	}
}
