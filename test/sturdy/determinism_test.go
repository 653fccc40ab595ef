package sturdy

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var reportingCommands = [][]string{{"check"}, {"fix", "--diff"}, {"fix", "--diff", "--rekey", "--keys", "snake"}}

// report returns the JSON that a command prints with so many cores.
func (f folder) report(cores int, args ...string) string {
	f.t.Helper()
	cmd := f.command(append(slices.Clone(args), "--format", "json")...)
	cmd.Env = append(cmd.Env, fmt.Sprint("GOMAXPROCS=", cores))
	out, err := cmd.Output() // findings and broken samples show in the exit code
	if !json.Valid(out) {
		f.t.Fatalf("%.200q printed no report: %v", args, err)
	}
	return string(out)
}

func TestCoresAndOrderOfPathsDoNotMatter(t *testing.T) {
	t.Parallel()
	manyProjects := files{}
	for i, program := range samples(t) {
		if i%4 == 0 {
			manyProjects[fmt.Sprint("p", i, "/Pulumi.yaml")] = "name: p\nruntime: python\n"
			for name, text := range program {
				manyProjects[fmt.Sprint("p", i, "/", name)] = text
			}
		}
	}
	for name, repository := range map[string]files{"samples": manyProjects, "chain": moduleChain()} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFolder(t, repository)
			paths := slices.DeleteFunc(repository.names(), func(name string) bool { return path.Ext(name) != ".py" })
			random := rand.New(rand.NewPCG(*firstSeed, 0))
			for _, command := range reportingCommands {
				want := f.report(1, slices.Concat(command, paths)...)
				wantIn(t, want, `"line"`)
				for _, cores := range []int{2, 8} {
					random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
					wantSameLines(t, fmt.Sprint(command, " on ", cores, " cores"), f.report(cores, slices.Concat(command, paths)...), want)
				}
			}
		})
	}
}

// These refer to each other in cycles, and none is used before all are defined. The text of a line
// says which call or key a report is about.
var definitions = []string{`def even(n, page):
    storage.Bucket("e", location="US", website=storage.BucketWebsiteArgs(not_found_page=page))
    return odd(n - 1, page) if n else page
`, `def odd(n, page):
    storage.Bucket("o", location="US", website=storage.BucketWebsiteArgs(main_page_suffix=page))
    return even(n - 1, page) if n else "x"
`, `def ping(n, rules):
    rules.append(storage.BucketCorArgs(max_age_seconds=1))
    return pong(n - 1, rules) if n else rules
`, `def pong(n, rules):
    rules.append({"maxAgeSecond": 2})
    return ping(n, rules)
`, `class Site:
    def __init__(self, stack):
        self.stack = stack
        self.logging = storage.BucketLoggingArgs(log_bucket=stack.name)
    def deploy(self):
        storage.Bucket("s", location="US", logging=self.stack.site.logging, versioning=self.stack.versioning)
`, `class Stack:
    def __init__(self):
        self.name = "logs"
        self.versioning = storage.BucketVersioningArgs(enabled=True)
        self.site = Site(self)
    def audit(self):
        return self.site.stack.versioning.enabled
`, `def never_called(page=None):
    storage.Bucket("n", location="US", website=shared(page))
`, `def never_called_either():
    storage.Bucket("m", location="US", website=shared("x"), cors=ping(1, []))
`, `def shared(page):
    return storage.BucketWebsiteArgs(not_found_page=page)
`}

const usesOfDefinitions = `even(count, None)
storage.Bucket("p", location="US", cors=ping(count, []))
stack = Stack()
stack.site.deploy()
stack.audit()
`

func TestOrderOfDefinitionsDoesNotMatter(t *testing.T) {
	t.Parallel()
	f, order := newFolder(t, nil), slices.Clone(definitions)
	random := rand.New(rand.NewPCG(*firstSeed, 0))
	var want string
	for round := range 12 {
		text := header + "from elsewhere import count\n" + strings.Join(order, "") + usesOfDefinitions
		f.write(entry, text)
		got := f.verdicts(strings.Split(text, "\n"))
		if round == 0 {
			want = got
			wantIn(t, want, "unknown-key", "may-be-none", "escapes", "converted 2")
		}
		wantSameLines(t, "this order:\n"+text, got, want)
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
}

// verdicts returns what check and fix say of the entry, sorted, and with each line's text for its number.
func (f folder) verdicts(lines []string) string {
	verdicts := map[string]bool{}
	for _, command := range [][]string{{"check"}, {"fix", "--check"}} {
		var report struct {
			Converted         int
			Findings, Skipped []struct {
				Line                  int
				Rule, Reason, Message string
			}
		}
		must(f.t, json.Unmarshal([]byte(f.report(2, command...)), &report))
		verdicts[fmt.Sprint(command[0], " converted ", report.Converted)] = true
		for _, v := range append(report.Findings, report.Skipped...) {
			verdicts[fmt.Sprintf("%s: %s%s: %s", lines[v.Line-1], v.Rule, v.Reason, v.Message)] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(verdicts)), "\n")
}

func wantSameLines(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("another output for %s\n%.3000s", what, udiff.Unified("first", "now", want, got))
	}
}
