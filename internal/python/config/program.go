// Package config has what is particular to Python in the reading and setting of a stack's configuration.
package config

import (
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Program is a project's Python program. It implements stack.Program, and evaluates nothing before it is asked.
type Program struct {
	program *eval.Program
	entry   *index.Source

	model    func() *model.Program
	sources  func() []*index.Source
	imported func() map[string]bool
	loose    func() map[string]bool
}

// NewProgram returns the program that starts at entry.
func NewProgram(program *eval.Program, entry *index.Source) *Program {
	p := &Program{program: program, entry: entry}
	p.model, p.imported, p.loose = sync.OnceValue(p.findModel), sync.OnceValue(p.findImported), sync.OnceValue(p.findLoose)
	p.sources = sync.OnceValue(func() []*index.Source { return program.SourcesOf(entry) })
	return p
}

// Model returns what the program does in any stack.
func (p *Program) Model() *model.Program { return p.model() }

func (p *Program) findModel() *model.Program {
	for _, m := range p.program.Models(p.entry) {
		if m.Entry == p.entry.Path && !m.Partial {
			return m
		}
	}
	return &model.Program{Entry: p.entry.Path}
}

// ConfigIn returns what the program reads in one stack.
func (p *Program) ConfigIn(d model.Deployment) []*model.ConfigRead {
	return p.program.ConfigIn(p.entry, d)
}

// Sources returns the entry file and all that it imports.
func (p *Program) Sources() []*index.Source { return p.sources() }

// Parses reports whether pulumi.Config can read text as a value of type t.
func (*Program) Parses(t *catalog.Type, text string) bool { return eval.ConfigParses(t, text) }

var typeSuffixes = map[*catalog.Type]string{catalog.Bool: "_bool", catalog.Int: "_int", catalog.Number: "_float", catalog.Any: "_object"}

// Getter names the method of pulumi.Config that makes such a read.
func (*Program) Getter(r *model.ConfigRead) string {
	name := "get"
	if r.Required {
		name = "require"
	}
	if r.Secret {
		name += "_secret"
	}
	return name + typeSuffixes[r.Type]
}

// Imports reports whether a file of the program imports the SDK of a provider.
func (p *Program) Imports(provider string) bool {
	name := strings.ReplaceAll(provider, "-", "_")
	return p.imported()["pulumi_"+name] || p.imported()["pulumiverse_"+name]
}

func (p *Program) findImported() map[string]bool {
	names := map[string]bool{}
	for _, s := range p.sources() {
		for _, ref := range s.Imports() {
			names[ref.Name] = true
		}
	}
	return names
}

// MayRead reports whether code that Model does not show may read a key of this name.
func (p *Program) MayRead(name string) bool { return p.loose()[name] || p.loose()[""] }

// Library returns the import of a library that may make a Config of its own, as it may export; or nil.
func (p *Program) Library() *model.Location { return p.program.HiddenExport(p.entry) }

// findLoose returns the names that what looks like a read asks for, and "" if any name may be read.
func (p *Program) findLoose() map[string]bool {
	names := map[string]bool{}
	for _, s := range p.sources() {
		names[""] = names[""] || len(s.Tree.Errors) > 0
	}
	for _, call := range p.LooseReads(p.Model().Config) {
		name, _ := KeyOf(call)
		names[name[strings.LastIndexByte(name, ':')+1:]] = true
	}
	for _, m := range p.program.Models(p.entry) {
		for _, r := range m.Config {
			if name, ok := r.Key.Constant(); ok && m.Partial {
				names[name] = true
			}
		}
	}
	return names
}

// LooseReads returns the calls in the program's files that look like a read of a literal key, and are none of known.
func (p *Program) LooseReads(known []*model.ConfigRead) (calls []*syntax.Call) {
	seen := map[any]bool{}
	for _, r := range known {
		seen[r.At.Node] = true
	}
	for _, s := range p.sources() {
		for _, call := range s.Calls() {
			name := syntax.LastName(call.Func)
			if key, _ := KeyOf(call); key != "" && !seen[call] && (eval.IsConfigMethod(name) || name == "get_config") && !isEnvironment(call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

func isEnvironment(call *syntax.Call) bool {
	method, ok := call.Func.(*syntax.Attribute)
	return ok && slices.Contains([]string{"environ", "headers"}, syntax.LastName(method.Value))
}

// KeyOf returns the first argument of a call, if that is a string literal.
func KeyOf(call *syntax.Call) (string, *syntax.Str) {
	literal, _ := syntax.Argument(call, 0, "key").(*syntax.Str)
	if literal == nil {
		return "", nil
	}
	key, _ := syntax.Root(call).(*syntax.Module).StringValue(literal)
	return key, literal
}
