package imports

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
)

// SDKHost is a Host that can tell a generated SDK among the repository's own packages.
type SDKHost interface {
	// SDKAt returns the SDK whose top-level package is the folder, or nil.
	SDKAt(dir string) *catalog.Package
}

// SDK returns the SDK that m is, as gen.pulumi_crds may be, or nil for a module of the program's own.
func (r *Resolver) SDK(m Module) *catalog.Package {
	if r.sdks == nil || !IsInit(m.File) {
		return nil
	}
	return r.nested.Get(m.Path, func() *catalog.Package { return r.sdks.SDKAt(m.Path) })
}

// NestedSDK returns the SDK that an import in the file from reaches through the repository's folders, or nil.
func (r *Resolver) NestedSDK(from string, i index.Import) *catalog.Package {
	_, sdk := r.follow(from, i)
	return sdk
}

// follow returns the files that an import can run, outer packages first, and the SDK that it ends in.
func (r *Resolver) follow(from string, i index.Import) (files []string, sdk *catalog.Package) {
	path := i.Module
	if i.Name != "" && i.Name != "*" {
		path = append(slices.Clip(path), i.Name)
	}
	var starts []Module
	if i.Level > 0 {
		starts = []Module{r.Relative(from, i.Level)}
	} else {
		starts, path = r.Top(from, path).Modules, path[1:]
	}
	for _, m := range starts {
		for depth := 0; ; depth++ {
			if pkg := r.SDK(m); pkg != nil {
				sdk = pkg
				break
			}
			if m.File != "" && m.File != from {
				files = append(files, m.File)
			}
			if depth == len(path) || !m.IsPackage() {
				break
			}
			m = r.Submodule(m, path[depth])
		}
	}
	return files, sdk
}
