package docs

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
)

// Page is the documentation of one name.
type Page struct {
	Name    string `json:"name"`
	Kind    string `json:"kind"` // module, resource, function, method, class, enum, field, value, rule or other
	Package string `json:"package"`
	Version string `json:"version"`
	Token   string `json:"token,omitempty"`
	URL     string `json:"url,omitempty"`
	// Documentation is the text of the hover, in Markdown.
	Documentation string   `json:"documentation"`
	Field         *Field   `json:"field,omitempty"` // the field itself, when the name is one
	Fields        []Field  `json:"fields,omitempty"`
	Outputs       []Field  `json:"outputs,omitempty"`
	Members       []Member `json:"members,omitempty"`

	prose doctext.Doc // the hover without its lists of fields
}

// Member is a name in a module.
type Member struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
}

// Field is a node in the tree of fields.
type Field struct {
	Name        string   `json:"name"`
	Wire        string   `json:"wireName"`
	Type        string   `json:"type"`
	Required    bool     `json:"required"`
	Default     string   `json:"default,omitempty"`  // as Python source
	Const       string   `json:"constant,omitempty"` // as Python source
	Values      []string `json:"values,omitempty"`
	Secret      bool     `json:"secret,omitempty"`
	Replaces    bool     `json:"replaces,omitempty"`
	Deprecated  string   `json:"deprecated,omitempty"`
	Description string   `json:"description,omitempty"` // Markdown
	Fields      []Field  `json:"fields,omitempty"`
	// Truncated marks a field whose own fields are left out: they are too deep, or shown already.
	Truncated bool `json:"truncated,omitempty"`

	label, summary string
}

var memberKinds = map[catalog.EntryKind]string{
	catalog.ModuleEntry: "module", catalog.ResourceEntry: "resource", catalog.FunctionEntry: "function", catalog.EnumEntry: "enum",
}

// Lookup returns the page of a dotted name or a type token. The error says which part is unknown, and
// proposes near names. The page shows depth levels of fields.
func Lookup(packages []*catalog.Package, name string, depth int, o Options) (*Page, error) {
	subject, name, err := Find(packages, name)
	if err != nil {
		return nil, err
	}
	return pageOf(subject, name, depth, o), nil
}

func pageOf(subject Subject, name string, depth int, o Options) *Page {
	brief := o
	brief.NoLists = true
	page := &Page{
		Name:          name,
		Kind:          kindOf(subject),
		Token:         catalog.TokenOf(subject.Member),
		Documentation: Describe(subject, o),
		prose:         Document(subject, brief),
	}
	pkg := catalog.PackageOf(subject.Member)
	page.Package, page.Version = pkg.Name, pkg.Version
	if page.Token != "" || page.Kind == "module" {
		page.URL = RegistryURL(subject.Member)
	}
	if module, ok := subject.Member.(*catalog.Module); ok {
		for _, entry := range module.Entries() {
			if kind := memberKinds[entry.Kind]; kind != "" {
				page.Members = append(page.Members, Member{entry.Name, kind})
			}
		}
	}
	if resource, ok := subject.Member.(*catalog.Resource); ok && subject.Property == nil {
		for _, method := range resource.Methods {
			if !strings.HasPrefix(method, "_") {
				page.Members = append(page.Members, Member{method, "method"})
			}
		}
	}
	t := tree{o, depth, map[*catalog.Object]bool{}}
	fields, outputs := fieldsOf(subject)
	if subject.Property != nil {
		own := describeField(catalog.Field{Property: subject.Property, Owner: subject.Member.(*catalog.Object)})
		page.Field = &own
	}
	page.Fields = t.level(fields, 1, subject.Property == nil)
	if page.Kind == "resource" { // Every input can be read back, so only the rest is news.
		outputs = slices.DeleteFunc(outputs, func(f catalog.Field) bool { _, isInput := fields.ByName(f.Name); return isInput })
	}
	page.Outputs = t.level(outputs, 1, true)
	return page
}

func kindOf(s Subject) string {
	switch s.Member.(type) {
	case *catalog.Module:
		return "module"
	case *catalog.Resource:
		return "resource"
	case *catalog.Function:
		return "function"
	case *catalog.Enum:
		if s.Value != nil {
			return "value"
		}
		return "enum"
	case *catalog.Object, *catalog.TypedDict:
		if s.Property != nil {
			return "field"
		}
		return "class"
	}
	return "other"
}

// tree expands each object type once, which bounds the types that contain themselves or each other.
type tree struct {
	Options
	depth    int
	expanded map[*catalog.Object]bool
}

// level describes fields, the required ones first. Keywords and attributes go by their Python names.
func (t tree) level(fields catalog.Fields, depth int, keywords bool) []Field {
	var nodes []Field
	for _, f := range fields.RequiredFirst() {
		node := describeField(f)
		if !keywords && !t.SnakeKeys && f.Owner.Role != catalog.Output {
			node.label = f.Wire
		}
		objects := catalog.ObjectsIn(f.Type)
		if len(objects) > 0 && depth < t.depth && !t.expanded[objects[0]] {
			t.expanded[objects[0]] = true
			node.Fields = t.level(catalog.FieldsOf(objects...), depth+1, false)
		} else {
			node.Truncated = len(catalog.FieldsOf(objects...)) > 0
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func describeField(f catalog.Field) Field {
	doc := doctext.Clean(f.Doc.Text())
	node := Field{
		Name: f.Name, Wire: f.Wire, Type: f.Type.String(), Required: Status(f) == "required",
		Default: f.Default, Const: f.Const, Secret: f.Secret, Replaces: Replaces(f), Deprecated: f.Deprecated,
		Description: doc.Markdown(), label: f.Name, summary: doc.Sentence(sentenceLength),
	}
	t := f.Type
	if t.Kind == catalog.KindList {
		t = t.Elem
	}
	if t.Kind != catalog.KindBool {
		for _, choice := range Choices(t, f.Property) {
			node.Values = append(node.Values, choice.Text)
		}
	}
	return node
}
