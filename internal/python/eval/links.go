package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// links says, for the whole repository, who uses each module's names. It is built in one pass over
// all files, the first time that a value leaves its own.
type links struct {
	aliases    map[export][]*syntax.Alias     // from m import name
	attributes map[export][]*syntax.Attribute // m.name
	stars      map[*Source][]*Source          // from m import *
	importers  map[*Source][]*Source
	// loose holds the modules whose names can be reached in ways that cannot be followed, with the place.
	loose map[*Source]syntax.Node
}

// export is a module-level name.
type export struct {
	source *Source
	name   string
}

type linker struct {
	*Program
	*links
	below map[string][]*Source // the files under each folder
}

func (p *Program) link() *links {
	files := p.files()
	// Finding the modules is most of the work. It is cached, and can be spread over the cores.
	parallel.For(len(files), func(i int) { p.importsOf(files[i]) })
	l := &linker{Program: p, below: map[string][]*Source{}, links: &links{
		aliases:    map[export][]*syntax.Alias{},
		attributes: map[export][]*syntax.Attribute{},
		stars:      map[*Source][]*Source{},
		importers:  map[*Source][]*Source{},
		loose:      map[*Source]syntax.Node{},
	}}
	for _, s := range files {
		l.index(s)
	}
	for _, s := range files {
		l.linkFile(s)
	}
	for _, path := range p.host.Files() {
		if p.source(path) == nil { // it cannot be read, and may import any of its neighbours
			for _, s := range l.below[filepath.Dir(path)] {
				l.loose[s] = s.Tree
			}
		}
	}
	return l.links
}

// everywhere stands for a folder that holds all files.
const everywhere = ""

func (l *linker) index(s *Source) {
	l.below[everywhere] = append(l.below[everywhere], s)
	for dir := filepath.Dir(s.Path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		l.below[dir] = append(l.below[dir], s)
	}
}

// topModules returns the modules of the program that the first name of an import may mean. An
// import that the search path does not explain may rest on a changed sys.path, so every module of
// that name counts.
func (l *linker) topModules(s *Source, path []string) []UserModule {
	switch top := l.topModule(s, path).(type) {
	case UserModule:
		return append([]UserModule{top}, l.rivalsOf(top, s, path)...)
	case External:
		return l.modulesNamed(path[0])
	}
	return nil
}

func (l *linker) dottedModules(s *Source, path []string) []UserModule {
	var found []UserModule
	for _, top := range l.topModules(s, path) {
		found = append(found, l.submodule(top, path[1:]...))
	}
	return found
}

func (l *linker) fromModules(s *Source, stmt *syntax.Import) []UserModule {
	if modules := l.userModulesOf(s, stmt); modules != nil {
		return modules
	}
	if len(stmt.Module) == 0 {
		return nil
	}
	return l.dottedModules(s, identTexts(stmt.Module))
}

func (l *linker) linkFile(s *Source) {
	ns := s.names()
	for _, stmt := range ns.imports {
		for _, alias := range stmt.Names {
			if len(alias.Path) > 0 {
				l.linkAlias(s, stmt, alias)
			}
		}
	}
	followed := map[*symbol]bool{}
	follow := func(sym *symbol) {
		if sym == nil || followed[sym] {
			return
		}
		followed[sym] = true
		for _, m := range l.modulesOf(sym.source, sym, sym.name, 0) {
			for _, read := range sym.reads {
				l.followModule(m, read)
			}
		}
	}
	for _, stmt := range ns.imports {
		for _, alias := range stmt.Names {
			follow(ns.symbols[syntax.IDOf(alias)])
		}
	}
	if len(ns.stars) > 0 || isPackage(s) {
		for _, name := range sortedKeys(ns.module.symbols) {
			follow(ns.module.symbols[name])
		}
	}
	l.linkDynamicImports(s)
}

func (l *linker) linkAlias(s *Source, stmt *syntax.Import, alias *syntax.Alias) {
	if !stmt.From {
		path := identTexts(alias.Path)
		for _, top := range l.topModules(s, path) {
			for i := range path {
				l.noteImporter(l.submodule(top, path[1:i+1]...).Source, s, stmt)
			}
		}
		return
	}
	name := alias.Path[0].Text
	for _, m := range l.fromModules(s, stmt) {
		l.noteImporter(m.Source, s, stmt)
		if name == "*" {
			l.stars[m.Source] = append(l.stars[m.Source], s)
			continue
		}
		l.aliases[export{m.Source, name}] = append(l.aliases[export{m.Source, name}], alias)
		if m.Source == nil || isPackage(m.Source) {
			l.noteImporter(l.submodule(m, name).Source, s, stmt)
		}
	}
}

func (l *linker) noteImporter(imported, by *Source, stmt *syntax.Import) {
	if imported == nil {
		return
	}
	if list := l.importers[imported]; len(list) == 0 || list[len(list)-1] != by {
		l.importers[imported] = append(list, by)
	}
	if len(by.Tree.Errors) > 0 {
		l.loose[imported] = stmt // the parser may have dropped a use
	}
}

// maxReexports bounds a chain of modules that hand on each other's imports, which may be a cycle.
const maxReexports = 8

// modulesOf returns the modules that name stands for in s, following imports alone. sym may be nil.
func (l *linker) modulesOf(s *Source, sym *symbol, name string, depth int) []UserModule {
	if depth > maxReexports {
		return nil
	}
	var found []UserModule
	from := func(stmt *syntax.Import, name string) {
		for _, m := range l.fromModules(s, stmt) {
			found = append(found, l.moduleMembers(m, name, depth+1)...)
		}
	}
	if sym == nil || len(sym.binds) == 0 {
		for _, stmt := range s.names().stars {
			from(stmt, name)
		}
		// Importing a submodule makes it a name of its package.
		if isPackage(s) {
			if sub := l.moduleAt(filepath.Join(filepath.Dir(s.Path), name)); sub.Source != nil {
				found = append(found, sub)
			}
		}
		return compactModules(found)
	}
	for _, bind := range sym.binds {
		alias, ok := bind.(*syntax.Alias)
		if !ok {
			continue
		}
		switch stmt := alias.Parent().(*syntax.Import); {
		case stmt.From:
			from(stmt, alias.Path[0].Text)
		case alias.As.Text == "":
			found = append(found, l.topModules(s, identTexts(alias.Path))...)
		default:
			found = append(found, l.dottedModules(s, identTexts(alias.Path))...)
		}
	}
	return compactModules(found)
}

func compactModules(modules []UserModule) []UserModule {
	slices.SortFunc(modules, func(a, b UserModule) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(modules)
}

// moduleMembers returns the modules that m.name may be.
func (l *linker) moduleMembers(m UserModule, name string, depth int) []UserModule {
	var found []UserModule
	if m.Source == nil || isPackage(m.Source) {
		if sub := l.submodule(m, name); sub.Source != nil || l.below[sub.Path] != nil {
			return []UserModule{sub}
		}
	}
	if m.Source != nil {
		found = l.modulesOf(m.Source, m.Source.names().module.symbols[name], name, depth)
	}
	return found
}

// followModule records what is done with e, which is the module m.
func (l *linker) followModule(m UserModule, e syntax.Expr) {
	attribute, ok := e.Parent().(*syntax.Attribute)
	if !ok || attribute.Attr.Text == "__dict__" {
		l.loosen(m, e)
		return
	}
	key := export{m.Source, attribute.Attr.Text}
	l.attributes[key] = append(l.attributes[key], attribute)
	for _, inner := range l.moduleMembers(m, key.name, 0) {
		l.followModule(inner, attribute)
	}
}

func (l *linker) loosen(m UserModule, at syntax.Node) {
	for _, s := range append([]*Source{m.Source}, l.below[m.Path]...) {
		if l.loose[s] == nil {
			l.loose[s] = at
		}
	}
}

// IsExported reports whether code outside s can read its module-level name: another file imports
// it, __all__ lists it, or s is a package's __init__.py.
func (p *Program) IsExported(s *Source, name string) bool {
	if all := s.names().module.symbols["__all__"]; all != nil &&
		(strings.Contains(s.Tree.Source, `"`+name+`"`) || strings.Contains(s.Tree.Source, `'`+name+`'`)) {
		return true
	}
	if p.isSealed(s) {
		return false
	}
	return isPackage(s) || p.links().uses(export{s, name}, map[*Source]bool{})
}

func (l *links) uses(e export, seen map[*Source]bool) bool {
	if seen[e.source] {
		return false
	}
	seen[e.source] = true
	return len(l.aliases[e]) > 0 || len(l.attributes[e]) > 0 || l.loose[e.source] != nil ||
		slices.ContainsFunc(l.stars[e.source], func(s *Source) bool {
			sym := s.names().module.symbols[e.name]
			return sym != nil && len(sym.reads) > 0 || isPackage(s) || l.uses(export{s, e.name}, seen)
		})
}

// lastName returns the name that e ends in, or "".
func lastName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Text
	case *syntax.Attribute:
		return e.Attr.Text
	}
	return ""
}
