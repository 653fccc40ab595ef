package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/infra-lsp/infra-lsp/internal/filestate"
)

// MaxFileSize is the size of the largest Python file that is read. The largest file of the largest SDK
// is about a quarter of it.
const MaxFileSize = 32 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)

// Disk is a file as it was when it was read.
type Disk struct {
	Path string // with its links resolved
	Info fs.FileInfo
	Data string // the bytes
	// settled means that any later write shows in Info. A file that had just been written can change
	// again within its time stamp, and only Data tells.
	settled bool
}

// Unchanged reports whether the file is still as it was read.
func (d *Disk) Unchanged() bool {
	if !d.settled {
		if data, err := readFile(d.Path, d.Info); err != nil || string(data) != d.Data {
			return false
		}
	}
	info, err := os.Lstat(d.Path)
	return err == nil && filestate.Unchanged(d.Info, info)
}

func readFile(path string, info fs.FileInfo) ([]byte, error) {
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file") // Opening a pipe would wait for ever.
	}
	if info.Size() > MaxFileSize {
		return nil, errTooLarge
	}
	return os.ReadFile(path)
}

// ReadSource reads a file's bytes, and refuses more than MaxFileSize.
func ReadSource(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxFileSize {
		return nil, errTooLarge
	}
	return data, nil
}
