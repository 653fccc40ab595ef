package rules

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Files is a disk. Its paths are absolute.
type Files interface {
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	ReadFile(path string) ([]byte, error)
}

// setsAutonaming reports whether the project around an entry point, or one of its stacks, changes how
// automatic names are made. files may be nil.
func setsAutonaming(files Files, entry string) bool {
	for dir := filepath.Dir(entry); files != nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		entries, _ := files.ReadDir(dir)
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
			return e.Name() == "Pulumi.yaml" || e.Name() == "Pulumi.yml" || e.Name() == "Pulumi.json"
		}) {
			continue
		}
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
			if !strings.HasPrefix(e.Name(), "Pulumi.") || !e.Type().IsRegular() {
				return false
			}
			text, _ := files.ReadFile(filepath.Join(dir, e.Name()))
			return bytes.Contains(text, []byte("pulumi:autonaming"))
		})
	}
	return false
}
