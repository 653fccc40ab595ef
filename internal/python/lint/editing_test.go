package lint_test

import (
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
)

func TestFixesKeepTheLayout(t *testing.T) {
	const head = "from pulumi_gcp.storage import Bucket as B\n"
	for _, c := range [][2]string{
		{"B('a')", "B('a', location='')"},
		{"B(('a'))", "B(('a'), location='')"},
		{"B(\n    'a',\n)", "B(\n    'a',\n    location='',\n)"},
		{"B(\n    'a',  # why\n)", "B(\n    'a',  # why\n    location='',\n)"},
		{"B(\n    'a'  # why\n)", "B(\n    'a',  # why\n    location=''\n)"},
		{"B('a',  # why\n  )", "B('a', location='',  # why\n  )"},
		{"B('a', location='US', logging={})", "B('a', location='US', logging={'logBucket': ''})"},
		{
			"B('a', location='US', logging={\n\t'log_object_prefix': ('x'),  # why\n})",
			"B('a', location='US', logging={\n\t'log_object_prefix': ('x'),  # why\n\t'log_bucket': '',\n})",
		},
		{"B('a', location='US', cors={\n    'origins': [],\n})", "B('a', location='US', cors=[{\n    'origins': [],\n}])"},
		{"B('a', location=[\n    'US',\n])", "B('a', location='US')"},
		{
			"b = B('a', location='US')\nx = (\n    f'{b.name}/'  # why\n    'x'\n)",
			"import pulumi\nb = B('a', location='US')\nx = (\n    pulumi.Output.format('{0}/'  # why\n    'x', b.name)\n)",
		},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			before, want := strings.ReplaceAll(head+c[0], "\n", newline), strings.ReplaceAll(head+c[1], "\n", newline)
			p, s := evaltest.Single(evaltest.Catalog(t, "current"), before)
			if findings := lint.File(p, s, lint.Options{}); len(findings) != 1 {
				t.Errorf("%q: got %+v, want one finding", before, findings)
			} else if got := fixed(t, s, findings[0]); got != want {
				t.Errorf("the fix gives\n%q\nwant\n%q", got, want)
			}
		}
	}
}

// A correct function is typed letter by letter between two mistakes, at its end and on each of its lines.
func TestHalfTyped(t *testing.T) {
	const (
		mistake = "\nfirst = storage.Bucket('a', location='US', force_destory=True)\n"
		body    = `def make(name):
    logs = {
        "logBucket": first.name,
        "logObjectPrefix": f"web-{name}",
    }
    bucket = storage.Bucket(
        name,
        location="US",
        logging=logs,
        lifecycle_rules=[{
            "action": {"type": "Delete"},
            "condition": {"age": 3},
        }],
        opts=pulumi.ResourceOptions(ignore_changes=["labels"]),
    )
    return bucket.url.apply(lambda url: f"{url}/x")
`
	)
	for i := range body {
		for _, typed := range []string{body[:i], body[:i] + body[i+strings.Index(body[i:], "\n"):]} {
			p, s := evaltest.Single(evaltest.Catalog(t, "current"), "import pulumi\nfrom pulumi_gcp import storage"+mistake+typed+strings.Replace(mistake, "'a'", "'b'", 1))
			if len(s.Tree.Errors) == 0 {
				continue // nothing tells it from a finished program
			}
			findings := lint.File(p, s, lint.Options{})
			if len(findings) != 2 || !strings.Contains(findings[0].Message, "force_destory") || findings[1].Message != findings[0].Message {
				t.Errorf("after %q: got %+v, want the two mistakes", body[max(0, i-30):i], findings)
			}
		}
	}
}
