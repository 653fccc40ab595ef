package promise

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestRefactorings tries each marked refactoring of testdata/promise/refactorings, which testdata/promise/README.md describes.
func TestRefactorings(t *testing.T) {
	t.Parallel()
	monitor, e := newMonitor(t, "current"), newEditor(t, "current")
	for _, c := range loadCases(t, "refactorings/*.txtar") {
		t.Run(c.name, func(t *testing.T) {
			if len(c.markers) == 0 {
				t.Fatal("the case has no marker")
			}
			programs, labels := []files{c.files}, []string{""}
			if deployed := c.golden["deployed"]; deployed != nil {
				programs, labels = append(programs, c.files.with(deployed)), append(labels, "")
			}
			states := len(programs)
			for _, at := range slices.SortedFunc(maps.Keys(c.markers), func(a, b place) int { return a.line - b.line }) {
				label := fmt.Sprintf("%s:%d", at.path, at.line)
				r, refusal := c.refactoringAt(t, at)
				edited, err := e.apply(c.files, r)
				if err != nil && (refusal == "" || !strings.Contains(err.Error(), refusal)) || err == nil && refusal != "" {
					t.Errorf("%s: got the refusal %v, want %q\n%s", label, err, refusal, c.files.diff(c.files.with(edited)))
				} else if err == nil {
					programs, labels = append(programs, edited), append(labels, label)
				}
			}
			if want := c.golden["after"]; want != nil && len(programs) > states {
				if diff := c.files.with(want).diff(programs[states]); diff != "" {
					t.Errorf("the edit is not the expected one:\n%s", diff)
				}
			}
			runs := monitor.recordAll(t, programs, true)
			for _, state := range runs[:states] {
				if state.Exception != "" {
					t.Fatal(state.Traceback)
				}
				for i := states; i < len(runs); i++ {
					if losses := state.losses(t, runs[i]); losses != nil || runs[0].diff(runs[i]) == "" {
						t.Errorf("%s changes no URN, or harms the stack:\n%s\n%s", labels[i], strings.Join(losses, "\n"), c.files.diff(programs[i]))
					}
				}
			}
		})
	}
}

// with returns f with some of its files replaced.
func (f files) with(replacements files) files {
	all := maps.Clone(f)
	maps.Copy(all, replacements)
	return all
}

// refactoringAt reads a marker. The refusal is a part of the reason that is expected, or "".
func (c *testCase) refactoringAt(t *testing.T, at place) (r refactoring, refusal string) {
	t.Helper()
	request, refusal, _ := strings.Cut(c.markers[at], " ! ")
	words, lines := strings.Fields(request), strings.SplitAfter(c.files[at.path], "\n")
	line := lines[at.line-1]
	r.Path, r.Start = at.path, len(strings.Join(lines[:at.line-1], ""))
	switch {
	case words[0] == "rename" && len(words) == 3 && strings.Contains(line, words[1]):
		r.Start, r.To = r.Start+strings.LastIndex(line, words[1]), words[2]
	case words[0] == "parent":
		r.Start += len(line) - len(strings.TrimLeft(line, " \t"))
		r.End, r.Title = r.Start, setParent
	case words[0] == "extract" && len(words) == 2:
		count, err := strconv.Atoi(words[1])
		must(t, err)
		r.End, r.Title = len(strings.Join(lines[:at.line-1+count], "")), extract
	default:
		t.Fatalf("%s:%d has the bad marker %q", at.path, at.line, request)
	}
	return r, refusal
}
