package stack

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/rules"
)

// isUnsettable reports whether the read asks for a key with two colons, which no stack can have.
func (r Read) isUnsettable() bool { return strings.Contains(r.Key.Namespace+r.Key.Name, ":") }

// meant returns the key that an unsettable read is presumably for.
func (r Read) meant() Key {
	if strings.Contains(r.Key.Name, ":") {
		return keyOf(r.Key.Name, "")
	}
	namespace, _, _ := strings.Cut(r.Key.Namespace, ":")
	return Key{namespace, r.Key.Name}
}

// CheckKeys finds "namespace:key" where only a key or only a namespace belongs. That needs no stack file.
// project is the name of the program's project, or "".
func CheckKeys(m *model.Program, project string) []*Finding {
	c := &checker{Project: &Project{Name: project}}
	for _, r := range ReadsOf(m, project) {
		if !r.isUnsettable() || r.Qualified || r.Merged || m.Test {
			continue
		}
		severity, meant := finding.Warning, r.meant()
		if r.raises() {
			severity = finding.Error
		}
		if !strings.Contains(r.Key.Name, ":") {
			c.report(r.namespace.At, rules.WrongNamespace, severity, "A namespace has no colon, so nothing is ever set in %q.", r.Key.Namespace)
			continue
		}
		asked := r.Key
		if asked.Namespace == "" {
			asked.Namespace = "…"
		}
		f := c.report(r.KeyAt, rules.WrongNamespace, severity, "The namespace is put before the key, so this asks for %q, which no stack can set.", asked)
		f.relateRead(r)
		if meant.Namespace == r.Key.Namespace && r.KeyAt != r.At {
			f.Offer(fmt.Sprintf("Change to %q", meant.Name), rules.ReplaceString{At: r.KeyAt, Text: meant.Name})
		} else {
			f.Message += fmt.Sprintf(" Read %q from a Config for %q.", meant.Name, meant.Namespace)
		}
	}
	return c.found
}

// misspelledProvider returns the provider that has the setting k but for a slip in the namespace, or "".
func (c *checker) misspelledProvider(k Key) string {
	for _, pkg := range c.Packages {
		isNear := isTypo(k.Namespace, pkg.Name) || isAnagram(k.Namespace, pkg.Name)
		if isNear && !c.isSetAnywhere(Key{pkg.Name, k.Name}) && c.Program.Imports(pkg.Name) && providerScope(pkg).find(k.Name) != nil {
			return pkg.Name
		}
	}
	return ""
}

// isAnagram stands in for isTypo in names of three letters, where one other letter is often another provider.
func isAnagram(a, b string) bool {
	return a != b && len(a) == len(b) && len(a) < 4 && !strings.ContainsFunc(a, func(r rune) bool { return strings.Count(a, string(r)) != strings.Count(b, string(r)) })
}
