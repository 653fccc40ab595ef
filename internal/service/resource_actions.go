package service

import (
	"cmp"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/refactor"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// parentActions offers a parent to the resource that is made at offset, as the quick fixes of x unless that is nil.
func (d *Document) parentActions(offset int, x *finding.Finding) []Action {
	if whyNoRewrite(d.file) != "" {
		return nil
	}
	orphan := refactor.OrphanAt(d.file.Program, d.file.Source, offset)
	if orphan == nil {
		return nil
	}
	action := Action{Title: "Set parent=" + orphan.Self + ", with an alias", Kind: ActionRewrite, Fixes: x}
	if x != nil {
		action.Kind = ActionQuickFix
	}
	changes := func() ([]Change, error) { return d.refactored(orphan.Adopt()) }
	if err := orphan.Refusal(); err != nil {
		action.Disabled = err.Error()
		return []Action{action}
	}
	if orphan.HandedDown == "" {
		action.Changes, action.Preferred = changes, x != nil
		return []Action{action}
	}
	unsafe := action
	unsafe.Title, unsafe.Changes = "Make it a child anyway (unsafe: it gets the component's "+orphan.HandedDown+")", changes
	action.Disabled = "it would get the component's " + orphan.HandedDown + ", which may change or replace it"
	return []Action{action, unsafe}
}

// extractActions offers to move the selected resources into a component.
func (d *Document) extractActions(at text.Span) []Action {
	if at.Start == at.End || whyNoRewrite(d.file) != "" {
		return nil
	}
	selection := refactor.Select(d.file.Program, d.file.Source, at)
	if selection == nil {
		return nil
	}
	action := Action{Title: "Move these resources into a new component", Kind: ActionExtract}
	if err := selection.Refusal(); err != nil {
		action.Disabled = err.Error()
	} else {
		action.Changes = func() ([]Change, error) {
			return d.refactored(selection.Extract(cmp.Or(d.projectName(d.file.Path), "custom")))
		}
	}
	return []Action{action}
}

func (d *Document) refactored(edits refactor.Edits, err error) ([]Change, error) {
	if err != nil {
		return nil, err
	}
	return d.changesIn(edits)
}
