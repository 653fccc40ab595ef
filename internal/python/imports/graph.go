package imports

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

// Graph says which files of a repository import which. It does not change once it is built.
type Graph struct {
	imports, importers map[string][]string
	entries            map[string]bool
	nearPulumi         map[string]bool
	unreadable         []string
	loaders            map[string]string
}

// Graph reads the outline of every file, and of those outside the repository that they import.
func (r *Resolver) Graph() *Graph { return r.graph.Get(r.buildGraph) }

func (r *Resolver) buildGraph() *Graph {
	g := &Graph{imports: map[string][]string{}, importers: map[string][]string{}, entries: map[string]bool{}, loaders: map[string]string{}}
	var users []string // of Pulumi
	for level := r.files(); len(level) > 0; {
		edges, uses := make([][]string, len(level)), make([]bool, len(level))
		parallel.For(len(level), func(i int) { edges[i], uses[i] = r.importsOf(level[i]) })
		for i, file := range level {
			if g.imports[file] = edges[i]; uses[i] {
				users = append(users, file)
			}
		}
		next := slices.DeleteFunc(slices.Concat(edges...), func(file string) bool { _, known := g.imports[file]; return known })
		slices.Sort(next)
		level = slices.Compact(next)
	}
	files := slices.Sorted(maps.Keys(g.imports))
	for _, file := range files {
		for _, imported := range g.imports[file] {
			g.importers[imported] = append(g.importers[imported], file)
		}
	}
	for _, file := range files {
		r.addLoader(g, file)
		if o := r.host.Outline(file); o == nil {
			g.unreadable = append(g.unreadable, file)
		} else if IsMain(file) || o.Script || len(g.importers[file]) == 0 {
			g.entries[file] = true
		}
	}
	// What is left over is cycles that nothing leads into. Any of their files may be the one that is run.
	reached := closure(slices.Collect(maps.Keys(g.entries)), g.imports)
	for _, file := range files {
		if !reached[file] && !slices.Contains(g.unreadable, file) {
			g.entries[file] = true
		}
	}
	g.nearPulumi = closure(slices.Collect(maps.Keys(closure(users, g.importers))), g.imports)
	return g
}

func (r *Resolver) addLoader(g *Graph, loader string) {
	o := r.host.Outline(loader)
	if o == nil {
		return
	}
	for _, lookup := range o.Lookups {
		for _, file := range r.reach(loader, lookup) {
			if _, followed := slices.BinarySearch(g.imports[loader], file); !followed && g.loaders[file] == "" {
				g.loaders[file] = loader
			}
		}
	}
}

// Loader returns a file with an import at run time that may load file and is not followed into it, or "".
func (g *Graph) Loader(file string) string { return g.loaders[file] }

func (r *Resolver) importsOf(file string) (files []string, usesPulumi bool) {
	o := r.host.Outline(file)
	if o == nil {
		return nil, false
	}
	for _, i := range o.Imports {
		files = append(files, r.Runs(file, i)...)
	}
	for _, lookup := range o.Lookups {
		loaded, _ := r.Loads(file, lookup)
		files = append(files, loaded...)
	}
	slices.Sort(files)
	return slices.Compact(files), r.UsesPulumi(file)
}

// targetsOf returns the files whose names the imports of file make available. That leaves out the packages
// above a module that names are taken from.
func (r *Resolver) targetsOf(file string) (files []string) {
	o := r.host.Outline(file)
	if o == nil {
		return nil
	}
	for _, i := range o.Imports {
		run := r.Runs(file, i)
		for n, imported := range run {
			if i.Name == "" || n == len(run)-1 || !IsInit(imported) || !strings.HasPrefix(run[n+1], filepath.Dir(imported)) {
				files = append(files, imported)
			}
		}
	}
	for _, lookup := range o.Lookups {
		loaded, _ := r.Loads(file, lookup)
		files = append(files, loaded...)
	}
	return files
}

// ReachesPulumi reports whether file imports pulumi or an SDK, or takes names from a file that does, at any remove.
func (r *Resolver) ReachesPulumi(file string) bool {
	if known, ok := r.reaches.Load(file); ok {
		return known.(bool)
	}
	if r.UsesPulumi(file) {
		r.reaches.Store(file, true)
		return true
	}
	seen := map[string]bool{file: true}
	for queue := []string{file}; len(queue) > 0; queue = queue[1:] {
		for _, next := range r.targetsOf(queue[0]) {
			known, ok := r.reaches.Load(next)
			if ok && known.(bool) || !ok && !seen[next] && r.UsesPulumi(next) {
				r.reaches.Store(file, true)
				return true
			} else if !ok && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	for other := range seen {
		r.reaches.Store(other, false)
	}
	return false
}

// UsesPulumi reports whether file itself imports pulumi or an SDK. The Automation API does not count: a
// script that drives stacks or reads their outputs declares nothing by that.
func (r *Resolver) UsesPulumi(file string) bool {
	return r.uses.Get(file, func() bool {
		o := r.host.Outline(file)
		return o != nil && slices.ContainsFunc(o.Imports, func(i index.Import) bool {
			if i.Level > 0 || i.Module[0] != "pulumi" {
				return i.Level == 0 && r.host.Catalog(file).Package(i.Module[0]) != nil || r.NestedSDK(file, i) != nil
			}
			return append(slices.Clip(i.Module), i.Name)[1] != "automation"
		})
	})
}

func closure(start []string, edges map[string][]string) map[string]bool {
	found := map[string]bool{}
	for len(start) > 0 {
		file := start[len(start)-1]
		if start = start[:len(start)-1]; !found[file] {
			found[file], start = true, append(start, edges[file]...)
		}
	}
	return found
}

// Importers returns the files that import file directly, sorted.
func (g *Graph) Importers(file string) []string { return g.importers[file] }

// Dependents returns file and all that import it, at any remove, sorted.
func (g *Graph) Dependents(file string) []string {
	return slices.Sorted(maps.Keys(closure([]string{file}, g.importers)))
}

// Dependencies returns the set of file and all that it imports, at any remove.
func (g *Graph) Dependencies(file string) map[string]bool { return closure([]string{file}, g.imports) }

// IsEntry reports whether a program may start at file: it is a __main__.py or a script, or nothing imports it.
func (g *Graph) IsEntry(file string) bool {
	_, known := g.imports[file]
	return g.entries[file] || !known
}

// NearPulumi reports whether file can run in one program with a file that imports pulumi or an SDK.
func (g *Graph) NearPulumi(file string) bool { return g.nearPulumi[file] }

// HasUnreadableNeighbour reports whether a file that cannot be read lies beside file or above it, and may import it.
func (g *Graph) HasUnreadableNeighbour(file string) bool {
	return slices.ContainsFunc(g.unreadable, func(other string) bool {
		rest, err := filepath.Rel(filepath.Dir(other), file)
		return err == nil && filepath.IsLocal(rest)
	})
}
