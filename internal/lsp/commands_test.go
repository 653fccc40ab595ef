package lsp_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
)

type migration struct {
	Converted, Files int
	Skipped          []struct {
		URI, Path, Reason, Message string
		Line, Column               int
		Range                      protocol.Range
		Cause                      struct{ Line int }
	}
	Errors                 []string
	Summary, Message, Plan string
	Edit                   *lsptest.WorkspaceEdit
}

func migrate(t *testing.T, c *lsptest.Client, command string, arguments ...any) (m migration) {
	t.Helper()
	if err := c.Command("infra-lsp."+command, &m, arguments...); err != nil {
		t.Fatal(err)
	}
	return m
}

func TestMigrateFile(t *testing.T) {
	c, f, uri := open(t, lsptest.Rich(), argsProgram)
	other := f.write("other.py", argsProgram)
	m := migrate(t, c, "migrateFile", uri)
	if m.Converted != 1 || m.Files != 1 || m.Skipped == nil || m.Edit != nil || !strings.HasPrefix(m.Message, "Converted 1 call in 1 file.") {
		t.Errorf("got %+v", m)
	}
	wantText(t, c, uri, dictProgram)
	wantText(t, c, other, argsProgram)
	if m := migrate(t, c, "migrateFile", uri); m.Converted != 0 || len(lsptest.Received[any](c, "workspace/applyEdit")) != 1 {
		t.Errorf("a second run gave %+v", m)
	}
	c.Replace(uri, 0, 0, argsProgram+"def (\n")
	wantError(t, c.Command("infra-lsp.migrateFile", nil, uri), -32803, "__main__.py was not migrated: there is a syntax error on line 3")
}

func TestMigrateWorkspace(t *testing.T) {
	c, f, main := open(t, lsptest.Rich(), argsProgram)
	closed, unsaved := f.write("sub dir/closed.py", "\uFEFF"+argsProgram), f.uri("unsaved.py")
	c.Open(unsaved, argsProgram)
	kept := f.write("kept.py", sharedModule+"print(check.request_path)\n")
	f.write("broken.py", argsProgram+"def (\n")
	f.write("latin.py", "# coding: latin-1\n# \xe9\n"+argsProgram)
	f.write("python2.py", "print 'none of our business'\n")
	f.write(".gitignore", "build/\n")
	f.write("build/copy.py", argsProgram)

	m := migrate(t, c, "migrateWorkspace", object{"preview": true})
	texts, err := c.Preview(m.Edit)
	if err != nil || len(texts) != 3 || m.Converted != 3 || m.Files != 3 || len(lsptest.Received[any](c, "workspace/applyEdit")) > 0 {
		t.Fatalf("the preview gave %+v, %q and %v", m, texts, err)
	}
	for _, change := range m.Edit.DocumentChanges {
		if id := change.TextDocument; (id.Version == nil) != (id.URI == closed) {
			t.Errorf("open documents have versions and others none; got %+v", id)
		}
	}
	if s := m.Skipped; len(s) != 1 || s[0].URI != kept || s[0].Path != f.path("kept.py") || s[0].Line != 2 || s[0].Column != 9 || s[0].Reason != "escapes" || s[0].Cause.Line != 3 {
		t.Errorf("skipped: %+v", s)
	}
	if e := m.Errors; len(e) != 2 || !strings.Contains(e[0], "broken.py was not migrated: there is a syntax error") || !strings.Contains(e[1], "latin-1") {
		t.Errorf("errors: %q", e)
	}
	if !strings.HasPrefix(m.Message, "Converted 3 calls in 3 files; 1 left alone.") || !strings.Contains(m.Message, "2 problems") {
		t.Errorf("message: %s", m.Message)
	}

	migrate(t, c, "migrateWorkspace")
	for _, uri := range []string{main, closed, unsaved} {
		wantText(t, c, uri, dictProgram)
	}
	if data, _ := os.ReadFile(f.path("sub dir/closed.py")); string(data) != "\uFEFF"+argsProgram {
		t.Errorf("the server wrote a file itself: %q", data)
	}
}

func TestMigrationThatTheEditorRefuses(t *testing.T) {
	f := newFolder(t, sdkEnv)
	c := f.start(lsptest.Config{Capabilities: lsptest.With(object{}, "workspace.applyEdit", true), Answer: func(string, json.RawMessage) (any, bool) {
		return object{"applied": false, "failureReason": "read-only"}, true
	}})
	wantError(t, c.Command("infra-lsp.migrateFile", nil, f.write("__main__.py", argsProgram)), -32803, "did not apply the edit: read-only")
}

type progress struct {
	Token any
	Value struct {
		Kind        string
		Percentage  int
		Cancellable bool
	}
}

func TestMigrationProgress(t *testing.T) {
	for name, test := range map[string]struct {
		capabilities object
		token        any
		created      int
	}{
		"the client's token": {lsptest.Rich(), 7.0, 0},
		"the server's token": {lsptest.Rich(), nil, 1},
	} {
		t.Run(name, func(t *testing.T) {
			c, _, _ := open(t, test.capabilities, argsProgram)
			c.Ask("workspace/executeCommand", object{"command": "infra-lsp.migrateWorkspace", "workDoneToken": test.token}, nil)
			created, steps := lsptest.Received[progress](c, "window/workDoneProgress/create"), lsptest.Received[progress](c, "$/progress")
			if len(created) != test.created || len(steps) < 3 {
				t.Fatalf("got %+v and %+v", created, steps)
			}
			if test.token == nil {
				test.token = created[0].Token
			}
			last := len(steps) - 1
			rising := slices.IsSortedFunc(steps[:last], func(a, b progress) int { return a.Value.Percentage - b.Value.Percentage })
			foreign := slices.ContainsFunc(steps, func(p progress) bool { return p.Token != test.token })
			if steps[0].Value.Kind != "begin" || !steps[0].Value.Cancellable || steps[last].Value.Kind != "end" || !rising || foreign {
				t.Errorf("got %+v", steps)
			}
		})
	}
	c, _, _ := open(t, nil, argsProgram)
	if migrate(t, c, "migrateWorkspace"); len(lsptest.Received[any](c, "$/progress")) > 0 {
		t.Error("a client without progress was sent some")
	}
}

// The server asks for a progress token before it starts, which lets a test act in mid-migration.
func TestInterruptedMigrationAppliesNothing(t *testing.T) {
	start := func(t *testing.T) (c *lsptest.Client, uri string, finish func(cancel bool) error) {
		f, proceed := newFolder(t, sdkEnv), make(chan struct{})
		c = f.start(lsptest.Config{Capabilities: lsptest.Rich(), Answer: func(method string, _ json.RawMessage) (any, bool) {
			if method == "window/workDoneProgress/create" {
				<-proceed
			}
			return nil, false
		}})
		uri = f.write("__main__.py", argsProgram)
		request := c.Conn.Start("workspace/executeCommand", object{"command": "infra-lsp.migrateWorkspace"})
		lsptest.Await(c, "window/workDoneProgress/create", func(any) bool { return true })
		return c, uri, func(cancel bool) error {
			if id, _ := request.ID.Number(); cancel {
				c.Notify("$/cancelRequest", object{"id": id})
			}
			close(proceed)
			err := lsptest.Wait(request, nil)
			if edits := lsptest.Received[any](c, "workspace/applyEdit"); len(edits) > 0 {
				t.Errorf("got %v", edits)
			}
			return err
		}
	}
	t.Run("request cancelled", func(t *testing.T) {
		_, _, finish := start(t)
		wantError(t, finish(true), -32800, "cancelled")
	})
	t.Run("file opened with another text", func(t *testing.T) {
		c, uri, finish := start(t)
		c.Open(uri, "\n"+argsProgram)
		wantError(t, finish(false), -32801, "nothing was applied")
	})
}

func TestStatusCommand(t *testing.T) {
	f := newFolder(t, "current")
	c, uri := f.start(lsptest.Config{}), f.write("__main__.py", "import pulumi_tls, pulumi_absent\n")
	var file, all status
	if err := c.Command("infra-lsp.status", &file, uri); err != nil {
		t.Fatal(err)
	}
	if len(file.Packages) != 1 || file.Packages[0].Name != "tls" || len(file.Missing) != 1 || file.Environment != f.path(".venv") || !file.UsesPulumi {
		t.Errorf("for the file: %+v", file)
	}
	if err := c.Command("infra-lsp.status", &all); err != nil || len(all.Packages) < 9 || all.Root != f.dir || all.Missing == nil {
		t.Errorf("for the workspace: %+v, %v", all, err)
	}
}

func TestSkippedCallsAreWhereTheEditLeavesThem(t *testing.T) {
	const text = "from pulumi_gcp.storage import BucketVersioningArgs\n" + imports +
		`gcp.storage.Bucket("b", location="US", versioning=BucketVersioningArgs(enabled=True)); print(gcp.storage.BucketWebsiteArgs())` + "\n"
	c, _, uri := open(t, lsptest.Rich(), text)
	for _, preview := range []bool{true, false} {
		s := migrate(t, c, "migrateWorkspace", object{"preview": preview}).Skipped[0]
		start, _ := c.Offsets(uri, s.Range)
		if !strings.HasPrefix(c.Text(uri)[start:], "gcp.storage.BucketWebsiteArgs") || s.Line != int(s.Range.Start.Line)+1 || s.Column != int(s.Range.Start.Character)+1 {
			t.Errorf("preview=%v: got %+v in\n%s", preview, s, c.Text(uri))
		}
	}
}

func TestCancellingProgressCancelsItsWork(t *testing.T) {
	c := startOpenToTests(t, lsptest.Rich())
	request := c.Conn.Start("test/progress", nil)
	begin := lsptest.Await(c, "$/progress", func(progress) bool { return true })
	c.Notify("window/workDoneProgress/cancel", object{"token": begin.Token})
	wantError(t, lsptest.Wait(request, nil), -32800, "cancelled")
	lsptest.Await(c, "$/progress", func(p progress) bool { return p.Value.Kind == "end" })
}
