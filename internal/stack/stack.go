// Package stack completes, explains and checks the provider keys in Pulumi.<stack>.yaml.
//
// It reads keys and never values, so nothing that it returns can hold a secret.
package stack

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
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
