package index

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Outline is what the import graph needs of a file. It keeps neither the text nor the tree alive.
type Outline struct {
	Imports []Import
	Lookups []Lookup
	// ChangesPath says that the file touches sys.path, and PrependsPath that it may put a folder first.
	ChangesPath, PrependsPath bool
	Script                    bool // it asks whether it is __main__
	Broken                    bool // it has a syntax error, so a part of it may be missing
}

// Import is one name of an import statement: "import Module", or "from <Level dots>Module import Name".
type Import struct {
	Level  int
	Module []string
	Name   string
}

// Lookup is an import at run time, as far as its argument is spelled out.
type Lookup struct {
	// Module is the dotted name if Whole, and else the package that it starts with. It may be empty.
	Module []string
	Whole  bool
	// ByPath marks a file that is loaded by its path. Module is then the file's stem, if that is spelled out.
	ByPath bool
}

// Outline returns the outline of s.
func (s *Source) Outline() *Outline { return s.outline() }

func (s *Source) readOutline() *Outline {
	ns := s.names()
	o := &Outline{Script: ns.mainTest, Broken: len(s.Tree.Errors) > 0}
	for _, stmt := range ns.imports {
		for _, alias := range stmt.Names {
			if i, ok := ImportOf(alias); ok {
				o.Imports = append(o.Imports, Import{i.Level, cloned(i.Module), strings.Clone(i.Name)})
				o.notePath(slices.Equal(i.Module, []string{"sys"}) && i.Name == "path", "")
			}
		}
	}
	for _, a := range ns.sysPaths {
		if s.importedName(a.Value) == "sys" {
			method, _ := a.Parent().(syntax.Expr)
			o.notePath(true, syntax.LastName(method))
		}
	}
	for _, call := range ns.calls {
		if lookup, ok := s.LookupAt(call); ok {
			lookup.Module = cloned(lookup.Module)
			o.Lookups = append(o.Lookups, lookup)
		}
		o.notePath(syntax.LastName(call.Func) == "addsitedir", "append")
	}
	return o
}

func (o *Outline) notePath(touched bool, method string) {
	o.ChangesPath = o.ChangesPath || touched
	o.PrependsPath = o.PrependsPath || touched && method != "append" && method != "extend"
}

func cloned(texts []string) []string {
	for i, text := range texts {
		texts[i] = strings.Clone(text)
	}
	return texts
}

// ImportOf returns the import that alias stands for. It reports false for one that is half typed.
func ImportOf(alias *syntax.Alias) (Import, bool) {
	stmt := alias.Parent().(*syntax.Import)
	if len(alias.Path) == 0 || stmt.From && stmt.Level == 0 && len(stmt.Module) == 0 {
		return Import{}, false
	}
	if stmt.From {
		return Import{stmt.Level, syntax.Texts(stmt.Module), alias.Path[0].Text}, true
	}
	return Import{Module: syntax.Texts(alias.Path)}, true
}

// LookupAt recognises import_module, __import__ and the functions that load a file.
func (s *Source) LookupAt(call *syntax.Call) (Lookup, bool) {
	switch s.importedName(call.Func) {
	case "import_module", "__import__", "run_module":
		name, _ := s.definition(syntax.Argument(call, 0, "name")).(*syntax.Str)
		return s.lookupByName(name), true
	case "run_path":
		return s.lookupByPath(syntax.Argument(call, 0, "path_name")), true
	case "spec_from_file_location", "SourceFileLoader":
		return s.lookupByPath(syntax.Argument(call, 1, "location")), true
	}
	return Lookup{}, false
}

// importedName returns the name that e ends in, seeing through "import name as other".
func (s *Source) importedName(e syntax.Expr) string {
	if name, ok := e.(*syntax.Name); ok {
		for _, bind := range s.Symbol(name).Binds {
			if alias, ok := bind.(*syntax.Alias); ok && len(alias.Path) == 1 {
				return alias.Path[0].Text
			}
		}
	}
	return syntax.LastName(e)
}

// definition returns the value of a variable that is set once, and else e.
func (s *Source) definition(e syntax.Expr) syntax.Expr {
	if name, ok := e.(*syntax.Name); ok {
		if binds := s.Symbol(name).Binds; len(binds) == 1 {
			if assign, ok := binds[0].Parent().(*syntax.Assign); ok {
				return assign.Value
			}
		}
	}
	return e
}

// lookupByName reads "stacks.web", and of f"stacks.{name}" the package.
func (s *Source) lookupByName(name *syntax.Str) Lookup {
	if name == nil {
		return Lookup{}
	}
	var dotted strings.Builder
	s.Tree.Pieces(name, func(value string, _ bool) { dotted.WriteString(value) }, func(*syntax.Field) { dotted.WriteString("{") })
	path := strings.Split(dotted.String(), ".")
	if end := slices.IndexFunc(path, func(part string) bool { return part == "" || strings.Contains(part, "{") }); end >= 0 {
		return Lookup{Module: path[:end]}
	}
	return Lookup{Module: path, Whole: true}
}

// lookupByPath finds the file that a path spells out, as in root / "web.py".
func (s *Source) lookupByPath(path syntax.Expr) Lookup {
	lookup := Lookup{ByPath: true}
	if path == nil {
		return lookup
	}
	syntax.Inspect(s.definition(path), func(n syntax.Node) bool {
		if part, ok := n.(*syntax.Str); ok {
			text, _ := s.Tree.StringValue(part)
			if stem, isPython := strings.CutSuffix(text[strings.LastIndexAny(text, `/\`)+1:], ".py"); isPython && stem != "" && stem != "__init__" {
				lookup.Module = []string{stem}
			}
		}
		return true
	})
	return lookup
}
