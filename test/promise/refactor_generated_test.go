package promise

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var refactoringCount = flag.Int("refactorings", 40, "how many programs TestGeneratedRefactorings generates")

// TestGeneratedRefactorings makes a few refactorings in a row on each generated program. After each one that is
// not refused, a stack that any earlier version has deployed must be found whole.
func TestGeneratedRefactorings(t *testing.T) {
	t.Parallel()
	monitor, e := newMonitor(t, "current"), newEditor(t, "current")
	asked, made := map[string]int{}, map[string]int{}
	for i := range *refactoringCount {
		g := &stackWriter{Rand: rand.New(rand.NewPCG(*seed, uint64(i)))}
		versions := []files{g.program()}
		for range 5 {
			last := versions[len(versions)-1]
			r, kind := g.refactoring(last)
			asked[kind]++
			if edited, err := e.apply(last, r); err == nil {
				made[kind]++
				versions = append(versions, edited)
			} else if strings.Contains(err.Error(), "syntax error") || strings.Contains(err.Error(), "do not fit") || strings.Contains(err.Error(), "internal error") {
				t.Errorf("program %d: %+v failed: %v\n%s", i, r, err, last)
			}
		}
		runs := monitor.recordAll(t, versions, true)
		if losses := runs[0].losses(t, runs[0]); runs[0].Exception != "" || losses != nil {
			t.Fatalf("program %d is wrong: %s%s\n%s", i, losses, runs[0].Traceback, versions[0])
		}
	compare:
		for now := range runs {
			for then := now - 1; then >= 0; then-- {
				if losses := runs[then].losses(t, runs[now]); losses != nil {
					t.Errorf("program %d, from version %d to %d:\n%s\n%s\n%s", i, then, now, strings.Join(losses, "\n"), versions[now-1], versions[now-1].diff(versions[now]))
					break compare
				}
			}
		}
	}
	t.Logf("asked %v, made %v", asked, made)
	for kind := range asked {
		if made[kind]*5 < asked[kind] {
			t.Errorf("only %d of %d refactorings of the kind %q were made", made[kind], asked[kind], kind)
		}
	}
}

// stackWriter writes programs of components, helpers and resources whose names are made in many ways.
type stackWriter struct {
	*rand.Rand
	words  int
	makers []string // the components and helpers so far, each of which takes a name and opts
}

func (g *stackWriter) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// word returns text that no other name has.
func (g *stackWriter) word() string {
	g.words++
	return fmt.Sprintf("w%dx", g.words)
}

// name returns an expression that differs for each value of the variable base.
func (g *stackWriter) name(base string) string {
	return strings.NewReplacer("B", base, "W", g.word()).Replace(g.pick(
		`f"{B}-W"`, `f"{B}-W"`, `f"{B}W"`, `B + "-W"`, `f"W-{B}"`, `f"{B}-{env}-W"`, `f"{stack}-{B}-W"`, `"%s-W" % B`, `"{}-W".format(B)`,
		`"-".join([B, "W"])`, `B.lower() + "-W"`, `f"{B}-W-{B}"`, `f"{B}-W".replace("_", "-")`, `(B + "-W")[:200]`, `f"{B}-W" if flag else f"W-{B}"`,
	))
}

func (g *stackWriter) rootName() string {
	return strings.ReplaceAll(g.pick(`"W"`, `"W"`, `"W"`, `f"W-{stack}"`, `f"{env}-W"`, `f"{PREFIX}-W"`, `config.get("k") or "W"`, `"W" if flag else "Wy"`), "W", g.word())
}

// make returns a call that makes a resource.
func (g *stackWriter) make(name string, options ...string) string {
	opts := g.pick(options...)
	if len(g.makers) > 0 && g.IntN(3) == 0 {
		return fmt.Sprintf("%s(%s%s)", g.pick(g.makers...), name, opts)
	}
	if g.IntN(12) > 0 {
		return fmt.Sprintf("Topic(%s%s)", name, opts)
	}
	return fmt.Sprintf("Topic(%s%s, labels=%s)", name, opts, strings.ReplaceAll(g.pick(
		`{"n": N}`, `{"n": str(len(N))}`, `{"n": (N).title()}`, `{"n": json.dumps([N])}`, `{"n": pulumi.Output.from_input(N).apply(lambda s: s + "!")}`,
		`dict([("n", N)])`, `{N: "n"}`, `{"n": repr({"k": N})}`, `{"n": "-".join(reversed((N).split("-")))}`, `{"n": "".join(c for c in (N))}`, `{"n": os.path.basename(N)}`,
	), "N", name))
}

func (g *stackWriter) maker() string {
	id := g.word()
	if g.IntN(4) == 0 {
		defer func() { g.makers = append(g.makers, "make_"+id) }()
		return fmt.Sprintf("def make_%s(name, opts=None):\n    %s\n    return %s\n", id, g.make(g.name("name"), "", ", opts=opts"), g.make(g.name("name"), ", opts"))
	}
	defer func() { g.makers = append(g.makers, "C"+id) }()
	passed := g.pick("None, opts", "None, opts", "opts=opts", "{}, opts or O()", "None, O.merge(opts, O(protect=False))", "opts=opts", "None")
	text := fmt.Sprintf(`class C%s(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("x:y:%s", %s, %s)
        self.name = name
        child = O(parent=self)
`, id, id, g.pick("name", "name", "name", "name", g.name("name")), passed)
	for range 1 + g.IntN(3) {
		text += "        " + g.make(g.name(g.pick("name", "name", "self.name")), "", "", ", child", ", opts=child", ", O(parent=self)", ", opts=O.merge(child, O(protect=True))", ", O.merge(opts, child)") + "\n"
	}
	return text
}

func (g *stackWriter) program() files {
	common := "import json, os\nimport pulumi\nfrom pulumi import ResourceOptions as O\nfrom pulumi_gcp.pubsub import Topic\n" +
		"stack, env, config = pulumi.get_stack(), os.path.basename('/e'), pulumi.Config()\nflag = config.get_bool('flag')\n"
	library := common
	for range g.IntN(4) {
		library += g.maker()
	}
	main := common
	if g.IntN(2) == 0 {
		main, library = library, ""
	} else if g.makers != nil {
		main += "from parts import " + strings.Join(g.makers, ", ") + "\n"
	}
	main += fmt.Sprintf("PREFIX = %q\nshared = O(retain_on_delete=True)\nr = Topic(%q)\n", g.word(), g.word())
	for range 2 + g.IntN(4) {
		options := []string{"", "", "", ", shared", ", opts=None", ", O(parent=r)", ", opts=O(depends_on=[r])", ", O(protect=True)"}
		switch v := "v" + g.word(); g.IntN(6) {
		case 0:
			main += fmt.Sprintf("for %s in [%q, %q]:\n    %s\n", v, g.word(), g.word(), g.make(g.name(v), options...))
		case 1:
			main += fmt.Sprintf("%s = %s\n%s\n%s\n", v, g.rootName(), g.make(v, options...), g.make(g.name(v), options...))
		case 2:
			main += fmt.Sprintf("if not flag:\n    r = Topic(%s)\n", g.rootName())
		case 3:
			main += fmt.Sprintf("for %s in env.split('-'):\n    %s\n", v, g.make(g.name(v), options...))
		default:
			main += fmt.Sprintf("%s = %s\n", v, g.make(g.rootName(), options...))
		}
	}
	return files{entry: main + "pulumi.export('r', r.id)\n", "parts.py": library}
}

var (
	generatedWord  = regexp.MustCompile(`["}:-](w\d+x)`)
	generatedChild = regexp.MustCompile(`(?m)^        ((?:Topic|Cw\w+)\()`)
	generatedLine  = regexp.MustCompile(`(?m)^.*(?:Topic|Cw\w+)\(.*\n`)
)

// refactoring chooses one at random.
func (g *stackWriter) refactoring(f files) (r refactoring, kind string) {
	for {
		r = refactoring{Path: g.pick(entry, entry, "parts.py")}
		text := f[r.Path]
		kind = g.pick("rename", "rename", "rename", "parent", "parent", "parent", "extract")
		pattern := map[string]*regexp.Regexp{"rename": generatedWord, "parent": generatedChild, "extract": generatedLine}[kind]
		matches := pattern.FindAllStringSubmatchIndex(text, -1)
		if matches == nil {
			continue
		}
		i := g.IntN(len(matches))
		switch m := matches[i]; kind {
		case "rename":
			// The rest of the text between the quotes or the fields stays.
			start := strings.LastIndexAny(text[:m[2]], `"}`) + 1
			end := m[3] + strings.IndexAny(text[m[3]:], `"{`)
			if r.Start, r.To = m[2], text[start:m[2]]+g.word()+text[m[3]:end]; strings.HasPrefix(r.To, "x:y:") {
				kind = "token"
			}
		case "parent":
			if line, _, _ := strings.Cut(text[m[2]:], "\n"); strings.Contains(line, "child") || strings.Contains(line, "parent=") {
				continue
			}
			r.Start, r.End, r.Title = m[2], m[2], setParent
		case "extract":
			r.Start, r.End, r.Title = m[0], matches[min(i+g.IntN(3), len(matches)-1)][1], extract
		}
		return r, kind
	}
}
