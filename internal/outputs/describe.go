package outputs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// maxShown is how many symbols, places or names a description lists.
const maxShown = 12

// Describe documents symbols. It shows no value, which may be a secret. place spells a location for the user.
func Describe(symbols []Symbol, place func(model.Location) string) (doc doctext.Doc) {
	for _, s := range symbols[:min(len(symbols), maxShown)] {
		definitions := s.Definitions()
		heading := []doctext.Span{doctext.Code(s.Path.String()), doctext.Text(": output of the project "), doctext.Code(s.Project.Name)}
		if kind := Kind(definitions); kind != "" {
			heading = append(heading, doctext.Text(" ("+kind+")"))
		}
		doc = append(doc, doctext.Line(heading...))
		if len(definitions) == 0 {
			absence := "It is not exported."
			if s.Scope().Open {
				absence = "It is not seen to be exported."
			}
			doc = append(doc, doctext.Line(doctext.Text(absence)))
			continue
		}
		if source := sourceOf(definitions); source != nil {
			doc = append(doc, doctext.Line(source...))
		}
		if keys := s.Project.Outputs().At(s.Path).Names(); keys != nil {
			doc = append(doc, listOf("Keys: ", keys))
		}
		var places []string
		for _, d := range definitions {
			if at := place(d.Place()); !slices.Contains(places, at) {
				places = append(places, at)
			}
		}
		label := "Exported in "
		if !slices.ContainsFunc(definitions, func(d Definition) bool { return !d.Conditional }) {
			label = "Exported, under a condition, in "
		}
		doc = append(doc, listOf(label, places))
	}
	return doc
}

// Place returns where d's name is written, or else the export that it is part of.
func (d Definition) Place() model.Location {
	if d.At.Path == "" {
		return d.Export.At
	}
	return d.At
}

// DescribeProject documents a project.
func DescribeProject(p *Project, place func(model.Location) string) doctext.Doc {
	doc := doctext.Doc{doctext.Line(doctext.Code(p.Name), doctext.Text(": the project of "), doctext.Code(place(model.Location{Path: p.File})))}
	var stacks []string
	for _, s := range p.Stacks {
		stacks = append(stacks, s.Name)
	}
	if stacks != nil {
		doc = append(doc, listOf("Stacks: ", stacks))
	}
	if names := p.Outputs().Names(); names != nil {
		doc = append(doc, listOf("Outputs: ", names))
	}
	return doc
}

func listOf(label string, names []string) doctext.Block {
	spans := []doctext.Span{doctext.Text(label)}
	for i, name := range names {
		if i == maxShown {
			return doctext.Line(append(spans, doctext.Text(fmt.Sprintf(" and %d more", len(names)-i)))...)
		} else if i > 0 {
			spans = append(spans, doctext.Text(", "))
		}
		spans = append(spans, doctext.Code(name))
	}
	return doctext.Line(spans...)
}

// Kind says in a word or two what definitions give, such as "secret string", or returns "".
func Kind(definitions []Definition) string {
	var kinds []string
	secret := false
	for _, d := range definitions {
		secret = secret || d.Secret
		for _, v := range d.Value.Cases() {
			if secret = secret || v.Secret; !slices.Contains(kinds, kindOf(v)) {
				kinds = append(kinds, kindOf(v))
			}
		}
	}
	kind := strings.Join(kinds, " | ")
	if slices.Contains(kinds, "") {
		kind = ""
	}
	if secret {
		return strings.TrimSpace("secret " + kind)
	}
	return kind
}

var kindNames = map[model.Kind]string{
	model.Null: "None", model.Bool: "bool", model.Number: "number", model.String: "str", model.List: "list", model.Object: "dict", model.Reference: "resource",
}

func kindOf(v *model.Value) string {
	if v.Type != nil {
		return v.Type.String()
	}
	return kindNames[v.Kind]
}

// sourceOf names the resource's output that the one definition passes on, or returns nil.
func sourceOf(definitions []Definition) []doctext.Span {
	v := definitions[0].Value
	if len(definitions) > 1 || v == nil || v.Resource == nil || v.Resource.Type == nil || v.Property == "" {
		return nil
	}
	return []doctext.Span{doctext.Text("The "), doctext.Code(v.Property), doctext.Text(" of a "), doctext.Code(v.Resource.Type.Token), doctext.Text(".")}
}
