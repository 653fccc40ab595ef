package service

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/config"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

func stackOf(f *workspace.File) stack.File {
	if project.IsMainFile(f.Path) {
		return stack.File{Text: f.Text}
	}
	if entry := f.Snapshot().YAMLOf(f.Project.Program); entry != nil {
		return yamlStackOf(f, entry)
	}
	file := stack.File{Text: f.Text, IsManifest: !project.IsStackFile(f.Path)}
	if program := f.Project.Program; program != nil {
		// A program in another language has its own versions of the providers.
		if !program.IsPython() {
			return file
		}
		file.Project = program.Name
	}
	file.Packages = f.Packages()
	type query struct{}
	opened := func() []string {
		return eval.Cached(f.Program, query{}, func() []string { return configNamespaces(f) })
	}
	file.IsRead = func(namespace, name string) bool {
		return mentions(f, namespace+":"+name) || (slices.Contains(opened(), namespace) || slices.Contains(opened(), "") && mentions(f, namespace)) && mentions(f, name)
	}
	file.Rejects = func(pkg *catalog.Package) bool {
		return !f.IsPreview() && slices.ContainsFunc(configOf(f).projectsAt(f.Path), func(p *configProject) bool { return p.Rejects(pkg) })
	}
	return file
}

// configNamespaces returns the names that the repository's programs pass to pulumi.Config. One that is
// computed gives "".
func configNamespaces(f *workspace.File) (namespaces []string) {
	for _, source := range f.RepositorySourcesWith("Config") {
		r := f.Program.Resolver(source)
		for _, call := range source.Calls() {
			arg := syntax.Argument(call, 0, "name")
			if arg == nil || !strings.HasSuffix(source.Tree.Text(call.Func), "Config") {
				continue
			}
			namespace, _ := r.StringValue(arg)
			namespaces = append(namespaces, namespace)
		}
	}
	return namespaces
}

// mentions reports whether a Python file of the repository has word as a whole string. Programs
// often read their configuration through helpers, where no more than that can be seen.
func mentions(f *workspace.File, word string) bool {
	type query string
	return eval.Cached(f.Program, query(word), func() bool {
		return slices.ContainsFunc(f.RepositorySourcesWith(word), func(s *index.Source) bool { return config.Spellings(s, word) != nil })
	})
}
