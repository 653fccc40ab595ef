package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/stack"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// MissingImport is the import of a package that is not installed.
type MissingImport struct {
	Import  string
	Span    text.Span
	Message string
}

// MissingImports returns the first import of each package that is named like an SDK and resolves to nothing.
// In a Pulumi YAML program, it is the first token of each provider that has no schema.
func (f *File) MissingImports() (problems []MissingImport) {
	for _, ref := range f.firstImports() {
		if project.IsSDKName(ref.Name) && f.lacks(ref.Name) {
			problems = append(problems, MissingImport{Import: ref.Name, Span: ref.Span, Message: f.missing(ref.Name)})
		}
	}
	return append(problems, f.missingSchemas()...)
}

// firstImports returns the first import of each top-level name.
func (f *File) firstImports() (refs []index.ImportRef) {
	if f.Source == nil {
		return nil
	}
	seen := map[string]bool{}
	for _, ref := range f.Source.Imports() {
		if isHalfTyped := ref.Stmt.From && ref.Stmt.End == ref.Span.End; !isHalfTyped && !seen[ref.Name] {
			seen[ref.Name], refs = true, append(refs, ref)
		}
	}
	return refs
}

// lacks reports whether a top-level name resolves to nothing.
func (f *File) lacks(name string) bool {
	files := f.host.walk
	if f.preview != nil {
		files = f.host.lastWalk
	}
	if f.Catalog().Package(name) != nil || f.Snapshot().finder.HasModule(f.Path, name) || f.host.hasModule(files(), name) {
		return false
	}
	if f.Source == nil {
		return true
	}
	_, isSDK := f.Program.ModuleValues(f.Source, []string{name})[0].(eval.Member) // one in a folder such as src
	return !isSDK
}

func (f *File) missing(importName string) string {
	word := f.Project.Missing
	if f.Snapshot().options.InEditor {
		word = f.Project.MissingInEditor
	}
	message := word(importName)
	if !f.host.schemas && len(f.Project.Settings.Schemas) > 0 {
		message += " A schema is not enough to rewrite a program."
	}
	return message
}

// Gap is a part of a file that goes unchecked for want of an SDK, besides its MissingImports.
type Gap struct {
	MissingImport
	// Certain means that the project needs an SDK that is not installed. Otherwise it only seems so.
	Certain bool
}

// Gaps returns what else of the file no SDK is found for. It evaluates nothing.
func (f *File) Gaps() (gaps []Gap) {
	if f.IsStack() {
		return f.stackGaps()
	}
	if f.Source == nil {
		return nil
	}
	makers := resourceMakers(f.Source)
	for _, ref := range f.firstImports() {
		seemsSDK := makers[ref.Name] || ref.Name != "pulumi" && strings.Contains(ref.Name, "pulumi")
		if seemsSDK && !project.IsSDKName(ref.Name) && f.lacks(ref.Name) {
			message := ref.Name + " seems to make resources and is not found, so its use is not checked."
			gaps = append(gaps, Gap{MissingImport: MissingImport{ref.Name, ref.Span, message}})
		}
		if pkg := f.Catalog().Package(ref.Name); pkg != nil && sdk.IsUnreadable(pkg) {
			message := strings.TrimSpace(ref.Name+" "+pkg.Version) + " was generated for Pulumi 2 or earlier, so its resources are not checked."
			gaps = append(gaps, Gap{MissingImport: MissingImport{ref.Name, ref.Span, message}})
		}
	}
	return append(gaps, f.buriedSDKs()...)
}

// resourceMakers returns the top-level packages with something that the file calls with opts=ResourceOptions(...).
func resourceMakers(s *index.Source) map[string]bool {
	packages := map[string]bool{}
	for _, call := range s.Calls() {
		options, _ := syntax.Argument(call, -1, "opts").(*syntax.Call)
		root := syntax.RootName(call.Func)
		if options == nil || root == nil || syntax.LastName(options.Func) != "ResourceOptions" {
			continue
		}
		for _, bind := range s.Symbol(root).Binds {
			if alias, ok := bind.(*syntax.Alias); ok {
				if i, ok := index.ImportOf(alias); ok && i.Level == 0 && i.Module[0] != "pulumi" {
					packages[i.Module[0]] = true
				}
			}
		}
	}
	return packages
}

// buriedSDKs returns the imports of an SDK that is a subpackage of an installed package, whose imports are not followed.
func (f *File) buriedSDKs() (gaps []Gap) {
	for _, stmt := range f.Source.ImportStatements() {
		for _, alias := range stmt.Names {
			i, ok := index.ImportOf(alias)
			path := append(slices.Clip(i.Module), i.Name)
			last := slices.IndexFunc(path, project.IsSDKName)
			if !ok || i.Level > 0 || last < 1 || !f.Snapshot().finder.HasInstalledSDK(f.Project, path[:last+1]) {
				continue
			}
			name := strings.Join(path[:last+1], ".")
			if !slices.ContainsFunc(gaps, func(g Gap) bool { return g.Import == name }) {
				message := name + " is an SDK inside an installed package, so its use is not checked."
				gaps = append(gaps, Gap{MissingImport: MissingImport{name, alias.Span, message}})
			}
		}
	}
	return gaps
}

// stackGaps returns the first key of each namespace that has no SDK. One that the project neither imports nor
// declares a provider for may be its own, and counts only where there is no SDK at all.
func (f *File) stackGaps() (gaps []Gap) {
	if project.IsMainFile(f.Path) {
		return nil
	}
	program := f.Project.Program
	if program == nil {
		program = &project.Program{}
	} else if !program.IsPython() {
		return nil
	}
	known, packages := map[string]bool{program.Name: true, "pulumi": true}, f.Packages()
	for _, pkg := range packages {
		known[pkg.Name] = true
	}
	var unsure []*stack.Setting
	for _, s := range stack.ReadConfig(f.Path, f.Tree(), program.Name, project.StackName(f.Path)).Settings {
		if known[s.Namespace] {
			continue
		}
		known[s.Namespace] = true
		if name := f.neededSDK(program, s.Namespace); name != "" {
			gaps = append(gaps, Gap{MissingImport{name, s.At.Span, f.missing(name)}, true})
		} else if len(packages) == 0 {
			unsure = append(unsure, s)
		}
	}
	if len(unsure) > 0 && len(gaps) == 0 {
		message := fmt.Sprintf("No SDK is found for this file, so the keys of providers are not checked: %s.", f.Project.Environment().Looked())
		return []Gap{{MissingImport: MissingImport{Span: unsure[0].At.Span, Message: message}}}
	}
	return gaps
}

// neededSDK returns the import name of a provider's SDK, if the project asks for it and lacks it.
func (f *File) neededSDK(program *project.Program, provider string) string {
	for _, prefix := range project.SDKPrefixes {
		name := prefix + strings.ReplaceAll(provider, "-", "_")
		needed := f.Project.Declares(name)
		if !needed && program.Entry != "" {
			if o := f.host.Outline(program.Entry); o != nil {
				needed = slices.ContainsFunc(o.Imports, func(i index.Import) bool { return i.Level == 0 && i.Module[0] == name })
			}
		}
		if needed && f.lacks(name) {
			return name
		}
	}
	return ""
}
