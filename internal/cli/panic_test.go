package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

func TestPanicChangesNothingThatItTouches(t *testing.T) {
	const start = "from pulumi_gcp import storage\nstorage.Bucket('b', location='US', website="
	const old, converted = start + "storage.BucketWebsiteArgs())\n", start + "{})\n"
	fix := func(b *bench) { b.Fix(FixOptions{Rekey: true}) }
	for name, c := range map[string]struct {
		run        func(*bench)
		at, others string
	}{
		"planning": {fix, ".", old},
		"checking": {func(b *bench) { b.Check(CheckOptions{Fix: true}) }, "b.py", converted},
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
			file.Source.Calls()
			file.Source.Tree.Body = append(file.Source.Tree.Body, (*syntax.Assign)(nil))
			c.run(b)
			b.expect(map[string]string{"a.py": c.others, "alone.py": c.others, "b.py": old, "c.py": c.others, "infra-lsp.toml": settings}, "internal error")
			if len(b.Errors) != 1 || b.Errors[0].Path != c.at || !strings.Contains(b.Errors[0].Message, "bug in infra-lsp") {
				t.Errorf("got the errors %+v", b.Errors)
			}
		})
	}
}
