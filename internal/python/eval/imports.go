package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Catalog returns the providers of the project that r's own file belongs to.
func (r *Resolver) Catalog() catalog.Catalog { return r.host.Catalog(r.home.Path) }

// ImportValues returns what an import's alias binds.
func (r *Resolver) ImportValues(alias *syntax.Alias) []Value {
	stmt := alias.Parent().(*syntax.Import)
	if stmt.From {
		return each(r.ImportedModule(stmt), func(m Value) []Value { return r.Attribute(m, alias.Path[0].Text) })
	}
	path := identTexts(alias.Path)
	if alias.As.Text == "" {
		return r.topValues(r.SourceOf(stmt), path)
	}
	return r.ModuleValues(r.SourceOf(stmt), path)
}

// ImportedModule returns the module that a from-import takes its names from.
func (r *Resolver) ImportedModule(stmt *syntax.Import) []Value {
	s := r.SourceOf(stmt)
	if modules := r.userModulesOf(s, stmt); modules != nil {
		return each(modules, func(m UserModule) []Value { return []Value{m} })
	}
	if stmt.Level > 0 || len(stmt.Module) == 0 {
		return unknown
	}
	return r.ModuleValues(s, identTexts(stmt.Module))
}

// ModuleValues returns what a dotted path can name when s imports it, the likeliest module first.
func (r *Resolver) ModuleValues(s *Source, path []string) []Value {
	return each(r.topValues(s, path), func(top Value) []Value { return r.moduleBelow(top, path) })
}

func (r *Resolver) moduleBelow(top Value, path []string) []Value {
	if m, ok := top.(UserModule); ok {
		return []Value{r.submodule(m, path[1:]...)}
	}
	for _, name := range path[1:] {
		if m, isSDK := top.(Member); !isSDK {
			top = r.Attribute(top, name)[0]
		} else if sub := m.Member.(*catalog.Module).Submodule(name); sub != nil {
			top = Member{sub}
		} else {
			return unknown
		}
	}
	return []Value{top}
}

// moduleAttribute returns what a module of the program has under name.
func (r *Resolver) moduleAttribute(m UserModule, name string) []Value {
	if values, ok := r.moduleMember(m.Source, name); ok {
		return values
	}
	if m.Source == nil || isPackage(m.Source) {
		return []Value{r.submodule(m, name)}
	}
	return unknown
}

func (r *Resolver) moduleMember(s *Source, name string) ([]Value, bool) {
	if s == nil {
		return nil, false
	}
	sym := s.names().module.symbols[name]
	if sym == nil || len(sym.binds) == 0 {
		return r.starValues(s, name, -1)
	}
	if importsOwnSubmodule(sym) {
		return nil, false
	}
	return r.symbolValues(sym), true
}

// importsOwnSubmodule recognises "from . import name" in a package's __init__.py, and its absolute form.
func importsOwnSubmodule(sym *symbol) bool {
	alias, ok := sym.binds[0].(*syntax.Alias)
	if !ok || len(sym.binds) > 1 || !isPackage(sym.source) || alias.Path[0].Text != sym.name {
		return false
	}
	stmt := alias.Parent().(*syntax.Import)
	if len(stmt.Module) == 0 {
		return stmt.Level == 1
	}
	return stmt.Level == 0 && strings.HasSuffix(filepath.Dir(sym.source.Path), string(filepath.Separator)+filepath.Join(identTexts(stmt.Module)...))
}

// starValues returns what the star imports of s that stand after an offset give name.
func (r *Resolver) starValues(s *Source, name string, after int) (values []Value, found bool) {
	stars := s.names().stars
	if len(stars) == 0 || strings.HasPrefix(name, "__") {
		return nil, false
	}
	type question struct {
		*Source
		name  string
		after int
	}
	// A cycle of star imports adds nothing new, so it answers nothing.
	values = remember(r, question{s, name, after}, []Value(nil), func() []Value {
		return each(stars, func(stmt *syntax.Import) []Value {
			if stmt.Start < after {
				return nil
			}
			return each(r.ImportedModule(stmt), func(m Value) []Value { return r.starMember(m, name) })
		})
	})
	return values, len(values) > 0
}

func (r *Resolver) starMember(module Value, name string) []Value {
	switch m := module.(type) {
	case UserModule:
		values, _ := r.moduleMember(m.Source, name)
		return values
	case Member:
		if values := memberAttribute(m.Member, name); values[0] != (Unknown{}) {
			return values
		}
	case Core:
		if slices.Contains(coreNames[m.Name], name) {
			return []Value{coreName(m.Name, name)}
		}
	case External:
		if m.Name == "typing" && slices.Contains(typingNames, name) {
			return []Value{External{"typing." + name}}
		}
	}
	return nil
}

// coreNames lists, by module, those names of the pulumi package that matter after a star import.
var coreNames = map[string][]string{
	"":        {"Output", "Input", "Config", "ResourceOptions", "ComponentResource", "export"},
	"dynamic": {"ResourceProvider"},
	"runtime": {"register_stack_transformation"},
}

var typingNames = []string{"Any", "Dict", "List", "Mapping", "NamedTuple", "Optional", "Sequence", "Tuple", "TypedDict", "Union"}

func identTexts(idents []syntax.Ident) []string {
	texts := make([]string, len(idents))
	for i, ident := range idents {
		texts[i] = ident.Text
	}
	return texts
}
