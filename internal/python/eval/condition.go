package eval

import (
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// condition is the outcomes of the tests on the way to a state. The nil condition always holds.
type condition struct {
	test         syntax.Node
	outer, other *condition // other is the opposite outcome, or nil
	depth        int
	// share is the part of outer's paths that it covers, counting each outcome as a half. Shares that
	// add up to one leave no path out.
	share                      float64
	outcome, inexact, required bool
	loop                       bool // see model.Condition
	public                     *model.Condition
}

func (c *condition) level() int {
	if c == nil {
		return 0
	}
	return c.depth
}

// split returns the two outcomes of a test under c.
func (c *condition) split(test syntax.Node) (yes, no *condition) {
	both := &[2]condition{}
	for i := range both {
		both[i] = condition{test: test, outer: c, other: &both[1-i], depth: c.level() + 1, share: 0.5, outcome: i == 0}
	}
	return &both[0], &both[1]
}

// sometimes returns a condition that holds on some of the paths under c.
func (c *condition) sometimes(test syntax.Node) *condition {
	return &condition{test: test, outer: c, depth: c.level() + 1, share: 0.5, inexact: true}
}

// raises notes that the program ends where c holds, so that what follows needs no condition.
func (c *condition) raises() {
	if c != nil && c.other != nil {
		if c.other.required, c.other.share = true, 1; c.other.public != nil {
			c.other.public.Required = true
		}
	}
}

// repeats notes that c is the condition of a round of a loop, after which another may follow.
func (c *condition) repeats() {
	if c.loop = true; c.public != nil {
		c.public.Loop = true
	}
}

// either returns the condition of a state that is reached under any of whens.
func either(whens []*condition) *condition {
	common := whens[0]
	for _, c := range whens[1:] {
		for c != common {
			if c.level() >= common.level() {
				c = c.outer
			} else {
				common = common.outer
			}
		}
	}
	total, test := 0.0, syntax.Node(nil)
	for _, c := range whens {
		share := 1.0
		for ; c != common; c = c.outer {
			share, test = share*c.share, c.test
		}
		total += share
	}
	if total >= 1 {
		return common
	}
	some := common.sometimes(test)
	some.share = total
	return some
}

func (ev *evaluator) publicCondition(c *condition) *model.Condition {
	if c == nil {
		return nil
	}
	if c.public == nil {
		c.public = &model.Condition{
			Test: ev.locate(c.test), Outcome: c.outcome, Inexact: c.inexact, Loop: c.loop, Required: c.required, Outer: ev.publicCondition(c.outer),
		}
	}
	return c.public
}
