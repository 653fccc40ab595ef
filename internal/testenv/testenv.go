// Package testenv gives tests the pinned virtualenvs of testdata/envs, installing them on first use.
package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Failer is the part of testing.TB that this package needs, so that the benchmarks can use it too.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Root returns the repository's root folder.
func Root() string { return root }

// root is found before any test changes the working folder. The paths in a binary would not do, under -trimpath.
var root = func() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}()

var venvs sync.Map

// Venv returns the virtualenv that holds testdata/envs/NAME.txt. A failed install fails the test.
// Under "go test -short", which "make quick" runs, the test is skipped instead.
func Venv(t Failer, name string) string {
	t.Helper()
	if test, ok := t.(interface{ Skipf(string, ...any) }); ok && testing.Short() {
		test.Skipf("-short leaves out the tests that need the virtualenv %s", name)
	}
	if dir, ok := venvs.Load(name); ok {
		return dir.(string)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(filepath.Join(Root(), "scripts", "env.sh"), name)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("installing %s: %v\n%s", name, err, &stderr)
	}
	dir := strings.TrimSpace(string(out))
	venvs.Store(name, dir)
	return dir
}

// Bin returns the path of a program, such as python, in the named virtualenv.
func Bin(t Failer, name, program string) string {
	t.Helper()
	return filepath.Join(Venv(t, name), "bin", program)
}

// SitePackages returns the site-packages folder of the named virtualenv.
func SitePackages(t Failer, name string) string {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(Venv(t, name), "lib", "python*", "site-packages"))
	if len(found) != 1 {
		t.Fatalf("virtualenv %s has site-packages folders %q, want one", name, found)
	}
	return found[0]
}
