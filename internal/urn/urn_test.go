package urn

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
)

// pattern reads what Pattern.String writes.
func pattern(s string) Pattern {
	return fromParts(Pattern{strings.NewReplacer("{", mark, "}", mark).Replace(s)}.Parts())
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want Relation
	}{
		{"db", "db", Same},
		{"{stack}-db", "{stack}-db", Same},
		{"{stack}{project}", "{stack}{project}", Same},
		{"{}-db", "{}-db", Incomparable},
		{"prod-db", "{stack}-db", Incomparable},
		{"{stack}-db", "db-{stack}", Incomparable},
		{"db", "DB", Different},
		{"{}-db", "{}-cache", Different},
		{"db", "db-{}", Different},
		{"logs", "{}-{}", Different},
		{"a-{stack}", "a-{stack}-b", Different},
		{"{stack}-database", "db-{stack}", Different},
	} {
		if a, b := pattern(c.a), pattern(c.b); a.Compare(b) != c.want || b.Compare(a) != c.want {
			t.Errorf("%s and %s: got %d and %d, want %d", a, b, a.Compare(b), b.Compare(a), c.want)
		}
	}
}

// What Compare, CutPrefix and Or say of two patterns holds for all strings that they stand for.
func TestPatternsAgreeWithStrings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) (s string) {
		for range random.IntN(4) {
			s += from[random.IntN(len(from))]
		}
		return s
	}
	for range 50000 {
		values := map[string]string{"x": pick("a", "b"), "y": pick("a", "b")}
		instance := func(p Pattern) (s string) {
			for _, part := range p.Parts() {
				if s += part.Text + values[part.Symbol]; isGap(part) {
					s += pick("a", "b")
				}
			}
			return s
		}
		p, q := pattern(pick("a", "b", "{x}", "{y}", "{}")), pattern(pick("a", "b", "{x}", "{y}", "{}"))
		a, b := instance(p), instance(q)
		if r := p.Compare(q); r == Same && a != b || r == Different && a == b {
			t.Fatalf("%s and %s compare as %d, but can be %q and %q", p, q, r, a, b)
		}
		if _, r := p.CutPrefix(q); r != Incomparable && (r == Same) != strings.HasPrefix(a, b) {
			t.Fatalf("the prefix %s of %s gives %d, but they can be %q and %q", q, p, r, b, a)
		}
		if either := p.Or(q); either.Compare(Literal(a)) == Different || either.Compare(Literal(b)) == Different {
			t.Fatalf("%s does not stand for %q and %q", either, a, b)
		}
	}
}

func TestAliases(t *testing.T) {
	const here = "urn:pulumi:{stack}::{project}::"
	const component = `app = C("my:x:App", "new", None, O(aliases=[Alias(name="old", type_="my:x:Old")]))` + "\n"
	for _, c := range []struct {
		code string
		want []string // the URN of the last resource, and then its aliases
	}{
		{`C("t", f"{pulumi.get_stack()}-a")`, []string{"t::{stack}-a"}},
		{`C("t", "a", None, unknown())`, []string{"{}t::a", Unknown.String()}},
		{`C("t", "a", None, O(parent=C("p", "1") if unknown() else C("p", "2")))`, []string{"p$t::a"}},
		{"p = None\nfor _ in unknown():\n    p = C('t', 'a', None, O(parent=p))", []string{"{}t::a"}},
		{`C("t", "a", None, O(aliases=[Alias(name="b"), Alias(type_="u"), Alias(project="q")]))`, []string{"t::a", "t::b", "u::a", "urn:pulumi:{stack}::q::t::a"}},
		{`C("t", "a", None, O(aliases=["urn:pulumi:dev::q::p$u::b::c"]))`, []string{"t::a", "urn:pulumi:dev::q::p$u::b::c"}},
		{`C("t", "a", None, O(parent=C("p", "1"), aliases=[Alias(parent=None), Alias(name="b", project="q")]))`, []string{"p$t::a", "t::a", "p$t::b"}},
		{`C("t", "a", None, O(parent=C("p", "1"), aliases=[Alias(parent=pulumi.ROOT_STACK_RESOURCE)]))`, []string{"p$t::a", "t::a"}},
		{component + `C("t", "a", None, O(aliases=[Alias(parent=app)]))`, []string{"t::a", "my:x:Old$t::a"}},
		{component + `C("t", "newer", None, O(parent=app))`, []string{"my:x:App$t::newer", "my:x:Old$t::older"}},
		{component + `C("t", "x-new", None, O(parent=app, aliases=[Alias(name="new-x")]))`, []string{"my:x:App$t::x-new", "my:x:App$t::new-x", "my:x:Old$t::x-new", "my:x:Old$t::old-x"}},
		{`aws.s3.Bucket("a")`, []string{"aws:s3/bucket:Bucket::a", "aws:s3/bucketV2:BucketV2::a"}},
	} {
		t.Run(c.code, func(t *testing.T) {
			program, source := evaltest.Single(evaltest.Catalog(t, "current"),
				"import pulumi, pulumi_aws as aws\nfrom pulumi import Alias, ComponentResource as C, ResourceOptions as O\nfrom elsewhere import unknown\n"+c.code+"\n")
			resources := program.Models(source)[0].Resources
			r := resources[len(resources)-1]
			firstAlias := func(r *model.Resource) (URN, bool) {
				if aliases := Aliases(r, nil); len(aliases) > 0 {
					return aliases[0], true
				}
				return URN{}, false
			}
			var got []string
			for _, u := range append([]URN{Of(r)}, Aliases(r, firstAlias)...) {
				got = append(got, strings.TrimPrefix(u.String(), here))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
