package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// A repository may hold an application and its tests beside its infrastructure, and they can be much larger.
// So code that nothing is seen to call, and code that has nothing to do with Pulumi, gets a number of steps
// each time that it is entered. A call past that is not followed: its arguments escape, and its result may be anything.
const (
	hypotheticalAllowance = 60_000
	// A file that imports Pulumi itself may deploy a whole stack from one function.
	pulumiShare    = 8
	plainAllowance = 30_000
	// Once a job has spent hypotheticalTotal on code that nothing calls, it follows no more calls from such code.
	hypotheticalTotal = 300_000
	// Tests get this fraction of both.
	testShare = 6
	// previewSteps is what a preview spends on all such code, and on a program besides the open file.
	previewSteps = 10_000
)

// policy is how much a job spends on code that may deploy nothing.
type policy struct {
	each, total int // on code that nothing calls: each time that it is entered, and in all
	top         int // on the top level of the job's own file; 0 leaves that to the budget
	// lenient says that a call which is not followed blocks no rewrite, and is not reported.
	lenient bool
	// test says that the job's framework calls the functions of tests alone, whatever else it is handed.
	test bool
}

func (p *Program) policyOf(s *index.Source) policy {
	switch {
	case p.preview != nil:
		return policy{each: previewSteps, total: previewSteps, lenient: true, test: isTest(s.Path)}
	case isTest(s.Path): // it deploys nothing
		total := hypotheticalTotal / testShare
		return policy{each: hypotheticalAllowance / testShare, total: total, top: total, lenient: true, test: true}
	case p.imports.UsesPulumi(s.Path):
		return policy{each: hypotheticalAllowance * pulumiShare, total: hypotheticalTotal + hypotheticalAllowance*pulumiShare}
	}
	return policy{each: hypotheticalAllowance, total: hypotheticalTotal}
}

// isTest recognises a file that pytest would collect.
func isTest(path string) bool {
	name := filepath.Base(path)
	return strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test.py") || name == "conftest.py"
}

// mayCallUnseen reports whether code of f, which may be nil, is run although nothing is seen to call it.
func (ev *evaluator) mayCallUnseen(f *file) bool {
	return !ev.policy.test || f != nil && isTest(f.source.Path)
}

func (ev *evaluator) allowHypothetical() {
	ev.allow(max(1, min(ev.policy.each, ev.policy.total-ev.hypotheticalSteps)))
}

func (ev *evaluator) allow(steps int) {
	if ev.region != nil {
		return // its passes must all do the same
	}
	if !ev.frame.file.reachesPulumi {
		steps = min(steps, plainAllowance)
	}
	if ev.allowance == 0 || ev.steps+steps < ev.allowance {
		ev.allowance = ev.steps + steps
	}
}

// isPastAllowance reports whether a call is not to be followed. The first None that a parameter gets is
// followed even so, since nothing else would show that to the Args calls which it reaches.
func (ev *evaluator) isPastAllowance(f *function, params []set) bool {
	if ev.allowance == 0 || ev.steps <= ev.allowance || ev.root {
		return false
	}
	past := true
	for i, p := range syntax.ParamsOf(f.def) {
		if !ev.policy.lenient && !ev.silent && ev.floor == 0 && f.frame.file.reachesPulumi && slices.ContainsFunc(params[i], isNone) && !ev.gotNone[p] {
			ev.gotNone[p], past = true, false
		}
	}
	return past
}

// skipCall stands for a call that is not followed.
func (ev *evaluator) skipCall(f *function, params []set, at syntax.Node, yields *object) set {
	anything := unknown
	if !ev.policy.lenient {
		ev.escapeAs(slices.Concat(params...), Use{UseLimit, at})
		anything = ev.blurred(none(at), at)
		if ev.unchecked == nil && !ev.silent && ev.escaping == 0 && ev.floor == 0 && ev.program.imports.UsesPulumi(f.frame.file.source.Path) {
			ev.unchecked = at
		}
	}
	if yields != nil {
		ev.push(yields, anyNumberOf(anything))
	}
	return anything
}

// reachesPulumi reports whether s imports pulumi or an SDK, at any remove.
func (p *Program) reachesPulumi(s *index.Source) bool { return p.imports.ReachesPulumi(s.Path) }
