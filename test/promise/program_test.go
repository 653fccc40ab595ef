package promise

import (
	"bytes"
	"encoding/json"
	"flag"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/infra-lsp/infra-lsp/internal/testenv"
)

const entry = "__main__.py"

var otherBinary = flag.String("binary", "", "the absolute path of an infra-lsp to test, in place of one built from this checkout")

var styles = []string{"camel", "snake"}

// files is a tree of text files, by slash-separated path.
type files map[string]string

// write puts the files in a new repository and returns its folder. A path may start with "../"
// to be outside the repository, and the text "-> PATH" makes a symbolic link.
func (f files) write(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	must(t, os.MkdirAll(filepath.Join(dir, ".git"), 0o755))
	for name, text := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			must(t, os.Symlink(strings.TrimSpace(target), path))
		} else {
			must(t, os.WriteFile(path, []byte(text), 0o644))
		}
	}
	return dir
}

// readFiles returns the regular files under dir.
func readFiles(t *testing.T, dir string) files {
	t.Helper()
	f := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		f[name] = string(data)
		return err
	}))
	return f
}

// under returns the files in one folder, by their paths from there.
func (f files) under(folder string) files {
	sub := files{}
	for name, text := range f {
		if rest, ok := strings.CutPrefix(name, folder+"/"); ok {
			sub[rest] = text
		}
	}
	return sub
}

// add copies other into a folder of f.
func (f files) add(folder string, other files) {
	for name, text := range other {
		f[folder+"/"+name] = text
	}
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) String() string {
	var b strings.Builder
	for _, name := range f.names() {
		b.WriteString("-- " + name + " --\n" + f[name])
	}
	return b.String()
}

// diff returns a unified diff from f to other, which is empty if they are the same.
func (f files) diff(other files) string {
	all := maps.Clone(f)
	maps.Copy(all, other)
	var b strings.Builder
	for _, name := range all.names() {
		if f[name] != other[name] {
			b.WriteString(udiff.Unified(name, name, f[name], other[name]))
		}
	}
	return b.String()
}

// report is the JSON output of fix.
type report struct {
	Converted int
	Skipped   []skip
}

// skip is a call that fix left alone.
type skip struct {
	Path    string
	Line    int
	Reason  string
	Message string
}

// fixCommand returns the command that migrates dir with the SDKs of env.
func fixCommand(t *testing.T, env, dir string, flags ...string) *exec.Cmd {
	t.Helper()
	args := []string{"fix", "--format", "json", "--site-packages", testenv.SitePackages(t, env)}
	binary := *otherBinary
	if binary == "" {
		binary = testenv.Binary(t)
	}
	cmd := exec.Command(binary, append(args, flags...)...)
	cmd.Dir = dir
	return cmd
}

// fix migrates dir in place. Any exit code but 0 fails the test.
func fix(t *testing.T, env, dir string, flags ...string) report {
	t.Helper()
	var stderr bytes.Buffer
	cmd := fixCommand(t, env, dir, flags...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("fix %q: %v\n%s", flags, err, &stderr)
	}
	var r report
	must(t, json.Unmarshal(out, &r))
	return r
}

// migration is a repository after fix.
type migration struct {
	report
	dir   string
	files files
}

// migrate runs fix on a copy of f, and checks that a second run changes nothing.
func migrate(t *testing.T, env string, f files, flags ...string) migration {
	t.Helper()
	m := migrateOnce(t, env, f, flags...)
	if slices.ContainsFunc(m.files.names(), func(name string) bool { return m.files[name] != f[name] }) {
		fix(t, env, m.dir, flags...)
		if diff := m.files.diff(readFiles(t, m.dir)); diff != "" {
			t.Errorf("a second run of fix %q changed the program:\n%s", flags, diff)
		}
	}
	return m
}

func migrateOnce(t *testing.T, env string, f files, flags ...string) migration {
	t.Helper()
	m := migration{dir: f.write(t)}
	m.report = fix(t, env, m.dir, flags...)
	m.files = readFiles(t, m.dir)
	return m
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
