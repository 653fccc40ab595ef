package model

import "github.com/infra-lsp/infra-lsp/internal/catalog"

// ConfigRead is a read of a stack's configuration. Where code that is not evaluated gets the means to read
// a namespace, there is one whose Key is Unknown.
type ConfigRead struct {
	Site
	Namespace *Value // nil, Null or "" for the project's own
	Key       *Value
	Type      *catalog.Type // Any for an object
	Required  bool
	Secret    bool
	// KeepsSecret says that an encrypted value stays a secret, even if the read does not ask for one.
	KeepsSecret bool
	// Caught says that the program may go on if the read fails.
	Caught bool
	// Avoidable says that a run may succeed without the read although its Site is certain, as in a generator that
	// nothing is seen to exhaust.
	Avoidable bool
	// Qualified says that the text at Key.At is "namespace:key", and not the key alone.
	Qualified bool
	// Symbol is that of the Part which stands for the value in strings, or "".
	Symbol string
}
