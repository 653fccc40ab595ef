package promise

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

var upgradeStride = flag.Int("upgrade-stride", 150, "try one in this many of each provider's resources in TestUpgradeForetellsCheck")

// TestUpgradeForetellsCheck writes programs that set all the inputs of a resource, each on a line, and read all its
// outputs. Whatever check newly reports for them on the new SDK, diff must have reported: on that line before the
// fixes, and among what it leaves after them.
func TestUpgradeForetellsCheck(t *testing.T) {
	t.Parallel()
	for _, u := range upgrades {
		t.Run(u.sdk, func(t *testing.T) {
			programs := u.programs(t)
			dir := programs.write(t)
			known := findings(t, u.from, dir, "check")
			isNew := func(f reported) bool {
				return !slices.ContainsFunc(known, func(old reported) bool { return old.Path == f.Path && old.Line == f.Line && old.Rule == f.Rule })
			}
			require := func(when string, foretold, checked []reported) (news int) {
				for _, f := range checked {
					if !isNew(f) {
						continue
					}
					if news++; !slices.ContainsFunc(foretold, func(d reported) bool { return d.Path == f.Path && foretells(d, f) }) {
						t.Errorf("%s, diff missed %s", when, f)
					}
				}
				return news
			}
			foretold := u.diff(t, dir)
			if require("before the fixes", foretold, findings(t, u.to, dir, "check")) == 0 {
				t.Error("the upgrade breaks nothing")
			}
			left := u.diff(t, dir, "--fix")
			require("after the fixes", left, findings(t, u.to, dir, "check"))
		})
	}
}

// foretells reports whether a finding of diff covers one of check in the same file, which has one resource.
func foretells(d, checked reported) bool {
	if checked.Rule == "missing-required" && d.Line != checked.Line && (d.Rule == "property-renamed" || d.Rule == "shape-changed") {
		_, name, _ := strings.Cut(checked.Message, `"`)
		name, _, _ = strings.Cut(name, `"`)
		return strings.Contains(d.Message, `"`+name+`"`) // it is there under its old name
	}
	if d.Rule == "class-renamed" && d.Severity == "error" && strings.Contains(d.Message, " gives way") && d.Line < checked.Line {
		return true // its name has gone to another class, by which check judges the arguments until it is fixed
	}
	return d.Line == checked.Line && d.Rule != "api-version-changed"
}

// programs returns two files for each chosen resource of the old SDK: one with Args classes, and one with dicts.
func (u upgrade) programs(t *testing.T) files {
	t.Helper()
	pkg := sdk.Open([]string{testenv.SitePackages(t, u.from)}).Package("pulumi_" + u.sdk)
	programs, n := files{}, 0
	for i, e := range pkg.Root.Entries() {
		always := slices.Contains(u.modules, e.Name)
		// Few modules are opened, since each costs more than its resources do.
		if e.Kind != catalog.ModuleEntry || !always && *upgradeStride > 10 && i%(*upgradeStride/10) != 0 {
			continue
		}
		module := pkg.Root.Submodule(e.Name)
		for _, entry := range module.Entries() {
			if entry.Kind != catalog.ResourceEntry {
				continue
			}
			if n++; !always && n%min(*upgradeStride, 10) != 0 {
				continue
			}
			if r, ok := module.Lookup(entry.Name).(*catalog.Resource); ok {
				name := strings.ToLower(e.Name + "_" + r.Name)
				programs[name+"_args.py"], programs[name+"_dicts.py"] = fullProgram(r, true), fullProgram(r, false)
			}
		}
	}
	return programs
}

// programWriter writes values for the types of the catalog.
type programWriter struct {
	strings.Builder
	withArgs bool
	objects  int
}

// The bounds on a program, past which only required inputs are set.
const maxNesting, maxObjects = 3, 40

func nameInSDK(m catalog.Member) string {
	return "sdk" + strings.TrimPrefix(catalog.QualifiedName(m), catalog.PackageOf(m).Name)
}

func fullProgram(r *catalog.Resource, withArgs bool) string {
	w := &programWriter{withArgs: withArgs}
	fmt.Fprintf(w, "import pulumi\nimport %s as sdk\nr = %s(\n'name',\n", r.Module.Package.Import, nameInSDK(r))
	for _, p := range r.Inputs.Properties {
		w.entry(p.KeywordName()+"=", p, 0)
	}
	w.WriteString("opts=pulumi.ResourceOptions(ignore_changes=[\n")
	for _, p := range r.Inputs.Properties {
		fmt.Fprintf(w, "%q,\n", p.Wire)
	}
	w.WriteString("]))\n")
	for _, p := range r.Outputs.Properties {
		fmt.Fprintf(w, "pulumi.export(%q, r.%s)\n", p.Wire, p.Name)
	}
	return w.String()
}

func (w *programWriter) entry(key string, p *catalog.Property, depth int) {
	if p.Required && depth < 4*maxNesting || depth < maxNesting && w.objects < maxObjects {
		w.WriteString(key)
		if p.Const != "" {
			w.WriteString(p.Const)
		} else {
			w.value(p.Type, depth)
		}
		w.WriteString(",\n")
	}
}

func (w *programWriter) value(t *catalog.Type, depth int) {
	alternatives := t.Alternatives()
	switch t = alternatives[len(alternatives)-1]; {
	case t.Kind == catalog.KindList:
		w.WriteString("[")
		w.value(t.Elem, depth)
		w.WriteString("]")
	case t.Kind == catalog.KindMap:
		w.WriteString("{'key': ")
		w.value(t.Elem, depth)
		w.WriteString("}")
	case t.Enum() != nil && w.withArgs:
		w.WriteString(nameInSDK(t.Enum()) + "." + t.Enum().Values[0].Name)
	case t.Enum() != nil:
		w.WriteString(t.Enum().Values[0].Literal)
	case t.Object() != nil && w.withArgs:
		w.objects++
		w.WriteString(nameInSDK(t.Object()) + "(\n")
		for _, p := range t.Object().Properties {
			w.entry(p.Name+"=", p, depth+1)
		}
		w.WriteString(")")
	case t.Object() != nil:
		w.objects++
		w.WriteString("{\n")
		for _, p := range t.Object().Properties {
			w.entry(fmt.Sprintf("%q: ", p.Wire), p, depth+1)
		}
		w.WriteString("}")
	default:
		literal, ok := map[catalog.Kind]string{catalog.KindString: "'text'", catalog.KindInt: "1", catalog.KindNumber: "1.5", catalog.KindBool: "True"}[t.Kind]
		if !ok {
			literal = "None"
		}
		w.WriteString(literal)
	}
}
