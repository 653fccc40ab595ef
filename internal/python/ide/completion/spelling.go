package completion

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/ide/lookup"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func spell(p *catalog.Property, snake bool) string {
	if snake {
		return p.Name
	}
	return p.Wire
}

// snakeIn reports whether the keys of a dict at e are to be written in snake_case: never where they
// would be sent untranslated, else as in the dicts around it, as its annotation demands, or as configured.
func (q *request) snakeIn(e syntax.Expr) bool {
	if q.isSpread(e) {
		return true
	}
	if slices.ContainsFunc(q.Expected(e), func(p eval.Sink) bool { return !p.Translated && !p.Annotation }) {
		return false
	}
	for n := syntax.Node(e); n != nil; n = n.Parent() {
		if dict, ok := n.(syntax.Expr); ok && q.isDict(dict) && !q.isSpread(dict) {
			if lead := q.snakeLead(dict); lead != 0 {
				return lead > 0
			}
		}
	}
	return q.SnakeKeys || q.hasTypedDict(e)
}

// isSpread reports whether e is a dict whose keys become keywords.
func (q *request) isSpread(e syntax.Expr) bool {
	return slices.ContainsFunc(q.Expected(e), func(p eval.Sink) bool { return p.Keywords })
}

func (q *request) isDict(e syntax.Expr) bool {
	if call, ok := e.(*syntax.Call); ok {
		return lookup.IsDictCall(q.Resolver, call)
	}
	_, ok := e.(*syntax.Dict)
	return ok
}

// snakeLead returns how many more of a dict's keys are in snake_case than in camelCase.
func (q *request) snakeLead(dict syntax.Expr) (lead int) {
	fields := lookup.Keys(q.Resolver, dict)
	for _, key := range lookup.KeysIn(q.Resolver, dict) {
		switch f, ok := fields.ByKey(key); {
		case !ok || f.Name == f.Wire:
		case key == f.Name:
			lead++
		default:
			lead--
		}
	}
	return lead
}

// hasTypedDict reports whether e passes through an annotation with an SDK's TypedDict, whose keys are snake_case.
func (q *request) hasTypedDict(e syntax.Expr) bool {
	for _, flowStep := range q.Flow(e).Steps {
		for _, annotation := range q.Annotations(flowStep.Storage) {
			for _, mention := range q.TypeReferences(annotation) {
				member, _ := mention.Value.(eval.Member)
				if _, isTypedDict := member.Member.(*catalog.TypedDict); isTypedDict {
					return true
				}
			}
		}
	}
	return false
}

// translates reports whether snake_case keys in the arguments of a call are certain to be sent as wire names.
func translates(callee *eval.Callee) bool {
	if callee == nil {
		return false
	}
	resource, ok := callee.Member.(*catalog.Resource)
	return ok && !resource.Provider
}
