package ide

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

func describer(s docs.Subject) func(plain bool) string {
	return func(plain bool) string { return docs.Describe(s, docs.Options{Plain: plain, WireNames: true}) }
}

// Hover documents the code at offset. It leaves config keys and the outputs of stacks to those who know the other files.
func Hover(p *yamlprogram.Program, offset int, plain bool) (hover docs.Hover, ok bool) {
	n := ScalarAt(p, offset)
	if n == nil {
		return hover, false
	}
	use, i := StepAt(p, offset)
	if hover.Span = n.Span; use != nil {
		hover.Span = use.Steps[i].Span
	}
	switch d := DefinitionAt(p, offset); {
	case d != nil && d.Kind != yamlprogram.Config:
		hover.Text = describeDefinition(p, d, plain)
	case use == nil:
		hover.Text = describer(subjectAt(p, n))(plain)
	case use.Steps[i].Field.Property != nil:
		hover.Text = describer(docs.FieldSubject(use.Steps[i].Field))(plain)
	case use.Steps[i].Entry != nil:
		hover.Text = doctext.Doc{doctext.Source("yaml", use.Steps[i].Name+": "+yamlprogram.TypeOf(use.Steps[i].Result).WireString())}.Render(plain)
	}
	return hover, hover.Text != ""
}

// subjectAt returns what a key or a value without a reference stands for.
func subjectAt(p *yamlprogram.Program, n *yaml.Node) docs.Subject {
	if m := p.MemberAt(n); m != nil {
		return docs.Subject{Member: m}
	}
	if isKey(p, n) {
		if f, ok := placeOf(p, p.ParentOf(n).Node).fieldAt(n.Value); ok {
			return docs.FieldSubject(f)
		}
		return docs.Subject{}
	}
	at := placeOf(p, n)
	var named catalog.Fields
	switch m := at.member.(type) {
	case *catalog.Function:
		if at.role == resultName {
			named = catalog.FieldsOf(m.Result.Object())
		}
	case *catalog.Resource:
		if at.role == propertyPath {
			named = catalog.FieldsOf(m.Inputs, m.Outputs)
		}
	}
	if f, ok := named.ByKey(n.Value); ok {
		return docs.FieldSubject(f)
	}
	if at.field.Property != nil && len(at.types) > 0 {
		for _, choice := range docs.Choices(catalog.Union(at.types...), at.field.Property) {
			if choice.IsString && choice.Text == n.Value {
				return docs.Subject{Member: at.field.Owner, Property: at.field.Property, Value: &choice}
			}
		}
	}
	return docs.Subject{}
}

// detailOf says in a few words what a definition is. It shows no value, which may be a secret.
func detailOf(d *yamlprogram.Definition) string {
	if d.Kind == yamlprogram.Resource {
		return d.Token()
	}
	if t := yamlprogram.TypeOf(d.Result); t.Kind != catalog.KindAny {
		return d.Kind.String() + ", " + t.WireString()
	}
	return d.Kind.String()
}

func describeDefinition(p *yamlprogram.Program, d *yamlprogram.Definition, plain bool) string {
	doc := doctext.Doc{doctext.Source("yaml", d.Name+": "+detailOf(d))}
	if d.Kind == yamlprogram.Resource {
		doc = append(doc, doctext.Line(doctext.Text("A resource, named "), doctext.Code(d.Resource.Name.Text), doctext.Text(" in its stack.")))
		if m := p.MemberAt(yamlprogram.Lookup(d.Value, "type").Value); m != nil {
			lead, _ := doctext.ParsePage(m.Declared().Doc.Text()).Summary.Lead()
			doc = append(doc, lead...)
		}
	} else if fields := yamlprogram.OutputsOf(d.Result); d.Result.Kind == model.Unknown && fields != nil {
		spans := []doctext.Span{doctext.Bold("Fields:")}
		for _, f := range fields {
			spans = append(spans, doctext.Text(" "), doctext.Code(f.Wire))
		}
		doc = append(doc, doctext.Line(spans...))
	}
	return doc.Render(plain)
}
