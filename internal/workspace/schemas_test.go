package workspace

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// withSchema returns a workspace that has the current SDKs and a schema of acme.
func withSchema(t *testing.T, text string) (w *Workspace, path string) {
	path = filepath.Join(t.TempDir(), "acme.json")
	saveSchema(t, path, text)
	flags := project.Settings{Schemas: []string{path}, SitePackages: []string{testenv.SitePackages(t, "current")}}
	return New(Options{Dir: filepath.Dir(path), Flags: flags}), path
}

func saveSchema(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func catalogNow(w *Workspace) catalog.Catalog {
	s := w.Snapshot(context.Background())
	return s.Catalog(s.Project("."))
}

func useNow(w *Workspace) string {
	s := w.Snapshot(context.Background())
	return s.SchemaUses(s.Project("."))[0].Use
}

func TestChangedSchemaIsNoticed(t *testing.T) {
	w, path := withSchema(t, `{"name": "acme", "version": "1.0.0", "types": {}}`)
	if p := catalogNow(w).Package("pulumi_acme"); p == nil || p.Version != "1.0.0" {
		t.Fatalf("got %+v", p)
	}
	saveSchema(t, path, `{"name": "acme", "vers`)
	s := w.Snapshot(context.Background())
	if problems := s.SchemaProblems(s.Project(".")); len(problems) != 1 || catalogNow(w).Package("pulumi_acme") != nil {
		t.Errorf("a schema that is cut short has the problems %v", problems)
	}
	saveSchema(t, path, `{"name": "acme", "version": "1.10.0", "types": {}}`)
	if p := catalogNow(w).Package("pulumi_acme"); p == nil || p.Version != "1.10.0" {
		t.Errorf("got %+v", p)
	}
}

func TestLargeSchemaHoldsUpOnlyItsOwnPackage(t *testing.T) {
	w, path := withSchema(t, `{"name": "acme", "types": {}}`+strings.Repeat(" ", smallSchema))
	loaded := make(chan struct{}, 1)
	w.LoadSchemasInBackground(func() { loaded <- struct{}{} })
	// A reading that has begun and goes no further stands for a slow one.
	info, _ := os.Stat(path)
	slow := &schemaLoad{info: info, settled: true, done: make(chan struct{})}
	w.schemas.loads, w.schemas.ready = map[schemaKey]*schemaLoad{{path: path}: slow}, map[schemaKey]*schemaLoad{}

	c := catalogNow(w)
	if c.Package("pulumi_tls") == nil || c.Package("json") != nil || useNow(w) != "is being read" {
		t.Error("the SDKs do not answer while the schema is read")
	}
	go w.schemas.read(schemaKey{path: path}, slow)
	if c.Package("pulumi_acme") == nil {
		t.Error("the schema's package was taken to be missing")
	}
	<-loaded
	if useNow(w) != "stands in for pulumi_acme" {
		t.Error("a later snapshot lacks the schema")
	}
}
