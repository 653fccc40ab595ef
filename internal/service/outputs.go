package service

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/outputs"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/stackref"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

// outputsOf returns the projects of a file's repository, with their outputs. It walks the repository, and evaluates
// nothing until it is asked. f must be no preview.
func outputsOf(f *workspace.File) *outputs.Repository {
	type query struct{}
	return eval.Cached(f.Program, query{}, func() *outputs.Repository {
		r := &outputs.Repository{}
		for _, program := range configOf(f).all {
			if program.Name != "" {
				// Only a Python project's program asks for its settings.
				config := func() *stack.Project { return configOf(f).projectsAt(program.File)[0].Project }
				r.Projects = append(r.Projects, outputsProject(f.Snapshot(), program, config))
			}
		}
		return r
	})
}

// outputsProject calls config only where a setting names a stack or an output.
func outputsProject(s *workspace.Snapshot, program *project.Stacks, config func() *stack.Project) *outputs.Project {
	p := &outputs.Project{Name: program.Name, File: program.File, Stacks: outputsStacks(program, config)}
	if program.IsPython() || program.IsYAML() {
		p.Entry = program.Entry
	}
	p.Load = func() ([]*model.Program, bool) {
		if f := s.YAMLOf(program.Program); f != nil {
			return modelsOf(f), f.YAML().IsComplete()
		}
		entry := pythonFile(s, p.Entry)
		if entry == nil {
			return nil, false
		}
		return entry.Program.ModelsFrom(entry.Source), entry.Program.HiddenExport(entry.Source) == nil
	}
	return p
}

// pythonFile returns the Python file at path, which may be empty, or nil.
func pythonFile(s *workspace.Snapshot, path string) *workspace.File {
	if f, err := s.File(path); path != "" && err == nil && f.Source != nil {
		return f
	}
	return nil
}

func outputsStacks(files *project.Stacks, config func() *stack.Project) (stacks []outputs.Stack) {
	for _, path := range files.Files {
		stacks = append(stacks, outputs.Stack{
			Name:    project.StackName(path),
			File:    path,
			Setting: func(key string) (string, bool) { return config().Text(path, key) },
			Lacks:   func(key string) bool { return config().Lacks(path, key) },
		})
	}
	return stacks
}

func stackrefSyntax(f *workspace.File) outputSyntax {
	return outputSyntax{stackref.Syntax{Files: func(path string) []*index.Source {
		if entry := pythonFile(f.Snapshot(), path); entry != nil {
			return entry.Program.FilesFrom(entry.Source)
		}
		return nil
	}}, f.Snapshot()}
}

// outputFindings checks what a file reads from other stacks. A preview has none, since that takes other programs.
func outputFindings(f *workspace.File) []finding.Finding {
	if f.IsPreview() || !reports(f, rules.UnknownOutput) && !reports(f, rules.UnknownProject) {
		return nil
	}
	found := outputs.Check(f.Path, modelsOf(f), func() *outputs.Repository { return outputsOf(f) }, stackrefSyntax(f))
	// What is being typed on a broken line is no name yet.
	return slices.DeleteFunc(found, func(x finding.Finding) bool {
		return f.Fault != nil && text.LineEnd(f.Text, min(f.Fault.Offset, len(f.Text))) == text.LineEnd(f.Text, x.Span.Start)
	})
}
