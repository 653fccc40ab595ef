package workspace

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// YAMLProgram is a Pulumi YAML program, with the files of its stacks.
type YAMLProgram struct {
	*yamlprogram.Program
	Stacks []*stack.Config
}

// YAML returns the Pulumi YAML program that the file is, or nil.
func (f *File) YAML() *YAMLProgram {
	if !project.IsMainFile(f.Path) && !project.IsProjectFile(f.Path) {
		return nil
	}
	s := f.Snapshot()
	return s.yamlPrograms.Get(f.Path, func() *YAMLProgram {
		program := f.Project.Program
		if s.overlays[f.Path] != nil && project.IsProjectFile(f.Path) && !program.IsYAML() {
			program = s.finder.ProgramIn(f.Path, f.Text) // It may have become one since it was saved.
		}
		if !program.IsYAML() || program.Entry != f.Path {
			return nil
		}
		return s.readYAML(f, program)
	})
}

// YAMLOf returns the file of a project's program if that is in Pulumi YAML and can be read, or else nil. p may be nil.
func (s *Snapshot) YAMLOf(p *project.Program) *File {
	if !p.IsYAML() {
		return nil
	}
	if f, err := s.File(p.Entry); err == nil && f.YAML() != nil {
		return f
	}
	return nil
}

func (s *Snapshot) readYAML(f *File, program *project.Program) *YAMLProgram {
	l, p := s.libraryOf(f.Project, program), &YAMLProgram{}
	source := yamlprogram.Source{
		Path: f.Path, Text: f.Text, Dir: program.Main, Project: program.Name, IsManifest: f.Path == program.File, Packages: l.names,
	}
	source.Package = func(name, version string) (*catalog.Package, string) {
		if s.pinned != nil && s.pinned.Name == name && s.pinned.Registry() != nil {
			return s.pinned, ""
		}
		return l.find(name, version)
	}
	for i, path := range append([]string{program.File}, s.finder.StackFiles(program)...) {
		c := &stack.Config{Path: path, Broken: true}
		if file := s.content(path).parsed(); file.err == nil {
			c = stack.ReadConfig(path, file.asYAML(), program.Name, project.StackName(path))
		}
		for _, setting := range slices.Concat(c.Settings, c.Prompts) {
			source.Keys = append(source.Keys, setting.String())
		}
		if i > 0 {
			p.Stacks = append(p.Stacks, c)
		}
	}
	p.Program = yamlprogram.Read(source)
	return p
}

// Packages returns the providers of a project, by name: those of its Catalog, and in their place those that its
// program uses, if that is in Pulumi YAML.
func (s *Snapshot) Packages(p *project.Project) []*catalog.Package {
	f := s.YAMLOf(p.Program)
	if f == nil {
		return s.packagesOf(s.Catalog(p))
	}
	all := slices.Concat(f.YAML().UsedPackages(), s.packagesOf(s.Catalog(p)))
	slices.SortStableFunc(all, func(a, b *catalog.Package) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(all, func(a, b *catalog.Package) bool { return a.Name == b.Name })
}

// missingSchemas is MissingImports for a Pulumi YAML program. In a broken file, a token may be half typed.
func (f *File) missingSchemas() (problems []MissingImport) {
	if p := f.YAML(); p != nil && f.Fault == nil {
		for _, m := range p.Missing {
			problems = append(problems, MissingImport{Import: importOf(m.Name), Span: m.Span, Message: m.Message})
		}
	}
	return problems
}
