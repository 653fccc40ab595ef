package ide

import (
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/docs"
	"github.com/infra-lsp/infra-lsp/internal/yamlprogram"
)

// tokens lists those of resources or of functions, each after a prefix. Until its package is typed, they are the packages,
// and the tokens of those that the program uses already.
func (c *Cursor) tokens(r role, prefix string) candidates.Result {
	kind := map[role]catalog.EntryKind{resourceToken: catalog.ResourceEntry, functionToken: catalog.FunctionEntry}[r]
	typed := c.Text[c.Node.Span.Start+len(prefix) : c.Offset]
	name, rest, hasPackage := strings.Cut(typed, ":")
	var listed []candidates.Candidate
	if !hasPackage {
		listed = c.packages(prefix)
		for _, pkg := range c.UsedPackages() {
			if typed != "" {
				listed = append(listed, tokensOf(pkg, kind, prefix, "")...)
			}
		}
	} else if pkg, _ := c.Package(name, c.VersionOf(name)); pkg != nil {
		listed = tokensOf(pkg, kind, prefix, rest)
	}
	if kind == catalog.ResourceEntry && (!hasPackage || name == yamlprogram.ReservedName) {
		own := yamlprogram.StackReference
		listed = append(listed, candidates.Candidate{Priority: 1, Item: candidates.Item{Label: own.Token, Kind: candidates.Resource, Describe: describer(docs.Subject{Member: own})}})
		for _, name := range c.Packages() {
			listed = append(listed, candidates.Candidate{Priority: 2, Item: candidates.Item{Label: catalog.ProviderPrefix + name, Kind: candidates.Resource}})
		}
	}
	result := c.Rank(c.Node.Span, listed)
	result.Incomplete = true // Each colon brings other candidates.
	return result
}

func (c *Cursor) packages(prefix string) (listed []candidates.Candidate) {
	for _, name := range c.Packages() {
		listed = append(listed, candidates.Candidate{Item: candidates.Item{Label: prefix + name + ":", Kind: candidates.Module, Detail: "provider"}})
	}
	return listed
}

// tokensOf lists the tokens of a package in their short form, unless typed, which follows its name, shows another.
func tokensOf(pkg *catalog.Package, kind catalog.EntryKind, prefix, typed string) (listed []candidates.Candidate) {
	module, _, hasModule := strings.Cut(typed, ":")
	if !hasModule {
		module = "index"
	}
	for _, token := range pkg.Registry().Tokens(kind, module) {
		c := candidates.Candidate{Priority: 1, Item: candidates.Item{Label: catalog.ShortToken(token), Kind: candidates.Resource}}
		switch {
		case strings.Contains(typed, "/"):
			c.Label = token
		case !strings.HasPrefix(typed, "ind"):
			c.Label = strings.Replace(c.Label, ":index:", ":", 1)
		}
		if c.Label, c.Alias = prefix+c.Label, token[strings.LastIndexByte(token, ':')+1:]; c.Alias == "" {
			c.Kind = candidates.Module
		} else if kind == catalog.FunctionEntry {
			c.Kind = candidates.Function
		}
		c.Describe = func(plain bool) string {
			m, _ := pkg.Registry().Find(kind, token)
			return describer(docs.Subject{Member: m})(plain)
		}
		listed = append(listed, c)
	}
	return listed
}
