package completion

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// maxTemplateDepth stops a template at types that require themselves.
const maxTemplateDepth = 6

// template writes code with required fields twice: as a snippet with a field on each line, and as
// one line of plain text.
type template struct {
	snippet, plain strings.Builder
	stops, depth   int
	quote          byte
}

func escapeSnippet(text string) string {
	for _, special := range []string{`\`, "$", "}"} {
		text = strings.ReplaceAll(text, special, `\`+special)
	}
	return text
}

func (t *template) text(code string) {
	t.snippet.WriteString(escapeSnippet(code))
	t.plain.WriteString(code)
}

// stop writes a tab stop that holds code until the user types over it.
func (t *template) stop(code string) {
	if t.stops++; code == "" {
		fmt.Fprintf(&t.snippet, "$%d", t.stops)
	} else {
		fmt.Fprintf(&t.snippet, "${%d:%s}", t.stops, escapeSnippet(code))
	}
	t.plain.WriteString(code)
}

func (t *template) between(open, code, closer string) {
	t.text(open)
	t.stop(code)
	t.text(closer)
}

// lines writes n entries in brackets.
func (t *template) lines(open, closer string, n int, entry func(i int)) {
	t.text(open)
	t.depth++
	for i := range n {
		if i > 0 {
			t.plain.WriteString(", ")
		}
		t.snippet.WriteString("\n" + strings.Repeat("\t", t.depth))
		entry(i)
		t.snippet.WriteString(",")
	}
	t.depth--
	t.snippet.WriteString("\n" + strings.Repeat("\t", t.depth))
	t.text(closer)
}

func (t *template) property(p *catalog.Property, snake bool) {
	if p.Const != "" {
		if choice := docs.ChoiceOf(p.Const); choice.IsString {
			t.text(syntax.Quote(choice.Text, t.quote))
		} else {
			t.text(choice.Text)
		}
		return
	}
	t.value(p.Type, snake)
}

func (t *template) value(typ *catalog.Type, snake bool) {
	switch typ.Kind {
	case catalog.KindInt, catalog.KindNumber:
		t.stop("0")
	case catalog.KindBool:
		t.stop("False")
	case catalog.KindMap:
		t.between("{", "", "}")
	case catalog.KindList:
		if typ.Elem.Kind != catalog.KindObject {
			t.between("[", "", "]")
			return
		}
		t.text("[")
		t.value(typ.Elem, snake)
		t.text("]")
	case catalog.KindObject:
		t.object(typ.Object(), snake)
	case catalog.KindString, catalog.KindEnum:
		t.between(string(t.quote), "", string(t.quote))
	case catalog.KindUnion:
		if len(catalog.ObjectsIn(typ)) > 1 {
			t.between("{", "", "}")
		} else {
			t.value(typ.Members[0], false) // keys in a union may be sent as written
		}
	default:
		t.stop("None")
	}
}

func (t *template) object(o *catalog.Object, snake bool) {
	var required []*catalog.Property
	if o != nil && t.depth < maxTemplateDepth {
		required = catalog.RequiredOf(o)
	}
	if len(required) == 0 {
		t.between("{", "", "}")
		return
	}
	t.lines("{", "}", len(required), func(i int) {
		t.text(syntax.Quote(spell(required[i], snake), t.quote) + ": ")
		t.property(required[i], snake)
	})
}

// hasRequired reports whether typ is an object, or a list of objects, that has required fields.
func hasRequired(typ *catalog.Type) bool {
	if typ.Kind == catalog.KindList {
		typ = typ.Elem
	}
	o := typ.Object()
	return o != nil && len(catalog.RequiredOf(o)) > 0
}

// entrySnippet returns head, which is a keyword or a key, with the required fields of its value
// and the comma that the next line needs. It returns "" where there is nothing to add to head.
func (q *request) entrySnippet(head string, typ *catalog.Type, snake bool) string {
	rest, laterLine := q.following()
	closes := rest == "" || strings.ContainsAny(rest[:1], ",)]}")
	needsComma := laterLine && !closes && hasLaterSibling(q.node)
	if !closes && !laterLine || !needsComma && !hasRequired(typ) {
		return ""
	}
	t := &template{quote: q.style}
	if t.text(head); hasRequired(typ) {
		t.value(typ, snake)
	} else {
		t.stop("")
	}
	if needsComma {
		t.text(",")
	}
	return t.snippet.String()
}

// hasLaterSibling reports whether the call or the literal that n is an entry of has another after it.
func hasLaterSibling(n syntax.Node) bool {
	switch n.Parent().(type) {
	case *syntax.Arg, *syntax.Item:
		n = n.Parent()
	}
	found := false
	syntax.Children(n.Parent(), func(sibling syntax.Node) { found = found || sibling.Range().Start >= n.Range().End })
	return found
}

// resourceTemplate returns the candidate that calls a resource with its name and required inputs.
func (q *request) resourceTemplate(c candidates.Candidate, resource *catalog.Resource) *candidates.Candidate {
	t := &template{quote: q.style}
	required := catalog.RequiredOf(resource.Inputs)
	name := func() { t.between(string(t.quote), "name", string(t.quote)) }
	if t.text(c.Label); len(required) == 0 {
		t.text("(")
		name()
		t.text(")")
	} else {
		t.lines("(", ")", 1+len(required), func(i int) {
			if i == 0 {
				name()
				return
			}
			t.text(required[i-1].KeywordName() + "=")
			t.property(required[i-1], q.SnakeKeys && !resource.Provider)
		})
	}
	c.Filter, c.Label = c.Label, c.Label+"(…)"
	c.Kind, c.Detail, c.Text, c.Snippet = candidates.Template, "with its required inputs", t.plain.String(), t.snippet.String()
	return &c
}

// valueTemplate returns the candidate that is a dict, or a list of one, with its required fields, if the place takes such.
func (q *request) valueTemplate(place eval.Sink, snake bool) []candidates.Candidate {
	if !hasRequired(place.Type) {
		return nil
	}
	t := &template{quote: q.style}
	t.value(place.Type, snake)
	item := candidates.Item{Label: "{…}", Kind: candidates.Template, Detail: "with its required fields", Text: t.plain.String(), Snippet: t.snippet.String()}
	if place.Type.Kind == catalog.KindList {
		item.Label = "[{…}]"
	}
	item.Doc = docs.Subject{Member: catalog.ObjectsIn(place.Type)[0]}
	return []candidates.Candidate{{Item: item}}
}
