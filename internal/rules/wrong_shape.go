package rules

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/lists"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// wrongShapes finds cors={...} for cors=[{...}], and the like.
func wrongShapes(p *Pass) {
	for _, s := range p.Slots {
		got := certainShape(s.Value)
		if got == AnyShape || s.Entry == nil || takesShape(s.Types, got) || isDocument(s, got) || isOwnArgs(s.Entry) {
			continue
		}
		isAlike := func(v *model.Value) bool { return v.Kind == model.Null || certainShape(v) == got }
		// Of values in several shapes, a test that is not understood may let only the right one through.
		if !s.IsLiteral() && !lists.All(s.Cases(), isAlike) {
			continue
		}
		f := p.ReportValue(s, func(other *Slot) bool { return isAlike(other.Value) },
			"%s takes %s (%s), not %s.", s.subject(), ShapeOf(s.Types[0]), p.typeName(s.Types[0]), got)
		if covers(s.At, f.At) { // a value that is written elsewhere may have other uses
			offerReshape(f, s, got)
		}
	}
}

// certainShape leaves out the empty list and dict, which providers take for none, and what only an
// annotation says.
func certainShape(v *model.Value) Shape {
	isEmpty := (v.Kind == model.List || v.Kind == model.Object && v.Args == nil) && len(v.Items)+len(v.Fields) == 0
	if isEmpty || v.At.Path == "" {
		return AnyShape
	}
	return ShapeOfValue(v)
}

func takesShape(types []*catalog.Type, got Shape) bool {
	return slices.ContainsFunc(types, func(t *catalog.Type) bool {
		return slices.ContainsFunc(t.Alternatives(), func(t *catalog.Type) bool { return ShapeOf(t) == got || ShapeOf(t) == AnyShape })
	})
}

// isDocument recognises an object for a string that holds a document, such as a policy. Providers turn it into JSON.
func isDocument(s *Slot, got Shape) bool {
	return got == Mapping && slices.ContainsFunc(s.Types, func(t *catalog.Type) bool { return t.Kind == catalog.KindString }) &&
		slices.ContainsFunc(s.Entry.Properties, func(property *catalog.Property) bool { return proseOf(property).takesText })
}

// isOwnArgs recognises the keyword under which a resource takes its own Args, also if it has an input of that name.
func isOwnArgs(e *Entry) bool {
	return e.Key == "args" && e.Owner.IsCall() && !e.Owner.Call.in.Program.WireNames
}

func offerReshape(f *Finding, s *Slot, got Shape) {
	if takesShape(elementTypes(s.Types, catalog.KindList), got) {
		f.Offer("Wrap it in a list", WrapInList{f.At})
	}
	if items := s.Value.Items; got == Sequence && len(items) == 1 {
		if inner := certainShape(items[0]); inner == AnyShape || takesShape(s.Types, inner) {
			f.Offer("Take it out of the list", UnwrapList{f.At})
		}
	}
}
