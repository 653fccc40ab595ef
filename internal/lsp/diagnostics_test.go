package lsp_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	"github.com/infra-lsp/infra-lsp/internal/lsp/rpc"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

const published = "textDocument/publishDiagnostics"

func TestPushedDiagnosticsFitTheirVersion(t *testing.T) {
	c, _, uri := open(t, nil, argsProgram)
	if c.Initialized.Capabilities["diagnosticProvider"] != nil {
		t.Error("pull diagnostics are announced to a client that has none")
	}
	for i := range 300 {
		c.Replace(uri, 0, 0, "\n") // so the call is on the line that the version gives
		if i%100 == 99 {
			awaitDiagnostics(c, uri, 1)
		}
	}
	c.Close(uri)
	awaitDiagnostics(c, uri, 0)
	all := lsptest.Received[lsptest.Published](c, published)
	for _, p := range all[:len(all)-1] {
		if d := p.Diagnostics[0]; int(d.Range.Start.Line) != p.Version || d.Severity != 4 || d.Code != "args-class" || d.Source != "infra-lsp" {
			t.Errorf("version %d has %+v", p.Version, d)
		}
	}
}

const (
	sharedModule = imports + `check = gcp.compute.HealthCheckHttpHealthCheckArgs(request_path="/")` + "\n"
	sharedUser   = imports + "from shared import check\n" + `gcp.compute.HealthCheck("h", http_health_check=check)` + "\n"
)

func TestAnEditInOneFileUpdatesAnother(t *testing.T) {
	c, f, main := open(t, nil, sharedUser)
	shared := f.write("shared.py", sharedModule)
	c.Open(shared, sharedModule)
	awaitDiagnostics(c, shared, 1)
	c.Replace(main, len(sharedUser), len(sharedUser), "print(check.request_path)\n")
	awaitDiagnostics(c, shared, 0)
}

type report struct {
	Kind, ResultID string
	Items          []lsptest.Diagnostic
}

func pulling() object {
	return lsptest.With(lsptest.With(lsptest.Rich(), "textDocument.diagnostic", object{"relatedInformation": true}), "workspace.diagnostics.refreshSupport", true)
}

func TestPulledDiagnostics(t *testing.T) {
	c, _, uri := open(t, pulling(), argsProgram)
	pull := func(previous string) (r report) {
		c.Ask("textDocument/diagnostic", lsptest.With(lsptest.Document(uri), "previousResultId", previous), &r)
		return r
	}
	first := pull("")
	if first.Kind != "full" || len(first.Items) != 1 || c.Initialized.Capabilities["diagnosticProvider"] == nil {
		t.Fatalf("got %+v", first)
	}
	if r := pull(first.ResultID); r.Kind != "unchanged" || r.ResultID != first.ResultID {
		t.Errorf("asked again, got %+v", r)
	}
	configure(c, object{"ignore": []string{"args-class"}})
	lsptest.Await(c, "workspace/diagnostic/refresh", func(any) bool { return true })
	if r := pull(first.ResultID); r.Kind != "full" || r.Items == nil || len(r.Items) > 0 {
		t.Errorf("after the refresh, got %+v", r)
	}
	c.Close(uri)
	c.Stop()
	if pushed := lsptest.Received[any](c, published); len(pushed) > 0 {
		t.Errorf("a client that pulls was also sent %v", pushed)
	}
}

func TestPullThatAnEditOvertakesIsToBeRepeated(t *testing.T) {
	f, edited := newFolder(t, sdkEnv), make(chan struct{})
	// The pull waits for the settings, which come only after the edit.
	c := f.start(lsptest.Config{Capabilities: pulling(), Answer: func(string, json.RawMessage) (any, bool) { <-edited; return nil, false }})
	uri := f.uri("__main__.py")
	c.Open(uri, argsProgram)
	pull := c.Conn.Start("textDocument/diagnostic", lsptest.Document(uri))
	c.Replace(uri, 0, 0, "\n")
	close(edited)
	wantError(t, lsptest.Wait(pull, nil), -32802, "changed")
}

func TestPullsTakeTurns(t *testing.T) {
	c, uri := startOpenToTests(t, pulling()), newFolder(t, sdkEnv).uri("__main__.py")
	pull := func() *rpc.Pending { return c.Conn.Start("textDocument/diagnostic", lsptest.Document(uri)) }
	c.Open(uri, argsProgram)
	c.Notify("test/beginPull", nil)
	overtaken, cancelled := pull(), pull()
	c.Hover(uri, argsOffset) // a query does not wait for them
	id, _ := cancelled.ID.Number()
	c.Notify("$/cancelRequest", object{"id": id})
	wantError(t, lsptest.Wait(cancelled, nil), -32800, "cancelled")
	c.Replace(uri, 0, 0, "\n")
	latest := pull()
	c.Notify("test/endPull", nil)
	wantError(t, lsptest.Wait(overtaken, nil), -32802, "changed")
	var r report
	if err := lsptest.Wait(latest, &r); err != nil || len(r.Items) != 1 {
		t.Errorf("got %+v and %v", r, err)
	}
}

func TestSilentWithoutPulumi(t *testing.T) {
	f := newFolder(t, "")
	f.write("infra-lsp.toml", "colour = 1\n")
	f.write("pulumi_utils.py", "")
	const text = "import pulumi_utils\nx = Thing(a=FooArgs(b=1), c={\"\": 1}\n"
	c, uri := f.start(lsptest.Config{Capabilities: lsptest.Rich()}), f.write("tool.py", text)
	c.Open(uri, text)
	for offset := range len(text) {
		if a, i, h := c.Actions(uri, offset, offset), c.Complete(uri, offset, ""), c.Hover(uri, offset); offset > 20 && (len(a)+len(i) > 0 || h != nil) {
			t.Errorf("at %d: %v %v %v", offset, a, i, h)
		}
	}
	s := lsptest.Await(c, "infraLsp/status", func(status) bool { return true })
	if d, m := c.Diagnostics(uri), lsptest.Received[shown](c, "window/showMessage"); len(d)+len(m) > 0 || s.UsesPulumi {
		t.Errorf("got %v, %v and %+v", d, m, s)
	}
}

func TestMissingSDKIsExplainedOnce(t *testing.T) {
	f := newFolder(t, sdkEnv)
	c := f.start(lsptest.Config{})
	const text = "import pulumi_absent\n" + argsProgram
	first, second := f.write("__main__.py", text), f.write("other.py", text)
	c.Open(first, text)
	c.Open(second, text)
	for _, uri := range []string{first, second} {
		d := awaitDiagnostics(c, uri, 2) // the installed SDK is still served
		if d[0].Code != "missing-sdk" || d[0].Severity != 2 || d[0].Range != c.Range(uri, 7, 20) {
			t.Errorf("got %+v", d[0])
		}
	}
	if m := awaitMessage(c, "pulumi_absent"); !strings.Contains(m, "pip install pulumi-absent") || !strings.Contains(m, ".venv") {
		t.Errorf("the message says neither where nor what to do: %s", m)
	}
	c.Replace(first, 0, 0, "import pulumi_half\n") // still being typed
	awaitDiagnostics(c, first, 3)
	c.Stop()
	if got, other := lsptest.Received[shown](c, "window/showMessage"), lsptest.Received[any](c, "infraLsp/status"); len(got) != 1 || len(other) > 0 {
		t.Errorf("got %q and %v", got, other)
	}
}

func TestStatusFollowsAnInstallUnasked(t *testing.T) {
	f := newFolder(t, "")
	f.write("site/README", "")
	c := f.start(lsptest.Config{Capabilities: lsptest.Rich(), Options: object{"sitePackages": []string{"site"}}})
	uri := f.write("__main__.py", dictProgram)
	c.Open(uri, dictProgram)
	before := lsptest.Await(c, "infraLsp/status", func(s status) bool { return s.URI == uri })
	if len(before.Missing) != 1 || before.Missing[0].Import != "pulumi_gcp" || before.Packages == nil || !before.UsesPulumi {
		t.Errorf("got %+v", before)
	}
	f.link("site/pulumi_gcp", testenv.SitePackages(t, sdkEnv)+"/pulumi_gcp")
	after := awaitSDK(c, uri, "10.2.0")
	if after.Missing == nil || len(after.Missing) > 0 || after.Version != "test" || after.Root != f.dir || !strings.Contains(after.Report, "10.2.0") {
		t.Errorf("got %+v", after)
	}
	c.Replace(uri, 0, 0, "\n")
	awaitDiagnostics(c, uri, 0)
	c.Stop()
	if got, other := lsptest.Received[status](c, "infraLsp/status"), lsptest.Received[shown](c, "window/showMessage"); len(got) != 2 || len(other) > 0 {
		t.Errorf("want one status for each change and no message; got %+v and %q", got, other)
	}
}

func TestNothingIsReportedInsideAnSDK(t *testing.T) {
	c, f, _ := open(t, lsptest.Rich(), "")
	uri := lsptest.URI(testenv.SitePackages(t, sdkEnv) + "/pulumi_gcp/extra.py")
	configure(c, object{"python": f.path(".venv")})
	c.Open(uri, argsProgram+"import pulumi_absent\n")
	if d, a := c.Diagnostics(uri), c.Actions(uri, argsOffset, argsOffset); len(d)+len(a) > 0 {
		t.Errorf("got %+v and %+v", d, a)
	}
}

func TestADiagnosticPointsAtTheUseInAnotherFile(t *testing.T) {
	c, f, main := open(t, pulling(), sharedUser)
	const module = `check = {"requestPth": "/"}` + "\n"
	shared := f.write("shared.py", module)
	c.Open(shared, module)
	var r struct {
		Items []struct {
			RelatedInformation []struct {
				Location struct {
					URI   string
					Range struct{ Start struct{ Line int } }
				}
			}
		}
	}
	c.Ask("textDocument/diagnostic", lsptest.Document(shared), &r)
	if len(r.Items) != 1 || len(r.Items[0].RelatedInformation) != 1 {
		t.Fatalf("got %+v, want one diagnostic with one related place", r)
	}
	if at := r.Items[0].RelatedInformation[0].Location; at.URI != main || at.Range.Start.Line != strings.Count(sharedUser, "\n")-1 {
		t.Errorf("got %+v, want the last line of %s", at, main)
	}
}
