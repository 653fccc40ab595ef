//go:build linux

package main

import (
	"encoding/json"
	"fmt"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// shapes are the ways in which a project grows.
var shapes = []struct {
	unit     string
	size     int
	generate func(size int) workload
}{
	{"separate files", 1000, separateFiles},
	{"files that share a library", 1000, sharingFiles},
	{"lines in one file", 5000, longFile},
	{"modules that append to one list", 100, appendingModules},
	{"components that refer to their parent", 30, nestedComponents},
}

// scale measures how the time of fix and check grows with ten times the work.
func (b *bench) scale() {
	t := b.section("Growth", `Generated projects on gcp. In those that share a library, every file passes Args objects through the same two helper
functions, base component class and dataclass. ~fix~ writes its changes and must convert every Args call; ~check~ must report a
misspelled keyword. Growth is the time as a multiple of that in the row above.`, append(costColumns("Work"), "Growth")...)
	for _, shape := range shapes {
		sizes := [2]int{shape.size, 10 * shape.size}
		small, large := shape.generate(sizes[0]), shape.generate(sizes[1])
		checkSmall, fixSmall := b.checkThenFix("small", small)
		checkLarge, fixLarge := b.checkThenFix("large", large)
		all := b.race(effort{3, 3, 0}, checkSmall, fixSmall, checkLarge, fixLarge)
		for i, name := range []string{"`check`", "`fix`"} {
			pair := [2]series{all[i], all[i+2]}
			for j, s := range pair {
				t.addCosts(comparison{fmt.Sprintf("%s, %s %s", name, count(sizes[j]), shape.unit), []series{s}})
			}
			t.rows[len(t.rows)-1][len(t.rows[0])-1] = times(ratio(pair[1].median().wall, pair[0].median().wall))
		}
	}
}

// checkThenFix returns two contenders that take turns on one project.
func (b *bench) checkThenFix(name string, w workload) (check, fix contender) {
	env := testenv.Venv(b, "current")
	dir := ""
	fresh := func() string {
		if dir == "" {
			dir = b.project(name, env, w.files)
		}
		return dir
	}
	check = contender{product, func(n int) (usage, error) {
		return b.checker(product, fresh(), env, b.binary, "check").sample(n)
	}}
	fix = contender{product, func(int) (usage, error) {
		defer func() { dir = "" }()
		return w.isConverted(b.execute(fresh(), env, b.binary, "fix", "--format", "json"))
	}}
	return check, fix
}

// isConverted checks the report of a fix of w.
func (w workload) isConverted(o outcome, err error) (usage, error) {
	var report struct{ Converted int }
	if err == nil && (json.Unmarshal([]byte(o.stdout), &report) != nil || report.Converted != w.calls) {
		err = fmt.Errorf("%w: %d of %d calls are converted: %.600s", errWrong, report.Converted, w.calls, o.stdout)
	}
	return o.usage, err
}
