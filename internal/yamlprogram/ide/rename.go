package ide

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// UsesOf returns the references to a definition.
func UsesOf(p *yamlprogram.Program, d *yamlprogram.Definition) []*yamlprogram.Use {
	return slices.DeleteFunc(slices.Clone(p.Uses), func(use *yamlprogram.Use) bool { return use.Definition != d })
}

// NameSpan returns the part of a span that is name, which may follow a namespace there.
func NameSpan(p *yamlprogram.Program, span text.Span, name string) (text.Span, bool) {
	if !strings.HasSuffix(p.Text[span.Start:span.End], name) {
		return span, false
	}
	return text.Span{Start: span.End - len(name), End: span.End}, true
}

// WhyNoRename returns what keeps all the references to a name from being changed, or nil. uses are those that are known.
func WhyNoRename(p *yamlprogram.Program, name string, uses []*yamlprogram.Use) error {
	lines := text.NewLines(p.Text)
	refuse := func(offset int, reason string) error {
		line, _ := lines.Position(offset)
		return fmt.Errorf("%s (line %d)", reason, line)
	}
	for _, use := range uses {
		if _, isWritten := NameSpan(p, use.Steps[0].Span, name); !isWritten || !use.Steps[0].IsVerbatim {
			return refuse(use.Span.Start, "a reference spells it with an escape")
		}
	}
	if p.IsComplete() {
		return nil
	}
	isKnown := func(offset int) bool {
		return slices.ContainsFunc(p.Uses, func(use *yamlprogram.Use) bool { return use.Span.Contains(offset) }) ||
			slices.ContainsFunc(p.Document.Comments, func(c text.Span) bool { return c.Contains(offset) })
	}
	for _, at := range regexp.MustCompile(`[^$]\$\{[^}\n]*?`+regexp.QuoteMeta(name)+`[.}\["\\]`).FindAllStringIndex(p.Text, -1) {
		if !isKnown(at[1] - 1) {
			return refuse(at[1]-1, "a part of the program that cannot be read may refer to it")
		}
	}
	return nil
}

// WhyNotTo returns what speaks against a new name, or nil.
func WhyNotTo(p *yamlprogram.Program, to string) error {
	switch {
	case !yamlprogram.IsPlainName(to) || strings.Contains(to, ":"):
		return fmt.Errorf(`%q is not a plain name: use letters, digits, "_" and "-"`, to)
	case slices.Contains(p.Names(), to):
		return fmt.Errorf("%q is taken", to)
	case slices.ContainsFunc(p.Uses, func(use *yamlprogram.Use) bool { return len(use.Steps) > 0 && use.Steps[0].Name == to }):
		return fmt.Errorf("the program refers to %q already", to)
	}
	return nil
}

// RenameUses returns the edits that put a new name in references that WhyNoRename has nothing against.
func RenameUses(p *yamlprogram.Program, name string, uses []*yamlprogram.Use, to string) (edits []text.Edit) {
	for _, use := range uses {
		span, _ := NameSpan(p, use.Steps[0].Span, name)
		edits = append(edits, text.Edit{Span: span, Text: to})
	}
	return edits
}

// Rename returns the edits that give a definition a new name. What the old one stood for besides is written out:
// the name of a resource in its stack, and the stack that a stack reference reads.
func Rename(p *yamlprogram.Program, d *yamlprogram.Definition, to string) ([]text.Edit, error) {
	edits := append(RenameUses(p, d.Name, UsesOf(p, d), to), p.Rewrite(d.Key, to))
	if d.Kind != yamlprogram.Resource {
		return edits, nil
	}
	if d.Value == nil || d.Value.Kind != yaml.Mapping {
		return nil, errors.New("the resource is not a mapping")
	}
	old := func(mapping *yaml.Node) yamlprogram.Entry {
		return yamlprogram.Entry{Key: "name", Value: p.Scalar(yamlprogram.Escape(d.Name), mapping.Style == yaml.Flow)}
	}
	var added []yamlprogram.Entry
	if name := yamlprogram.Lookup(d.Value, "name"); name.Key == nil {
		added = append(added, old(d.Value))
	} else if name.Value == nil || name.Value.Value == "" {
		return nil, errors.New(`its "name" is empty`)
	}
	if d.Token() == yamlprogram.StackReference.Token && d.Resource.Inputs.Field("name") == nil {
		switch properties := yamlprogram.Lookup(d.Value, "properties").Value; {
		case properties == nil:
			added = append(added, yamlprogram.Entry{Key: "properties", Entries: []yamlprogram.Entry{old(d.Value)}})
		case properties.Kind == yaml.Mapping:
			edits = append(edits, p.AddEntries(properties, "", old(properties))...)
		default:
			return nil, errors.New("its key may be the name of the stack that it reads")
		}
	}
	if added != nil {
		edits = append(edits, p.AddEntries(d.Value, "type", added...)...)
	}
	return edits, nil
}
