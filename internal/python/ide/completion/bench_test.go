package completion

import (
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// BenchmarkAt completes at the end of a file of 2,000 lines, with the SDK read already and not.
func BenchmarkAt(b *testing.B) {
	site := []string{testenv.SitePackages(b, "gcp-10.2.0")}
	program := "import pulumi_gcp as gcp\n" + strings.Repeat("b = gcp.storage.Bucket(\"b\",\n    website={\"mainPageSuffix\": \"index.html\"})\n", 1000)
	for name, typed := range map[string]string{
		"member":  "gcp.compute.Inst",
		"keyword": `gcp.compute.Instance("vm", `,
		"key":     `gcp.compute.Instance("vm", boot_disk={"`,
	} {
		for _, state := range []string{"warm", "cold"} {
			b.Run(name+"/"+state, func(b *testing.B) {
				p, s := evaltest.Single(sdk.Open(site), program+typed)
				for b.Loop() {
					if state == "cold" {
						p, s = evaltest.Single(sdk.Open(site), program+typed)
					}
					if len(At(p, s, len(s.Tree.Source), Options{}).Items) == 0 {
						b.Fatal("nothing is offered")
					}
				}
			})
		}
	}
}
