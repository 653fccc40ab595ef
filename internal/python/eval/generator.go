package eval

import "github.com/infra-lsp/infra-lsp/internal/python/syntax"

// generate calls a generator function.
func (ev *evaluator) generate(o *object, params []set, at syntax.Node) set {
	yields := ev.container(iteratorKind, at, "yields", nil)
	ev.holdResult(o.function, set{yields})
	ev.produce(at, func() { ev.activate(o, params, at, yields) })
	return set{yields}
}

// suspend is what a yield does besides giving a value. The consumer runs, and may never ask for more.
func (ev *evaluator) suspend() {
	at := ev.exits.yields.at
	isTask := ev.task != nil && ev.task.at == at
	if isTask {
		ev.pause()
	}
	if isTask || !ev.isExhausted(at) {
		ev.exits.pauses = append(ev.exits.pauses, ev.save())
	}
}

// joinPauses ends a generator's body in any of the states in which it may be left.
func (ev *evaluator) joinPauses() {
	if pauses := ev.exits.pauses; len(pauses) > 0 {
		ev.join(append(pauses, ev.state)...)
	}
}
