package project

import (
	"fmt"
	"path/filepath"

	"github.com/infra-lsp/infra-lsp/internal/baseline"
)

// Baseline is a file of accepted findings.
type Baseline struct {
	Path   string
	ByFile map[string][]baseline.Entry // by their Path
	Err    error                       // why it cannot be read; then it has no entries
}

// NameOf returns the Path that the entries of a file have.
func (b *Baseline) NameOf(file string) string {
	if relative, err := filepath.Rel(filepath.Dir(b.Path), file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Baseline returns the baseline at an absolute path.
func (f *Finder) Baseline(path string) *Baseline {
	return f.baselines.Get(path, func() *Baseline {
		return readCached(f, path, func() *Baseline {
			b := &Baseline{Path: path, ByFile: map[string][]baseline.Entry{}}
			text, err := f.system.readText(path)
			if err != nil {
				b.Err = fmt.Errorf("cannot be read: %w", err)
				return b
			}
			var entries []baseline.Entry
			entries, b.Err = baseline.Parse(text)
			for _, e := range entries {
				b.ByFile[e.Path] = append(b.ByFile[e.Path], e)
			}
			return b
		})
	})
}
