package model

import "github.com/infra-lsp/infra-lsp/internal/catalog"

// ConfigRead is a read of a stack's configuration.
type ConfigRead struct {
	Site
	Namespace *Value // nil for the project's own
	Key       *Value
	Type      *catalog.Type // Any for an object
	Required  bool
	Secret    bool
}
