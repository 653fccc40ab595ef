package catalog

import "strings"

// Catalog is the providers that one environment holds.
type Catalog interface {
	// Package returns the provider with this top-level import name, such as "pulumi_x", or nil.
	// It is cheap for a name that is no provider, and reads none of a provider's modules.
	Package(importName string) *Package
	// Packages returns every provider, by name.
	Packages() []*Package
}

// Package is one version of one provider.
type Package struct {
	Name    string // the provider's own name
	Import  string // the top-level Python package
	Version string
	Path    string // the SDK's folder, or the schema's file
	// FromSchema marks a package with no SDK behind it, whose Python names are computed.
	FromSchema bool
	Schema     string // the schema file that adds to an SDK, or empty
	Root       *Module
	// Config returns the provider's settings; Wire is the name in a stack's configuration file.
	Config func() *Object
}

// Module is an importable part of a package: a sub-package, or one of its files.
type Module struct {
	Decl
	Package *Package
	Path    string // dotted, below the package; empty for the root
	Members
}

// Members is how a reader supplies a module's contents.
type Members interface {
	// Lookup returns what "from module import name" would, or nil when there is no such name.
	Lookup(name string) Member
	// Entries lists the public names, sorted, without loading their members.
	Entries() []Entry
}

// Submodule returns the module that the import path "m.name" names, or nil. It differs from Lookup
// where a class or function hides the file that defines it, as in "from m.Pod import Pod".
func (m *Module) Submodule(name string) *Module {
	if files, ok := m.Members.(interface{ FindSubmodule(string) *Module }); ok {
		return files.FindSubmodule(name)
	}
	sub, _ := m.Lookup(name).(*Module)
	return sub
}

// Kind tells what Lookup would load, where the reader knows that for less than loading costs.
// Otherwise it returns OpaqueEntry.
func (m *Module) Kind(name string) EntryKind {
	if kinds, ok := m.Members.(interface{ FindKind(string) EntryKind }); ok {
		return kinds.FindKind(name)
	}
	return OpaqueEntry
}

// Entry is a name in a module.
type Entry struct {
	Name string
	Kind EntryKind
}

// EntryKind is the kind of Member that an Entry would load.
type EntryKind uint8

// The kinds of Entry.
const (
	ModuleEntry EntryKind = iota
	ResourceEntry
	FunctionEntry
	InputEntry // an Args class
	OutputEntry
	EnumEntry
	TypedDictEntry
	OpaqueEntry
)

// TypeKind returns the kind of the type that an entry of kind k names, or KindAny if it names none.
func (k EntryKind) TypeKind() Kind {
	switch k {
	case InputEntry, OutputEntry:
		return KindObject
	case EnumEntry:
		return KindEnum
	case ResourceEntry:
		return KindResource
	}
	return KindAny
}

// PackageOf returns the package that m belongs to, or nil.
func PackageOf(m Member) *Package {
	if module, ok := m.(*Module); ok {
		return module.Package
	}
	if module := m.Declared().Module; module != nil {
		return module.Package
	}
	return nil
}

// QualifiedName returns a member's dotted name, starting with the provider's.
func QualifiedName(m Member) string {
	module, name := m.Declared().Module, m.Declared().Name
	if own, ok := m.(*Module); ok {
		module, name = own, ""
	}
	parts := []string{module.Package.Name}
	for _, part := range []string{module.Path, name} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ".")
}

// Doc is documentation that stays in its source until someone asks for it. The zero value is empty.
type Doc struct {
	Source     DocSource
	Start, End int32
}

// DocSource turns a range of a file into text.
type DocSource interface {
	// DocText returns the Markdown in the range, unescaped and dedented but otherwise as the provider
	// wrote it. It returns "" if the file has changed since it was scanned.
	DocText(start, end int) string
}

// PropertyDocs returns the documentation of each property of o. It costs little more than that of one,
// if their source has the method DocTexts.
func PropertyDocs(o *Object) []string {
	docs := make([]Doc, len(o.Properties))
	var source DocSource
	shared := true
	for i, p := range o.Properties {
		if docs[i] = p.Doc; p.Doc.Source != nil {
			shared = shared && (source == nil || source == p.Doc.Source)
			source = p.Doc.Source
		}
	}
	if batch, ok := source.(interface{ DocTexts([]Doc) []string }); ok && shared {
		return batch.DocTexts(docs)
	}
	texts := make([]string, len(docs))
	for i, d := range docs {
		texts[i] = d.Text()
	}
	return texts
}

// Text returns the documentation as the provider wrote it.
func (d Doc) Text() string {
	if d.Source == nil {
		return ""
	}
	return d.Source.DocText(int(d.Start), int(d.End))
}
