package completion

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// wrongExamples have a key that the SDK lacks: the field is called fieldPath.
var wrongExamples = []string{
	"logging.folder_bucket_config.0.py filePath",
	"logging.organization_bucket_config.0.py filePath",
	"logging.project_bucket_config.4.py filePath",
}

// TestEveryKeyOfTheExamples deletes each key of an SDK's examples in turn, and asks for it back.
func TestEveryKeyOfTheExamples(t *testing.T) {
	sdks := evaltest.Catalog(t, "gcp-7.30.0")
	paths, _ := filepath.Glob(filepath.Join(testenv.Examples(t, "gcp-7.30.0"), "*.py"))
	var places, top, maps int
	var missed []string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		p, s := evaltest.Single(sdks, text)
		for _, key := range keysOf(s.Tree) {
			body := key.Parts[0].Body
			name := text[body.Start:body.End]
			ask := func(typed string) []string {
				p, s := evaltest.Single(sdks, text[:body.Start]+typed+text[body.End:])
				return labelsOf(At(p, s, body.Start+len(typed), Options{}))
			}
			labels := ask("")
			if len(labels) == 0 && isFreeForm(p.Resolver(s), key) {
				maps++
				continue
			}
			if !slices.Contains(labels, name) {
				missed = append(missed, filepath.Base(path)+" "+name)
				continue
			}
			places++
			if labels = ask(name[:min(3, len(name))]); slices.Contains(labels[:min(3, len(labels))], name) {
				top++
			}
		}
	}
	if !slices.Equal(missed, wrongExamples) {
		t.Errorf("keys not offered: %q, want only %q", missed, wrongExamples)
	}
	if places < 10000 || 100*top < 95*places {
		t.Errorf("%d of %d keys are in the top three after three letters, want 95%% of at least 10000", top, places)
	}
	t.Logf("%d keys offered, %d (%.1f%%) in the top three after three letters; %d free-form keys", places, top, 100*float64(top)/float64(places), maps)
}

func keysOf(tree *syntax.Module) (keys []*syntax.Str) {
	syntax.Inspect(tree, func(n syntax.Node) bool {
		if item, ok := n.(*syntax.Item); ok {
			if key, ok := item.Key.(*syntax.Str); ok {
				keys = append(keys, key)
			}
		}
		return true
	})
	return keys
}

// isFreeForm reports whether the SDK declares no keys for key's dict: it is a map, is turned into
// JSON, or stands outside any call of the SDK.
func isFreeForm(r *eval.Resolver, key *syntax.Str) bool {
	for n := syntax.Node(key); n != nil; n = n.Parent() {
		switch n := n.(type) {
		case *syntax.Call:
			callee := r.Source().Tree.Text(n.Func)
			if strings.HasPrefix(callee, "gcp.") {
				return false
			}
			if callee == "json.dumps" || callee == "pulumi.Output.json_dumps" {
				return true
			}
		case *syntax.Dict:
			if places := r.Expected(n); len(places) == 1 && places[0].Type.Kind == catalog.KindMap && places[0].Type.Elem.Kind != catalog.KindObject {
				return true
			}
		}
	}
	return true
}
