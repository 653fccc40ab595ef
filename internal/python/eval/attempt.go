package eval

import (
	"path/filepath"
	"runtime"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// mode says what an attempt at a job gives up in order to finish. Each is tried once the one before it has been aborted.
type mode uint8

const (
	exact         mode = iota
	merging            // all of the job is one region
	skippingPlain      // besides, no function is followed whose file has nothing to do with Pulumi
)

// maxExactAttempts bounds how often a job starts over for calls that should not have been postponed.
const maxExactAttempts = 3

// running admits one job for each core, since a job holds much memory until it ends. A job waits for no other.
var running = make(chan struct{}, runtime.GOMAXPROCS(0))

// evaluate does a job.
func (p *Program) evaluate(j job) *evaluation {
	if j.kind == giveUp {
		return p.givenUp(j, nil, 0)
	}
	running <- struct{}{}
	defer func() { <-running }()
	var timely []postponedKey
	var first abort // of the last exact attempt
	steps := 0
	for m, tries := exact, 1; m <= skippingPlain; tries++ {
		result, stopped := p.attempt(j, m, timely)
		steps += result.steps
		switch result.steps = steps; {
		// The program of an application may have nothing for a rule to judge, however it is evaluated.
		case stopped == nil && (m == exact || isEmpty(result.model) && isEmpty(result.partial)):
			return result
		case stopped == nil:
			result.model.Limit, result.model.Unordered = p.limitAt(j, first.at), !first.exhausted
			return result
		case p.ctx.Err() != nil:
			return p.givenUp(j, stopped.at, steps)
		case m != exact:
			m++
		case stopped.untimely != nil && tries < maxExactAttempts:
			timely = append(timely, stopped.untimely...)
		default:
			m, first, timely = merging, *stopped, nil
		}
	}
	return p.givenUp(j, first.at, steps)
}

// givenUp returns the result of a job of which nothing is known. at may be nil.
func (p *Program) givenUp(j job, at syntax.Node, steps int) *evaluation {
	e := newEvaluation(j)
	e.model.Limit = p.limitAt(j, at)
	e.gaveUp, e.steps = e.model.Limit.Node.(syntax.Node), steps
	return e
}

// limitAt returns the place of a node, or for nil that of the job's file.
func (p *Program) limitAt(j job, at syntax.Node) *model.Location {
	if at == nil || p.SourceOf(at) == nil {
		at = j.source.Tree
	}
	return &model.Location{Path: p.SourceOf(at).Path, Span: at.Range(), Node: at}
}

func newEvaluation(j job) *evaluation {
	e := &evaluation{model: &model.Program{Entry: j.source.Path}, partial: &model.Program{Entry: j.source.Path, Partial: true}}
	e.model.Test = isTest(j.source.Path) || slices.ContainsFunc(j.source.Calls(), func(c *syntax.Call) bool { return syntax.LastName(c.Func) == "set_mocks" })
	e.partial.Test = e.model.Test
	if imports.IsMain(j.source.Path) {
		e.model.Dir = filepath.Dir(j.source.Path)
	}
	return e
}

// attempt evaluates a job once. Of one that is aborted, the result has only the steps.
func (p *Program) attempt(j job, m mode, timely []postponedKey) (result *evaluation, stopped *abort) {
	root := &version{}
	ev := &evaluator{
		program: p, job: j, mode: m, policy: p.policyOf(j.source), skipped: map[syntax.Node]bool{}, gotNone: map[*syntax.Param]bool{}, state: state{at: root}, loaded: root, budget: baseSteps, rounds: 1, result: newEvaluation(j),
		byTree: map[uint32]*file{}, modules: map[string]*cell{}, called: map[syntax.Node]bool{}, contexts: map[callPath]*callPath{},
		classes: map[*syntax.ClassDef]*class{}, keyStores: map[string]int32{}, sites: map[siteKey]any{}, outsideCalls: map[outsideCall]*cell{},
		patches: map[catalog.Member]syntax.Node{}, stackTransformations: &cell{}, looseTransformations: &cell{},
	}
	ev.matters, ev.timely = map[postponedKey]bool{}, timely
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abort:
			result, stopped = &evaluation{steps: ev.steps}, &cause
		default:
			panic(cause)
		}
	}()
	ev.frame, ev.exits = &frame{file: ev.fileOf(j.source)}, &exits{}
	ev.outside, _ = ev.allocate(libraryKind, Unknown{}, j.source.Tree)
	if j.traced != nil {
		ev.fileOf(p.SourceOf(j.traced))
		ev.tracer = ev.container(tracerKind, j.traced, "traced", nil)
	}
	if m != exact {
		ev.summarize(j.source.Tree, true, ev.run)
	} else {
		ev.run()
	}
	if ev.untimely != nil {
		panic(abort{at: ev.untimely[0][0], untimely: ev.untimely})
	}
	ev.result.steps = ev.steps
	if ev.finish(); ev.unchecked != nil && p.preview == nil {
		ev.result.model.Limit = new(ev.locate(ev.unchecked))
	}
	return ev.result, nil
}
