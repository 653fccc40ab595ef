package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/baseline"
	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
)

const (
	importsStorage = "from pulumi_gcp import storage\n"
	misspelledCall = "storage.Bucket(name(), location='US', force_destory=True)\n"
)

// findingsOf lists the rule and the severity of each diagnostic.
func findingsOf(c *lsptest.Client, uri string) string {
	var report struct{ Items []lsptest.Diagnostic }
	c.Ask("textDocument/diagnostic", object{"textDocument": object{"uri": uri}}, &report)
	var list []string
	for _, d := range report.Items {
		list = append(list, fmt.Sprint(d.Code, ":", d.Severity))
	}
	return strings.Join(list, " ")
}

func TestBaselineAndSeveritiesInTheEditor(t *testing.T) {
	c, f, uri := open(t, nil, importsStorage+misspelledCall)
	entry := baseline.Entry{Path: "__main__.py", Rule: "unknown-argument", Fingerprint: baseline.Fingerprint("force_destory", "force_destory", "")}
	f.write("accepted.json", string(baseline.Format([]baseline.Entry{entry})))
	want := func(settings object, findings string) {
		t.Helper()
		if configure(c, settings); findingsOf(c, uri) != findings {
			t.Errorf("with %v got %q, want %q", settings, findingsOf(c, uri), findings)
		}
	}
	want(object{"severity": object{"unknown-argument": "warning"}}, "unknown-argument:2")
	want(object{"perFileIgnores": object{"*.py": []string{"unknown-argument"}}, "severity": []string{}}, "")
	want(object{"baseline": "accepted.json"}, "")

	// One entry hides one finding, also in the preview that follows an edit.
	c.Replace(uri, len(importsStorage), len(importsStorage), "\n"+misspelledCall)
	awaitDiagnostics(c, uri, 1)
	want(object{"baseline": "accepted.json"}, "unknown-argument:1")
	want(object{"baseline": "absent.json"}, "unknown-argument:1 unknown-argument:1")
	awaitMessage(c, "the baseline does not exist")
}

func TestPinMismatchInTheEditor(t *testing.T) {
	c, f, uri := open(t, nil, importsStorage+"import pulumi_gcp\n"+misspelledCall)
	f.write("requirements.txt", "pulumi-gcp<2\n")
	if got := findingsOf(c, uri); got != "pin-mismatch:2 unknown-argument:1" {
		t.Errorf("got %q", got)
	}
}

func TestWrongEditorSettingsGiveANoticeAndKeepTheChecks(t *testing.T) {
	c, _, uri := open(t, nil, importsStorage+misspelledCall)
	awaitDiagnostics(c, uri, 1)
	for notice, settings := range map[string]object{
		`in select: There is no rule "unknown-argumnt"`: {"select": []string{"unknown-argumnt"}},
		`in ignore: There is no rule "nope"`:            {"ignore": []string{"nope", "analysis-limit"}},
		"nowhere does not exist":                        {"python": "nowhere"},
		`"keys" must be "camel" or "snake"`:             {"keys": "kebab"},
	} {
		configure(c, settings)
		if awaitMessage(c, notice); findingsOf(c, uri) != "unknown-argument:1" {
			t.Errorf("with %v got %q", settings, findingsOf(c, uri))
		}
	}
	// A fault that comes back is shown again.
	for _, keys := range []string{"snake", "kebab"} {
		configure(c, object{"keys": keys})
	}
	c.Stop()
	if got := lsptest.Received[shown](c, "window/showMessage"); len(got) != 5 {
		t.Errorf("got %q", got)
	}
}
