package engine

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// ActionKind says where an editor offers an Action.
type ActionKind uint8

// The kinds of Action.
const (
	ActionQuickFix ActionKind = iota // on a diagnostic
	ActionRewrite                    // on an Args call or a dict
	ActionFixAll                     // for the file, fit to be run on save
)

// ActionQuery asks for the actions at a cursor or in a selection.
type ActionQuery struct {
	Span  Span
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
	Fixes     *Diagnostic // the diagnostic of a quick fix
	// Disabled says why the action cannot be taken. Then Changes is nil.
	Disabled string
	// Changes works out the edits, which can take longer than offering them did.
	Changes func() ([]Change, error)
}

// Change is the edits to one file, in order and without overlap. They fit Text and no other.
type Change struct {
	Path, Text string
	Edits      []Edit
}

// Actions returns the actions for q, best first. The same text and query give the same list.
func (d *Document) Actions(q ActionQuery) []Action {
	if d.outOfScope() || q.Span.Start < 0 || q.Span.End < q.Span.Start || q.Span.End > len(d.Text) {
		return nil
	}
	var actions []Action
	var diagnostics []Diagnostic
	if slices.Contains(q.Kinds, ActionQuickFix) || slices.Contains(q.Kinds, ActionFixAll) {
		diagnostics = d.Diagnostics()
	}
	if slices.Contains(q.Kinds, ActionQuickFix) {
		actions = d.quickFixes(diagnostics, q.Span)
	}
	if slices.Contains(q.Kinds, ActionRewrite) {
		rewrites := d.rewrites(q.Span)
		if q.DiagnosticsShown {
			rewrites = slices.DeleteFunc(rewrites, func(r Action) bool {
				return slices.ContainsFunc(actions, func(fix Action) bool { return fix.Title == r.Title })
			})
		}
		actions = append(actions, rewrites...)
	}
	if slices.Contains(q.Kinds, ActionFixAll) {
		actions = append(actions, d.fixAll(diagnostics)...)
	}
	return actions
}

func (d *Document) quickFixes(diagnostics []Diagnostic, at Span) []Action {
	var actions []Action
	for i := range diagnostics {
		x := &diagnostics[i]
		if x.Span.End < at.Start || at.End < x.Span.Start {
			continue
		}
		if x.Rule == rules.ArgsClass {
			o := d.file.editorOptions()
			actions = append(actions, Action{
				Title: d.convertTitle(x.Span, o), Kind: ActionQuickFix, Preferred: true, Fixes: x,
				Changes: func() ([]Change, error) { return d.file.snapshot.changesOf(d.convertCall(x.Span, o)) },
			})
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

func (d *Document) fixAll(diagnostics []Diagnostic) []Action {
	if d.file.whyNoRewrite() != "" {
		return nil
	}
	edits := d.file.SafeEdits(diagnostics)
	if len(edits) == 0 {
		return nil
	}
	changes := func() ([]Change, error) { return d.change(edits) }
	return []Action{{Title: "Apply all safe infra-lsp fixes in this file", Kind: ActionFixAll, Changes: changes}}
}

func (d *Document) change(edits []Edit) ([]Change, error) {
	c, err := d.file.change(edits)
	if err != nil {
		return nil, err
	}
	return []Change{c}, nil
}
