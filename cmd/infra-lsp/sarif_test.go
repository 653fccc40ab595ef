package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// sarifSchema returns the SARIF 2.1.0 schema that go-sarif carries. That library validates only what it
// has decoded and written again, which would hide a misspelled member.
func sarifSchema(t *testing.T) string {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(strings.TrimSpace(string(dir)), "schema.go"), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var schema strings.Builder
	ast.Inspect(file, func(n ast.Node) bool {
		if literal, ok := n.(*ast.BasicLit); ok {
			text, _ := strconv.Unquote(literal.Value)
			schema.WriteString(text)
		}
		return true
	})
	return schema.String()
}

func TestSARIFFollowsItsSchema(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"my site.py": `from pulumi_gcp import storage
storage.Bucket("é", location="US", website={"[x](command:run) {0}": 1, "notFoundPage": "a", "notFoundPage": "b"}, name="site")
`,
		"broken.py": "def (",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command(testenv.Binary(t), "check", "--format", "sarif", "--python", testenv.Venv(t, "gcp-7.30.0"))
	command.Dir = dir
	out, _ := command.Output()

	schema := gojsonschema.NewStringLoader(sarifSchema(t))
	if result, err := gojsonschema.Validate(schema, gojsonschema.NewBytesLoader(out)); err != nil || !result.Valid() {
		t.Fatalf("invalid: %v %v\n%s", err, result, out)
	}
	misspelled := strings.Replace(string(out), `"ruleId"`, `"ruleID"`, 1)
	if result, err := gojsonschema.Validate(schema, gojsonschema.NewStringLoader(misspelled)); err != nil || result.Valid() {
		t.Fatalf("the schema accepts a misspelled member: %v", err)
	}

	log, err := sarif.FromBytes(out)
	if err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	if len(run.Results) != 2 || len(run.Results[1].Fixes) != 1 || *run.Invocations[0].ExecutionSuccessful {
		t.Fatalf("want two results, a fix for the second, and a failed invocation:\n%s", out)
	}
	if related := run.Results[1].RelatedLocations; len(related) != 1 || *related[0].PhysicalLocation.Region.StartColumn != 72 {
		t.Errorf("the repeated key does not point at the first:\n%s", out)
	}
	at := run.Results[0].Locations[0].PhysicalLocation
	if *at.ArtifactLocation.URI != "my%20site.py" || *at.Region.StartColumn != 45 {
		t.Errorf("the first result is at %s, column %d", *at.ArtifactLocation.URI, *at.Region.StartColumn)
	}
	if text := *run.Results[0].Message.Text; !strings.Contains(text, `\[x\](command:run) {{0}}`) {
		t.Errorf("a key became a link or a placeholder: %s", text)
	}
}
