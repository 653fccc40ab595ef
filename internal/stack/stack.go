// Package stack knows the configuration of a project, in Pulumi.<stack>.yaml and Pulumi.yaml. A File has the keys of
// providers. A Project joins all keys with the reads of a program in any language.
//
// Only Describe shows values, and none that is secret.
package stack

import (
	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// File is a stack's configuration file in its project.
type File struct {
	Text string
	// IsManifest marks Pulumi.yaml, which has each value inside a declaration.
	IsManifest bool
	Packages   []*catalog.Package
	// Project is the name in Pulumi.yaml. That namespace is the program's, even if a provider has the name.
	Project string
	// IsRead reports whether the program itself reads a key from a provider's namespace. It is asked
	// only about keys that the provider lacks.
	IsRead func(namespace, name string) bool
	// Rejects reports whether a deployment fails on a key that a provider lacks, whoever else reads it. It may be nil.
	Rejects func(*catalog.Package) bool
	// OwnKeys lists the keys to offer besides those of providers. It may be nil.
	OwnKeys func() []candidates.Item
	// Strict reports every key that is not in sight, also where an SDK may not show all of its settings.
	Strict bool
}
