package stack

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/catalog/knowledge"
	"github.com/infra-lsp/infra-lsp/internal/docs"
)

const (
	// secureKey makes its mapping an encrypted value, whatever type the setting has.
	secureKey = "secure"
	// olderInfix is in the keys that early versions of Pulumi wrote: provider:config:name.
	olderInfix = "config:"
)

// engineSettings are the keys that Pulumi takes for every provider. Those without a description are
// Pulumi's to write, and are not offered.
var engineSettings = []struct{ name, doc string }{
	{"version", "The version of the provider's plugin that the stack's default provider runs."},
	{"pluginDownloadURL", "The server that the provider's plugin is downloaded from."},
	{"pluginChecksums", ""},
	{"parameterization", ""},
	{"__internal", ""},
}

// scope is the keys that a mapping can have.
type scope struct {
	pkg    *catalog.Package
	owner  *catalog.Object
	keys   []*catalog.Property
	hidden []string // accepted, but not offered
	// open means that other keys may be right too.
	open bool
	// partial means that the provider may have more settings than its SDK shows.
	partial bool
}

func (s *scope) find(name string) *catalog.Property {
	if i := slices.IndexFunc(s.keys, func(p *catalog.Property) bool { return p.Wire == name }); i >= 0 {
		return s.keys[i]
	}
	return nil
}

// subject presents a key under the name that it has in a stack's file.
func (s *scope) subject(p *catalog.Property) docs.Subject {
	owner, key := *s.owner, *p
	owner.Role, key.Name = catalog.Settings, p.Wire
	return docs.Subject{Member: &owner, Property: &key}
}

// providerScope returns a provider's settings. The stack's default provider is given all the keys of
// the namespace, so its inputs count too.
func providerScope(pkg *catalog.Package) *scope {
	config := pkg.Config()
	s := &scope{pkg: pkg, owner: config, keys: slices.Clone(config.Properties), open: config.Irregular}
	if provider := pkg.Provider(); provider != nil {
		s.add(provider.Inputs.Properties...)
	}
	// A package without settings is often made of components, which read what they like.
	s.open = s.open || len(s.keys) == 0
	// Without a config module, an SDK has only the settings that are inputs of its Provider too.
	s.partial = !pkg.FromSchema && config.Location.Path == ""
	s.hidden = slices.Clone(knowledge.ProviderOf(pkg.Root).UnlistedSettings)
	for _, setting := range engineSettings {
		if setting.doc == "" {
			s.hidden = append(s.hidden, setting.name)
		} else {
			s.add(&catalog.Property{Name: setting.name, Wire: setting.name, Type: catalog.String, Doc: core.FixedDoc(setting.doc)})
		}
	}
	return s
}

func (s *scope) add(keys ...*catalog.Property) {
	for _, p := range keys {
		if s.find(p.Wire) == nil {
			s.keys = append(s.keys, p)
		}
	}
}

// reader finds the settings for the keys of one file.
type reader struct {
	File
	providers map[*catalog.Package]*scope
}

func newReader(f File) *reader { return &reader{f, map[*catalog.Package]*scope{}} }

func (r *reader) provider(pkg *catalog.Package) *scope {
	if r.providers[pkg] == nil {
		r.providers[pkg] = providerScope(pkg)
	}
	return r.providers[pkg]
}

// isSetting reports whether n stands directly under the file's "config" key.
func isSetting(n *node) bool {
	config := n.parent
	return !n.isItem && config.name == "config" && config.parent != nil && config.parent.parent == nil
}

// split takes a key of the config section apart. The namespace is "" if the key has none.
func split(key string) (namespace, name string) {
	namespace, name, ok := strings.Cut(key, ":")
	if !ok {
		return "", key
	}
	return namespace, strings.TrimPrefix(name, olderInfix)
}

// locate returns the scope of a key and its name there. The scope is nil if the key is no provider's.
func (r *reader) locate(n *node) (*scope, string) {
	if n.parent == nil || n.isItem || n.name == secureKey {
		return nil, ""
	}
	if isSetting(n) {
		k := keyOf(n.name, r.Project)
		namespace, name := k.Namespace, k.Name
		i := slices.IndexFunc(r.Packages, func(p *catalog.Package) bool { return p.Name == namespace })
		if i < 0 {
			return nil, ""
		}
		return r.provider(r.Packages[i]), name
	}
	// A union could be any of its members, so it has no scope.
	if t, pkg := r.typeOf(n.parent); t.Object() != nil {
		return &scope{pkg: pkg, owner: t.Object(), keys: t.Object().Properties, open: t.Object().Irregular}, n.name
	}
	return nil, ""
}

// typeOf returns the type of a node's value, and the provider that it is for.
func (r *reader) typeOf(n *node) (t *catalog.Type, pkg *catalog.Package) {
	var path []*node
	for ; n.parent != nil && !isSetting(n); n = n.parent {
		path = append(path, n)
	}
	s, name := r.locate(n)
	if s == nil || s.find(name) == nil {
		return catalog.Any, nil
	}
	t = s.find(name).Type
	for _, step := range slices.Backward(path) {
		t = below(t, step)
	}
	return t, s.pkg
}

// below returns the type of the value of n, which is part of a value of type t.
func below(t *catalog.Type, n *node) *catalog.Type {
	switch {
	case n.name == secureKey:
	case n.isItem && t.Kind == catalog.KindList, !n.isItem && t.Kind == catalog.KindMap:
		return t.Elem
	case !n.isItem && t.Object() != nil:
		if p := (&scope{keys: t.Object().Properties}).find(n.name); p != nil {
			return p.Type
		}
	}
	return catalog.Any
}
