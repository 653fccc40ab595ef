package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// siteKey names one entry of a model, however many passes over a loop come by it.
type siteKey struct {
	at           syntax.Node
	context      *callPath
	callee       any
	hypothetical bool
}

// stepsPerSite weighs an entry of a model, which is kept, against the work of an expression.
const stepsPerSite = 30

// siteOf returns the entry of one of the model's lists for the running call, or nil if that is not to be recorded.
func siteOf[T any](ev *evaluator, at syntax.Node, callee any, list func(*model.Program) *[]*T) *T {
	if ev.silent || ev.floor != 0 {
		return nil
	}
	ev.steps += stepsPerSite
	key := siteKey{at, ev.context, callee, ev.hypothetical}
	entry, known := ev.sites[key].(*T)
	if known && ev.dead > 0 {
		return nil
	}
	if !known {
		entry = new(T)
		all := list(ev.model())
		ev.sites[key], *all = entry, append(*all, entry)
	}
	return entry
}

// model returns the model that the running code belongs in.
func (ev *evaluator) model() *model.Program {
	if ev.hypothetical {
		return ev.result.partial
	}
	return ev.result.model
}

// maxCallers is how many of the innermost calls a Site lists.
const maxCallers = 32

func (ev *evaluator) site(at syntax.Node) model.Site {
	s := model.Site{
		At: ev.calleeLocation(at), When: ev.publicCondition(ev.when), Repeated: ev.repeated, Deferred: ev.deferredBy,
		Unreached: ev.dead > 0, Merged: ev.region != nil, Lazy: ev.task != nil, Tried: ev.tries > 0, AfterExit: ev.exited,
	}
	for c := ev.context; c != nil && len(s.Callers) < maxCallers; c = c.outer {
		if c.callee != nil {
			s.Callers = append(s.Callers, ev.calleeLocation(c.at))
		}
	}
	slices.Reverse(s.Callers)
	return s
}

func (ev *evaluator) calleeLocation(at syntax.Node) model.Location {
	location := ev.locate(at)
	if c, ok := at.(*syntax.Call); ok {
		location.Span = c.Func.Range()
	}
	return location
}

func (ev *evaluator) locate(n syntax.Node) model.Location {
	f := ev.fileAt(n)
	if f == nil {
		return model.Location{}
	}
	if arg, ok := n.(*syntax.Arg); ok && arg.Keyword.Text != "" {
		return model.Location{Path: f.source.Path, Span: arg.Keyword.Span, Node: n}
	}
	return model.Location{Path: f.source.Path, Span: n.Range(), Node: n}
}
