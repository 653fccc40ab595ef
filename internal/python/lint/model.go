package lint

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// addModelFindings adds what package rules finds in the file. Each program is checked once, for all its files.
func (p *pass) addModelFindings(o Options) {
	type query struct {
		program *model.Program
		keys    migrate.Style
	}
	var results []*rules.Result
	for _, m := range p.r.Models(p.r.Source()) {
		results = append(results, eval.Cached(p.r.Program, query{m, o.Keys}, func() *rules.Result {
			return rules.Check(m, rules.Options{Syntax: spell.Syntax{}, SnakeCase: o.Keys == migrate.Snake, Files: o.Files})
		}))
	}
	for _, f := range rules.In(p.r.Source().Path, results) {
		if !o.enables(f.Rule) || p.isForeseen(f) || p.isUnfinished(f) {
			continue
		}
		spelled := spell.Finding(f)
		if len(spelled.Fixes) > 0 && spelled.Fixes[0].Safe {
			spelled.Fixes[0].Safe = lists.All(f.Fixes[0].Changes, p.goesUnnoticed)
		}
		p.findings = append(p.findings, spelled)
	}
}

// isForeseen reports whether f is a TypeError of a call, after which the program goes on.
func (p *pass) isForeseen(f rules.Finding) bool {
	n := spell.Node(f.At)
	if arg, ok := n.(*syntax.Arg); ok {
		n = arg.Parent()
	}
	call, _ := n.(*syntax.Call)
	raises := f.Rule == rules.UnknownArgument || f.Rule == rules.OutputOnly || f.Rule == rules.MissingRequired
	return raises && call != nil && p.r.Callee(call) != nil && hasFallback(call)
}

// isUnfinished reports whether a half-typed statement makes the value that f is about, or may be about to fill it in.
func (p *pass) isUnfinished(f rules.Finding) bool {
	if len(p.tree.Errors) == 0 {
		return false
	}
	if dict := spell.Expr(f.At); f.Rule == rules.MissingRequired && p.r.IsDict(eval.Literal{Expr: dict}) && len(p.r.Flow(dict).Steps) > 0 {
		return true
	}
	if _, isText := spell.Expr(f.At).(*syntax.Str); !isText && (f.Rule == rules.WrongType || f.Rule == rules.ResourceName) {
		return true // a half-typed call or class may hand the value to the wrong parameter
	}
	return lists.All(f.Related, func(related rules.Related) bool { return related.At.Path == f.At.Path && p.isBroken(related.At.Span) })
}

// goesUnnoticed reports whether a change that keeps the requests is also lost on the rest of the program.
// That is shown only for an entry whose value does nothing, in a dict that is only sent, as an object.
func (p *pass) goesUnnoticed(change rules.Change) bool {
	removal, ok := change.(rules.RemoveEntry)
	if !ok {
		return false
	}
	item := spell.EntryOf(removal.Field).(*syntax.Item)
	dict := item.Parent().(*syntax.Dict)
	_, isConst := item.Value.(*syntax.Const)
	_, isText := p.r.StringValue(item.Value)
	_, hasPlainKey := p.r.StringValue(item.Key)
	isRepeated := slices.ContainsFunc(dict.Items, func(other *syntax.Item) bool {
		key, _ := p.r.StringValue(other.Key)
		return other.Start > item.Start && key == removal.Field.Key
	})
	return (isConst || isText) && hasPlainKey && len(p.r.Flow(dict).Escapes) == 0 && lists.All(p.r.Expected(dict), func(place eval.Sink) bool {
		return place.Translated && place.Type.Object() != nil || isRepeated && !place.Provider
	})
}
