//go:build linux

package main

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// taking returns a contender whose samples take these times, and which then fails with err.
func taking(tool string, err error, times ...time.Duration) contender {
	return contender{tool, func(n int) (usage, error) {
		if n == len(times) {
			return usage{}, err
		}
		return usage{wall: times[n], memory: 1e6}, nil
	}}
}

func TestFailedPeerIsShown(t *testing.T) {
	b := &bench{report: report{suite: "fix"}}
	c := comparison{"work", b.race(effort{3, 3, 0},
		taking(product, nil, 9*time.Second, time.Second, 2*time.Second),
		taking("wrong", fmt.Errorf("%w: /home/someone", errWrong), time.Millisecond),
		taking("hung", context.DeadlineExceeded),
		taking("slow", nil, 6*time.Second, 6*time.Second, 6*time.Second))}
	b.section("Title", "", costColumns("Work")...).addCosts(c)
	page := b.page("", "")
	for _, want := range []string{
		"| work | infra-lsp | 2.00 s |", "| wrong | wrong answer |", "| hung | timed out |",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q:\n%s", want, page)
		}
	}
	if strings.Contains(page, "/home") {
		t.Error("the page shows a path from a tool's message")
	}
	if err := xml.Unmarshal([]byte(chart([]comparison{c})), new(struct{})); err != nil {
		t.Errorf("the chart is not XML: %v", err)
	}
}

func TestPartialRunKeepsOtherSections(t *testing.T) {
	run := func(old, title string, suites ...string) string {
		var r report
		for _, r.suite = range suites {
			r.section(title+" "+r.suite, "", "Work")
		}
		return r.page(old, "")
	}
	first := run("", "Old", "start", "fix", "data")
	if got, want := run(first, "New", "fix"), strings.Replace(first, "Old fix", "New fix", 1); got != want || got == first {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSlowToolGetsFewerRuns(t *testing.T) {
	all := new(bench).race(effort{1, 3, time.Second},
		taking("quick", nil, 1, 1, 1), taking("slow", errors.New("asked again"), time.Minute))
	if len(all[0].samples) != 3 || len(all[1].samples) != 1 || all[1].err != nil {
		t.Errorf("got %+v", all)
	}
}

func TestPercentile(t *testing.T) {
	var s series
	for n := range 300 {
		s.samples = append(s.samples, usage{wall: time.Duration(300 - n)})
	}
	if median, tail := s.median().wall, s.percentile(99).wall; median != 150 || tail != 297 {
		t.Errorf("got %d and %d, want 150 and 297", median, tail)
	}
}

func TestAnswersAreChecked(t *testing.T) {
	const fault = `{"kind": "full", "items": [{"severity": 1, "range": {"start": {"line": 3}}}]}`
	for _, c := range []struct {
		q      question
		answer string
		right  bool
	}{
		{completes(0, 0, "size"), `{"items": [{"label": "size"}]}`, true},
		{completes(0, 0, "size"), `[{"label": "size="}]`, true},
		{completes(0, 0, "size"), `{"items": [{"label": "sizes"}]}`, false},
		{completes(0, 0, "size"), `null`, false},
		{describes(0, 0, "a_b"), `{"contents": {"value": "a\\_b: int"}}`, true},
		{describes(0, 0, "a_b"), `null`, false},
		{faults(3, true), fault, true},
		{faults(3, false), fault, false},
		{faults(4, true), fault, false},
		{faults(3, false), `null`, false},
	} {
		if got := c.q.right([]byte(c.answer)); got != c.right {
			t.Errorf("%s: %s is taken for right: %t", c.q.method, c.answer, got)
		}
	}
}

func TestGeneratedProjects(t *testing.T) {
	for _, shape := range shapes {
		w, calls := shape.generate(50), 0
		for name, text := range w.files {
			calls += strings.Count(text, "Args(")
			if faults := syntax.Parse(text).Errors; len(faults) > 0 {
				t.Errorf("%s: %s: %v", shape.unit, name, faults[0])
			}
		}
		if calls != w.calls {
			t.Errorf("%s: there are %d Args calls, want %d", shape.unit, calls, w.calls)
		}
	}
}
