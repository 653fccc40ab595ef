// Package pydoc reads the signature and the docstring of a definition from hand-written Python, such as the
// pulumi package. It runs nothing.
package pydoc

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Definition is a module, a class or a function.
type Definition struct {
	Kind      string // module, class, function or method
	Signature string // of a class: that of its constructor
	Doc       string // Markdown
	Members   []Member
}

// Member is a public name in a module or a class.
type Member struct{ Name, Kind string }

// maxImports ends a search among modules that import a name from each other.
const maxImports = 8

// Find returns what a path of names leads to from the module in file, or nil. It follows relative imports.
func Find(file string, names ...string) *Definition { return find(file, names, maxImports) }

func find(file string, names []string, imports int) *Definition {
	data, err := os.ReadFile(file)
	if err != nil || imports == 0 {
		return nil
	}
	source, _, err := syntax.Decode(data)
	if err != nil {
		return nil
	}
	m := module{file, syntax.Parse(source)}
	if len(names) == 0 {
		return &Definition{Kind: "module", Doc: m.docstring(m.Body), Members: m.members(m.Body, "function")}
	}
	if found := m.lookup(m.Body, names, "function"); found != nil {
		return found
	}
	for _, stmt := range m.Body {
		if from, ok := stmt.(*syntax.Import); ok && from.Level == 1 && len(from.Module) == 1 && slices.ContainsFunc(from.Names, func(a *syntax.Alias) bool { return a.Path[0].Text == names[0] }) {
			return find(m.sibling(from.Module[0].Text), names, imports-1)
		}
	}
	if filepath.Base(file) == "__init__.py" && filepath.IsLocal(names[0]) {
		return find(m.sibling(names[0]), names[1:], imports-1)
	}
	return nil
}

type module struct {
	file string
	*syntax.Module
}

func (m module) sibling(name string) string {
	stem := filepath.Join(filepath.Dir(m.file), name)
	if info, err := os.Stat(stem); err == nil && info.IsDir() {
		return filepath.Join(stem, "__init__.py")
	}
	return stem + ".py"
}

// lookup takes the last definition of a name, as Python does.
func (m module) lookup(body []syntax.Stmt, names []string, function string) *Definition {
	for _, stmt := range slices.Backward(body) {
		switch def := stmt.(type) {
		case *syntax.FuncDef:
			if def.Name.Text == names[0] && len(names) == 1 {
				return &Definition{Kind: function, Signature: m.signature(def), Doc: m.docstring(def.Body)}
			}
		case *syntax.ClassDef:
			if def.Name.Text == names[0] && len(names) > 1 {
				return m.lookup(def.Body, names[1:], "method")
			} else if def.Name.Text == names[0] {
				return m.class(def)
			}
		}
	}
	return nil
}

func (m module) class(def *syntax.ClassDef) *Definition {
	class := &Definition{Kind: "class", Signature: def.Name.Text, Doc: m.docstring(def.Body), Members: m.members(def.Body, "method")}
	if constructor := m.lookup(def.Body, []string{"__init__"}, "method"); constructor != nil {
		class.Signature += strings.TrimSuffix(strings.TrimPrefix(constructor.Signature, "__init__"), " -> None")
		class.Doc += "\n\n" + constructor.Doc
	}
	return class
}

func (m module) signature(def *syntax.FuncDef) string {
	var params []string
	for _, p := range def.Params {
		if p.Name.Text != "self" && p.Name.Text != "__self__" && p.Name.Text != "cls" {
			params = append(params, strings.Join(strings.Fields(m.Text(p)), " "))
		}
	}
	list := strings.Join(params, ", ")
	if len(params) > 2 {
		list = "\n    " + strings.Join(params, ",\n    ") + ",\n"
	}
	if def.Returns == nil {
		return def.Name.Text + "(" + list + ")"
	}
	return def.Name.Text + "(" + list + ") -> " + m.Text(def.Returns)
}

// field is a line of a docstring in reStructuredText, such as ":param str name:" or ":return:".
var field = regexp.MustCompile(`(?m)^:(?:param(?: .*?)? )?(\w+)[^:\n]*:`)

func (m module) docstring(body []syntax.Stmt) string {
	if len(body) == 0 {
		return ""
	}
	first, ok := body[0].(*syntax.ExprStmt)
	if !ok {
		return ""
	}
	literal, ok := first.Value.(*syntax.Str)
	if !ok {
		return ""
	}
	text, _ := m.StringValue(literal)
	margin := m.Source[strings.LastIndexByte(m.Source[:literal.Start], '\n')+1 : literal.Start]
	return field.ReplaceAllString(strings.TrimSpace(strings.ReplaceAll(text, "\n"+margin, "\n")), "- `$1`:")
}

func (m module) members(body []syntax.Stmt, function string) (members []Member) {
	add := func(name, kind string) {
		if !strings.HasPrefix(name, "_") && !slices.Contains(members, Member{name, kind}) {
			members = append(members, Member{name, kind})
		}
	}
	for _, stmt := range body {
		switch stmt := stmt.(type) {
		case *syntax.FuncDef:
			add(stmt.Name.Text, function)
		case *syntax.ClassDef:
			add(stmt.Name.Text, "class")
		case *syntax.Import:
			for _, alias := range stmt.Names {
				// What a package exports is not read, so its kind goes by its spelling.
				switch name := alias.Path[0].Text; {
				case stmt.Level != 1 || filepath.Base(m.file) != "__init__.py" || name == "*" || name == strings.ToUpper(name):
				case len(stmt.Module) == 0:
					add(name, "module")
				case name == strings.ToLower(name):
					add(name, "function")
				default:
					add(name, "class")
				}
			}
		}
	}
	return members
}
