package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// Binary returns the path of infra-lsp, built from this checkout once for each test process.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatalf("building infra-lsp: %v", err)
	}
	return path
}

var build = sync.OnceValues(func() (string, error) {
	if err := noteSources(); err != nil {
		return "", err
	}
	// One path serves every test package, so only the first of them pays for linking.
	path := filepath.Join(Root(), "bin", "test", "infra-lsp")
	return path, withLock(path, func() error {
		cmd := exec.Command("go", "build", "-buildvcs=false", "-o", path, "./cmd/infra-lsp")
		cmd.Dir = Root()
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
		return nil
	})
})

// noteSources lists the product's folders. "go test" caches a result by the files that the test
// itself looked at, and would otherwise repeat an old verdict on a changed binary.
func noteSources() error {
	for _, dir := range []string{"cmd", "docs", "internal"} {
		err := filepath.WalkDir(filepath.Join(Root(), dir), func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil {
			return err
		}
	}
	_, err := os.Stat(filepath.Join(Root(), "go.mod"))
	return err
}
