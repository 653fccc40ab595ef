package schema_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/schema"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// outline writes what an object has, at any depth.
func outline(o *catalog.Object, depth int) string {
	text := summary(o)
	for _, p := range o.Properties {
		text += p.Doc.Text()
		for _, inner := range catalog.ObjectsIn(p.Type) {
			if depth > 0 {
				text += outline(inner, depth-1)
			}
		}
	}
	return text
}

func TestPartsEqualTheWhole(t *testing.T) {
	opened, err := schema.Open(save(t, acme(t)))
	if err != nil {
		t.Fatal(err)
	}
	parts, whole := opened.Package(nil), read(t, acme(t)).Package(nil)
	tokens := append(whole.Registry().Tokens(catalog.ResourceEntry, ""), catalog.ProviderPrefix+whole.Name)
	compared := 0
	for _, token := range tokens {
		want, _ := whole.Registry().Find(catalog.ResourceEntry, token)
		got, err := parts.Registry().Find(catalog.ResourceEntry, token)
		if r, ok := want.(*catalog.Resource); ok {
			if compared++; err != nil || outline(got.(*catalog.Resource).Inputs, 3) != outline(r.Inputs, 3) {
				t.Errorf("%s differs: %v\n%s\nwant\n%s", token, err, outline(got.(*catalog.Resource).Inputs, 3), outline(r.Inputs, 3))
			}
		}
	}
	if compared < 2 || summary(parts.Config()) != summary(whole.Config()) {
		t.Errorf("%d resources are compared, and the settings are\n%s", compared, summary(parts.Config()))
	}
}

func TestAFaultCostsOnlyItsPart(t *testing.T) {
	const text = `{"name": "a", "resources": {"a:index:Good": {}, "a:index:Bad": {"properties": {"p": {"$ref": "#/types/a:index:Gone"}}}}}`
	opened, err := schema.Open(save(t, text))
	if err != nil {
		t.Fatal(err)
	}
	registry := opened.Package(nil).Registry()
	if m, err := registry.Find(catalog.ResourceEntry, "a:index:good"); m == nil {
		t.Errorf("Good is not found: %v", err)
	}
	if _, err := registry.Find(catalog.ResourceEntry, "a:index:Bad"); err == nil || !strings.Contains(err.Error(), "dangling $ref") {
		t.Errorf("Bad has the error %v", err)
	}
	for end := 1; end < len(text); end++ {
		if _, err := schema.Open(save(t, text[:end])); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%s has the error %v", text[:end], err)
		}
	}
}

func TestACachedSchemaAddsToItsSDK(t *testing.T) {
	sdks := sdk.Open([]string{testenv.SitePackages(t, "current")})
	path := save(t, `{"name": "tls", "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
		"resources": {"tls:index/certRequest:CertRequest": {"inputProperties": {"dnsNames": {"type": "array", "willReplaceOnChanges": true}}}},
		"types": {"tls:index/CertRequestSubject:CertRequestSubject": {"properties": {"country": {"type": "string", "willReplaceOnChanges": true}}}}}`)
	for path, want := range map[string]bool{path: true, filepath.Join(t.TempDir(), "gone.json"): false} {
		p := schema.Join(sdks, []*schema.Schema{schema.For(sdks.Package("pulumi_tls"), path)}).Package("pulumi_tls")
		m, _ := p.Registry().Find(catalog.ResourceEntry, "tls:index/certRequest:CertRequest")
		inputs := m.(*catalog.Resource).Inputs
		if inputs.ByWire("dnsNames").Replaces != want || inputs.ByWire("subject").Type.Object().ByWire("country").Replaces != want || inputs.ByWire("uris").Replaces {
			t.Errorf("with %s, the inputs are\n%s", path, outline(inputs, 1))
		}
	}
}
