// Package stackconfig completes, explains and checks the provider keys in Pulumi.<stack>.yaml.
//
// It reads keys and never values, so nothing that it returns can hold a secret.
package stackconfig

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

// File is a stack's configuration file in its project.
type File struct {
	Text     string
	Packages []*catalog.Package
	// Project is the name in Pulumi.yaml. That namespace is the program's, even if a provider has the name.
	Project string
	// IsRead reports whether the program itself reads a key from a provider's namespace. It is asked
	// only about keys that the provider lacks.
	IsRead func(namespace, name string) bool
	// Strict reports every key that is not in sight, also where an SDK may not show all of its settings.
	Strict bool
}

// Tree returns a stack's file as a module without statements, which has its comments and its syntax
// error, if any. That is all that positions, edits and ignore comments need of a file.
func Tree(text string) *syntax.Module {
	tree, document := syntax.Parse(""), yaml.Parse(text)
	tree.Source, tree.Comments = text, document.Comments
	if e := document.Error; e != nil {
		tree.Errors = []syntax.Error{{Message: e.Message}}
		tree.Errors[0].Start, tree.Errors[0].End = e.Offset, e.Offset
	}
	return tree
}
