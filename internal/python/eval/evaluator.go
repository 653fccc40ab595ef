package eval

import (
	"cmp"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// evaluator runs one program on abstract values, on one goroutine.
type evaluator struct {
	program *Program
	job     job
	policy  policy
	mode    mode
	result  *evaluation

	state
	place
	loaded    *version // the version that the cells are in
	clock     int32
	spare     []version
	chunk     int
	redo      []*version
	joins     int32
	differing []joined
	touched   []int32
	walks     int32

	steps, nextPoll, budget int
	activations, typeTests  int // how many have been evaluated
	depth, rounds           int

	loop      *loop
	summaries *summaries // set while a fixed point is sought
	region    *region
	scheduler
	postponement
	savedAt, triedAt int32 // when a state was last saved or restored, and when the innermost try began
	tries            int
	exited           bool // the program may have ended with success by now
	outermostTry     int32
	mergedAt         int32         // the last call in a region whose function did not run for it, so that its stores have ended no fact
	computedFactAt   int32         // see anyChange
	stores           []storeRecord // those made under a try
	owners           set           // what the attribute, item or get that was evaluated last was read from

	order         []*file
	byTree        map[uint32]*file
	modules       map[string]*cell
	main          *object
	called        map[syntax.Node]bool
	skipped       map[syntax.Node]bool   // the calls that are not followed
	gotNone       map[*syntax.Param]bool // see isPastAllowance
	outsideCalls  map[outsideCall]*cell
	contexts      map[callPath]*callPath
	classes       map[*syntax.ClassDef]*class
	keyStoreCount int
	keyStores     map[string]int32
	outside       *object // what the program stores into unknown values
	tracer        *object

	containers, instances             []*object
	hypotheticalSteps, deployingSteps int
	plainSteps                        int
	topLevel, closures                []*object // functions
	reads                             []deepRead
	sdkCalls                          []*sdkCall
	sites                             map[siteKey]any
	earlyReads                        []earlyRead
	declarations                      []declaration
	patches                           map[catalog.Member]syntax.Node
	unchecked                         syntax.Node // the first place where a bound has kept code that uses Pulumi from being followed
	unfollowed                        syntax.Node // an import at run time that may load too many files to evaluate
	patchedCore                       syntax.Node
	transformedAt                     int32 // when a transformation was last called
	transformKeptNone                 bool  // a transformation has stored one in what is not its own, even in a dead branch
	// stackTransformations apply to every resource, and looseTransformations to those with unknown options.
	stackTransformations, looseTransformations *cell
}

// place is where the evaluation is, besides the state of the store. A task keeps it for later.
type place struct {
	frame      *frame
	exits      *exits
	context    *callPath
	deferredBy *model.Location // the apply whose callback is running
	within     *resource
	// repeated says that a loop of unknown length, or unknown code, may come here any number of times.
	repeated bool
	// hypothetical marks code that nothing calls, and silent code that runs only to prepare values for it.
	hypothetical, silent bool
	// floor is the time from which objects are made by hypothetical code alone, and their uses do not count; or 0.
	floor        int32
	transforming bool
	root         bool // the next call is followed whatever the allowance
	// allowance is the step from which calls are no longer followed, or 0.
	allowance  int
	deploying  bool // the allowance is that of allowDeploying
	decorating bool // an unknown decorator is being called
	ambiguity  int  // how many calls are running that have several possible functions
	reentries  int  // how many calls are running of functions that were running already
	escaping   int  // how many functions that unknown code calls are running
}

// callPath is the calls that are running, with the rounds of the loops that are unrolled on it. Equal ones are one pointer.
type callPath struct {
	outer  *callPath
	at     syntax.Node
	callee *object // nil for a round
	round  int
}

// enter returns the context one call or one round further in.
func (ev *evaluator) enter(at syntax.Node, callee *object, round int) *callPath {
	if ev.region != nil {
		return ev.context
	}
	key := callPath{ev.context, at, callee, round}
	c := ev.contexts[key]
	if c == nil {
		c = new(key)
		ev.contexts[key] = c
	}
	return c
}

// The bounds on an evaluation. A step is about the work of one expression. Past its budget a
// job is tried again in the next mode.
const (
	baseSteps    = 1_000_000
	stepsPerNode = 8
	stepsPerCall = 16      // besides those of its body, for the call path that is kept
	maxDepth     = 100_000 // of nested expressions and statements, which the Go stack must hold
	pollEvery    = 4096
)

// abort ends an evaluation, by a panic.
type abort struct {
	at        syntax.Node
	exhausted bool           // it has reached a bound on its size; otherwise it cannot put what it has seen in order
	untimely  []postponedKey // the calls that should not have been postponed, if that is why
}

// step counts the work on n.
func (ev *evaluator) step(n syntax.Node) {
	if ev.steps++; ev.steps >= ev.nextPoll || ev.depth > maxDepth {
		ev.nextPoll = ev.steps + pollEvery
		if ev.program.ctx.Err() != nil || ev.steps > ev.budget || ev.depth > maxDepth {
			panic(abort{at: n, exhausted: true})
		}
	}
}

func (ev *evaluator) run() set {
	outer, kind := ev.place, ev.job.kind
	defer func() { ev.place = outer }()
	ev.silent = kind == runUnused || kind == runExported
	ev.hypothetical = ev.silent
	m := ev.importFile(ev.job.source)[0].(*object)
	ev.frame.shared = m
	ev.job.deployment.noteEnd(ev)
	ev.runTasks()
	ev.silent, ev.when, ev.dead = false, nil, 0
	switch kind {
	case runExported:
		ev.export(m)
	case runUnused:
		ev.runUnused(m, ev.program.calledIn(ev.job.source))
	case runWhole:
		ev.runUnused(m, nil)
	}
	ev.runLeftovers()
	ev.runTasks()
	return nil
}

// missing is the value of a name, an attribute or a key that is not there. The program raises, and Unknown
// lets the evaluation go on. Code that is evaluated again may find it then, and gets Unknown only in the end.
func (ev *evaluator) missing() set {
	var r *retry
	switch {
	case ev.region != nil:
		r = &ev.region.retry
	case ev.task != nil && ev.dead == 0:
		r = &cmp.Or(ev.again, ev.task).retry
	}
	if r == nil || r.last {
		return unknown
	}
	r.missed = true
	return nil
}

// retry says that code has found something missing, and that it will not be evaluated in the hope of finding it again.
type retry struct{ missed, last bool }

func (ev *evaluator) orMissing(s set) set {
	if len(s) == 0 {
		return ev.missing()
	}
	return s
}
