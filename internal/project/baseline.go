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

	system *System
}

// NameOf returns the Path that the entries of a file have. It is the same if a link leads to the baseline's folder on one
// of the two paths only.
func (b *Baseline) NameOf(file string) string {
	s, dir := b.system, filepath.Dir(b.Path)
	if !s.contains(dir, file) {
		dir, file = s.real(dir), s.join(s.real(s.dir(file)), s.base(file))
	}
	if relative, err := filepath.Rel(dir, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Baseline returns the baseline at an absolute path.
func (f *Finder) Baseline(path string) *Baseline {
	return f.baselines.Get(path, func() *Baseline {
		return readCached(f, path, func() *Baseline {
			b := &Baseline{Path: path, ByFile: map[string][]baseline.Entry{}, system: f.system}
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
