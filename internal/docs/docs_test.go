package docs

import (
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/doctext/doctexttest"
)

// TestTextStaysText puts markup in every string that comes from an SDK.
func TestTextStaysText(t *testing.T) {
	const markup = "a`\n```\n<b>[x](command:open) ![y](https://example.com/y.png)\x1b[2J"
	module := &catalog.Module{Package: &catalog.Package{Name: markup, Import: markup, Version: markup}, Path: markup}
	decl := catalog.Decl{Name: markup, Module: module, Deprecated: markup, Doc: core.FixedDoc(markup)}
	enum := &catalog.Enum{Decl: decl, Values: []catalog.EnumValue{{Name: markup, Literal: markup, Doc: decl.Doc}}}
	p := &catalog.Property{Name: markup, Wire: "w" + markup, Required: true, Default: markup, Deprecated: markup, Doc: decl.Doc, Replaces: true}
	p.Type = catalog.Named(catalog.KindEnum, markup, func() catalog.Member { return enum })
	o := &catalog.Object{Decl: decl, Properties: []*catalog.Property{p}}
	for _, s := range []Subject{
		{Member: o}, {Member: o, Property: p}, {Member: enum}, EnumSubject(enum, markup),
		{Member: &catalog.Resource{Decl: decl, Token: markup, Inputs: o}},
		{Member: &catalog.Function{Decl: decl, Token: markup, Inputs: o, Result: catalog.TypeOf(o)}},
	} {
		markdown := Describe(s, Options{})
		if err := doctexttest.Active(markdown); err != nil {
			t.Errorf("%v:\n%s", err, markdown)
		}
		if err := doctexttest.Control(markdown + Describe(s, Options{Plain: true})); err != nil {
			t.Errorf("%v:\n%s", err, markdown)
		}
	}
	if got := Describe(Subject{Member: o, Property: p}, Options{}); !strings.Contains(got, "Changing this replaces the resource") {
		t.Errorf("a property that replaces its resource does not say so:\n%s", got)
	}
}

func TestChoiceOf(t *testing.T) {
	for literal, want := range map[string]Choice{
		`'a"b'`: {Text: `a"b`, IsString: true}, `"it\'s\n\u00e9é"`: {Text: "it's\néé", IsString: true},
		`"\d+"`: {Text: `\d+`, IsString: true}, `""`: {IsString: true}, `-1.5`: {Text: "-1.5"}, `"`: {Text: `"`},
	} {
		if got := ChoiceOf(literal); got != want {
			t.Errorf("%s gives %+v, want %+v", literal, got, want)
		}
	}
}
