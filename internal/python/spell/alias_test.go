package spell_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/spell"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

const (
	imports = "import pulumi\nfrom pulumi_aws.sqs import Queue, QueueArgs\n"
	part    = `class Part(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("a:b:Part", name, None, opts)
`
)

// expand returns a program in which ALIAS and OPTS are spelled out, after the usual imports unless it has its own.
func expand(program string) string {
	program = strings.NewReplacer("OPTS", `pulumi.ResourceOptions(aliases=[pulumi.Alias(name="old")])`, "ALIAS", `pulumi.Alias(name="old")`).Replace(program)
	if strings.Contains(program, "import ") {
		return program
	}
	return imports + program
}

// resourcesOf evaluates a program.
func resourcesOf(t *testing.T, program string) (*eval.Program, []*model.Resource) {
	t.Helper()
	p, s := evaltest.Single(evaltest.Catalog(t, "current"), program)
	return p, p.Models(s)[0].Resources
}

func spelled(t *testing.T, program string, p *eval.Program, r *model.Resource, was spell.Former) (programs []string) {
	t.Helper()
	ways, err := spell.AliasEdits(p, r, was)
	if err != nil {
		return []string{imports + "error: " + err.Error()}
	}
	for _, way := range ways {
		edited, err := text.Apply(program, way.Edits)
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, edited)
	}
	return programs
}

func TestAliasJoinsWhateverOptionsThereAre(t *testing.T) {
	for _, c := range [][2]string{
		{`Queue("new")`, `Queue("new", opts=OPTS)`},
		{`Queue("new", opts=None)`, `Queue("new", opts=OPTS)`},
		{`Queue("new", None)`, `Queue("new", OPTS)`},
		{`Queue("new", QueueArgs())`, `Queue("new", QueueArgs(), opts=OPTS)`},
		{`Queue("new", QueueArgs(), pulumi.ResourceOptions())`, `Queue("new", QueueArgs(), OPTS)`},
		{`Queue("new", pulumi.ResourceOptions(protect=True))`, `Queue("new", pulumi.ResourceOptions(protect=True, aliases=[ALIAS]))`},
		{`Queue("new", opts=pulumi.ResourceOptions(aliases=None))`, `Queue("new", opts=OPTS)`},
		{`Queue("new", opts=pulumi.ResourceOptions(aliases=[("urn")]))`, `Queue("new", opts=pulumi.ResourceOptions(aliases=[("urn"), ALIAS]))`},
		{`Queue("new", opts=pulumi.ResourceOptions(aliases=()))`, `Queue("new", opts=pulumi.ResourceOptions(aliases=(ALIAS,)))`},
		{`a = []; Queue("new", opts=pulumi.ResourceOptions(aliases=a))`, `a = []; Queue("new", opts=pulumi.ResourceOptions(aliases=[*a, ALIAS]))`},
		{`Queue("new", opts=pulumi.ResourceOptions(aliases=x if y else None))`, `Queue("new", opts=pulumi.ResourceOptions(aliases=[*((x if y else None) or []), ALIAS]))`},
		{`o = pulumi.ResourceOptions(); Queue("new", opts=o)`, `o = pulumi.ResourceOptions(); Queue("new", opts=pulumi.ResourceOptions.merge(o, OPTS))`},
		{`Queue("new", opts=pulumi.ResourceOptions.merge(o, pulumi.ResourceOptions()))`, `Queue("new", opts=pulumi.ResourceOptions.merge(o, OPTS))`},
		{`Queue("new", opts=pulumi.ResourceOptions(**o))`, `Queue("new", opts=pulumi.ResourceOptions.merge(pulumi.ResourceOptions(**o), OPTS))`},
		{`Queue("new", **{"name": "n"})`, `Queue("new", **{"name": "n"}, opts=OPTS)`},
		{`Queue("new", **more)`, `Queue("new", **{**more, "opts": pulumi.ResourceOptions.merge(more.get("opts"), OPTS)})`},
		{`Queue("new", **more())`, `error: the options may be among the starred arguments`},
		{`Queue("new", what)`, `error: the second argument may be the resource's inputs or its options`},
		{`o = pulumi.ResourceOptions(aliases=("u",)); Queue("new", opts=o)`, `error: the option "aliases" is a tuple, which ResourceOptions.merge cannot take`},
		{"Queue(\n    \"new\",\n    name=\"n\",  # why\n)", "Queue(\n    \"new\",\n    name=\"n\",  # why\n    opts=OPTS,\n)"},
		{"Queue(\r\n\t\"new\"\r\n)", "Queue(\r\n\t\"new\",\r\n\topts=OPTS\r\n)"},
		{`pulumi.ComponentResource("a:b:C", "new")`, `pulumi.ComponentResource("a:b:C", "new", opts=OPTS)`},
		{part + `Part("new")`, part + `Part("new", opts=OPTS)`},
		{part + `Part("new", None)`, part + `Part("new", OPTS)`},
		{
			"class P(pulumi.ComponentResource):\n def __init__(self): pulumi.ComponentResource.__init__(self, \"a:b:P\", \"new\", {}, None)\nP()",
			"class P(pulumi.ComponentResource):\n def __init__(self): pulumi.ComponentResource.__init__(self, \"a:b:P\", \"new\", {}, OPTS)\nP()",
		},
		{"import pulumi_aws as aws\naws.sqs.Queue(\"new\")", "import pulumi_aws as aws\nimport pulumi\naws.sqs.Queue(\"new\", opts=OPTS)"},
		{
			"import pulumi as p, pulumi_aws as aws\naws.sqs.Queue('new')",
			"import pulumi as p, pulumi_aws as aws\naws.sqs.Queue('new', opts=p.ResourceOptions(aliases=[p.Alias(name='old')]))",
		},
		{
			"from pulumi import Config, export\nimport pulumi_aws as aws\naws.sqs.Queue('new')",
			"from pulumi import Alias, Config, ResourceOptions, export\nimport pulumi_aws as aws\naws.sqs.Queue('new', opts=ResourceOptions(aliases=[Alias(name='old')]))",
		},
		{
			"from pulumi import ResourceOptions as O\nfrom pulumi_aws.kms import Alias\nAlias('new')",
			"from pulumi import ResourceOptions as O\nfrom pulumi_aws.kms import Alias\nimport pulumi\nAlias('new', opts=O(aliases=[pulumi.Alias(name='old')]))",
		},
		{"import pulumi_aws as aws\npulumi = 1\naws.sqs.Queue('new')", `error: the edit needs pulumi.ResourceOptions, and "pulumi" means something else there`},
	} {
		program := expand(c[0])
		p, resources := resourcesOf(t, program)
		old := &model.Resource{Name: &model.Value{Kind: model.String, Known: true, Text: "old"}}
		if got := spelled(t, program, p, resources[0], spell.Former{Resource: old, Name: true})[0]; got != expand(c[1]) {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], strings.TrimPrefix(got, imports), strings.TrimPrefix(expand(c[1]), imports))
		}
	}
}

func TestAliasSpellsWhatTheResourceWas(t *testing.T) {
	for _, c := range []struct {
		old, now string
		was      spell.Former
		want     string
	}{
		{`Queue(f"{env}-a")`, `env = x(); Queue(f"{env}-b")`, spell.Former{Name: true}, `Alias(name=f"{env}-a")`},
		{`s = pulumi.get_stack(); Queue(s + "-{a}")`, `Queue("b")`, spell.Former{Name: true}, `Alias(name=f"{pulumi.get_stack()}-{{a}}")`},
		{`Queue(f"{env}-a")`, `Queue("b")`, spell.Former{Name: true}, "error: its old name"},
		{`Queue("a")`, "def q(n): Queue(n)\nq(\"b\")", spell.Former{Name: true}, `[pulumi.Alias(name="a")] if n == "b" else []`},
		{part + `Part("p")`, strings.ReplaceAll(part, "a:b", "a:c") + `Part("p")`, spell.Former{Type: true}, `merge(opts, pulumi.ResourceOptions(aliases=[pulumi.Alias(type_="a:b:Part")]))`},
		{`Queue("a")`, part + `Queue("b", pulumi.ResourceOptions(parent=Part("p")))`, spell.Former{Name: true, Parent: true}, `Alias(name="a", parent=pulumi.ROOT_STACK_RESOURCE)`},
		{part + `Queue("a", pulumi.ResourceOptions(parent=Part("p")))`, part + `p = Part("p"); Queue("a")`, spell.Former{Parent: true}, `Alias(parent=p)`},
		{
			part + `Queue("a", pulumi.ResourceOptions(parent=Part("p")))`, `Queue("a")`, spell.Former{Parent: true},
			`Alias(parent=f"urn:pulumi:{pulumi.get_stack()}::{pulumi.get_project()}::a:b:Part::p")`,
		},
	} {
		_, before := resourcesOf(t, expand(c.old))
		p, now := resourcesOf(t, expand(c.now))
		if c.was.Resource = before[len(before)-1]; len(before) > 1 && len(now) > 1 {
			c.was.NowParent = now[0]
		}
		ways := spelled(t, expand(c.now), p, now[len(now)-1], c.was)
		if !slices.ContainsFunc(ways, func(way string) bool { return strings.Contains(way, c.want) }) {
			t.Errorf("from %s\nto %s\nno way has %s:\n%s", c.old, c.now, c.want, strings.Join(ways, "\n\n"))
		}
	}
}
