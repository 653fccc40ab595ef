package service

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/parallel"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/config"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// configIndex has the projects of one repository in one snapshot, and reads each when it is first asked for.
type configIndex struct {
	file     *workspace.File // any of the repository's
	all      []*project.Stacks
	byPath   map[string][]*project.Stacks // by the entry file, and by each file of the configuration
	projects memo.Map[*project.Stacks, *configProject]
	accesses memo.Value[[]stack.Access]
}

// configProject is a project, joined with its configuration.
type configProject struct {
	*stack.Project
	files    *project.Stacks
	program  *config.Program // nil if it is not in Python, or its entry file is missing
	findings func() []*stack.Finding
}

// configOf takes a file that is no preview.
func configOf(f *workspace.File) *configIndex {
	type query struct{}
	return eval.Cached(f.Program, query{}, func() *configIndex {
		x := &configIndex{file: f, all: f.RepositoryStacks(), byPath: map[string][]*project.Stacks{}}
		for _, p := range x.all {
			for _, path := range slices.Concat(slices.Compact([]string{p.Entry, p.File}), p.Files, p.Samples) {
				if (p.IsPython() || p.IsYAML()) && p.Name != "" {
					x.byPath[path] = append(x.byPath[path], p)
				}
			}
		}
		return x
	})
}

// projectsAt returns the projects that start at the file at path, or have it in their configuration.
func (x *configIndex) projectsAt(path string) (projects []*configProject) {
	for _, p := range x.byPath[path] {
		projects = append(projects, x.projects.Get(p, func() *configProject { return x.read(p) }))
	}
	return projects
}

// projectsOf returns the projects whose programs are among models.
func (x *configIndex) projectsOf(models []*model.Program) (projects []*configProject) {
	for _, m := range models {
		if !m.Partial {
			projects = append(projects, x.projectsAt(m.Entry)...)
		}
	}
	return projects
}

// readConfiguration returns a project with its files, and without its program.
func readConfiguration(snapshot *workspace.Snapshot, files *project.Stacks) *stack.Project {
	read := func(path string) *stack.Config {
		f, err := snapshot.File(path)
		if err != nil {
			return &stack.Config{Path: path, Stack: project.StackName(path), Broken: true}
		}
		return stack.ReadConfig(f.Path, f.Tree(), files.Name, project.StackName(path))
	}
	p := &stack.Project{Name: files.Name, Manifest: read(files.File)}
	for _, path := range files.Files {
		if c := read(path); c.IsProject {
			p.Samples = append(p.Samples, c)
		} else {
			p.Stacks = append(p.Stacks, c)
		}
	}
	for _, path := range files.Samples {
		p.Samples = append(p.Samples, read(path))
	}
	return p
}

func (x *configIndex) read(files *project.Stacks) *configProject {
	snapshot := x.file.Snapshot()
	p := &configProject{Project: readConfiguration(snapshot, files), files: files}
	p.Packages = snapshot.Packages(snapshot.Project(files.File))
	if entry := snapshot.YAMLOf(files.Program); entry != nil {
		p.Program = yamlConfig{entry.YAML().Program}
	} else if entry := pythonFile(snapshot, files.Entry); entry != nil {
		p.program = config.NewProgram(entry.Program, entry.Source)
		p.Program = p.program
	}
	p.Scripts = sync.OnceValue(func() []stack.Access {
		var concerns memo.Map[string, bool]
		return slices.DeleteFunc(slices.Clone(x.accesses.Get(x.findAccesses)), func(a stack.Access) bool {
			return !concerns.Get(a.At.Path, func() bool { return x.concerns(a.At.Path, files) })
		})
	})
	p.findings = sync.OnceValue(p.Check)
	return p
}

// maxScriptSize leaves out bundles and data.
const maxScriptSize = 256 << 10

// scriptText returns "" for a file that is too large to be a script.
func scriptText(s *workspace.Snapshot, path string) string {
	if info, err := s.Disk().Stat(path); err == nil && info.Size() > maxScriptSize {
		return ""
	}
	return textAt(s, path)
}

func (x *configIndex) findAccesses() []stack.Access {
	scripts, sources := x.file.RepositoryFiles(stack.IsScript), x.file.RepositorySourcesWhere(config.MayAccess)
	found := make([][]stack.Access, len(scripts)+len(sources))
	parallel.For(len(found), func(i int) {
		if i >= len(scripts) {
			found[i] = config.Accesses(x.file.Program, sources[i-len(scripts)])
		} else {
			found[i] = stack.ScanScript(scripts[i], scriptText(x.file.Snapshot(), scripts[i]))
		}
	})
	return slices.Concat(found...)
}

// concerns reports whether the script at path may deploy a project. It may deploy those of the nearest folder
// around it that has any, and those whose folder it names.
func (x *configIndex) concerns(path string, p *project.Stacks) bool {
	for dir := filepath.Dir(path); !holds(dir, p.Dir) && !holds(dir, p.Main); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) || slices.ContainsFunc(x.all, func(other *project.Stacks) bool { return holds(dir, other.Dir) }) {
			return stack.NamesFolder(textAt(x.file.Snapshot(), path), filepath.Base(p.Dir))
		}
	}
	return true
}

// holds reports whether path is dir or lies below it.
func holds(dir, path string) bool {
	rest, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rest)
}
