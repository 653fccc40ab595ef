package promise

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// argsCall finds the calls of a case without the product's help: a case gives no other callee a
// name that ends in Args, unless it marks the line as untouched.
var argsCall = regexp.MustCompile(`\wArgs\)?\s*\(`)

func countCalls(text string) int { return len(argsCall.FindAllStringIndex(text, -1)) }

func TestCases(t *testing.T) {
	t.Parallel()
	monitors := map[string]*monitor{}
	for _, c := range loadCases(t, "cases/*.txtar") {
		if monitors[c.env()] == nil {
			monitors[c.env()] = newMonitor(t, c.env())
		}
		monitor := monitors[c.env()]
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			c.run(t, monitor)
		})
	}
}

func (c *testCase) run(t *testing.T, monitor *monitor) {
	dir := c.files.write(t)
	before := c.recordOriginal(t, monitor, dir)
	original := readFiles(t, dir)
	recordings := map[string]recording{original.String(): before}
	for _, style := range styles {
		t.Run(style, func(t *testing.T) {
			m := migrate(t, c.env(), c.files, append([]string{"--keys", style}, c.settings["flags"]...)...)
			after, known := recordings[m.files.String()]
			if !known {
				after = monitor.record(t, m.dir)
				recordings[m.files.String()] = after
			}
			switch diff, excused := before.diff(after), slices.Contains(c.settings["differs"], style); {
			case diff != "" && !excused:
				t.Errorf("fix changed what the program deploys:\n%s", diff)
			case diff == "" && excused:
				t.Error("the requests are equal, but the case says that they differ")
			}
			c.checkOutcomes(t, style, m)
			c.checkGolden(t, style, m)
			if t.Failed() {
				t.Logf("fix made these changes:\n%s", original.diff(m.files))
			}
		})
	}
}

// recordOriginal runs the case as it was written, which must end as the case says.
func (c *testCase) recordOriginal(t *testing.T, monitor *monitor, dir string) recording {
	t.Helper()
	r := monitor.record(t, dir)
	if want := strings.Join(c.settings["raises"], ""); r.Exception != want {
		t.Fatalf("the case itself raises %q, want %q\n%s", r.Exception, want, r.Traceback)
	}
	return r
}

// checkOutcomes compares the report with the markers, and the rewritten text with the report.
func (c *testCase) checkOutcomes(t *testing.T, style string, m migration) {
	skipped := map[place][]skip{}
	for _, s := range m.Skipped {
		at := place{s.Path, s.Line}
		skipped[at] = append(skipped[at], s)
		if want := c.outcomes(at, style); !slices.Contains(want, s.Reason) && want[0] != anything {
			t.Errorf("%s:%d: left as %s (%s), want %s", s.Path, s.Line, s.Reason, s.Message, strings.Join(want, " or "))
		}
	}
	for path, text := range m.files {
		if !strings.HasSuffix(path, ".py") {
			continue
		}
		least, most := 0, 0
		for i, line := range strings.Split(c.files[path], "\n") {
			at := place{path, i + 1}
			want := c.outcomes(at, style)
			switch {
			case len(skipped[at]) > 0:
				least += min(len(skipped[at]), countCalls(line))
				most += min(len(skipped[at]), countCalls(line))
			case slices.Contains(want, untouched):
				most += countCalls(line)
				if !slices.Contains(want, converted) {
					least += countCalls(line)
				}
			case !slices.Contains(want, converted) && want[0] != anything:
				t.Errorf("%s:%d: not reported, want %s", path, i+1, strings.Join(want, " or "))
			}
		}
		if got := countCalls(text); got < least || got > most {
			t.Errorf("%s: %d calls remain, but the report and the markers account for %d to %d", path, got, least, most)
		}
	}
}

func (c *testCase) checkGolden(t *testing.T, style string, m migration) {
	for path, want := range c.golden[style] {
		if diff := (files{path: want}).diff(files{path: m.files[path]}); diff != "" {
			t.Errorf("the result is not the expected text:\n%s", diff)
		}
	}
}
