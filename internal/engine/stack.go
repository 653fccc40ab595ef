package engine

import (
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stackconfig"
)

// parse returns the source of a Python file, or of a stack's file, which has no statements.
func parse(path, text string) *eval.Source {
	if project.IsStackFile(path) {
		return eval.NewSource(path, stackconfig.Tree(text))
	}
	return eval.NewSource(path, syntax.Parse(text))
}

// IsStack reports whether the file is a stack's configuration, and not Python.
func (f *File) IsStack() bool { return project.IsStackFile(f.Source.Path) }

func (f *File) stack() stackconfig.File {
	stack := stackconfig.File{Text: f.Source.Tree.Source}
	if program := f.Project.Program; program != nil {
		// A program in another language has its own versions of the providers.
		if program.Runtime != "" && program.Runtime != "python" {
			return stack
		}
		stack.Project = program.Name
	}
	stack.Packages = f.Catalog().Packages()
	opened := sync.OnceValue(f.configNamespaces)
	stack.IsRead = func(namespace, name string) bool {
		return f.mentions(namespace+":"+name) || (slices.Contains(opened(), namespace) || slices.Contains(opened(), "") && f.mentions(namespace)) && f.mentions(name)
	}
	return stack
}

// configNamespaces returns the names that the repository's programs pass to pulumi.Config. One that is
// computed gives "".
func (f *File) configNamespaces() (namespaces []string) {
	for _, path := range f.host.Files() {
		source := f.host.Source(path)
		if source == nil || !strings.Contains(source.Tree.Source, "Config") {
			continue
		}
		r := f.Program.Resolver(source)
		for _, call := range source.Calls() {
			arg := eval.Argument(call, 0, "name")
			if arg == nil || !strings.HasSuffix(source.Tree.Text(call.Func), "Config") {
				continue
			}
			namespace, _ := r.StringValue(arg)
			namespaces = append(namespaces, namespace)
		}
	}
	return namespaces
}

// mentions reports whether a Python file of the repository has text as a whole string. Programs
// often read their configuration through helpers, where no more than that can be seen.
func (f *File) mentions(text string) bool {
	return slices.ContainsFunc(f.host.Files(), func(path string) bool {
		source := f.host.Source(path)
		return source != nil && (strings.Contains(source.Tree.Source, `"`+text+`"`) || strings.Contains(source.Tree.Source, "'"+text+"'"))
	})
}
