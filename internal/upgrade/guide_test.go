package upgrade

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
)

// TestGuides checks that each step of a guide is about a property of the old SDK, and names what the new one has.
func TestGuides(t *testing.T) {
	envs := map[string][2]string{"guides/aws/7.yaml": {"mid-2024", "current"}, "guides/gcp/9.yaml": {"gcp-8.12.0", "gcp-9.14.0"}}
	files, _ := fs.Glob(guides, "guides/*/*")
	if len(files) != len(envs) {
		t.Fatalf("got the guides %q", files)
	}
	for _, file := range files {
		g, name := readGuide(file), "pulumi_"+path.Base(path.Dir(file))
		before, after := evaltest.Catalog(t, envs[file][0]).Package(name), evaltest.Catalog(t, envs[file][1]).Package(name)
		require := func(p *catalog.Package, key, property string) {
			if !hasProperty(p, key, property) {
				t.Errorf("%s: %s: version %s has no %q", file, key, p.Version, property)
			}
		}
		if g.Source == "" {
			t.Errorf("%s has no source", file)
		}
		for key := range g.Defaults {
			require(before, key, path.Ext(key)[1:])
			require(after, key, path.Ext(key)[1:])
		}
		for key, s := range g.Properties {
			if require(before, key, path.Ext(key)[1:]); s.To != "" {
				require(after, key, s.To)
			}
			for _, entries := range s.Values {
				for property := range entries {
					require(after, key, property)
				}
			}
			if isRename := s.To != "" && !strings.Contains(s.To, "."); isRename == (s.Advice != "") {
				t.Errorf("%s: %s: all but a rename need advice", file, key)
			}
		}
	}
}

// hasProperty reports whether the resource or function in the key of a guide has a dotted path.
func hasProperty(p *catalog.Package, key, dotted string) bool {
	var m catalog.Member = p.Root
	for name := range strings.SplitSeq(strings.TrimSuffix(key, path.Ext(key)), ".") {
		if module, ok := m.(*catalog.Module); ok {
			m = module.Lookup(name)
		}
	}
	outer, inner, nested := strings.Cut(dotted, ".")
	return sameSort(m, m) && slices.ContainsFunc(objectsOf(m), func(o *catalog.Object) bool {
		property := o.ByName(outer)
		return property != nil && (!nested || property.Type.Object().ByName(inner) != nil)
	})
}
