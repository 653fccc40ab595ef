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
	plainAllowance        = 30_000
	// Once code that nothing calls has spent plainTotal in such files, it gets enough for a small helper alone.
	plainTotal     = 60_000
	plainRemainder = 2_000
	// Once a job has spent hypotheticalTotal on code that nothing calls, it follows no more calls from such code.
	hypotheticalTotal = 180_000
	// A function in a file that imports Pulumi may deploy a whole stack. It has steps of its own, so that the code
	// around it cannot use them up.
	deployingAllowance = 480_000
	deployingTotal     = 600_000
	testAllowance      = 10_000
	testTotal          = 50_000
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
		return policy{each: testAllowance, total: testTotal, top: testTotal, lenient: true, test: true}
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

// allowPlain bounds a call into a file that has nothing to do with Pulumi. The function that it returns counts the steps.
func (ev *evaluator) allowPlain() (end func()) {
	if !ev.hypothetical {
		ev.allow(plainAllowance)
		return func() {}
	}
	start := ev.steps
	ev.allow(max(plainRemainder, plainTotal-ev.plainSteps))
	return func() { ev.plainSteps += ev.steps - start }
}

// entersPulumi reports whether a call of f leads from code with a small allowance into a file that imports Pulumi.
func (ev *evaluator) entersPulumi(f *function) bool {
	return ev.allowance != 0 && !ev.deploying && f.frame.file.usesPulumi && !ev.policy.lenient && ev.region == nil && ev.deployingSteps < deployingTotal
}

// allowDeploying gives such a call its own allowance, until the function that it returns is called.
func (ev *evaluator) allowDeploying() (end func()) {
	outer, start := ev.allowance, ev.steps
	ev.allowance, ev.deploying = start+min(deployingAllowance, deployingTotal-ev.deployingSteps), true
	return func() {
		spent := ev.steps - start
		ev.allowance, ev.deploying, ev.deployingSteps = outer+spent, false, ev.deployingSteps+spent
	}
}

// isPastAllowance reports whether a call is not to be followed. The first None that a parameter gets is
// followed even so, since nothing else would show that to the Args calls which it reaches.
func (ev *evaluator) isPastAllowance(f *function, params []set) bool {
	if ev.allowance == 0 || ev.steps <= ev.allowance || ev.root || ev.entersPulumi(f) {
		return false
	}
	past := true
	for i, p := range syntax.ParamsOf(f.def) {
		if !ev.policy.lenient && !ev.silent && ev.floor == 0 && f.frame.file.reachesPulumi && !ev.gotNone[p] &&
			slices.ContainsFunc(params[i], func(v Value) bool { return isNone(v) && !ev.skipped[NoneOrigin(v)] }) {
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
		if anything = ev.blurred(none(at), at); !ev.skipped[at] && ev.fileAt(at) != nil {
			l := ev.fileAt(at).log
			ev.skipped[at], l.skipped = true, append(l.skipped, at)
		}
		if ev.unchecked == nil && !ev.silent && ev.escaping == 0 && ev.floor == 0 && f.frame.file.usesPulumi {
			ev.unchecked = at
		}
	}
	if yields != nil {
		ev.push(yields, anyNumberOf(anything))
	}
	return anything
}

// callBack stands for the calls that a function which is not followed may make of what it is given, and of the
// methods of that. It may pass None.
func (ev *evaluator) callBack(given set, at syntax.Node) {
	u := Use{UseUnknown, at}
	for _, v := range given {
		switch o, _ := v.(*object); {
		case isUserFunc(v):
			ev.callFromOutside(v, u, none(at))
		case o == nil:
		case o.kind <= dictKind:
			ev.callBack(filter(ev.contents(o), isUserFunc), at)
		case o.kind == instanceKind && o.class != nil:
			ev.eachMethod(o, func(name string, method *object) {
				if method.kind == functionKind && method.file.reachesPulumi && !isConstructor(name) {
					ev.callBack(ev.bindTo(method, o, name, at), at)
				}
			})
		}
	}
}

// skippedStores returns the None that a call which is not followed may have stored in o, which is open.
func (ev *evaluator) skippedStores(o *object) set {
	if o.escapedBy.Kind == UseLimit {
		return none(o.escapedBy.Node)
	}
	return nil
}

// reachesPulumi reports whether s imports pulumi or an SDK, at any remove.
func (p *Program) reachesPulumi(s *index.Source) bool { return p.imports.ReachesPulumi(s.Path) }

// IsUnfollowed reports whether n is a call that some evaluation has not followed, so that its result may be anything.
func (r *Resolver) IsUnfollowed(n syntax.Node) bool {
	return slices.ContainsFunc(r.factsOf(r.SourceOf(n)).logs, func(l *log) bool { return slices.Contains(l.skipped, n) })
}
