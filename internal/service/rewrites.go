package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// rewrites returns the choices for the innermost Args call and the innermost dict at the start of a
// selection.
func (d *Document) rewrites(at text.Span) []Action {
	selected := d.Text[at.Start:at.End]
	if code := strings.TrimLeft(selected, " \t\r\n"); code != "" {
		at.Start += len(selected) - len(code)
	}
	r := d.file.WithoutSchemas().Program.Resolver(d.file.Source)
	var call *syntax.Call
	var dict *syntax.Dict
	for n := syntax.NodeAt(d.file.Source.Tree, at.Start); n != nil; n = n.Parent() {
		switch n := n.(type) {
		case *syntax.Call:
			if call == nil && r.ArgsClass(n) != nil {
				call = n
			}
		case *syntax.Dict:
			if dict == nil && len(r.Objects(n)) > 0 {
				dict = n
			}
		}
	}
	var actions []Action
	if call != nil {
		actions = d.callRewrites(call.Func.Range())
	}
	if dict != nil && whyNoRewrite(d.file) == "" {
		actions = append(actions, d.dictRewrites(dict)...)
	}
	return actions
}

// callRewrites offers the conversion or says why not, then the other ways to convert.
func (d *Document) callRewrites(callee text.Span) []Action {
	f, usual := d.file, editorOptions(d.file)
	title := d.convertTitle(callee, usual)
	if why := whyNoRewrite(f); why != "" {
		return []Action{{Title: title, Kind: ActionRewrite, Disabled: why}}
	}
	plan := d.convertCall(callee, usual)
	if plan == nil {
		return nil
	}
	actions := []Action{d.rewrite(title, plan)}
	other, unsafe := usual, usual
	other.Keys, unsafe.Unsafe = otherStyle(usual.Keys), true
	if p := d.convertCall(callee, other); hasEdits(p) && !sameEdits(p, plan) {
		actions = append(actions, d.rewrite(d.convertTitle(callee, other), p))
	}
	if !hasEdits(plan) {
		if p := d.convertCall(callee, unsafe); hasEdits(p) {
			actions = append(actions, d.rewrite(title+" anyway (unsafe: may change what is deployed)", p))
		}
	}
	if hasEdits(plan) || len(d.hints()) > 0 {
		actions = append(actions, d.rewriteFile("Convert all Args calls in this file to dicts"+styleNote(f, usual.Keys), usual))
	}
	return actions
}

// dictRewrites offers the way back to an Args class, and each key style that would change a key.
func (d *Document) dictRewrites(dict *syntax.Dict) []Action {
	f, inside := d.file, dict.Start+1
	var actions []Action
	if plan := migrate.Reverse(f.WithoutSchemas().Program, f.Source, inside); plan != nil {
		actions = append(actions, d.rewrite("Convert this dict to its Args class", plan))
	}
	for _, style := range []migrate.Style{migrate.Camel, migrate.Snake} {
		o := editorOptions(f)
		o.Keys, o.Rekey = style, true
		plan := migrate.Call(f.WithoutSchemas().Program, f.Source, inside, o)
		if !hasEdits(plan) || slices.ContainsFunc(plan.Files, func(p *migrate.FilePlan) bool { return p.Converted > 0 }) {
			continue // there is nothing to respell, and the plan is for an Args call around the dict
		}
		whole := "Respell the dict keys in this file in " + styleName(style) + checkerNote(f, style)
		if len(d.hints()) > 0 {
			whole += " and convert its Args calls"
		}
		actions = append(actions, d.rewrite("Respell the keys of this dict in "+styleName(style)+checkerNote(f, style), plan), d.rewriteFile(whole, o))
	}
	return actions
}

// rewrite is the action that carries out plan. It is disabled if the plan leaves the code alone.
func (d *Document) rewrite(title string, plan *migrate.Plan) Action {
	if !hasEdits(plan) && len(plan.Skipped) > 0 {
		skip := plan.Skipped[0]
		return Action{Title: title, Kind: ActionRewrite, Disabled: strings.TrimSpace(sentence(skip.Message) + " " + skip.Advice)}
	}
	return Action{Title: title, Kind: ActionRewrite, Changes: func() ([]Change, error) { return changesOf(d.file, plan) }}
}

// rewriteFile plans only when the action is taken.
func (d *Document) rewriteFile(title string, o migrate.Options) Action {
	f := d.file
	return Action{Title: title, Kind: ActionRewrite, Changes: func() ([]Change, error) {
		return changesOf(f, migrate.Document(f.WithoutSchemas().Program, f.Source, o))
	}}
}

// convertCall plans the call whose callee is at that span.
func (d *Document) convertCall(callee text.Span, o migrate.Options) *migrate.Plan {
	return migrate.Call(d.file.WithoutSchemas().Program, d.file.Source, callee.End-1, o)
}

func hasEdits(plan *migrate.Plan) bool { return plan != nil && len(plan.Files) > 0 }

func sameEdits(a, b *migrate.Plan) bool {
	return slices.EqualFunc(a.Files, b.Files, func(x, y *migrate.FilePlan) bool { return slices.Equal(x.Edits, y.Edits) })
}

func (d *Document) convertTitle(callee text.Span, o migrate.Options) string {
	return "Convert " + lastName(d.file, callee) + " to a dict" + styleNote(d.file, o.Keys)
}

// lastName returns what follows the last dot of the code in span.
func lastName(f *workspace.File, span text.Span) string {
	code := f.Text[span.Start:span.End]
	return strings.Trim(code[strings.LastIndexByte(code, '.')+1:], " \t\r\n\\")
}

// styleNote names a key style in a title, unless it is the one that the user expects.
func styleNote(f *workspace.File, style migrate.Style) string {
	if o, refusal := migrateOptions(f); refusal == nil && o.Keys == style {
		return ""
	}
	return " with " + styleName(style) + " keys" + checkerNote(f, style)
}

// checkerNote warns of camelCase where it would stop a deployment.
func checkerNote(f *workspace.File, style migrate.Style) string {
	if checker := f.Project.TypeChecker(); style == migrate.Camel && checker != nil && checker.Enforced {
		return fmt.Sprintf(" (%s will reject them and stop pulumi up)", checker.Name)
	}
	return ""
}

func otherStyle(style migrate.Style) migrate.Style {
	if style == migrate.Snake {
		return migrate.Camel
	}
	return migrate.Snake
}

func styleName(style migrate.Style) string {
	if style == migrate.Snake {
		return "snake_case"
	}
	return "camelCase"
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }
