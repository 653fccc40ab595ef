package workspace

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/schema"
	"github.com/infra-lsp/infra-lsp/internal/filestate"
	"github.com/infra-lsp/infra-lsp/internal/memo"
	"github.com/infra-lsp/infra-lsp/internal/project"
)

// library finds the providers of a Pulumi YAML program: in the schemas that the settings name, in Pulumi's cache, or
// in the installed SDKs. Snapshots share it for as long as those stay the same.
type library struct {
	sources
	cache    *schemaCache
	packages memo.Map[*schema.Schema, *catalog.Package]
}

type sources struct {
	named  []*schema.Schema
	cached []cachedSchema
	sdks   catalog.Catalog
	pins   map[string]project.PackagePin
}

type cachedSchema struct {
	project.CachedSchema
	info    fs.FileInfo
	settled bool
}

func (a sources) equal(b sources) bool {
	return a.sdks == b.sdks && slices.Equal(a.named, b.named) && maps.Equal(a.pins, b.pins) && slices.EqualFunc(a.cached, b.cached, cachedSchema.equal)
}

func (a cachedSchema) equal(b cachedSchema) bool {
	return a.Path == b.Path && a.settled == b.settled && filestate.Unchanged(a.info, b.info)
}

func (s *Snapshot) cachedSchemas() []cachedSchema {
	return s.cached.Get(func() (found []cachedSchema) {
		for _, c := range s.finder.CachedSchemas() {
			info := s.disk.stat(c.Path).info
			found = append(found, cachedSchema{c, info, filestate.Settled(info)})
		}
		return found
	})
}

func (s *Snapshot) libraryOf(p *project.Project, program *project.Program) *library {
	now := sources{cached: s.cachedSchemas(), sdks: s.SDKs(p), pins: s.finder.PackagePins(program)}
	for _, file := range p.Schemas() {
		if l := s.loadSchema(file.Path, true); l.wait() == nil {
			now.named = append(now.named, l.schema)
		}
	}
	if known, ok := s.workspace.libraries.Load(program.File); ok && known.(*library).equal(now) {
		return known.(*library)
	}
	l := &library{sources: now, cache: &s.workspace.schemas}
	s.workspace.libraries.Store(program.File, l)
	return l
}

// find returns a provider in a version, or in the one that the project pins for "". Without one, it says why.
func (l *library) find(name, version string) (*catalog.Package, string) {
	pin := l.pins[name]
	version = strings.TrimPrefix(cmp.Or(version, pin.Version), "v")
	var others []string
	fits := func(own string) bool {
		others = append(others, own)
		return version == "" || own == "" || own == version
	}
	for _, s := range l.named {
		if s.Name == name && fits(s.Version) {
			return l.packageOf(s), ""
		}
	}
	damage := ""
	for _, c := range l.cached {
		if pin.Plugin == "" && (c.Plugin != name || !fits(c.Version)) || pin.Plugin != "" && c.Plugin != pin.Plugin {
			continue
		}
		load := l.cache.load(c.Path, c.info, true)
		if err := load.wait(); err != nil {
			damage = fmt.Sprintf(" Delete the damaged file in Pulumi's cache first: %v.", err)
		} else if load.schema.Name == name && (pin.Plugin == "" || fits(load.schema.Version)) {
			return l.packageOf(load.schema), ""
		}
	}
	if sdk := l.sdk(name); sdk != nil && fits(sdk.Version) && sdk.Registry() != nil {
		return sdk, ""
	}
	return nil, whyNoSchema(name, version, others) + damage
}

func whyNoSchema(name, version string, others []string) string {
	wanted, only := strings.TrimSuffix(name+"@"+version, "@"), ""
	if others = slices.DeleteFunc(slices.Compact(others), func(other string) bool { return other == version || other == "" }); version != "" && len(others) > 0 {
		only = ", only of version " + strings.Join(others, " and ")
	}
	return fmt.Sprintf("There is no schema of %s%s, so its resources and functions are not checked. `pulumi preview` fetches it. "+
		"Or run `pulumi package get-schema %s > %s.json`, and pass that file as --schema or in the setting \"schemas\".", wanted, only, wanted, name)
}

func (l *library) packageOf(s *schema.Schema) *catalog.Package {
	return l.packages.Get(s, func() *catalog.Package { return s.Package(l) })
}

func (l *library) sdk(name string) *catalog.Package {
	if p := l.sdks.Package(importOf(name)); p != nil && p.Name == name {
		return p
	}
	all := l.sdks.Packages()
	if i := slices.IndexFunc(all, func(p *catalog.Package) bool { return p.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// importOf returns the usual name of a provider's SDK.
func importOf(name string) string { return project.SDKPrefix + strings.ReplaceAll(name, "-", "_") }

// names lists the providers that find may know, and opens none.
func (l *library) names() []string {
	names := slices.Collect(maps.Keys(l.pins))
	for _, s := range l.named {
		names = append(names, s.Name)
	}
	for _, c := range l.cached {
		names = append(names, c.Plugin)
	}
	for _, p := range l.sdks.Packages() {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Package implements catalog.Catalog, for the types that one schema takes from another.
func (l *library) Package(importName string) *catalog.Package {
	for _, name := range l.names() {
		if importOf(name) == importName {
			p, _ := l.find(name, "")
			return p
		}
	}
	return nil
}

// Packages implements catalog.Catalog. It lists none, since that would open each schema in the cache.
func (l *library) Packages() []*catalog.Package { return nil }

// cachedForSDKs returns the schemas in Pulumi's cache that have the very versions of a project's SDKs. None is read yet.
func (s *Snapshot) cachedForSDKs(p *project.Project) []*schema.Schema {
	if len(s.cachedSchemas()) == 0 {
		return nil
	}
	return s.cachedByProject.Get(p, func() (found []*schema.Schema) {
		for _, sdk := range s.SDKs(p).Packages() {
			i := slices.IndexFunc(s.cachedSchemas(), func(c cachedSchema) bool { return c.Plugin == sdk.Name && c.Version == sdk.Version && c.Version != "" })
			if i >= 0 {
				found = append(found, s.workspace.schemas.forSDK(sdk, s.cachedSchemas()[i]))
			}
		}
		return found
	})
}

type sdkSchema struct {
	file   cachedSchema
	schema *schema.Schema
}

// forSDK returns the same schema for as long as its file stays the same.
func (c *schemaCache) forSDK(sdk *catalog.Package, file cachedSchema) *schema.Schema {
	key := [2]string{sdk.Import, file.Path}
	if known, ok := c.ofSDKs.Load(key); ok && known.(sdkSchema).file.equal(file) {
		return known.(sdkSchema).schema
	}
	s := schema.For(sdk, file.Path)
	c.ofSDKs.Store(key, sdkSchema{file, s})
	return s
}

func (s *Snapshot) hasSchemas(p *project.Project) bool {
	return len(p.Schemas()) > 0 || len(s.cachedForSDKs(p)) > 0
}
