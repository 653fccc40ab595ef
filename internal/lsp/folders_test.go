package lsp_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// newerOnly has a resource that pulumi-gcp 10.2.0 has, and 7.30.0 lacks.
const newerOnly = imports + "gcp.gemini.CodeRepositoryIndex\n"

func codes(c *lsptest.Client, uri string) string {
	var r report
	c.Ask("textDocument/diagnostic", lsptest.Document(uri), &r)
	var found []string
	for _, d := range r.Items {
		found = append(found, d.Code)
	}
	return strings.Join(found, " ")
}

// TestTwoFoldersWithDifferentEnvironments lets the editor's settings alone tell the folders apart, wherever they lie.
func TestTwoFoldersWithDifferentEnvironments(t *testing.T) {
	for name, layout := range map[string]func(t *testing.T) (newer, older folder){
		"two repositories": func(t *testing.T) (folder, folder) { return newFolder(t, ""), newFolder(t, "") },
		"one repository": func(t *testing.T) (folder, folder) {
			top := newFolder(t, "")
			return folder{t, top.path("app")}, folder{t, top.path("app-old")}
		},
		"one inside the other": func(t *testing.T) (folder, folder) {
			top := newFolder(t, "")
			return top, folder{t, top.path("old")}
		},
	} {
		t.Run(name, func(t *testing.T) {
			newer, older := layout(t)
			newer.link("env", testenv.Venv(t, sdkEnv))
			older.link("env", testenv.Venv(t, "gcp-7.30.0"))
			var settings sync.Map
			settings.Store(newer.uri(""), object{"python": "env", "keys": "snake"})
			settings.Store(older.uri(""), object{"python": "env", "ignore": []string{"args-class"}})
			inNewer, inOlder := newer.write("__main__.py", argsProgram), older.write("__main__.py", argsProgram)
			c := newer.start(lsptest.Config{Capabilities: pulling(), Folders: []string{older.dir}, Answer: scopedSettings(&settings)})

			want := func(uri, text, found string, offersGemini bool) {
				t.Helper()
				c.Open(uri, text)
				if got := codes(c, uri); got != found {
					t.Errorf("%s has %q in\n%s\nwant %q", uri, got, text, found)
				}
				items := c.Complete(uri, len(imports+"gcp.gem"), "")
				if slices.ContainsFunc(items, func(item lsptest.CompletionItem) bool { return item.Label == "gemini" }) != offersGemini {
					t.Errorf("%s completes %v in\n%s", uri, items, text)
				}
				c.Close(uri)
			}
			want(inNewer, newerOnly, "", true)
			want(inOlder, newerOnly, "unknown-name", false)
			want(inNewer, argsProgram, "args-class", false)
			want(inOlder, argsProgram, "", false)

			if err := c.Command("infra-lsp.migrateWorkspace", nil); err != nil {
				t.Fatal(err)
			}
			wantText(t, c, inNewer, snakeProgram)
			wantText(t, c, inOlder, dictProgram)

			// A folder that leaves takes its settings along, and one that comes back is asked for them again.
			changed := []object{{"uri": older.uri(""), "name": "older"}}
			file := older.write("more.py", newerOnly)
			c.Open(file, newerOnly)
			c.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": changed}})
			if got := codes(c, file); got == "unknown-name" {
				t.Errorf("the folder that was removed still has its environment")
			}
			c.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": changed}})
			if got := codes(c, file); got != "unknown-name" {
				t.Errorf("the folder that was added has %q", got)
			}
		})
	}
}

// TestRenameReachesTheOtherFolder has two projects of one repository, each with its own interpreter.
func TestRenameReachesTheOtherFolder(t *testing.T) {
	top := newFolder(t, "")
	a, b := folder{t, top.path("a")}, folder{t, top.path("b")}
	var settings sync.Map
	settings.Store(a.uri(""), object{"interpreter": testenv.Bin(t, sdkEnv, "python")})
	settings.Store(b.uri(""), object{"interpreter": testenv.Bin(t, "gcp-7.30.0", "python")})
	a.write("Pulumi.yaml", "name: a\nruntime: python\n")
	b.write("Pulumi.yaml", "name: b\nruntime: python\n")
	const exporter, reader = "import pulumi\npulumi.export('url', 1)\n", "import pulumi\npulumi.StackReference('org/a/dev').require_output('url')\n"
	inA, inB := a.write("__main__.py", exporter), b.write("__main__.py", reader)
	c := a.start(lsptest.Config{Capabilities: pulling(), Folders: []string{b.dir}, Answer: scopedSettings(&settings)})
	c.Open(inA, exporter)
	edit, err := c.Rename(inA, strings.Index(exporter, "url"), "host")
	if err != nil {
		t.Fatal(err)
	}
	if err := c.Apply(edit); err != nil {
		t.Fatal(err)
	}
	wantText(t, c, inB, strings.Replace(reader, "url", "host", 1))
}
