package mcp_test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

const program = `from pulumi_gcp import storage
storage.Bucket("logs", location="US", website=storage.BucketWebsiteArgs(not_found_page="404.html"))
`

// agent drives the built command with a client that shares no code with the server's library.
type agent struct {
	*testing.T
	*client.Client
	dir string
}

func start(t *testing.T) agent {
	a := agent{T: t, dir: t.TempDir()}
	binary, env := testenv.Binary(t), testenv.Venv(t, "gcp-8.12.0")
	a.write("Pulumi.yaml", "name: shop\nruntime: python\n")
	a.write("__main__.py", program)
	if err := os.Symlink(env, filepath.Join(a.dir, ".venv")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(a.dir)
	var err error
	if a.Client, err = client.NewStdioMCPClient(binary, nil, "mcp"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Close() })
	if _, err := a.Initialize(t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ProtocolVersion: mcp.LATEST_PROTOCOL_VERSION}}); err != nil {
		t.Fatal(err)
	}
	return a
}

func (a agent) write(name, text string) {
	if err := os.WriteFile(filepath.Join(a.dir, name), []byte(text), 0o644); err != nil {
		a.Fatal(err)
	}
}

type args = map[string]any

// want calls a tool, whose answer must have each of the parts. One that starts with "error: " must be an error.
func (a agent) want(tool string, arguments args, parts ...string) (answer string) {
	a.Helper()
	result, err := a.CallTool(a.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
	if err != nil {
		a.Fatal(err)
	}
	for _, content := range result.Content {
		answer += content.(mcp.TextContent).Text
	}
	for _, part := range parts {
		if text, isError := strings.CutPrefix(part, "error: "); !strings.Contains(answer, text) || isError != result.IsError {
			a.Errorf("%s %v lacks %q, or its IsError is %v:\n%s", tool, arguments, part, result.IsError, answer)
		}
	}
	return answer
}

func (a agent) files() map[string]string {
	found := map[string]string{}
	err := filepath.WalkDir(a.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(path)
			found[path] = string(data)
		}
		return err
	})
	if err != nil {
		a.Fatal(err)
	}
	return found
}

func TestEachToolAnswersAndWritesNothing(t *testing.T) {
	a := start(t)
	for _, command := range []string{"init -q", "add Pulumi.yaml __main__.py", "-c user.name=test -c user.email=test@example.com commit -qm first"} {
		if out, err := exec.Command("git", strings.Fields(command)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	a.write("__main__.py", strings.Replace(program, "logs", "audit", 1))
	before := a.files()

	listed, err := a.ListTools(t.Context(), mcp.ListToolsRequest{})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, tool := range listed.Tools {
		if names = append(names, tool.Name); !*tool.Annotations.ReadOnlyHint {
			t.Errorf("%s is not marked as read-only", tool.Name)
		}
	}
	if slices.Sort(names); strings.Join(names, " ") != "check diff docs impact migrate resources search" {
		t.Errorf("got the tools %v", names)
	}
	a.want("search", args{"query": "storage bucket", "limit": 1}, "gcp.storage.Bucket (resource)")
	a.want("docs", args{"name": "gcp.storage.Bucket"}, "location: str (required")
	a.want("docs", args{"name": "gcp.storage.Buckett"}, "error: Did you mean")
	a.want("docs", args{}, "error: name")
	a.want("check", args{}, "No findings in 1 file")
	a.want("check", args{"paths": []string{"absent.py"}}, "error: absent.py")
	a.want("resources", args{}, "audit", "gcp:storage/bucket:Bucket")
	a.want("impact", args{}, "recreated")
	a.want("impact", args{"old": "--output=x"}, "error: --output=x")
	a.want("migrate", args{}, `+storage.Bucket("audit", location="US", website={"notFoundPage": "404.html"})`)
	a.want("diff", args{"new": filepath.Join(testenv.SitePackages(t, "gcp-9.14.0"), "pulumi_gcp"), "paths": []string{"."}}, "9.14.0")
	if !maps.Equal(before, a.files()) {
		t.Error("a tool has written a file")
	}
}

func TestUnsavedTextCountsForOneCall(t *testing.T) {
	a := start(t)
	a.want("check", args{"path": "__main__.py", "text": strings.Replace(program, "location", "locaton", 1)}, "__main__.py:2:", "unknown-argument")
	a.want("check", args{"path": "new.py", "text": program + "storage.Buckett"}, "new.py:3:", "unknown-name")
	a.want("check", args{"text": program}, "error: text needs one path")
	a.want("check", args{}, "No findings in 1 file")
}

func TestChangedFilesAndSDKsAreNoticed(t *testing.T) {
	a := start(t)
	a.want("docs", args{"name": "gcp.storage.Bucket"}, "8.12.0")
	a.write("__main__.py", strings.Replace(program, "not_found_page", "not_found_pag", 1))
	a.want("check", args{}, "unknown-argument")
	link := filepath.Join(a.dir, ".venv")
	if err := os.Remove(link); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(testenv.Venv(t, "gcp-9.14.0"), link); err != nil {
		t.Fatal(err)
	}
	a.want("docs", args{"name": "gcp.storage.Bucket"}, "9.14.0")
}

func TestALongAnswerSaysThatItIsCut(t *testing.T) {
	a := start(t)
	a.write("__main__.py", program+strings.Repeat("storage.Buckett\n", 1000))
	if answer := a.want("check", args{}, "[Cut: ", "Check fewer paths.", "Found 1000 errors"); len(answer) > 17_000 {
		t.Errorf("the answer has %d bytes", len(answer))
	}
}
