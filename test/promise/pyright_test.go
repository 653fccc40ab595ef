package promise

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// The SDKs' TypedDicts are snake_case, so that style must satisfy a type checker wherever the
// Args classes did. One run of pyright sees each case, and some generated programs, before and after.
func TestSnakeCasePassesPyright(t *testing.T) {
	t.Parallel()
	const generated, wantClean = 40, 100
	programs := map[string]files{}
	for _, c := range append(loadCases(t, "cases/*.txtar"), loadCases(t, "typing.txtar")...) {
		if c.env() == "current" && c.settings["flags"] == nil && c.settings["raises"] == nil {
			programs[c.name] = c.files
		}
	}
	targets := pickTargets(t, 0)
	for n := range generated {
		programs[fmt.Sprint("generated/", n)] = generateNth(n, targets)
	}
	tree := files{}
	for name, program := range programs {
		dir := program.write(t)
		before := readFiles(t, dir)
		fix(t, "current", dir, "--keys", "snake")
		if after := readFiles(t, dir); !maps.Equal(before, after) {
			tree.add("before/"+name, before)
			tree.add("after/"+name, after)
		} else {
			delete(programs, name)
		}
	}
	errors := pyright(t, tree)
	clean := 0
	for name := range programs {
		before, after := errors.under("before/"+name), errors.under("after/"+name)
		if len(before) == 0 {
			clean++
		}
		for path := range after {
			if strings.Count(after[path], "\n") > strings.Count(before[path], "\n") {
				t.Errorf("%s/%s has new errors:\n%s\nbefore:\n%s\n%s", name, path, after[path], before[path],
					tree.under("before/"+name).diff(tree.under("after/"+name)))
			}
		}
	}
	t.Logf("%d programs were changed, of which %d had no error before", len(programs), clean)
	if clean < wantClean {
		t.Errorf("only %d changed programs passed pyright to begin with, want %d", clean, wantClean)
	}
}

// pyright checks a tree against the current SDKs, and returns the errors of each file, one a line.
func pyright(t *testing.T, tree files) files {
	t.Helper()
	// The control shows that the SDKs were found: without them, every argument would do.
	const control = "control.py"
	tree = maps.Clone(tree)
	tree[control] = "from pulumi_gcp import storage\nstorage.Bucket('b', website={'notFoundPage': 'x'})\n"
	tree["pyrightconfig.json"] = fmt.Sprintf(`{"typeCheckingMode": "standard", "extraPaths": [%q]}`, testenv.SitePackages(t, "libraries"))
	dir, err := filepath.EvalSymlinks(tree.write(t))
	must(t, err)
	// The wheel's own launcher asks a registry for newer versions; the program that it bundles does not.
	bundle := filepath.Join(testenv.SitePackages(t, "peers"), "pyright", "dist", "index.js")
	cmd := exec.Command("node", "--max-old-space-size=4096", bundle, "--outputjson", "--pythonpath", testenv.Bin(t, "current", "python"))
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, runErr := cmd.Output() // it exits with 1 when it finds an error
	var result struct {
		GeneralDiagnostics []struct {
			File, Severity, Message string
			Range                   struct{ Start struct{ Line int } }
		}
	}
	if err := json.Unmarshal(out, &result); err != nil {
		t.Fatalf("pyright: %v, %v\n%s", runErr, err, &stderr)
	}
	errors := files{}
	for _, d := range result.GeneralDiagnostics {
		if d.Severity == "error" {
			summary, _, _ := strings.Cut(d.Message, "\n")
			errors[strings.TrimPrefix(d.File, dir+"/")] += fmt.Sprintf("line %d: %s\n", d.Range.Start.Line+1, summary)
		}
	}
	if !strings.Contains(errors[control], `"website"`) {
		t.Fatalf("pyright accepts a camelCase key, so it cannot be seeing the SDK: %q", errors[control])
	}
	return errors
}
