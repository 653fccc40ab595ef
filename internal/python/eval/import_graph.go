package eval

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

func isMain(s *Source) bool { return filepath.Base(s.Path) == "__main__.py" }

// isSealed reports whether s is the file that Pulumi runs, and nothing that it imports imports it
// back. Its top-level names are then local, and no other file has to be read for their sake.
func (p *Program) isSealed(s *Source) bool {
	if !isMain(s) {
		return false
	}
	type question *Source
	return Cached(p, question(s), func() bool {
		return !slices.ContainsFunc(p.imported([]*Source{s})[1:], func(other *Source) bool {
			return looksUpMain(other.Tree) || slices.ContainsFunc(other.Imports(), func(ref ImportRef) bool { return ref.Name == "__main__" })
		})
	})
}

// looksUpMain reports whether a file has modules["__main__"].
func looksUpMain(tree *syntax.Module) (found bool) {
	if !strings.Contains(tree.Source, "modules") {
		return false
	}
	syntax.Inspect(tree, func(n syntax.Node) bool {
		if item, ok := n.(*syntax.Subscript); ok && lastName(item.Value) == "modules" {
			if key, ok := item.Index.(*syntax.Str); ok {
				name, _ := tree.StringValue(key)
				found = found || name == "__main__"
			}
		}
		return !found
	})
	return found
}

// runningWith returns the files that pass the test and can run in one program with s. topic names the
// test, whose answers are kept.
func (r *Resolver) runningWith(s *Source, topic string, test func(*Source) bool) []*Source {
	fails := func(file *Source) bool { return !test(file) }
	if r.isSealed(s) {
		if own := r.imported([]*Source{s}); !slices.ContainsFunc(own, r.importsFreely) {
			return slices.DeleteFunc(own, fails)
		}
	}
	type question string
	all := remember(r, question(topic), []*Source(nil), func() []*Source { return slices.DeleteFunc(slices.Clone(r.files()), fails) })
	return slices.DeleteFunc(slices.Clone(all), func(file *Source) bool {
		return !r.companions(file)[s] && !r.mayLoad(file, s) && !r.mayLoad(s, file)
	})
}

// importsFreely reports whether s changes sys.path or imports at run time, so that its import
// statements do not tell which files it runs.
func (p *Program) importsFreely(s *Source) bool {
	type question *Source
	return Cached(p, question(s), func() (found bool) {
		if found = strings.Contains(s.Tree.Source, "sys.path"); found || !mayImportDynamically(s.Tree.Source) {
			return found
		}
		syntax.Inspect(s.Tree, func(n syntax.Node) bool {
			_, dynamic := s.dynamicImport(n)
			found = found || dynamic
			return !found
		})
		return found
	})
}

// mayLoad reports whether a program that s is part of may run other without plainly importing it.
// Another program's entry point is never run so.
func (p *Program) mayLoad(s, other *Source) bool {
	type question *Source
	return !isMain(other) && Cached(p, question(s), func() bool {
		for file := range p.companions(s) {
			if p.importsFreely(file) {
				return true
			}
		}
		return false
	})
}

// companions returns the files that share a program with s: those that import it, at any remove,
// and all that they import.
func (p *Program) companions(s *Source) map[*Source]bool {
	type question *Source
	return Cached(p, question(s), func() map[*Source]bool {
		importers := closure([]*Source{s}, func(s *Source) []*Source { return p.links().importers[s] })
		found := map[*Source]bool{}
		for _, file := range p.imported(importers) {
			found[file] = true
		}
		return found
	})
}

// MeetsPulumi reports whether s can run in one program with a file that imports Pulumi or an SDK. An
// application's other code, which can be most of a repository, has nothing to be judged.
func (p *Program) MeetsPulumi(s *Source) bool {
	type question struct{}
	return p.importsPulumi(s) || Cached(p, question{}, func() map[*Source]bool {
		importers, imports := p.links().importers, map[*Source][]*Source{}
		for file, list := range importers {
			for _, importer := range list {
				imports[importer] = append(imports[importer], file)
			}
		}
		users := slices.DeleteFunc(slices.Clone(p.files()), func(file *Source) bool { return !p.importsPulumi(file) })
		users = closure(users, func(file *Source) []*Source { return importers[file] })
		found := map[*Source]bool{}
		for _, file := range closure(users, func(file *Source) []*Source { return imports[file] }) {
			found[file] = true
		}
		return found
	})[s]
}

func (p *Program) importsPulumi(s *Source) bool {
	type question *Source
	return Cached(p, question(s), func() bool {
		return slices.ContainsFunc(s.Imports(), func(ref ImportRef) bool {
			return ref.Name == "pulumi" || p.host.Catalog(s.Path).Package(ref.Name) != nil
		})
	})
}

// imported returns the files and everything of the program that they import, at any remove.
func (p *Program) imported(files []*Source) []*Source {
	return closure(files, func(s *Source) []*Source {
		type question *Source
		return Cached(p, question(s), func() []*Source { return p.importsOf(s) })
	})
}

func (p *Program) importsOf(s *Source) []*Source {
	var found []*Source
	add := func(m UserModule, path ...string) {
		for i := range len(path) + 1 {
			if file := p.submodule(m, path[:i]...).Source; file != nil {
				found = append(found, file)
			}
		}
	}
	addDotted := func(path []string) {
		if len(path) > 0 {
			for _, top := range p.userTops(s, path) {
				add(top, path[1:]...)
			}
		}
	}
	for _, stmt := range s.names().imports {
		from := p.userModulesOf(s, stmt)
		if stmt.Level == 0 {
			addDotted(identTexts(stmt.Module))
		}
		for _, alias := range stmt.Names {
			if !stmt.From {
				addDotted(identTexts(alias.Path))
			}
			for _, m := range from {
				add(m, identTexts(alias.Path)...)
			}
		}
	}
	return found
}

func closure(start []*Source, next func(*Source) []*Source) []*Source {
	found := slices.Clone(start)
	seen := map[*Source]bool{}
	for _, s := range start {
		seen[s] = true
	}
	for i := 0; i < len(found); i++ {
		for _, s := range next(found[i]) {
			if !seen[s] {
				seen[s] = true
				found = append(found, s)
			}
		}
	}
	return found
}
