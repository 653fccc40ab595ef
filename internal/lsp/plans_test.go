package lsp_test

import (
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
)

func TestCheckPlan(t *testing.T) {
	c, f, _ := open(t, lsptest.Rich(), argsProgram)
	f.write("shared.py", "\uFEFF"+sharedModule+`gcp.compute.HealthCheck("s", http_health_check=check)`+"\r\n")
	m := migrate(t, c, "migrateWorkspace", object{"preview": true})
	if m.Files != 2 {
		t.Fatalf("got %+v", m)
	}
	want := func(when, plan string, want bool) {
		t.Helper()
		var holds bool
		if err := c.Command("infra-lsp.checkPlan", &holds, plan); err != nil || holds != want {
			t.Errorf("%s: got %v and %v", when, holds, err)
		}
	}
	want("at once", m.Plan, true)
	f.write("other.py", "print(1)\n")
	want("after a change that does not matter", m.Plan, true)
	migrate(t, c, "migrateWorkspace")
	want("once it is applied", m.Plan, true)
	f.write("other.py", "from shared import check\nprint(check.request_path)\n")
	want("after a new use on disk", m.Plan, false)
	f.write("other.py", "")
	want("without that use", m.Plan, true)
	c.Open(f.uri("unsaved.py"), "from shared import check\nprint(check.request_path)\n")
	want("after a new use in a buffer", m.Plan, false)
	want("for another server's plan", "unknown", false)
	wantError(t, c.Command("infra-lsp.checkPlan", nil), -32602, "the plan of a preview")
}

func TestSummaryIsPlainAndNamesTheCause(t *testing.T) {
	c, f, uri := open(t, lsptest.Rich(), "import pulumi_absent\n")
	const want = `Nothing was converted. pulumi_absent is not installed in .venv`
	if m := migrate(t, c, "migrateFile", uri); !strings.HasPrefix(m.Message, want) || !strings.Contains(m.Message, "infraLsp.python") ||
		strings.Contains(m.Message, "`") || strings.Contains(m.Message, "--python") {
		t.Errorf("with an SDK missing: %s", m.Message)
	}
	c.Replace(uri, 0, len(c.Text(uri)), argsProgram)
	f.write("broken.py", argsProgram+"def (\n")
	m := migrate(t, c, "migrateWorkspace")
	if !strings.HasPrefix(m.Summary, "Converted 1 call in 1 file. broken.py was not migrated") ||
		m.Message != m.Summary+` Save, then confirm with "pulumi preview --expect-no-changes".` {
		t.Errorf("got %+v", m)
	}
}
