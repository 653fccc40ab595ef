// Package knowledge holds what neither an SDK nor a schema says about a provider's resources: the
// rules of the cloud behind it. It is all data, in data/PROVIDER, and each entry names its source.
// data/README.md describes the tables.
//
// A provider's tables are read when a program first uses it. Everything is safe for concurrent use.
package knowledge

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

//go:embed data/*/*.yaml data/*/*.gz
var data embed.FS

// Facts are the entries about one type of resource.
type Facts struct {
	// Type is the resource's name in the tables: its top module and its class, as in "s3.Bucket".
	Type string

	Names, Formats []At[*Spelling]
	References     []At[*Reference]
	Constraints    []At[*Constraint]
	Declarations   []At[*Declaration]
	Distinct       []At[*Distinct]
	Ranges         []At[*Range]
	Inline         []At[*Inline]
	Exclusive      []At[*Exclusive]
	Selectors      []At[*Selector]
	Documents      []At[*Document]
	Untyped        []At[*Untyped]
	Readable       []At[*Readable]
	Replacing      []At[*Replacing]
}

// At is an entry with the paths in a resource that it is about. The empty path is the resource itself.
type At[E any] struct {
	Entry E
	Paths []Path
}

// tables are the contents of one file, or of all the files of a provider.
type tables struct {
	Provider    *Provider
	Products    Products
	Sources     map[string]string
	SameModules map[string]string `yaml:"same modules"`
	Groups      map[string][]string
	Shapes      map[string]*Shape

	Names, Formats []*Spelling
	References     []*Reference
	Constraints    []*Constraint
	Declarations   []*Declaration
	Distinct       []*Distinct
	Ranges         []*Range
	Inline         []*Inline
	Exclusive      []*Exclusive
	Selectors      []*Selector
	Documents      []*Document
	Untyped        []*Untyped
	Readable       []*Readable
	Replacing      []*Replacing

	facts sync.Map // by Facts.Type
}

// providers has a loader for each folder of data.
var providers = sync.OnceValue(func() map[string]func() *tables {
	loaders := map[string]func() *tables{}
	folders, _ := data.ReadDir("data")
	for _, folder := range folders {
		loaders[folder.Name()] = sync.OnceValue(func() *tables {
			t, err := load(path.Join("data", folder.Name()))
			if err != nil {
				panic(err) // the tables are part of the binary, and a test reads them all
			}
			return t
		})
	}
	return loaders
})

// About returns what is known about a type of resource, or nil if its provider has no tables. r may be nil.
func About(r *catalog.Resource) *Facts {
	if r == nil || r.Module == nil || r.Provider {
		return nil
	}
	loader := providers()[r.Module.Package.Name]
	if loader == nil {
		return nil
	}
	t := loader()
	name := t.typeName(r)
	facts, ok := t.facts.Load(name)
	if !ok {
		facts, _ = t.facts.LoadOrStore(name, t.about(name))
	}
	return facts.(*Facts)
}

// typeName leaves out the modules below the top one, which are versions of an API.
func (t *tables) typeName(r *catalog.Resource) string {
	module, _, _ := strings.Cut(r.Module.Path, ".")
	if same, ok := t.SameModules[module]; ok {
		module = same
	}
	return strings.TrimPrefix(module+"."+r.Name, ".")
}

func (t *tables) about(name string) *Facts {
	return &Facts{
		Type:         name,
		Names:        entriesAbout(name, t.Names),
		Formats:      entriesAbout(name, t.Formats),
		References:   entriesAbout(name, t.References),
		Constraints:  entriesAbout(name, t.Constraints),
		Declarations: entriesAbout(name, t.Declarations),
		Distinct:     entriesAbout(name, t.Distinct),
		Ranges:       entriesAbout(name, t.Ranges),
		Inline:       entriesAbout(name, t.Inline),
		Exclusive:    entriesAbout(name, t.Exclusive),
		Selectors:    entriesAbout(name, t.Selectors),
		Documents:    entriesAbout(name, t.Documents),
		Untyped:      entriesAbout(name, t.Untyped),
		Readable:     entriesAbout(name, t.Readable),
		Replacing:    entriesAbout(name, t.Replacing),
	}
}

func entriesAbout[E entry](name string, entries []E) (found []At[E]) {
	for _, e := range entries {
		if paths := e.common().At.In(name); paths != nil {
			found = append(found, At[E]{e, paths})
		}
	}
	return found
}

// load reads the files of one provider.
func load(folder string) (*tables, error) {
	all := &tables{Sources: map[string]string{}, SameModules: map[string]string{}, Groups: map[string][]string{}, Shapes: map[string]*Shape{}, Products: Products{}}
	files, err := fs.Glob(data, folder+"/*.yaml")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := data.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var t tables
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		if err := decoder.Decode(&t); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		all.add(&t)
	}
	if err := all.link(folder); err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	return all, nil
}

func (t *tables) add(more *tables) {
	maps.Copy(t.Sources, more.Sources)
	maps.Copy(t.SameModules, more.SameModules)
	maps.Copy(t.Groups, more.Groups)
	maps.Copy(t.Shapes, more.Shapes)
	maps.Copy(t.Products, more.Products)
	t.Names = append(t.Names, more.Names...)
	t.Formats = append(t.Formats, more.Formats...)
	t.References = append(t.References, more.References...)
	t.Constraints = append(t.Constraints, more.Constraints...)
	t.Declarations = append(t.Declarations, more.Declarations...)
	t.Distinct = append(t.Distinct, more.Distinct...)
	t.Ranges = append(t.Ranges, more.Ranges...)
	t.Inline = append(t.Inline, more.Inline...)
	t.Exclusive = append(t.Exclusive, more.Exclusive...)
	t.Selectors = append(t.Selectors, more.Selectors...)
	t.Documents = append(t.Documents, more.Documents...)
	t.Untyped = append(t.Untyped, more.Untyped...)
	t.Readable = append(t.Readable, more.Readable...)
	t.Replacing = append(t.Replacing, more.Replacing...)
	t.Provider = cmp.Or(more.Provider, t.Provider)
}

// entries lists the entries of every table.
func (t *tables) entries() []entry {
	all := appendEntries(nil, t.Names)
	all = appendEntries(all, t.Formats)
	all = appendEntries(all, t.References)
	all = appendEntries(all, t.Constraints)
	all = appendEntries(all, t.Declarations)
	all = appendEntries(all, t.Distinct)
	all = appendEntries(all, t.Ranges)
	all = appendEntries(all, t.Inline)
	all = appendEntries(all, t.Exclusive)
	all = appendEntries(all, t.Selectors)
	all = appendEntries(all, t.Documents)
	all = appendEntries(all, t.Readable)
	all = appendEntries(all, t.Replacing)
	return appendEntries(all, t.Untyped)
}

func appendEntries[E entry](all []entry, more []E) []entry {
	for _, e := range more {
		all = append(all, e)
	}
	return all
}

// link replaces the names of groups, shapes and lists of words by what they stand for.
func (t *tables) link(folder string) error {
	for _, e := range t.entries() {
		for _, places := range append(e.otherPlaces(), &e.common().At) {
			if err := places.expand(t.Groups); err != nil {
				return err
			}
		}
	}
	for _, d := range t.Documents {
		if d.Shape = t.Shapes[d.ShapeName]; d.Shape == nil {
			return fmt.Errorf("there is no shape %q", d.ShapeName)
		}
	}
	words := map[string]*Words{}
	for _, shape := range t.Shapes {
		shape.link(func(name string) *Words {
			if words[name] == nil {
				words[name] = newWords(path.Join(folder, name+".txt.gz"))
			}
			return words[name]
		})
	}
	return nil
}
