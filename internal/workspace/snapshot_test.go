package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

// disk is a git repository on a machine with no Python of its own.
type disk struct {
	testing.TB
	*Workspace
	root string
}

func newDisk(t testing.TB) *disk {
	system := project.Local()
	system.Getenv = func(string) string { return "" }
	root := t.TempDir()
	d := &disk{t, New(Options{Dir: root, System: system}), root}
	d.write(".git/HEAD", "")
	return d
}

func (d *disk) snapshot() *Snapshot { return d.Snapshot(d.Context()) }

func (d *disk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *disk) path(name string) string { return filepath.Join(d.root, name) }

func (d *disk) write(name, text string) {
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o644))
}

// age makes every time stamp old enough to be trusted.
func (d *disk) age() {
	long := time.Now().Add(-time.Hour)
	d.must(filepath.WalkDir(d.root, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.Type()&os.ModeSymlink != 0 {
			return err
		}
		return os.Chtimes(path, long, long)
	}))
}

func (d *disk) install(venv, version string) {
	site := venv + "/lib/python3.12/site-packages"
	d.must(os.RemoveAll(d.path(site)))
	d.write(venv+"/pyvenv.cfg", "version = 3.12.0\n")
	d.write(site+"/pulumi_demo/__init__.py", "")
	d.write(site+"/pulumi_demo/pulumi-plugin.json", `{"name": "demo"}`)
	d.write(site+"/pulumi_demo-"+version+".dist-info/METADATA", "Name: pulumi_demo\nVersion: "+version+"\n")
}

func (d *disk) file(s *Snapshot, name string) *File {
	d.Helper()
	file, err := s.File(name)
	d.must(err)
	return file
}

func TestSnapshotNoticesTheEnvironment(t *testing.T) {
	d := newDisk(t)
	d.write("app/a.py", "import os, pulumi_demo\nimport pulumi_demo.x\n")
	d.age()
	problems := d.file(d.snapshot(), "app/a.py").MissingImports()
	if len(problems) != 1 || problems[0].Import != "pulumi_demo" || problems[0].Span.Start != len("import os, ") {
		t.Fatalf("before installing: %+v", problems)
	}
	for _, version := range []string{"1.0.0", "2.0.0"} {
		d.install(".venv", version)
		file := d.file(d.snapshot(), "app/a.py")
		if pkg := file.Catalog().Package("pulumi_demo"); pkg == nil || pkg.Version != version || len(file.MissingImports()) > 0 {
			t.Fatalf("after installing %s: %+v, %v", version, pkg, file.MissingImports())
		}
	}
	d.write("infra-lsp.toml", "keys = 'snake'")
	if keys := d.file(d.snapshot(), "app/a.py").Project.Settings.Keys; keys != project.SnakeKeys {
		t.Errorf("after changing the settings: %s", keys)
	}
}

func TestCatalogsAreSharedByEnvironment(t *testing.T) {
	d := newDisk(t)
	d.install(".venv", "1.0.0")
	d.install("c/.venv", "2.0.0")
	for _, name := range []string{"a", "b", "c"} {
		d.write(name+"/Pulumi.yaml", "runtime: python")
		d.write(name+"/__main__.py", "")
	}
	d.age()
	a, b, c := d.file(d.snapshot(), "a/__main__.py"), d.file(d.snapshot(), "b/__main__.py"), d.file(d.snapshot(), "c/__main__.py")
	if a.Catalog().Package("pulumi_demo") != b.Catalog().Package("pulumi_demo") || c.Catalog().Package("pulumi_demo").Version != "2.0.0" {
		t.Error("a and b must share one catalog, and c must have its own")
	}
}

func TestFilesAreParsedOnceAndSnapshotsKeepThem(t *testing.T) {
	d := newDisk(t)
	d.write("a.py", "x = 1")
	first := d.snapshot()
	source := d.file(first, "a.py").Source
	if d.file(d.snapshot(), "./a.py").Source != source {
		t.Error("an unchanged file was parsed again")
	}
	info, err := os.Stat(d.path("a.py"))
	d.must(err)
	d.write("a.py", "x = 2")
	d.must(os.Chtimes(d.path("a.py"), info.ModTime(), info.ModTime()))
	second := d.snapshot()
	d.SetOverlay("a.py", "x = 3")
	third := d.snapshot()
	d.DropOverlay(d.path("a.py"))
	for i, s := range []*Snapshot{first, second, third, d.snapshot()} {
		if got, want := d.file(s, "a.py").Source.Tree.Source, []string{"x = 1", "x = 2", "x = 3", "x = 2"}[i]; got != want {
			t.Errorf("snapshot %d has %q, want %q", i, got, want)
		}
	}
}

func TestLinkedFileHasOneSource(t *testing.T) {
	d := newDisk(t)
	d.write("shared/a.py", "x = 1")
	d.must(os.Symlink("shared", d.path("linked")))
	d.must(os.Symlink("shared/a.py", d.path("b.py")))
	for _, want := range []string{"x = 1", "x = 2"} {
		file := d.file(d.snapshot(), "shared/a.py")
		if file.Source.Tree.Source != want || file.host.Source(d.path("linked/a.py")) != file.Source || file.host.Source(d.path("b.py")) != file.Source {
			t.Errorf("the names of one file do not share the source %q", want)
		}
		d.SetOverlay("linked/a.py", "x = 2")
	}
}

func TestFileLinkedFromOutsideHasOtherUsers(t *testing.T) {
	d, elsewhere := newDisk(t), newDisk(t)
	d.write("own.py", "")
	elsewhere.write("a.py", "")
	d.must(os.Symlink(elsewhere.root, d.path("shared")))
	if h := d.file(d.snapshot(), "own.py").host; h.Installable(d.path("own.py")) || !h.Installable(d.path("shared/a.py")) {
		t.Error("exactly the linked file must count as installable")
	}
}

func TestHostFilesFollowTheDisk(t *testing.T) {
	d := newDisk(t)
	d.write("app/a.py", "")
	d.age()
	d.file(d.snapshot(), "app/a.py").host.Files()
	d.write("app/b.py", "")
	d.SetOverlay("unsaved.py", "")
	d.SetOverlay(filepath.Join(t.TempDir(), "elsewhere.py"), "")
	if got, want := d.file(d.snapshot(), "app/a.py").host.Files(), []string{d.path("app/a.py"), d.path("app/b.py"), d.path("unsaved.py")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOwnModulesAreNotMissing(t *testing.T) {
	d := newDisk(t)
	d.write("app/a.py", "import pulumi_utils, pulumi_named, pulumi_inner")
	d.write("lib/pulumi_utils.py", "")
	d.write("notes/pulumi_named.py", "import pulumi_named")
	d.write("pkg/__init__.py", "")
	d.write("pkg/pulumi_inner.py", "")
	var got []string
	for _, problem := range d.file(d.snapshot(), "app/a.py").MissingImports() {
		got = append(got, problem.Import)
	}
	if want := []string{"pulumi_named", "pulumi_inner"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHugeFileIsRefused(t *testing.T) {
	d := newDisk(t)
	d.write("a.py", "")
	d.must(os.Truncate(d.path("a.py"), MaxFileSize+1))
	if _, err := d.snapshot().File("a.py"); err == nil || !strings.Contains(err.Error(), "a.py: larger than the limit") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkKeystroke measures what the workspace adds to each request: finding the project and its catalog again.
func BenchmarkKeystroke(b *testing.B) {
	d := newDisk(b)
	d.write("infra/Pulumi.yaml", "name: app\nruntime: python\n")
	d.must(os.Symlink(testenv.Venv(b, "current"), d.path(".venv")))
	d.age()
	for b.Loop() {
		d.SetOverlay("infra/__main__.py", "import pulumi_gcp\n")
		if problems := d.file(d.snapshot(), "infra/__main__.py").MissingImports(); len(problems) > 0 {
			b.Fatal(problems)
		}
	}
}
