package service

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/yamltest"
)

// TestYAMLWithSDKs also shows that the rules about clouds speak in wire names.
func TestYAMLWithSDKs(t *testing.T) {
	t.Setenv("PULUMI_HOME", t.TempDir())
	w := workspace.New(workspace.Options{Dir: t.TempDir(), Flags: project.Settings{Python: testenv.Venv(t, "current")}})
	w.SetOverlay("Pulumi.yaml", `name: site
runtime: yaml
variables:
  ami:
    fn::aws:getAmi: {}
  zones:
    fn::aws:index:getAvailabilityZones: {}
resources:
  vpc:
    type: aws:ec2:Vpc
    properties: {cidrBlock: 10.0.0.0/16}
  subnet:
    type: aws:ec2/subnet:Subnet
    properties: {vpcId: "${vpc.arn}", cidrBlock: 10.1.0.0/24, availabilityZone: "${zones.nams[0]}"}
  table:
    type: aws:dynamodb:Table
    properties: {hashKey: id, attributes: [{name: id, type: S}]}
  map:
    type: kubernetes:core/v1:ConfigMap
    properties: {metadata: {nmae: a}}
`)
	d, err := Analyze(w.Snapshot(t.Context())).Document("Pulumi.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range d.Diagnostics() {
		got = append(got, f.Message)
	}
	want := []string{
		`aws 7.51.1 has no function "aws:getAmi". Did you mean "aws:ec2:getAmi"?`,
		`"vpcId" gets the "arn" of Vpc, and wants its "id". The deployment fails.`,
		`10.1.0.0/24 is not inside 10.0.0.0/16, the block of its network. The deployment fails.`,
		`"zones" has no "nams". Did you mean "names"?`,
		`A table needs "readCapacity" and "writeCapacity" unless "billingMode" is "PAY_PER_REQUEST".`,
		`metadata has no key "nmae". Did you mean "name"?`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// TestEveryQuestionAboutYAML asks all over each program, in each file that can hold one. A rename must keep the findings.
func TestEveryQuestionAboutYAML(t *testing.T) {
	archive, err := txtar.ParseFile(yamltest.Path("check.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	const head = "name: site\nruntime: yaml\n"
	dir, renamed := t.TempDir(), 0
	for name, content := range map[string]string{"a/Pulumi.yaml": head, "b/Pulumi.yaml": head, "b/Main.yaml": "", "b/Pulumi.dev.yaml": "config: {}"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	w := workspace.New(workspace.Options{Dir: dir, Flags: project.Settings{Schemas: []string{yamltest.Path("shop.json")}}})
	open := func(path, content string) *Document {
		w.SetOverlay(path, content)
		d, err := Analyze(w.Snapshot(t.Context())).Document(path)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	for i := 0; i < len(archive.Files); i += 2 {
		source := string(archive.Files[i].Data)
		if found := open("Main.yaml", source).Diagnostics(); len(found) > 0 {
			t.Errorf("a Main.yaml outside any project has the findings %+v", found)
		}
		for path, content := range map[string]string{"a/Pulumi.yaml": head + source, "b/Main.yaml": source} {
			d := open(path, content)
			d.Symbols()
			for offset := 0; offset <= len(content); offset += 7 {
				d.Preview(nil).Complete(offset, "").Describe(0, false)
				d.Preview(nil).Hover(offset, false)
				d.Definition(offset)
				d.References(offset, true)
				changes, _ := d.Rename(offset, "fresh")
				if len(changes) != 1 || !strings.HasPrefix(archive.Files[i].Name, "quiet") {
					continue
				}
				edited, _ := changes[0].Apply()
				if renamed++; len(open(path, edited).Diagnostics()) != len(open(path, content).Diagnostics()) {
					t.Errorf("the rename at %d changes the findings:\n%s", offset, edited)
				}
			}
		}
	}
	if renamed < 10 {
		t.Errorf("only %d names are renamed", renamed)
	}
}
