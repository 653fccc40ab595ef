package promise

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// upgrade is one SDK in two pinned environments.
type upgrade struct {
	sdk, from, to string
	// modules are those whose resources TestUpgradeForetellsCheck always takes.
	modules []string
}

var upgrades = []upgrade{
	{"aws", "mid-2024", "current", []string{"batch", "directoryservice"}},
	{"azure_native", "mid-2024", "current", []string{"cache"}},
	{"gcp", "gcp-8.12.0", "gcp-9.14.0", []string{"bigtable"}},
}

// reported is a finding in the JSON of check or diff.
type reported struct {
	Path, Rule, Severity, Message string
	Line                          int
}

func (r reported) String() string {
	return fmt.Sprintf("%s:%d: %s[%s] %s", r.Path, r.Line, r.Severity, r.Rule, r.Message)
}

// findings runs infra-lsp in dir with the SDKs of env. Any exit code but 0 and 1 fails the test.
func findings(t *testing.T, env, dir string, args ...string) []reported {
	t.Helper()
	// The JSON of diff would have all of a provider's changes, which takes seconds.
	cmd := exec.Command(testenv.Binary(t), append(args, "--format", "sarif", "--site-packages", testenv.SitePackages(t, env))...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%q: %v\n%s", args, err, &stderr)
	}
	var log struct {
		Runs []struct {
			Results []struct {
				RuleID, Level string
				Message       struct{ Text string }
				Locations     []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	must(t, json.Unmarshal(out, &log))
	var all []reported
	for _, r := range log.Runs[0].Results {
		at := r.Locations[0].PhysicalLocation
		all = append(all, reported{at.ArtifactLocation.URI, r.RuleID, r.Level, r.Message.Text, at.Region.StartLine})
	}
	return all
}

func (u upgrade) diff(t *testing.T, dir string, flags ...string) []reported {
	t.Helper()
	next := filepath.Join(testenv.SitePackages(t, u.to), "pulumi_"+u.sdk)
	return findings(t, u.from, dir, append([]string{"diff", "installed", next, "."}, flags...)...)
}

// changedURNs returns what an update from the state r to after would create or delete, or be refused for.
func (r recording) changedURNs(t *testing.T, after recording) (problems []string) {
	t.Helper()
	isRead := func(g *registration) bool { return g.Method == "read" }
	state, program := slices.DeleteFunc(r.registrations(t), isRead), slices.DeleteFunc(after.registrations(t), isRead)
	u := replay(state, program)
	problems = u.errors
	for _, old := range state {
		if u.found[old.urn] == nil {
			problems = append(problems, fmt.Sprintf("%v is deleted", old.urn))
		}
	}
	if len(program) != len(state) || len(state) == 0 {
		problems = append(problems, fmt.Sprintf("%d resources become %d", len(state), len(program)))
	}
	return problems
}

// TestUpgradesKeepURNs runs each program of testdata/promise/upgrades on the old SDK, and after diff --fix on the new one.
func TestUpgradesKeepURNs(t *testing.T) {
	t.Parallel()
	monitors := map[string]*monitor{}
	for _, u := range upgrades {
		for _, env := range []string{u.from, u.to} {
			if monitors[env] == nil {
				monitors[env] = newMonitor(t, env)
			}
		}
		for _, c := range loadCases(t, "upgrades/"+u.sdk+".txtar") {
			t.Run(c.name, func(t *testing.T) {
				dir := c.files.write(t)
				before := monitors[u.from].record(t, dir)
				for _, left := range u.diff(t, dir, "--fix", "--unsafe") {
					if left.Severity == "error" {
						t.Errorf("not fixed: %s", left)
					}
				}
				fixed := readFiles(t, dir)
				after := monitors[u.to].record(t, dir)
				if before.Exception+after.Exception != "" || c.files.diff(fixed) == "" {
					t.Fatalf("it raises, or nothing is fixed:\n%s%s%s", before.Traceback, after.Traceback, fixed)
				}
				if problems := before.changedURNs(t, after); problems != nil {
					t.Errorf("%s\n%s", strings.Join(problems, "\n"), c.files.diff(fixed))
				}
				for _, sent := range c.markers {
					if !strings.Contains(strings.Join(after.Requests, "\n"), sent) {
						t.Errorf("no request has %s:\n%s", sent, c.files.diff(fixed))
					}
				}
				for _, f := range findings(t, u.to, dir, "check") {
					if f.Severity == "error" {
						t.Errorf("check on the new version: %s", f)
					}
				}
			})
		}
	}
}

func TestChangedURNsNoticesAMissingAlias(t *testing.T) {
	t.Parallel()
	program := func(class string) files {
		return files{entry: "import pulumi_random as random\nrandom." + class + "('r')\n"}
	}
	runs := newMonitor(t, "current").recordAll(t, []files{program("RandomPet"), program("RandomUuid")}, false)
	if runs[0].changedURNs(t, runs[0]) != nil || runs[0].changedURNs(t, runs[1]) == nil {
		t.Errorf("got %q and %q", runs[0].changedURNs(t, runs[0]), runs[0].changedURNs(t, runs[1]))
	}
}
