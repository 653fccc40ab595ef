// Package sdk reads the catalog from generated Python SDKs, without running them.
//
// Nothing is read before it is asked for, in three steps. A file's head gives the names that it
// exports. Its outline gives the place of each top-level statement, and is found without tokenizing
// the bodies. Only the class or function that someone wants is then tokenized, and matched against
// the forms that Pulumi's generator writes. What matches none of them is Irregular or Opaque.
//
// No file stays in memory or open. Names are copied out of the text, and documentation is
// a range that is read again on demand.
package sdk

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/memo"
)

// Catalog is the SDKs on one search path. It never forgets what it has read: open another when it
// is Stale.
type Catalog struct {
	folders []*folder
	readers memo.Map[string, *reader]
	watcher watcher
}

// Open returns the catalog of the SDKs in these folders, which are searched in order as sys.path
// is. It reads nothing yet, and a folder need not exist.
func Open(searchPath []string) *Catalog {
	c := &Catalog{}
	for _, dir := range searchPath {
		c.folders = append(c.folders, &folder{dir: dir})
	}
	return c
}

// Package implements catalog.Catalog.
func (c *Catalog) Package(importName string) *catalog.Package {
	if r := c.reader(importName); r != nil {
		r.watch()
		return &r.Package
	}
	return nil
}

// Packages implements catalog.Catalog.
func (c *Catalog) Packages() []*catalog.Package {
	names := map[string]bool{}
	for _, f := range c.folders {
		for name := range f.list().dirs {
			if isIdentifier(name) && IsSDK(filepath.Join(f.dir, name)) {
				names[name] = true
			}
		}
	}
	var packages []*catalog.Package
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if r := c.reader(name); r != nil {
			packages = append(packages, &r.Package)
		}
	}
	slices.SortStableFunc(packages, func(a, b *catalog.Package) int { return strings.Compare(a.Name, b.Name) })
	return packages
}

// Stale reports whether an SDK was installed, removed or changed since it was read. It costs one
// stat for each folder of the search path and three for each SDK in use.
func (c *Catalog) Stale() bool {
	return slices.ContainsFunc(c.folders, (*folder).changed) || c.watcher.changed()
}

func (c *Catalog) reader(importName string) *reader {
	if c == nil || !isIdentifier(importName) {
		return nil
	}
	// A name is a slice of the program's text, and would keep each version of it that was typed.
	if !slices.ContainsFunc(c.folders, func(f *folder) bool { return f.list().dirs[importName] }) {
		return nil
	}
	name := strings.Clone(importName)
	return c.readers.Get(name, func() *reader { return c.search(name) })
}

// search finds what Python would import by this name, and returns nil unless that is an SDK.
func (c *Catalog) search(importName string) *reader {
	for _, f := range c.folders {
		names := f.list()
		if names.dirs[importName] {
			dir := filepath.Join(f.dir, importName)
			manifest, initFile := signAt(dir, manifestName), signAt(dir, initName)
			if IsSDK(dir) {
				return c.install(f, importName, manifest, initFile)
			}
			c.watcher.add(manifest, initFile)
			if initFile.info != nil {
				return nil
			}
		}
		if names.modules[importName] {
			return nil
		}
	}
	return nil
}

// install returns the reader of the SDK in a folder.
func (c *Catalog) install(home *folder, importName string, signs ...sign) *reader {
	dir := filepath.Join(home.dir, importName)
	r := newReader(os.DirFS(dir), dir, importName, readManifest(os.DirFS(dir)))
	r.others, r.watcher, r.installed = c, &c.watcher, true
	folders := []*folder{home}
	if r.Version == "" {
		// An editable install has its metadata elsewhere.
		folders = append(folders, c.folders...)
	}
	for _, f := range folders {
		if info := findDistribution(os.DirFS(f.dir), f.list(), &r.Package); info != "" {
			r.Version = distributionVersion(info)
			// Installers write this file last, so it tells when a half-done install is complete.
			signs = append(signs, signAt(f.dir, info, "RECORD"))
			break
		}
	}
	r.watch = sync.OnceFunc(func() { c.watcher.add(signs...) })
	return r
}
