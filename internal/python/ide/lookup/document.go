package lookup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Document is a place in the JSON that an input takes, such as a policy.
type Document struct {
	shape *knowledge.Shape
	field catalog.Field // the key that it is under; zero at the top
}

// DocumentAt returns the place in a document that the value of e becomes. It follows the value within the
// file, by the text alone: through containers, variables, results, and calls that make JSON of it.
func DocumentAt(r *eval.Resolver, e syntax.Expr) (Document, bool) {
	d := (&documentSearch{r: r, seen: map[syntax.Node]bool{}}).at(e)
	return d, d.shape != nil
}

// maxDocumentSteps bounds the search, which starts again for each keystroke.
const maxDocumentSteps = 200

type documentSearch struct {
	r     *eval.Resolver
	seen  map[syntax.Node]bool
	names map[string][]*syntax.Name // of the whole file; made on first use
}

func (s *documentSearch) at(e syntax.Node) Document {
	if s.seen[e] || len(s.seen) > maxDocumentSteps {
		return Document{}
	}
	s.seen[e] = true
	switch parent := e.Parent().(type) {
	case *syntax.Item:
		if key, ok := s.r.StringValue(parent.Key); ok && parent.Value == e {
			if d := s.at(parent.Parent()).below(key); d.shape != nil {
				return d
			}
			return s.input(parent.Value)
		} else if parent.Key == nil { // {**e}
			return s.at(parent.Parent())
		}
	case *syntax.Seq, *syntax.Comp, *syntax.Starred, *syntax.IfExp, *syntax.Binary:
		return s.at(parent)
	case *syntax.Lambda:
		return s.applied(parent)
	case *syntax.Arg:
		return s.argument(parent)
	case *syntax.Attribute: // e.apply(json.dumps)
		if call, ok := parent.Parent().(*syntax.Call); ok && parent.Attr.Text == "apply" && len(call.Args) == 1 && syntax.LastName(call.Args[0].Value) == "dumps" {
			return s.at(call)
		}
	case *syntax.Assign:
		return s.variable(parent.Targets[0])
	case *syntax.AnnAssign:
		return s.variable(parent.Target)
	case *syntax.AugAssign:
		return s.variable(parent.Target)
	case *syntax.Return:
		if def := enclosingFunction(parent); def != nil {
			return s.first(def.Name.Text, nil, func(use *syntax.Name) Document {
				if call, ok := use.Parent().(*syntax.Call); ok {
					return s.at(call)
				}
				return s.applied(use)
			})
		}
	}
	return Document{}
}

// applied follows the result of a callback of apply.
func (s *documentSearch) applied(callback syntax.Node) Document {
	if arg, ok := callback.Parent().(*syntax.Arg); ok {
		if call, ok := arg.Parent().(*syntax.Call); ok && syntax.LastName(call.Func) == "apply" {
			return s.at(call)
		}
	}
	return Document{}
}

func (s *documentSearch) argument(arg *syntax.Arg) Document {
	call, ok := arg.Parent().(*syntax.Call)
	if !ok {
		return Document{}
	}
	switch name := syntax.LastName(call.Func); {
	case arg != call.Args[0] || arg.Keyword.Text != "":
	case name == "dumps" || name == "json_dumps" || name == "from_input" || name == "secret":
		return s.at(call)
	case name == "append" || name == "extend":
		if method, ok := call.Func.(*syntax.Attribute); ok {
			return s.variable(method.Value)
		}
	}
	return s.input(arg.Value)
}

func (s *documentSearch) variable(target syntax.Expr) Document {
	name, ok := target.(*syntax.Name)
	if !ok {
		return Document{}
	}
	return s.first(name.Text, enclosingFunction(name), func(use *syntax.Name) Document {
		if use.Start < name.Start {
			return Document{}
		}
		return s.at(use)
	})
}

// first returns the first document that follow finds from a use of name in a function, or with nil in the file.
func (s *documentSearch) first(name string, within *syntax.FuncDef, follow func(*syntax.Name) Document) Document {
	if s.names == nil {
		s.names = map[string][]*syntax.Name{}
		syntax.Inspect(s.r.Source().Tree, func(n syntax.Node) bool {
			if use, ok := n.(*syntax.Name); ok {
				s.names[use.Text] = append(s.names[use.Text], use)
			}
			return true
		})
	}
	for _, use := range s.names[name] {
		if within == nil || within.Covers(use.Span) {
			if d := follow(use); d.shape != nil {
				return d
			}
		}
	}
	return Document{}
}

func enclosingFunction(n syntax.Node) *syntax.FuncDef {
	for ; n != nil; n = n.Parent() {
		if def, ok := n.(*syntax.FuncDef); ok {
			return def
		}
	}
	return nil
}

// input returns the document that an input which gets e takes.
func (s *documentSearch) input(e syntax.Expr) Document {
	for _, place := range s.r.Expected(e) {
		if place.Callee == nil || place.Input == nil || place.Property == nil {
			continue
		}
		resource, _ := place.Callee.Member.(*catalog.Resource)
		facts := knowledge.About(resource)
		if facts == nil {
			continue
		}
		isInput := func(p knowledge.Path) bool { return p[0] == place.Input.Name && p[len(p)-1] == place.Property.Name }
		for _, at := range facts.Documents {
			if slices.ContainsFunc(at.Paths, isInput) {
				return Document{shape: at.Entry.Shape}
			}
		}
	}
	return Document{}
}

func (d Document) below(key string) Document {
	if d.shape == nil || d.shape.Key(key) == nil {
		return Document{}
	}
	shape := d.shape.Key(key)
	owner := &catalog.Object{Decl: catalog.Decl{Module: docs.UserModule}}
	required := slices.ContainsFunc(d.shape.Required, func(keys knowledge.Paths) bool { return keys[0][0] == key })
	property := &catalog.Property{Name: key, Wire: key, Type: typeOf(shape), Required: required, Doc: core.FixedDoc(shape.Doc)}
	return Document{shape, catalog.Field{Property: property, Owner: owner}}
}

var documentTypes = map[string]*catalog.Type{
	"string": catalog.String, "number": catalog.Number, "boolean": catalog.Bool, "object": {Kind: catalog.KindMap, Elem: catalog.Any},
}

func typeOf(shape *knowledge.Shape) *catalog.Type {
	t := cmp.Or(documentTypes[shape.Type], catalog.Any)
	if shape.Values != nil {
		t = catalog.Union(catalog.String, cmp.Or(documentTypes[shape.Type], catalog.String))
	}
	switch list := (&catalog.Type{Kind: catalog.KindList, Elem: t}); shape.List {
	case "required":
		return list
	case "allowed":
		return catalog.Union(t, list)
	}
	return t
}

// Keys returns the keys that an object at d can have.
func (d Document) Keys() (fields catalog.Fields) {
	for _, key := range d.shape.KeyNames() {
		fields = append(fields, d.below(key).field)
	}
	return fields
}

// Strings returns what a string at d can be, given its start. Of a name such as "service:Action", that is
// the services until the colon is there, and then the names of that service.
func (d Document) Strings(start string) (subjects []docs.Subject) {
	add := func(text, doc string) {
		subject := docs.FieldSubject(d.field)
		subject.Value = &docs.Choice{Text: text, IsString: true, Doc: core.FixedDoc(doc)}
		subjects = append(subjects, subject)
	}
	for _, value := range d.shape.Values {
		add(value, "")
	}
	words := d.shape.Words
	if words == nil {
		return subjects
	}
	prefix, _, complete := strings.Cut(strings.ToLower(start), ":")
	if !complete {
		for _, prefix := range words.Prefixes() {
			add(prefix+":", words.Title(prefix))
		}
		return subjects
	}
	title := words.Title(prefix)
	for _, word := range words.Under(prefix) {
		add(prefix+":"+word.Name, strings.TrimSuffix(title+": "+word.Note, ": "))
	}
	return subjects
}
