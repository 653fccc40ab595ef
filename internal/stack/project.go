package stack

import (
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// Project joins the configuration files of a project with its program. Its fields must not change once a method
// is called. It is safe for concurrent use.
type Project struct {
	Name     string
	Manifest *Config // Pulumi.yaml
	Stacks   []*Config
	// Samples are named like stack files, but are not deployed as they are. A rename changes them too.
	Samples  []*Config
	Packages []*catalog.Package
	Program  Program // nil if it is not found
	// Scripts returns what scripts and the Automation API do with the project's keys. It may read the whole repository.
	Scripts func() []Access

	once    sync.Once
	reads   []Read
	byStack memo.Map[stackRun, stackReads]
}

// Program is a project's program, in any language.
type Program interface {
	// Model returns what the program does in any stack, and ConfigIn what it reads in one.
	Model() *model.Program
	ConfigIn(model.Deployment) []*model.ConfigRead
	// MayRead reports whether code that Model does not show may read a key of this name.
	MayRead(name string) bool
	// Library returns where the program takes in code that is not followed and may read any key, or nil.
	Library() *model.Location
	// UseOf tells what the program takes the value of a read for.
	UseOf(*model.ConfigRead) Use
	// Imports reports whether the program imports the SDK of a provider, be it installed or not.
	Imports(provider string) bool
	// Parses reports whether the language's runtime can read text as a value of type t.
	Parses(t *catalog.Type, text string) bool
	// Getter names the function that makes such a read.
	Getter(*model.ConfigRead) string
}

// Read is a read of the configuration, with one of the namespaces and one of the keys that it can have.
type Read struct {
	*model.ConfigRead
	// Key has "" for a part that is computed.
	Key Key
	// KeyAt is where the key's name is written, or else the read.
	KeyAt model.Location

	namespace, name *model.Value
	only            bool // the read can have no other key
}

// ReadsOf returns the reads of a program that runs in a project. m may be nil.
func ReadsOf(m *model.Program, project string) (reads []Read) {
	if m == nil {
		return nil
	}
	for _, c := range m.Config {
		reads = append(reads, CasesOf(c, project)...)
	}
	return reads
}

// CasesOf returns c with each of the namespaces and keys that it can have.
func CasesOf(c *model.ConfigRead, project string) (reads []Read) {
	namespaces := c.Namespace.Cases()
	if namespaces == nil {
		namespaces = []*model.Value{{Kind: model.Null}}
	}
	for _, namespace := range namespaces {
		if namespace.Kind == model.Null || namespace.Known && namespace.Text == "" {
			namespace = &model.Value{Kind: model.String, Text: project, Known: true}
		}
		for _, name := range c.Key.Cases() {
			r := Read{ConfigRead: c, KeyAt: name.At, namespace: inProject(namespace, project), name: inProject(name, project)}
			r.Key.Namespace, _ = r.namespace.Constant()
			if r.Key.Name, _ = r.name.Constant(); r.KeyAt.Path == "" || !r.name.Known {
				r.KeyAt = c.At
			}
			reads = append(reads, r)
		}
	}
	only := !slices.ContainsFunc(reads, func(r Read) bool { return !r.IsExact() || r.Key != reads[0].Key })
	for i := range reads {
		reads[i].only = only
	}
	return reads
}

// inProject fills in the project's name, where that is all that a string lacks.
func inProject(v *model.Value, project string) *model.Value {
	var b strings.Builder
	for _, part := range v.Parts {
		switch {
		case part.Known:
			b.WriteString(part.Text)
		case part.Symbol == "project" && project != "":
			b.WriteString(project)
		default:
			return v
		}
	}
	if len(v.Parts) == 0 {
		return v
	}
	return &model.Value{Kind: model.String, Text: b.String(), Known: true, At: v.At}
}

// IsExact reports whether both parts of the key are known.
func (r Read) IsExact() bool { return r.Key.Namespace != "" && r.Key.Name != "" }

// MayRead reports whether the read's key is k, or is computed and may come out as k.
func (r Read) MayRead(k Key) bool { return mayBe(r.name, k.Name) && mayBe(r.namespace, k.Namespace) }

// names reports whether the read spells out the name of k, and may be in its namespace.
func (r Read) names(k Key) bool { return r.Key.Name == k.Name && r.MayRead(k) }

// raises reports whether the program ends if the key is not set.
func (r Read) raises() bool { return r.Required && !r.Caught }

func mayBe(v *model.Value, text string) bool {
	if v.Known || v.Kind == model.Null {
		return v.Text == text
	}
	anchored := true
	for i, part := range v.Parts {
		at := strings.Index(text, part.Text)
		switch {
		case !part.Known:
		case at < 0 || anchored && at > 0, i == len(v.Parts)-1 && !strings.HasSuffix(text, part.Text):
			return false
		default:
			text = text[at+len(part.Text):]
		}
		anchored = part.Known
	}
	return true
}

// Reads returns those of the project's program, in the order of execution.
func (p *Project) Reads() []Read {
	p.once.Do(func() { p.reads = ReadsOf(p.model(), p.Name) })
	return p.reads
}

func (p *Project) model() *model.Program {
	if p.Program == nil {
		return nil
	}
	return p.Program.Model()
}

// deployed returns Pulumi.yaml and the stacks.
func (p *Project) deployed() []*Config { return append([]*Config{p.Manifest}, p.Stacks...) }

// Files returns Pulumi.yaml, the stacks and the samples.
func (p *Project) Files() []*Config { return append(p.deployed(), p.Samples...) }

// Settings returns each place where a file has the key, that in Pulumi.yaml first.
func (p *Project) Settings(k Key) (found []*Setting) {
	for _, c := range p.Files() {
		for _, s := range slices.Concat(c.Settings, c.Prompts) {
			if s.Key == k {
				found = append(found, s)
			}
		}
	}
	return found
}

// isSetAnywhere reports whether a stack sets k, or Pulumi.yaml has it.
func (p *Project) isSetAnywhere(k Key) bool {
	return slices.ContainsFunc(p.deployed(), func(c *Config) bool { return c.byKey[k] != nil })
}

// settingIn returns the setting that gives k its value in a stack, or nil.
func (p *Project) settingIn(stack *Config, k Key) *Setting {
	if s := stack.byKey[k]; s != nil {
		return s
	}
	if s := p.Manifest.byKey[k]; s != nil && s.Value != nil {
		return s
	}
	return nil
}

func (p *Project) provider(namespace string) *catalog.Package {
	if i := slices.IndexFunc(p.Packages, func(pkg *catalog.Package) bool { return pkg.Name == namespace }); i >= 0 {
		return p.Packages[i]
	}
	return nil
}

// Rejects reports whether the program starts the default provider of a package, and that refuses unknown keys.
func (p *Project) Rejects(pkg *catalog.Package) bool {
	return knowledge.ProviderOf(pkg.Root).RejectsUnknownSettings && p.Program != nil && rules.UsesDefaultProvider(p.model(), pkg.Name)
}

// engineNamespace has the keys that Pulumi itself reads.
const engineNamespace = "pulumi"

// isForeign reports whether the engine or a provider reads a namespace.
func (p *Project) isForeign(namespace string) bool {
	return namespace == engineNamespace || p.provider(namespace) != nil || p.Program != nil && p.Program.Imports(namespace)
}

// isUnread reports whether it is known that nothing reads k.
func (p *Project) isUnread(k Key) bool {
	if m := p.model(); m == nil || m.Limit != nil || slices.ContainsFunc(p.Reads(), func(r Read) bool { return r.MayRead(k) }) {
		return false
	}
	return !p.isForeign(k.Namespace) && !p.Program.MayRead(k.Name) && p.script(k, func(a Access) bool { return !a.Sets }) == nil
}

// script returns the first access that may be to k, and that passes a test.
func (p *Project) script(k Key, test func(Access) bool) *Access {
	for _, a := range p.Scripts() {
		if test(a) && a.mayBe(k, p.Name) {
			return &a
		}
	}
	return nil
}

// isScripted reports whether a script may set k before a deployment.
func (p *Project) isScripted(k Key) bool {
	return p.script(k, func(a Access) bool { return a.Sets && !a.InTest }) != nil
}

// isReplaced reports whether a script may deploy a stack with another file than its own, or its file as another stack.
func (p *Project) isReplaced(stack *Config) bool {
	return slices.ContainsFunc(p.Scripts(), func(a Access) bool { return !a.InTest && a.replaces(stack) })
}
