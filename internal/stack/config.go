package stack

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/text"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// Key names a value of the configuration.
type Key struct{ Namespace, Name string }

func (k Key) String() string { return k.Namespace + ":" + k.Name }

// keyOf reads a key as a file or a command spells it. One without a namespace is the project's.
func keyOf(written, project string) Key {
	if !strings.Contains(written, ":") {
		return Key{project, written}
	}
	namespace, name := split(written)
	return Key{namespace, name}
}

// Config is the config section of a stack's file or of Pulumi.yaml.
type Config struct {
	Path string
	// Stack is the stack's name, or "" for Pulumi.yaml.
	Stack    string
	Settings []*Setting
	// Prompts are the keys under template.config in Pulumi.yaml, which "pulumi new" asks for.
	Prompts []*Setting
	// Environment says that the stack takes further values from Pulumi ESC.
	Environment bool
	// IsProject says that the file names a runtime, so it is a Pulumi.yaml whatever its name.
	IsProject bool
	// Broken says that the file cannot be read in full.
	Broken bool

	start text.Span // what stands for the file as a related location
	byKey map[Key]*Setting
}

// Setting is a key as one file has it.
type Setting struct {
	Key
	In *Config
	At model.Location // the key as it is written, without quotes
	// Value is nil for a key that Pulumi.yaml declares, and leaves to each stack.
	Value *yaml.Node

	written     string
	verbatim    bool       // the text at At is written, with no escape or alias
	declaration *yaml.Node // the mapping with its type and its default in Pulumi.yaml, or nil
}

// ReadConfig reads the file of a stack, or Pulumi.yaml if stack is "". The file may be broken.
func ReadConfig(path string, document *yaml.Document, project, stack string) *Config {
	source := document.Text
	c := &Config{Path: path, Stack: stack, Broken: document.Error != nil, IsProject: document.Root.Get("runtime") != nil, byKey: map[Key]*Setting{}}
	for _, pair := range document.Root.Pairs {
		if pair.Key.Value == "config" {
			c.start = pair.Key.Span
		}
	}
	if imports := document.Root.Get("environment"); imports != nil {
		c.Environment = len(imports.Items)+len(imports.Pairs) > 0 || imports.Kind == yaml.Scalar
	}
	section := document.Root.Get("config")
	// Until its first key has a colon, the section is text. In Pulumi.yaml, text is the older stackConfigDir.
	c.Broken = c.Broken || stack != "" && section != nil && section.Kind != yaml.Mapping && section.Kind != yaml.Null
	for _, s := range c.settingsIn(section, source, project) {
		if stack == "" {
			s.declare()
		}
		c.Settings = append(c.Settings, s)
		if c.byKey[s.Key] == nil {
			c.byKey[s.Key] = s
		}
	}
	if stack == "" {
		c.Prompts = c.settingsIn(document.Root.Get("template").Get("config"), source, project)
	}
	return c
}

func (c *Config) settingsIn(section *yaml.Node, source, project string) (settings []*Setting) {
	for _, pair := range section.Entries() {
		if written := pair.Key.Resolve().Value; pair.Value != nil {
			at := pair.Key.Span
			settings = append(settings, &Setting{
				Key: keyOf(written, project), In: c, At: model.Location{Path: c.Path, Span: at}, Value: pair.Value.Resolve(),
				written: written, verbatim: source[at.Start:at.End] == written,
			})
		}
	}
	return settings
}

// attributes are the keys with which Pulumi.yaml describes a setting.
var attributes = []string{"type", "description", "items", "default", "value", "secret"}

// declare takes the value of a key in Pulumi.yaml out of its declaration.
func (s *Setting) declare() {
	isAttribute := func(pair yaml.Pair) bool { return slices.Contains(attributes, pair.Key.Value) }
	if s.Value.Kind == yaml.Mapping && (len(s.Value.Pairs) == 0 || slices.ContainsFunc(s.Value.Entries(), isAttribute)) {
		s.declaration, s.Value = s.Value, nil
		for _, attribute := range []string{"value", "default"} {
			if value := s.declaration.Get(attribute); value != nil && value.Kind != yaml.Null {
				s.Value = value
			}
		}
	}
	// There, unlike in a stack's file, "db.size" is a path into the object "db".
	if end := strings.IndexAny(s.Name, ".["); end > 0 {
		s.Name, s.Value, s.declaration, s.verbatim = s.Name[:end], &yaml.Node{Kind: yaml.Alias}, nil, false
	}
}

// attribute returns the text of an attribute of a declaration, or "". s may be nil.
func (s *Setting) attribute(name string) string {
	if s != nil && s.declaration.Get(name) != nil {
		return s.declaration.Get(name).Value
	}
	return ""
}

func (s *Setting) isDeclaredSecret() bool { return strings.EqualFold(s.attribute("secret"), "true") }

// NameSpan returns where the key's name is written, without its namespace.
func (s *Setting) NameSpan() text.Span {
	if !s.verbatim {
		return s.At.Span
	}
	return text.Span{Start: s.At.Span.End - len(s.Name), End: s.At.Span.End}
}

// isOpen reports whether the stack may have keys that its file does not show.
func (c *Config) isOpen() bool { return c.Environment || c.Broken }

func (c *Config) location() model.Location { return model.Location{Path: c.Path, Span: c.start} }

// owner names the file in a sentence.
func (c *Config) owner() string {
	if c.Stack == "" {
		return "Pulumi.yaml"
	}
	return stackList([]*Config{c})
}
