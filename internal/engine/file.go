package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// File is a parsed Python file in its project.
type File struct {
	Source  *eval.Source
	Program *eval.Program // shared by the files of one repository in one snapshot
	Project *project.Project
	Form    syntax.Form // how the text is encoded on disk; the zero value for an overlay
	Disk    *Disk       // nil for an overlay

	snapshot *Snapshot
	host     *host
}

// Catalog returns the providers of the file's project.
func (f *File) Catalog() catalog.Catalog { return f.host.catalogOf(f.Project) }

// WithoutSchemas returns the file as the installed SDKs alone show it. Every rewrite starts from this:
// a schema cannot say what an SDK's classes do, and its Python names are only computed.
func (f *File) WithoutSchemas() *File {
	if !f.host.schemas {
		return f
	}
	plain := *f
	plain.host = f.snapshot.host(f.Source.Path, false)
	plain.Program = plain.host.program
	return &plain
}

// Problem is something that keeps the engine from doing all it could for a file.
type Problem struct {
	// Import is the package that is missing, and Span is where it is imported. Both are empty for a
	// problem with the configuration.
	Import string
	Span   text.Span
	// Path is the configuration file at fault, if there is one. Message does not repeat it.
	Path    string
	Message string
	// Fatal means that the configuration is broken, and the file must not be rewritten.
	Fatal bool
}

// Problems returns what is wrong with the project's configuration, then the missing packages.
func (f *File) Problems() []Problem {
	var problems []Problem
	for _, problem := range f.Project.Problems() {
		problems = append(problems, Problem{Path: problem.Path, Message: problem.Message, Fatal: problem.Fatal})
	}
	return append(problems, f.MissingImports()...)
}

// MissingImports returns the first import of each package that is named like an SDK and resolves to nothing.
func (f *File) MissingImports() []Problem {
	var problems []Problem
	var seen []string
	for _, ref := range f.Source.Imports() {
		if !strings.HasPrefix(ref.Name, project.SDKPrefix) || slices.Contains(seen, ref.Name) {
			continue
		}
		if ref.Stmt.From && ref.Stmt.End == ref.Span.End {
			continue // "from pulumi_g" is still being typed
		}
		seen = append(seen, ref.Name)
		if f.Catalog().Package(ref.Name) == nil && !f.snapshot.finder.HasModule(f.Source.Path, ref.Name) && !f.host.hasModule(ref.Name) {
			problems = append(problems, Problem{Import: ref.Name, Span: ref.Span, Message: f.missing(ref.Name)})
		}
	}
	return problems
}

func (f *File) missing(importName string) string {
	message := f.Project.Missing(importName)
	if !f.host.schemas && len(f.Project.Settings.Schemas) > 0 {
		message += " A schema is not enough to rewrite a program."
	}
	return message
}

// KeyStyle returns project.CamelKeys or project.SnakeKeys. When none was chosen and Pulumi runs a type
// checker before each deployment, it returns SnakeKeys, for an editor to offer, and a *KeyStyleError.
func (f *File) KeyStyle() (string, error) {
	if keys := f.Project.Settings.Keys; keys != "" {
		return keys, nil
	}
	if checker := f.Project.TypeChecker(); checker != nil && checker.Enforced {
		return project.SnakeKeys, &KeyStyleError{*checker}
	}
	return project.CamelKeys, nil
}

// KeyStyleError is the refusal to choose a key style that could stop a deployment.
type KeyStyleError struct{ Checker project.TypeChecker }

func (e *KeyStyleError) Error() string {
	return fmt.Sprintf("%s makes Pulumi run %s, which rejects camelCase keys and would stop `pulumi up`. "+
		"Choose --keys snake to pass it, or --keys camel to write them anyway (or set \"keys\" in the settings).",
		e.Checker.File, e.Checker.Name)
}
