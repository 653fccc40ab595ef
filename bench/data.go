//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// data measures what a large Python file costs that has nothing to do with Pulumi.
func (b *bench) data() {
	const size = 30 << 20
	t := b.section("A large data file", `Beside a small program lies a Python file of 30 MiB, one list of dicts, which nothing imports. ~check~ must report a misspelled
keyword, and ~fix~ must convert the program's Args calls. Each tool may allocate 3 GiB.`, costColumns("Work")...)
	var rows strings.Builder
	for n := 0; rows.Len() < size; n++ {
		fmt.Fprintf(&rows, "    {\"id\": %d, \"tags\": [1, 2, 3], \"name\": \"row-%[1]d\"},\n", n)
	}
	env, w := testenv.Venv(b, "current"), longFile(50)
	dir := b.project("data", env, tree{"rows.py": "ROWS = [\n" + rows.String() + "]\n", mainFile: w.files[mainFile]})
	rows.Reset()
	capped := func(argv ...string) []string {
		return slices.Concat([]string{"/bin/sh", "-c", `ulimit -d 3145728 && exec "$@"`, "sh"}, argv)
	}
	t.addCosts(comparison{"`check`", b.race(effort{1, 3, 3 * time.Second},
		b.checker(product, dir, env, capped(b.binary, "check")...),
		b.checker("ty", dir, env, capped(b.tyCheck(env)...)...))})
	t.addCosts(comparison{"`fix`", b.race(effort{1, 3, 3 * time.Second}, contender{product, func(int) (usage, error) {
		b.write(dir, w.files)
		return w.isConverted(b.execute(dir, env, capped(b.binary, "fix", "--format", "json")...))
	}})})
}
