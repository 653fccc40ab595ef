package sdk

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// registry implements catalog.Registry. An SDK lists its resources for the runtime at the end of its
// __init__.py. It does not list its functions, which are found by their names.
type registry struct {
	reader    *reader
	tokens    []string
	resources map[string]registered // by token, in lower case
	modules   map[string]string     // the dotted name by the module of a token
}

type registered struct{ module, class string }

// Registry serves catalog.Package.Registry.
func (m *module) Registry() catalog.Registry {
	if r := m.reader.registry.Get(m.reader.readRegistry); r != nil {
		return r
	}
	return nil
}

func (r *reader) readRegistry() *registry {
	r.watch()
	data, _ := fs.ReadFile(r.fsys, initName)
	_, list, _ := strings.Cut(asString(data), `resource_modules="""`)
	list, _, _ = strings.Cut(list, `"""`)
	var modules []struct {
		FQN     string
		Classes map[string]string
	}
	if json.Unmarshal([]byte(list), &modules) != nil {
		return nil
	}
	found := &registry{reader: r, resources: map[string]registered{}, modules: map[string]string{}}
	for _, m := range modules {
		for token, class := range m.Classes {
			_, module, _, _ := catalog.TokenParts(token)
			found.tokens, found.modules[module] = append(found.tokens, token), m.FQN
			found.resources[strings.ToLower(token)] = registered{m.FQN, class}
		}
	}
	slices.Sort(found.tokens)
	found.resources[strings.ToLower(catalog.ProviderPrefix+r.Name)] = registered{r.Import, "Provider"}
	return found
}

// moduleAt returns the module with a dotted name, or nil.
func (r *registry) moduleAt(dotted string) *module {
	m := r.reader.root
	for _, name := range strings.Split(dotted, ".")[1:] {
		if m = m.submodule(name); m == nil {
			break
		}
	}
	return m
}

// folderOf returns the folder for the module of a token, or nil. One without resources is found by its name.
func (r *registry) folderOf(module string) *module {
	if dotted, ok := r.modules[module]; ok {
		return r.moduleAt(dotted)
	}
	m := r.reader.root
	for part := range strings.SplitSeq(module, "/") {
		if m != nil && part != "index" {
			m = m.submodule(alike(m.list().dirs, part))
		}
	}
	return m
}

// alike returns the first of names that is name in any spelling, or "".
func alike(names map[string]bool, name string) (found string) {
	name = fold(name)
	for other := range names {
		if fold(other) == name && (found == "" || other < found) {
			found = other
		}
	}
	return found
}

// Find implements catalog.Registry.
func (r *registry) Find(kind catalog.EntryKind, token string) (catalog.Member, error) {
	if kind == catalog.ResourceEntry {
		if at, ok := r.resources[strings.ToLower(token)]; ok && r.moduleAt(at.module) != nil {
			return r.moduleAt(at.module).Lookup(at.class), nil
		}
		return nil, nil
	}
	_, module, name, _ := catalog.TokenParts(token)
	if m := r.folderOf(module); m != nil {
		if f := functionIn(m, alike(m.list().modules, name)); f != nil && strings.EqualFold(f.Token, token) {
			return f, nil
		}
	}
	return nil, nil
}

// functionIn returns the function that a file of a folder is named for, or nil.
func functionIn(folder *module, name string) *catalog.Function {
	file := folder.submodule(name)
	if file == nil || file.Kind(name) != catalog.FunctionEntry {
		return nil
	}
	f, _ := file.Lookup(name).(*catalog.Function)
	return f
}

// Tokens implements catalog.Registry.
func (r *registry) Tokens(kind catalog.EntryKind, module string) (tokens []string) {
	if kind == catalog.ResourceEntry {
		return r.tokens
	}
	for other := range r.modules {
		if other != module {
			tokens = append(tokens, r.reader.Name+":"+other+":")
		}
	}
	if m := r.folderOf(module); m != nil {
		for name := range m.list().modules {
			if f := functionIn(m, name); f != nil && f.Token != "" {
				tokens = append(tokens, f.Token)
			}
		}
	}
	slices.Sort(tokens)
	return tokens
}
