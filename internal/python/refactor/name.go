package refactor

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// Name is text in a string literal that becomes the name of resources or the type token of components, or a part of that.
type Name struct {
	// Span is the text between the quotes, or between the fields of an f-string.
	Span text.Span

	program *eval.Program
	literal *syntax.Str
	part    syntax.StrPart // that has Span
	marking *eval.Marking
	// resources are those that have the text, from the models of marking.
	resources []*model.Resource
}

// NameAt returns the name at offset, or nil.
func NameAt(p *eval.Program, s *index.Source, offset int) *Name {
	node := syntax.NodeAt(s.Tree, offset)
	if field, ok := node.(*syntax.Field); ok {
		node = field.Parent()
	}
	literal, ok := node.(*syntax.Str)
	if !ok {
		return nil
	}
	n := &Name{program: p.With(s), literal: literal}
	if n.part, n.Span = textAt(literal, offset); n.Span.Start == n.Span.End || n.part.Bytes || n.part.Tpl || n.part.Open || !n.isLikely(s) {
		return nil
	}
	n.marking = n.program.Mark(literal)
	for _, m := range n.marking.Models {
		for _, r := range m.Resources {
			if eval.IsMarked(r.Name) || eval.IsMarked(r.Token) {
				n.resources = append(n.resources, r)
			}
		}
	}
	if n.resources == nil {
		return nil
	}
	return n
}

// textAt returns the run of literal text at offset. On a quote that is the nearest run, and in a field it is empty.
func textAt(literal *syntax.Str, offset int) (part syntax.StrPart, run text.Span) {
	i := slices.IndexFunc(literal.Parts, func(part syntax.StrPart) bool { return part.Contains(offset) })
	if i < 0 {
		return part, run
	}
	part, run = literal.Parts[i], literal.Parts[i].Body
	offset = min(max(offset, run.Start), run.End)
	for _, f := range literal.Fields {
		switch {
		case f.End <= offset && run.Start < f.End:
			run.Start = f.End
		case offset <= f.Start && f.Start < run.End:
			run.End = f.Start
		case f.Start < offset && offset < f.End:
			return part, text.Span{}
		}
	}
	return part, run
}

// isLikely spares the evaluation for a string that no name is seen to have.
func (n *Name) isLikely(s *index.Source) bool {
	switch parent := n.literal.Parent().(type) {
	case *syntax.ExprStmt, *syntax.Compare:
		return false
	case *syntax.Subscript:
		if parent.Index == syntax.Expr(n.literal) && !syntax.IsTarget(parent) {
			return false
		}
	case *syntax.Arg:
		if call, ok := parent.Parent().(*syntax.Call); ok && parent.Keyword.Text != "" && n.program.Resolver(s).Callee(call) != nil {
			return parent.Keyword.Text == "resource_name" || n.program.Resolver(s).Callee(call).Kind == eval.ArgsCall
		}
	}
	// What is only letters and digits survives most string methods and templates.
	words := strings.FieldsFunc(strings.ToLower(s.Tree.Source[n.Span.Start:n.Span.End]), func(c rune) bool { return strings.ContainsRune(`-_.:/{}%\ `, c) })
	has := func(v *model.Value) bool {
		return slices.ContainsFunc(v.Cases(), func(one *model.Value) bool {
			pattern := strings.ToLower(one.Pattern())
			return !one.Known || len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return strings.Contains(pattern, word) })
		})
	}
	return slices.ContainsFunc(n.program.Models(s), func(m *model.Program) bool {
		return slices.ContainsFunc(m.Resources, func(r *model.Resource) bool { return has(r.Name) || has(r.Token) })
	})
}

// IsToken reports whether the text is in the type token of a resource.
func (n *Name) IsToken() bool {
	return slices.ContainsFunc(n.resources, func(r *model.Resource) bool { return eval.IsMarked(r.Token) })
}

// Calls returns those that make a resource with the text, apart from the call that the literal is in.
func (n *Name) Calls() (calls []model.Location) {
	for _, r := range n.resources {
		if call, _ := r.Made.Node.(syntax.Node); call != nil && !within(n.literal, call) && !slices.Contains(calls, r.Made) {
			calls = append(calls, r.Made)
		}
	}
	return calls
}

// URN is that of a resource in the program which starts at Entry. That is "" if no program makes the resource.
type URN struct {
	urn.URN
	Entry string
}

// URNs returns those of the resources that have the text. Resources that a program deploys leave out
// those that only a test, or code that never runs, would make.
func (n *Name) URNs() []URN {
	var deployed, others []URN
	for _, m := range n.marking.Models {
		for _, r := range m.Resources {
			for _, name := range r.Name.Cases() {
				if !eval.IsMarked(name) && !eval.IsMarked(r.Token) {
					continue
				}
				u := unmarkedURN(r)
				if u.Name = urn.PatternOf(unmark(name)); m.Partial || m.Test || r.Unreached {
					others = append(others, URN{u, ""})
				} else {
					deployed = append(deployed, URN{u, m.Entry})
				}
			}
		}
	}
	if deployed == nil {
		return others
	}
	return deployed
}

var withoutMarks = strings.NewReplacer(eval.MarkStart, "", eval.MarkEnd, "")

// unmark returns a string, or a choice of strings, as it is without the marks. v may be nil.
func unmark(v *model.Value) *model.Value {
	if !eval.IsMarked(v) {
		return v
	}
	plain := *v
	plain.Text, plain.Parts, plain.Items = withoutMarks.Replace(v.Text), nil, nil
	for _, item := range v.Items {
		plain.Items = append(plain.Items, unmark(item))
	}
	var parts urn.Pattern
	for _, part := range v.Parts {
		if part.Known {
			parts = parts.Concat(urn.Literal(withoutMarks.Replace(part.Text)))
		} else if strings.HasPrefix(part.Symbol, eval.MarkedGap) {
			parts = parts.Concat(urn.Any)
		} else {
			parts = parts.Concat(urn.Symbol(withoutMarks.Replace(part.Symbol)))
		}
	}
	plain.Parts = parts.Parts()
	return &plain
}

func unmarkedURN(r *model.Resource) urn.URN {
	u := urn.Of(r)
	for _, p := range []*urn.Pattern{&u.Parents, &u.Type} {
		*p = urn.PatternOf(unmark(&model.Value{Kind: model.String, Parts: p.Parts(), Known: *p == urn.Pattern{}}))
	}
	return u
}
