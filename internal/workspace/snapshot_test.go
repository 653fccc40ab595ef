package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/infra-lsp/infra-lsp/internal/project"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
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

func TestOutdated(t *testing.T) {
	for name, change := range map[string]func(*disk){
		"nothing":          nil,
		"an edit":          func(d *disk) { d.write("app/b.py", "x = 2") },
		"a deletion":       func(d *disk) { d.must(os.Remove(d.path("app/b.py"))) },
		"a module":         func(d *disk) { d.write("app/absent.py", "") },
		"a package":        func(d *disk) { d.write("app/absent/__init__.py", "") },
		"a file elsewhere": func(d *disk) { d.write("other/d.py", "") },
		"a setting":        func(d *disk) { d.write("infra-lsp.toml", "keys = 'camel'") },
		"an upgrade":       func(d *disk) { d.install(".venv", "2.0.0") },
	} {
		for _, aged := range []bool{false, true} {
			d := newDisk(t)
			d.install(".venv", "1.0.0")
			d.write("infra-lsp.toml", "keys = 'snake'")
			for _, name := range []string{"app/a.py", "app/b.py", "other/c.py"} {
				d.write(name, "x = 1")
			}
			if aged {
				d.age()
			}
			look := func(s *Snapshot) string {
				f := d.file(s, "app/a.py")
				seen := fmt.Sprint(f.host.Files(), f.Project.Settings.Keys, f.Catalog().Package("pulumi_demo").Version)
				for _, name := range []string{"app/b.py", "app/absent.py", "app/absent/__init__.py"} {
					if source := f.host.Source(d.path(name)); source != nil {
						seen += name + source.Tree.Source
					}
				}
				return seen
			}
			s := d.snapshot()
			before := look(s)
			if change != nil {
				change(d)
			}
			if outdated, differs := s.Outdated(), look(s.Renewed()) != before; outdated != (change != nil) || differs != outdated {
				t.Errorf("after %s (aged: %v), outdated is %v and a new snapshot differs: %v", name, aged, outdated, differs)
			}
		}
	}
}

func TestDataFilesArePassedOver(t *testing.T) {
	rows := "ROWS = [\n" + strings.Repeat("  ('important', 1),  # import duty\n", dataSize/30) + "]\n"
	d := newDisk(t)
	d.write("a.py", "from tables import used\nunused = 1\n")
	d.write("unused.py", rows)
	d.write("plain.py", "#"+strings.Repeat(" ", dataSize))
	d.write("tables/used.py", rows)
	d.write("late.py", rows+"import a\n")
	d.write("dynamic.py", rows+"__import__('a')\n")
	d.SetOverlay("open.py", rows)
	s := d.snapshot()
	for name, passedOver := range map[string]bool{"unused.py": true, "plain.py": true, "open.py": true, "tables/used.py": false, "late.py": false, "dynamic.py": false} {
		_, err := s.File(name)
		listed := slices.Contains(d.file(s, "a.py").host.Files(), d.path(name))
		if errors.Is(err, ErrData) != passedOver || listed == passedOver || err != nil && !passedOver {
			t.Errorf("%s: listed is %v, and the error is %v", name, listed, err)
		}
	}
	if source := d.file(s, "a.py").host.Source(d.path("unused.py")); source == nil || source.Tree.Source != rows {
		t.Error("a data file cannot be read on demand")
	}
}

func TestPreviewDoesNotWalk(t *testing.T) {
	d := newDisk(t)
	d.write("app/a.py", "import pulumi_own, pulumi_absent")
	d.write("lib/pulumi_own.py", "")
	d.file(d.snapshot(), "app/a.py").MissingImports()
	s := d.snapshot()
	if missing := d.file(s, "app/a.py").Preview(eval.Extent{}).MissingImports(); len(missing) != 1 || missing[0].Import != "pulumi_absent" {
		t.Errorf("got %+v", missing)
	}
	if d.write("lib/new/b.py", ""); s.Outdated() {
		t.Error("the snapshot has listed a folder that the file has nothing to do with")
	}
}

func TestStackFileIsNoPython(t *testing.T) {
	d := newDisk(t)
	d.write("Pulumi.dev.yaml", "config:\n  a:b: 1 # infra-lsp: ignore[x]\n  c: [\n")
	f := d.file(d.snapshot(), "Pulumi.dev.yaml")
	at := strings.Index(f.Text, "a:b")
	if !f.IsStack() || f.Fault == nil || !f.Ignores(at, "x") || f.Ignores(at, "y") || f.host.Source(f.Path) != nil {
		t.Errorf("got %+v", f)
	}
}
