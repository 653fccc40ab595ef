package batch

import (
	"os"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

func TestPanicCostsOneFile(t *testing.T) {
	const start = "from pulumi_gcp import storage\nstorage.Bucket('b', location='US', website="
	const old, converted = start + "storage.BucketWebsiteArgs())\n", start + "{})\n"
	fix := func(b *bench) { b.Fix(FixOptions{Rekey: true}) }
	for name, c := range map[string]struct {
		loads bool
		run   func(*bench)
	}{
		"reading":  {false, fix},
		"planning": {true, fix},
		"checking": {true, func(b *bench) { b.Check(CheckOptions{Fix: true}) }},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			settings := "select = ['args-class']\nsite-packages = ['" + testenv.SitePackages(t, "current") + "']\n"
			for name := range group("") {
				b.must(os.WriteFile(b.path(name), []byte(old), 0))
			}
			b.must(os.WriteFile(b.path("infra-lsp.toml"), []byte(settings), 0o644))
			file, err := b.Snapshot.File("b.py")
			b.must(err)
			if c.loads {
				file.Source.Calls()
			}
			file.Source.Tree.Body = append(file.Source.Tree.Body, (*syntax.Assign)(nil))
			c.run(b)
			b.expect(map[string]string{"a.py": converted, "alone.py": converted, "b.py": old, "c.py": converted, "infra-lsp.toml": settings}, "internal error")
			if len(b.Errors) != 1 || b.Errors[0].Path != "b.py" || !strings.Contains(b.Errors[0].Message, "bug in infra-lsp") {
				t.Errorf("got the errors %+v", b.Errors)
			}
		})
	}
}
