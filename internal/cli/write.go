package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/workspace"
)

var (
	errReadOnly = errors.New("the file is read-only")
	errModified = errors.New("something else changed it after it was read; run the command again")
)

// writer replaces files by renaming finished copies over them, so that a file is never half written.
type writer struct {
	rename func(from, to string) error
}

// replace writes all the files of a group or none. It sets the error of the one that fails.
func (w writer) replace(group []*Change) {
	// The copies are written before anything is renamed: undoing then needs no room on the disk.
	staged, backups := make([]string, len(group)), make([]string, len(group))
	defer func() {
		for _, path := range append(staged, backups...) {
			if path != "" {
				_ = os.Remove(path) // A stray copy is harmless.
			}
		}
	}()
	for i, c := range group {
		if staged[i], c.err = stage(c.File.Disk, c.Data); c.err == nil && i < len(group)-1 {
			backups[i], c.err = stage(c.File.Disk, []byte(c.File.Disk.Data))
		}
		if c.err != nil {
			return
		}
	}
	for _, c := range group {
		if !c.File.Disk.Unchanged() {
			c.err = errModified
			return
		}
	}
	if len(group) > 1 {
		forget, err := record(group, staged, backups)
		if group[0].err = err; err != nil {
			return
		}
		defer forget()
	}
	for i, c := range group {
		if err := w.rename(staged[i], c.File.Disk.Path); err != nil {
			c.err = fserror.Cause(err)
			w.restore(group[:i], backups)
			return
		}
		staged[i] = ""
	}
}

func (w writer) restore(written []*Change, backups []string) {
	for i, c := range written {
		if err := w.rename(backups[i], c.File.Disk.Path); err != nil {
			c.err = &restoreError{backup: backups[i], err: fserror.Cause(err)}
		}
		backups[i] = ""
	}
}

// restoreError is a file that stays changed although one that it is tied to did not change.
type restoreError struct {
	backup string
	err    error
}

func (e *restoreError) Error() string {
	return fmt.Sprintf("changed, and could not be put back (%v); its earlier contents are in %s", e.err, e.backup)
}

// temporaryName returns a path in dir that is hidden, and does not end in .py.
func temporaryName(dir string) string {
	return filepath.Join(dir, fmt.Sprintf(".infra-lsp-%016x.tmp", rand.Uint64()))
}

func isTemporary(name string) bool {
	ok, _ := filepath.Match(".infra-lsp-*.tmp", name)
	return ok && filepath.Base(name) == name
}

// stage writes data to a temporary file beside the original, with the original's attributes.
func stage(original *workspace.Disk, data []byte) (path string, err error) {
	if original.Info.Mode().Perm()&0o200 == 0 {
		return "", errReadOnly
	}
	if err := checkReplaceable(original); err != nil {
		return "", err
	}
	path = temporaryName(filepath.Dir(original.Path))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, original.Info.Mode().Perm())
	if err != nil {
		return "", fmt.Errorf("cannot create a file in its folder: %w", fserror.Cause(err))
	}
	if _, err = file.Write(data); err == nil {
		err = copyAttributes(original, file)
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = os.Remove(path)
		return "", fserror.Cause(err)
	}
	return path, nil
}
