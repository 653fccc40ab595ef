package service

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram/ide"
)

// completeYAML lists what can be typed in a Pulumi YAML program. The keys in the config section of Pulumi.yaml are left to
// package stack.
func (d *Document) completeYAML(offset int, trigger string) candidates.Result {
	p := d.file.YAML()
	if p == nil || trigger == ide.Trigger && !strings.HasSuffix(d.Text[:offset], "${") {
		return candidates.Result{}
	}
	cursor := ide.CursorAt(p.Program, offset)
	if keys := yamlKeysAt(cursor.Document.Root, offset); len(keys) > 2 && keys[0] == "config" && strings.Contains(keys[1], ":") && p.IsManifest {
		return candidates.Result{}
	}
	if result, ok := d.completeYAMLOutputs(cursor); ok {
		return result
	}
	return cursor.Complete()
}

func (d *Document) yamlSymbols() (symbols []Symbol) {
	if p := d.file.YAML(); p != nil {
		for _, s := range ide.Symbols(p.Program) {
			symbols = append(symbols, Symbol{Name: s.Name, Detail: s.Detail, Value: !s.IsResource, Span: s.Span, Selection: s.Selection})
		}
	}
	return symbols
}

// FilesWithSymbols returns the Python files and the files of YAML programs below roots.
func (a *Analysis) FilesWithSymbols(roots []string) []string {
	isOther := func(path string) bool { return !project.IsMainFile(path) && !project.IsProjectFile(path) }
	return append(a.WalkWithOverlays(roots).Files, slices.DeleteFunc(a.WalkWithStacks(roots).Files, isOther)...)
}
