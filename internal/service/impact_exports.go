package service

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/impact"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/urn"
)

// removedExport is an output, or a key inside one, that a stack had and certainly has no more.
type removedExport struct {
	path outputs.Path
	at   model.Location // in the old version
}

// maxExportDepth is how far keys inside outputs are compared.
const maxExportDepth = 4

func exportsOf(v impact.Version) outputs.Scope {
	live := &model.Program{Limit: v.Limit, Exports: slices.DeleteFunc(slices.Clone(v.Exports), func(e *model.Export) bool { return e.Unreached })}
	return (&outputs.Project{Load: func() ([]*model.Program, bool) { return []*model.Program{live}, !v.Raises }}).Outputs()
}

func (u *update) findRemovedExports(before, after impact.Version) {
	was, is := exportsOf(before), exportsOf(after)
	var walk func(path outputs.Path)
	walk = func(path outputs.Path) {
		old, now := was.At(path), is.At(path)
		for _, name := range old.Names() {
			d := old.Named(name)[0]
			switch {
			case len(now.Named(name)) > 0:
				if len(path) < maxExportDepth {
					walk(path.With(name))
				}
			// An export whose name is computed hides only the names that it can have.
			case now.Lacks(name) || path == nil && !after.Raises && after.Limit == nil && !slices.ContainsFunc(after.Exports, func(e *model.Export) bool {
				return !e.Unreached && urn.PatternOf(e.Name).Compare(urn.Literal(name)) != urn.Different
			}):
				u.removed = append(u.removed, removedExport{path.With(name), cmp.Or(d.At, d.Export.At)})
			}
		}
	}
	walk(nil)
	if impact.NewLibrary(before, after) != "" {
		u.removed = nil
	}
}

// findRemovedExports reports the exports that are gone while a program of the present state reads them.
func (c *comparer) findRemovedExports() {
	losers := slices.DeleteFunc(slices.Clone(c.updates), func(u *update) bool { return len(u.removed) == 0 || u.old.Name == "" })
	if len(losers) == 0 {
		return
	}
	programs := make([]*deployable, len(c.pairs))
	for i, p := range c.pairs {
		programs[i] = p.either()
	}
	repository, projects := repositoryOf(programs)
	reads, byPlace := c.readsOf(repository, losers), map[spanIn]*ImpactFinding{}
	names := map[*ImpactFinding][]string{} // of the readers, in whichever stack
	for _, u := range losers {
		for _, export := range u.removed {
			readers := slices.DeleteFunc(slices.Clone(reads), func(r *outputs.Read) bool { return !readsExport(r, projects[u.either()], u.stack, export.path, reads) })
			if len(readers) == 0 {
				continue
			}
			f := byPlace[keyOfPlace(export.at)]
			if f == nil {
				f = c.addFinding(impact.ExportRemoved, export.at, true)
				byPlace[keyOfPlace(export.at)] = f
			}
			for _, r := range readers {
				name := filepath.Base(filepath.Dir(r.Program.Entry))
				if r.From != nil {
					name = r.From.Name
				}
				if f.addRelated(c.now, r.At, "The program "+name+" reads it here."); !slices.Contains(names[f], name) {
					names[f] = append(names[f], name)
				}
			}
			message := fmt.Sprintf("The output %s of %s is gone", quotedPath(export.path), u.old.Name)
			f.causes = append(f.causes, cause{u, &impact.Change{Rule: impact.ExportRemoved, Severity: finding.Error, Message: message}})
		}
	}
	for f, readers := range names {
		for _, one := range f.causes {
			one.Message += ", but it is still read by " + listed(readers) + "."
		}
	}
}

func quotedPath(p outputs.Path) string {
	if len(p) == 1 {
		return fmt.Sprintf("%q", p[0])
	}
	return p.String()
}

// readsOf returns what each stack of the present programs reads. Only those are evaluated that spell a name which is gone.
func (c *comparer) readsOf(repository *outputs.Repository, losers []*update) (reads []*outputs.Read) {
	var words []string
	for _, u := range losers {
		for _, export := range u.removed {
			if word := export.path[len(export.path)-1]; !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	spells := map[string]bool{}
	mentions := func(path string) bool {
		if _, known := spells[path]; !known {
			text := textIn(c.now, path)
			spells[path] = slices.ContainsFunc(words, func(word string) bool { return spellsName(text, word) })
		}
		return spells[path]
	}
	var jobs []func() *model.Program
	for _, p := range c.pairs {
		if p.new.isRunnable() && slices.ContainsFunc(slices.Concat(p.new.code(), p.new.Files), mentions) {
			for _, name := range p.new.stackNames() {
				jobs = append(jobs, func() *model.Program {
					m := p.new.run(p.new.deployment(name))
					return &model.Program{Entry: m.Entry, References: m.References}
				})
			}
		}
	}
	var mu sync.Mutex
	found := make([][]*outputs.Read, len(jobs))
	parallel.For(len(jobs), func(i int) {
		if err := Guard(func() { found[i] = repository.Reads(jobs[i]()) }); err != nil {
			mu.Lock()
			defer mu.Unlock()
			c.Problems = append(c.Problems, ProgramProblem{Message: fmt.Sprintf("a reader of the outputs was passed over: %v", err), Fatal: true})
		}
	})
	return slices.Concat(found...)
}

// spellsName reports whether text has name, or an end of it such as f"{role}_arn" has.
func spellsName(text, name string) bool {
	for i, c := range name {
		if strings.ContainsRune("_-.", c) && (strings.Contains(text, "}"+name[i:]) || strings.Contains(text, name[:i+1]+"{")) {
			return true
		}
	}
	return strings.Contains(text, name)
}

// readsExport reports whether r takes what a stack of p has at path. stack is "" for any.
func readsExport(r *outputs.Read, p *outputs.Project, stack string, path outputs.Path, all []*outputs.Read) bool {
	if r.Name == nil || r.Unreached || r.IsTest() || !r.Reaches(p, path) || len(r.Paths()) > 1 && !r.When.Certain() {
		return false
	}
	isAskedFirst := slices.ContainsFunc(all, func(other *outputs.Read) bool {
		return other.Within == r.Within && other.IsTest() && other.Reaches(p, path)
	})
	return !isAskedFirst && slices.ContainsFunc(r.Targets, func(t outputs.Target) bool {
		// A stack that has no file is taken to be like the others.
		return t.Project == p && (stack == "" || len(t.Stacks()) == 0 || slices.ContainsFunc(t.Stacks(), func(s outputs.Stack) bool { return s.Name == stack }))
	})
}
