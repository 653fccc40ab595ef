package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// ActionKind says where an editor offers an Action.
type ActionKind uint8

// The kinds of Action.
const (
	ActionQuickFix ActionKind = iota // on a diagnostic
	ActionRewrite                    // on an Args call, a dict or a resource
	ActionFixAll                     // for the file, fit to be run on save
	ActionExtract                    // on selected statements
)

// ActionQuery asks for the actions at a cursor or in a selection.
type ActionQuery struct {
	Span  text.Span
	Kinds []ActionKind
	// DiagnosticsShown says that the editor lists the quick fixes at this place, so a rewrite that is
	// one of them would stand in its menu twice.
	DiagnosticsShown bool
}

// Action is something that the user can have done to the code.
type Action struct {
	Title     string
	Kind      ActionKind
	Preferred bool
	Fixes     *finding.Finding // the diagnostic of a quick fix
	// Disabled says why the action cannot be taken. Then Changes is nil.
	Disabled string
	// Changes works out the edits, which can take longer than offering them did.
	Changes func() ([]Change, error)
}

// Actions returns the actions for q, best first. The same text and query give the same list.
func (d *Document) Actions(q ActionQuery) []Action {
	if d.full != nil {
		return d.full.Actions(q)
	}
	if d.outOfScope() || q.Span.Start < 0 || q.Span.End < q.Span.Start || q.Span.End > len(d.Text) {
		return nil
	}
	var actions []Action
	var diagnostics []finding.Finding
	if slices.Contains(q.Kinds, ActionQuickFix) || slices.Contains(q.Kinds, ActionFixAll) {
		diagnostics = d.Diagnostics()
	}
	if slices.Contains(q.Kinds, ActionQuickFix) {
		actions = d.quickFixes(diagnostics, q.Span)
	}
	if slices.Contains(q.Kinds, ActionRewrite) && !d.file.IsStack() {
		rewrites := append(d.rewrites(q.Span), d.parentActions(q.Span.Start, nil)...)
		if q.DiagnosticsShown {
			rewrites = slices.DeleteFunc(rewrites, func(r Action) bool {
				return slices.ContainsFunc(actions, func(fix Action) bool { return fix.Title == r.Title })
			})
		}
		actions = append(actions, rewrites...)
	}
	if slices.Contains(q.Kinds, ActionExtract) {
		actions = append(actions, d.extractActions(q.Span)...)
	}
	if slices.Contains(q.Kinds, ActionFixAll) {
		actions = append(actions, d.fixAll(diagnostics)...)
	}
	return actions
}

func (d *Document) quickFixes(diagnostics []finding.Finding, at text.Span) []Action {
	var actions []Action
	for i := range diagnostics {
		x := &diagnostics[i]
		if x.Span.End < at.Start || at.End < x.Span.Start {
			continue
		}
		if x.Rule == rules.ArgsClass {
			o := editorOptions(d.file)
			actions = append(actions, Action{
				Title: d.convertTitle(x.Span, o), Kind: ActionQuickFix, Preferred: true, Fixes: x,
				Changes: func() ([]Change, error) { return changesOf(d.file, d.convertCall(x.Span, o)) },
			})
		}
		if x.Rule == rules.MissingParent {
			actions = append(actions, d.parentActions(x.Span.Start, x)...)
		}
		for n, fix := range x.Fixes {
			actions = append(actions, Action{
				Title: fix.Title, Kind: ActionQuickFix, Preferred: n == 0, Fixes: x,
				Changes: func() ([]Change, error) { return d.change(fix.Edits) },
			})
		}
	}
	return actions
}

func (d *Document) fixAll(diagnostics []finding.Finding) []Action {
	if whyNoRewrite(d.file) != "" {
		return nil
	}
	edits := safeEdits(d.file, diagnostics)
	if len(edits) == 0 {
		return nil
	}
	changes := func() ([]Change, error) { return d.change(edits) }
	return []Action{{Title: "Apply all safe infra-lsp fixes in this file", Kind: ActionFixAll, Changes: changes}}
}

func (d *Document) change(edits []text.Edit) ([]Change, error) {
	return forEditor(Change{File: d.file, Edits: edits})
}
