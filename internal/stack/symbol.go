package stack

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/rules"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Symbol is a key of one project.
type Symbol struct {
	*Project
	Key Key
}

// SymbolsOf returns the keys that a read names: one, or if its namespace is computed those that are set.
func (p *Project) SymbolsOf(r Read) (symbols []Symbol) {
	if r.IsExact() {
		return []Symbol{{p, r.Key}}
	}
	for _, k := range p.keys() {
		if r.names(k) {
			symbols = append(symbols, Symbol{p, k})
		}
	}
	return symbols
}

// SettingAt returns the setting whose key is at an offset of one of the project's files, or nil.
func (p *Project) SettingAt(path string, offset int) *Setting {
	for _, c := range p.Files() {
		for _, s := range slices.Concat(c.Settings, c.Prompts) {
			if c.Path == path && s.At.Span.Contains(offset) {
				return s
			}
		}
	}
	return nil
}

// keys returns each key that a file has, once. One without a value may be half typed.
func (p *Project) keys() (keys []Key) {
	seen := map[Key]bool{}
	for _, c := range p.Files() {
		for _, s := range slices.Concat(c.Settings, c.Prompts) {
			if !seen[s.Key] && (s.Value == nil || s.Value.Kind != yaml.Null) {
				seen[s.Key], keys = true, append(keys, s.Key)
			}
		}
	}
	return keys
}

// Among returns those of reads that name the key.
func (s Symbol) Among(reads []Read) []Read {
	return slices.DeleteFunc(slices.Clone(reads), func(r Read) bool { return !r.names(s.Key) })
}

// property returns the provider's setting that the key is, or nil.
func (s Symbol) property() *catalog.Property {
	if pkg := s.provider(s.Key.Namespace); pkg != nil {
		return providerScope(pkg).find(s.Key.Name)
	}
	return nil
}

// isSecret reports whether anything says that the key's values are secret, be they encrypted or not.
func (s Symbol) isSecret() bool {
	if p := s.property(); p != nil && p.Secret || rules.NamesCredential(s.Key.Name) {
		return true
	}
	return slices.ContainsFunc(s.Settings(s.Key), func(x *Setting) bool { return x.isDeclaredSecret() || holdsSecure(x.Value) }) ||
		slices.ContainsFunc(s.Reads(), func(r Read) bool {
			if !r.MayRead(s.Key) {
				return false
			}
			exposure := rules.ExposureOf(s.model(), r.ConfigRead)
			return r.Secret || exposure.Protected || exposure.Sensitive
		})
}

// The bounds of a hover.
const maxValueLength, maxSymbols = 200, 5

// Describe lists the value of each key in each stack, as Markdown or as plain text. It shows no secret.
func Describe(symbols []Symbol, plain bool) string {
	var doc doctext.Doc
	for _, s := range symbols[:min(len(symbols), maxSymbols)] {
		doc = append(doc, s.describe(len(symbols) > 1)...)
	}
	if len(symbols) > maxSymbols {
		doc = append(doc, doctext.Line(doctext.Text("Go to the definition for the other projects.")))
	}
	return doc.Render(plain)
}

func (s Symbol) describe(withProject bool) doctext.Doc {
	declared := s.Manifest.byKey[s.Key]
	title := []doctext.Span{doctext.Text("Config key "), doctext.Code(doctext.Printable(s.Key.String()))}
	if withProject {
		title = append(title, doctext.Text(" of the project "+doctext.Printable(s.Name)))
	}
	if declared.attribute("type") != "" {
		title = append(title, doctext.Text(": "+doctext.Printable(typeName(declared.declaration))))
	}
	doc := doctext.Doc{doctext.Line(title...)}
	if description := declared.attribute("description"); description != "" {
		doc = append(doc, doctext.Line(doctext.Text(doctext.Printable(strings.Join(strings.Fields(description), " ")))))
	}
	shown := s.newDisplay().shown
	if declared != nil && declared.Value != nil {
		doc = append(doc, doctext.Bullet(doctext.Text("Default in Pulumi.yaml: "), shown(declared)))
	}
	for _, stack := range s.Stacks {
		value := doctext.Text("not set")
		switch setting := s.settingIn(stack, s.Key); {
		case setting != nil && setting.In == stack:
			value = shown(setting)
		case stack.Environment:
			value = doctext.Text("not in the file; its environment may set it")
		case setting != nil:
			value = doctext.Text("the default")
		}
		doc = append(doc, doctext.Bullet(doctext.Bold(doctext.Printable(stack.Stack)), doctext.Text(": "), value))
	}
	if len(s.Stacks) == 0 {
		doc = append(doc, doctext.Line(doctext.Text("The project has no stack files.")))
	}
	return doc
}

// item offers the key under a label.
func (s Symbol) item(label string) candidates.Item {
	var stacks []string
	for _, c := range s.deployed() {
		if c.byKey[s.Key] != nil {
			stacks = append(stacks, c.Stack)
		}
	}
	item := candidates.Item{Label: label, Kind: candidates.Key, Describe: func(plain bool) string { return Describe([]Symbol{s}, plain) }}
	switch {
	case len(stacks) > 0 && stacks[0] == "":
		item.Detail = "in Pulumi.yaml"
	case len(stacks) > 0:
		item.Detail = "set in " + strings.Join(stacks, ", ")
	case slices.ContainsFunc(s.Among(s.Reads()), Read.raises):
		item.Detail = "required by the program"
	case len(s.Among(s.Reads())) > 0:
		item.Detail = "read by the program"
	}
	return item
}

// KeysFor lists the names that a read could ask for: the keys that are set in its namespace, and then the
// other settings of the provider that has it.
func (p *Project) KeysFor(r Read) (items []candidates.Item) {
	for _, k := range p.keys() {
		if mayBe(r.namespace, k.Namespace) {
			items = append(items, Symbol{p, k}.item(k.Name))
		}
	}
	if pkg := p.provider(r.Key.Namespace); pkg != nil {
		scope := providerScope(pkg)
		for _, setting := range scope.keys {
			items = append(items, candidates.Item{Label: setting.Wire, Kind: candidates.Key, Detail: setting.Type.String(), Doc: scope.subject(setting)})
		}
	}
	return items
}

// Namespaces lists those that the project's files have.
func (p *Project) Namespaces() (items []candidates.Item) {
	for _, k := range p.keys() {
		items = append(items, candidates.Item{Label: k.Namespace, Kind: candidates.Module, Detail: "config namespace"})
	}
	return items
}

// OwnKeys lists, with their namespaces, the keys that the program reads or a file has, and that are no provider's
// settings. Those that the program requires come first.
func (p *Project) OwnKeys() (items []candidates.Item) {
	var required, others []Key
	for _, r := range p.Reads() {
		if r.IsExact() && r.raises() {
			required = append(required, r.Key)
		} else if r.IsExact() {
			others = append(others, r.Key)
		}
	}
	seen := map[Key]bool{}
	for _, k := range slices.Concat(required, others, p.keys()) {
		if s := (Symbol{p, k}); !seen[k] && isPlain(k.Namespace+k.Name) && s.property() == nil {
			seen[k], items = true, append(items, s.item(k.String()))
		}
	}
	return items
}
