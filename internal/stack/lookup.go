package stack

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/yaml"
)

func (p *Project) stackAt(path string) *Config {
	if i := slices.IndexFunc(p.Stacks, func(c *Config) bool { return c.Path == path }); i >= 0 {
		return p.Stacks[i]
	}
	return &Config{Broken: true}
}

// Text returns the value of a key in the stack whose file is at path, if that is plain text and no secret.
func (p *Project) Text(path, key string) (string, bool) {
	k, stack := keyOf(key, p.Name), p.stackAt(path)
	s := p.settingIn(stack, k)
	if s == nil || s.Value.Kind != yaml.Scalar || s.In != stack && stack.isOpen() || p.Manifest.byKey[k].isDeclaredSecret() {
		return "", false
	}
	return s.Value.Value, true
}

// Lacks reports whether the stack whose file is at path is sure to have no value for a key.
func (p *Project) Lacks(path, key string) bool {
	k, stack := keyOf(key, p.Name), p.stackAt(path)
	return !stack.isOpen() && p.settingIn(stack, k) == nil && !p.isScripted(k)
}
