package git

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// Before returns the wanted files that were otherwise in a commit than they are in the working tree: their
// bytes then, by absolute path, and nil for those that were not there. What git ignores counts as unchanged,
// and so do links and what a sparse checkout leaves out. Submodules that are checked out are included.
func (r *Repository) Before(commit string, wanted func(path string) bool) (map[string][]byte, error) {
	then, err := r.tree(commit)
	if err != nil {
		return nil, err
	}
	now, err := r.records("ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	files, leftOut := map[string][]byte{}, map[string]bool{}
	for _, record := range now {
		tag, name, _ := strings.Cut(record, " ")
		if path := r.path(name); wanted(path) {
			info, err := os.Lstat(path)
			if leftOut[path] = err != nil && tag == "S"; err == nil && info.Mode().IsRegular() {
				files[path] = nil
			}
		}
	}
	var differing []entry
	for _, e := range then {
		path := r.path(e.path)
		delete(files, path)
		switch {
		case e.mode == submoduleMode:
			if err := r.addSubmodule(files, e, wanted); err != nil {
				return nil, fmt.Errorf("in the submodule %s: %w", e.path, err)
			}
		case e.mode != linkMode && wanted(path) && !leftOut[path] && !isBlob(path, e.object):
			differing = append(differing, e)
		}
	}
	contents, err := r.blobs(differing)
	if err != nil {
		return nil, err
	}
	for i, e := range differing {
		// A checkout on Windows has other line ends than the commit.
		if data, ok := readRegular(r.path(e.path)); !ok || !bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), contents[i]) {
			files[r.path(e.path)] = contents[i]
		}
	}
	return files, nil
}

func (r *Repository) path(name string) string { return filepath.Join(r.Root, filepath.FromSlash(name)) }

func (r *Repository) addSubmodule(files map[string][]byte, e entry, wanted func(string) bool) error {
	inner := &Repository{r.path(e.path), r.ctx}
	if _, err := os.Stat(inner.path(".git")); err != nil {
		return nil // It is not checked out, so neither side has its files.
	}
	more, err := inner.Before(e.object, wanted)
	maps.Copy(files, more)
	return err
}

func readRegular(path string) ([]byte, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	data, err := os.ReadFile(path)
	return data, err == nil
}

// isBlob reports whether the file at path has the contents that git calls object.
func isBlob(path, object string) bool {
	data, ok := readRegular(path)
	hash := sha1.New()
	if len(object) == 2*sha256.Size {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", len(data))
	hash.Write(data)
	return ok && hex.EncodeToString(hash.Sum(nil)) == object
}
