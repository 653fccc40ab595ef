//go:build linux

package main

import (
	"fmt"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// idle measures what a server uses while nobody types.
func (b *bench) idle() {
	const window = 10 * time.Second
	t := b.section("An idle server", `A server has given the diagnostics of one program, and has had up to 6 s to come to rest. Its CPU time is then taken over
10 s, to a hundredth of a second. The editor has diagnostics pushed, which leaves it to the server when to compute them.`, "Project", "Tool", "Share of a core", "Peak memory")
	current, repository := testenv.Venv(b, "current"), b.repository()
	program := repositoryCode + typingSites[0].file
	cases := []struct{ name, dir, env, file string }{
		{"One program, with its SDK", b.project("idle", current, tree{mainFile: preamble}), current, mainFile},
		{"The large repository, with some SDKs missing", repository, current, program},
		{"The large repository, with its main SDKs missing", repository, testenv.Venv(b, "gcp-10.2.0"), program},
	}
	// The servers share one window, which costs none of them CPU time.
	editors, results := map[*series]*editor{}, make([][]series, len(cases))
	for i, c := range cases {
		results[i] = make([]series, len(b.withTy()))
		for j, s := range b.withTy() {
			s.pushes = true
			e, err := b.openSettled(s, c.dir, c.env, c.file)
			if results[i][j] = (series{tool: s.name, err: err}); err == nil {
				editors[&results[i][j]] = e
			}
		}
	}
	before := map[*editor]time.Duration{}
	for _, e := range editors {
		before[e] = cpuTime(e.pid())
	}
	time.Sleep(window)
	for s, e := range editors {
		s.samples = []usage{{window, cpuTime(e.pid()) - before[e], peakMemory(e.pid())}}
	}
	for s, e := range editors {
		_, s.err = e.ask(diagnosed) // A server that has died is idle too.
		e.close()
	}
	for i, c := range cases {
		t.addSeries(comparison{c.name, results[i]}, func(s series) []string {
			return []string{fmt.Sprintf("%.1f%%", 100*ratio(s.median().cpu, window)), megabytes(s.median().memory)}
		})
	}
}
