package project

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/infra-lsp/infra-lsp/internal/catalog/sdk"
)

// disk is the real file system.
type disk struct{}

func (disk) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (disk) ReadFile(path string) ([]byte, error)       { return os.ReadFile(path) }
func (disk) RealPath(path string) (string, error)       { return filepath.EvalSymlinks(path) }
func (disk) IsSDK(dir string) bool                      { return sdk.IsSDK(dir) }
