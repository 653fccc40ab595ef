package promise

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const batchSize = 150

// batch is a set of programs that one run of fix migrates, each as a project of the same repository.
type batch struct {
	monitor  *monitor
	programs []files
	style    string
	rekey    bool
	// These save time: the programs read no output of a resource, and a second run of fix is not tried.
	noOutputs, fixOnce bool
}

// failure is a program that fix has harmed.
type failure struct {
	index             int // in its batch
	program, migrated files
	exception         string // how the program ended before
	problem           string
}

func (f failure) String() string {
	return fmt.Sprintf("%s\n%s\n%s", f.problem, f.program, f.program.diff(f.migrated))
}

var note = regexp.MustCompile(`# note\d+`)

// check migrates the programs, and runs those that changed before and after. total may be nil.
func (b batch) check(t *testing.T, total *tally) []failure {
	t.Helper()
	var changed []failure
	var runs []files
	for i, migrated := range b.migrate(t, total) {
		if program := b.programs[i]; !maps.Equal(program, migrated) {
			changed = append(changed, failure{index: i, program: program, migrated: migrated})
			runs = append(runs, withUnknownCode(program), withUnknownCode(migrated))
		}
	}
	total.add("programs", len(b.programs))
	total.add("changed", len(changed))
	recordings := b.monitor.recordAll(t, runs, !b.noOutputs)
	var failures []failure
	for i, f := range changed {
		before, after := recordings[2*i], recordings[2*i+1]
		if f.exception = before.Exception; f.exception == "" {
			total.add("finished", 1)
		} else {
			total.add("raised "+f.exception, 1)
		}
		if diff := before.diff(after); diff != "" {
			f.problem = fmt.Sprintf("--keys %s changed what the program deploys:\n%s", b.style, diff)
		} else if !slices.Equal(note.FindAllString(f.program.String(), -1), note.FindAllString(f.migrated.String(), -1)) {
			f.problem = fmt.Sprintf("--keys %s lost or moved a comment:", b.style)
		}
		if f.problem != "" {
			failures = append(failures, f)
		}
	}
	return failures
}

// migrate returns each program after fix.
func (b batch) migrate(t *testing.T, total *tally) []files {
	t.Helper()
	repository, after := files{}, make([]files, len(b.programs))
	for i, program := range b.programs {
		repository.add(fmt.Sprint("p", i), program)
		repository[fmt.Sprint("p", i, "/Pulumi.yaml")] = "name: p\nruntime: python\n"
		after[i] = files{}
	}
	run := migrate
	if b.fixOnce {
		run = migrateOnce
	}
	m := run(t, b.monitor.env, repository, "--keys", b.style, fmt.Sprint("--rekey=", b.rekey))
	if !b.rekey { // with it, the report lists dicts among the calls
		total.addReport(b.style, m.report)
	}
	for path, text := range m.files {
		if folder, name, _ := strings.Cut(path, "/"); name != "Pulumi.yaml" {
			i, err := strconv.Atoi(folder[1:])
			must(t, err)
			after[i][name] = text
		}
	}
	return after
}

// tally counts what became of the programs, since a fix that did nothing would pass the comparison.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

// share is the least that one count must be of another.
type share struct {
	part, whole string
	percent     int
}

// newTally returns a tally that is logged, and must have the shares, when the test ends.
func newTally(t *testing.T, shares ...share) *tally {
	c := &tally{counts: map[string]int{}}
	t.Cleanup(func() {
		for _, name := range slices.Sorted(maps.Keys(c.counts)) {
			t.Logf("%7d %s", c.counts[name], name)
		}
		if c.counts["programs"] < 2*batchSize {
			return // too few for a sample
		}
		for _, s := range shares {
			if part, whole := c.counts[s.part], c.counts[s.whole]; part == 0 || part*100 < whole*s.percent {
				t.Errorf("%d %s of %d %s, want at least %d%%", part, s.part, whole, s.whole, s.percent)
			}
		}
	})
	return c
}

func (c *tally) add(name string, n int) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[name] += n
}

func (c *tally) addReport(style string, r report) {
	c.add(style+" converted", r.Converted)
	c.add(style+" calls", r.Converted+len(r.Skipped))
	for _, s := range r.Skipped {
		c.add(style+" left as "+s.Reason, 1)
	}
}
