package migrate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

func TestManualHasAnExampleOfEachReason(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "migration.md"))
	if err != nil {
		t.Fatal(err)
	}
	example := func(heading string) string {
		_, section, _ := strings.Cut(string(manual), heading+"\n")
		_, code, _ := strings.Cut(section, "```python\n")
		code, _, _ = strings.Cut(code, "```")
		return code
	}
	prelude := example("## Why a call stays")
	for _, reason := range migrate.Reasons {
		c := testCase{options: []string{"only-main"}}
		if reason == migrate.Untranslated {
			c.options = append(c.options, "snake")
		}
		files := map[string]string{
			"__main__.py": prelude + example("### "+string(reason)),
			"sites.py":    prelude + "def make(site: storage.BucketWebsiteArgs):\n    storage.Bucket('b', website=site)\n",
		}
		if plan := c.plan(t, files); len(plan.Skipped) != 1 || plan.Skipped[0].Reason != reason || reason.Advice() == "" {
			t.Errorf("the example of %s leaves %+v", reason, plan.Skipped)
		}
		c.options = append(c.options, "unsafe")
		if plan := c.plan(t, files); (len(plan.Skipped) == 0) != reason.Unsafe() {
			t.Errorf("with --unsafe, the example of %s leaves %+v", reason, plan.Skipped)
		}
	}
}
