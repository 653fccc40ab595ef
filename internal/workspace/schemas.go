package workspace

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/catalog/schema"
	"github.com/infra-lsp/infra-lsp/internal/project"
)

// schemaSet is a project's schemas, as far as they have been read.
type schemaSet struct {
	catalog  catalog.Catalog
	reports  []SchemaUse
	problems []project.Problem
	pending  bool
}

func (s *Snapshot) schemasOf(p *project.Project) *schemaSet {
	return s.schemaSets.Get(p, func() *schemaSet {
		set := s.gatherSchemas(p, false)
		if set.pending {
			set.catalog = partialCatalog{set.catalog, sync.OnceValue(func() catalog.Catalog { return s.gatherSchemas(p, true).catalog })}
		}
		return set
	})
}

func (s *Snapshot) gatherSchemas(p *project.Project, wait bool) *schemaSet {
	cache, sdks := &s.workspace.schemas, s.SDKs(p)
	loads := make([]*schemaLoad, len(p.Schemas()))
	for i, file := range p.Schemas() {
		loads[i] = s.loadSchema(file.Path, p.Program.IsYAML())
	}
	set := &schemaSet{}
	var schemas []*schema.Schema
	for i, file := range p.Schemas() {
		l := loads[i]
		if !l.settled || !l.isDone() && cache.inBackground(l) {
			s.disk.addCheck(func() bool { return false }) // It is going to be read, or read again.
		}
		if !wait && cache.inBackground(l) && !l.isDone() {
			set.pending, set.reports = true, append(set.reports, SchemaUse{Path: file.Path, Use: "is being read"})
			continue
		}
		if <-l.done; set.admit(file, l, schemas, sdks) {
			schemas = append(schemas, l.schema)
		}
	}
	for _, cached := range s.cachedForSDKs(p) {
		if !set.pending && !slices.ContainsFunc(schemas, func(other *schema.Schema) bool { return other.Import == cached.Import }) {
			schemas, set.reports = append(schemas, cached), append(set.reports, SchemaUse{cached.Name, cached.Version, cached.Path, "adds to " + cached.Import})
		}
	}
	set.catalog = cache.join(catalogKey(p.Environment().SearchPath), sdks, schemas)
	return set
}

func (s *Snapshot) loadSchema(path string, inParts bool) *schemaLoad {
	return s.schemaLoads.Get(schemaKey{path, inParts}, func() *schemaLoad { return s.workspace.schemas.load(path, s.disk.stat(path).info, inParts) })
}

// admit reports on a schema that has been read, and whether it is to be used after the earlier ones.
func (set *schemaSet) admit(file project.SchemaFile, l *schemaLoad, earlier []*schema.Schema, sdks catalog.Catalog) bool {
	report := SchemaUse{Path: file.Path, Use: "is not used"}
	defer func() { set.reports = append(set.reports, report) }()
	fault := func(fatal bool, message string) {
		set.problems = append(set.problems, project.Problem{Path: file.Path, Message: message, Fatal: fatal})
	}
	if l.err != nil {
		fault(!file.Found, strings.TrimPrefix(l.err.Error(), file.Path+": "))
		return false
	}
	report.Name, report.Version = l.schema.Name, l.schema.Version
	if i := slices.IndexFunc(earlier, func(other *schema.Schema) bool { return other.Import == l.schema.Import }); i >= 0 {
		if !file.Found {
			fault(false, fmt.Sprintf("is not used, since %s is a schema of %s too", earlier[i].Path, l.schema.Name))
		}
		return false
	}
	report.Use = "stands in for " + l.schema.Import
	if sdk := sdks.Package(l.schema.Import); sdk != nil {
		report.Use = "adds to " + sdk.Import
		if mismatch := l.schema.Mismatch(sdk); mismatch != "" {
			fault(false, mismatch)
		}
	}
	return true
}

// partialCatalog is a catalog that waits for its schemas only where it has no other answer.
type partialCatalog struct {
	catalog.Catalog
	complete func() catalog.Catalog
}

func (c partialCatalog) Package(importName string) *catalog.Package {
	if p := c.Catalog.Package(importName); p != nil || !project.IsSDKName(importName) {
		return p
	}
	return c.complete().Package(importName)
}

// SchemaProblems returns what is wrong with a project's schemas. None of it bears on a rewrite.
func (s *Snapshot) SchemaProblems(p *project.Project) []project.Problem {
	if len(p.Schemas()) == 0 {
		return nil
	}
	return s.schemasOf(p).problems
}

// SchemaUse is a schema file of a project, and what is made of it.
type SchemaUse struct {
	Name    string `json:"name"` // empty, like Version, unless the file could be read
	Version string `json:"version"`
	Path    string `json:"path"`
	Use     string `json:"use"` // such as "adds to pulumi_x"
}

// SchemaUses returns the schemas of a project.
func (s *Snapshot) SchemaUses(p *project.Project) []SchemaUse {
	if !s.hasSchemas(p) {
		return nil
	}
	return s.schemasOf(p).reports
}
