package evaltest

import (
	"io/fs"
	"path/filepath"
	"testing/fstest"
)

// Disk is files in memory that appear to be in Root.
type Disk struct{ fstest.MapFS }

func belowRoot(path string) string {
	name, _ := filepath.Rel(Root, path)
	return filepath.ToSlash(name)
}

// Stat takes an absolute path.
func (d Disk) Stat(path string) (fs.FileInfo, error) { return d.MapFS.Stat(belowRoot(path)) }

// ReadDir takes an absolute path.
func (d Disk) ReadDir(path string) ([]fs.DirEntry, error) { return d.MapFS.ReadDir(belowRoot(path)) }

// ReadFile takes an absolute path.
func (d Disk) ReadFile(path string) ([]byte, error) { return d.MapFS.ReadFile(belowRoot(path)) }
