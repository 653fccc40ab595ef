// Package spell puts what the rules find in the model into Python's terms: ranges of a file, and edits.
package spell

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// Finding returns f with the fixes that can be written in its file.
func Finding(f rules.Finding) finding.Finding {
	spelled := finding.Finding{Span: Range(f.At, f.Head), Rule: f.Rule, Severity: f.Severity, Message: f.Message, Deprecated: f.Deprecated}
	for _, related := range f.Related {
		spelled.Related = append(spelled.Related, finding.Related{Path: related.At.Path, Span: Range(related.At, false), Message: related.Message})
	}
	for _, fix := range f.Fixes {
		if edits := Edits(f.At.Path, fix.Changes...); edits != nil {
			spelled.Fixes = append(spelled.Fixes, finding.Fix{Title: fix.Title, Safe: fix.Safe, Manual: slices.ContainsFunc(fix.Changes, leavesBlanks), Edits: edits})
		}
	}
	return spelled
}

func leavesBlanks(c rules.Change) bool {
	_, adds := c.(rules.AddFields)
	return adds
}

// Range returns what to mark for a place. That is only the bracket of a list or a dict, which may be
// long, and with head only the callee of a call.
func Range(at model.Location, head bool) text.Span {
	switch n := at.Node.(type) {
	case *syntax.Dict, *syntax.Seq, *syntax.Comp:
		return span(at.Span.Start, at.Span.Start+1)
	case *syntax.Call:
		if head {
			return n.Func.Range()
		}
	}
	return at.Span
}

// Edits returns the edits for all the changes, or nil if one cannot be written in the file at path.
func Edits(path string, changes ...rules.Change) (all []text.Edit) {
	for _, change := range changes {
		at, edits := editsOf(change)
		if at.Path != path || edits == nil {
			return nil
		}
		all = append(all, edits...)
	}
	return all
}

func editsOf(change rules.Change) (model.Location, []text.Edit) {
	switch c := change.(type) {
	case rules.RenameKey:
		return c.Field.KeyAt, renameKey(Node(c.Field.KeyAt), c.To)
	case rules.RemoveEntry:
		return c.Field.ValueAt, removeItem(EntryOf(c.Field))
	case rules.AddFields:
		return c.To, addFields(Node(c.To), c.Fields)
	case rules.ReplaceString:
		return c.At, replaceString(Node(c.At), c.Text)
	case rules.ReplaceScalar:
		return c.At, replaceScalar(Node(c.At), c.Kind, c.Text)
	case rules.ReadOutput:
		return c.At, readOutput(Expr(c.At), c.Name)
	case rules.ReplaceOutput:
		return c.At, replaceOutput(Expr(c.At), c.From, c.To)
	case rules.RenameCallee:
		return c.At, renameCallee(Node(c.At), c.From, c.To)
	case rules.WrapInList:
		return c.At, wrap(Expr(c.At))
	case rules.UnwrapList:
		return c.At, unwrap(Expr(c.At))
	}
	return model.Location{}, nil
}

// Node returns the syntax at a place, or nil.
func Node(at model.Location) syntax.Node {
	n, _ := at.Node.(syntax.Node)
	return n
}

// Expr returns the expression at a place, or nil.
func Expr(at model.Location) syntax.Expr {
	e, _ := at.Node.(syntax.Expr)
	return e
}

// EntryOf returns the *syntax.Item or *syntax.Arg that writes f, or nil.
func EntryOf(f *model.Field) syntax.Node {
	if value := Node(f.ValueAt); value != nil {
		switch entry := value.Parent().(type) {
		case *syntax.Item, *syntax.Arg:
			return entry
		}
	}
	return nil
}

func treeOf(n syntax.Node) *syntax.Module { return syntax.Root(n).(*syntax.Module) }

func span(start, end int) text.Span { return text.Span{Start: start, End: end} }

func replace(s text.Span, with string) text.Edit { return text.Edit{Span: s, Text: with} }

func insert(offset int, with string) text.Edit { return replace(span(offset, offset), with) }
