package upgrade_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

var compared = map[[2]string]*upgrade.Diff{}

// compareEnvs compares the gcp SDKs of two pinned environments. Each is read once for all the tests.
func compareEnvs(t *testing.T, before, after string) *upgrade.Diff {
	t.Helper()
	key := [2]string{before, after}
	if compared[key] == nil {
		gcp := func(env string) *catalog.Package { return evaltest.Catalog(t, env).Package("pulumi_gcp") }
		d, err := upgrade.Compare(gcp(before), gcp(after))
		must(t, err)
		if compared[key] = d; len(d.Unread()) > 0 {
			t.Errorf("not compared: %q", d.Unread())
		}
	}
	return compared[key]
}

// expect checks for changes that are given as "kind name", with "! " before a breaking one.
func expect(t *testing.T, d *upgrade.Diff, want string) {
	t.Helper()
	got := "\n" + describe(d.Changes())
	for line := range strings.Lines(strings.TrimSpace(want)) {
		if line = strings.TrimSpace(line); !strings.Contains(got, "\n"+line+": ") {
			t.Errorf("missing: %s", line)
		}
	}
}

func TestWeeklyReleases(t *testing.T) {
	expect(t, compareEnvs(t, "gcp-8.10.0", "gcp-8.12.0"), `
		property-added gcp.cloudbuild.WorkerPool.private_service_connect
		property-added gcp.clouddeploy.Target.associated_entities`)
}

func TestGeneratorSpellingIsNoChange(t *testing.T) {
	counts := map[upgrade.Kind]int{}
	d := compareEnvs(t, "gcp-7.29.0", "gcp-7.30.0")
	for _, c := range d.Changes() {
		counts[c.Kind]++
	}
	if counts[upgrade.ResourceAdded] != 4 || counts[upgrade.FunctionAdded] != 1 || counts[upgrade.PropertyAdded] != 11 || counts[upgrade.OutputAdded] != 2 || len(counts) != 4 {
		t.Errorf("got\n%s", describe(d.Changes()))
	}
}

// The entries are those of the provider's upgrade guides that its types show.
func TestMajorReleases(t *testing.T) {
	expect(t, compareEnvs(t, "gcp-7.38.0", "gcp-8.12.0"), `
		! resource-removed gcp.datastore.DataStoreIndex
		! resource-removed gcp.identityplatform.ProjectDefaultConfig
		! property-removed gcp.alloydb.Cluster.network
		! property-removed gcp.applicationintegration.Client.create_sample_workflows
		! property-removed gcp.applicationintegration.Client.provision_gmek
		! property-removed gcp.bigquery.Reservation.multi_region_auxiliary
		! property-removed gcp.bigquery.Table.allow_resource_tags_on_deletion
		! property-removed gcp.container.Cluster.monitoring_config.advanced_datapath_observability_configs.relay_mode
		! property-removed gcp.organizations.Project.skip_delete
		! property-removed gcp.sql.DatabaseInstance.settings.ip_configuration.require_ssl
		! property-removed gcp.storage.Bucket.lifecycle_rules.condition.no_age
		! newly-required gcp.compute.BackendService.iap.enabled
		! newly-required gcp.compute.RegionBackendService.iap.enabled
		! newly-required gcp.container.Cluster.monitoring_config.advanced_datapath_observability_configs.enable_relay
		! shape-changed gcp.cloudrunv2.Service.template.containers.ports
		default-changed gcp.compute.RegionBackendService.backends.balancing_mode
		property-added gcp.cloudrunv2.Service.deletion_protection
		setting-added gcp.config.add_pulumi_attribution_label`)
	d := compareEnvs(t, "gcp-8.12.0", "gcp-9.14.0")
	expect(t, d, `
		! resource-removed gcp.notebooks.Location
		! resource-removed gcp.tpu.Node
		! property-removed gcp.apigee.KeystoresAliasesKeyCertFile.certs_info
		! property-removed gcp.gkehub.FeatureMembership.configmanagement.binauthz
		! property-removed gcp.gkehub.Membership.description
		! property-removed gcp.serviceaccount.get_account_key.project
		! property-renamed gcp.bigtable.TableIamBinding.instance
		! property-renamed gcp.bigtable.TableIamMember.instance
		! property-renamed gcp.bigtable.TableIamPolicy.instance
		! newly-required gcp.cloudfunctionsv2.Function.event_trigger.event_type
		! newly-required gcp.networkservices.LbTrafficExtension.load_balancing_scheme
		! newly-required gcp.vertex.AiIndex.metadata
		! newly-required gcp.vertex.AiIndex.metadata.config
		! type-changed gcp.storage.Bucket.retention_policy.retention_period
		! setting-removed gcp.config.tpu_custom_endpoint
		property-added gcp.alloydb.Cluster.deletion_protection`)
	if i := slices.IndexFunc(d.Changes(), func(c upgrade.Change) bool { return !c.Breaking }); slices.ContainsFunc(d.Changes()[i:], func(c upgrade.Change) bool { return c.Breaking }) {
		t.Error("a breaking change follows one that is not")
	}
}

func TestVersionAgainstItself(t *testing.T) {
	for env, names := range map[string][]string{"gcp-8.12.0": {"gcp"}, "current": {"awsx", "command", "kubernetes", "tls"}} {
		for _, name := range names {
			again, err := upgrade.Open(filepath.Join(testenv.SitePackages(t, env), "pulumi_"+name))
			must(t, err)
			d, err := upgrade.Compare(evaltest.Catalog(t, env).Package("pulumi_"+name), again.Package)
			must(t, err)
			if len(d.Changes())+len(d.Unread()) > 0 || again.Version != d.Old.Version {
				t.Errorf("%s %s: got %q and\n%s", name, again.Version, d.Unread(), describe(d.Changes()))
			}
		}
	}
}

// Only a schema knows what replaces a resource, and which arguments a function requires.
func TestSchemaAgainstSDK(t *testing.T) {
	sdk := evaltest.Catalog(t, "current").Package("pulumi_tls")
	path := filepath.Join(t.TempDir(), "schema.json")
	must(t, os.WriteFile(path, []byte(`{"name": "tls", "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
		"resources": {"tls:index/privateKey:PrivateKey": {"requiredInputs": ["algorithm"], "inputProperties": {
			"algorithm": {"type": "string", "willReplaceOnChanges": true}, "ecdsaCurve": {"type": "string"}, "rsaBits": {"type": "boolean"}}}},
		"functions": {"tls:index/getPublicKey:getPublicKey": {"inputs": {"required": ["privateKeyPem"], "properties": {
			"privateKeyPem": {"type": "string"}, "privateKeyOpenssh": {"type": "string", "default": "", "deprecationMessage": "Old."}}}}}}`), 0o600))
	schema, err := upgrade.Open(path)
	must(t, err)
	for _, sides := range [][2]*catalog.Package{{sdk, schema.Package}, {schema.Package, sdk}} {
		d, err := upgrade.Compare(sides[0], sides[1])
		must(t, err)
		changes := slices.DeleteFunc(d.Changes(), func(c upgrade.Change) bool {
			described := strings.HasPrefix(c.Name, "tls.PrivateKey") || strings.HasPrefix(c.Name, "tls.get_public_key")
			return !described || c.Kind == upgrade.OutputAdded || c.Kind == upgrade.OutputRemoved
		})
		if len(changes) != 1 || changes[0].Name != "tls.PrivateKey.rsa_bits" || changes[0].Kind != upgrade.TypeChanged {
			t.Errorf("from %s: got\n%s", sides[0].Path, describe(changes))
		}
	}
}
