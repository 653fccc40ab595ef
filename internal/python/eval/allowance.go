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

func (ev *evaluator) allowHypothetical() {
	each, total := hypotheticalAllowance, hypotheticalTotal
	if ev.program.preview != nil {
		each, total = previewSteps, previewSteps
	} else if isTest(ev.job.source) {
		each, total = each/testShare, total/testShare
	} else if ev.program.imports.UsesPulumi(ev.job.source.Path) {
		each, total = each*pulumiShare, total+each*pulumiShare
	}
	ev.allow(max(1, min(each, total-ev.hypotheticalSteps)))
}

// isTest recognises a file that pytest would collect.
func isTest(s *index.Source) bool {
	name := filepath.Base(s.Path)
	return strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test.py") || name == "conftest.py"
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

// skipCall stands for a call that is not followed. A test deploys nothing, so there it blocks no rewrite.
func (ev *evaluator) skipCall(f *function, params []set, at syntax.Node, yields *object) set {
	anything := unknown
	if !isTest(ev.job.source) && ev.program.preview == nil {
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
