package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/baseline"
	"github.com/infra-lsp/infra-lsp/internal/fserror"
	"github.com/infra-lsp/infra-lsp/internal/service"
)

// writeBaseline makes the baseline at path accept what was found, and takes that out of the results. It returns
// the number of its entries, or false if it was not written.
func (r *Run) writeBaseline(path string, c checked) (entries int, ok bool) {
	path = r.Snapshot.Abs(path)
	at, old := Place{Path: r.Path(path)}, r.Snapshot.Baseline(path)
	if old.Err != nil && !errors.Is(old.Err, fs.ErrNotExist) {
		r.fail(at, "not replaced: %v", old.Err)
		return 0, false
	}
	if len(c.files) == 0 && len(r.Errors) > 0 {
		return 0, false
	}
	accepted := service.Accept(r.Snapshot, old, c.files, c.results)
	if err := replaceFile(path, baseline.Format(accepted)); err != nil {
		r.fail(at, "cannot be written: %v", fserror.Cause(err))
		return 0, false
	}
	for i := range c.results {
		result := &c.results[i]
		all := len(result.Findings)
		result.Findings = slices.DeleteFunc(result.Findings, service.MayBeAccepted)
		result.Accepted, result.Sole = all-len(result.Findings), nil
	}
	return len(accepted), true
}

// replaceFile writes a file of our own as a whole or not at all.
func replaceFile(path string, data []byte) error {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	staged := temporaryName(filepath.Dir(path))
	defer os.Remove(staged)
	if err := os.WriteFile(staged, data, 0o666); err != nil {
		return err
	}
	return os.Rename(staged, path)
}
