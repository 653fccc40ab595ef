package docs

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// Status returns "required", "optional" or "output". It returns "" for a function's argument
// that may be either, since an SDK gives all of them a default.
func Status(f catalog.Field) string {
	switch {
	case f.Owner.Role == catalog.Output:
		return "output"
	case f.Required:
		return "required"
	case f.Owner.Role == catalog.FunctionInputs:
		return ""
	}
	return "optional"
}

// Replaces reports whether changing f replaces its resource, by the schema or by the SDK's own words.
func Replaces(f catalog.Field) bool {
	if f.Owner.Role == catalog.Output || core.Has(f.Owner) {
		return false
	}
	return f.Replaces || doctext.SaysReplaces(f.Doc.Text())
}

func (w *writer) property(f catalog.Field, value *Choice) {
	if title := w.name(f.Property, f.Name) + ": " + w.typeName(f.Type); value != nil {
		w.title(title + " = " + w.literal(*value))
		w.prose(value.Doc)
	} else {
		w.title(title)
	}
	w.facts(f)
	w.deprecation(f.Deprecated)
	if Replaces(f) {
		w.line(doctext.Bold("Changing this replaces the resource."))
	}
	w.prose(f.Doc)
	w.parts(f)
	if owner := ownerName(f.Owner); owner != "" && !w.WireNames {
		w.line(doctext.Text("In "), doctext.Code(owner), doctext.Text("."))
	}
}

// facts writes the line that says whether f is required, how it is spelled and what it defaults to.
func (w *writer) facts(f catalog.Field) {
	var spans []doctext.Span
	fact := func(parts ...doctext.Span) {
		if spans != nil {
			spans = append(spans, doctext.Text(" · "))
		}
		spans = append(spans, parts...)
	}
	if status := Status(f); status == "required" {
		fact(doctext.Bold(status))
	} else if status != "" {
		fact(doctext.Text(status))
	}
	if f.Wire != f.Name && !w.WireNames {
		fact(doctext.Code(f.Name), doctext.Text(" in Python, "), doctext.Code(f.Wire), doctext.Text(" on the wire"))
	}
	// The SDK applies a nested default or constant in the Args class, which a dict bypasses.
	scope := ""
	if f.Owner.Role == catalog.Input && !w.WireNames {
		scope = " (set by the Args class, not by a dict)"
	}
	switch {
	case f.Const != "":
		fact(doctext.Text("always "), doctext.Code(w.literal(ChoiceOf(f.Const))), doctext.Text(scope))
	case f.EnvDefault:
		fact(doctext.Text("default from the environment" + scope))
	case f.Default != "":
		fact(doctext.Text("default "), doctext.Code(w.literal(ChoiceOf(f.Default))), doctext.Text(scope))
	}
	if f.Secret {
		fact(doctext.Bold("secret"))
	}
	if spans != nil {
		w.line(spans...)
	}
}

// parts lists what f is made of: the values of an enum, the fields of an object.
func (w *writer) parts(f catalog.Field) {
	t := f.Type
	for t.Elem != nil {
		t = t.Elem
	}
	if slices.ContainsFunc(t.Alternatives(), func(t *catalog.Type) bool { return t.Kind == catalog.KindEnum }) {
		var values []string
		for _, choice := range Choices(t, nil) {
			values = append(values, w.literal(choice))
		}
		w.list("Values", values)
	}
	if objects := catalog.ObjectsIn(t); len(objects) == 1 {
		w.fields(objects[0], func(p *catalog.Property) string {
			if w.SnakeKeys || objects[0].Role == catalog.Output {
				return p.Name
			}
			return p.Wire
		})
	}
}

// fields describes the required properties of o, and names the others.
func (w *writer) fields(o *catalog.Object, spell func(*catalog.Property) string) {
	var others []string
	for _, p := range o.Properties {
		if p.Deprecated == "" && (!p.Required || o.Role == catalog.Output) {
			others = append(others, w.name(p, spell(p)))
		}
	}
	if o.Role == catalog.Output {
		w.names("Fields", others)
		return
	}
	w.required("Required fields", o, spell)
	w.names("Optional fields", others)
}

func (w *writer) required(label string, o *catalog.Object, spell func(*catalog.Property) string) {
	if w.NoLists {
		return
	}
	for i, p := range catalog.RequiredOf(o) {
		if i == 0 {
			w.line(doctext.Bold(label))
		}
		w.bullet(w.name(p, spell(p))+": "+w.typeName(p.Type), p.Doc)
	}
}

// ownerName returns the name that a user knows o by, or "" if it has none.
func ownerName(o *catalog.Object) string {
	switch {
	case o.Module == UserModule:
		return o.Name
	case o.Owner != nil:
		return catalog.QualifiedName(o.Owner)
	case o.Name == "" || o.Module == nil || strings.HasPrefix(o.Name, "_"):
		return ""
	}
	return catalog.QualifiedName(o)
}
