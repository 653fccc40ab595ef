package sturdy

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// lines repeats a template, with § for the count so far and ¤ for the next.
func lines(n int, template string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(template, "§", fmt.Sprint(i)), "¤", fmt.Sprint(i+1)))
	}
	return b.String()
}

func bucket(website string) string {
	return `storage.Bucket("b", location="US", website=` + website + ")\n"
}

// Programs that are legal, and far larger in one respect than any that people write.
func extremes() map[string]string {
	const n, last = 5000, "5000"
	return map[string]string{
		"rebindings":           lines(n, "x = "+site+"\n"+bucket("x")),
		"branches":             "x = None\n" + lines(n, "if c§:\n    x = "+site+"\n") + bucket("x"),
		"elif":                 "if c: x = None\n" + lines(n/2, "elif c§: x = "+site+"\n") + bucket("x"),
		"rebinding to itself":  "x = " + site + "\n" + lines(n, "x = x\n") + bucket("x"),
		"aliases":              "x0 = " + site + "\n" + lines(10*n, "x¤ = x§\n") + bucket("x"+last+"0"),
		"aliases from the end": "def f(): return x100000.a\nx0 = " + site + "\n" + lines(20*n, "x¤ = x§\n"),
		"type aliases":         "A0 = storage.BucketWebsiteArgs\n" + lines(60, "A¤ = A§ | A§\n") + "x: A60 = " + site + "\n" + bucket("x"),
		"sum":                  "storage.Bucket('b', location='US', cors=" + lines(n/2, "[storage.BucketCorArgs()] + ") + "[])\n",
		"module aliases":       "m0 = storage\n" + lines(n, "m¤ = m§\nm¤.Bucket\n"),
		"diamonds":             "x0 = " + site + "\n" + lines(n, "x¤ = x§ if c else x§\n") + bucket("x"+last),
		"doubling lists":       "x0 = [storage.BucketCorArgs()]\n" + lines(n, "x¤ = x§ + x§\n") + "storage.Bucket('b', location='US', cors=x" + last + ")\n",
		"doubling dicts":       "x0 = " + siteDict + "\n" + lines(n/5, "x¤ = {**x§, **x§}\n") + bucket("x1000"),
		"wrapping":             "x0 = " + site + "\n" + lines(n, "x¤ = [x§, {'k': x§}]\n"),
		"returns":              "def f0(): return " + site + "\n" + lines(n, "def f¤(): return f§()\n") + bucket("f"+last+"()"),
		"parameters":           "def f0(x): " + bucket("x") + lines(n, "def f¤(x): f§(x); f§(x)\n") + "f" + last + "(" + site + ")\n",
		"identities":           "def f0(x): return x\n" + lines(n/5, "def f¤(x): return f§(f§(x))\n") + bucket("f1000("+site+")"),
		"callers":              "def f(x): " + bucket("x") + lines(n, "f("+site+")\n"),
		"subclasses":           "class C0:\n    def __init__(self): self.x = " + site + "\n" + lines(n/5, "class C¤(C§): pass\n") + bucket("C1000().x"),
		"applies":              "b = " + bucket(site) + "x = b.url" + lines(n/5, ".apply(lambda v: v)") + "\n",
		"appends":              "x = []\n" + lines(n, "x.append(storage.BucketCorArgs())\n") + "storage.Bucket('b', location='US', cors=x)\n",
		"keys":                 "storage.Bucket('b', location='US', labels={\n" + lines(n, "'k§': 'v',\n") + "})\n",
		"unknown keys":         bucket("{\n" + lines(n, "'k§': 'v',\n") + "}"),
		"table":                "t = {\n" + lines(n, "'k§': "+site+",\n") + "}\nfor x in t.values(): " + bucket("x"),
		"one line":             "storage.Bucket('é', location='US', cors=[" + lines(2*n, "storage.BucketCorArgs(max_age_seconds=§, methods=None), ") + "])\n",
		"one line of faults":   "storage.Bucket('é', location='US', cors=[" + lines(n/2, "{'methds': []}, ") + "])\n",
		"comments":             lines(n, strings.TrimSuffix(bucket(site), "\n")+"  # infra-lsp: ignore[deprecated]\n"),
		"appends with a fault": "x = []\n" + lines(n, "x.append(storage.BucketCorArgs(max_age_seconds=§))\n") + "x.append({'methds': []})\nstorage.Bucket('b', location='US', cors=x)\n",
		"table with a fault":   "t = [\n" + lines(n, "('b§', "+site+"),\n") + "('b', {'notFoundPag': 'x'}),\n]\nfor name, x in t: " + bucket("x"),
		"table with a None":    "t = [\n" + lines(n, "{'page': 'p§'},\n") + "{'page': None},\n]\nfor row in t: " + bucket("storage.BucketWebsiteArgs(not_found_page=row['page'])"),
		"wrappers":             "def f0(x): return x\n" + lines(200, "def f¤(x): return f§(x)\n") + bucket("f200("+site+")") + bucket("f200({'notFoundPag': 'x'})") + "f200('x').upper()\n",
		"None from far":        "def f0(): return None\n" + lines(n, "def f¤(): return f§()\n") + bucket("storage.BucketWebsiteArgs(not_found_page=f"+last+"())"),
		"read from far":        "def f0(x): x.not_found_page\n" + lines(n, "def f¤(x): f§(x)\n") + "x = " + site + "\n" + bucket("x") + "f" + last + "(x)\n",
		"imports":              lines(n/5, "from pulumi_gcp.storage import BucketWebsiteArgs as A§\n"+bucket("A§()")),
	}
}

// outcome is what check and fix must make of a program. The zero value is no finding, and no call left.
type outcome struct {
	findings int  // each an unknown key
	left     int  // calls
	mayLeave bool // a bound may cost conversions, if fix reports each
}

var extremeOutcomes = map[string]outcome{
	"unknown keys":         {findings: 5000},
	"one line of faults":   {findings: 2500},
	"appends with a fault": {findings: 1},
	"table with a fault":   {findings: 1},
	"wrappers":             {findings: 1},
	"table with a None":    {left: 1},
	"None from far":        {left: 1},
	"read from far":        {left: 1},
	"aliases from the end": {left: 1},
	"wrapping":             {left: 1},
	"type aliases":         {left: 1},
	"comments":             {left: 5000},
	"returns":              {mayLeave: true},
	"parameters":           {mayLeave: true},
	"identities":           {mayLeave: true},
}

func TestExtremePrograms(t *testing.T) {
	t.Parallel()
	for name, text := range extremes() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newFolder(t, files{entry: header + text}).want(extremeOutcomes[name])
			newFolder(t, files{entry: header + text}).run(0, "fix", "--rekey", "--keys", "snake")
		})
	}
}

// moduleChain hands three values through 800 modules: an Args object, a dict with an unknown key, and None.
func moduleChain() files {
	f := files{
		"m0.py": header + "good = " + site + "\nbad = {'notFoundPag': 'x'}\npage = None\n",
		entry: header + "from m800 import good, bad, page\n" + bucket("good") + bucket("bad") +
			bucket("storage.BucketWebsiteArgs(not_found_page=page)"),
	}
	for i := range 800 {
		f[fmt.Sprintf("m%d.py", i+1)] = fmt.Sprintf("import m%d as below\ngood, bad, page = below.good, below.bad, below.page\n", i)
	}
	return f
}

func TestChainOfModules(t *testing.T) {
	t.Parallel()
	newFolder(t, moduleChain()).want(outcome{findings: 1, left: 1})
}

var argsCall = regexp.MustCompile(`(Args|\bA\d+)\(`)

// want runs check and fix, and compares their reports with the outcome and with the files.
func (f folder) want(o outcome) {
	f.t.Helper()
	type finding struct{ Rule string }
	var checked struct{ Findings []finding }
	out, _ := f.run(min(o.findings, 1), "check", "--select", "unknown-key", "--format", "json")
	must(f.t, json.Unmarshal([]byte(out), &checked))
	// Exit code 0 lets hints by, such as one that a bound was met.
	unknownKeys := slices.DeleteFunc(checked.Findings, func(found finding) bool { return found.Rule != "unknown-key" })
	if len(unknownKeys) != o.findings {
		f.t.Errorf("check found %d unknown keys, want %d", len(unknownKeys), o.findings)
	}

	var fixed struct {
		Converted int
		Skipped   []struct{ Reason, Message string }
	}
	before := f.countCalls()
	out, _ = f.run(0, "fix", "--format", "json")
	must(f.t, json.Unmarshal([]byte(out), &fixed))
	left := f.countCalls()
	if fixed.Converted != before-left || len(fixed.Skipped) != left {
		f.t.Errorf("%d of %d calls are left, but fix reports %d as converted and %d as left", left, before, fixed.Converted, len(fixed.Skipped))
	}
	if left != o.left && !o.mayLeave {
		f.t.Errorf("%d of %d calls are left, want %d: %v", left, before, o.left, fixed.Skipped[:min(len(fixed.Skipped), 2)])
	}
}

func (f folder) countCalls() (n int) {
	names, err := fs.Glob(os.DirFS(f.dir), "*.py")
	must(f.t, err)
	for _, name := range names {
		n += len(argsCall.FindAllStringIndex(f.read(name), -1))
	}
	return n
}
