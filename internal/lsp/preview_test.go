package lsp_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
)

// twoPrograms opens shared.py, which one program only imports and another uses in the given way.
func twoPrograms(t *testing.T, capabilities object, shared, use string) (c *lsptest.Client, uri string) {
	f := newFolder(t, sdkEnv)
	f.write("__main__.py", "import shared\n")
	f.write("other/__main__.py", imports+"import shared\n"+use+"\n")
	c, uri = f.start(lsptest.Config{Capabilities: capabilities}), f.write("shared.py", shared)
	c.Open(uri, shared)
	return c, uri
}

const useOfCheck = `gcp.compute.HealthCheck("h", http_health_check=shared.check)`

func TestFindingsOfOtherProgramsDoNotFlicker(t *testing.T) {
	for name, c := range map[string]struct {
		shared, use string
		want        int
	}{
		"added":     {`check = {"requestPth": "/"}` + "\n", useOfCheck, 1},
		"withdrawn": {sharedModule + `gcp.compute.HealthCheck("g", http_health_check=check)` + "\n", "print(shared.check.request_path)", 0},
	} {
		t.Run(name, func(t *testing.T) {
			client, uri := twoPrograms(t, nil, c.shared, c.use)
			awaitDiagnostics(client, uri, c.want)
			for range 5 {
				client.Replace(uri, 0, 0, "\n") // so a finding is on the line that the version gives
				client.Diagnostics(uri)
			}
			for _, p := range lsptest.Received[lsptest.Published](client, published) {
				if len(p.Diagnostics) != c.want || c.want > 0 && int(p.Diagnostics[0].Range.Start.Line) != p.Version-1 {
					t.Errorf("version %d has %+v", p.Version, p.Diagnostics)
				}
			}
		})
	}
}

func TestALargeProgramKeepsWhatItsPreviewLeavesOut(t *testing.T) {
	f := newFolder(t, sdkEnv)
	f.write("lib.py", imports+"def make(check):\n    gcp.compute.HealthCheck('h', http_health_check=check)\n")
	text := imports + "from lib import make\n" + strings.Repeat("x = [1, 2]\n", 10_000)
	c, uri := f.start(lsptest.Config{}), f.write("__main__.py", "")
	c.Open(uri, text+`make({"requestPth": "/"})`+"\n")
	awaitDiagnostics(c, uri, 1)
	c.Replace(uri, 0, 0, "\n")
	if d := c.Diagnostics(uri); len(d) != 1 {
		t.Errorf("the preview has %+v, want the finding of the full analysis", d)
	}
	if items := c.Complete(uri, len("\n"+text+`make({"request`), ""); !slices.ContainsFunc(items, func(i lsptest.CompletionItem) bool { return i.Label == "requestPath" }) {
		t.Errorf("completion offers %+v", items)
	}
	c.Replace(uri, len("\n"+text+"make({"), len("\n"+text+`make({"requestPth": "/"`), "")
	awaitDiagnostics(c, uri, 0)
}

func TestOtherProgramsFollowAnEdit(t *testing.T) {
	const shared = `check = {"requestPath": "/"}` + "\n"
	misspell := func(c *lsptest.Client, uri string) {
		c.Replace(uri, strings.Index(shared, "ath"), strings.Index(shared, "th"), "")
	}
	pull := func(c *lsptest.Client, uri string) int {
		var r report
		c.Ask("textDocument/diagnostic", lsptest.Document(uri), &r)
		return len(r.Items)
	}
	t.Run("pushed", func(t *testing.T) {
		c, uri := twoPrograms(t, nil, shared, useOfCheck)
		awaitDiagnostics(c, uri, 0)
		misspell(c, uri)
		awaitDiagnostics(c, uri, 1)
	})
	t.Run("polled", func(t *testing.T) {
		c, uri := twoPrograms(t, pulling(), shared, useOfCheck)
		misspell(c, uri)
		for polls := 0; pull(c, uri) == 0; polls++ {
			if time.Sleep(10 * time.Millisecond); polls == 6000 {
				t.Fatal("the pulls keep the full answer from coming")
			}
		}
	})
	t.Run("pulled", func(t *testing.T) {
		c, uri := twoPrograms(t, pulling(), shared, useOfCheck)
		if misspell(c, uri); pull(c, uri) == 0 {
			lsptest.Await(c, "workspace/diagnostic/refresh", func(any) bool { return true })
		}
		if n := pull(c, uri); n != 1 {
			t.Errorf("got %d diagnostics", n)
		}
	})
	t.Run("pulled without refresh", func(t *testing.T) {
		c, uri := twoPrograms(t, lsptest.With(lsptest.Rich(), "textDocument.diagnostic", object{}), shared, useOfCheck)
		if misspell(c, uri); pull(c, uri) != 1 {
			t.Error("a client that cannot be told to ask again must get the full answer at once")
		}
	})
}

func TestCompletionFallsBackOnOtherPrograms(t *testing.T) {
	for _, c := range []struct{ shared, use, want string }{
		{`check = {"‸"}`, useOfCheck, "requestPath"},
		{"def link(network):\n    return network.‸", `shared.link(gcp.compute.Network("n"))`, "self_link"},
	} {
		before, after, _ := strings.Cut(c.shared, "‸")
		client, uri := twoPrograms(t, nil, before+after+"\n", c.use)
		var labels []string
		for _, item := range client.Complete(uri, len(before), "") {
			labels = append(labels, item.Label)
		}
		if !slices.Contains(labels, c.want) {
			t.Errorf("%s offers %q", c.shared, labels)
		}
	}
}
