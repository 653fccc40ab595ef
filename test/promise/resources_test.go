package promise

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// listedResource is one in the JSON of "infra-lsp resources".
type listedResource struct {
	Type, Name, Doubt string
	Parent            *string
	ParentIndex       *int
	DependsOnIndexes  []int
	Certain           bool
}

// listResources returns those of the one program in dir.
func listResources(t *testing.T, env, dir string) []listedResource {
	t.Helper()
	cmd := exec.Command(cmp.Or(*otherBinary, testenv.Binary(t)), "resources", "--format", "json", "--site-packages", testenv.SitePackages(t, env))
	cmd.Dir = dir
	out, _ := cmd.Output() // It also fails for an SDK that only a branch imports.
	var report struct {
		Programs []struct{ Resources []listedResource }
	}
	must(t, json.Unmarshal(out, &report))
	if len(report.Programs) == 0 {
		t.Fatalf("no program is listed: %s", out)
	}
	return report.Programs[0].Resources
}

var unknownPart = regexp.MustCompile(`\\\{[^{}]*\\\}`)

func fits(pattern, name string) bool {
	return regexp.MustCompile("(?s)^" + unknownPart.ReplaceAllString(regexp.QuoteMeta(pattern), ".*") + "$").MatchString(name)
}

// The outcomes for a resource of the run, for a listed one that it lacks, and for a dependency.
const (
	exactName      = "listed with its name"
	symbolName     = "listed with a pattern of settings and the stack"
	gapName        = "listed with a pattern that has a gap"
	notListed      = "NOT LISTED"
	notMade        = "LISTED AS CERTAIN AND NOT MADE"
	edgeListed     = "dependencies listed"
	edgeNotListed  = "dependencies not listed"
	edgeNotMade    = "dependencies listed that the run lacks"
	stackReference = "pulumi:pulumi:StackReference"
)

// compareListing pairs the resources of a run with those that are listed, and returns their names by outcome.
// An entry stands for one resource, unless it is repeated. Its type must be exact, and its parent the entry of the real one.
func compareListing(made []*registration, listed []listedResource) map[string][]string {
	outcomes, entries, used := map[string][]string{}, map[resourceURN]int{}, map[int]bool{}
	note := func(outcome, what string) { outcomes[outcome] = append(outcomes[outcome], what) }
	made = slices.DeleteFunc(slices.Clone(made), func(g *registration) bool { return g.Type == stackReference })
	for _, g := range made {
		best, parent := -1, parseURN(g.Parent)
		weight := func(r listedResource) int {
			return 2*len(unknownPart.ReplaceAllString(regexp.QuoteMeta(r.Name), "")) + map[bool]int{true: 1}[r.Certain]
		}
		for i, r := range listed {
			under := r.Parent == nil && parent == resourceURN{}
			if p := r.ParentIndex; p != nil {
				under = listed[*p].Type == parent.ownType() && fits(listed[*p].Name, parent.name)
			}
			if under && r.Type == g.Type && fits(r.Name, g.Name) && (!used[i] || r.Doubt == "repeated") && (best < 0 || weight(r) > weight(listed[best])) {
				best = i
			}
		}
		outcome := notListed
		if best >= 0 {
			entries[g.urn], used[best], outcome = best, true, symbolName
			if name := listed[best].Name; name == g.Name {
				outcome = exactName
			} else if strings.Contains(name, "{}") {
				outcome = gapName
			}
		}
		note(outcome, g.Type+" "+g.Name)
	}
	for i, r := range listed {
		if r.Certain && !used[i] {
			note(notMade, r.Type+" "+r.Name)
		}
	}
	edges := map[[2]int]bool{}
	for _, g := range made {
		dependencies, _ := g.fields["dependencies"].([]any)
		for _, dependency := range dependencies {
			from, isListed := entries[g.urn]
			if to, both := entries[parseURN(dependency.(string))]; isListed && both {
				edges[[2]int{from, to}] = true
			}
		}
	}
	for edge := range edges {
		outcome := edgeNotListed
		if slices.Contains(listed[edge[0]].DependsOnIndexes, edge[1]) {
			outcome = edgeListed
		}
		note(outcome, listed[edge[0]].Name+" on "+listed[edge[1]].Name)
	}
	for from := range used {
		for _, to := range listed[from].DependsOnIndexes {
			// The runtime waits for the children of a component in its place.
			if used[to] && !edges[[2]int{from, to}] && !slices.ContainsFunc(listed, func(r listedResource) bool { return r.ParentIndex != nil && *r.ParentIndex == to }) {
				note(edgeNotMade, listed[from].Name+" on "+listed[to].Name)
			}
		}
	}
	return outcomes
}

// TestResourcesAreThoseOfARun wants each resource and dependency of our own programs listed, and no other as certain.
// Each marker stands for one resource whose name has a gap.
func TestResourcesAreThoseOfARun(t *testing.T) {
	t.Parallel()
	cases := loadCases(t, "resources.txtar")
	programs := make([]files, len(cases))
	for i, c := range cases {
		programs[i] = c.files
	}
	for i, run := range newMonitor(t, "current").recordAll(t, programs, true) {
		t.Run(cases[i].name, func(t *testing.T) {
			made := run.registrations(t)
			if run.Exception != "" || len(made) == 0 {
				t.Fatalf("the run makes %d resources\n%s", len(made), run.Traceback)
			}
			outcomes := compareListing(made, listResources(t, "current", programs[i].write(t)))
			for _, wrong := range []string{notListed, notMade, edgeNotListed, edgeNotMade} {
				if outcomes[wrong] != nil {
					t.Errorf("%s: %q", wrong, outcomes[wrong])
				}
			}
			if len(outcomes[gapName]) != len(cases[i].markers) {
				t.Errorf("%s: %q, but %d lines are marked", gapName, outcomes[gapName], len(cases[i].markers))
			}
		})
	}
}

var pythonRuntime = regexp.MustCompile(`(?m)^runtime:\s*(name:\s*)?python`)

// TestResourcesOfARepository compares the listing of each project with a run, and with -v counts the outcomes.
func TestResourcesOfARepository(t *testing.T) {
	t.Parallel()
	root := cmp.Or(*repository, filepath.Join(testenv.Root(), "examples", "demo"))
	monitor, counts := newMonitor(t, *repositoryEnv), map[string]int{}
	must(t, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.Name() != entry {
			return err
		}
		f := readFiles(t, filepath.Dir(path))
		if !pythonRuntime.MatchString(f["Pulumi.yaml"]) {
			return nil
		}
		// That is what the monitor calls the project.
		f["Pulumi.yaml"] = "name: project\nruntime: python\n"
		dir := f.write(t)
		listed, run := listResources(t, *repositoryEnv, dir), monitor.record(t, dir)
		if run.Exception != "" {
			counts["programs that end with "+run.Exception]++
			return nil
		}
		counts["programs that run"]++
		for outcome, names := range compareListing(run.registrations(t), listed) {
			counts[outcome] += len(names)
			if outcome == notMade {
				t.Errorf("%s: %s: %q", path, outcome, names)
			} else if outcome != exactName && outcome != symbolName && outcome != edgeListed {
				t.Logf("%s: %s: %q", path, outcome, names)
			}
		}
		return nil
	}))
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%5d %s", counts[outcome], outcome)
	}
	if found := counts[exactName] + counts[symbolName] + counts[gapName]; found == 0 || found < 9*counts[notListed] {
		t.Errorf("%d resources are listed, and %d are not", found, counts[notListed])
	}
}
