package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

type doc string

func (d doc) DocText(_, _ int) string { return string(d) }

func property(name, wire string, t *catalog.Type) *catalog.Property {
	return &catalog.Property{Name: name, Wire: wire, Type: t, Doc: catalog.Doc{Source: doc("Some words.")}}
}

func with(p *catalog.Property, change func(*catalog.Property)) *catalog.Property {
	change(p)
	return p
}

func required(p *catalog.Property) { p.Required = true }

func object(name string, properties ...*catalog.Property) *catalog.Object {
	return &catalog.Object{Decl: catalog.Decl{Name: name}, Properties: properties}
}

func listOf(t *catalog.Type) *catalog.Type { return &catalog.Type{Kind: catalog.KindList, Elem: t} }

func cover(name, kind, own string) *catalog.Type {
	return catalog.TypeOf(object(name,
		with(property("kind", "kind", catalog.String), func(p *catalog.Property) { p.Const = "'" + kind + "'" }),
		property(own+"_count", own+"Count", catalog.Int)))
}

var (
	wood = &catalog.Enum{Values: []catalog.EnumValue{{Literal: `"birch"`}, {Literal: `"cedar"`}}}
	door = object("DoorArgs", with(property("lock_code", "lockCode", catalog.String), required), property("width", "width", catalog.Int))
	vent = object("VentArgs", property("air_flow", "airFlow", catalog.Int))
	shed = &catalog.Resource{Decl: catalog.Decl{Name: "Shed"}, Token: "acme:index:Shed", Inputs: object("ShedArgs",
		property("door", "door", catalog.TypeOf(door)),
		property("vents", "vents", listOf(catalog.TypeOf(vent))),
		property("cover", "cover", catalog.Union(cover("TileArgs", "tile", "tile"), cover("ThatchArgs", "thatch", "straw"))),
		property("wood", "wood", catalog.Named(catalog.KindEnum, "Wood", func() catalog.Member { return wood })),
		property("tags", "tags", &catalog.Type{Kind: catalog.KindMap, Elem: catalog.String}),
		with(property("paint", "paint", catalog.String), func(p *catalog.Property) { p.Deprecated = "It peels." }),
	), Outputs: object("Shed", property("address", "address", catalog.String))}
)

func init() { shed.Inputs.Role, shed.Inputs.Owner = catalog.ResourceInputs, shed }

// writer hands out places as if values were written one after another. A value covers those that
// are made in its function.
type writer struct{ offset int }

const file = "main"

func (w *writer) around(inside func()) model.Location {
	start := w.offset
	w.offset++
	inside()
	w.offset += 2
	return model.Location{Path: file, Span: text.Span{Start: start, End: w.offset - 1}}
}

type (
	dict   []any // keys and values in turn
	list   []any
	choice []any
	args   struct {
		class *catalog.Object
		dict
	}
)

// value writes v. A *model.Value is one that was written before, and is only named here.
func (w *writer) value(v any) (made *model.Value, at model.Location) {
	made = &model.Value{}
	at = w.around(func() {
		switch v := v.(type) {
		case nil:
			made.Kind = model.Null
		case string:
			made.Kind, made.Text, made.Known = model.String, v, true
		case int:
			made.Kind, made.Text, made.Known = model.Number, fmt.Sprint(v), true
		case dict:
			made.Kind, made.Fields = model.Object, w.fields(v)
		case args:
			made.Kind, made.Args, made.Fields = model.Object, v.class, w.fields(v.dict)
		case list:
			made.Kind, made.Items = model.List, w.items(v)
		case choice:
			made.Kind, made.Items = model.Choice, w.items(v)
		}
	})
	if earlier, ok := v.(*model.Value); ok {
		return earlier, at
	}
	made.At = at
	return made, at
}

func (w *writer) variable(v any) *model.Value {
	made, _ := w.value(v)
	return made
}

func (w *writer) items(values []any) (items []*model.Value) {
	for _, v := range values {
		items = append(items, w.variable(v))
	}
	return items
}

func (w *writer) fields(d dict) (fields []*model.Field) {
	for pair := range slices.Chunk(d, 2) {
		f := &model.Field{Key: pair[0].(string), Certain: true, KeyAt: w.around(func() {})}
		f.Value, f.ValueAt = w.value(pair[1])
		fields = append(fields, f)
	}
	return fields
}

func (w *writer) shed(keywords ...any) *model.Resource {
	inputs := w.variable(dict(keywords))
	return &model.Resource{Site: model.Site{At: inputs.At}, Type: shed, Name: w.variable(fmt.Sprint("shed", w.offset)), Inputs: inputs}
}

func (w *writer) options(keywords ...any) *model.Value {
	made := w.variable(dict(keywords))
	made.Class = "ResourceOptions"
	return made
}

type plainSyntax struct{}

func (plainSyntax) ItemAt(*model.Value, int) model.Location { return model.Location{} }
func (plainSyntax) SameLiteral(_, _ *model.Field) bool      { return true }
func (plainSyntax) Unsendable(model.Location) string        { return "" }
func (plainSyntax) IsAdded(*model.Field) bool               { return false }
func (plainSyntax) HasBareKeys(*model.Value) bool           { return false }
func (plainSyntax) IsMerged(*rules.Object) bool             { return false }

var options = rules.Options{Syntax: plainSyntax{}}

func program(resources ...*model.Resource) *model.Program {
	return &model.Program{Resources: resources}
}

// expect checks the programs together, and compares each finding as "rule: message".
func expect(t *testing.T, want []string, programs ...*model.Program) []rules.Finding {
	t.Helper()
	var results []*rules.Result
	for _, p := range programs {
		results = append(results, rules.Check(p, options))
	}
	found := rules.In(file, results)
	var got []string
	for _, f := range found {
		got = append(got, f.Rule+": "+f.Message)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return found
}
