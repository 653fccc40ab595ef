package cli

import (
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/infra-lsp/infra-lsp/internal/service"
	"github.com/infra-lsp/infra-lsp/internal/terminal"
)

// Change is a file's edits on their way to the disk.
type Change struct {
	service.Change

	Text string // the edited text; set by prepare
	Data []byte // Text in the file's encoding; set by prepare
	err  error
}

// prepare applies the edits in memory and parses the results. It returns the changes that are fit to
// write, in their order, and reports the others.
func (r *Run) prepare(changes []*Change) []*Change {
	r.each("Verifying", len(changes), func(i int) {
		c := changes[i]
		if err := service.Guard(func() { c.err = c.prepare() }); err != nil {
			c.err = err
		}
	})
	return r.succeeded(changes)
}

func (c *Change) prepare() (err error) {
	if c.Text, err = c.Apply(); err == nil {
		c.Data, err = c.File.Form.Encode(c.Text)
	}
	return err
}

var errInterrupted = errors.New("interrupted")

// write replaces the files of prepared changes. It returns the changes that were written, and reports the
// others. A signal to stop takes effect between groups.
func (r *Run) write(changes []*Change) []*Change {
	if len(changes) == 0 {
		return nil
	}
	stop := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) {
			signal.Notify(stop, s)
		}
	}
	defer signal.Stop(stop)
	return r.writeWith(changes, writer{rename: os.Rename}, func() bool { return len(stop) > 0 })
}

// writers is how many groups are written at once. Replacing a file mostly waits for the disk.
const writers = 16

func (r *Run) writeWith(changes []*Change, w writer, interrupted func() bool) []*Change {
	groups := grouped(changes)
	r.eachOn(writers, "Writing", len(groups), func(i int) {
		if !interrupted() {
			w.replace(groups[i])
			return
		}
		for _, c := range groups[i] {
			c.err = errInterrupted
		}
	})
	started := slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool { return errors.Is(c.err, errInterrupted) })
	if left := len(changes) - len(started); left > 0 {
		r.fail(Place{}, "interrupted with %s still to write; each file is whole, so run the command again to finish", terminal.Count(left, "file"))
	}
	return r.succeeded(started)
}

func grouped(changes []*Change) (groups [][]*Change) {
	index := map[int]int{}
	for _, c := range changes {
		if at, ok := index[c.Group]; ok && c.Group != 0 {
			groups[at] = append(groups[at], c)
		} else {
			index[c.Group] = len(groups)
			groups = append(groups, []*Change{c})
		}
	}
	return groups
}

// succeeded reports the changes that failed and those tied to them, and returns the rest.
func (r *Run) succeeded(changes []*Change) (rest []*Change) {
	failed := map[int]*Change{}
	for _, c := range changes {
		if c.err != nil && c.Group != 0 {
			failed[c.Group] = c
		}
	}
	for _, c := range changes {
		if c.err == nil && failed[c.Group] == nil {
			rest = append(rest, c)
			continue
		}
		at := Place{Path: r.Path(c.File.Path)}
		if _, stuck := errors.AsType[*restoreError](c.err); stuck {
			r.fail(at, "%v", c.err)
		} else if c.err != nil {
			r.fail(at, "not changed: %v", c.err)
		} else {
			r.fail(at, "not changed: it must change together with %s", r.Path(failed[c.Group].File.Path))
		}
	}
	return rest
}
