package service

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// deployable is a program in one state of a repository. One that has no Pulumi.yaml has no File and no Name.
type deployable struct {
	*project.Stacks
	snapshot *workspace.Snapshot
}

// deployablesIn returns the projects of a repository, and each __main__.py outside them that uses Pulumi.
func deployablesIn(s *workspace.Snapshot, r project.Repository) (all []*deployable) {
	for _, p := range s.Projects(r) {
		all = append(all, &deployable{p, s})
	}
	for _, path := range s.FilesBelow(r) {
		if filepath.Base(path) != "__main__.py" || s.Project(path).Program != nil || slices.ContainsFunc(all, func(d *deployable) bool { return d.Entry == path }) {
			continue
		}
		if f := pythonFile(s, path); f != nil && f.Program.MayRegister(f.Source) {
			program := &project.Program{Runtime: "python", Dir: filepath.Dir(path), Main: filepath.Dir(path), Entry: path}
			all = append(all, &deployable{&project.Stacks{Program: program}, s})
		}
	}
	return all
}

// repositoryOf returns the projects by which programs read each other's outputs.
func repositoryOf(programs []*deployable) (*outputs.Repository, map[*deployable]*outputs.Project) {
	repository, projects := &outputs.Repository{}, map[*deployable]*outputs.Project{}
	for _, d := range programs {
		if d.Name != "" {
			projects[d] = outputsProject(d.snapshot, d.Stacks, sync.OnceValue(func() *stack.Project { return readConfiguration(d.snapshot, d.Stacks) }))
			repository.Projects = append(repository.Projects, projects[d])
		}
	}
	return repository, projects
}

// title returns the name of the project, or else that of its folder.
func (d *deployable) title() string { return cmp.Or(d.Name, filepath.Base(d.Dir)) }

// isEvaluated reports whether the program is in a language that run can read.
func (d *deployable) isEvaluated() bool { return d.IsPython() || d.IsYAML() }

// isRunnable reports whether the first file of such a program can be read. d may be nil.
func (d *deployable) isRunnable() bool {
	return d != nil && (d.entry() != nil || d.snapshot.YAMLOf(d.Program) != nil)
}

// run returns what a runnable program would do in a stack.
func (d *deployable) run(in model.Deployment) model.Outcome {
	if f := d.snapshot.YAMLOf(d.Program); f != nil {
		p := f.YAML().In(in)
		return model.Outcome{Program: p.Model, Raises: !p.IsComplete()}
	}
	return deploy(d.entry(), in).Outcome
}

// entry returns nil for a program in another language, and for one whose first file is missing.
func (d *deployable) entry() *workspace.File {
	if d == nil || !d.IsPython() {
		return nil
	}
	return pythonFile(d.snapshot, d.Entry)
}

// code returns the paths of Pulumi.yaml and of the program's own files. d may be nil.
func (d *deployable) code() []string {
	if d == nil {
		return nil
	}
	paths := []string{d.Entry}
	if f := d.entry(); f != nil {
		paths = f.Program.FilesOf(f.Source)
	}
	if d.File != "" && d.File != d.Entry {
		paths = append(paths, d.File)
	}
	return paths
}

// place returns the file that stands for the program.
func (d *deployable) place() string { return cmp.Or(d.File, d.Entry) }

// stackFile returns the file of a stack, or "". d may be nil.
func (d *deployable) stackFile(name string) string {
	if d != nil {
		if i := slices.IndexFunc(d.Files, func(path string) bool { return project.StackName(path) == name }); i >= 0 {
			return d.Files[i]
		}
	}
	return ""
}

// stackNames returns those that have files, or else "", which stands for any stack.
func (d *deployable) stackNames() (names []string) {
	for _, path := range d.Files {
		names = append(names, project.StackName(path))
	}
	if names == nil {
		return []string{""}
	}
	return names
}

func (d *deployable) config(path string) *stack.Config {
	f, err := d.snapshot.File(path)
	if err != nil {
		return &stack.Config{Path: path, Broken: true}
	}
	return stack.ReadConfig(f.Path, f.Tree(), d.Name, project.StackName(path))
}

// deployment returns what a stack tells the program. Nothing is known of a stack without a file.
func (d *deployable) deployment(name string) model.Deployment {
	if d.stackFile(name) == "" {
		return model.Deployment{Project: d.Name}
	}
	return (&stack.Project{Name: d.Name, Manifest: d.config(d.File)}).Deployment(d.config(d.stackFile(name)))
}

// settings returns where a stack has each key. d may be nil.
func (d *deployable) settings(name string) map[string]model.Location {
	places := map[string]model.Location{}
	if path := d.stackFile(name); path != "" {
		for _, s := range slices.Concat(d.config(d.File).Settings, d.config(path).Settings) {
			places[s.String()] = s.At
		}
	}
	return places
}

// hasSecret reports whether a text has a value of the configuration that a hover would hide. d may be nil.
func (d *deployable) hasSecret(text string) bool {
	if d == nil || d.File == "" {
		return false
	}
	f, err := d.snapshot.File(d.File)
	return err != nil || slices.ContainsFunc(configOf(f).projectsAt(d.File), func(p *configProject) bool { return p.HasSecret(text) })
}

// programs pairs those of both states. An old program whose folder has lost its environment borrows that of its successor.
func (r *Revision) programs() []programPair {
	news := deployablesIn(r.now, r.repository)
	pairs, lent := pairPrograms(deployablesIn(r.before, r.repository), news), map[string]string{}
	for _, p := range pairs {
		if p.old != nil && p.new != nil && p.old.Dir != p.new.Dir && r.before.Project(p.old.Entry).Environment().Path == "" {
			lent[p.old.Dir] = r.now.Project(p.new.Entry).Environment().Path
		}
	}
	if len(lent) == 0 {
		return pairs
	}
	r.before = r.before.Lending(lent)
	return pairPrograms(deployablesIn(r.before, r.repository), news)
}

// changedStacks returns the stacks of both sides that the change can reach, and whether any file of p differs.
func (r *Revision) changedStacks(p programPair) (stacks []string, differs bool) {
	d := p.either()
	inScope := holds(r.scope, d.Dir) || holds(d.Dir, r.scope) && r.now.Project(r.scope).Root == d.Dir || holds(r.scope, d.Main) || p.old != nil && holds(r.scope, p.old.Dir)
	counts := func(path string) bool { return path != "" && r.differs(path) && (inScope || holds(r.scope, path)) }
	if r.now.OutOfScope(d.place()) != "" {
		return nil, false
	}
	codeDiffers := slices.ContainsFunc(p.new.code(), counts) || slices.ContainsFunc(p.old.code(), counts)
	if p.old == nil || p.new == nil {
		return d.stackNames(), codeDiffers && inScope
	}
	shared := slices.DeleteFunc(p.old.stackNames(), func(name string) bool { return p.new.stackFile(name) == "" })
	if len(shared) == 0 {
		shared = []string{""}
	}
	stacks = slices.DeleteFunc(shared, func(name string) bool {
		return !codeDiffers && !counts(p.old.stackFile(name)) && !counts(p.new.stackFile(name))
	})
	return stacks, len(stacks) > 0 || slices.ContainsFunc(p.old.Files, counts)
}
