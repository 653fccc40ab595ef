//go:build linux

package main

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// examplesEnv has the SDK whose examples fix and check work on. In migratedEnv they are dicts.
const examplesEnv, migratedEnv = "gcp-7.29.0", "gcp-7.30.0"

// standIns returns an empty module for each other provider that the examples import, since a missing
// one is an error.
func standIns(examples tree) tree {
	modules := tree{}
	for _, text := range examples {
		for line := range strings.Lines(text) {
			if words := strings.Fields(line); strings.HasPrefix(line, "import pulumi") && words[1] != "pulumi" && words[1] != "pulumi_gcp" {
				modules[words[1]+".py"] = ""
			}
		}
	}
	return modules
}

// fix measures the migration of an SDK's examples against the nearest rewrite that ruff has.
func (b *bench) fix() {
	env := testenv.Venv(b, examplesEnv)
	examples, key := b.sources(testenv.Examples(b, examplesEnv)), b.sources(testenv.Examples(b, migratedEnv))
	argsCall := regexp.MustCompile(`\b\w+(\.\w+)+Args\(`)
	dicts, toChange := tree{}, 0
	for name, text := range examples {
		if dicts[name] = argsCall.ReplaceAllString(text, "dict("); dicts[name] != text {
			toChange++
		}
	}
	// rewrite runs a tool on a fresh copy of the files. Upstream edited a few examples as it migrated them.
	rewrite := func(tool string, before tree, right func(name, after string) bool, argv ...string) contender {
		return contender{tool, func(int) (usage, error) {
			dir := b.project("fix", env, before)
			b.write(dir, standIns(examples))
			o, err := b.execute(dir, env, argv...)
			good := 0
			for name, after := range b.sources(dir) {
				if after != before[name] && right(name, after) {
					good++
				}
			}
			if err == nil && good < toChange*95/100 {
				err = fmt.Errorf("%w: %d of %d files are right", errWrong, good, toChange)
			}
			return o.usage, err
		}}
	}
	all := b.race(effort{7, 7, 0},
		rewrite(product, examples, func(name, after string) bool { return after == key[name] }, b.binary, "fix"),
		rewrite("ruff", dicts, func(_, after string) bool { return !strings.Contains(after, "=dict(") },
			b.peer("ruff"), "check", "--no-cache", "--isolated", "--select", "C408", "--fix", "--unsafe-fixes"))
	work := count(len(examples)) + " examples"
	b.section("fix", fmt.Sprintf(`The examples in the docstrings of gcp 7.29.0 are rewritten in place; %s of them have Args calls. At least 95%% of those
must come out exactly as gcp 7.30.0 has them. ruff gets the same files with each Args call spelled ~dict(~, and runs
~check --no-cache --isolated --select C408 --fix --unsafe-fixes~. It has no SDK to read, and overwrites each file where infra-lsp
writes a copy and renames it. Empty modules stand in for the other providers that some examples import.`, count(toChange)), costColumns("Files")...).addCosts(comparison{work, all})
}

// misspelled is a file whose one fault a checker can find only in the SDK.
const misspelled = "import pulumi_gcp as gcp\ngcp.storage.Bucket(\"b\", location=\"EU\", force_destroi=True)\n"

// checker is a tool that must report the fault in misspelled.py.
func (b *bench) checker(tool, dir, env string, argv ...string) contender {
	b.write(dir, tree{"misspelled.py": misspelled})
	return contender{tool, func(int) (usage, error) { return reportsMisspelled(b.execute(dir, env, argv...)) }}
}

func reportsMisspelled(o outcome, err error) (usage, error) {
	if err == nil && !strings.Contains(o.stdout, "misspelled.py:2:") {
		err = fmt.Errorf("%w: the misspelled keyword is not reported", errWrong)
	}
	return o.usage, err
}

func (b *bench) tyCheck(env string) []string {
	return []string{b.peer("ty"), "check", "--python", env, "--output-format", "concise"}
}

// check measures the checking of an SDK's examples against ty.
func (b *bench) check() {
	env, examples := testenv.Venv(b, examplesEnv), b.sources(testenv.Examples(b, examplesEnv))
	dir := b.project("check", env, examples)
	b.write(dir, standIns(examples))
	all := b.race(effort{1, 7, 6 * time.Second},
		b.checker(product, dir, env, b.binary, "check"),
		b.checker("ty", dir, env, b.tyCheck(env)...))
	work := count(len(examples)) + " examples"
	b.section("check", `The same examples, and one more file with a misspelled keyword, which each tool must report. ty checks all of Python's
types, and infra-lsp only what a program passes to an SDK or reads from it.`, costColumns("Files")...).addCosts(comparison{work, all})
}
