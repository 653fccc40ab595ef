package ide

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// values lists what a scalar can be at a place.
func (c *Cursor) values(at place) (listed []candidates.Candidate) {
	if function, ok := at.member.(*catalog.Function); ok && at.role == resultName {
		for _, f := range catalog.FieldsOf(function.Result.Object()) {
			listed = append(listed, fieldCandidate(f, candidates.Output))
		}
		return listed
	}
	if len(at.types) == 0 || at.field.Property == nil {
		return nil
	}
	if at.types[0].Kind == catalog.KindResource && at.inExpression {
		return c.resources(at.types[0].Name == "ProviderResource")
	}
	for _, choice := range docs.Choices(catalog.Union(at.types...), at.field.Property) {
		subject := docs.Subject{Member: at.field.Owner, Property: at.field.Property, Value: &choice}
		item := candidates.Item{Label: choice.WireText(), Kind: candidates.Value, Describe: describer(subject)}
		if choice.IsString {
			item.Text = c.written(choice.Text)
		}
		listed = append(listed, candidates.Candidate{Item: item})
	}
	return listed
}

// written returns a string as it must be typed in the scalar at the cursor.
func (c *Cursor) written(s string) string {
	if c.Node.Style == yaml.Quoted {
		return s
	}
	return c.Scalar(s, c.InBrackets(c.Node))
}

// resources lists a reference to each resource, or to each provider.
func (c *Cursor) resources(providers bool) (listed []candidates.Candidate) {
	for _, d := range c.Definitions {
		if d.Kind == yamlprogram.Resource && !c.isAround(d) && (!providers || strings.HasPrefix(d.Token(), catalog.ProviderPrefix)) && yamlprogram.IsPlainName(d.Name) {
			item := c.definitionItem(d)
			item.Label = "${" + d.Name + "}"
			item.Text = c.written(item.Label)
			listed = append(listed, candidates.Candidate{Item: item, Alias: d.Name})
		}
	}
	return listed
}

// isAround reports whether the cursor is in a definition.
func (c *Cursor) isAround(d *yamlprogram.Definition) bool { return c.Extent(d.Pair).Contains(c.Offset) }

func (c *Cursor) definitionItem(d *yamlprogram.Definition) candidates.Item {
	item := candidates.Item{Label: d.Name, Kind: candidates.Keyword, Detail: detailOf(d), Describe: func(plain bool) string { return describeDefinition(c.Program, d, plain) }}
	if d.Kind == yamlprogram.Resource {
		item.Kind = candidates.Resource
	}
	return item
}

// steps lists the names that step i of a reference can be.
func (c *Cursor) steps(use *yamlprogram.Use, i int) (listed []candidates.Candidate) {
	if use.Steps[i].Number {
		return nil
	}
	if i == 0 {
		for _, name := range c.Names() {
			if d := c.Named(name); d == nil {
				detail := map[bool]string{true: "the stack and its project", false: "config key"}[name == yamlprogram.ReservedName]
				listed = append(listed, candidates.Candidate{Item: candidates.Item{Label: name, Kind: candidates.Keyword, Detail: detail}, Priority: 1})
			} else if !c.isAround(d) {
				listed = append(listed, candidates.Candidate{Item: c.definitionItem(d)})
			}
		}
	} else if v := use.Steps[i-1].Result; v.Kind == model.Object {
		for _, f := range v.Fields {
			listed = append(listed, candidates.Candidate{Item: candidates.Item{Label: f.Key, Kind: candidates.Key, Detail: yamlprogram.TypeOf(f.Value).WireString()}})
		}
	} else {
		for _, f := range yamlprogram.OutputsOf(v) {
			listed = append(listed, fieldCandidate(f, candidates.Output))
		}
	}
	return Spellable(use.Steps[i], listed)
}

// Spellable keeps the candidates that can be written as a step.
func Spellable(s *yamlprogram.Step, listed []candidates.Candidate) []candidates.Candidate {
	return slices.DeleteFunc(listed, func(c candidates.Candidate) bool {
		return strings.ContainsAny(c.Label, "\"'\\\r\n") || !s.Bracket && strings.ContainsAny(c.Label, ".[}")
	})
}

// paths lists the names that can follow in a property path of an option.
func (c *Cursor) paths(at place) candidates.Result {
	resource, ok := at.member.(*catalog.Resource)
	if !ok || at.types[0].Kind == catalog.KindList {
		return candidates.Result{}
	}
	word := c.Node.Span
	dot := strings.LastIndexByte(c.Text[word.Start:c.Offset], '.') + 1
	fields := catalog.FieldsOf(resource.Inputs)
	if at.field.Wire == "additionalSecretOutputs" {
		fields = catalog.FieldsOf(resource.Outputs)
	}
	for _, name := range rules.PathSteps(c.Text[word.Start : word.Start+dot]) {
		if f, ok := fields.ByKey(name); ok {
			fields = catalog.FieldsOf(catalog.ObjectsIn(f.Type)...)
		} else if strings.Trim(name, "*0123456789") != "" {
			fields = nil
		}
	}
	var listed []candidates.Candidate
	for _, f := range fields {
		listed = append(listed, fieldCandidate(f, candidates.Value))
	}
	return c.Rank(text.Span{Start: word.Start + dot, End: c.Offset + strings.IndexAny(c.Text[c.Offset:word.End]+".", ".[")}, listed)
}
