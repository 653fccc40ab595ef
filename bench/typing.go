//go:build linux

package main

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// typingSite is a call in the large repository that gets a new keyword, on the line after anchor.
type typingSite struct{ kind, file, anchor string }

const helperFile = "lib/pulumi_helper.py"

var typingSites = []typingSite{
	{"a program", "applications/dagster/__main__.py", `name="render-config",`},
	{"a component", "components/services/k8s.py", `name="migrate",`},
	{"a component", "components/aws/database.py", "allocated_storage=db_config.storage,"},
	{"a helper that all import", helperFile, "name=stack_name,"},
}

// typing measures the time from a keystroke to the file's diagnostics, in the large repository.
func (b *bench) typing() {
	t := b.section("Typing in a large repository", `A fresh server opens one file of the large repository, and a keyword of 30 letters is typed in front of ~=None,~ in a
call, so that the file parses throughout. Each keystroke is a change, a completion and a pull of diagnostics, and the clock runs
from the change to the diagnostics. The next comes 100 ms later. The servers run one after the other, so that neither's background
work slows the other. Memory is the peak of the session, taken when the server has come to rest.`,
		"File", "Tool", "Median", "Slowest", "Peak memory", "Median as a multiple of ty's")
	dir, shares := b.repository(), 1.0
	for _, site := range typingSites {
		var all []series
		for _, s := range b.withTy() {
			all = append(all, b.typeAt(s, dir, site))
		}
		share := 0.0
		if len(all) > 1 {
			share = ratio(all[0].median().wall, all[1].median().wall)
		}
		shares *= share
		t.addSeries(comparison{"`" + site.file + "`, " + site.kind, all}, func(s series) []string {
			worst := s.percentile(100)
			return []string{duration(s.median().wall), duration(worst.wall), megabytes(worst.memory)}
		})
		t.rows[len(t.rows)-len(all)][5] = times(share)
	}
	t.rows = append(t.rows, []string{"Geometric mean", "", "", "", "", times(math.Pow(shares, 1/float64(len(typingSites))))})
}

// withTy returns infra-lsp, and ty unless it is skipped.
func (b *bench) withTy() []server {
	return slices.DeleteFunc(b.servers()[:2], func(s server) bool { return slices.Contains(b.skipped, s.name) })
}

func (b *bench) typeAt(s server, dir string, site typingSite) series {
	const typed, pause = "image_pull_policy_of_this_item", 100 * time.Millisecond
	file := repositoryCode + site.file
	lines := strings.SplitAfter(b.read(filepath.Join(dir, file)), "\n")
	line := 1 + slices.IndexFunc(lines, func(l string) bool { return strings.Contains(l, site.anchor) })
	indent := len(lines[line]) - len(strings.TrimLeft(lines[line], " "))
	e, err := b.openSettled(s, dir, testenv.Venv(b, "current"), file)
	if err != nil {
		return series{tool: s.name, err: err}
	}
	defer e.close()
	e.change(position(line, 0), position(line, 0), lines[line][:indent]+"=None,\n")
	result := b.race(effort{len(typed), len(typed), 0}, contender{s.name, func(n int) (usage, error) {
		time.Sleep(pause)
		began := time.Now()
		e.change(position(line, indent+n), position(line, indent+n), typed[n:n+1])
		if _, err := e.ask(question{"textDocument/completion", position(line, indent+n+1), func([]byte) bool { return true }}); err != nil {
			return usage{}, err
		}
		came, err := e.ask(diagnosed)
		return usage{wall: came.Sub(began)}, err
	}})[0]
	return e.withPeakMemory(result)
}

// openSettled opens a file as it is on disk, and waits for its diagnostics and for the server to rest.
func (b *bench) openSettled(s server, dir, env, file string) (*editor, error) {
	e, err := b.openFile(s, dir, env, file, b.read(filepath.Join(dir, file)))
	if err != nil {
		return nil, err
	}
	if _, err := e.ask(diagnosed); err != nil {
		e.close()
		return nil, err
	}
	e.settle()
	return e, nil
}

// withPeakMemory gives each sample the peak of the whole session.
func (e *editor) withPeakMemory(s series) series {
	e.settle()
	memory := peakMemory(e.pid())
	for i := range s.samples {
		s.samples[i].memory = memory
	}
	return s
}

// others measures how long a finding takes that only one of a file's many programs can give.
func (b *bench) others() {
	const user = repositoryCode + "substructure/keycloak/__main__.py"
	t := b.section("Findings from other programs", `Only the helper that all programs import is open. It has a dict, which one program passes to a
resource. That program is too large for a preview, so only the full analysis has its findings. A change misspells the dict's key, and the
clock runs until a pull of the helper's diagnostics shows that. ty does not follow a value to its use, and so has no figure.`, "File", "Tool", "Median", "Slowest", "Peak memory", "Edits")
	dir, file := b.repository(), repositoryCode+helperFile
	definition := func(n int) string { return `VERSIONING = {"` + []string{"enabeld", "enabled"}[n%2] + `": True}` }
	helper := b.read(filepath.Join(dir, file))
	line := strings.Count(helper, "\n")
	b.write(dir, tree{file: helper + definition(1) + "\n", user: b.read(filepath.Join(dir, user)) + `
import pulumi_aws
from ol_infrastructure.lib.pulumi_helper import VERSIONING
pulumi_aws.s3.Bucket("bench", versioning=VERSIONING)
`})
	result := series{tool: product}
	e, err := b.openSettled(b.servers()[0], dir, testenv.Venv(b, "current"), file)
	if result.err = err; err == nil {
		defer e.close()
		result = e.withPeakMemory(b.race(effort{5, 10, 10 * time.Second}, contender{product, func(int) (usage, error) {
			e.replaceLine(line, definition(1))
			if _, err := e.ask(faults(line, false)); err != nil {
				return usage{}, err
			}
			e.settle()
			began := time.Now()
			e.replaceLine(line, definition(0))
			came, err := e.ask(faults(line, true))
			return usage{wall: came.Sub(began)}, err
		}})[0])
	}
	t.addSeries(comparison{"`" + helperFile + "`", []series{result}}, func(s series) []string {
		worst := s.percentile(100)
		return []string{duration(s.median().wall), duration(worst.wall), megabytes(worst.memory), count(len(s.samples))}
	})
}
