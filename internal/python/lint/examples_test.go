package lint_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/eval/evaltest"
	"github.com/infra-lsp/infra-lsp/internal/python/lint"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

func readExamples(t *testing.T, env string) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(testenv.Examples(t, env), "*.py"))
	if len(paths) < 2000 {
		t.Fatalf("%s has only %d examples", env, len(paths))
	}
	examples := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		examples[filepath.Base(path)] = string(data)
	}
	return examples
}

// The SDK's own examples are correct but for a few that leave out a required input or have a placeholder
// such as "tf-test_1234" for a name, and those listed here. An older generator also gave the callback of
// Output.all a parameter for each value.
func TestExamplesAreQuiet(t *testing.T) {
	for env, want := range map[string][]string{
		"gcp-7.30.0": {
			"cloudrunv2.service.7.py wrong-shape",
			"logging.folder_bucket_config.0.py wrong-shape", "logging.folder_bucket_config.0.py unknown-key",
			"logging.organization_bucket_config.0.py wrong-shape", "logging.organization_bucket_config.0.py unknown-key",
			"logging.project_bucket_config.4.py wrong-shape", "logging.project_bucket_config.4.py unknown-key",
		},
		"gcp-8.12.0": nil,
	} {
		examples := readExamples(t, env)
		var got []string
		missing, names := 0, 0
		for _, name := range slices.Sorted(maps.Keys(examples)) {
			p, s := evaltest.Single(evaltest.Catalog(t, env), examples[name])
			for _, f := range lint.File(p, s, lint.Options{}) {
				if f.Rule == "missing-required" {
					missing++
				} else if f.Rule == "invalid-name" && f.Severity == finding.Error {
					names++
				} else if f.Rule == "invalid-callback" && env == "gcp-7.30.0" && strings.HasSuffix(f.Message, "Output.all gives one list.") {
					continue
				} else if f.Severity <= finding.Warning {
					got = append(got, name+" "+f.Rule)
				}
			}
		}
		if !slices.Equal(got, want) || missing > 20 || names > 60 {
			t.Errorf("%s: got %q, %d missing inputs and %d invalid names, want %q, at most 20 and at most 60", env, got, missing, names, want)
		}
	}
}

// mistake is a change that makes an example wrong in one way.
type mistake struct {
	edit     text.Edit
	original string // for a typo, the name that the first fix should bring back
}

// site is a keyword or a key of an example, with what it sets.
type site struct {
	node     syntax.Node // the *Arg or *Item
	name     text.Span
	value    syntax.Expr
	property *catalog.Property
	owner    *catalog.Object
	callee   *eval.Callee // of a keyword
}

type planter struct {
	*rand.Rand
	r    *eval.Resolver
	tree *syntax.Module
}

// typo changes one letter of the name at s, without making another name of it.
func (p planter) typo(s text.Span, exists func(string) bool) []mistake {
	name := p.tree.Source[s.Start:s.End]
	if len(name) < 4 {
		return nil
	}
	i, letter := 1+p.IntN(len(name)-2), string(rune('a'+p.IntN(26)))
	content := []string{name[:i] + name[i+1:], name[:i] + letter + name[i:], name[:i] + letter + name[i+1:], name[:i] + name[i+1:i+2] + name[i:i+1] + name[i+2:]}[p.IntN(4)]
	if content == name || exists(content) {
		return nil
	}
	return []mistake{{text.Edit{Span: s, Text: content}, name}}
}

func (p planter) change(s text.Span, with string) []mistake {
	return []mistake{{edit: text.Edit{Span: s, Text: with}}}
}

func (p planter) siteOf(n syntax.Node) (s site, ok bool) {
	switch n := n.(type) {
	case *syntax.Arg:
		if call, isCall := n.Parent().(*syntax.Call); isCall && n.Keyword.Text != "" {
			if callee := p.r.Callee(call); callee != nil && callee.Property(n) != nil {
				return site{n, n.Keyword.Span, n.Value, callee.Property(n), callee.Params, callee}, true
			}
		}
	case *syntax.Item:
		key, isText := p.r.StringValue(n.Key)
		if objects := p.r.Objects(n.Parent().(syntax.Expr)); isText && len(objects) == 1 && objects[0].ByKey(key) != nil {
			return site{n, n.Key.(*syntax.Str).Parts[0].Body, n.Value, objects[0].ByKey(key), objects[0], nil}, true
		}
	}
	return s, false
}

// atSite returns the mistakes that can be made in a keyword or a key, by rule.
func (p planter) atSite(s site) map[string][]mistake {
	found := map[string][]mistake{}
	whole, value, source := s.node.Range(), p.tree.Text(s.value), p.tree.Text(s.node)
	before := text.Span{Start: whole.Start, End: whole.Start}
	typos := p.typo(s.name, func(name string) bool { return s.owner.ByKey(name) != nil })
	if s.callee == nil {
		found["unknown-key"] = typos
		found["duplicate-key"] = p.change(before, `"`+s.property.Name+`": `+value+", ")
	} else {
		found["unknown-argument"] = typos
	}
	if s.property.Required && strings.HasPrefix(p.tree.Source[whole.End:], ",") {
		found["missing-required"] = p.change(text.Span{Start: whole.Start, End: whole.End + 1}, "")
	}
	switch v := s.value.(type) {
	case *syntax.Seq:
		if len(v.Elems) == 1 && p.r.Value(v.Elems[0]) == (eval.Literal{Expr: v.Elems[0]}) && s.property.Type.Kind == catalog.KindList && value != "[{}]" {
			found["wrong-shape"] = p.change(v.Span, p.tree.Text(v.Elems[0]))
		}
	case *syntax.Dict:
		found["wrong-shape"] = p.change(v.Span, "["+value+"]")
	case *syntax.Str:
		if list := doctext.Values(s.property.Doc.Text()); list.Closed && len(v.Fields) == 0 && slices.Contains(list.Values, strings.Trim(value, `"`)) {
			found["invalid-value"] = p.typo(v.Parts[0].Body, func(value string) bool { return slices.Contains(list.Values, value) })
		}
	case *syntax.Attribute:
		if eval.IsOutput(p.r.Value(v)) {
			found["output-in-string"] = p.change(v.Span, []string{`f"x-{` + value + `}"`, `"x-" + ` + value, "str(" + value + ")"}[p.IntN(3)])
		}
	}
	if s.callee != nil && s.callee.Kind == eval.ResourceCall {
		p.atResource(s, before, source, found)
	}
	return found
}

func (p planter) atResource(s site, before text.Span, source string, found map[string][]mistake) {
	for _, output := range s.callee.Member.(*catalog.Resource).Outputs.Properties {
		if s.owner.ByName(output.Name) == nil {
			found["output-only"] = append(found["output-only"], p.change(before, output.Name+`="x", `)...)
		}
	}
	for _, input := range s.owner.Properties {
		if input.Deprecated != "" && input != s.property {
			found["deprecated"] = p.change(before, input.Name+"=None, ")
		}
	}
	if o := s.property.Type.Object(); o != nil && len(o.Properties) > 0 && o.Properties[0].Name != o.Properties[0].Wire && !strings.Contains(p.tree.Source, "opts") {
		path := s.property.Name + "." + o.Properties[0].Name
		found["unknown-path"] = p.change(s.node.Range(), source+`, opts=pulumi.ResourceOptions(ignore_changes=["`+path+`"])`)
	}
}

func (p planter) atAttribute(a *syntax.Attribute) map[string][]mistake {
	switch owner := p.r.Value(a.Value).(type) {
	case eval.Member:
		if module, ok := owner.Member.(*catalog.Module); ok {
			return map[string][]mistake{
				"unknown-name":     p.typo(a.Attr.Span, func(name string) bool { return module.Lookup(name) != nil }),
				"untranslated-key": p.snakeProviders(a.Value, module),
			}
		}
	case eval.Instance:
		if outputs := owner.Resource.Outputs; outputs.ByName(a.Attr.Text) != nil {
			return map[string][]mistake{"unknown-attribute": p.typo(a.Attr.Span, func(name string) bool { return outputs.ByName(name) != nil })}
		}
	}
	return nil
}

// snakeProviders adds a provider with a snake_case key, since no example has a provider or a union.
func (p planter) snakeProviders(name syntax.Expr, module *catalog.Module) (found []mistake) {
	provider, _ := module.Lookup("Provider").(*catalog.Resource)
	if provider == nil || !provider.Provider {
		return nil
	}
	for _, input := range provider.Inputs.Properties {
		if o := input.Type.Object(); o != nil {
			for _, key := range o.Properties {
				if end := len(p.tree.Source); key.Name != key.Wire {
					call := fmt.Sprintf("\n%s.Provider('p', %s={'%s': None})\n", p.tree.Text(name), input.Name, key.Name)
					found = append(found, p.change(text.Span{Start: end, End: end}, call)...)
				}
			}
		}
	}
	return found
}

func (p planter) mistakes() map[string][]mistake {
	all := map[string][]mistake{}
	syntax.Inspect(p.tree, func(n syntax.Node) bool {
		var found map[string][]mistake
		if s, ok := p.siteOf(n); ok {
			found = p.atSite(s)
		} else if a, ok := n.(*syntax.Attribute); ok {
			found = p.atAttribute(a)
		}
		for rule, list := range found {
			all[rule] = append(all[rule], list...)
		}
		return true
	})
	return all
}

type tally struct{ planted, found, typos, restored int }

func (n *tally) try(t *testing.T, c catalog.Catalog, rule, example string, m mistake) {
	planted, _ := text.Apply(example, []text.Edit{m.edit})
	p, s := evaltest.Single(c, planted)
	findings := lint.File(p, s, lint.Options{Enabled: func(name string) bool { return name == rule }})
	if n.planted++; len(findings) == 0 {
		t.Logf("missed %s: %q in place of %q", rule, m.edit.Text, example[m.edit.Start:m.edit.End])
		return
	}
	n.found++
	if m.original != "" {
		if n.typos++; len(findings[0].Fixes) > 0 && fixed(t, s, findings[0]) == example {
			n.restored++
		}
	}
}

// TestRecall plants one mistake of each kind in every fourth clean example, in both key styles.
func TestRecall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tallies := map[string]*tally{}
	for _, env := range []string{"gcp-7.30.0", "gcp-8.12.0"} {
		c, examples := evaltest.Catalog(t, env), readExamples(t, env)
		for i, name := range slices.Sorted(maps.Keys(examples)) {
			p, s := evaltest.Single(c, examples[name])
			if i%4 != 0 || len(lint.File(p, s, lint.Options{})) > 0 {
				continue
			}
			mistakes := planter{random, p.Resolver(s), s.Tree}.mistakes()
			for _, rule := range slices.Sorted(maps.Keys(mistakes)) {
				if tallies[rule] == nil {
					tallies[rule] = &tally{}
				}
				if list := mistakes[rule]; len(list) > 0 {
					tallies[rule].try(t, c, rule, examples[name], list[random.IntN(len(list))])
				}
			}
		}
	}
	if len(tallies) != 13 {
		t.Errorf("mistakes were planted for %q, want 13 rules", slices.Sorted(maps.Keys(tallies)))
	}
	for _, rule := range slices.Sorted(maps.Keys(tallies)) {
		n := tallies[rule]
		t.Logf("%s: %+v", rule, *n)
		if n.planted < 20 || n.found*100 < n.planted*99 || n.restored*100 < n.typos*95 {
			t.Errorf("%s: %+v, want 99%% found and 95%% of typos restored", rule, *n)
		}
	}
}
