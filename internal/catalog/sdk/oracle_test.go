package sdk_test

import (
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

//go:embed dump_sdk.py
var dumper string

var sample = flag.Int("modules", 8, "how many sub-packages of a large SDK to compare with Python; 0 for all")

// dumpedModule and its parts are what dump_sdk.py writes.
type dumpedModule struct {
	Module  string
	Members map[string]dumpedMember
}

type dumpedMember struct {
	Kind, File, Token string
	Params, Get       []string
	Properties        []dumpedProperty
}

type dumpedProperty struct {
	Name, Wire, Type string
	Doc              int // words
	Required         bool
	Const, ForNone   any
}

// TestAgainstPython compares every pinned SDK with what Python sees when it imports it.
func TestAgainstPython(t *testing.T) {
	pins, _ := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "envs", "*.txt"))
	compared := map[string]bool{}
	for _, file := range pins {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		env := strings.TrimSuffix(filepath.Base(file), ".txt")
		for pin := range strings.FieldsSeq(string(text)) {
			project, version, _ := strings.Cut(strings.ReplaceAll(pin, "-", "_"), "==")
			if !strings.HasPrefix(project, "pulumi_") || compared[pin] {
				continue
			}
			compared[pin] = true
			t.Run(project+"-"+version, func(t *testing.T) {
				t.Parallel()
				compareSDK(t, env, project, version)
			})
		}
	}
	if len(compared) < 20 {
		t.Errorf("found only %d pinned SDKs", len(compared))
	}
}

func compareSDK(t *testing.T, env, importName, version string) {
	p := sdk.Open([]string{testenv.SitePackages(t, env)}).Package(importName)
	if p == nil || p.Version != version {
		t.Fatalf("got package %+v, want version %s", p, version)
	}
	file, err := os.Open(dump(t, env, importName))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	c := comparison{t: t}
	for decoder := json.NewDecoder(unzipped); decoder.More(); {
		var want dumpedModule
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		c.module(importModule(p, want.Module), want)
	}
	if c.inputs == 0 {
		t.Error("compared no input type")
	}
	t.Logf("%d input types, %d properties", c.inputs, c.properties)
}

// dump returns the file with Python's view of a package, which is kept beside the virtualenvs.
func dump(t *testing.T, env, importName string) string {
	venv := testenv.Venv(t, env)
	name := fmt.Sprintf("%s-%s-%d-%08x.gz", filepath.Base(venv), importName, *sample, crc32.ChecksumIEEE([]byte(dumper)))
	path := filepath.Join(venv, "..", "..", "dumps", name)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	partial := fmt.Sprintf("%s.%d", path, os.Getpid())
	cmd := exec.Command(testenv.Bin(t, env, "python"), "-B", "-c", dumper, importName, partial, strconv.Itoa(*sample))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("importing %s: %v\n%s", importName, err, out)
	}
	if err := os.Rename(partial, path); err != nil {
		t.Fatal(err)
	}
	return path
}

func importModule(p *catalog.Package, dotted string) *catalog.Module {
	m := p.Root
	for _, name := range strings.Split(dotted, ".")[1:] {
		m = m.Submodule(name)
	}
	return m
}

type comparison struct {
	t                          *testing.T
	inputs, properties, faults int
}

func (c *comparison) equal(where, what string, got, want any) {
	if got != want {
		c.t.Errorf("%s: %s is %v, but in Python %v", where, what, got, want)
		if c.faults++; c.faults == 10 {
			c.t.FailNow()
		}
	}
}

func (c *comparison) module(m *catalog.Module, want dumpedModule) {
	listed := map[string]bool{}
	for _, e := range m.Entries() {
		listed[e.Name] = true
		c.equal(want.Module+"."+e.Name, "the entry", entryKinds[e.Kind], want.Members[e.Name].Kind)
	}
	for name, member := range want.Members {
		where, got := want.Module+"."+name, m.Lookup(name)
		if c.equal(where, "the kind", kindOf(got), member.Kind); kindOf(got) != member.Kind {
			continue
		}
		if member.File != "" {
			c.equal(where, "the file", fileOf(got), member.File)
		}
		if member.Kind != "module" && member.Kind != "opaque" && got.Declared().Module == m {
			c.equal(where, "being listed", listed[name], true)
		}
		if d := got.Declared(); d.Module != nil && member.Kind != "module" {
			c.equal(where, "its module's member", d.Module.Lookup(d.Name), got)
		}
		c.member(where, got, member)
	}
}

func (c *comparison) member(where string, got catalog.Member, want dumpedMember) {
	switch got := got.(type) {
	case *catalog.Object:
		c.equal(where, "irregular", got.Irregular, false)
		if c.getters(where, got, want) && want.Kind == "input" {
			c.constructor(where, got, want)
		}
	case *catalog.Resource:
		c.getters(where, got.Outputs, want)
		c.equal(where, "the signature", paramNames(got.Params), strings.Join(want.Params, " "))
		c.equal(where, "the signature of get", paramNames(got.Getter().Params), strings.Join(want.Get, " "))
		c.equal(where, "irregular", got.Inputs.Irregular || got.Token != "" && got.Getter().State != nil && got.Getter().State.Irregular, false)
	case *catalog.Function:
		if want.Params != nil {
			c.equal(where, "the signature", paramNames(got.Params), strings.Join(want.Params, " "))
			c.equal(where, "the token", got.Token, want.Token)
			c.names(where, got.Inputs, want)
		}
	case *catalog.Enum:
		c.equal(where, "the number of values", len(got.Values), len(want.Properties))
		for i, value := range got.Values[:min(len(got.Values), len(want.Properties))] {
			c.equal(where, "a name", value.Name, want.Properties[i].Name)
			c.equal(where, value.Name, literalValue(value.Literal), want.Properties[i].Const)
		}
	}
}

func (c *comparison) names(where string, o *catalog.Object, want dumpedMember) bool {
	c.equal(where, "the number of properties", len(o.Properties), len(want.Properties))
	if len(o.Properties) != len(want.Properties) {
		return false
	}
	for i, p := range o.Properties {
		c.equal(where, "a name", p.Name, want.Properties[i].Name)
		c.equal(where, "a wire name", p.Wire, want.Properties[i].Wire)
		c.properties++
	}
	return true
}

func (c *comparison) getters(where string, o *catalog.Object, want dumpedMember) bool {
	if !c.names(where, o, want) {
		return false
	}
	for i, p := range o.Properties {
		w := want.Properties[i]
		if w.Type != "" {
			c.equal(where, "the type of "+p.Name, shape(p.Type), w.Type)
		}
		if w.Doc > 0 {
			c.equal(where, "the words about "+p.Name, len(strings.Fields(p.Doc.Text())), w.Doc)
		}
	}
	return true
}

func (c *comparison) constructor(where string, o *catalog.Object, want dumpedMember) {
	c.inputs++
	for i, p := range o.Properties {
		forNone := literalValue(p.Default)
		if p.EnvDefault {
			forNone = "<environment>"
		} else if p.Required && p.Const != "" {
			forNone = literalValue(p.Const)
		}
		w := want.Properties[i]
		c.equal(where, "required "+p.Name, p.Required, w.Required)
		c.equal(where, "the constant of "+p.Name, literalValue(p.Const), w.Const)
		c.equal(where, "what None gives for "+p.Name, forNone, w.ForNone)
	}
}

// literalValue returns a Python literal as encoding/json would, and nil for none.
func literalValue(source string) any {
	if source == "" {
		return nil
	}
	if source == "True" || source == "False" {
		return source == "True"
	}
	if number, err := strconv.ParseFloat(source, 64); err == nil {
		return number
	}
	tokens := syntax.NewTokenizer(source, 0)
	text, _ := syntax.TokenValue(source, tokens.Next())
	return text
}

// shape writes a type as dump_sdk.py does.
func shape(t *catalog.Type) string {
	switch t.Kind {
	case catalog.KindAny:
		return "any"
	case catalog.KindAsset:
		return "asset"
	case catalog.KindList:
		return "list[" + shape(t.Elem) + "]"
	case catalog.KindMap:
		return "map[" + shape(t.Elem) + "]"
	case catalog.KindUnion:
		var parts []string
		for _, member := range t.Members {
			parts = append(parts, shape(member))
		}
		slices.Sort(parts)
		return strings.Join(parts, "|")
	}
	if member := t.Member(); member != nil {
		return fileOf(member) + "." + t.Name
	}
	return t.String()
}

// fileOf returns the dotted name of the file that holds a member.
func fileOf(m catalog.Member) string {
	_, path, _ := strings.Cut(filepath.ToSlash(m.Declared().Location.Path), "site-packages/")
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(path, ".py"), "/__init__"), "/", ".")
}
