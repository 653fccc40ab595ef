// Package schema reads the catalog from Pulumi package schemas, the JSON files that SDKs are
// generated from.
//
// Read decodes and checks a file in one pass, so that whatever is wrong with it is said at once. Open only
// notes where each token is, and decodes a resource or a function when it is asked for. Either way, members are
// built on demand, and documentation stays in the file until then.
package schema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// Schema is one checked schema file. It is immutable, and any number of catalogs may share it.
type Schema struct {
	Name    string // the provider's
	Import  string // the top-level Python package of its SDK
	Version string // empty when the file states none
	Path    string

	spec *packageSpec
	docs *source
	root *folder
	// index stands in for the fields above in a schema that is decoded in parts. It gives nil if the file cannot be read.
	index func() *index
}

// Load returns the package that a schema file describes. Types of other providers are looked up in
// others, and are Any if that is nil or lacks them. An error names the file and the cause.
func Load(path string, others catalog.Catalog) (*catalog.Package, error) {
	s, err := Read(path)
	if err != nil {
		return nil, err
	}
	return s.Package(others), nil
}

// Read decodes and checks a schema file. An error names the file and the cause.
func Read(path string) (*Schema, error) {
	text, docs, err := readSource(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s, err := parse(text, docs)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	s.Path = path
	return s, nil
}

func parse(text []byte, docs *source) (*Schema, error) {
	spec, err := decode(text)
	if err != nil {
		return nil, err
	}
	s, err := spec.identify()
	if err != nil {
		return nil, err
	}
	if spec.Provider == nil {
		spec.Provider = &resourceSpec{}
	}
	if err := spec.link(); err != nil {
		return nil, err
	}
	if s.root, err = spec.layOut(); err != nil {
		return nil, err
	}
	s.spec, s.docs = spec, docs
	return s, nil
}

// identify returns a Schema with the names and the version that spec states.
func (spec *packageSpec) identify() (*Schema, error) {
	if spec.Name == "" {
		return nil, errors.New(`not a Pulumi package schema: it has no "name"`)
	}
	if spec.Resources == nil && spec.Functions == nil && spec.Types == nil && spec.Provider == nil {
		return nil, errors.New(`not a Pulumi package schema: it has no "resources", "functions", "types" or "provider"`)
	}
	s := &Schema{Name: spec.Name, Import: spec.Language.Python.PackageName}
	s.Version = strings.TrimPrefix(spec.Version, "v")
	if s.Import == "" {
		s.Import = defaultImport(s.Name)
	}
	if !syntax.IsIdentifier(s.Import) {
		return nil, fmt.Errorf("the package would be imported as %q, which is no Python name", s.Import)
	}
	return s, nil
}
