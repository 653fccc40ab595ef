package docs

import (
	"fmt"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog/core"
	"github.com/infra-lsp/infra-lsp/internal/doctext"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// The pages of what is in no provider's catalog.

// ProsePage returns a page that has a title, which is Python, and a text in Markdown.
func ProsePage(name, kind, title, markdown string) *Page {
	prose := append(doctext.Doc{doctext.Source("python", title)}, doctext.Clean(markdown)...)
	return &Page{Name: name, Kind: kind, Documentation: prose.Markdown(), prose: prose}
}

// LookupOptions returns the page of pulumi.ResourceOptions, or of the option that path names.
func LookupOptions(path []string, depth int, o Options) (*Page, error) {
	subject, name := Subject{Member: core.ResourceOptions()}, "pulumi.ResourceOptions"
	for _, part := range path {
		next, spelled, _ := step(subject, part)
		if next.Member == nil {
			return nil, fmt.Errorf("%s has no %q", name, part)
		}
		subject, name = next, name+"."+spelled
	}
	o.SnakeKeys = true
	return pageOf(subject, name, depth, o), nil
}

// NoMember returns the error for a name that is not among the members of a page.
func NoMember(page *Page, name string) error {
	var names, near []string
	for _, m := range page.Members {
		names = append(names, m.Name)
	}
	owner := strings.TrimPrefix(strings.TrimPrefix(page.Name, "pulumi"), ".")
	if meant := core.Meant(owner, name); meant != "" {
		near = append(near, page.Name+"."+meant)
	}
	for _, other := range suggest.Nearest(name, names, MaxNear) {
		near = append(near, page.Name+"."+other)
	}
	return notFound(fmt.Sprintf("%s has no %q", page.Name, name), near)
}
