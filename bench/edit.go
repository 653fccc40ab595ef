//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// probe makes the nth text of the edited line and the question about it. Each text has another right
// answer than the one before, so a stale answer is a wrong one.
type probe struct {
	name string
	make func(line, n int) (string, question)
}

var probes = []probe{
	{"completion", func(line, n int) (string, question) {
		keyword := []string{"force_destroy", "storage_class"}[n%2]
		typed := bucket(n) + keyword[:2]
		return typed + ")", completes(line, len(typed), keyword)
	}},
	{"hover", func(line, n int) (string, question) {
		keyword := []string{"force_destroy", "storage_class"}[n%2]
		return bucket(n) + keyword + "=None)", describes(line, len(bucket(n))+3, keyword)
	}},
	{"diagnostics", func(line, n int) (string, question) {
		keyword := []string{"force_destroi", "force_destroy"}[n%2]
		return bucket(n) + keyword + "=True)", faults(line, n%2 == 0)
	}},
}

func bucket(n int) string { return fmt.Sprintf(`gcp.storage.Bucket("edit-%d", location="EU", `, n) }

// edit measures the time from a change to the right answer about it.
func (b *bench) edit() {
	t := b.section("Answers after an edit", `A program on gcp is open, and each server has answered once. The clock runs from sending a change of one line,
in the middle of the file, to the right answer about that line. Each change has another right answer than the last, so a stale
answer does not count. Diagnostics are pulled for the whole file. Changes are 10 ms apart. Memory is the peak of the whole session.`,
		"Work", "Tool", "Median", "99th percentile", "Peak memory", "Edits")
	for _, lines := range []int{50, 5000} {
		results := make([][]series, len(probes))
		for _, s := range b.servers() {
			if !slices.Contains(b.skipped, s.name) {
				for i, result := range b.session(s, lines) {
					results[i] = append(results[i], result)
				}
			}
		}
		for i, all := range results {
			work := fmt.Sprintf("%s, %s lines", probes[i].name, count(lines))
			t.addSeries(comparison{work, all}, func(s series) []string {
				return []string{duration(s.median().wall), duration(s.percentile(99).wall), megabytes(s.percentile(100).memory), count(len(s.samples))}
			})
		}
	}
}

// session runs each probe against one server.
func (b *bench) session(s server, lines int) []series {
	const pause = 10 * time.Millisecond
	env := testenv.Venv(b, "current")
	half := (lines - strings.Count(preamble, "\n")) / 2
	head := preamble + resources(0, half)
	text, line := head+"\n"+resources(half, half), strings.Count(head, "\n")
	e, err := b.open(s, b.project("edit", env, tree{mainFile: text}), env, text)
	if err == nil {
		defer e.close()
	}
	repeats := effort{3, 50, 2 * time.Second}
	if s.name == product {
		repeats = effort{300, 300, 0} // enough for a 99th percentile
	}
	var results []series
	for _, p := range probes {
		sample := func(n int) (usage, error) {
			text, q := p.make(line, n)
			time.Sleep(pause)
			began := time.Now()
			e.replaceLine(line, text)
			came, err := e.ask(q)
			return usage{wall: came.Sub(began)}, err
		}
		results = append(results, b.race(repeats, contender{s.name, func(n int) (usage, error) {
			if n == 0 && !isFinal(err) && e != nil {
				_, err = sample(0)
			}
			if err != nil {
				return usage{}, err
			}
			return sample(n + 1)
		}})...)
	}
	if e != nil {
		memory := peakMemory(e.pid())
		for _, result := range results {
			for i := range result.samples {
				result.samples[i].memory = memory
			}
		}
	}
	return results
}
