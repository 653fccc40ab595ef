package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

type mistake struct {
	kind  string
	edits []text.Edit
}

// misspelled doubles the last letter before an offset.
func misspelled(kind, source string, end int) mistake {
	return mistake{kind, []text.Edit{{Span: text.Span{Start: end, End: end}, Text: source[end-1 : end]}}}
}

var (
	reference = regexp.MustCompile(`(?:^|[^$])\$\{([^}]+)\}`)
	name      = regexp.MustCompile(`(?:^|\.)[\w:-]+`)
	token     = regexp.MustCompile(`(?i)(?:\b(?:type|function)"?: *"?|fn::)[\w-]+:[\w./:-]*\w`)
)

// mistakesIn returns each mistake that can be planted. Tokens and references are found in the text, whatever the reader
// makes of them. Keys are those that the catalog has a property for, since any key is right in a map.
func mistakesIn(p *yamlprogram.Program) (mistakes []mistake) {
	isCode := func(offset int) bool {
		return !slices.ContainsFunc(p.Document.Comments, func(c text.Span) bool { return c.Contains(offset) })
	}
	for _, m := range token.FindAllStringIndex(p.Text, -1) {
		if isCode(m[0]) {
			mistakes = append(mistakes, misspelled("type", p.Text, m[1]))
		}
	}
	for _, m := range reference.FindAllStringSubmatchIndex(p.Text, -1) {
		path, _, _ := strings.Cut(p.Text[m[2]:m[3]], `["`)
		if !isCode(m[2]) || path == "PROJECT" || path == "DESCRIPTION" {
			continue
		}
		for _, step := range name.FindAllStringIndex(path, -1) {
			mistakes = append(mistakes, misspelled(map[bool]string{true: "reference", false: "output"}[step[0] == 0], p.Text, m[2]+step[1]))
		}
	}
	for _, e := range rules.Descend(p.Model, rules.Options{Syntax: p}).Entries {
		if e.Property() == nil {
			continue
		}
		mistakes = append(mistakes, misspelled("key", p.Text, e.KeyAt.Span.End))
		if edits := p.Edits(rules.RemoveEntry{Field: e.Field}); edits != nil && e.Property().Required {
			mistakes = append(mistakes, mistake{"required", edits})
		}
		var reshape rules.Change = rules.WrapInList{At: e.ValueAt}
		if n := e.ValueAt.Node.(*yaml.Node); len(n.Items) == 1 {
			reshape = rules.UnwrapList{At: e.ValueAt}
		}
		if edits := p.Edits(reshape); edits != nil && e.Property().Type.Kind != catalog.KindAny {
			mistakes = append(mistakes, mistake{"shape", edits})
		}
	}
	return mistakes
}
