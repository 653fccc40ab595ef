package batch

import (
	"context"
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/engine"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
)

const bug = "; this is a bug in infra-lsp"

// guard runs work, and returns a panic in it as an error.
func guard(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error (%v)"+bug, cause)
		}
	}()
	work()
	return nil
}

// eachFile is each for work on files. A panic is reported, and costs only its file.
func (r *Run) eachFile(activity string, files []*engine.File, work func(i int)) {
	faults := make([]error, len(files))
	r.each(activity, len(files), func(i int) { faults[i] = guard(func() { work(i) }) })
	for i, err := range faults {
		if err != nil {
			r.fail(Place{Path: r.Path(files[i].Source.Path)}, "passed over: %v", err)
		}
	}
}

// planGuarded is migrate.Files without the targets that make it panic, which it enters in faults. Calls
// that are tied to those files stay, as they do for any file that is not being changed.
func planGuarded(p *eval.Program, targets []*eval.Source, options func(*eval.Source) migrate.Options, faults map[*eval.Source]error) *migrate.Plan {
	for len(targets) > 0 {
		var plan *migrate.Plan
		fault := guard(func() { plan = migrate.Files(context.Background(), p, targets, options) })
		if fault == nil {
			return plan
		}
		// The shortest list that still panics ends in a file that has a part in it.
		good, bad := 0, len(targets)
		for good+1 < bad {
			middle := (good + bad) / 2
			if err := guard(func() { migrate.Files(context.Background(), p, targets[:middle], options) }); err != nil {
				bad, fault = middle, err
			} else {
				good = middle
			}
		}
		faults[targets[good]] = fault
		targets = slices.Concat(targets[:good], targets[bad:])
	}
	return &migrate.Plan{}
}
