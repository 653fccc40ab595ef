package sdk_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
)

const yard = "pulumi_acme/yard/"

// acme returns the files of the fixture SDK, for the caller to change.
func acme(t testing.TB) fstest.MapFS {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/acme.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, f := range archive.Files {
		files[f.Name] = &fstest.MapFile{Data: f.Data, Mode: 0o644}
	}
	return files
}

// replace changes the first occurrence of old in a file.
func replace(t testing.TB, files fstest.MapFS, name, old, text string) {
	t.Helper()
	before, after, ok := strings.Cut(string(files[name].Data), old)
	if !ok {
		t.Fatalf("%s does not contain %q", name, old)
	}
	files[name].Data = []byte(before + text + after)
}

func read(t testing.TB, files fstest.MapFS) *catalog.Package {
	t.Helper()
	p, err := sdk.Read(files, "site", nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// lookup follows attributes from the root of p, and returns nil if one is missing.
func lookup(p *catalog.Package, dotted string) catalog.Member {
	var member catalog.Member = p.Root
	for name := range strings.SplitSeq(dotted, ".") {
		m, ok := member.(*catalog.Module)
		if !ok {
			return nil
		}
		member = m.Lookup(name)
	}
	return member
}

// describeAll writes out all that Walk finds.
func describeAll(p *catalog.Package) string {
	var b strings.Builder
	catalog.Walk(p, func(m catalog.Member) { b.WriteString(describe(m)) })
	return b.String()
}

// describe writes a member on one line, and its properties on one each.
func describe(m catalog.Member) string {
	d := m.Declared()
	line := kindOf(m) + " " + catalog.QualifiedName(m) + facts("deprecated", d.Deprecated, "doc", d.Doc.Text())
	switch m := m.(type) {
	case *catalog.Object:
		return line + facts("twin", m.TypedDict, "irregular", m.Irregular) + "\n" + describeProperties("", m)
	case *catalog.Resource:
		return line + facts("token", m.Token, "params", paramNames(m.Params), "get", paramNames(m.Getter().Params)) + "\n" +
			describeProperties("state ", m.Getter().State) + describeProperties("output ", m.Outputs)
	case *catalog.Function:
		return line + facts("token", m.Token, "outputForm", m.OutputForm, "params", paramNames(m.Params), "result", m.Result.String()) +
			"\n" + describeProperties("", m.Inputs)
	case *catalog.Enum:
		for _, v := range m.Values {
			line += "\n  " + v.Name + " = " + v.Literal + facts("doc", v.Doc.Text())
		}
	}
	return line + "\n"
}

func describeProperties(prefix string, o *catalog.Object) (lines string) {
	if o == nil {
		return ""
	}
	for _, p := range o.Properties {
		p.Type.Member()
		lines += fmt.Sprintf("  %s%s %s: %s%s\n", prefix, p.Name, p.Wire, p.Type, facts(
			"keyword", p.Keyword, "required", p.Required, "default", p.Default, "env", p.EnvDefault, "const", p.Const,
			"secret", p.Secret, "deprecated", p.Deprecated, "doc", p.Doc.Text()))
	}
	return lines
}

// facts writes the pairs of name and value whose value is not zero.
func facts(pairs ...any) (text string) {
	for i := 0; i < len(pairs); i += 2 {
		if value := pairs[i+1]; value == true {
			text += fmt.Sprintf(" %s", pairs[i])
		} else if value != false && value != "" {
			text += fmt.Sprintf(" %s=%q", pairs[i], value)
		}
	}
	return text
}

var entryKinds = map[catalog.EntryKind]string{
	catalog.ModuleEntry: "module", catalog.ResourceEntry: "resource", catalog.FunctionEntry: "function",
	catalog.InputEntry: "input", catalog.OutputEntry: "output", catalog.EnumEntry: "enum",
	catalog.TypedDictEntry: "twin", catalog.OpaqueEntry: "opaque",
}

func kindOf(m catalog.Member) string {
	switch m := m.(type) {
	case *catalog.Module:
		return "module"
	case *catalog.Resource:
		return "resource"
	case *catalog.Function:
		return "function"
	case *catalog.Enum:
		return "enum"
	case *catalog.TypedDict:
		return "twin"
	case *catalog.Opaque:
		return "opaque"
	case *catalog.Object:
		if m.Role == catalog.Output {
			return "output"
		}
		return "input"
	}
	return "nothing"
}

func paramNames(params []catalog.Param) string {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	return strings.Join(names, " ")
}
