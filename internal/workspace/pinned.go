package workspace

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
)

// With returns a new snapshot in which every project has pkg in place of the version that it has installed, if any.
func (s *Snapshot) With(pkg *catalog.Package) *Snapshot {
	in := s.inputs
	in.pinned = pkg
	return newSnapshot(in)
}

// withPinned returns c with the snapshot's pinned package, if there is one.
func (s *Snapshot) withPinned(c catalog.Catalog) catalog.Catalog {
	if s.pinned == nil {
		return c
	}
	return pinnedCatalog{c, s.pinned}
}

type pinnedCatalog struct {
	catalog.Catalog
	pinned *catalog.Package
}

func (c pinnedCatalog) Package(importName string) *catalog.Package {
	if importName == c.pinned.Import {
		return c.pinned
	}
	return c.Catalog.Package(importName)
}

func (c pinnedCatalog) Packages() []*catalog.Package {
	packages := slices.DeleteFunc(slices.Clone(c.Catalog.Packages()), func(p *catalog.Package) bool { return p.Import == c.pinned.Import })
	at, _ := slices.BinarySearchFunc(packages, c.pinned, func(a, b *catalog.Package) int { return strings.Compare(a.Name, b.Name) })
	return slices.Insert(packages, at, c.pinned)
}
