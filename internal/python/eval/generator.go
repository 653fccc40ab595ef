package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// generate calls a generator function.
func (ev *evaluator) generate(o *object, params []set, at syntax.Node) set {
	yields := ev.container(iteratorKind, at, "yields", nil)
	ev.holdResult(o.function, set{yields})
	if _, inCall := at.Parent().(*syntax.Arg); inCall && isConsumedAtOnce(at) {
		ev.activate(o, params, at, yields)
	} else {
		ev.later(at, func() { ev.activate(o, params, at, yields) })
	}
	return set{yields}
}

// suspend is what a yield does besides giving a value. The consumer runs, and may never ask for more.
func (ev *evaluator) suspend() {
	at := ev.exits.yields.at
	isTask := ev.task != nil && ev.task.at == at
	if isTask {
		ev.pause()
	}
	if isTask || !isExhausted(at) {
		ev.exits.pauses = append(ev.exits.pauses, ev.save())
	}
}

// joinPauses ends a generator's body in any of the states in which it may be left.
func (ev *evaluator) joinPauses() {
	if pauses := ev.exits.pauses; len(pauses) > 0 {
		ev.join(append(pauses, ev.state)...)
	}
}

// isExhausted recognises the iterator in list(x) and the like, which takes all of its items and runs nothing between them.
func isExhausted(iterator syntax.Node) bool {
	arg, _ := iterator.Parent().(*syntax.Arg)
	if arg == nil {
		return false
	}
	call, _ := arg.Parent().(*syntax.Call)
	return arg.Stars == 1 || call != nil && slices.Contains(consumers, syntax.LastName(call.Func)) &&
		!slices.Contains([]string{"all", "any", "next"}, syntax.LastName(call.Func))
}
