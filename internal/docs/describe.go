package docs

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// Describe returns the documentation of s, or "" if it has none.
func Describe(s Subject, o Options) string { return Document(s, o).Render(o.Plain) }

// Document returns the documentation of s before it is rendered.
func Document(s Subject, o Options) doctext.Doc {
	if module, ok := s.Member.(*catalog.Module); ok && s.Entry != "" {
		s = MemberSubject(module.Lookup(s.Entry))
	}
	w := &writer{Options: o}
	switch m := s.Member.(type) {
	case nil:
	case *catalog.Object:
		if s.Property != nil {
			w.property(catalog.Field{Property: s.Property, Owner: m}, s.Value)
		} else {
			w.class(m, m)
		}
	case *catalog.TypedDict:
		w.class(m, m.Of)
	case *catalog.Module:
		w.module(m)
	case *catalog.Resource:
		w.resource(m)
	case *catalog.Function:
		w.function(m)
	case *catalog.Enum:
		w.enum(m, s.Value)
	default:
		w.title(catalog.QualifiedName(m))
		w.prose(m.Declared().Doc)
	}
	return w.doc
}

// writer gathers the blocks of one description.
type writer struct {
	Options
	doc doctext.Doc
}

func (w *writer) add(blocks ...doctext.Block) { w.doc = append(w.doc, blocks...) }
func (w *writer) line(spans ...doctext.Span)  { w.add(doctext.Line(spans...)) }
func (w *writer) prose(d catalog.Doc)         { w.add(doctext.Clean(d.Text())...) }

func (w *writer) title(code string) {
	if w.WireNames {
		w.add(doctext.Source("yaml", code))
	} else {
		w.add(doctext.Source("python", code))
	}
}

// name returns the name that the reader knows a property by, given the one that it has in Python.
func (w *writer) name(p *catalog.Property, inPython string) string {
	if w.WireNames {
		return p.Wire
	}
	return inPython
}

func (w *writer) typeName(t *catalog.Type) string {
	if w.WireNames {
		return t.WireString()
	}
	return t.String()
}

func (w *writer) literal(c Choice) string {
	if w.WireNames && !c.IsString {
		return c.WireText()
	}
	return c.String()
}

func (w *writer) deprecation(message string) {
	if message == "" {
		return
	}
	spans := []doctext.Span{doctext.Bold("Deprecated:")}
	for _, b := range doctext.Clean(message) {
		spans = append(append(spans, doctext.Text(" ")), b.Spans...)
	}
	w.line(spans...)
}

// maxNames is how many names a list shows before it only counts the rest.
const maxNames = 40

// names lists fields or members.
func (w *writer) names(label string, names []string) {
	if !w.NoLists {
		w.list(label, names)
	}
}

// list writes a label and names on one line.
func (w *writer) list(label string, names []string) {
	if len(names) == 0 {
		return
	}
	spans := []doctext.Span{doctext.Bold(label + ":")}
	for i, name := range names[:min(len(names), maxNames)] {
		gap := ", "
		if i == 0 {
			gap = " "
		}
		spans = append(spans, doctext.Text(gap), doctext.Code(name))
	}
	if len(names) > maxNames {
		spans = append(spans, doctext.Text(fmt.Sprintf(" and %d more", len(names)-maxNames)))
	}
	w.line(spans...)
}

// origin returns the package and the version that m comes from.
func origin(m catalog.Member) string {
	p := catalog.PackageOf(m)
	return strings.TrimSpace(p.Import + " " + p.Version)
}

func (w *writer) module(m *catalog.Module) {
	w.title("module " + catalog.QualifiedName(m))
	byKind := map[catalog.EntryKind][]string{}
	for _, entry := range m.Entries() {
		byKind[entry.Kind] = append(byKind[entry.Kind], entry.Name)
	}
	w.line(doctext.Text("From "), doctext.Code(origin(m)), doctext.Text("."))
	w.deprecation(m.Deprecated)
	w.prose(m.Doc)
	w.names("Modules", byKind[catalog.ModuleEntry])
	w.names("Resources", byKind[catalog.ResourceEntry])
	w.names("Functions", byKind[catalog.FunctionEntry])
	w.registryLink(m)
}

func (w *writer) class(m catalog.Member, o *catalog.Object) {
	w.title("class " + catalog.QualifiedName(m))
	w.deprecation(o.Deprecated)
	switch {
	case m != catalog.Member(o):
		w.line(doctext.Text("The type of a dict that stands for "), doctext.Code(o.Name), doctext.Text("."))
	case o.Role == catalog.ResourceInputs && o.Owner != nil:
		w.line(doctext.Text("The inputs of "), doctext.Code(catalog.QualifiedName(o.Owner)), doctext.Text("."))
	default:
		w.prose(o.Doc)
	}
	w.fields(o, func(p *catalog.Property) string { return p.Name })
}

func (w *writer) enum(e *catalog.Enum, value *Choice) {
	if value != nil {
		w.title(value.String())
		w.prose(value.Doc)
		w.line(doctext.Text("A value of "), doctext.Code(catalog.QualifiedName(e)), doctext.Text("."))
		return
	}
	w.title("enum " + catalog.QualifiedName(e))
	w.deprecation(e.Deprecated)
	w.prose(e.Doc)
	for _, v := range e.Values[:min(len(e.Values), maxNames)] {
		w.bullet(v.Name+" = "+ChoiceOf(v.Literal).String(), v.Doc)
	}
	if more := len(e.Values) - maxNames; more > 0 {
		w.add(doctext.Bullet(doctext.Text(fmt.Sprintf("and %d more", more))))
	}
}

// summaryLength is how many characters of a description fit beside a name in a list.
const summaryLength = 120

func (w *writer) bullet(code string, d catalog.Doc) {
	spans := []doctext.Span{doctext.Code(code)}
	if summary := doctext.Clean(d.Text()).Sentence(summaryLength); summary != "" {
		spans = append(spans, doctext.Text(" – "+summary))
	}
	w.add(doctext.Bullet(spans...))
}
