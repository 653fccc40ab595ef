package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/imports"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// What a name stands for by imports, defs, classes and plain aliases alone. Annotations are read this way,
// since Python does not run them all, and so is what the editor cannot wait for.

// Denotes returns what a name, dotted or not, would stand for at the node at. The name may be part
// of a quoted annotation, or of another place in the same file.
func (p *Program) Denotes(name syntax.Expr, at syntax.Node) []Value {
	s := p.SourceOf(at)
	return orUnknown((&naming{Program: p}).denotes(s, s.ScopeOf(at), name))
}

// Attribute returns what a module or a class has under a name.
func (p *Program) Attribute(v Value, name string) []Value {
	return orUnknown((&naming{Program: p}).attribute(v, name))
}

// ImportValues returns what an import's alias binds.
func (p *Program) ImportValues(alias *syntax.Alias) []Value {
	return orUnknown((&naming{Program: p}).imported(p.SourceOf(alias), alias))
}

// ImportedModule returns the module that a from-import takes its names from.
func (p *Program) ImportedModule(stmt *syntax.Import) []Value {
	i := index.Import{Level: stmt.Level, Module: syntax.Texts(stmt.Module)}
	if len(stmt.Names) > 0 && len(stmt.Names[0].Path) > 0 {
		i.Name = stmt.Names[0].Path[0].Text
	}
	return p.modules(p.SourceOf(stmt).Path, i)
}

// ModuleValues returns what a dotted path can name when s imports it, the likeliest module first.
func (p *Program) ModuleValues(s *index.Source, path []string) []Value {
	return p.modules(s.Path, index.Import{Module: path})
}

func (p *Program) modules(from string, i index.Import) set {
	var vals set
	rest := i.Module
	switch {
	case i.Level > 0:
		vals = set{p.userModule(p.imports.Relative(from, i.Level))}
	case len(rest) == 0:
		return unknown
	default:
		vals, rest = p.topValues(from, i), rest[1:]
	}
	for _, name := range rest {
		vals = each(vals, func(v Value) set {
			if m, ok := v.(UserModule); ok {
				return set{p.userModule(p.imports.Submodule(m.module(), name))}
			}
			return librarySubmodule(v, name)
		})
	}
	return vals
}

// userModule returns the value of a module in the repository's folders, where a generated SDK may lie too.
func (p *Program) userModule(m imports.Module) Value {
	if sdk := p.imports.SDK(m); sdk != nil {
		return Member{sdk.Root}
	}
	return UserModule{m.Path, p.source(m.File)}
}

func (m UserModule) module() imports.Module {
	if m.Source == nil {
		return imports.Module{Path: m.Path}
	}
	return imports.Module{Path: m.Path, File: m.Source.Path}
}

// topValues returns what the first name of an absolute import can be.
func (p *Program) topValues(from string, i index.Import) (vals set) {
	path := i.Module
	if i.Name != "" && i.Name != "*" {
		path = append(slices.Clip(path), i.Name)
	}
	top := p.imports.Top(from, path)
	switch name := path[0]; {
	case top.SDK != nil:
		vals = set{Member{top.SDK.Root}}
	case top.Library && name == "pulumi":
		vals = set{Core{}}
	case top.Library:
		vals = set{External{strings.Replace(name, "typing_extensions", "typing", 1)}}
	}
	for _, m := range top.Modules {
		vals = append(vals, p.userModule(m))
	}
	return orUnknown(vals)
}

// naming is one query. A name that leads back to itself adds nothing.
type naming struct {
	*Program
	symbols map[*index.Symbol]set
	starred map[*index.Source]bool
	aliases int
}

// maxAliases is how many assignments such as "a = b" one query follows. A longer chain is left to the evaluation.
const maxAliases = 16

func (n *naming) denotes(s *index.Source, scope *index.Scope, e syntax.Expr) set {
	switch e := e.(type) {
	case *syntax.Name:
		if sym := scope.Lookup(e.Text); sym != nil && len(sym.Binds) > 0 {
			if sym.Scope.Parent == nil {
				return union(n.symbol(s, sym), n.star(s, e.Text, sym.Binds[0].Range().End))
			}
			return n.symbol(s, sym)
		}
		if vals := n.star(s, e.Text, 0); vals != nil {
			return vals
		}
		return set{External{e.Text}}
	case *syntax.Attribute:
		return each(n.denotes(s, scope, e.Value), func(v Value) set { return n.attribute(v, e.Attr.Text) })
	}
	return unknown
}

func (n *naming) symbol(s *index.Source, sym *index.Symbol) set {
	if vals, known := n.symbols[sym]; known {
		return vals
	}
	if n.symbols == nil {
		n.symbols = map[*index.Symbol]set{}
	}
	n.symbols[sym] = nil
	var all builder
	for _, bind := range sym.Binds {
		if all.addSet(n.bound(s, sym, bind)); len(all.list) > 0 && IsUnknown(all.list[len(all.list)-1]) {
			break
		}
	}
	n.symbols[sym] = all.list
	return all.list
}

func (n *naming) bound(s *index.Source, sym *index.Symbol, bind syntax.Node) set {
	switch bind := bind.(type) {
	case *syntax.Alias:
		return n.imported(s, bind)
	case *syntax.FuncDef:
		return set{UserFunc{Def: bind}}
	case *syntax.ClassDef:
		return set{UserClass{bind}}
	}
	var value syntax.Expr
	switch stmt := bind.Parent().(type) {
	case *syntax.TypeAlias:
		return set{typeAlias{stmt.Value}}
	case *syntax.Assign:
		value = stmt.Value
	case *syntax.AnnAssign:
		value = stmt.Value
	}
	switch v := value.(type) {
	case *syntax.Name, *syntax.Attribute:
		if n.aliases++; n.aliases <= maxAliases {
			return n.denotes(s, s.ScopeOf(v), v)
		}
	case *syntax.Subscript, *syntax.Binary, *syntax.Str:
		if len(sym.Binds) == 1 {
			return set{typeAlias{v}}
		}
	case *syntax.Call:
		if upper := syntax.Argument(v, -1, "bound"); upper != nil && syntax.LastName(v.Func) == "TypeVar" {
			return set{typeAlias{upper}}
		}
	}
	return unknown
}

// typeAlias is a variable that may name a type, with the expression that it is set to.
type typeAlias struct{ value syntax.Expr }

func (typeAlias) isValue() {}

func (n *naming) imported(s *index.Source, alias *syntax.Alias) set {
	i, ok := index.ImportOf(alias)
	switch {
	case !ok:
		return unknown
	case i.Name != "":
		return each(n.modules(s.Path, i), func(m Value) set { return n.attribute(m, i.Name) })
	case alias.As.Text == "":
		return n.topValues(s.Path, i)
	}
	return n.modules(s.Path, i)
}

func (n *naming) attribute(owner Value, name string) set {
	switch v := owner.(type) {
	case UserModule:
		if v.Source != nil {
			if sym := v.Source.Globals().Symbols[name]; sym != nil && len(sym.Binds) > 0 {
				if vals := n.symbol(v.Source, sym); vals != nil { // none for "from . import name" in its own package
					return vals
				}
			} else if vals := n.star(v.Source, name, 0); vals != nil {
				return vals
			}
		}
		if v.module().IsPackage() {
			return set{n.userModule(n.imports.Submodule(v.module(), name))}
		}
	case UserClass:
		s := n.SourceOf(v.Def)
		if sym := s.ScopeIn(v.Def).Symbols[name]; sym != nil && len(sym.Binds) > 0 {
			return n.symbol(s, sym)
		}
	case Member, Core, External:
		return libraryAttribute(v, name)
	}
	return unknown
}

// star returns what the star imports of s after an offset give a name, or nil.
func (n *naming) star(s *index.Source, name string, after int) set {
	if len(s.StarImports()) == 0 || n.starred[s] {
		return nil
	}
	outermost := len(n.starred) == 0
	if outermost {
		n.starred = map[*index.Source]bool{}
		defer clear(n.starred)
	}
	n.starred[s] = true
	return each(s.StarImports(), func(stmt *syntax.Import) set {
		if stmt.Start < after {
			return nil
		}
		return each(n.ImportedModule(stmt), func(v Value) set {
			m, ok := v.(UserModule)
			if !ok {
				return starMember(v, name)
			} else if m.Source == nil {
				return nil
			} else if sym := m.Source.Globals().Symbols[name]; sym != nil && len(sym.Binds) > 0 {
				return n.symbol(m.Source, sym)
			}
			return n.star(m.Source, name, 0)
		})
	})
}

// isLibrary reports whether vals are all names in an SDK or another library.
func isLibrary(vals set) bool {
	return len(vals) > 0 && !slices.ContainsFunc(vals, func(v Value) bool {
		switch v.(type) {
		case Member, Core, External:
			return false
		}
		return true
	})
}

// maxDots ends the growth of a library's name in a loop such as "node = node.parent".
const maxDots = 6

func libraryAttribute(owner Value, name string) set {
	switch v := owner.(type) {
	case Core:
		if strings.Count(v.Name, ".") < maxDots {
			return set{coreName(v.Name, name)}
		}
	case External:
		if v.Name == "builtins" {
			return set{External{name}}
		} else if strings.Count(v.Name, ".") < maxDots {
			return set{External{v.Name + "." + name}}
		}
	case Member:
		return memberAttribute(v.Member, name)
	}
	return unknown
}

func memberAttribute(m catalog.Member, name string) set {
	switch m := m.(type) {
	case *catalog.Module:
		if found := m.Lookup(name); found != nil {
			return set{Member{found}}
		}
	case *catalog.Resource:
		if name == "get" && !m.Provider && !m.Component {
			return set{Getter{m}}
		}
	case *catalog.Enum:
		if slices.ContainsFunc(m.Values, func(v catalog.EnumValue) bool { return v.Name == name }) {
			return set{EnumMember{m, name}}
		}
	}
	return unknown
}

// librarySubmodule returns the module that an import path leads to from another.
func librarySubmodule(parent Value, name string) set {
	m, ok := parent.(Member)
	if !ok {
		return libraryAttribute(parent, name)
	}
	if module, ok := m.Member.(*catalog.Module); ok {
		if sub := module.Submodule(name); sub != nil {
			return set{Member{sub}}
		}
	}
	return unknown
}

// coreName names a member of the pulumi package without the file that it is declared in, so that
// pulumi.output.Output and pulumi.Output are one value.
func coreName(parent, name string) Core {
	switch {
	case parent == "" && slices.Contains([]string{"output", "resource", "config", "asset", "invoke", "stack_reference", "metadata"}, name):
		return Core{}
	case parent == "runtime" && name == "stack", parent == "dynamic" && name == "dynamic":
		return Core{parent}
	}
	return Core{strings.TrimPrefix(parent+"."+name, ".")}
}

// starMember returns what "from library import *" gives a name, or nil.
func starMember(module Value, name string) set {
	if isDunder(name) {
		return nil
	}
	vals := libraryAttribute(module, name)
	switch v := vals[0].(type) {
	case Member:
		return vals
	case Core:
		if coreFunctions[v.Name] != nil || slices.Contains([]string{"Output", "Input", "dynamic.ResourceProvider", "dynamic.Resource"}, v.Name) {
			return vals
		}
	case External:
		if library[v.Name] != nil || module == (External{"typing"}) && slices.Contains(typingNames, name) {
			return vals
		}
	}
	return nil
}

var typingNames = []string{"Any", "Dict", "Generic", "List", "Mapping", "Optional", "Sequence", "Tuple", "TypedDict", "Union"}
