package search_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/search"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

func TestNineOfTenQueriesAreAnsweredInTheFirstFive(t *testing.T) {
	packages := sdk.Open([]string{testenv.SitePackages(t, "current")}).Packages()
	queries, err := os.ReadFile(filepath.Join(testenv.Root(), "testdata", "search", "queries.txt"))
	if err != nil {
		t.Fatal(err)
	}
	asked, answered := 0, 0
	for line := range strings.Lines(string(queries)) {
		query, answers, ok := strings.Cut(line, " = ")
		if !ok {
			continue
		}
		first := firstFive(packages, query)
		if asked++; slices.ContainsFunc(strings.Fields(answers), func(name string) bool { return slices.Contains(first, name) }) {
			answered++
		} else {
			t.Logf("%q gives %v", query, first)
		}
	}
	if t.Logf("%d of %d", answered, asked); asked < 50 || answered*10 < asked*9 {
		t.Error("that is too few")
	}
}

func TestTheNameOfAServiceFindsItsResources(t *testing.T) {
	packages := sdk.Open([]string{testenv.SitePackages(t, "current")}).Packages()
	for query, want := range map[string]string{
		"lambda":                 "aws.lambda_.Function",
		"cloud run":              "gcp.cloudrunv2.Service",
		"load balancer listener": "aws.lb.Listener",
		"ssl certificate aws":    "aws.acm.Certificate",
		"aks node pool":          "azure-native.containerservice.AgentPool",
		"aks":                    "azure-native.containerservice.ManagedCluster",
		"fargate":                "awsx.ecs.FargateService",
		"pvc":                    "kubernetes.core.v1.PersistentVolumeClaim",
	} {
		if first := firstFive(packages, query); !slices.Contains(first, want) {
			t.Errorf("%q gives %v, without %s", query, first, want)
		}
	}
}

func firstFive(packages []*catalog.Package, query string) (names []string) {
	hits := search.Find(packages, search.Words(query))
	for _, hit := range hits[:min(len(hits), 5)] {
		names = append(names, hit.Name)
	}
	return names
}

func TestWordsOfAQuery(t *testing.T) {
	for query, want := range map[string]string{
		"aws_s3_bucket":            "aws s3 bucket",
		"BucketIAMMember":          "bucket iam member",
		"the policies of an array": "polic arra",
		"Größe, address":           "größe address",
		" .*( ":                    "",
	} {
		if got := strings.Join(search.Words(query), " "); got != want {
			t.Errorf("%q gives %q, want %q", query, got, want)
		}
	}
}
