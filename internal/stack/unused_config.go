package stack

import (
	"fmt"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// checkUnused finds the keys that nothing reads. A namespace that the program does not know may be that of a
// provider which a component uses, or of a tool.
func (c *checker) checkUnused() {
	if c.Program == nil {
		return
	}
	for _, file := range c.deployed() {
		for _, s := range file.Settings {
			if file.Broken || c.explained[s.Key] || file != c.Manifest && c.Manifest.byKey[s.Key] != nil {
				continue
			}
			if s.Namespace == c.Name || slices.ContainsFunc(c.Reads(), func(r Read) bool { return r.Key.Namespace == s.Namespace }) {
				if c.Program.Library() == nil && c.isUnread(s.Key) {
					c.reportUnused(s)
				}
			} else if provider := c.misspelledProvider(s.Key); provider != "" && c.isUnread(s.Key) {
				meant := Key{provider, s.Name}.String()
				f := c.report(s.At, rules.WrongNamespace, finding.Warning, "Nothing reads %q. Did you mean %q?", s.written, meant)
				if s.verbatim {
					f.Offer(fmt.Sprintf("Change to %q", meant), rules.ReplaceString{At: s.At, Text: meant})
				}
			}
		}
	}
}

// reportUnused suggests the provider for a key such as "region", which "pulumi config set" puts in the project's namespace.
func (c *checker) reportUnused(s *Setting) {
	f := c.report(s.At, rules.UnusedConfig, finding.Information, "The program does not read %q.", s.written)
	for _, pkg := range c.Packages {
		meant := Key{pkg.Name, s.Name}
		if s.Namespace == c.Name && s.In.byKey[meant] == nil && c.Program.Imports(pkg.Name) && providerScope(pkg).find(s.Name) != nil {
			if f.Message += fmt.Sprintf(" Did you mean %q?", meant); s.verbatim && s.In != c.Manifest {
				f.Offer(fmt.Sprintf("Change to %q", meant), rules.ReplaceString{At: s.At, Text: meant.String()})
			}
			return
		}
	}
}
