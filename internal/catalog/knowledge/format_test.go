package knowledge

import "testing"

func TestFault(t *testing.T) {
	label := &Format{
		Min: 3, Max: 8, Chars: "a-z0-9-", First: "a-z", Last: "a-z0-9",
		Without: []string{"--"}, NotStarting: []string{"sys-"}, Reserved: []string{"root"},
	}
	path := &Format{Chars: "^ ", Pattern: `/.*|none`, Wants: "a path"}
	for _, c := range []struct {
		format *Format
		text   Text
		want   string
	}{
		{label, Text{"web-1"}, ""},
		{label, Text{""}, ""},
		{label, Text{"", ""}, ""},
		{label, Text{"a", ""}, ""},
		{label, Text{"", "-a-", "-b"}, ""},
		{label, Text{"ab"}, "is shorter than the 3 characters that are needed"},
		{label, Text{"abcdefghi"}, "has 9 characters, and at most 8 are allowed"},
		{label, Text{"abcde", "fghi"}, "has at least 9 characters, and at most 8 are allowed"},
		{label, Text{"", "wéb"}, `has "é", and only [a-z0-9-] is allowed`},
		{label, Text{"1", ""}, `starts with "1", and only [a-z] is allowed there`},
		{label, Text{"", "a-"}, `ends with "-", and only [a-z0-9] is allowed there`},
		{label, Text{"a--b"}, `has "--", which is not allowed`},
		{label, Text{"sys-", ""}, `starts with "sys-", which is reserved`},
		{label, Text{"root"}, "is reserved"},
		{label, Text{"root", ""}, ""},
		{path, Text{"/a b"}, `has " ", which is not allowed`},
		{path, Text{"nonesuch"}, "must be a path"},
		{path, Text{"", "a"}, ""},
	} {
		if got := c.format.Fault(c.text); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestWords(t *testing.T) {
	actions := newWords("data/aws/actions.txt.gz")
	for _, c := range []struct {
		prefix, name string
		want         int
	}{{"S3", "getobject", 1}, {"s3", "???Object", 2}, {"s3", "GetObjetc", 0}, {"s4", "*", 0}, {"s3", "Get[*", 0}} {
		if got := actions.Matching(c.prefix, c.name); len(got) != c.want {
			t.Errorf("%s:%s matches %v, want %d", c.prefix, c.name, got, c.want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		if _, err := load("data/aws"); err != nil {
			b.Fatal(err)
		}
	}
}
