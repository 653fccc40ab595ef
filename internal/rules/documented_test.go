package rules_test

import (
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

func documented(name string, t *catalog.Type, text string) *catalog.Property {
	return with(property(name, name, t), func(p *catalog.Property) { p.Doc.Source = doc(text) })
}

var barn = &catalog.Resource{Decl: catalog.Decl{Name: "Barn"}, Inputs: object("BarnArgs",
	documented("name", catalog.String, "Must contain only lowercase letters and hyphens. Cannot exceed 9 characters."),
	documented("hay", catalog.Int, "Must be between 2 and 9. Conflicts with `straw`."),
	documented("straw", catalog.Int, "Bales."),
	documented("roof", catalog.TypeOf(object("RoofArgs",
		documented("tiles", catalog.Int, "One of `tiles` or `reeds` must be set."),
		documented("reeds", catalog.Int, "If set, requires `net` to be set."),
		documented("net", catalog.String, "A net."))), "A roof."),
	documented("floor", catalog.String, "Valid values are `CONCRETE` and `DIRT`."),
	documented("wood", catalog.Union(catalog.String, shed.Inputs.ByName("wood").Type), "Any wood."),
), Outputs: object("Barn")}

func TestWhatTheDocumentationSays(t *testing.T) {
	for _, c := range []struct {
		name     string
		keywords dict
		want     string
	}{
		{"a", dict{"hay", 2, "straw", 1}, `input-combination: "straw" conflicts with "hay", so the provider is likely to refuse them. Set only one.`},
		{"a", dict{"hay", 2, "straw", 0}, ""},
		{"a", dict{"hay", choice{2, nil}, "straw", 1}, ""},
		{"a", dict{"roof", dict{"net", "x"}}, `input-combination: The documentation of roof asks for one of "tiles" or "reeds".`},
		{"a", dict{"roof", dict{"tils", 1}}, `unknown-key: roof has no key "tils". Did you mean "tiles"?`},
		{"a", dict{"roof", dict{"reeds", 1}}, `input-combination: The documentation says that "reeds" needs "net".`},
		{"a", dict{"roof", dict{"reeds", 1, "net", "x"}}, ""},
		{"a", dict{"hay", choice{9, 10}}, `documented-limit: By its documentation, the value of "hay" must be from 2 to 9.`},
		{"a", dict{"name", "red-barn-two"}, `documented-limit: By its documentation, the value of "name" has 12 characters, and at most 9 are allowed.`},
		{"red_barn", nil, `documented-limit: Without "name", the provider makes it from this name. By its documentation, that has "_", and only [a-z-] is allowed.`},
		{"red_barn", dict{"name", "red"}, ""},
		{"RedBarn", nil, ""},
		{"a", dict{"floor", "CONCRET"}, `invalid-value: "CONCRET" is not among the values that the documentation of "floor" lists. Did you mean "CONCRETE"?`},
		{"a", dict{"floor", "MARBLE"}, `invalid-value: "MARBLE" is not among the values that the documentation of "floor" lists. It takes "CONCRETE" or "DIRT".`},
		{"a", dict{"wood", "Birch"}, `invalid-value: "Birch" differs in case from a value of "wood". Did you mean "birch"?`},
		{"a", dict{"wood", "oak"}, ""},
	} {
		w := new(writer)
		r := &model.Resource{Type: barn, Name: w.variable(c.name), Inputs: w.variable(c.keywords)}
		r.At = r.Inputs.At
		var want []string
		if c.want != "" {
			want = []string{c.want}
		}
		t.Run(c.want, func(t *testing.T) { expect(t, want, program(r)) })
	}
}
