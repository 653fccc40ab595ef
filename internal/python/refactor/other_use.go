package refactor

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/preserve"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Role is what a literal is to be renamed as.
type Role uint8

// The roles. StackOutput covers the keys inside an output, and the reads of both.
const (
	ConfigKey Role = iota
	StackOutput
)

// OtherUse returns what else would change with the text of a literal, or nil. A message that names it does not
// count. The literal is a string, or a keyword that becomes the key of a dict.
func OtherUse(p *eval.Program, literal syntax.Node, role Role) *preserve.Problem {
	s, isString := literal.(*syntax.Str)
	if !isString {
		return otherUseOfKeyword(p, literal.(*syntax.Arg), role)
	}
	u := &useFinder{Name: &Name{program: p, literal: s, marking: p.Mark(s)}, role: role, names: map[syntax.Node]bool{}}
	for _, m := range u.marking.Models {
		if problem := u.inModel(m); problem != nil {
			return problem
		}
	}
	return u.inCode()
}

// otherUseOfKeyword follows f(key=value) as f(**{"key": value}), since only a string can be marked.
func otherUseOfKeyword(p *eval.Program, arg *syntax.Arg, role Role) *preserve.Problem {
	source := p.SourceOf(arg)
	if !slices.Contains([]string{"dict", "all", "update"}, syntax.LastName(arg.Parent().(*syntax.Call).Func)) {
		return preserve.Problemf(locate(p, arg), "it is also the name of a parameter")
	}
	const opening = `**{"`
	before := source.Tree.Source
	after := before[:arg.Start] + opening + arg.Keyword.Text + `":` + before[arg.Equals+1:arg.End] + "}" + before[arg.End:]
	patch := index.NewSource(source.Path, syntax.Parse(after))
	problem := OtherUse(p.With(patch), syntax.NodeAt(patch.Tree, arg.Start+len(opening)), role)
	if problem != nil && problem.At.Path == source.Path && problem.At.Span.Start > arg.Start {
		start := max(arg.Start, problem.At.Span.Start-(len(after)-len(before)))
		problem.At = model.Location{Path: source.Path, Span: span(start, start+1)}
	}
	return problem
}

func locate(p *eval.Program, n syntax.Node) model.Location {
	if source := p.SourceOf(n); source != nil {
		return model.Location{Path: source.Path, Span: n.Range(), Node: n}
	}
	return model.Location{}
}

type useFinder struct {
	*Name
	role  Role
	names map[syntax.Node]bool // the expressions that hand the text to Pulumi in its role
}

// inModel looks at what Pulumi gets.
func (u *useFinder) inModel(m *model.Program) *preserve.Problem {
	if m.Limit != nil {
		return preserve.Problemf(*m.Limit, "a program that contains it is too large to be followed to its end")
	}
	seen := map[*model.Value]bool{}
	for _, r := range m.Config {
		if holdsMark(r.Namespace, seen) || !u.takes(ConfigKey, r.Key, keyArgument(r.At)) {
			return preserve.Problemf(r.At, "it also names something else in the configuration")
		}
	}
	for _, r := range m.References {
		if holdsMark(r.Stack, seen) || !u.takes(StackOutput, r.Name, spell.Node(r.NameAt)) {
			return preserve.Problemf(r.At, "it also names another stack, or something in one")
		}
	}
	for _, e := range m.Exports {
		if !u.takes(StackOutput, e.Name, spell.Node(e.NameAt)) || !u.isOnlyKey(e.Value, map[*model.Value]bool{}) {
			return preserve.Problemf(e.At, "it also reaches an output of the stack")
		}
	}
	for _, r := range m.Resources {
		if eval.IsMarked(r.Name) || eval.IsMarked(r.Token) {
			return preserve.Problemf(r.Made, "it is also in the URN of %s", preserve.Describe(withoutMarksIn(r)))
		}
	}
	return reachIn(&model.Program{Resources: m.Resources, Invokes: m.Invokes})
}

// keyArgument returns the key in a read of the configuration, or nil.
func keyArgument(read model.Location) syntax.Node {
	if call, ok := read.Node.(*syntax.Call); ok && len(call.Args) > 0 {
		if key := syntax.Argument(call, 0, "key"); key != nil {
			return key
		}
	}
	return nil
}

// takes reports whether a name of some role, which the expression at gives, is free of the text or is just the literal.
func (u *useFinder) takes(role Role, name *model.Value, at syntax.Node) bool {
	for _, v := range name.Cases() {
		if eval.IsMarked(v) {
			if role != u.role || v.At.Node != any(u.literal) {
				return false
			}
			u.names[at] = true
		}
	}
	return true
}

// isOnlyKey reports whether an exported value has the text nowhere but in keys that the literal spells.
func (u *useFinder) isOnlyKey(v *model.Value, seen map[*model.Value]bool) bool {
	if v == nil || seen[v] {
		return true
	}
	seen[v] = true
	if eval.IsMarked(v) || holdsMark(v.Document, map[*model.Value]bool{}) {
		return false
	}
	for _, f := range v.Fields {
		isMarked := withoutMarks.Replace(f.Key) != f.Key
		if isMarked && (u.role != StackOutput || f.KeyAt.Node != any(u.literal)) || !u.isOnlyKey(f.Value, seen) {
			return false
		}
	}
	return !slices.ContainsFunc(v.Items, func(item *model.Value) bool { return !u.isOnlyKey(item, seen) })
}

// inCode looks at what the program itself does with the text.
func (u *useFinder) inCode() *preserve.Problem {
	for _, c := range u.marking.Steps {
		if u.names[c.Expr] || u.isOnlyShown(c.Expr) {
			continue
		}
		misuse := u.misuse(c)
		if arg, ok := c.Expr.Parent().(*syntax.Arg); ok && arg.Stars == 2 && c.Keyed {
			if call, ok := arg.Parent().(*syntax.Call); ok && slices.ContainsFunc(u.values(call.Func), isUserCode) {
				misuse = fmt.Sprintf("a keyword of %s", spell.Source(call.Func))
			}
		}
		if misuse != "" {
			return preserve.Problemf(locate(u.program, c.Expr), "it is also %s", misuse)
		}
	}
	for _, use := range u.marking.Escapes {
		// A package that others may install is no reason to refuse: they can have readers and stacks in any case.
		if use.Kind != eval.UseExported && !u.names[use.Node] && !u.isOnlyShown(use.Node) {
			return preserve.Problemf(locate(u.program, use.Node), "it also reaches code that is not followed")
		}
	}
	return nil
}
