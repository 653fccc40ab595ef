package eval_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

const boundsPrelude = "import importlib, vendor\nfrom pulumi_depot.store import Bucket, WebsiteArgs\n"

// doubling defines f0 to fN, each of which calls the one before it twice.
func doubling(n int, body string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "def f0(x):\n    %s\n", body)
	for i := range n {
		fmt.Fprintf(&b, "def f%d(x):\n    f%d(x)\n    f%[2]d(x)\n", i+1, i)
	}
	return b.String()
}

func onlyModel(t *testing.T, text string) *model.Program {
	t.Helper()
	p, s := evaltest.Single(fixture(t), boundsPrelude+text)
	models := p.Models(s)
	if len(models) != 1 {
		t.Fatalf("got %d models, want one", len(models))
	}
	return models[0]
}

func TestLongLoopIsNotUnrolled(t *testing.T) {
	for rounds, want := range map[int]int{128: 128, 129: 1} {
		m := onlyModel(t, fmt.Sprintf("for i in range(%d):\n    Bucket(f'b{i}')\n", rounds))
		if len(m.Resources) != want || m.Resources[0].Repeated != (want == 1) || m.Limit != nil {
			t.Errorf("%d rounds give %d resources and the limit %v, want %d and none", rounds, len(m.Resources), m.Limit, want)
		}
	}
}

func TestTooManyCallPathsAreMerged(t *testing.T) {
	if m := onlyModel(t, doubling(5, "Bucket('b', size=x)")+"f5(1)"); len(m.Resources) != 32 || m.Limit != nil {
		t.Errorf("32 call paths give %d resources and the limit %v", len(m.Resources), m.Limit)
	}
	m := onlyModel(t, doubling(40, "pass")+"f40(1)\nBucket('b', size=1)")
	if len(m.Resources) != 1 || m.Limit == nil {
		t.Fatalf("got %d resources and the limit %v, want one of each", len(m.Resources), m.Limit)
	}
	if r := m.Resources[0]; !r.Merged || show(r.Inputs) != "{size: 1}" {
		t.Errorf("got %+v with the inputs %s, want a merged site that keeps its size", r.Site, show(r.Inputs))
	}
}

func TestLimitSaysWhetherSizeOrOrderIsItsCause(t *testing.T) {
	const late = "box, out = {}, {}\nvendor.call(lambda: out.update(box))\nbox['k'] = None\nout.get('k')\n"
	if m := onlyModel(t, late+"Bucket('b')"); m.Limit == nil || !m.Unordered {
		t.Errorf("a late store gives the limit %v, with Unordered %v", m.Limit, m.Unordered)
	}
	if m := onlyModel(t, doubling(40, "pass")+"f40(1)\nBucket('b')"); m.Limit == nil || m.Unordered {
		t.Errorf("too many calls give the limit %v, with Unordered %v", m.Limit, m.Unordered)
	}
	if p, s := evaltest.Single(fixture(t), boundsPrelude+late); len(p.Models(s)) > 0 {
		t.Errorf("a program that registers nothing has the model %+v", p.Models(s)[0])
	}
}

// Merging does not help a function that walks nested dicts by computed keys.
func TestACostlyPlainFileIsLeftOut(t *testing.T) {
	var keys strings.Builder
	for i := range 300 {
		fmt.Fprintf(&keys, "    for key in keys:\n        part[key] = {'a%d': {}, 'b': part}\n        part = part[key]\n", i)
	}
	p := evaltest.New(fixture(t), map[string]string{
		"plain.py": "def walk(part, keys):\n" + keys.String() + "class Base:\n    def run(self):\n        self.make(None)\n",
		"__main__.py": boundsPrelude + "import plain\nplain.walk({}, vendor.keys)\nBucket('b', website=WebsiteArgs('index'))\n" +
			"class Site(plain.Base):\n    def make(self, page):\n        Bucket('c', website=WebsiteArgs(page))\nSite().run()\n",
	})
	main := p.File("__main__.py")
	r, calls := p.StrictResolver(main), slices.DeleteFunc(slices.Clone(main.Calls()), func(c *syntax.Call) bool { return syntax.LastName(c.Func) != "WebsiteArgs" })
	if flow := r.Flow(calls[0]); len(flow.Escapes) > 0 || len(flow.Sinks) != 1 {
		t.Errorf("the object that the plain file never gets has the flow %+v", flow)
	}
	if values := r.Values(calls[1].Args[0].Value); !slices.ContainsFunc(values, func(v eval.Value) bool { return eval.NoneOrigin(v) != nil }) {
		t.Errorf("the method that the plain file calls gets %v, and no None", values)
	}
}

func TestALibraryIsFollowedUpToABound(t *testing.T) {
	eval.LowerExportedTotal(t, 50_000)
	for users, wantLimit := range map[int]bool{2: false, 24: true} {
		files := map[string]string{
			"setup.py": "", "lib/__init__.py": "",
			"lib/core.py": boundsPrelude + doubling(8, "pass") + "def _make():\n    Bucket('b', website=WebsiteArgs())\n",
		}
		for i := range users {
			files[fmt.Sprintf("lib/user%d.py", i)] = "from lib.core import f8\ndef run():\n    f8(1)\n"
		}
		p := evaltest.New(fixture(t), files)
		core := p.File("lib/core.py")
		i := slices.IndexFunc(core.Calls(), func(c *syntax.Call) bool { return syntax.LastName(c.Func) == "WebsiteArgs" })
		if uses := p.StrictResolver(core).Flow(core.Calls()[i]).Escapes; len(uses) > 0 != wantLimit || wantLimit && uses[0].Kind != eval.UseLimit {
			t.Errorf("with %d public files, the uses are %v", users, uses)
		}
	}
}

func TestCasesOfAnOutputAreBounded(t *testing.T) {
	m := onlyModel(t, "from pulumi import Output\nx = 1\nfor _ in range(40):\n"+
		"    x = Output.from_input(Output.secret(x) if vendor.flip() else Output.unsecret(x))\nBucket('b', size=x)")
	if size := m.Resources[0].Inputs.Fields[0].Value; !size.Output || len(size.Items) > 1024 {
		t.Errorf("got %d cases, want an Output of at most 1024", len(size.Items))
	}
}

func TestBoundIsAUseOfTheValue(t *testing.T) {
	plugins := map[string]string{"__main__.py": "Bucket('b', website=site)\nimportlib.import_module(f'plugins.{vendor.name}')"}
	for i := range 33 {
		plugins[fmt.Sprintf("plugins/p%d.py", i)] = "import pulumi"
	}
	for name, files := range map[string]map[string]string{
		"too many ways down":        {"__main__.py": strings.Repeat("site = {'a': site, 'b': site}\n", 40) + "Bucket('b', labels=site)"},
		"too many files to load":    plugins,
		"allowance of unused code":  {"__main__.py": doubling(40, "pass") + "def unused():\n    f40(site)"},
		"allowance of a plain file": {"__main__.py": "import plain\nplain.f40(site)", "plain.py": doubling(40, "pass")},
	} {
		files["__main__.py"] = boundsPrelude + "site = WebsiteArgs()\n" + files["__main__.py"]
		p := evaltest.New(fixture(t), files)
		main := p.File("__main__.py")
		uses := p.StrictResolver(main).Flow(main.Calls()[0]).Escapes
		if !slices.ContainsFunc(uses, func(u eval.Use) bool { return u.Kind == eval.UseLimit }) {
			t.Errorf("%s: none of the %d uses is the limit", name, len(uses))
		}
	}
}

func TestPulumiCodeHasAnAllowanceOfItsOwn(t *testing.T) {
	p := evaltest.New(fixture(t), map[string]string{
		"cli.py":   "import stack\n" + doubling(40, "pass") + "def command():\n    f40(1)\n    stack.deploy(7)\n",
		"stack.py": boundsPrelude + "def deploy(size):\n    make(size)\ndef make(size):\n    Bucket('b', size=size)\n",
	})
	var got []string
	for _, m := range p.Models(p.File("stack.py")) {
		for _, r := range m.Resources {
			got = append(got, show(r.Inputs))
		}
	}
	if !slices.Equal(got, []string{"{size: 7}"}) {
		t.Errorf("got the inputs %q, want those of the one call", got)
	}
}

func TestUnfollowedCallMayLeaveNone(t *testing.T) {
	for name, code := range map[string]string{
		"result":    "page = fill({})",
		"entry":     "box = {}\n    fill(box)\n    page = box['page']",
		"attribute": "box = Box()\n    fill(box)\n    page = box.page",
	} {
		p, s := evaltest.Single(fixture(t), boundsPrelude+doubling(40, "pass")+
			"class Box: pass\ndef fill(box): pass\ndef unused():\n    f40(1)\n    "+code+"\n    WebsiteArgs(page)\n")
		r, calls := p.StrictResolver(s), s.Calls()
		values := r.Values(calls[len(calls)-1].Args[0].Value)
		if !slices.ContainsFunc(values, func(v eval.Value) bool { at := eval.NoneOrigin(v); return at != nil && r.IsUnfollowed(at) }) {
			t.Errorf("%s: none of %v is a None from the call that was not followed", name, values)
		}
	}
}

func TestUnusedMethodsShareOneConstructorCall(t *testing.T) {
	var methods strings.Builder
	for i := range 40 { // a constructor call for each would use up the allowance
		fmt.Fprintf(&methods, "    def m%d(self):\n        make(self.size)\n", i)
	}
	m := onlyModel(t, doubling(11, "pass")+"def make(size):\n    Bucket('b', size=size)\n"+
		"class Site:\n    def __init__(self):\n        f11(1)\n        self.size = 7\n"+methods.String())
	sized := slices.DeleteFunc(slices.Clone(m.Resources), func(r *model.Resource) bool { return show(r.Inputs) != "{size: 7}" })
	if len(sized) != 40 {
		t.Errorf("%d of %d resources have the size that the constructor sets, want 40", len(sized), len(m.Resources))
	}
}

func TestReflectionOverManyObjectsStaysWithinTheBounds(t *testing.T) {
	var classes strings.Builder
	for i := range 150 {
		fmt.Fprintf(&classes, "class C%d:\n    def a(self): pass\n    def b(self): pass\n", i)
	}
	m := onlyModel(t, "import sys\n"+classes.String()+`
def find(path):
    found = sys.modules[__name__]
    for part in path.split("."):
        found = getattr(found, part)
    return found
for name in range(100):
    find(vendor.path(name))
Bucket("b")
`)
	if len(m.Resources) != 1 || m.Limit != nil {
		t.Errorf("got %d resources and the limit %v, want one and none", len(m.Resources), m.Limit)
	}
}

func TestUnusedFunctionOfPlainFileCountsForWhatIsSent(t *testing.T) {
	p := evaltest.New(fixture(t), map[string]string{
		"__main__.py": boundsPrelude + "import plain\nBucket('b', labels=plain.labels)",
		"plain.py":    "labels = dict(a='b')\ndef unused():\n    print(labels)\n" + doubling(20, "pass"),
	})
	plain := p.File("plain.py")
	uses := p.StrictResolver(plain).Flow(plain.Calls()[0]).Escapes
	if !slices.ContainsFunc(uses, func(u eval.Use) bool { return u.Kind == eval.UseRead }) {
		t.Errorf("none of the %d uses is the read", len(uses))
	}
}
