// Package refactor makes the edits to a Python program that change URNs: a new name or type token, a new parent,
// and a new component. Each comes with the aliases that keep the deployed resources, or is refused with the
// reason. Before an edit is handed out, the edited program is evaluated and compared with the old one.
package refactor

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/preserve"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Edits are edits by the path of their file.
type Edits = map[string][]text.Edit

// plan is an edit in the making.
type plan struct {
	*eval.Program
	writers map[*index.Source]*spell.Writer
	// aliased and adopted have the call paths of the resources that get an alias, and a new parent.
	aliased, adopted map[string]bool
	// copy returns an expression as it is written a second time.
	copy func(syntax.Expr) string
	// added and parent are as in preserve.Edit.
	added, parent func(*model.Resource) bool
}

func newPlan(p *eval.Program) *plan {
	return &plan{Program: p, writers: map[*index.Source]*spell.Writer{}, aliased: map[string]bool{}, adopted: map[string]bool{}, copy: spell.Source}
}

// writer returns the Writer for the file that n is in.
func (p *plan) writer(n syntax.Node) *spell.Writer {
	source := p.SourceOf(n)
	if p.writers[source] == nil {
		p.writers[source] = spell.NewWriter(p.Program, source)
	}
	return p.writers[source]
}

// identify returns what tells r from the other resources, and is the same in a marked evaluation.
func identify(r *model.Resource) string {
	id := unmark(r.Name).Pattern()
	for _, at := range append(slices.Clip(r.Callers), r.At) {
		id += fmt.Sprintf("\n%s:%d", at.Path, at.Span.Start)
	}
	return id
}

// finish returns the edits of all writers, if they are safe.
func (p *plan) finish() (Edits, error) {
	edits := Edits{}
	for source, w := range p.writers {
		var err error
		if edits[source.Path], err = w.Edits(); err != nil {
			return nil, fmt.Errorf("in %s %w", filepath.Base(source.Path), err)
		}
	}
	return edits, p.verify(edits)
}

// verify evaluates each program that contains an edited file, and compares it with what it was.
func (p *plan) verify(edits Edits) error {
	sources := slices.SortedFunc(maps.Keys(p.writers), func(a, b *index.Source) int { return slices.Compare([]byte(a.Path), []byte(b.Path)) })
	edited, patches := p.Program, make([]*index.Source, len(sources))
	for i, source := range sources {
		result, err := text.Apply(source.Tree.Source, edits[source.Path])
		if err != nil {
			return fmt.Errorf("the edits to %s do not fit together: %w", filepath.Base(source.Path), err)
		}
		if patches[i] = index.NewSource(source.Path, syntax.Parse(result)); len(patches[i].Tree.Errors) > 0 {
			return fmt.Errorf("%s would have a syntax error: %s", filepath.Base(source.Path), patches[i].Tree.Errors[0].Message)
		}
		edited = edited.With(patches[i])
	}
	intent := preserve.Edit{
		Aliased: func(r *model.Resource) bool { return p.aliased[identify(r)] },
		Adopted: func(r *model.Resource) bool { return p.adopted[identify(r)] },
		Added:   p.added, HasParent: p.parent,
	}
	checked := map[*model.Program]bool{}
	for i, source := range sources {
		before, after := withResources(p.Models(source)), withResources(edited.Models(patches[i]))
		if !slices.EqualFunc(before, after, func(a, b *model.Program) bool { return a.Entry == b.Entry && a.Partial == b.Partial }) {
			return errors.New("the edited program would make other resources")
		}
		for j, m := range before {
			if checked[m] {
				continue
			}
			checked[m] = true
			if problem := preserve.Check(m, after[j], intent); problem != nil {
				return refuse(p.Program, spell.Node(problem.At), "%s", problem.Message)
			}
			if message := newMistake(m, after[j], edits); message != "" {
				return errors.New("it would bring a new mistake: " + message)
			}
		}
	}
	return nil
}

func withResources(models []*model.Program) []*model.Program {
	return slices.DeleteFunc(slices.Clone(models), func(m *model.Program) bool { return len(m.Resources) == 0 && m.Limit == nil })
}

// newMistake returns the message of an error or a warning that a rule has more of after the edit, or "". A name
// that is too long to make a physical name of is one.
func newMistake(before, after *model.Program, edits Edits) string {
	paths := slices.Collect(maps.Keys(edits))
	for _, r := range after.Resources {
		paths = append(paths, r.At.Path)
	}
	slices.Sort(paths)
	mistakes := func(m *model.Program) (found []rules.Finding) {
		results := []*rules.Result{rules.Check(m, rules.Options{Syntax: spell.Syntax{}})}
		for _, path := range slices.Compact(slices.Clone(paths)) {
			found = append(found, rules.In(path, results)...)
		}
		return slices.DeleteFunc(found, func(f rules.Finding) bool { return f.Severity > finding.Warning })
	}
	now := mistakes(after)
	if len(now) == 0 {
		return ""
	}
	known := map[string]int{}
	for _, f := range mistakes(before) {
		known[f.Rule]++
	}
	for _, f := range now {
		if known[f.Rule]--; known[f.Rule] < 0 {
			return f.Message
		}
	}
	return ""
}

// refuse returns a reason, with the file and the line of n unless that is nil.
func refuse(p *eval.Program, n syntax.Node, format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if n == nil || p.SourceOf(n) == nil {
		return errors.New(message)
	}
	source := p.SourceOf(n)
	line, _ := text.NewLines(source.Tree.Source).Position(n.Range().Start)
	return fmt.Errorf("%s (%s:%d)", message, filepath.Base(source.Path), line)
}

// requireComplete refuses programs of which a part has not been followed.
func requireComplete(p *eval.Program, models []*model.Program) error {
	for _, m := range models {
		if m.Limit != nil {
			return refuse(p, spell.Node(*m.Limit), "a program that contains this file is too large to be followed to its end")
		}
	}
	return nil
}

func span(start, end int) text.Span { return text.Span{Start: start, End: end} }

// enclosing returns the innermost node of type T around n, or nil.
func enclosing[T syntax.Node](n syntax.Node) (found T) {
	for n = n.Parent(); n != nil; n = n.Parent() {
		if found, ok := n.(T); ok {
			return found
		}
	}
	return found
}

// within reports whether n is, or is a part of, outer.
func within(n, outer syntax.Node) bool {
	return n != nil && outer != nil && outer.Range().Covers(n.Range()) && syntax.Root(n) == syntax.Root(outer)
}
