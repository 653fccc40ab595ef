package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Searcher is how the Members of a root module save a Finder from listing the whole package.
type Searcher interface {
	// Defining returns the modules that may define a resource or function with this name, in any spelling.
	Defining(name string) []*Module
	// Aliasing returns, by token, the modules that define a resource with that alias.
	Aliasing() map[string][]*Module
	// Size returns about how many resources and functions there are.
	Size() int
}

// Finder finds where the members of an earlier version are in a package, by their names and by the aliases of
// resources. It is safe for concurrent use.
type Finder struct {
	// Size returns about how many resources and functions the package has, and loads none.
	Size func() int

	defining func(name string) []*Module
	aliasing func() map[string][]*Module
	// aliasesIn has the keys of aliasing, in order, by the module that they name.
	aliasesIn func() map[string][]string
}

// NewFinder returns a Finder for p. It reads nothing yet.
func NewFinder(p *Package) *Finder {
	searcher, ok := p.Root.Members.(Searcher)
	if !ok {
		searcher = &lister{listings: sync.OnceValue(func() []listing { return listModules(p) })}
	}
	f := &Finder{Size: searcher.Size, defining: searcher.Defining, aliasing: sync.OnceValue(searcher.Aliasing)}
	f.aliasesIn = sync.OnceValue(func() map[string][]string {
		byPath := map[string][]string{}
		for _, token := range slices.Sorted(maps.Keys(f.aliasing())) {
			path, _ := SplitToken(token)
			byPath[path] = append(byPath[path], token)
		}
		return byPath
	})
	return f
}

// SplitToken returns the dotted module and the name in a type token, without case and underscores.
func SplitToken(token string) (path, name string) {
	parts := strings.Split(fold(token), ":")
	if len(parts) != 3 {
		return "", ""
	}
	steps := strings.Split(parts[1], "/")
	if last := len(steps) - 1; last > 0 && steps[last] == parts[2] {
		steps = steps[:last]
	}
	steps[0], _, _ = strings.Cut(steps[0], ".") // an API group's domain
	if steps[0] == "index" {
		steps = steps[1:]
	}
	return strings.Join(steps, "."), parts[2]
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Named returns the resources and functions that have this name in any spelling and pass the test. It keeps
// those nearest to the root, since some providers have a copy of each module for each version of an API.
func (f *Finder) Named(name string, test func(Member) bool) []Member {
	folded := fold(name)
	return shallowest(f.defining(name), func(e Entry) bool { return fold(e.Name) == folded }, test)
}

// Aliasing returns the resources that have token as an alias, as Named does. It reads much of the package.
func (f *Finder) Aliasing(token string) []Member {
	return shallowest(f.aliasing()[token], func(e Entry) bool { return e.Kind == ResourceEntry }, func(m Member) bool {
		r, ok := m.(*Resource)
		return ok && slices.Contains(r.Aliases, token)
	})
}

// shallowest takes modules that are ordered by depth.
func shallowest(modules []*Module, wanted func(Entry) bool, test func(Member) bool) (found []Member) {
	for i, module := range modules {
		if len(found) > 0 && strings.Count(module.Path, ".") > strings.Count(modules[i-1].Path, ".") {
			break
		}
		for _, e := range module.Entries() {
			if e.Kind != ResourceEntry && e.Kind != FunctionEntry || !wanted(e) {
				continue
			}
			if m := module.Lookup(e.Name); m != nil && !slices.Contains(found, m) && test(m) {
				found = append(found, m)
			}
		}
	}
	return found
}

// Successors returns the other modules that have taken resources from the module with this dotted path. It
// reads much of the package.
func (f *Finder) Successors(path string) (modules []*Module) {
	for _, token := range f.aliasesIn()[fold(path)] {
		for _, r := range f.Aliasing(token) {
			if module := r.Declared().Module; fold(module.Path) != fold(path) && !slices.Contains(modules, module) {
				modules = append(modules, module)
			}
		}
	}
	return modules
}

// Moved returns what a name in the module with this dotted path has become: the resources that have it as an
// alias, or else what has that name in a module that took resources from there. Unless it is thorough, it finds
// only a resource that has kept its name, and a function that is named for one.
func (f *Finder) Moved(path, name string, thorough bool) []Member {
	if found := f.movedResources(path, name); found != nil {
		return found
	}
	words := strings.Split(name, "_")
	for end := len(words); end > 1; end-- { // list_database_keys goes with Database
		var modules []*Module
		for _, r := range f.movedResources(path, strings.Join(words[1:end], "_")) {
			modules = append(modules, r.Declared().Module)
		}
		if found := lookupAll(modules, name); found != nil {
			return found
		}
	}
	if !thorough {
		return nil
	}
	for _, token := range f.aliasesIn()[fold(path)] {
		if _, aliased := SplitToken(token); aliased == fold(name) {
			return f.Aliasing(token)
		}
	}
	return lookupAll(f.Successors(path), name)
}

func (f *Finder) movedResources(path, name string) []Member {
	return f.Named(name, func(m Member) bool {
		r, ok := m.(*Resource)
		return ok && slices.ContainsFunc(r.Aliases, func(token string) bool {
			module, class := SplitToken(token)
			return module == fold(path) && class == fold(name)
		})
	})
}

func lookupAll(modules []*Module, name string) (found []Member) {
	for _, module := range modules {
		if m := module.Lookup(name); m != nil {
			found = append(found, m)
		}
	}
	return found
}

// lister is the Searcher of a package whose reader has none.
type lister struct {
	listings func() []listing
	once     sync.Once
	byName   map[string][]*Module
}

func (l *lister) Defining(name string) []*Module {
	l.once.Do(func() {
		l.byName = map[string][]*Module{}
		for _, listed := range l.listings() {
			for _, e := range listed.entries {
				if e.Kind == ResourceEntry || e.Kind == FunctionEntry {
					l.byName[fold(e.Name)] = append(l.byName[fold(e.Name)], listed.module)
				}
			}
		}
	})
	return l.byName[fold(name)]
}

func (l *lister) Size() (n int) {
	for _, listed := range l.listings() {
		for _, e := range listed.entries {
			if e.Kind == ResourceEntry || e.Kind == FunctionEntry && !listed.isOutputForm(e.Name) {
				n++
			}
		}
	}
	return n
}

func (l *lister) Aliasing() map[string][]*Module {
	byToken := map[string][]*Module{}
	for _, listed := range l.listings() {
		for _, e := range listed.entries {
			if e.Kind != ResourceEntry {
				continue
			}
			if r, ok := listed.module.Lookup(e.Name).(*Resource); ok {
				for _, token := range r.Aliases {
					byToken[token] = append(byToken[token], listed.module)
				}
			}
		}
	}
	return byToken
}
