package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// dynamicImport is a lookup of a module at run time.
type dynamicImport struct {
	subject syntax.Expr // its name or path; may be nil
	byPath  bool
}

func mayImportDynamically(text string) bool {
	words := []string{"import_module", "__import__", "modules", "runpy", "spec_from_file_location"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// dynamicImport recognises import_module, __import__, sys.modules and the functions that load a file.
func (s *Source) dynamicImport(n syntax.Node) (dynamicImport, bool) {
	switch n := n.(type) {
	case *syntax.Call:
		switch s.importedName(n.Func) {
		case "import_module", "__import__", "run_module":
			return dynamicImport{subject: Argument(n, 0, "name")}, true
		case "run_path":
			return dynamicImport{Argument(n, 0, "path_name"), true}, true
		case "spec_from_file_location":
			return dynamicImport{Argument(n, 1, "location"), true}, true
		}
	case *syntax.Subscript:
		root := RootName(n.Value)
		return dynamicImport{subject: n.Index}, root != nil && root.Text == "sys" && lastName(n.Value) == "modules" && !isOverwritten(n)
	}
	return dynamicImport{}, false
}

// importedName is lastName, but sees through "from m import name as other".
func (s *Source) importedName(e syntax.Expr) string {
	if name, ok := e.(*syntax.Name); ok {
		for _, bind := range s.Binding(name).Binds {
			if alias, ok := bind.(*syntax.Alias); ok && len(alias.Path) == 1 {
				return alias.Path[0].Text
			}
		}
	}
	return lastName(e)
}

// linkDynamicImports loosens all that the lookups in s can reach.
func (l *linker) linkDynamicImports(s *Source) {
	if !mayImportDynamically(s.Tree.Source) {
		return
	}
	syntax.Inspect(s.Tree, func(n syntax.Node) bool {
		if lookup, ok := s.dynamicImport(n); ok {
			for _, m := range l.reachOf(s, lookup) {
				l.loosen(m, n)
			}
		}
		return true
	})
}

// reachOf returns the modules and folders that a lookup can find.
func (l *linker) reachOf(s *Source, lookup dynamicImport) []UserModule {
	if own, _ := lookup.subject.(*syntax.Name); own != nil && own.Text == "__name__" {
		if isPackage(s) {
			return []UserModule{{filepath.Dir(s.Path), s}}
		}
		return []UserModule{{s.Path, s}}
	}
	text, isString := lookup.subject.(*syntax.Str)
	if isString && !lookup.byPath {
		switch path, whole := spelledPath(s.Tree, text); {
		case whole:
			return l.topModules(s, path)
		case len(path) > 0:
			return l.packagesAt(path)
		}
	}
	if name := s.fileNamedIn(s.definition(lookup.subject)); lookup.byPath && name != "" {
		return l.modulesNamed(name)
	}
	if lookup.byPath || l.runsAfter(s, "sys.path") {
		return []UserModule{{Path: everywhere}}
	}
	near := []UserModule{{Path: filepath.Dir(s.Path)}}
	for _, root := range l.host.ImportRoots(s.Path) {
		near = append(near, UserModule{Path: root})
	}
	return near
}

// spelledPath returns the dotted path of an absolute import. Of f"stacks.{name}" that is only the package.
func spelledPath(tree *syntax.Module, name *syntax.Str) (path []string, whole bool) {
	text, whole := tree.StringValue(name)
	if !whole {
		text = tree.Source[name.Parts[0].Body.Start:name.Parts[0].Body.End] + "{"
	}
	path = strings.Split(text, ".")
	if end := slices.IndexFunc(path, func(part string) bool { return part == "" || strings.Contains(part, "{") }); end >= 0 {
		return path[:end], false
	}
	return path, whole
}

// packagesAt returns the folders of the repository that a dotted path can name.
func (p *Program) packagesAt(path []string) (found []UserModule) {
	for _, top := range p.modulesNamed(path[0]) {
		found = append(found, p.submodule(top, path[1:]...))
	}
	return found
}

// importedBy returns the modules of the program that a call of import_module plainly can give.
func (r *Resolver) importedBy(call *syntax.Call) (found []Value) {
	name, isString := Argument(call, 0, "name").(*syntax.Str)
	if !isString {
		return nil
	}
	s := r.SourceOf(call)
	path, whole := spelledPath(s.Tree, name)
	switch {
	case whole:
		return r.ModuleValues(s, path)
	case len(path) == 0:
		return nil
	}
	for _, folder := range r.packagesAt(path) {
		for _, file := range r.host.Files() {
			if filepath.Dir(file) == folder.Path {
				found = append(found, r.moduleAt(strings.TrimSuffix(file, ".py")))
			}
		}
	}
	return found
}

// definition returns the value of a variable that is set once, and else e.
func (s *Source) definition(e syntax.Expr) syntax.Expr {
	if name, ok := e.(*syntax.Name); ok {
		if binds := s.Binding(name).Binds; len(binds) == 1 {
			if assign, ok := binds[0].Parent().(*syntax.Assign); ok {
				return assign.Value
			}
		}
	}
	return e
}

// fileNamedIn returns the module whose file a path spells out, as in root / "web.py", or "".
func (s *Source) fileNamedIn(path syntax.Expr) (name string) {
	if path != nil {
		syntax.Inspect(path, func(n syntax.Node) bool {
			if part, ok := n.(*syntax.Str); ok {
				text, _ := s.Tree.StringValue(part)
				if stem, isPython := strings.CutSuffix(text[strings.LastIndexAny(text, `/\`)+1:], ".py"); isPython && stem != "" && stem != "__init__" {
					name = stem
				}
			}
			return true
		})
	}
	return name
}
