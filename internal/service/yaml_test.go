package service

import (
	"slices"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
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
		`A table needs "readCapacity" and "writeCapacity" unless "billingMode" is "PAY_PER_REQUEST". The deployment fails.`,
		`metadata has no key "nmae". Did you mean "name"?`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
