package hover

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/migrate"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// maxExampleLines is the length above which an example is cut down to the statement that matters.
const maxExampleLines = 30

// Options returns the options that document an SDK for a Python project, with examples in its key style.
func Options(snakeKeys, plain bool) docs.Options {
	pick := func(m catalog.Member, examples []string) string { return example(m, examples, snakeKeys) }
	return docs.Options{Plain: plain, SnakeKeys: snakeKeys, Example: pick}
}

// example returns the first short example that uses m, or else the first long one, or "".
func example(m catalog.Member, examples []string, snakeKeys bool) string {
	name := m.Declared().Name
	if f, ok := m.(*catalog.Function); ok && f.OutputForm {
		name = strings.TrimSuffix(name, "_output")
	}
	var chosen *syntax.Module
	for _, example := range examples {
		if !calls(example, name) || chosen != nil && isLong(example) {
			continue
		}
		if tree := syntax.Parse(example); len(tree.Errors) == 0 {
			if chosen = tree; !isLong(example) {
				break
			}
		}
	}
	if chosen == nil {
		return ""
	}
	return shorten(restyle(chosen, catalog.PackageOf(m), snakeKeys), name)
}

func calls(code, name string) bool {
	return strings.Contains(code, "."+name+"(") || strings.Contains(code, "."+name+"_output(")
}

func isLong(code string) bool { return strings.Count(code, "\n") >= maxExampleLines }

// shorten returns a long example's first statement that calls name, and a short one as it is.
func shorten(code, name string) string {
	if isLong(code) {
		tree := syntax.Parse(code)
		for _, stmt := range tree.Body {
			if text := tree.Text(stmt); calls(text, name) {
				return text
			}
		}
	}
	return code
}

// restyle returns an example as fix would leave it: with dicts for Args classes, in the project's key style.
func restyle(example *syntax.Module, pkg *catalog.Package, snake bool) string {
	// Wire names are right everywhere, so an example can take them where a deployed program could not.
	options := migrate.Options{Keys: migrate.Camel, Rekey: true, Unsafe: true}
	if snake {
		options = migrate.Options{Keys: migrate.Snake, Rekey: true}
	}
	host := exampleHost{index.NewSource(filepath.FromSlash("/example/__main__.py"), example), pkg}
	for _, file := range migrate.Document(eval.NewProgram(context.Background(), host), host.source, options).Files {
		if text, err := text.Apply(example.Source, file.Edits); err == nil {
			return text
		}
	}
	return example.Source
}

// exampleHost is a project of one file and one provider.
type exampleHost struct {
	source *index.Source
	pkg    *catalog.Package
}

func (h exampleHost) Source(path string) *index.Source {
	if path == h.source.Path {
		return h.source
	}
	return nil
}

func (h exampleHost) Outline(path string) *index.Outline {
	if path == h.source.Path {
		return h.source.Outline()
	}
	return nil
}

func (h exampleHost) Package(importName string) *catalog.Package {
	if importName == h.pkg.Import {
		return h.pkg
	}
	return nil
}

func (h exampleHost) Packages() []*catalog.Package   { return []*catalog.Package{h.pkg} }
func (h exampleHost) Catalog(string) catalog.Catalog { return h }
func (h exampleHost) MayBeFolder(string) bool        { return false }
func (h exampleHost) Files() []string                { return []string{h.source.Path} }
func (h exampleHost) ImportRoots(string) []string    { return nil }
func (h exampleHost) Installable(string) bool        { return false }
